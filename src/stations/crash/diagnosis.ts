import { basename } from 'node:path';
import type { FatalReport } from '../../formats/fatal-error';
import { describeExit } from '../drivers/child';
import type { Exit } from '../drivers/driver';
import type { Rig } from '../keeper/rig';
import { followsPanic } from './core';
import { type Evidence, gather } from './evidence';
import { type Frame, framesAt, type Place, sourcePath } from './source-lines';

export type { Frame };

export interface Fault {
  reason: string;
  /** Innermost first. */
  frames: Frame[];
  thread?: string;
}

export interface Diagnosis {
  state: Evidence['state'];
  location: Frame | null;
  fault: Fault | null;
  /** The callers of a healthy core's location. */
  callers?: Frame[];
  exit_code?: number;
  signal?: string;
}

const MAX_FRAMES = 12;
/** The machinery between a failed check and the crash that it raises. */
const PLUMBING = /^(assert_post_action|z_except_reason|arch_except|abort)$/;

function printedPlaces({ pc, lr }: Pick<FatalReport, 'pc' | 'lr'>, rig: Rig): Place[] {
  if (pc === undefined) return [];
  const symbols = rig.symbols();
  const fault = { address: pc, within: followsPanic(pc, symbols) ? pc - 1 : pc };
  const caller = lr ? { address: lr - (lr % 2), within: lr - (lr % 2) - 1 } : undefined;
  // Once a function has made a call, LR points into itself.
  const [own, other] = [fault, caller].map((place) => place && symbols?.functionNames(place.within)[0]);
  return caller && (!symbols || (other && other !== own)) ? [fault, caller] : [fault];
}

/** QEMU ends with a register dump when a fault cannot be handled. */
function explainExit(exit: Exit, rig: Rig): { reason: string; places: Place[] } {
  const register = (name: string): number | undefined =>
    Number(`0x${new RegExp(`${name}=([0-9a-f]{8})`).exec(exit.messages)?.[1]}`) || undefined;
  if (/Lockup/.test(exit.messages)) {
    const reason =
      'Lockup: the core faulted where it could not take a fault; check the vector table and the stack';
    return { reason, places: printedPlaces({ pc: register('R15'), lr: register('R14') }, rig) };
  }
  return { reason: `The ${rig.driver.cpu ? 'emulator' : 'program'} ${describeExit(exit)}`, places: [] };
}

async function describeFault(rig: Rig, { state, core, exit, report }: Evidence): Promise<Fault | null> {
  const found = core?.fault ?? (exit && state === 'crashed' ? explainExit(exit, rig) : undefined);
  let reason = report?.reason ?? found?.reason;
  if (reason === undefined) return null;
  const symbols = rig.symbols();
  const places = found?.places.length ? found.places : printedPlaces(report ?? {}, rig);
  const frames = await framesAt(places.slice(0, MAX_FRAMES), symbols, rig.env);
  if (symbols && frames[0] && !frames[0].function) {
    reason += ` (PC ${frames[0].address} is in no function)`;
    if (frames.length > 1) frames.shift();
  }
  if (!report && frames[0]?.function === 'assert_post_action') reason = 'Assertion failed';
  while (frames.length > 1 && PLUMBING.test(frames[0]?.function ?? '')) frames.shift();
  if (report?.source) placeSource(frames, report.source, rig);
  return { reason, frames: frames.slice(0, MAX_FRAMES), thread: report?.thread };
}

/** The printed line is exact, even where the compiler has merged several assertions into one call. */
function placeSource(frames: Frame[], { file, line }: { file: string; line: number }, rig: Rig): void {
  const [first] = frames;
  if (first?.file && basename(first.file) === basename(file)) first.line = line;
  else frames.unshift({ address: null, function: null, file: sourcePath(file, rig.symbols()), line });
}

export async function diagnose(rig: Rig, { since }: { since?: number }): Promise<Diagnosis> {
  const evidence = await gather(rig, since);
  const { core, exit } = evidence;
  const fault = await describeFault(rig, evidence);
  const needsStack = core && !fault?.frames.length;
  const stack = needsStack ? await framesAt(core.stack.slice(0, MAX_FRAMES), rig.symbols(), rig.env) : [];
  return {
    state: fault && evidence.state === 'unknown' ? 'crashed' : evidence.state,
    location: fault?.frames[0] ?? stack[0] ?? null,
    fault,
    callers: !fault && stack.length > 1 ? stack.slice(1, MAX_FRAMES) : undefined,
    exit_code: exit?.code ?? undefined,
    signal: exit?.signal ?? undefined,
  };
}
