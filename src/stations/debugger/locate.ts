import { type Diagnosis, NOTES, waitingAmong } from '../diagnosis/diagnose';
import { MAX_FRAMES } from '../diagnosis/fault';
import { listFrames } from '../gdb/mi/stack';
import type { Frame, Gdb } from '../parts/debuggee';
import type { Call } from '../parts/parts';
import type { Sources } from '../target/target';
import type { DebuggedStation } from './debugger';
import { hostThreads } from './host-threads';

function placeOf(frames: Frame[], { reader }: Sources): Partial<Diagnosis> {
  const [innermost, ...callers] = frames;
  if (!innermost) return {};
  const location = { ...innermost, own_frame: reader.ownFrame(frames) };
  return { location, callers: callers.slice(0, MAX_FRAMES - 1) };
}

async function locate(gdb: Gdb, sources: Sources, isHalted: boolean): Promise<Partial<Diagnosis>> {
  const stoppedIn = await listFrames(gdb);
  if (isHalted) return placeOf(stoppedIn, sources);
  const { threads, areSimulated } = await hostThreads(gdb, sources);
  if (!areSimulated && threads.length === 1) return placeOf(stoppedIn, sources);
  const running = threads.find(({ state }) => state === 'running');
  if (!running) return { ...placeOf(stoppedIn, sources), threads: waitingAmong(threads) };
  if (areSimulated && running.name === 'idle') {
    // The frames inside those are the host's, in which the simulator sleeps.
    const location = running.frames.find((frame) => frame.function === 'idle');
    return {
      location: location && { ...location, own_frame: null },
      note: NOTES.idle,
      threads: waitingAmong(threads),
    };
  }
  const place = placeOf(running.frames, sources);
  return { ...place, thread: running.name, threads: areSimulated ? undefined : waitingAmong(threads) };
}

/** Where a host program is, which only gdb can tell. Without one this gives nothing. */
export function locateProgram(held: DebuggedStation, call: Call): Promise<Partial<Diagnosis>> {
  const isHalted = held.parts.simulator?.isHalted === true;
  return held.debugger
    .debuggee(call)
    .then((debuggee) => debuggee.look((gdb) => locate(gdb, held.sources(call), isHalted)))
    .catch(() => ({}));
}
