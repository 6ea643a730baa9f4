// Finds Zephyr's threads in a halted core's memory. Few images keep a list of them, so most are found by their saved stack pointers.

import { type ElfSymbol, wordBytesOf } from '../../../formats/images/elf';
import { wordsOf } from '../../../formats/images/segments';
import { KiB } from '../../../system/limits';
import { readIfMapped } from '../../parts/core';
import type { Memory } from '../rtos';
import { holds, type Symbols } from '../symbols';
import type { Types } from '../types';
import type { Activation, Unwinder } from '../unwind';
import { IDLE_THREADS, MAIN_THREAD, UNCLEARED } from './names';

/** The core is halted while this much is read. */
const SEARCH_BYTES = 16 * KiB;
export const MAX_THREADS = 200;
/** How far after a thread's options its state may lie. */
const STATE_BYTES = 12;
/** No real thread has this bit in its state. */
const DUMMY = 1;
/** A thread's wait queue follows its two links in the queue. */
const PENDED_ON_WORD = 2;
/** A mutex has its owner after its wait queue, whose size depends on the scheduler. */
const OWNER_WORDS = [2, 3, 4, 5];

/** Offsets in a `struct k_thread`, and of the list in `_kernel`. The optional ones need gdb or a Kconfig option. */
export interface ThreadLayout {
  size: number;
  saved: number;
  options: number;
  state?: number;
  priority?: number;
  name?: number;
  stackInfo?: number;
  next?: number;
  list?: number;
}

/** The places in the table that CONFIG_DEBUG_THREAD_INFO leaves for debuggers. */
const PUBLISHED = { list: 2, next: 4, state: 5, priority: 7, name: 9 };

function publishedOffsets(symbols: Symbols): Partial<ThreadLayout> {
  const table = symbols.bytesOf('_kernel_thread_info_offsets');
  if (!table) return {};
  const words = wordsOf(table, wordBytesOf(symbols.elf));
  return Object.fromEntries(Object.entries(PUBLISHED).map(([member, index]) => [member, words[index]]));
}

/** The ELF's own constants give what is needed to find threads. `types` tells the rest. */
export async function threadLayout(
  symbols: Symbols,
  types: Types | undefined,
): Promise<ThreadLayout | undefined> {
  const [size, saved] = [
    symbols.find(MAIN_THREAD)?.size,
    symbols.constant('___thread_t_callee_saved_OFFSET'),
  ];
  const options = symbols.constant('___thread_base_t_user_options_OFFSET');
  if (!size || saved === undefined || options === undefined) return undefined;
  const member = async (name: string): Promise<number | undefined> =>
    types?.offsetOf('struct k_thread', name);
  return {
    size,
    saved,
    options,
    state: await member('base.thread_state'),
    priority: await member('base.prio'),
    name: await member('name'),
    stackInfo: symbols.constant('___thread_t_stack_info_OFFSET') ?? (await member('stack_info')),
    next: await member('next_thread'),
    list: await types?.offsetOf('struct z_kernel', 'threads'),
    ...publishedOffsets(symbols),
  };
}

/**
 * Without gdb's types, the threads themselves show where their state and priority are. Kernels differ in that:
 * 4.4 has widened the options that come first. The idle thread's priority is known, and some thread has a state.
 */
export function completeLayout(
  layout: ThreadLayout,
  threads: Pick<FoundThread, 'address' | 'bytes'>[],
  symbols: Symbols,
): { state: number; priority: number | undefined } {
  const { options } = layout;
  const idle = threads.find(({ address }) => address === symbols.find(IDLE_THREADS)?.address);
  const lowest = symbols.constant('CONFIG_NUM_PREEMPT_PRIORITIES');
  const priority =
    layout.priority ?? (idle && [options + 2, options + 4].find((at) => idle.bytes[at] === lowest));
  const isState = (at: number): boolean =>
    at !== priority &&
    threads.some(({ bytes }) => bytes[at]) &&
    threads.every(({ bytes }) => !((bytes[at] ?? 0) & DUMMY));
  const following = Array.from({ length: STATE_BYTES }, (_, index) => options + 1 + index);
  return { state: layout.state ?? following.find(isState) ?? options + 1, priority };
}

export interface FoundThread {
  address: number;
  /** Its `struct k_thread`. */
  bytes: Buffer;
  isCurrent: boolean;
  /** Innermost first. Empty where its stack could not be followed. */
  chain: Activation[];
}

export async function currentThread(memory: Memory, symbols: Symbols): Promise<number | undefined> {
  const kernel = symbols.find('_kernel')?.address;
  const [cpus, current] = [
    symbols.constant('___kernel_t_cpus_OFFSET'),
    symbols.constant('___cpu_t_current_OFFSET'),
  ];
  return kernel === undefined || current === undefined
    ? undefined
    : memory.word(kernel + (cpus ?? 0) + current);
}

