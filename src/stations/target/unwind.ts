import { wordsOf } from '../../formats/images/segments';
import { type Core, type Registers, readIfMapped } from '../parts/core';
import type { FrameRegisters } from '../parts/debuggee';
import type { StackRules } from './arch/architecture';
import type { Memory, Rtos } from './rtos';
import type { Symbols } from './symbols';
import type { Target } from './target';

const MAX_DEPTH = 48;
const MAX_CHAIN = 2048;
const BLOCK_BYTES = 256;

/** An exception that the core is handling. */
export interface Handler {
  kind: 'fault' | 'system_call' | 'interrupt';
  /** Such as "Hard fault" or "interrupt 5". */
  name: string;
}

/** One call of a function that has not returned. */
export interface Activation extends FrameRegisters {
  sp: number;
  /** Undefined in a thread. */
  handler?: Handler;
}

/** The registers with which an activation will return. Without a rule for its code, they are not `isExact`. */
export interface Outer {
  registers: number[];
  link: number;
  isExact: boolean;
}

/** An address inside the instruction to blame. */
export const instructionOf = ({ pc, hasCalled }: Activation): number => (hasCalled ? pc - 1 : pc);

/** Follows calls on a halted core's stacks, with the ELF's call frame information. It reads each block of memory once. */
export class Unwinder implements Memory {
  readonly core: Core;
  readonly symbols: Symbols | undefined;
  readonly rtos: Rtos | undefined;
  readonly wordBytes: 4 | 8;
  /** The stack pointer of the thread that a handler interrupted, even if its frame could not be read. */
  interruptedSp: number | undefined;
  private readonly blocks = new Map<number, number[]>();

  constructor(
    target: Target,
    readonly rules: StackRules,
  ) {
    this.core = target.core;
    this.symbols = target.symbols;
    this.rtos = target.rtos;
    this.wordBytes = target.wordBytes;
  }

  activation(registers: number[], pc: number, more?: Partial<Activation>): Activation {
    return { registers, pc, sp: registers[this.rules.sp] ?? 0, hasCalled: false, ...more };
  }

  innermost(named: Registers, handler?: Handler): Activation {
    const numberOf = (names: string[]): number =>
      Number(named[names.find((name) => name in named) ?? ''] ?? 0);
    return this.activation(this.rules.registers.map(numberOf), Number(named.PC), { handler });
  }

  namesOf(frame: Activation): string[] {
    return this.symbols?.functionNames(instructionOf(frame)) ?? [];
  }

  async outerOf(frame: Activation): Promise<Outer> {
    const { sp, link } = this.rules;
    const rule = this.symbols?.frameRule(instructionOf(frame));
    const registers = [...frame.registers];
    if (rule) {
      const top = (frame.registers[rule.register] ?? 0) + rule.offset;
      for (const [register, offset] of rule.saved)
        if (register < registers.length) registers[register] = (await this.word(top + offset)) ?? 0;
      registers[sp] = top;
    }
    // Without a rule it is taken for a leaf, which also fits a call through a bad pointer.
    const isLost = frame.hasCalled && !rule?.saved.has(link);
    return { registers, link: isLost ? 0 : (registers[link] ?? 0), isExact: rule !== undefined };
  }

  /** Adds `first` and its callers to `frames`. `otherwise` finds the outer frame where there was no plain call. */
  async walk(
    first: Activation,
    frames: Activation[] = [],
    otherwise?: (frame: Activation, outer: Outer) => Promise<Activation | undefined>,
  ): Promise<Activation[]> {
    for (let frame: Activation | undefined = first; frame && frames.push(frame) < MAX_DEPTH; ) {
      // What lies beyond these is start-up code.
      if (this.namesOf(frame).some((name) => name === 'main' || this.rtos?.outermost.includes(name))) break;
      const outer: Outer = await this.outerOf(frame);
      frame = this.callerFrom(frame, outer) ?? (await otherwise?.(frame, outer));
    }
    return frames;
  }

  /** Empty unless it reaches the thread's entry, which alone proves whose stack this is. */
  async chainToEntry(first: Activation | undefined, limit = Infinity): Promise<Activation[]> {
    const chain: Activation[] = [];
    for (let frame = first; frame && frame.sp < limit && chain.push(frame) < MAX_CHAIN; ) {
      if (this.namesOf(frame).some((name) => name === this.rtos?.threadEntry)) return chain;
      frame = this.callerFrom(frame, await this.outerOf(frame));
    }
    return [];
  }

  /** Undefined where there is no memory, as after a stack overflow. */
  async word(address: number): Promise<number | undefined> {
    if (!(address >= 0 && address < Math.min(256 ** this.wordBytes, Number.MAX_SAFE_INTEGER)))
      return undefined;
    const start = address - (address % BLOCK_BYTES);
    const block =
      this.blocks.get(start) ??
      wordsOf((await readIfMapped(this.core, start, BLOCK_BYTES)) ?? Buffer.of(), this.wordBytes);
    this.blocks.set(start, block);
    return block[(address - start) / this.wordBytes];
  }

  bytes(address: number, length: number): Promise<Buffer | undefined> {
    return readIfMapped(this.core, address, length);
  }

  private callerFrom({ handler }: Activation, { registers, link }: Outer): Activation | undefined {
    const pc = this.rules.returnAddress(link);
    if (pc === undefined || !this.symbols?.functionNames(pc - 1).length) return undefined;
    return this.activation(registers, pc, { hasCalled: true, handler });
  }
}

/** Undefined for an architecture whose stacks are not read. */
export const unwinderOf = (target: Target): Unwinder | undefined =>
  target.arch.stacks && new Unwinder(target, target.arch.stacks);
