import type { FaultCause } from './fault-cause';

/** A frame of a stack that was printed with its names. What the report lacks is null. */
export interface PrintedFrame {
  address: string | null;
  function: string | null;
  /** As the compiler was given it, so it may be relative. */
  file: string | null;
  line: number | null;
  /** Its place in a program or a library, which is all that a sanitizer knows without a symbolizer. */
  inModule?: { module: string; offset: number };
}

/** Zephyr's on RISC-V, innermost first. */
export interface CallTrace {
  /** Present without frame pointers. The entries are then all the words above it that look like code, each just below its `at`. */
  sp?: number;
  entries: { at: number; address: number }[];
}

/** What firmware printed about a crash. */
export interface PrintedCrash {
  cause: FaultCause;
  /** False for words that healthy firmware could print too. They count only if it then ends. */
  isFatal: boolean;
  /** Only the number of a fatal error was printed, as when a full log has dropped the lines before it. */
  isVague?: boolean;
  pc?: number;
  /** The link register, which may hold the caller. */
  link?: number;
  /** Addresses inside the calls that led here, innermost first. */
  callers?: number[];
  trace?: CallTrace;
  /** A sanitizer's own stack, innermost first. It tells more than the signal that may follow. */
  frames?: PrintedFrame[];
  /** The return addresses at the two sides of a race, innermost first. */
  accesses?: { thread: number[]; handler: number[] };
  /** What was last done with the heap's block that a sanitizer's report is about, and the return addresses then. */
  block?: { event: 'allocated' | 'freed'; calls: number[] };
  thread?: string;
  threadAddress?: number;
  inInterrupt?: true;
  /** Printed by an assertion, and by k_panic and k_oops on some architectures. */
  source?: { file: string; line: number };
}

/** A line that may announce a crash, with its neighbours from the same boot. */
export interface ReportLines {
  before: string[];
  line: string;
  after: string[];
}

/** How one system reports a crash on its console. */
export interface ReportFormat {
  announcement: RegExp;
  /** Undefined where the lines turn out to be no crash, or belong to a later announcement. */
  read(lines: ReportLines): PrintedCrash | undefined;
}

/** The number that follows a label, such as `PC : 0x400d5a12`. */
export function hexAfter(lines: string[], label: RegExp): number | undefined {
  const digits = new RegExp(`(?:${label.source}) +(?:0x)?([0-9a-f]{1,16})\\b`).exec(lines.join('\n'))?.[1];
  return digits === undefined ? undefined : Number.parseInt(digits, 16);
}

/** ESP-IDF, and Zephyr on Xtensa, print pairs of PC and SP. The first pair is the fault itself. */
export function backtraceIn(lines: string[]): number[] {
  const pairs = lines.find((line) => line.includes('Backtrace:'))?.matchAll(/(0x[0-9a-f]{8}):0x[0-9a-f]{8}/g);
  return [...(pairs ?? [])].map(([, pc]) => Number(pc));
}