/** Whatever its name, a stack lies in a section that is not cleared at boot. */
const possibleStacks = (symbols: Symbols): ElfSymbol[] =>
  symbols.variables.filter(
    (variable) => symbols.stacks.includes(variable) || UNCLEARED.test(variable.section?.name ?? ''),
  );

/** Those that could hold a thread, smallest first, as far as the search may read. */
function holders(symbols: Symbols, threadSize: number): ElfSymbol[] {
  let bytes = 0;
  return symbols.variables
    .filter((variable) => variable.size >= threadSize && !symbols.stacks.includes(variable))
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => {
      bytes += size;
      return bytes <= SEARCH_BYTES;
    });
}

/** The addresses at which a pointer into a stack lies where a thread would have its saved stack pointer. */
async function candidates(unwinder: Unwinder, symbols: Symbols, layout: ThreadLayout): Promise<number[]> {
  const { core, rules, wordBytes } = unwinder;
  const pointerAt = layout.saved + rules.savedStackPointer(symbols) * wordBytes;
  const stacks = possibleStacks(symbols);
  const found: number[] = [];
  for (const { address, size } of holders(symbols, layout.size)) {
    const content = wordsOf((await readIfMapped(core, address, size)) ?? Buffer.of(), wordBytes);
    for (const [index, word] of content.entries()) {
      const offset = index * wordBytes - pointerAt;
      if (offset >= 0 && offset + layout.size <= size && stacks.some((stack) => holds(stack, word)))
        found.push(address + offset);
    }
  }
  return found;
}

async function listed(unwinder: Unwinder, symbols: Symbols, { list, next }: ThreadLayout): Promise<number[]> {
  const found: number[] = [];
  if (list === undefined || next === undefined) return found;
  let thread = await unwinder.word((symbols.find('_kernel')?.address ?? Number.NaN) + list);
  while (thread && !found.includes(thread) && found.push(thread) < MAX_THREADS)
    thread = await unwinder.word(thread + next);
  return found;
}

async function savedChain(unwinder: Unwinder, bytes: Buffer, layout: ThreadLayout): Promise<Activation[]> {
  const saved = wordsOf(bytes.subarray(layout.saved), unwinder.wordBytes);
  for (const first of await unwinder.rules.switchedOut(unwinder, saved)) {
    const chain = await unwinder.chainToEntry(first);
    if (chain.length > 0) return chain;
  }
  return [];
}

export const waitQueueOf = (
  { bytes }: Pick<FoundThread, 'bytes'>,
  { wordBytes }: Memory,
): number | undefined => wordsOf(bytes, wordBytes)[PENDED_ON_WORD] || undefined;

/** The words at which a mutex with this wait queue could have its owner. */
export async function possibleOwners(
  queue: number | undefined,
  memory: Memory,
): Promise<(number | undefined)[]> {
  const owners: (number | undefined)[] = [];
  for (const word of queue ? OWNER_WORDS : [])
    owners.push(await memory.word((queue ?? 0) + word * memory.wordBytes));
  return owners;
}

/** `running` is the core's own stack, since what is saved of the current thread is stale. */
export async function findThreads(
  unwinder: Unwinder,
  symbols: Symbols,
  layout: ThreadLayout,
  running: Activation[],
): Promise<FoundThread[]> {
  const current = await currentThread(unwinder, symbols);
  const certain = new Set([...(current ? [current] : []), ...(await listed(unwinder, symbols, layout))]);
  const threads: FoundThread[] = [];
  const addresses = new Set([...certain, ...(await candidates(unwinder, symbols, layout))]);
  for (const address of addresses) {
    const bytes = await readIfMapped(unwinder.core, address, layout.size);
    if (!bytes) continue;
    const isCurrent = address === current;
    const live = isCurrent ? await unwinder.chainToEntry(running.find(({ handler }) => !handler)) : [];
    const chain = isCurrent ? live : await savedChain(unwinder, bytes, layout);
    // A log's buffer may hold a copy of a thread's registers, which leads up that thread's stack too.
    const isCopy =
      symbols.variableAt(address)?.address !== address &&
      threads.some((other) => other.chain.at(-1)?.sp === chain.at(-1)?.sp);
    if (!certain.has(address) && (chain.length === 0 || isCopy)) continue;
    threads.push({ address, bytes, isCurrent, chain });
    // The owner of an awaited mutex may lie beyond the search, as on a heap, and would seem to have ended.
    for (const owner of await possibleOwners(waitQueueOf({ bytes }, unwinder), unwinder))
      if (owner && symbols.variableAt(owner)) addresses.add(owner);
  }
  return threads;
}
