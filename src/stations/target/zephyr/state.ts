// What Zephyr's kernel knows beyond its threads: its devices, its timers and its work queues.
import { hexWord } from '../../../formats/images/segments';
import type { FailedDevice, KernelState, Memory } from '../rtos';
import type { Symbols } from '../symbols';
import type { ThreadSummary } from '../threads';
import { objectName } from '../types';
import { blockingCalls, interruptHandlers } from './handlers';
import { IDLE_THREADS } from './names';
import type { Reading } from './threads';

type Kernel = Omit<Reading, 'layout'>;

const ERRORS: Record<number, string> = {
  1: 'EPERM',
  2: 'ENOENT',
  5: 'EIO',
  6: 'ENXIO',
  11: 'EAGAIN',
  12: 'ENOMEM',
  13: 'EACCES',
  14: 'EFAULT',
  16: 'EBUSY',
  19: 'ENODEV',
  22: 'EINVAL',
  88: 'ENOSYS',
  116: 'ETIMEDOUT',
  134: 'ENOTSUP',
};
/** These only pass an interrupt on to its handler, or are there for want of one. */
const DISPATCHERS = ['z_irq_spurious', '_isr_wrapper', 'plic_irq_handler'];
/** The kernel's clocks that do nothing unless a timeout is set, each with its handler. SysTick's is in no table. */
const CLOCKS = {
  CONFIG_CORTEX_M_SYSTICK: 'sys_clock_isr',
  CONFIG_RISCV_MACHINE_TIMER: 'timer_isr',
  CONFIG_NATIVE_SIM_TIMER: 'np_timer_isr',
  CONFIG_NATIVE_POSIX_TIMER: 'np_timer_isr',
};
/** With one of these, code may run without an interrupt of this core, or at each tick. */
const OTHER_WAKERS = ['SMP', 'WATCHDOG', 'PM', 'TRACING', 'ARM_ON_ENTER_CPU_IDLE_HOOK'].map(
  (name) => `CONFIG_${name}`,
);
const NAME_BYTES = 64;
const MAX_NODES = 100;

async function failedDevices({ memory, symbols }: Kernel): Promise<FailedDevice[]> {
  const failed: FailedDevice[] = [];
  for (const { name, address } of symbols.variables.filter(({ name }) => name.startsWith('__devstate_'))) {
    // A device's state begins with the error of its initialisation, and the device with its name.
    const [error] = (await memory.bytes(address, 1)) ?? [];
    if (!error) continue;
    const id = name.replace('__devstate_', '');
    const nameAt = await memory.word(symbols.constant(`__device_${id}`) ?? Number.NaN);
    const given = nameAt && (await memory.bytes(nameAt, NAME_BYTES))?.toString().split('\0')[0];
    const ordinal = /^dts_ord_(\d+)$/.exec(id)?.[1];
    failed.push({
      name: given || id,
      error: `-${ERRORS[error] ?? error}`,
      ordinal: ordinal ? Number(ordinal) : undefined,
    });
  }
  return failed;
}

/** The nodes of a list whose head is at this address. Each node begins with its link to the next. */
async function nodesOf(head: number, memory: Memory): Promise<number[]> {
  const nodes: number[] = [];
  let node = await memory.word(head);
  while (node && node !== head && nodes.push(node) < MAX_NODES) node = await memory.word(node);
  return nodes;
}

async function ticksAt(address: number, memory: Memory, is64Bit = true): Promise<number> {
  const bytes = await memory.bytes(address, 8);
  return bytes ? (is64Bit ? Number(bytes.readBigInt64LE()) : bytes.readInt32LE()) : Number.NaN;
}

