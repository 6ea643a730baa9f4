// How much of its stack each thread has used.
import { wordsOf } from '../../../formats/images/segments';
import { type Core, readIfMapped } from '../../parts/core';
import type { CoreThreads, StackMeasure, StackUse } from '../rtos';
import type { Symbols } from '../symbols';
import type { Unwinder } from '../unwind';
import type { FoundThread, ThreadLayout } from './thread-list';
import type { Reading } from './threads';

const BLOCK_BYTES = 512;
/** CONFIG_STACK_SENTINEL puts a word of its own at a stack's start. */
const SENTINEL_BYTES = 4;
const FILLS: Partial<Record<StackMeasure, number>> = { peak: 0xaa, estimated_peak: 0 };

export interface Bounds {
  start: number;
  size: number;
}

type StackReading = Omit<Reading<Unwinder>, 'reader'>;

const outermostSp = ({ chain }: FoundThread): number => chain.at(-1)?.sp ?? Number.NaN;

function recordedBounds(
  { bytes }: FoundThread,
  { stackInfo }: ThreadLayout,
  wordBytes: 4 | 8,
): Bounds | undefined {
  const [start, size] = stackInfo === undefined ? [] : wordsOf(bytes.subarray(stackInfo), wordBytes);
  return start && size ? { start, size } : undefined;
}

/** The variable in which the thread began, or its element where that is an array of stacks. */
async function boundsOfVariable(
  thread: FoundThread,
  all: FoundThread[],
  { symbols, types }: StackReading,
): Promise<Bounds | undefined> {
  const holderOf = (other: FoundThread) => symbols.variableAt(outermostSp(other) - 1);
  const holder = holderOf(thread);
  if (!holder) return undefined;
  const offset = outermostSp(thread) - 1 - holder.address;
  const isAlone = all.every((other) => other === thread || holderOf(other) !== holder);
  if (isAlone && offset > holder.size / 2) return { start: holder.address, size: holder.size };
  const size = (await types?.elementSize(holder.name)) ?? 0;
  return size > 1 ? { start: holder.address + offset - (offset % size), size } : undefined;
}

export const stackMeasureOf = (core: Core, symbols: Symbols): StackMeasure =>
  symbols.find('CONFIG_INIT_STACKS') ? 'peak' : core.isEmulated ? 'estimated_peak' : 'now';

/** Stacks grow down, so the fill that is left lies at the start. Undefined where there is no fill. */
export async function peakOf(
  core: Core,
  symbols: Symbols,
  { start, size }: Bounds,
): Promise<number | undefined> {
  const fill = FILLS[stackMeasureOf(core, symbols)];
  if (fill === undefined) return undefined;
  const from = symbols.find('CONFIG_STACK_SENTINEL') ? SENTINEL_BYTES : 0;
  return core.together(async () => {
    for (let offset = from; offset < size; offset += BLOCK_BYTES) {
      const block = await readIfMapped(core, start + offset, Math.min(BLOCK_BYTES, size - offset));
      if (!block) return undefined;
      const touched = block.findIndex((byte) => byte !== fill);
      if (touched >= 0) return size - offset - touched;
    }
    return 0;
  });
}

function adviceFor(layout: ThreadLayout, measure: StackMeasure, stacks: StackUse[]): string[] {
  const gains = [
    measure !== 'peak' &&
      `CONFIG_INIT_STACKS=y gives each stack's ${measure === 'now' ? 'peak use' : 'exact peak'}.`,
    layout.stackInfo === undefined &&
      stacks.some(({ size }) => !size) &&
      "CONFIG_THREAD_STACK_INFO=y gives every stack's size.",
    layout.list === undefined &&
      'CONFIG_DEBUG_THREAD_INFO=y gives names, and threads that a search of memory may miss.',
  ];
  return gains.filter((gain) => gain !== false);
}

export async function measureStacks(
  reading: StackReading,
  threads: FoundThread[],
): ReturnType<CoreThreads['measureStacks']> {
  const { symbols, layout, memory } = reading;
  const { core } = memory;
  const measure = stackMeasureOf(core, symbols);
  const stacks: StackUse[] = [];
  for (const thread of threads) {
    const bounds =
      recordedBounds(thread, layout, memory.wordBytes) ?? (await boundsOfVariable(thread, threads, reading));
    if (!bounds) {
      stacks.push({});
      continue;
    }
    const { start, size } = bounds;
    // A system call from user mode runs on another stack.
    const sp =
      outermostSp(thread) > start && outermostSp(thread) <= start + size ? thread.chain[0]?.sp : undefined;
    const peak = await peakOf(core, symbols, bounds);
    const now = sp === undefined ? undefined : start + size - sp;
    stacks.push({ size, used: peak === undefined ? now : Math.max(peak, now ?? 0) });
  }
  return { measure, stacks, advice: adviceFor(layout, measure, stacks) };
}
