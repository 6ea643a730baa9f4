import { type Diagnosis, NOTES, waitingAmong } from '../diagnosis/diagnose';
import type { Sources } from '../diagnosis/evidence';
import { MAX_FRAMES } from '../diagnosis/fault';
import type { HeldStation } from '../keeper/held-station';
import type { Call } from '../parts/parts';
import type { Frame } from '../target/frames';
import type { Gdb } from './gdb';
import { hostThreads } from './host-threads';
import { listFrames } from './stack';

function placeOf(frames: Frame[], { reader }: Sources): Partial<Diagnosis> {
  const [innermost, ...callers] = frames;
  if (!innermost) return {};
  const location = { ...innermost, own_frame: reader.ownFrame(frames) };
  return { location, callers: callers.slice(0, MAX_FRAMES - 1) };
}

async function locate(gdb: Gdb, sources: Sources): Promise<Partial<Diagnosis>> {
  const stoppedIn = await listFrames(gdb);
  const { threads, areSimulated } = await hostThreads(gdb, sources);
  const running = threads.find(({ state }) => state === 'running');
  if (areSimulated && running?.name === 'idle')
    return {
      ...placeOf(running.frames, sources),
      callers: undefined,
      note: NOTES.idle,
      threads: waitingAmong(threads),
    };
  if (areSimulated && running) return { ...placeOf(running.frames, sources), thread: running.name };
  return { ...placeOf(stoppedIn, sources), threads: threads.length > 1 ? waitingAmong(threads) : undefined };
}

/** Where a host program is, which only gdb can tell. Without one this gives nothing. */
export const locateProgram = (held: HeldStation, call: Call): Promise<Partial<Diagnosis>> =>
  held.debugger
    .debuggee(call)
    .then((debuggee) => debuggee.look((gdb) => locate(gdb, held.sources(call))))
    .catch(() => ({}));
