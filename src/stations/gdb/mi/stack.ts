// The frames of the thread that gdb has selected.
import { type MiTuple, miText, tuplesOf } from '../../../formats/gdb/mi';
import { hexWord } from '../../../formats/images/segments';
import type { Frame, Gdb } from '../../parts/debuggee';
import { isThreadEntry } from '../../target/rtos';

const MAX_DEPTH = 48;

function toFrame({ addr, func, fullname, line }: MiTuple): Frame {
  const [address, name] = [miText(addr), miText(func)];
  return {
    address: address.startsWith('0x') ? hexWord(BigInt(address)) : null,
    function: name && name !== '??' ? name : null,
    file: miText(fullname) || null,
    line: Number(line) || null,
  };
}

/** Innermost first. A frame's index is its level in gdb. */
export async function listFrames(gdb: Gdb): Promise<Frame[]> {
  const frames = tuplesOf((await gdb.send(`-stack-list-frames 0 ${MAX_DEPTH - 1}`)).stack).map(toFrame);
  // gdb takes what lies beyond a thread's entry for more frames.
  const entry = frames.findIndex((frame) => isThreadEntry(frame.function));
  return entry < 0 ? frames : frames.slice(0, entry + 1);
}

export async function selectFrame(gdb: Gdb, level: number): Promise<void> {
  await gdb.send(`-stack-select-frame ${level}`);
}

/** addr2line gives a C++ function with its parameters, and gdb without. */
const bareName = (frame: Frame): string | undefined => frame.function?.replace(/\(.*/, '').split('::').at(-1);

const isSame = (a: Frame, b: Frame): boolean => a.address === b.address && bareName(a) === bareName(b);

/** The level in gdb's stack of one of our own frames, or -1. The two differ, as gdb also shows tail calls. */
export function levelOf(stack: Frame[], frames: Frame[], index: number): number {
  const wanted = frames[index];
  if (!wanted) return -1;
  const recursions = frames.slice(0, index).filter((frame) => isSame(frame, wanted)).length;
  return stack.flatMap((frame, level) => (isSame(frame, wanted) ? level : []))[recursions] ?? -1;
}
