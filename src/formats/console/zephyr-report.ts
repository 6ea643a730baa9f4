import type { FaultCause } from './fault-cause';
import {
  backtraceIn,
  type CallTrace,
  hexAfter,
  type PrintedCrash,
  type ReportFormat,
  type ReportLines,
} from './report';

const KERNEL_CAUSES: FaultCause[] = [
  { kind: 'exception', names: ['CPU exception'] },
  { kind: 'unhandled_interrupt' },
  { kind: 'stack_overflow' },
  { kind: 'kernel_oops' },
  { kind: 'kernel_panic' },
];

/** The cause for a reason that Zephyr numbers alike on every architecture. */
export const kernelCause = (code: number): FaultCause | undefined => KERNEL_CAUSES[code];

const LOG_PREFIX = /^(?:.*<err> os: |E: )/;
const ASSERTION = /ASSERTION FAIL (?:\[(.*)\] )?@ (.+):(\d+)$/;
const FATAL = />>> ZEPHYR FATAL ERROR (\d+): /;
/** All that native_sim says without logging. */
const NATIVE_EXIT = /^Exiting due to fatal error$/;
const XTENSA_CAUSE = /\*\* CPU \d+ EXCCAUSE \d+ \((.+)\)/;
const RISCV_CAUSE = /mcause: \d+, (.+)/;
/** One line of each architecture's register dump. Without logging, Zephyr 4 prints the dump and no fatal error. */
const DUMP = new RegExp(
  [/Faulting instruction address \(r15\/pc\): 0x/, / {3}mepc: [0-9a-f]{8,16}$/, XTENSA_CAUSE]
    .map(({ source }) => source)
    .join('|'),
);
/** The exceptions through which RISC-V and Xtensa raise a fatal error on purpose. */
const RAISING = /mcause: (?:8|11),|EXCCAUSE 63 /;
const TRACE_ENTRY = /^ *\d+: (fp|sp): ([0-9a-f]+) +ra: ([0-9a-f]+)/;
const ARM_HEADING = /^\*{5} (.+) \*{5}$/;
const RAISED_AT = /^@ (.+):(\d+)$/;
/** What ztest says of a fault that a test provoked. */
const EXPECTED = /(?:Fatal|Assert) error expected/;

const matchIn = (lines: string[], pattern: RegExp): string[] =>
  pattern.exec(lines.findLast((line) => pattern.test(line)) ?? '') ?? [];

function readAssertion(lines: string[]): Pick<PrintedCrash, 'cause' | 'source'> | undefined {
  const at = lines.findIndex((line) => ASSERTION.test(line));
  const [, condition, file, line] = ASSERTION.exec(lines[at] ?? '') ?? [];
  if (!file) return undefined;
  const message = /^\t(.+)/.exec(lines[at + 1] ?? '')?.[1];
  return { cause: { kind: 'assertion', condition, message }, source: { file, line: Number(line) } };
}

/** Turns "***** USAGE FAULT *****" and the indented lines under it into one phrase. */
function readArmException(lines: string[]): FaultCause | undefined {
  const at = lines.findLastIndex((line) => ARM_HEADING.test(line));
  const title = ARM_HEADING.exec(lines[at] ?? '')?.[1];
  if (!title) return undefined;
  const below = lines.slice(at + 1);
  const end = below.findIndex((line) => !line.startsWith('  '));
  const name = title.replace(/\B\w+|\bFAULT/g, (rest) => rest.toLowerCase()).replace('Mpu', 'MPU');
  const detail = below
    .slice(0, end)
    .map((line) => line.trim().replace(/\b[A-Z](?=[a-z])/g, (initial) => initial.toLowerCase()))
    .join(', ');
  const whileStacking = /\bstacking error/.test(detail);
  return { kind: 'exception', names: [detail ? `${name}: ${detail}` : name], whileStacking };
}

function readXtensaException(lines: string[]): FaultCause | undefined {
  const [, name] = matchIn(lines, XTENSA_CAUSE);
  if (!name) return undefined;
  const address = /load|store/i.test(name) ? (hexAfter(lines, /VADDR/) ?? 0) : undefined;
  return { kind: 'exception', names: [`CPU exception: ${name}`], address };
}

function readRiscvException(lines: string[]): FaultCause | undefined {
  const [, name] = matchIn(lines, RISCV_CAUSE);
  if (!name) return undefined;
  const address = /^(Load|Store)/.test(name) ? hexAfter(lines, /mtval:/) : undefined;
  return { kind: 'exception', names: [name], address };
}

