import type { FaultCause } from '../../../formats/console/fault-cause';
import { type ElfSymbol, withoutThumbBit, wordBytesOf } from '../../../formats/images/elf';
import type { Core } from '../../parts/core';
import type { FrameReader } from '../frames';
import type { Overflow } from '../overflow';
import type {
  CoreThreads,
  HeapUse,
  HostedProgram,
  KernelState,
  Memory,
  Naming,
  Rtos,
  StackPeak,
} from '../rtos';
import type { Symbols } from '../symbols';
import type { ThreadSummary } from '../threads';
import type { Types } from '../types';
import type { Activation, Unwinder } from '../unwind';
import { heapsIn, readHeapLedger } from './heaps';
import { readHostedThreads } from './hosted-threads';
import {
  FATAL_HANDLER,
  HOSTED_INTERRUPT,
  IDLE_STACK,
  IDLE_THREADS,
  INTERRUPT_STACK,
  MAIN_THREAD,
  THREAD_ENTRY,
} from './names';
import { findOverflow, overflowAt } from './overflow';
import { glanceAtStacks, readStackPeaks } from './stack-peaks';
import { measureStacks } from './stack-use';
import { knowsEveryWaker, readState, staysIdle } from './state';
import { currentThread, threadLayout } from './thread-list';
import { givenName, readThreads, variableName } from './threads';

const HALT = 'arch_system_halt';
const FATAL_ERROR: FaultCause = { kind: 'fatal_error' };
const RADIO_OPTIONS = ['BT', 'IEEE802154', 'WIFI', 'LORA', 'MPSL', 'ESB'].map((name) => `CONFIG_${name}`);
/** An image with any of these symbols is Zephyr's. */
const MARKS = [THREAD_ENTRY, MAIN_THREAD, HALT, 'z_cstart', 'CONFIG_ARCH', ...RADIO_OPTIONS];

export class Zephyr implements Rtos {
  static readonly threadEntry = THREAD_ENTRY;
  readonly threadEntry = THREAD_ENTRY;
  readonly outermost = [THREAD_ENTRY, 'z_cstart'];
  readonly startUp = [THREAD_ENTRY, 'bg_thread_main'];
  readonly lastWords = new Map([HALT, FATAL_HANDLER, 'k_fatal_halt'].map((name) => [name, FATAL_ERROR]));
  readonly halt = HALT;
  readonly hostedInterrupt = HOSTED_INTERRUPT;
  readonly mainThread: ElfSymbol | undefined;
  readonly idleStack: ElfSymbol | undefined;
  readonly interruptStack: ElfSymbol | undefined;

  private constructor(private readonly symbols: Symbols) {
    this.mainThread = symbols.find(MAIN_THREAD);
    this.idleStack = symbols.find(IDLE_STACK);
    this.interruptStack = symbols.find(INTERRUPT_STACK);
  }

  static in(symbols: Symbols): Zephyr | undefined {
    return MARKS.some((name) => symbols.find(name)) ? new Zephyr(symbols) : undefined;
  }

  get fatalError(): number | undefined {
    const { symbols } = this;
    const address = symbols.find('CONFIG_ZTEST') ? undefined : symbols.find(FATAL_HANDLER)?.address;
    return address && withoutThumbBit(address, symbols.elf.machine);
  }

  get hasRadio(): boolean {
    return RADIO_OPTIONS.some((option) => this.symbols.find(option));
  }

  get deferredLog(): Rtos['deferredLog'] {
    const delayMs = this.symbols.constant('CONFIG_LOG_PROCESS_THREAD_SLEEP_MS');
    const startMs = this.symbols.constant('CONFIG_LOG_PROCESS_THREAD_STARTUP_DELAY_MS');
    return delayMs ? { delayMs, startMs, counter: this.symbols.find('buffered_cnt') } : undefined;
  }

  get knowsEveryWaker(): boolean {
    return knowsEveryWaker(this.symbols);
  }

  get whyNoThreads(): string {
    return this.mainThread
      ? "Zephyr's threads are read on Cortex-M and RISC-V only."
      : 'This Zephyr image has no threads (CONFIG_MULTITHREADING=n).';
  }

  /** The structure was renamed in 3.7. */
  savedAt(member: string): number | undefined {
    const { symbols } = this;
    return symbols.constant(`__struct_arch_esf_${member}`) ?? symbols.constant(`__z_arch_esf_t_${member}`);
  }

  currentThread(memory: Memory): Promise<number | undefined> {
    return currentThread(memory, this.symbols);
  }

  async isIdle(memory: Memory): Promise<boolean> {
    const idle = this.symbols.find(IDLE_THREADS);
    return idle !== undefined && (await this.currentThread(memory)) === idle.address;
  }

  async threadName(address: number, types?: Types, memory?: Memory): Promise<string | undefined> {
    const layout = memory && (await threadLayout(this.symbols, types));
    const thread = layout && (await memory.bytes(address, layout.size));
    return (thread && givenName(thread, layout)) ?? variableName(address, this.symbols, types);
  }

  async readThreads(
    unwinder: Unwinder,
    naming: Naming,
    running?: Activation[],
  ): Promise<CoreThreads | undefined> {
    const { symbols } = this;
    const layout = await threadLayout(symbols, naming.types);
    if (!layout) return undefined;
    const reading = { ...naming, symbols, layout, memory: unwinder };
    const found = await readThreads(reading, running);
    return { ...found, measureStacks: () => measureStacks(reading, found.threads) };
  }

  readHostedThreads(program: HostedProgram, naming: Naming): ReturnType<Rtos['readHostedThreads']> {
    return readHostedThreads(program, this.symbols, naming);
  }

  readState(memory: Memory, naming: Naming, threads: ThreadSummary[]): Promise<KernelState> {
    return readState({ ...naming, memory, symbols: this.symbols }, threads);
  }

  async isIdleForGood(memory: Memory): Promise<boolean> {
    return (await this.isIdle(memory)) && staysIdle(memory, this.symbols);
  }

  readStackPeaks(core: Core, memory: Memory): Promise<StackPeak[] | undefined> {
    return readStackPeaks(core, memory, this.symbols);
  }

  glanceAtStacks(unwinder: Unwinder): Promise<StackPeak[]> {
    return glanceAtStacks(unwinder, this.symbols);
  }

  readHeapLedger(memory: Memory): Promise<Buffer | undefined> {
    return readHeapLedger(memory, this.symbols);
  }

  heapsIn(ledger: Buffer, reader: FrameReader): Promise<HeapUse[] | undefined> {
    return heapsIn(ledger, this.symbols, reader);
  }

  logLevelOf(module: string): number | undefined {
    const { symbols } = this;
    if (!symbols.find('CONFIG_LOG')) return 0;
    // A module's record has its name, and then its level.
    const level = symbols.bytesOf(`log_const_${module}`)?.[wordBytesOf(symbols.elf)];
    return level === undefined
      ? undefined
      : Math.min(level, symbols.constant('CONFIG_LOG_MAX_LEVEL') ?? level);
  }

  findOverflow(unwinder: Unwinder, frames: Activation[]): Promise<Overflow | undefined> {
    return findOverflow(unwinder, this.symbols, frames);
  }

  overflowAt(sp: number | undefined): Overflow | undefined {
    return overflowAt(sp, this.symbols);
  }
}
