// Which of the scenarios that twister has built can run on a station, and on what terms.

import { join, resolve } from 'node:path';
import type { Tolerance } from '../../formats/console/ztest';
import type { TwisterSuite } from '../../formats/zephyr/twister-suite';
import { describeBuild } from '../../jobs/built/describe';
import type { BuildDescription } from '../../jobs/built/description';
import { consoleHarness, shellHarness } from '../../steps/harness';
import type { Step } from '../../steps/step';
import { errorMessage } from '../../system/failure';
import { readYamlFile, type Setting } from '../../system/yaml-file';
import { invalidArgument } from '../../tool/validate';
import { buildFolderOf } from '../../zephyr/twister/failures';
import type { TwisterOptions } from '../../zephyr/twister/options';
import type { TestRequest } from '../../zephyr/twister/request';
import { SCENARIO_FILES, type Scenario, scenarioOf } from '../../zephyr/twister/scenarios';

const DEFAULT_TIMEOUT_S = 60;
const HARNESSES = ['ztest', 'test', 'console', 'shell'];
/** Options that would be ignored, since twister only builds. */
const NEED_TWISTER_TO_RUN = [
  ...['-b', '--build-only', '--cmake-only', '-C', '--coverage', '--enable-coverage'],
  ...['--seed', '--enable-valgrind', '--retry-failed'],
];

/** Those of twister's options that bear on running. */
export interface RunOptions {
  allowsSlow: boolean;
  fixtures: string[];
  timeFactor: number;
}

export interface Runnable {
  /** The scenario's own name, with which those of its cases may start. */
  id: string;
  firmware: BuildDescription;
  timeoutS: number;
  tolerates: Tolerance;
  /** Those of a console or shell harness. */
  steps?: Step[];
}

/** With neither `run` nor `obstacle`, twister has filtered the scenario out or failed to build it. */
export interface Planned {
  suite: TwisterSuite;
  run?: Runnable;
  obstacle?: string;
}

export function readRunOptions({ words, names }: TwisterOptions): RunOptions {
  const refused = words.includes('--') ? '--' : names.find((name) => NEED_TWISTER_TO_RUN.includes(name));
  if (refused)
    throw invalidArgument(
      'extra_args',
      `cannot hold ${refused} where a station runs the tests. Leave it out.`,
    );
  const split = words.flatMap(
    (word) => /^(--[\w-]+|-X)=?(.*)$/s.exec(word)?.slice(1).filter(Boolean) ?? word,
  );
  const valuesOf = (...options: string[]): string[] =>
    split.filter((_, index) => options.includes(split[index - 1] ?? ''));
  return {
    allowsSlow: names.some((name) => ['-S', '--enable-slow', '--enable-slow-only'].includes(name)),
    fixtures: valuesOf('-X', '--fixture').map((fixture) => fixture.replace(/:.*/s, '')),
    timeFactor: Number(valuesOf('--timeout-multiplier').at(-1) ?? 1),
  };
}

/** A scenario's own setting, else the one that its file has in `common`. */
function settingsOf({ id, dir }: Scenario): (key: string) => Setting {
  const files = SCENARIO_FILES.map((name) => readYamlFile(join(dir, name)));
  const file =
    files.find((each) => each.get('tests').get(id).isWritten) ?? readYamlFile(join(dir, 'tests.yaml'));
  return (key) => file.get('tests').get(id).get(key).optional ?? file.get('common').get(key);
}

function obstacleOf(setting: (key: string) => Setting, options: RunOptions): string | undefined {
  const harness = setting('harness').text('ztest');
  const fixture = setting('harness_config').get('fixture').optional?.text();
  if (setting('build_only').flag(false)) return 'it is build_only';
  if (!HARNESSES.includes(harness))
    return `its harness is ${harness}, and a station runs only ztest, console and shell`;
  if (setting('slow').flag(false) && !options.allowsSlow) return 'it is slow, and needs --enable-slow';
  if (fixture && !options.fixtures.includes(fixture)) return `it needs --fixture ${fixture}`;
  return undefined;
}

function stepsOf(setting: (key: string) => Setting, { dir }: Scenario): Step[] | undefined {
  const [harness, config] = [setting('harness').text('ztest'), setting('harness_config')];
  if (harness === 'console') return consoleHarness(config);
  if (harness !== 'shell') return undefined;
  const file = resolve(dir, config.get('shell_commands_file').text('test_shell.yml'));
  return shellHarness(config.get('shell_commands').optional ?? readYamlFile(file));
}

/** To be called while twister's folder is locked, since it notes what each image holds. */
export function planSuite(suite: TwisterSuite, tests: TestRequest, options: RunOptions): Planned {
  // Twister 3.4 calls a scenario that it has only built passed.
  if (suite.status !== 'not run' && suite.status !== 'passed') return { suite };
  const scenario = scenarioOf(suite, tests.scenarios);
  if (!scenario) return { suite, obstacle: 'its definition was not found' };
  const setting = settingsOf(scenario);
  const obstacle = obstacleOf(setting, options);
  const dir = buildFolderOf(suite.name, tests.outDir);
  const image = dir && describeBuild(dir);
  if (obstacle || !image) return { suite, obstacle: obstacle ?? 'it has no image to flash' };
  const faults = setting('ignore_faults').flag(false);
  const run = {
    id: scenario.id,
    firmware: image,
    timeoutS: Math.ceil(setting('timeout').number({ fallback: DEFAULT_TIMEOUT_S }) * options.timeFactor),
    tolerates: { faults, restarts: faults || setting('expect_reboot').flag(false) },
  };
  try {
    return { suite, run: { ...run, steps: stepsOf(setting, scenario) } };
  } catch (error) {
    return { suite, obstacle: errorMessage(error).replace(/\.$/, '') };
  }
}
