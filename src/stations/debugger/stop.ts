// All that is told of one stop.
import { parseScalar } from '../../formats/gdb/expression';
import { type MiTuple, miText, tupleOf } from '../../formats/gdb/mi';
import { hexWord } from '../../formats/images/segments';
import { clip } from '../../formats/text/text';
import { bytesOfShare } from '../../tool/budget';
import { lookAt } from '../diagnosis/core-state';
import { evaluateNumber } from '../gdb/mi/expression';
import { unlessRefused } from '../gdb/mi/process';
import { listFrames, selectFrame } from '../gdb/mi/stack';
import { type Remarks, ValueReader } from '../gdb/mi/values';
import type { Frame, Gdb, Value, Values } from '../parts/debuggee';
import { rtosOf } from '../target/rtos';
import type { Sources } from '../target/target';
import { GdbTypes } from './gdb-types';
import type { StopPlan } from './goal';
import { gdbThreads, hostThreadName } from './host-threads';
import { memoryThrough } from './hosted-program';

const MAX_FRAMES = 8;
const IN_INTERRUPT = { thread: null, in_interrupt: true } as const;
const REASONS = { break_at: 'breakpoint', watch: 'watchpoint', step: 'step' } as const;

export interface RecordedStop extends Remarks {
  reason: (typeof REASONS)[keyof typeof REASONS];
  /** Null without an operating system, and in an interrupt. */
  thread: string | null;
  in_interrupt?: true;
  old?: Value;
  new?: Value;
  /** By the function that a step has left. */
  returned?: Value;
  frames: Frame[];
  /** The frame of `locals` and `values`, where that is not the innermost. */
  own_frame?: Frame;
  locals: Values;
  values: Values;
}

/** gdb reports a struct or an array as one text. */
const reported = (text: string): Value => (/^["{]/.test(text) ? clip(text, 300) : parseScalar(text).value);

async function threadOf(
  gdb: Gdb,
  stop: MiTuple,
  stack: Frame[],
  { target, symbols }: Sources,
): Promise<Pick<RecordedStop, 'thread' | 'in_interrupt'>> {
  const rtos = rtosOf(symbols);
  const memory = symbols && memoryThrough(gdb, symbols);
  const nameOf = async (thread: number): Promise<string> =>
    (await rtos?.threadName(thread, new GdbTypes(gdb), memory)) ?? hexWord(thread);
  if (target) {
    const { frames, thread } = await lookAt(target);
    return frames[0]?.handler ? IN_INTERRUPT : { thread: thread ? await nameOf(thread) : null };
  }
  const calls = (name: string | undefined): boolean => stack.some((frame) => frame.function === name);
  if (calls(rtos?.hostedInterrupt)) return IN_INTERRUPT;
  const hosted = memory && calls(rtos?.threadEntry) && (await rtos?.currentThread(memory));
  if (hosted) return { thread: await nameOf(hosted) };
  return { thread: hostThreadName(miText(stop['thread-id']), await gdbThreads(gdb)) };
}

/** A watch stops after the write, when the core may be on the next line or out of an inlined function. */
async function atWriter(gdb: Gdb, frames: Frame[], { symbols, reader }: Sources): Promise<Frame[]> {
  const address = frames[0]?.address;
  const [linked, loaded] = [
    symbols?.find('main')?.address,
    await evaluateNumber(gdb, '&main').catch(unlessRefused),
  ];
  // A host program is not loaded where it was linked.
  const pc = Number(address) - (linked && loaded ? loaded - linked : 0);
  const writer =
    address && pc > 0 ? await reader.framesAt([{ address: Number(address), within: pc - 1 }]) : [];
  if (!writer[0]?.file) return frames;
  return [...writer, ...frames.filter((frame) => frame.address !== address)];
}

/** Selects the frame in which a stop's condition and values are taken. A writer is often a function like memcpy. */
export async function enterStop(
  gdb: Gdb,
  { goal }: StopPlan,
  { reader }: Sources,
): Promise<Frame | undefined> {
  if (goal.kind !== 'watch') return undefined;
  const frames = await listFrames(gdb);
  const own = reader.ownFrame(frames);
  if (!own || own === frames[0]) return undefined;
  await selectFrame(gdb, frames.indexOf(own));
  return own;
}

export async function describeStop(
  gdb: Gdb,
  stop: MiTuple,
  { goal, expressions, hits }: StopPlan,
  sources: Sources,
  ownFrame: Frame | undefined,
): Promise<RecordedStop> {
  const frames = await listFrames(gdb);
  const reader = new ValueReader(gdb);
  const share = Math.max(0.02, 0.08 / Math.sqrt(hits));
  const [change, returned] = [tupleOf(stop.value), miText(stop['return-value'])];
  return {
    reason: REASONS[goal.kind],
    ...(await threadOf(gdb, stop, frames, sources)),
    ...(goal.kind === 'watch' && {
      old: reported(miText(change.old)),
      new: reported(miText(change.new ?? change.value)),
    }),
    ...(returned && { returned: reported(returned) }),
    frames: (goal.kind === 'watch' ? await atWriter(gdb, frames, sources) : frames).slice(0, MAX_FRAMES),
    own_frame: ownFrame,
    locals: (await reader.locals(bytesOfShare(share)).catch(unlessRefused)) ?? {},
    values: await reader.values(expressions, bytesOfShare(share / Math.sqrt(expressions.length || 1))),
    ...reader.remarks,
  };
}
