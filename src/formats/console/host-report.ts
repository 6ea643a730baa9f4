// What a sanitizer, the C library or Rust prints of a host program's fault.
import type { FaultCause } from './fault-cause';
import type { PrintedCrash, PrintedFrame, ReportFormat } from './report';

/** The first line of a report. A program may run on after it, and never print the summary. */
const FINDING = /(?:==\d+==(?:ERROR|WARNING): (?=\w+Sanitizer: )|WARNING: (?=ThreadSanitizer))(\w+): (.+)/;
/** What follows the words of a finding. */
const DETAILS = /(?: on (?:unknown )?(?:address )?0x| \(pid=|: ).*/;
const MAX_FRAMES = 32;
const LEAKED = /^(?:Direct|Indirect) leak of (\d+) byte/;
const RUNTIME_ERROR = /(?<![^\s:])(?:([^\s:]+):(\d+)(?::\d+)?|<unknown>): runtime error: (.+)/;
/** ThreadSanitizer gives no address. */
const FRAME = /^\s+#(\d+) (?:(0x[0-9a-f]+) (?:in )?)?(.*)/;
const MODULE = / ?\(([^()]+)\+(0x[0-9a-f]+)\)(?: \(BuildId: \w+\))?$/;
/** A C++ function has spaces in its name, and so may an absolute path. */
const PLACE = /^(.+?) (\/.*?|\S+?):(\d+)(?::\d+)?$/;

function frameOf(address: string | undefined, text: string): PrintedFrame {
  const [, module, offset] = MODULE.exec(text) ?? [];
  const named = text
    .replace(MODULE, '')
    .replace(/ <null>$/, '')
    .trim();
  const [, name = named, file = null, line] = PLACE.exec(named) ?? [];
  return {
    address: address ?? null,
    function: name || null,
    file,
    line: Number(line) || null,
    inModule: module ? { module, offset: Number(offset) } : undefined,
  };
}

/** Those of the first stack. Later stacks tell where memory was allocated, or of another thread. */
function firstStack(lines: string[]): PrintedFrame[] {
  const frames: PrintedFrame[] = [];
  for (const line of lines) {
    const [, level, address, text = ''] = FRAME.exec(line) ?? [];
    if (level === undefined) continue;
    if (Number(level) !== frames.length || frames.length === MAX_FRAMES) break;
    frames.push(frameOf(address, text));
  }
  return frames;
}

/** instruments/memory prints this just before a report, which begins with a rule. */
function blockIn(before: string[]): PrintedCrash['block'] {
  const [, event, calls = ''] =
    /^BLOCK (allocated|freed) at ([\dxa-f ]+)\.$/m.exec(before.slice(-2).join('\n')) ?? [];
  return event === 'allocated' || event === 'freed'
    ? { event, calls: calls.split(' ').map(Number) }
    : undefined;
}

const sanitizerReport: ReportFormat = {
  announcement: FINDING,
  read({ before, line, after }) {
    const [, tool = '', heading = ''] = FINDING.exec(line) ?? [];
    const next = after.findIndex((later) => FINDING.test(later));
    const report = next < 0 ? after : after.slice(0, next);
    const [leaked] = report.flatMap((later) => LEAKED.exec(later)?.[1] ?? []);
    const finding = leaked ? `${leaked} bytes leaked` : heading.replace(DETAILS, '');
    const [frames, block] = [firstStack(report), blockIn(before)];
    // A sanitizer pauses to look up its frames, and a run that ended in that pause would lose them.
    const hasStackEnded =
      frames.length === MAX_FRAMES ||
      after.some((later, at) => !FRAME.test(later) && FRAME.test(after[at - 1] ?? ''));
    return {
      cause: { kind: 'sanitizer', tool, finding },
      isFatal: hasStackEnded,
      frames,
      ...(block && { block }),
    };
  },
};

/** One line, with a stack below it only if UBSAN_OPTIONS asks for that. */
const undefinedBehaviour: ReportFormat = {
  announcement: RUNTIME_ERROR,
  read({ line: printed, after }) {
    const [, file = null, line, finding = ''] = RUNTIME_ERROR.exec(printed) ?? [];
    const end = after.findIndex(
      (later) => /^SUMMARY: /.test(later) || RUNTIME_ERROR.test(later) || FINDING.test(later),
    );
    const stack = firstStack(end < 0 ? after : after.slice(0, end));
    return {
      cause: { kind: 'sanitizer', tool: 'UndefinedBehaviorSanitizer', finding },
      isFatal: true,
      frames:
        stack.length > 0 ? stack : [{ address: null, function: null, file, line: Number(line) || null }],
    };
  },
};

/** `announcement` has the groups `file` and `line`, and those that `causeOf` reads. */
function lastWords(
  announcement: RegExp,
  causeOf: (groups: Record<string, string>, nextLine: string) => FaultCause,
): ReportFormat {
  return {
    announcement,
    read({ line, after }) {
      const groups = announcement.exec(line)?.groups ?? {};
      const source = { file: groups.file ?? '', line: Number(groups.line) };
      return { cause: causeOf(groups, after[0] ?? ''), isFatal: false, source };
    },
  };
}

export const hostReports: ReportFormat[] = [
  sanitizerReport,
  undefinedBehaviour,
  lastWords(
    /^\S+: (?<file>\S+):(?<line>\d+): [^`]{0,300}Assertion `(?<condition>.{0,300})' failed/,
    ({ condition }) => ({ kind: 'assertion', condition }),
  ),
  lastWords(/ panicked at (?<file>\S+?):(?<line>\d+):\d+:$/, (_groups, message) => ({
    kind: 'panic',
    message,
  })),
];
