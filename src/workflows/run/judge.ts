// Does a script on flashed firmware, and reports what came of it.
import { toSeconds } from '../../formats/text/duration';
import { lastLines } from '../../formats/text/text';
import type { JobControl } from '../../jobs/control';
import type { FailedStep, StepState } from '../../jobs/result-types';
import { type Diagnosis, describeMiss, type FirmwareRun } from '../../stations/api';
import type { Plan } from '../../steps/engine';
import { type Judgement, type RunRecord, verdictOf } from '../../steps/record';
import type { Step } from '../../steps/step';
import { Failure } from '../../system/failure';
import { fromMessage } from '../../system/helper-process';
import { planFor, type Script } from './script';
import { shortened } from './shorten';
import { describeRestart, describeWarnings, reportSimulation, type TimedLine } from './simulated';
import { describeVerdict } from './words';

const CONSOLE_LENGTH = 1500;
const TIMED_LINES = 500;

export interface Judged {
  record: RunRecord;
  judgement: Exclude<Judgement, { verdict: null }>;
  /** Where the target was asked: after a crash, an end or a timeout. */
  diagnosis?: Diagnosis;
}

/** Throws where there is no verdict. */
export async function judge(run: FirmwareRun, plan: Plan, record: RunRecord): Promise<Judged> {
  const judgement = verdictOf(record, plan);
  if (judgement.verdict === null) throw fromMessage(judgement.failure);
  const isPlain =
    judgement.verdict === 'passed' || (judgement.verdict === 'failed' && judgement.because !== 'ended');
  // A diagnosis would blame a fault that was allowed, and not the sanitizer's report.
  if (isPlain || (plan.toleratesFaults && record.crash)) return { record, judgement };
  const diagnosis = await run
    .diagnose(judgement.verdict === 'timeout' ? record.wait : undefined)
    .catch((error) => {
      // A crash may take the probe's connection with it, and has been seen all the same.
      if (judgement.verdict !== 'crashed' || !(error instanceof Failure) || error.code === 'CANCELLED')
        throw error;
      return undefined;
    });
  // A diagnosis may halt the core, and so finds crashes that watching could not.
  const isCrash = diagnosis?.fault && !plan.toleratesFaults;
  return { record, diagnosis, judgement: isCrash ? { verdict: 'crashed' } : judgement };
}

function stepStates(
  steps: Step[],
  { metAt }: Pick<RunRecord, 'metAt'>,
  current: 'waiting' | 'failed',
): StepState[] {
  return steps.flatMap(({ words }, index): StepState | [] => {
    const at = metAt[index];
    if (!words) return [];
    if (at !== undefined) return { step: words, state: 'met', at_s: toSeconds(at) };
    return { step: words, state: index === metAt.length ? current : 'pending' };
  });
}

function failedStep(
  steps: Step[],
  { metAt, miss, seen }: RunRecord,
  { origin }: Script,
): FailedStep | undefined {
  const step = steps[metAt.length];
  const index = steps.slice(0, metAt.length).filter(({ words }) => words).length;
  const line = origin?.lines[index];
  const place = line === undefined ? {} : { file: origin?.file, line };
  return step?.words ? { index, step: step.given, seen: miss?.seen ?? seen, ...place } : undefined;
}

/** Reports the verdict, and throws RUN_FAILED for any but `passed`. */
export async function runScript(job: JobControl, run: FirmwareRun, script: Script): Promise<void> {
  const plan = planFor(script);
  const { steps } = plan;
  let shown = '';
  const lines: TimedLine[] = [];
  const onLine = (line: string, at: number): void => {
    if (lines.push([at, line]) > TIMED_LINES) lines.shift();
    shown = lastLines(shown + line, CONSOLE_LENGTH);
    job.log(line);
    job.report({ console: shown });
  };
  const onProgress = (progress: Pick<RunRecord, 'metAt'>): void =>
    job.report({ steps: stepStates(steps, progress, 'waiting') });

  onProgress({ metAt: [] });
  if (script.stops) await run.beginTrace(script.stops, script.timeoutS + script.holdS);
  const record = await run.perform({ ...plan, onLine, onProgress });
  const looks = steps.slice(0, record.metAt.length).filter((step) => step.looks).length;
  job.report({
    steps: stepStates(steps, record, 'failed'),
    matched: looks,
    looked: looks > 0,
    captures: Object.keys(record.captures).length > 0 ? record.captures : undefined,
  });
  if (script.stops) job.report({ ...(await run.endTrace()) });

  const judged = await judge(run, plan, record);
  const { verdict } = judged.judgement;
  if (run.simulation)
    reportSimulation(job, run.simulation, { ...record, lines, hasPassed: verdict === 'passed' });
  if (verdict === 'passed') {
    const isMissed = script.stops && record.stops === 0;
    if (script.stops && isMissed)
      job.report({ note: `${describeMiss(script.stops.goal, script.stops.condition)}.` });
    return job.report({ verdict, watched_s: toSeconds(record.watchedMs) });
  }
  const { state: _, note: __, progress: ___, ...facts } = judged.diagnosis ?? {};
  const failed_step = failedStep(steps, record, script);
  const step = steps[record.metAt.length];
  const place = script.steps && failed_step ? `steps[${failed_step.index}], ${step?.words}: ` : '';
  const restart = run.simulation && describeRestart(run.simulation);
  const message = place + describeVerdict(judged, step, restart) + describeWarnings(run.simulation);
  const details = {
    verdict: judged.diagnosis?.fault?.kind === 'image_refused' ? 'failed' : verdict,
    ...facts,
    failed_step,
    timeline: record.timeline,
  };
  const rest = { ...job.reported, message };
  throw new Failure('RUN_FAILED', message, verdict === 'timeout' ? shortened(details, rest) : details);
}
