// The functions that Zephyr runs in an interrupt, and what they call.
import { type ElfSymbol, withoutThumbBit } from '../../../formats/images/elf';
import { wordsOf } from '../../../formats/images/segments';
import type { BlockingCall, Memory } from '../rtos';
import type { Symbols } from '../symbols';
import type { Reading } from './threads';

/** The last is native_sim's. */
const INTERRUPT_TABLES = ['_sw_isr_table', '_irq_vector_table', 'irq_vector_table'];
/** The objects whose functions are called from an interrupt. */
const CALLBACK_TYPES = ['struct k_timer', 'struct gpio_callback'];
/** The compiler may make a copy of a call's inline wrapper, such as k_sem_take.isra.0. */
const BLOCKING =
  /^(?:z_impl_)?(k_(?:mutex_lock|sem_take|[um]?sleep|sleep_ticks|msgq_(?:get|put)|queue_get|poll|condvar_wait|event_wait\w*|thread_join))(?:\.|$)/;
const MAX_FUNCTIONS = 40;

/** The functions to which these variables point. */
async function functionsIn(variables: ElfSymbol[], memory: Memory, symbols: Symbols): Promise<ElfSymbol[]> {
  const words = new Set<number>();
  for (const { address, size } of variables)
    for (const word of wordsOf((await memory.bytes(address, size)) ?? Buffer.of(), memory.wordBytes))
      words.add(withoutThumbBit(word, symbols.elf.machine));
  return [...words].flatMap((word) => (word && symbols.functionStartingAt(word)) || []);
}

/** Undefined for an image without a table of them. */
export async function interruptHandlers(memory: Memory, symbols: Symbols): Promise<ElfSymbol[] | undefined> {
  const tables = INTERRUPT_TABLES.flatMap((name) => symbols.find(name) ?? []);
  const isReadable = tables.length > 0 && tables.every(({ size }) => size > 0);
  return isReadable ? functionsIn(tables, memory, symbols) : undefined;
}

async function callbacks({ memory, symbols, types }: Omit<Reading, 'layout'>): Promise<ElfSymbol[]> {
  const objects: ElfSymbol[] = [];
  for (const type of CALLBACK_TYPES) {
    const bytes = await types?.sizeOf(type);
    for (const variable of symbols.variables.filter(({ size }) => size === bytes))
      if ((await types?.typeOf(variable.name)) === type) objects.push(variable);
  }
  return functionsIn(objects, memory, symbols);
}

/** Follows the calls of the user's handlers through the user's functions. It reads code, and not what has run. */
export async function blockingCalls(reading: Omit<Reading, 'layout'>): Promise<BlockingCall[]> {
  const { memory, symbols, types, reader } = reading;
  if (!types) return [];
  const ownFrameAt = async (address: number) =>
    reader.ownFrame(await reader.framesAt([{ address, within: address }]));
  const handlers = [...((await interruptHandlers(memory, symbols)) ?? []), ...(await callbacks(reading))];
  await reader.prepare(handlers.map(({ address }) => ({ address, within: address })));
  // Each function that an interrupt reaches, with the handler through which it does. The loop also visits what it adds.
  const reached = new Map(handlers.map((code) => [code, code.name]));
  const found: BlockingCall[] = [];
  let read = 0;
  for (const [code, handler] of reached) {
    if (!(await ownFrameAt(code.address))) continue;
    if (++read > MAX_FUNCTIONS) break;
    for (const { at, to } of await types.referencesIn(code)) {
      const callee = symbols.functionStartingAt(to);
      const call = BLOCKING.exec(callee?.name ?? '')?.[1];
      const place = call && (await ownFrameAt(at));
      if (call && place) found.push({ call, handler, place });
      else if (callee && !reached.has(callee)) reached.set(callee, handler);
    }
  }
  return found;
}
