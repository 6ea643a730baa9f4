import { activeException, CORE_REGISTERS, isExceptionReturn, words } from '../../formats/cortex-m';
import { type Cpu, type Registers, unlessUnmapped } from '../drivers/driver';
import type { Symbols } from './symbols';

export const [SP, LR, PC] = [13, 14, 15];
/** What the core stacks on entering a handler, before xPSR. */
const STACKED = [0, 1, 2, 3, 12, LR, PC];
export const THREAD_ENTRY = 'z_thread_entry';
export const IDLE_STACK = 'z_idle_stacks';
/** What lies beyond these is start-up code. */
const OUTERMOST = ['main', THREAD_ENTRY, 'z_cstart'];
const MAX_STEPS = 48;
const MAX_CHAIN = 2048;
const BLOCK_BYTES = 256;
const SEARCH_BYTES = 1024;
const THUMB = 1 << 24;

/** One function's activation. */
export interface Step {
  /** R0 to R15. */
  registers: number[];
  pc: number;
  /** Whether `pc` is a return address, and so lies after the instruction that matters. */
  hasCalled: boolean;
  /** The number of the handler that this belongs to; 0 in thread mode. */
  exception: number;
}

export const spOf = (step: Step | undefined): number => step?.registers[SP] ?? Number.NaN;

/** Walks the stacks of a halted Cortex-M, through exception frames, with the ELF's call frame information. */
export class Unwinder {
  private readonly blocks = new Map<number, number[]>();

  constructor(
    private readonly cpu: Cpu,
    private readonly symbols: Symbols | undefined,
    private readonly psp: () => Promise<number | undefined>,
    private readonly outermost = OUTERMOST,
  ) {}

  async callerOf(step: Step): Promise<Step | undefined> {
    const { registers, pc, hasCalled, exception } = step;
    const within = hasCalled ? pc - 1 : pc;
    if (this.symbols?.functionNames(within).some((name) => this.outermost.includes(name))) return undefined;
    const rule = this.symbols?.frameRule(within);
    const outer = [...registers];
    if (rule) {
      const top = (registers[rule.register] ?? 0) + rule.offset;
      for (const [register, offset] of rule.saved) outer[register] = (await this.word(top + offset)) ?? 0;
      outer[SP] = top;
    }
    // Without a rule it is taken for a leaf, which also fits a call through a bad pointer.
    const link = hasCalled && !rule?.saved.has(LR) ? 0 : (outer[LR] ?? 0);
    if (exception !== 0 && isExceptionReturn(link)) return this.interrupted(outer, link, rule !== undefined);
    if (link % 2 === 1 && this.symbols?.functionNames(link - 2).length)
      return { registers: outer, pc: link - 1, hasCalled: true, exception };
    return exception === 0 ? undefined : this.searchForReturn(registers);
  }

  /** Empty unless it reaches the thread's entry, which alone proves whose stack this is. */
  async chainToEntry(first: Step | undefined, limit = Infinity): Promise<Step[]> {
    const chain: Step[] = [];
    for (let step = first; step && spOf(step) < limit && chain.push(step) < MAX_CHAIN; ) {
      if (this.symbols?.functionNames(step.pc - 1).includes(THREAD_ENTRY)) return chain;
      step = await this.callerOf(step);
    }
    return [];
  }

  /** A handler in assembly has no rule, but has pushed its EXC_RETURN. */
  private async searchForReturn(registers: number[]): Promise<Step | undefined> {
    const bottom = registers[SP] ?? 0;
    for (let at = bottom; at < bottom + SEARCH_BYTES; at += 4) {
      const word = await this.word(at);
      if (word === undefined) break;
      const found =
        isExceptionReturn(word) && (await this.interrupted(registers.with(SP, at + 4), word, false));
      if (found) return found;
    }
    return undefined;
  }

  /** What a handler interrupted. Where SP is not exact, the frame is the first likely one above it. */
  async interrupted(registers: number[], excReturn: number, isExact: boolean): Promise<Step | undefined> {
    const onProcessStack = (excReturn & 4) !== 0;
    const sp = onProcessStack ? await this.psp() : registers[SP];
    if (sp === undefined) return undefined;
    // ARMv8-M stacks the other registers first when it leaves the secure state.
    const first = sp + (excReturn & 0x20 ? 0 : 0x28);
    const isSure = isExact || onProcessStack;
    for (let at = first; at <= first + (isSure ? 0 : BLOCK_BYTES); at += 4) {
      const [pc, xpsr] = [await this.word(at + 24), await this.word(at + 28)];
      if (pc === undefined || xpsr === undefined) break;
      const exception = activeException(xpsr);
      const fits = (xpsr & 0xf00000) === 0 && (exception === 0) === ((excReturn & 8) !== 0);
      if (!fits || !(isSure || (xpsr & THUMB && pc % 2 === 0))) continue;
      const outer = [...registers];
      for (const [index, register] of STACKED.entries())
        outer[register] = (await this.word(at + index * 4)) ?? 0;
      outer[SP] = at + (excReturn & 0x10 ? 0x20 : 0x68) + (xpsr & 0x200 ? 4 : 0);
      return { registers: outer, pc, hasCalled: false, exception };
    }
    return undefined;
  }

  /** Undefined where there is no memory, as after a stack overflow. */
  async word(address: number): Promise<number | undefined> {
    if (!(address >= 0 && address < 2 ** 32)) return undefined;
    const start = address - (address % BLOCK_BYTES);
    const block =
      this.blocks.get(start) ?? words((await readIfMapped(this.cpu, start, BLOCK_BYTES)) ?? Buffer.of());
    this.blocks.set(start, block);
    return block[(address - start) / 4];
  }
}

export const readIfMapped = (cpu: Cpu, address: number, length: number): Promise<Buffer | undefined> =>
  cpu.read(address, length).catch(unlessUnmapped);

/** The PSP of a halted core. */
export async function processStack(cpu: Cpu, named: Registers): Promise<number | undefined> {
  return named.PSP ? Number(named.PSP) : cpu.processStack?.().catch(unlessUnmapped);
}

/** Innermost first. `mayStep` allows the one change to the target that finding PSP can take. */
export async function unwind(
  cpu: Cpu,
  named: Registers,
  exception: number,
  symbols: Symbols | undefined,
  mayStep: (steps: Step[]) => boolean,
): Promise<Step[]> {
  const registers = CORE_REGISTERS.map((name) => Number(named[name] ?? 0));
  const steps: Step[] = [];
  const unwinder = new Unwinder(cpu, symbols, async () =>
    named.PSP || mayStep(steps) ? processStack(cpu, named) : undefined,
  );
  let step: Step | undefined = { registers, pc: registers[PC] ?? 0, hasCalled: false, exception };
  while (step && steps.push(step) < MAX_STEPS) step = await unwinder.callerOf(step);
  return steps;
}
