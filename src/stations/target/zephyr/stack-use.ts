// How much of its stack each thread has used.
import { wordsOf } from '../../../formats/images/segments';
import { type Core, readIfMapped } from '../../parts/core';
import type { CoreThreads, StackMeasure, StackUse } from '../rtos';
import type { Unwinder } from '../unwind';
import type { FoundThread, ThreadLayout } from './thread-list';
import type { Reading } from './threads';

const BLOCK_BYTES = 512;
/** CONFIG_STACK_SENTINEL puts a word of its own at a stack's start. */
const SENTINEL_BYTES = 4;
const FILLS: Partial<Record<StackMeasure, number>> = { peak: 0xaa, estimated_peak: 0 };

interface Bounds {
  start: number;
  size: number;
}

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
  { symbols, types }: Reading,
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

/** Stacks grow down, so the fill that is left lies at the start. */
async function untouchedBytes(
  core: Core,
  { start, size }: Bounds,
  fill: number,
  from: number,
): Promise<number | undefined> {
  for (let offset = from; offset < size; offset += BLOCK_BYTES) {
    const block = await readIfMapped(core, start + offset, Math.min(BLOCK_BYTES, size - offset));
    if (!block) return undefined;
    const touched = block.findIndex((byte) => byte !== fill);
    if (touched >= 0) return offset + touched;
  }
  return size;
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
  reading: Reading<Unwinder>,
  threads: FoundThread[],
): ReturnType<CoreThreads['measureStacks']> {
  const { symbols, layout, memory } = reading;
  const { core } = memory;
  const measure = symbols.find('CONFIG_INIT_STACKS') ? 'peak' : core.isEmulated ? 'estimated_peak' : 'now';
  const fill = FILLS[measure];
  const from = symbols.find('CONFIG_STACK_SENTINEL') ? SENTINEL_BYTES : 0;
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
    const untouched =
      fill === undefined ? undefined : await core.together(() => untouchedBytes(core, bounds, fill, from));
    const free = Math.min(untouched ?? Infinity, (sp ?? Infinity) - start);
    stacks.push({ size, used: free === Infinity ? undefined : size - free });
  }
  return { measure, stacks, advice: adviceFor(layout, measure, stacks) };
}
