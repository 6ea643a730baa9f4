import { withPiece } from '../../formats/console/terminal';
import { suggest } from '../../formats/text/nearest';
import { clip } from '../../formats/text/text';
import { errorMessage } from '../../system/failure';
import { execWithLimit } from '../../system/pattern';
import type { Setting } from '../../system/yaml-file';
import { isOutputOf } from '../listener';
import type { Run, WaitCondition } from '../run';
import {
  onUart,
  quoted,
  type Range,
  readBounds,
  readWhere,
  type Step,
  type StepKind,
  WHERE_KEYS,
  type Where,
} from '../step';
import { whyUnprintable } from './expect';

const LINE_LENGTH = 8192;
const CAPTURE_LENGTH = 200;
const NUMBER = /^(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|0x[0-9a-f]+)$/i;

type Ranges = Record<string, Range>;

/** Hands `isMet` each line once it has ended, since the rest of a number may still be on its way before that. */
export function byLine(isMet: (line: string) => boolean, uart?: string): WaitCondition {
  let line = '';
  return (heard) => {
    if (isOutputOf(uart, heard)) line = withPiece(line, heard).slice(-LINE_LENGTH);
    if (!line.endsWith('\n') && !(heard?.kind === 'exit' && line !== '')) return false;
    const whole = line.replace(/\n$/, '');
    line = '';
    return isMet(whole);
  };
}

/** A long serial number would lose digits as a number. */
function toCapture(text: string): string | number {
  const value = Number(text);
  return NUMBER.test(text) && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : clip(text, CAPTURE_LENGTH);
}

function capture(run: Run, groups: Record<string, string | undefined>, ranges: Ranges, line: string): void {
  const captured = Object.fromEntries(
    Object.entries(groups).flatMap(([name, text]) => (text === undefined ? [] : [[name, toCapture(text)]])),
  );
  Object.assign(run.record.captures, captured);
  for (const [name, [low, high]] of Object.entries(ranges)) {
    const value = captured[name];
    if (typeof value === 'number' && value >= low && value <= high) continue;
    const problem = `${name} is ${JSON.stringify(value) ?? 'missing'}, and must be a number from ${low} to ${high}.`;
    throw run.miss({ verdict: 'failed', problem, seen: clip(line, CAPTURE_LENGTH) });
  }
}

export const withSlashes = ({ source }: RegExp): string => `/${clip(source, 80)}/`;

function whyNoLine(run: Run, pattern: RegExp, where: Where): string {
  const problem = `No line matched ${withSlashes(pattern)} ${run.inTime(where)}.`;
  const lines = run.listener.historyOf(where.uart).split('\n').slice(-1000);
  const at = lines.findIndex((line) => execWithLimit(pattern, line));
  if (at < 0) return problem;
  return at === lines.length - 1
    ? `${problem} The last line would, but it has not ended; use expect for a prompt.`
    : `${problem} One came early, before its turn.`;
}

export function matchLine(pattern: RegExp, where: Where = {}, ranges: Ranges = {}): Step {
  const shown = withSlashes(pattern);
  return {
    words: `match ${shown}`,
    when: `before a line matched ${shown}`,
    looks: !execWithLimit(pattern, '') && !execWithLimit(pattern, ' '),
    async perform(run) {
      // A wait or an action can end inside a word, and the rest of `12001` is no number of its own.
      let isInWord = !run.followsLook && /(?:[\w-]|\d\.)$/.test(run.listener.historyOf(where.uart).slice(-2));
      const matches = (rest: string): boolean => {
        const line = isInWord ? rest.replace(/^[\w.]+/, '') : rest;
        isInWord = false;
        const found =
          execWithLimit(pattern, line) ?? (line.endsWith(' ') && execWithLimit(pattern, line.trimEnd()));
        if (found) capture(run, found.groups ?? {}, ranges, line);
        return Boolean(found);
      };
      if (!(await run.untilPrinted(byLine(matches, where.uart), run.deadline(where))))
        throw run.miss({ verdict: 'timeout', problem: whyNoLine(run, pattern, where) });
      run.checkNotEarly(where, `A line matched ${shown}`);
    },
  };
}

function readPattern(value: Setting): RegExp {
  const source = value.text();
  const problem = whyUnprintable(source);
  if (problem) value.refuse(problem);
  // What is left once classes, groups and optional escapes are gone must be in every match.
  const required = source.replace(/\\[^nr]|\[(?:\\.|[^\]])*\]|\(.*\)|\\.[?*{]/g, '');
  if (source.includes('\n') || (/\\[nr]/.test(required) && !required.includes('|')))
    value.refuse(`is tried on one line at a time, so ${quoted(source)} can never match`);
  try {
    return new RegExp(source);
  } catch (error) {
    const advice = source.includes('(?P<') ? '. Write a named group as (?<name>…)' : '';
    return value.refuse(`is no JavaScript regular expression (${clip(errorMessage(error), 200)})${advice}`);
  }
}

function readRanges(setting: Setting, { source }: RegExp): Ranges {
  // The empty alternative always matches, and so shows every group.
  const names = Object.keys(new RegExp(`|${source}`).exec('')?.groups ?? {});
  return Object.fromEntries(
    setting.entries().map(([name, range]) => {
      if (!names.includes(name)) range.refuse(`is no named group of match. ${suggest(name, names)}`);
      return [name, readBounds(range, (bound) => bound.number(), '[1990, 2010]')];
    }),
  );
}

export const match: StepKind = {
  key: 'match',
  options: ['range', ...WHERE_KEYS],
  read(value, step) {
    const pattern = readPattern(value);
    const where = readWhere(step);
    return onUart(where.uart, matchLine(pattern, where, readRanges(step.get('range'), pattern)));
  },
};
