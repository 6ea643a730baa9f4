// Finds on a simulated board all that a run's steps name, before the firmware's first instruction.
import { FormatError } from '../../formats/format-error';
import { Circuit } from '../../formats/simulation/circuit';
import type { SignalValue } from '../../formats/simulation/models/model';
import type { Uses } from '../../steps/step';
import { Failure } from '../../system/failure';

export interface UsedSignals {
  outputs: [name: string, read: () => SignalValue][];
  /** What the steps call each UART, by its number. */
  uarts: Map<number, string>;
}

/** Under two names the same bytes could meet two steps. */
function addUart(circuit: Circuit, name: string, { uarts }: UsedSignals): void {
  const number = circuit.uart(name) ?? 0;
  if (number === circuit.uart()) throw new FormatError(`${name} is the console. Leave uart out.`);
  const other = uarts.get(number) ?? name;
  if (other !== name) throw new FormatError(`${name} is the same UART as ${other}. Use one name for it.`);
  uarts.set(number, name);
}

/** `uses` has an entry for each step. */
export function findUsedSignals(circuit: Circuit, uses: Uses[]): UsedSignals {
  const used: UsedSignals = { outputs: [], uarts: new Map() };
  const trial = new Circuit(circuit.board, { seed: 0, storage: new Map(), now: () => 0 });
  for (const [index, { inputs = {}, button, outputs = [], uart, display }] of uses.entries()) {
    try {
      for (const [name, value] of Object.entries(inputs)) trial.input(name)(value);
      if (button !== undefined) trial.checkButton(button);
      for (const name of outputs)
        if (!used.outputs.some(([known]) => known === name)) used.outputs.push([name, circuit.output(name)]);
      if (uart !== undefined) addUart(circuit, uart, used);
      if (display) trial.picture();
    } catch (error) {
      throw error instanceof FormatError
        ? new Failure('INVALID_ARGUMENTS', `steps[${index}]: ${error.message}`)
        : error;
    }
  }
  return used;
}
