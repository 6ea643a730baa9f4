// Does a list of steps on a station, and gives the record of what happened.
import { toFailure } from '../system/failure';
import { toMessage } from '../system/helper-process';
import { awaitAnswer } from './kinds/send';
import type { RunRecord, Terms } from './record';
import { never, Run, type RunRules, Stopped } from './run';
import { settle } from './settle';
import type { StationLink } from './station-link';
import type { Step } from './step';

export interface Plan extends RunRules, Terms {
  steps: Step[];
  /** Called after each step that is met. */
  onProgress?(record: RunRecord): void;
}

/** The answer to the last line may hold a rejected text, or lead to a crash. */
async function awaitLastAnswer(run: Run): Promise<void> {
  const { last } = run.typist;
  // Without a prompt, silence may be all the answer that there is. A shell would have shown its prompt again.
  if ((await awaitAnswer(run)) || !last?.prompt) return;
  const hasAnswer = (): boolean => last.hasAnswer || run.isSpoilt || run.typist.last !== last;
  if (hasAnswer()) return;
  await run.watch(hasAnswer, run.deadline({}));
  if (!hasAnswer())
    throw run.miss({ verdict: 'timeout', problem: `The last line typed got no answer ${run.inTime({})}.` });
  await awaitAnswer(run);
}

function noteMet(run: Run, { looks = false, uses, words }: Step): void {
  run.record.metAt.push(run.now);
  if (looks) run.senderTo(uses?.uart).unanswered = '';
  if (looks && !uses?.outputs) run.hasReacted = true;
  if (words) run.listener.note(run.now, `met: ${words}`);
  [run.startedAt, run.seen, run.followsLook] = [run.now, '', looks];
}

export async function runSteps(link: StationLink, plan: Plan): Promise<RunRecord> {
  const run = new Run(link, plan);
  const { record } = run;
  /** A station that fails may do so because the firmware has crashed, so the run is still brought to its end. */
  const attempt = (work: () => Promise<void>): Promise<void> =>
    work().catch((error) => {
      if (error instanceof Stopped) return;
      const failure = toFailure(error);
      if (failure.code === 'INTERNAL_ERROR') throw error;
      record.lost ??= toMessage(failure);
    });
  let lastActAt = 0;

  await attempt(async () => {
    for (const [index, step] of plan.steps.entries()) {
      run.beforeAction = index > 0 && step.acts ? plan.steps[index + 1]?.beforeAction : undefined;
      run.inbox.isPassive = step.isPassive === true;
      await step.perform(run);
      noteMet(run, step);
      if (!step.isPassive) lastActAt = run.now;
      plan.onProgress?.(record);
    }
    const waitedFrom = run.now;
    // What followed a last press has not been judged yet.
    await run.watch(never, run.actedAt);
    await awaitLastAnswer(run);
    if (run.now > waitedFrom) lastActAt = run.now;
  });
  record.seen = run.seen.trim();
  // A rejected text may be the start of a crash report, so only these make further watching pointless.
  if (!(record.miss ?? record.hasRestarted ?? record.gap))
    await attempt(() => settle(run, run.isSpoilt ? run.now : lastActAt));
  if (record.crash) await attempt(() => run.hearOutReport());
  await attempt(() => run.finish());
  return { ...record, watchedMs: run.now - lastActAt };
}
