import { describeCause, type OverflowedStack } from '../../formats/console/fault-cause';
import { MiB } from '../../system/limits';
import type { Symbols } from './symbols';
import type { Activation } from './unwind';

/** QEMU lets pushes below RAM pass until the next exception. Further down, SP was more likely set than pushed. */
const BELOW_RAM_BYTES = 16 * MiB;

export interface Overflow {
  stack: OverflowedStack;
  /** From the function whose frame crosses the stack's start, outwards. Empty when that is not known. */
  frames: Activation[];
  /** Only old frames show it, in memory that a reset does not clear. So an earlier boot may have left them. */
  mayBeOld?: boolean;
}

/** An overflow of a stack without a name, if the core failed to push just below RAM. */
export function overflowBelowRam(sp: number | undefined, symbols: Symbols | undefined): Overflow | undefined {
  const ram = symbols?.elf.sections.filter(({ allocated, writable }) => allocated && writable) ?? [];
  const depth = Math.min(...ram.map(({ address }) => address)) - (sp ?? Number.NaN);
  return sp && depth > 0 && depth <= BELOW_RAM_BYTES ? { stack: { pointer: sp }, frames: [] } : undefined;
}

/** As a sentence of its own, without the full stop. */
export function describeOverflow({ stack, mayBeOld }: Overflow): string {
  const words = describeCause({ kind: 'stack_overflow', stack });
  return mayBeOld
    ? `Also, in this boot or an earlier one (CONFIG_INIT_STACKS=y tells which): ${words}`
    : words;
}
