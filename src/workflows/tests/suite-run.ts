// Flashes one of twister's scenarios, and follows it to its end.
import { ZtestReader } from '../../formats/console/ztest';
import type { JobControl } from '../../jobs/control';
import type { FirmwareRun } from '../../stations/api';
import type { Plan } from '../../steps/engine';
import type { Step } from '../../steps/step';
import { type Judged, judge } from '../run/judge';
import type { Runnable } from './suites-plan';

export interface Observed extends Judged {
  /** Under any harness, it keeps the end of the output. */
  ztest: ZtestReader;
  /** The step at which the run stopped. */
  step: Step | undefined;
  isImageChecked: boolean;
  printedOnlyAscii: boolean;
  /** Unless it had no effect. */
  seed?: number;
  seconds: number;
}

/** It goes on through a restart, so that the cases after that still get their results. */
const awaitZtest = (ztest: ZtestReader): Step => ({
  when: 'before ztest did',
  async perform(run) {
    const hasEnded = await run.untilPrinted((heard) => {
      if (heard?.kind === 'restart' || heard?.kind === 'reset') ztest.noteRestart();
      return ztest.verdict !== undefined;
    }, run.deadline({}));
    if (!hasEnded)
      throw run.miss({ verdict: 'timeout', problem: `The scenario did not end ${run.inTime({})}.` });
  },
});

export async function runSuite(
  job: JobControl,
  taken: FirmwareRun,
  runnable: Runnable,
  seed?: number,
): Promise<Observed> {
  const { id, firmware, tolerates, timeoutS, steps } = runnable;
  const storage = { name: 'twister', isErased: true };
  const flashed = await taken.flash(firmware, { isTrapping: !tolerates.faults, storage, seed });
  const { debugger_error, debugger_output } = flashed;
  if (debugger_error) job.report({ debugger_error, debugger_output });
  job.log(`Console of ${id} on station ${taken.station.name}:\n`);
  const ztest = new ZtestReader(tolerates);
  let printedOnlyAscii = true;
  const plan: Plan = {
    steps: steps ?? [awaitZtest(ztest)],
    reject: steps ? ['PROJECT EXECUTION FAILED'] : [],
    timeoutMs: timeoutS * 1000,
    hasOneLimit: true,
    // Samples restart on purpose, and say so nowhere.
    allowsRestarts: true,
    toleratesFaults: tolerates.faults,
    forgivesExitCode: tolerates.faults,
    onLine(line) {
      job.log(line);
      printedOnlyAscii &&= !/\P{ASCII}/u.test(line);
      ztest.read(line.trimEnd());
    },
  };
  const since = performance.now();
  const record = await taken.perform(plan);
  const observed = {
    ztest,
    step: plan.steps[record.metAt.length],
    isImageChecked: flashed.image_checked,
    printedOnlyAscii,
    seed: flashed.seed,
    seconds: (performance.now() - since) / 1000,
  };
  // A native board ends with an error code when a case has failed, which is no crash.
  if (!steps && ztest.verdict === 'failed' && !record.lost)
    return { ...observed, record, judgement: { verdict: 'passed' } };
  return { ...observed, ...(await judge(taken, plan, record)) };
}
