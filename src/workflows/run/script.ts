// What a run is to do, as plain data for its supervisor, and the steps that follow from it.
import { describeMiss, type StopPlan } from '../../stations/api';
import type { Plan } from '../../steps/engine';
import { readStepsArgument } from '../../steps/read';
import { awaitStops, type ShortForm, shortFormSteps } from '../../steps/short-form';

export interface Script extends ShortForm {
  /** In the place of the short form. */
  steps?: unknown[];
  /** The scenario file, with the line of each step. */
  origin?: { file: string; lines: number[] };
  reject: string[];
  timeoutS: number;
  /** Where to record values on the way. */
  stops?: StopPlan;
}

/** Refuses a bad step. */
export function planFor(script: Script): Plan {
  const { reject, stops } = script;
  const timeoutMs = script.timeoutS * 1000;
  const given = script.steps && readStepsArgument(script.steps);
  // With nothing else to look at, only a stop shows that the firmware has done anything.
  const needsStop = given ? !given.some(({ looks }) => looks) : script.expect.length === 0;
  const stopping = stops ? [awaitStops(describeMiss(stops.goal, stops.condition), needsStop)] : [];
  if (given) return { steps: [...given, ...stopping], reject, timeoutMs };
  return {
    steps: shortFormSteps(script, stopping),
    reject,
    timeoutMs,
    hasOneLimit: true,
    allowsRestarts: true,
    forgivesExitCode: script.holdS === 0,
  };
}