async function alarms(
  { memory, symbols, types }: Kernel,
  threads: ThreadSummary[],
): Promise<KernelState['alarms']> {
  const [list, now, rate] = ['timeout_list', 'curr_tick', 'CONFIG_SYS_CLOCK_TICKS_PER_SEC'].map((name) =>
    symbols.constant(name),
  );
  const inThread = await types?.offsetOf('struct k_thread', 'base.timeout');
  const deltaAt = await types?.offsetOf('struct _timeout', 'dticks');
  if (!list || !now || !rate || !inThread || !deltaAt) return [];
  const uptime = await ticksAt(now, memory);
  const found: KernelState['alarms'] = [];
  let ticks = 0;
  for (const node of await nodesOf(list, memory)) {
    // Each timeout counts from the one before it.
    ticks += await ticksAt(node + deltaAt, memory, symbols.find('CONFIG_TIMEOUT_64BIT') !== undefined);
    const thread = node - inThread;
    if (threads.some(({ address }) => address === thread))
      found.push({ thread, atS: (uptime + ticks) / rate, inS: ticks / rate });
  }
  return found;
}

async function workers(
  { memory, symbols, types }: Kernel,
  threads: ThreadSummary[],
): Promise<KernelState['workers']> {
  const pendingAt = await types?.offsetOf('struct k_work_q', 'pending');
  const found: KernelState['workers'] = [];
  for (const { address, frames, ownFrame } of threads) {
    const loop = frames.findIndex((frame) => frame.function === 'work_queue_main');
    const isInItem =
      ownFrame || frames.slice(0, loop).some((frame) => frame.function?.startsWith('z_impl_k_'));
    if (loop < 0 || !isInItem) continue;
    // A queue begins with its thread, and an item with its node.
    const backlog: string[] = [];
    for (const item of pendingAt ? await nodesOf(address + pendingAt, memory) : [])
      backlog.push((await objectName(item, symbols, types)) ?? hexWord(item));
    found.push({ thread: address, backlog: pendingAt ? backlog : undefined });
  }
  return found;
}

const clockHandlerOf = (symbols: Symbols): string | undefined =>
  Object.entries(CLOCKS).find(([option]) => symbols.find(option))?.[1];

export const knowsEveryWaker = (symbols: Symbols): boolean =>
  clockHandlerOf(symbols) !== undefined && !OTHER_WAKERS.some((option) => symbols.find(option));

async function wakeSourceOf(memory: Memory, symbols: Symbols): Promise<KernelState['wakeSource']> {
  const list = symbols.constant('timeout_list');
  if (list === undefined || (await memory.word(list)) !== list) return 'timer';
  const handlers = knowsEveryWaker(symbols) ? await interruptHandlers(memory, symbols) : undefined;
  const [first, ...others] = (handlers ?? [])
    .map(({ address }) => symbols.functionNames(address))
    .filter((names) => !names.some((name) => DISPATCHERS.includes(name)));
  // A second handler with the clock's name is the user's.
  const isQuiet = others.length === 0 && (!first || first.includes(clockHandlerOf(symbols) ?? ''));
  return handlers && isQuiet ? 'nothing' : 'interrupt';
}

/** For a core on its idle thread: whether nothing is about to run, and nothing ever can. */
export async function staysIdle(memory: Memory, symbols: Symbols): Promise<boolean> {
  const inKernel = (...offsets: string[]): Promise<number | undefined> =>
    memory.word(
      ['_kernel', ...offsets].reduce((sum, name) => sum + (symbols.constant(name) ?? Number.NaN), 0),
    );
  const next = await inKernel('___kernel_t_ready_q_OFFSET', '___ready_q_t_cache_OFFSET');
  // The count of running handlers has 32 bits, in a word that may have 64.
  const nested = (await inKernel('___kernel_t_cpus_OFFSET', '___cpu_t_nested_OFFSET')) ?? Number.NaN;
  const isAtRest = next === symbols.constant(IDLE_THREADS) && nested % 2 ** 32 === 0;
  return isAtRest && (await wakeSourceOf(memory, symbols)) === 'nothing';
}

export async function readState(kernel: Kernel, threads: ThreadSummary[]): Promise<KernelState> {
  return {
    failedDevices: await failedDevices(kernel),
    alarms: await alarms(kernel, threads),
    workers: await workers(kernel, threads),
    blockingCalls: await blockingCalls(kernel),
    wakeSource: await wakeSourceOf(kernel.memory, kernel.symbols),
  };
}
