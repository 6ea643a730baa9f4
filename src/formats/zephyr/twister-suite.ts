// The entries of twister.json, for a report that is completed outside twister, and their JUnit form.
import { isObject } from '../json/value';

export interface TwisterCase {
  identifier: string;
  status?: string;
  reason?: string;
  log?: string;
  /** Seconds. */
  execution_time?: string;
  /** What the station knows of a failure, and the log does not say. */
  found?: { message?: string; file?: string; line?: number; seed?: number };
}

export interface TwisterSuite extends Omit<TwisterCase, 'identifier'> {
  name: string;
  run_id?: string;
  runnable?: boolean;
  testcases?: TwisterCase[];
}

export const suitesOf = (report: unknown): TwisterSuite[] =>
  isObject(report) && Array.isArray(report.testsuites) ? report.testsuites : [];

type Outcome = 'failure' | 'error' | 'skipped';

/** As in twister's own file, a case that a crash kept from running is a failure. */
const OUTCOMES: Record<string, Outcome> = { failed: 'failure', blocked: 'failure', error: 'error' };

const outcomeOf = ({ status = '' }: TwisterCase): Outcome | undefined =>
  status === 'passed' ? undefined : (OUTCOMES[status] ?? 'skipped');

/** XML has no way to write most control characters. */
const escaped = (text: string): string =>
  text
    .replace(/[^\t\n\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '')
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join('');

function caseElement(suite: TwisterSuite, testcase: TwisterCase): string {
  const { identifier, execution_time = '0', reason = suite.reason ?? '', log = suite.log ?? '' } = testcase;
  const classname = suite.name.split('/').at(-1) ?? '';
  const start = `\t\t<testcase${attributes({ classname, name: identifier, time: execution_time })}`;
  const outcome = outcomeOf(testcase);
  if (!outcome) return `${start} />`;
  const text = outcome === 'skipped' ? '' : escaped(log);
  return `${start}>\n\t\t\t<${outcome}${attributes({ message: reason })}>${text}</${outcome}>\n\t\t</testcase>`;
}

/** A scenario can fail with no case to blame, and the file must not look green then. */
function casesShown(suite: TwisterSuite): TwisterCase[] {
  const { name, status, testcases = [] } = suite;
  const isBlamed = testcases.some((testcase) => OUTCOMES[testcase.status ?? '']);
  if (status === 'filtered') return [];
  return OUTCOMES[status ?? ''] && !isBlamed ? [...testcases, { identifier: name, status }] : testcases;
}

/** Laid out like twister_report.xml: one suite for the board, and a class for each scenario. */
export function toJunit(board: string, suites: TwisterSuite[]): string {
  const outcomes = suites.flatMap(casesShown).map(outcomeOf);
  const count = (wanted: Outcome): number => outcomes.filter((outcome) => outcome === wanted).length;
  const totals = {
    name: board,
    time: suites.reduce((sum, suite) => sum + Number(suite.execution_time ?? 0), 0).toFixed(2),
    tests: outcomes.length,
    failures: count('failure'),
    errors: count('error'),
    skipped: count('skipped'),
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites>',
    `\t<testsuite${attributes(totals)}>`,
    ...suites.flatMap((suite) => casesShown(suite).map((testcase) => caseElement(suite, testcase))),
    '\t</testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
