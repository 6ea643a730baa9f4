// The most that each stack has held, the interrupt stack too.
import { hexWord, wordsOf } from '../../../formats/images/segments';
import type { Core } from '../../parts/core';
import type { Memory, StackPeak } from '../rtos';
import type { Symbols } from '../symbols';
import type { Unwinder } from '../unwind';
import { INTERRUPT_STACK } from './names';
import { type Bounds, measureStacks, peakOf, stackMeasureOf } from './stack-use';
import { findThreads, MAX_THREADS, threadLayout } from './thread-list';
import { givenName, NAME_BYTES, variableName } from './threads';

/** instruments/stacks/stacks.c keeps it. */
const RECORD = 'bringup_stacks';

const nameOf = async (given: string | undefined, thread: number, symbols: Symbols): Promise<string> =>
  given ?? (await variableName(thread, symbols)) ?? hexWord(thread);

/** Each core has one. A guard may lie below it. */
async function interruptStacks(core: Core, symbols: Symbols): Promise<(StackPeak | undefined)[]> {
  const [all, size] = [symbols.find(INTERRUPT_STACK), symbols.constant('CONFIG_ISR_STACK_SIZE')];
  const cores = symbols.constant('CONFIG_MP_MAX_NUM_CPUS') ?? 1;
  if (!all || !size) return [undefined];
  const peaks: (StackPeak | undefined)[] = [];
  for (let index = 0; index < cores; index++) {
    const start = all.address + ((index + 1) * all.size) / cores - size;
    const used = await peakOf(core, symbols, { start, size });
    peaks.push(
      used === undefined ? undefined : { name: `interrupts${index > 0 ? `[${index}]` : ''}`, size, used },
    );
  }
  return peaks;
}

/** Each is undefined where the kernel's list leads nowhere. */
async function recordedStacks(
  record: Buffer,
  { core, memory, symbols }: { core: Core; memory: Memory; symbols: Symbols },
): Promise<((StackPeak & Bounds) | undefined)[]> {
  const { wordBytes } = memory;
  const [list = 0, nextAt = 0, stackAt = 0, nameAt = 0] = wordsOf(record, wordBytes);
  const stacks: ((StackPeak & Bounds) | undefined)[] = [];
  for (let at = 4 * wordBytes; at < record.length; at += 4 * wordBytes + NAME_BYTES) {
    const [thread = 0, start = 0, size, used = 0] = wordsOf(record.subarray(at), wordBytes);
    const given = givenName(record, { name: at + 4 * wordBytes });
    if (size) stacks.push({ name: await nameOf(given, thread, symbols), start, size, used });
  }
  for (let thread = await memory.word(list); thread; thread = await memory.word(thread + nextAt)) {
    const bytes = await memory.bytes(thread, Math.max(stackAt + 2 * wordBytes, nameAt + NAME_BYTES));
    const [start = 0, size = 0] = bytes ? wordsOf(bytes.subarray(stackAt), wordBytes) : [];
    const used = size > 0 ? await peakOf(core, symbols, { start, size }) : undefined;
    if (!bytes || used === undefined || stacks.length > MAX_THREADS) return [...stacks, undefined];
    const name = await nameOf(givenName(bytes, { name: nameAt }), thread, symbols);
    stacks.push({ name, start, size, used });
  }
  return stacks;
}

/** All the stacks of an image that was built for this, or else undefined. Of threads that shared one, the hungriest names it. */
export async function readStackPeaks(
  core: Core,
  memory: Memory,
  symbols: Symbols,
): Promise<StackPeak[] | undefined> {
  const { address, size } = symbols.find(RECORD) ?? {};
  const record = address && size ? await memory.bytes(address, size) : undefined;
  if (!record) return undefined;
  const [threads, interrupts] = [
    await recordedStacks(record, { core, memory, symbols }),
    await interruptStacks(core, symbols),
  ];
  if (!threads.every((each) => each !== undefined) || !interrupts.every((each) => each !== undefined))
    return undefined;
  const byStart = new Map(threads.sort((a, b) => a.used - b.used).map(({ start, ...peak }) => [start, peak]));
  return [...byStart.values(), ...interrupts];
}

/** The stacks that any image shows, without gdb. Each has held at least that much. */
export async function glanceAtStacks(memory: Unwinder, symbols: Symbols): Promise<StackPeak[]> {
  const { core } = memory;
  const layout = stackMeasureOf(core, symbols) === 'now' ? undefined : await threadLayout(symbols, undefined);
  if (!layout) return [];
  const threads = await core.paused(async () =>
    findThreads(memory, symbols, layout, await memory.rules.read(memory, () => false)),
  );
  const { stacks } = await measureStacks({ symbols, layout, memory, types: undefined }, threads);
  const peaks = await interruptStacks(core, symbols);
  for (const [index, { address, bytes }] of threads.entries()) {
    const { size, used } = stacks[index] ?? {};
    if (size && used)
      peaks.push({ name: await nameOf(givenName(bytes, layout), address, symbols), size, used });
  }
  return peaks.filter((peak) => peak !== undefined);
}
