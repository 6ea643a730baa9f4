// Puts a verdict into a sentence or two.
import { describeCause } from '../../formats/console/fault-cause';
import { clip } from '../../formats/text/text';
import { type Diagnosis, describePlace } from '../../stations/api';
import type { Miss } from '../../steps/record';
import type { Step } from '../../steps/step';
import type { Judged } from './judge';

/** More than one restart is no longer chance. */
const LOOPING_BOOTS = 3;
const TOLD_CAUSES = 2;

export const describeLocation = (diagnosis: Diagnosis | undefined): string =>
  describePlace(diagnosis?.location, diagnosis?.location?.own_frame);

/** Where the target no longer shows the crash, the console's word for it stands. */
export function reasonOfCrash({ record, diagnosis }: Judged): string {
  const cause = record.crash?.cause;
  return diagnosis?.fault?.reason ?? (cause ? describeCause(cause) : 'The core was seen in a fault handler');
}

function describeCrash(judged: Judged): string {
  const { record, diagnosis } = judged;
  const fault = diagnosis?.fault;
  const loop = record.boots >= LOOPING_BOOTS ? ' It keeps restarting.' : '';
  if (fault?.kind === 'image_refused') return `${fault.reason}.${loop} See console.`;
  if (!fault) return `The firmware crashed: ${reasonOfCrash(judged)}.${loop} See console.`;
  const isHidden = !fault.own_frame && fault.frames.some(({ file }) => file);
  const advice = isHidden
    ? 'No frame is in your code; a tail call may hide it, unless the build is unoptimised.'
    : 'See fault.';
  return `The firmware crashed${describeLocation(diagnosis)}: ${fault.reason}.${loop} ${diagnosis.note ?? advice}`;
}

function describeTimeout({ problem }: Miss, { record, diagnosis }: Judged, step: Step | undefined): string {
  if (record.boots >= LOOPING_BOOTS)
    return `${problem} The firmware keeps restarting (${record.boots} boots); CONFIG_LOG=y shows a crash. See console.`;
  const { note, location, thread, threads, causes = [], progress } = diagnosis ?? {};
  const limit = Object.hasOwn(step?.given ?? {}, 'within') ? 'within' : 'expect_timeout_s';
  const longer = progress ? ` The firmware is making progress, so a longer ${limit} may help.` : '';
  const told = causes.slice(0, TOLD_CAUSES).map(({ sentence }) => ` ${sentence}`);
  if (told.length > 0) return problem + told.join('') + longer;
  const who = thread ? `Thread ${thread}` : 'The core';
  const where = note ? ` ${note}` : location ? ` ${who} is${describeLocation(diagnosis)}.` : '';
  return `${problem}${where}${longer} See ${threads?.length ? 'threads and ' : ''}console.`;
}

/** `step` is the one at which the run stopped, unless all were met. `restart` is what is known of the last restart. */
export function describeVerdict(judged: Judged, step: Step | undefined, restart?: string): string {
  const { judgement } = judged;
  if (judgement.verdict === 'passed') return 'Every step was met.';
  if (judgement.verdict === 'crashed') return describeCrash(judged);
  if (judgement.because === 'rejected')
    return `The console shows the rejected text "${clip(judgement.text, 80)}". See console.`;
  if (judgement.because !== 'missed')
    return `The firmware ${judgement.because} ${step?.when ?? 'after the last step'}. ${(judgement.because === 'restarted' && restart) || 'See console.'}`;
  const { miss } = judgement;
  if (restart && judged.record.boots >= LOOPING_BOOTS) return `${miss.problem} ${restart}`;
  if (miss.verdict === 'timeout') return describeTimeout(miss, judged, step);
  return miss.seen ? `${miss.problem} Seen: ${JSON.stringify(miss.seen)}.` : miss.problem;
}
