// Looks for signs that a log was printed by other firmware than the ELF describes.

import { BANNER } from '../../formats/console/boots';
import type { CrashReport } from '../../formats/console/crash-reader';
import { hexWord } from '../../formats/images/segments';
import { clip } from '../../formats/text/text';
import { sha256 } from '../../system/digest';
import { architectureOf } from '../target/arch/all';
import { rtosOf } from '../target/rtos';
import type { Symbols } from '../target/symbols';

/** By the names of the registers in a report. */
const MACHINE_SIGNS: Record<string, RegExp> = {
  arm: /\(r15\/pc\):/,
  riscv: /\bmepc *:/i,
  xtensa: /\bEXCCAUSE\b/,
};
/** ESP-IDF prints the start of this digest at boot, and after a panic. */
const ELF_DIGEST = /ELF file SHA256: +([0-9a-f]{8,64})/;

/** What a log shows of the firmware that crashed. */
export interface Traces {
  /** Those of the boot that crashed. */
  lines: string[];
  crash: Pick<CrashReport, 'pc' | 'link' | 'thread' | 'threadAddress' | 'source'> &
    Partial<Pick<CrashReport, 'cause'>>;
  machine?: string;
}

/** `fits` is null where nothing contradicts the ELF, and nothing proves it. */
export type Fit = { fits: true | null } | { fits: false; sign: string };

function otherMachine({ lines, machine }: Traces, { elf }: Symbols): string | undefined {
  const printed =
    machine ?? Object.entries(MACHINE_SIGNS).find(([, sign]) => lines.some((line) => sign.test(line)))?.[0];
  return printed && printed !== elf.machine
    ? `the log is from ${printed}, and the ELF for ${elf.machine}`
    : undefined;
}

function otherText({ lines, crash }: Traces, symbols: Symbols): string | undefined {
  const banner = /\*\*\* Booting (.+?) \*\*\*/.exec(lines[0] ?? '')?.[1];
  if (banner && symbols.hasText(BANNER) && !symbols.hasText(banner))
    return `it lacks the log's banner, "${clip(banner, 80)}"`;
  const file = crash.cause?.kind === 'assertion' && crash.source?.file.split(/[\\/]/).at(-1);
  return file && !symbols.hasText(file) ? `it has no check in ${clip(file, 80)}` : undefined;
}

function otherCode({ crash: { pc, link, cause } }: Traces, symbols: Symbols): string | undefined {
  const { stacks, faults } = architectureOf(symbols.elf.machine);
  // An overflow leaves any value in the registers.
  if (pc === undefined || cause?.kind === 'stack_overflow') return undefined;
  const isCode = (address: number): boolean => symbols.functionNames(address).length > 0;
  const origin = { registers: Array<number>(32).fill(0), pc, sp: 0, hasCalled: false };
  const isRaised = cause?.kind === 'kernel_panic' || cause?.kind === 'kernel_oops';
  if (isRaised && faults && faults.raisedReason(origin, symbols) === undefined)
    return `it raises no fatal error at ${hexWord(pc)}`;
  const caller = stacks?.returnAddress(link ?? 0);
  if (caller !== undefined && isCode(caller - 1))
    return stacks?.followsCall(symbols, caller)
      ? undefined
      : `it has no call that returns to ${hexWord(caller)}`;
  return isCode(pc)
    ? undefined
    : `it has no function at ${hexWord(pc)}, nor a caller (an overwritten stack looks the same)`;
}

function otherData(
  { crash: { thread, threadAddress: address } }: Traces,
  symbols: Symbols,
): string | undefined {
  const main = rtosOf(symbols)?.mainThread;
  if (!address || !main) return undefined;
  const holder = symbols.variableAt(address);
  // A thread in no variable may be on the heap.
  const isPossible =
    thread === 'main'
      ? address === main.address
      : !holder || address + main.size <= holder.address + holder.size;
  return isPossible ? undefined : `it has no such thread at ${hexWord(address)}`;
}

export function fitOf(traces: Traces, symbols: Symbols, elfBytes: Buffer): Fit {
  const digest = traces.lines
    .flatMap((line) => ELF_DIGEST.exec(line)?.[1] ?? [])
    .find((digits) => /[^0]/.test(digits));
  if (digest)
    return sha256(elfBytes).startsWith(digest)
      ? { fits: true }
      : { fits: false, sign: `its SHA-256 does not start with ${digest}` };
  for (const check of [otherMachine, otherText, otherCode, otherData]) {
    const sign = check(traces, symbols);
    if (sign) return { fits: false, sign };
  }
  return { fits: null };
}
