// The user's own programs for a real board's inputs and outputs, by the names that steps use.
import { dirname } from 'node:path';
import { parseDuration } from '../../formats/text/duration';
import { clip } from '../../formats/text/text';
import { joinWords } from '../../formats/text/words';
import type { Check } from '../../system/check';
import { Failure } from '../../system/failure';
import type { Setting } from '../../system/yaml-file';
import type { Call, Inputs, Outputs } from '../parts/parts';
import { checkCommand, readCommand } from './commands';
import type { Driver } from './driver';
import { runStationCommand } from './run-command';

const TIMEOUT_S = 10;

interface Settings {
  commands: Record<string, string[]>;
  cwd: string;
}

const readSettings =
  (placeholders: string[]) =>
  (setting: Setting): Settings => {
    const commands = setting.entries().map(([name, entry]): [string, string[]] => {
      const words = readCommand(entry, placeholders) ?? entry.refuse('needs a command');
      const unused = placeholders.find((each) => !words.join(' ').includes(`{${each}}`));
      return unused ? entry.refuse(`must have {${unused}} in its command`) : [name, words];
    });
    return { commands: Object.fromEntries(commands), cwd: dirname(setting.file) };
  };

const checkEach =
  (kind: string) =>
  ({ commands, cwd }: Settings): Check[] =>
    Object.entries(commands).flatMap(([name, words]) => checkCommand(`${kind} ${name}`, words, { cwd }));

const run = (words: string[], cwd: string, call: Call): Promise<string> =>
  runStationCommand(
    { words, cwd, timeoutS: TIMEOUT_S, advise: () => 'See inputs: and outputs: in the config' },
    call,
  );

function readOutput(name: string, text: string): number | undefined {
  if (name.endsWith('.period')) return parseDuration(text);
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
}

export const inputs: Driver<Settings> = {
  key: 'inputs',
  read: readSettings(['value']),
  examine: checkEach('input'),
  parts({ commands, cwd }) {
    const write: Inputs['write'] = async (name, value, call) => {
      const words = (commands[name] ?? []).map((word) => word.replaceAll('{value}', String(value)));
      await run(words, cwd, call);
    };
    return { inputs: { names: Object.keys(commands), write } };
  },
};

export const outputs: Driver<Settings> = {
  key: 'outputs',
  read: readSettings([]),
  examine: checkEach('output'),
  parts({ commands, cwd }) {
    const read: Outputs['read'] = async (name, call) => {
      const words = commands[name] ?? [];
      const text = (await run(words, cwd, call)).trim();
      const value = readOutput(name, text);
      if (value !== undefined) return value;
      const wanted = name.endsWith('.period') ? 'a time such as 20ms' : '1, 0 or another number';
      throw new Failure(
        'STATION_ERROR',
        `${joinWords(words)} printed "${clip(text, 60)}" for ${name}. It must print only ${wanted}.`,
      );
    };
    return { outputs: { names: Object.keys(commands), read } };
  },
};