/** Xtensa's link register has the size of the call's window in place of the top two bits of the address. */
function xtensaLink(lines: string[], pc: number | undefined): number | undefined {
  const link = hexAfter(lines, /\*\* +A0/);
  return link && pc && pc - (pc % 2 ** 30) + (link % 2 ** 30);
}

function callTraceIn(lines: string[]): CallTrace | undefined {
  const found = lines.map((line) => TRACE_ENTRY.exec(line)).filter((match) => match !== null);
  const entries = found.map(([, , at, address]) => ({
    at: Number(`0x${at}`),
    address: Number(`0x${address}`),
  }));
  if (found[0]?.[1] !== 'sp') return found[0] && { entries };
  // A full log drops the registers first. The trace begins with PC and SP, unless that PC is no code.
  return { sp: hexAfter(lines, /(?<=\n) *sp:/) ?? entries[0]?.at, entries };
}

/** Firmware that raises a fatal error has the reason in its first argument. */
function raisedCode(lines: string[]): number | undefined {
  if (lines.some((line) => RAISING.test(line))) return hexAfter(lines, /\ba0:|\bA2/);
  return lines.some((line) => ARM_HEADING.test(line)) ? undefined : hexAfter(lines, /r0\/a1:/);
}

function readReport(own: string[], following: string[], code = raisedCode(own)): PrintedCrash {
  const stated = kernelCause(code ?? -1);
  // RISC-V and Xtensa raise a panic through an exception too, which is then not the cause.
  const isRaised = stated !== undefined && stated.kind !== 'exception';
  const exception =
    readArmException(own) ?? (isRaised ? undefined : (readXtensaException(own) ?? readRiscvException(own)));
  const assertion = exception ? undefined : readAssertion(own);
  const [, file, line] = matchIn(own, RAISED_AT);
  const pc = hexAfter(own, /\(r15\/pc\):|mepc:|\*\* +PC|ELR_ELn:|EIP:/);
  const backtrace = backtraceIn(own);
  const context = following.join('\n');
  return {
    cause: (stated?.kind === 'stack_overflow' ? stated : undefined) ??
      assertion?.cause ??
      exception ??
      stated ?? { kind: 'fatal_error', code },
    isFatal: code !== undefined || exception !== undefined,
    isVague: !assertion && !exception,
    source: assertion?.source ?? (file ? { file, line: Number(line) } : undefined),
    pc,
    link: hexAfter(own, /r14\/lr:|(?<=\n) *ra:/) ?? xtensaLink(own, pc),
    callers: backtrace.length > 1 ? backtrace.slice(1) : undefined,
    trace: callTraceIn(own),
    thread: /Current thread: \S+ \((?!unknown)(.*)\)/.exec(context)?.[1],
    threadAddress: hexAfter(following, /Current thread:/),
    ...(context.includes('Fault during interrupt handling') && { inInterrupt: true }),
  };
}

function read(printed: ReportLines): PrintedCrash | undefined {
  const bare = (line: string): string => line.replace(LOG_PREFIX, '');
  const [before, line, after] = [printed.before.map(bare), bare(printed.line), printed.after.map(bare)];
  const isDump = DUMP.test(line);
  const next = after.findIndex((later) => DUMP.test(later) || ASSERTION.test(later));
  const rest = after.slice(0, isDump ? (next < 0 ? undefined : next) : 5);
  if (rest.some((later) => EXPECTED.test(later))) return undefined;
  const code = FATAL.exec(line)?.[1];
  // An assertion or an exception belongs to the fatal error that follows it, and the last word to the one before.
  if (!code && after.some((later) => FATAL.test(later) || (!isDump && DUMP.test(later)))) return undefined;
  if (NATIVE_EXIT.test(line) && before.some((earlier) => FATAL.test(earlier) || ASSERTION.test(earlier)))
    return undefined;
  const endsEarlierReport = (earlier: string): boolean =>
    FATAL.test(earlier) || EXPECTED.test(earlier) || (isDump && DUMP.test(earlier));
  const lead = before.slice(before.findLastIndex(endsEarlierReport) + 1);
  return readReport(
    [...lead, line, ...(isDump ? rest : after.slice(0, 1))],
    after.slice(0, 3),
    code ? Number(code) : undefined,
  );
}

export const zephyrReport: ReportFormat = {
  announcement: new RegExp([FATAL, ASSERTION, NATIVE_EXIT, DUMP].map(({ source }) => source).join('|')),
  read,
};
