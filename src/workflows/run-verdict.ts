// Puts what a run has seen into a verdict and a sentence.
import { clip } from '../formats/text/text';
import type { JobControl } from '../jobs/control';
import type { Verdict } from '../jobs/result-types';
import { type Diagnosis, describeMiss, describePlace, type Fault, type FirmwareRun } from '../stations/api';
import { Failure } from '../system/failure';
import { type Watch, type Watched, watchConsole } from './run-watch';

/** Those of two bootloaders and the app. */
const BANNERS_OF_ONE_BOOT = 3;

export const describeLocation = ({ location }: Diagnosis): string =>
  describePlace(location, location?.own_frame);

function fail(verdict: Verdict, message: string, diagnosis?: Diagnosis): Failure {
  const { state: _, note: __, ...fields } = diagnosis ?? {};
  return new Failure('RUN_FAILED', message, { verdict, ...fields });
}

function crashed(fault: Fault, diagnosis: Diagnosis, { banners }: Watched): Failure {
  const loop = banners > BANNERS_OF_ONE_BOOT ? ' It keeps restarting.' : '';
  if (fault.kind === 'image_refused')
    return fail('failed', `${fault.reason}.${loop} See console.`, diagnosis);
  const isHidden = !fault.own_frame && fault.frames.some(({ file }) => file);
  const advice = isHidden
    ? 'No frame is in your code; a tail call may hide it, unless the build is unoptimised.'
    : 'See fault.';
  return fail(
    'crashed',
    `The firmware crashed${describeLocation(diagnosis)}: ${fault.reason}.${loop} ${diagnosis.note ?? advice}`,
    diagnosis,
  );
}

function unfinished(diagnosis: Diagnosis, { expectation, banners }: Watched, timeoutS: number): Failure {
  const { state, note, location, thread, threads } = diagnosis;
  const { missing } = expectation;
  const awaited = missing === undefined ? undefined : `"${clip(missing, 80)}"`;
  if (state === 'exited' || state === 'off')
    return fail(
      'failed',
      `The firmware ended before ${awaited ? `it printed ${awaited}` : 'every line of send was typed'}. See console.`,
      diagnosis,
    );
  const problem = awaited
    ? `${awaited} did not appear in ${timeoutS} s.`
    : `Not every line of send was typed in ${timeoutS} s.`;
  if (banners > BANNERS_OF_ONE_BOOT) {
    const loop = `The firmware keeps restarting (${banners} boot banners); CONFIG_LOG=y shows a crash.`;
    return fail('timeout', `${problem} ${loop} See console.`, { ...diagnosis, threads: undefined });
  }
  const where = note
    ? ` ${note}`
    : location
      ? ` ${thread ? `Thread ${thread}` : 'The core'} is${describeLocation(diagnosis)}.`
      : '';
  return fail(
    'timeout',
    `${problem}${where} See ${threads?.length ? 'threads and ' : ''}console, or raise expect_timeout_s.`,
    diagnosis,
  );
}

/** Reports the verdict, and throws RUN_FAILED for any but `passed`. */
export async function judge(job: JobControl, run: FirmwareRun, watch: Watch): Promise<void> {
  const seen = await watchConsole(job, run, watch);
  const { missing, rejected, matched } = seen.expectation;
  job.report({ matched, looked: watch.expect.slice(0, matched).some((text) => text.trim() !== '') });
  const miss = watch.plan && seen.hasMissed ? describeMiss(watch.plan.goal, watch.plan.condition) : undefined;
  // With no text to expect, only a stop shows that the firmware has done anything.
  if (miss && rejected === undefined && watch.expect.length === 0) {
    const diagnosis = await run.diagnose();
    if (diagnosis.fault) throw crashed(diagnosis.fault, diagnosis, seen);
    if (seen.ended) throw fail('failed', `${miss} before the firmware ended. See console.`, diagnosis);
    throw fail(
      'timeout',
      `${miss} in ${watch.timeoutS} s. See location, or raise expect_timeout_s.`,
      diagnosis,
    );
  }
  if (miss) job.report({ note: `${miss}.` });
  if (rejected === undefined && (missing !== undefined || !seen.hasTypedAll)) {
    const diagnosis = await run.diagnose();
    if (diagnosis.fault) throw crashed(diagnosis.fault, diagnosis, seen);
    await run.checkConsole();
    throw unfinished(diagnosis, seen, watch.timeoutS);
  }
  const diagnosis = seen.ended === 'crashed' ? await run.diagnose() : undefined;
  // A program that has said its word may end with any code, unless it was to stay alive.
  const isPlainExit =
    diagnosis?.fault?.kind === 'ended' && diagnosis.exit_code !== undefined && watch.holdS === 0;
  if (diagnosis?.fault && !isPlainExit) throw crashed(diagnosis.fault, diagnosis, seen);
  if (rejected !== undefined)
    throw fail('failed', `The console shows the rejected text "${clip(rejected, 80)}". See console.`);
  if (watch.holdS > 0 && (seen.restartedInHold || seen.ended)) {
    const what = seen.restartedInHold ? 'restarted' : 'ended';
    throw fail(
      'failed',
      `The firmware ${what} within ${watch.holdS} s of the last expected text. See console.`,
    );
  }
  // A console that has gone away would show no crash.
  if (watch.holdS > 0) await run.checkConsole();
  job.report({ verdict: 'passed' });
}
