import { Expectation } from '../formats/expectation';
import { clip, lastLines } from '../formats/text';
import type { JobControl } from '../jobs/control';
import type { Diagnosis, Frame, Loan } from '../stations/api';
import { Failure } from '../system/failure';
import { isInside } from '../system/paths';

export interface Watch {
  expect: string[];
  reject: string[];
  timeoutS: number;
}

const CONSOLE_LENGTH = 1500;
/** How long the rest of the last expected line may take; it could still hold a rejected text. */
const LINE_END_MS = 100;

/** Returns when the outcome is known or the time is up. */
async function watchConsole(
  job: JobControl,
  loan: Loan,
  expectation: Expectation,
  timeoutS: number,
): Promise<void> {
  let deadline = Date.now() + timeoutS * 1000;
  let shown = '';
  for await (const { text, ended } of loan.watch()) {
    const wasMissing = expectation.missing !== undefined;
    expectation.read(text);
    shown = lastLines(shown + text, CONSOLE_LENGTH);
    job.log(text);
    job.report({ console: shown });
    if (wasMissing && expectation.missing === undefined) deadline = Date.now() + LINE_END_MS;
    if (ended || expectation.isSettled || expectation.rejected !== undefined || Date.now() >= deadline)
      return;
  }
}

function describePlace(frame: Frame | null | undefined): string {
  if (!frame) return '';
  const line = frame.file ? ` at ${frame.file}:${frame.line}` : '';
  return frame.function ? ` in ${frame.function}${line}` : line || ` at ${frame.address}`;
}

function verdictOf(
  { state, fault, location, callers = [], note, threads, exit_code, signal }: Diagnosis,
  missing: string,
  timeoutS: number,
  sourceDir: string | undefined,
): Failure {
  const frames = fault?.frames ?? (location ? [location, ...callers] : []);
  const own = frames.find(({ file }) => file && sourceDir && isInside(sourceDir, file));
  const place =
    describePlace(frames[0]) +
    (own && own !== frames[0] ? `, called from your code${describePlace(own)}` : '');
  const fail = (verdict: string, message: string): Failure =>
    new Failure('RUN_FAILED', message, { verdict, fault, location, threads, exit_code, signal });
  if (fault) return fail('crashed', `The firmware crashed${place}: ${fault.reason}. See fault.`);
  if (state === 'exited' || state === 'off')
    return fail('failed', `The firmware ended before it printed "${missing}". See console.`);
  const where = note ? ` ${note}` : location ? ` The core is${place}.` : '';
  return fail(
    'timeout',
    `"${missing}" did not appear in ${timeoutS} s.${where} See ${threads?.length ? 'threads and ' : ''}console, or raise expect_timeout_s.`,
  );
}

/** Reports the verdict, and throws RUN_FAILED for any but `passed`. */
export async function judge(
  job: JobControl,
  loan: Loan,
  { expect, reject, timeoutS }: Watch,
  sourceDir: string | undefined,
): Promise<void> {
  const expectation = new Expectation(expect, reject);
  await watchConsole(job, loan, expectation, timeoutS);
  const { missing, rejected, matched } = expectation;
  job.report({ matched });
  if (rejected !== undefined) {
    throw new Failure(
      'RUN_FAILED',
      `The console shows the rejected text "${clip(rejected, 80)}". See console.`,
      { verdict: 'failed' },
    );
  }
  if (missing === undefined) return job.report({ verdict: 'passed' });
  throw verdictOf(await loan.diagnose(), clip(missing, 80), timeoutS, sourceDir);
}
