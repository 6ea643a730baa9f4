// Reads a list of steps, from a call or from a scenario file.
import { suggest } from '../formats/text/nearest';
import { type Setting, settingOfArgument } from '../system/yaml-file';
import { STEP_KINDS } from './kinds/all';
import type { Step } from './step';

const MAX_STEPS = 1000;
const MAX_VALUE_LENGTH = 4096;

function readStep(setting: Setting): Step {
  const keys = STEP_KINDS.map(({ key }) => key);
  if (setting.kind !== 'map') setting.refuse('must be a step, such as { expect: "ready" }');
  const [kind, another] = STEP_KINDS.filter(({ key }) => setting.get(key).isWritten);
  if (another) setting.refuse(`has both ${kind?.key} and ${another.key}. Make a step of each`);
  if (!kind) {
    const options = STEP_KINDS.flatMap((each) => each.options ?? []);
    const [name, stray] = setting.entries().find(([key]) => !options.includes(key)) ?? ['', setting];
    return stray.refuse(`is no kind of step. ${suggest(name, keys)}`);
  }
  const value = setting.withKeys(kind.key, ...(kind.options ?? [])).get(kind.key);
  if (value.kind === 'scalar' && value.text().length > MAX_VALUE_LENGTH)
    value.refuse(`is over the limit of ${MAX_VALUE_LENGTH} characters`);
  return { ...kind.read(value, setting), given: setting.value() };
}

export function readSteps(setting: Setting): Step[] {
  const items = setting.items();
  if (items.length === 0) setting.refuse('needs at least one step, such as { expect: "ready" }');
  if (items.length > MAX_STEPS) setting.refuse(`has over ${MAX_STEPS} steps. Split it`);
  return items.map(readStep);
}

export const readStepsArgument = (given: unknown[]): Step[] => readSteps(settingOfArgument('steps', given));
