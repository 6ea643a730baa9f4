// Which scenario files a call of run_tests runs, and which of twister's tests beside them.
import { relative, sep } from 'node:path';
import type { JsonObject } from '../../formats/json/value';
import { suggest } from '../../formats/text/nearest';
import type { JobRequest } from '../../jobs/start';
import { findStation, isSameBoard } from '../../stations/api';
import { Failure } from '../../system/failure';
import type { ToolContext } from '../../tool/context';
import { invalidArgument } from '../../tool/validate';
import { matchesFilter, NO_TESTS } from '../../zephyr/twister/request';
import { findScenarios } from '../../zephyr/twister/scenarios';
import { type Claim, claimOf } from '../run/claim';
import { ownerOf } from '../scenarios/find';
import { openScenario, resolveScenario, type ScenarioFile } from '../scenarios/read';
import { runFirmware } from '../tools';
import type { Case, ScenariosRequest } from './scenarios-job';
import { type Label, whySkipped } from './scenarios-report';
import { type RunTestsArguments, subjectOf, twisterJob } from './twister-request';

/** run_firmware has arguments of these names too, with another meaning. It is given the others that both tools have. */
const NOT_PASSED_ON = ['board', 'extra_args', 'background', 'wait_s', 'timeout_s'];

interface Found {
  files: string[];
  /** The call's arguments, without defaults. */
  given: JsonObject;
}

/** A station that this machine lacks is found out later, and skips its scenario. */
function boardOf(context: ToolContext, { root }: ScenarioFile): string | undefined {
  const station = root.get('station').optional?.text();
  try {
    return root.get('board').optional?.text() ?? (station && findStation(context, station).board);
  } catch {
    return undefined;
  }
}

/** An app's scenario that names no board runs on any. A module is built for one target, whatever the board. */
function isForBoard(context: ToolContext, scenario: ScenarioFile, args: RunTestsArguments): boolean {
  const own = boardOf(context, scenario);
  if (args.board === undefined) return true;
  if (own !== undefined) return isSameBoard(own, args.board);
  return args.station !== undefined || 'app' in (ownerOf(context, scenario.path) ?? {});
}

function toCase(context: ToolContext, scenario: ScenarioFile, call: JsonObject, claim: Claim): Case {
  try {
    const sparesHardware = call.station === undefined;
    return { run: resolveScenario(context, scenario, call, { ...claim, sparesHardware }) };
  } catch (error) {
    const skip = whySkipped(error, call.station !== undefined);
    if (skip) return { skip: skip.replace(`${scenario.path}: `, '') };
    throw error;
  }
}

/** A station that is tied to no board would be given the images of them all. */
function checkOneBoard(context: ToolContext, scenarios: ScenarioFile[], station: string): void {
  const boards = new Set(scenarios.flatMap((scenario) => boardOf(context, scenario) ?? []));
  if (boards.size > 1)
    throw invalidArgument('board', `must say which of ${[...boards].join(', ')} station ${station} has.`);
}

export async function scenariosJob(
  called: RunTestsArguments,
  context: ToolContext,
  { files, given }: Found,
): Promise<JobRequest<ScenariosRequest>> {
  const { path, station, filter = '', extra_args = [] } = called;
  const board = called.board ?? (station && findStation(context, station).board);
  const args = { ...called, board };
  const suiteOf = (file: string): string => relative(path, file).replaceAll(sep, '/');
  const scenarios = files
    .filter((file) => matchesFilter(suiteOf(file), filter))
    .map((file) => openScenario(context, file))
    .filter((scenario) => isForBoard(context, scenario, args));
  if (station && !board) checkOneBoard(context, scenarios, station);

  const claim = await claimOf(context, args.session_id);
  const passedOn = Object.keys(runFirmware.parameters).filter((name) => !NOT_PASSED_ON.includes(name));
  // Models fill in `false` for a flag that they do not mean, which must not turn off a scenario's own check.
  const call = Object.fromEntries(
    passedOn.filter((name) => given[name] !== false).map((name) => [name, given[name]]),
  );
  const cases = scenarios.map((scenario): Label & Case => ({
    suite: suiteOf(scenario.path),
    name: scenario.name,
    ...(extra_args.some((word) => ['-b', '--build-only', '--cmake-only'].includes(word))
      ? { skip: 'Only building was asked for.' }
      : toCase(context, scenario, { ...call, station, board: boardOf(context, scenario) ?? board }, claim)),
  }));

  const known = findScenarios(path, undefined);
  const tests = known.filter(({ longName }) => matchesFilter(longName, filter));
  if (tests.length === 0 && extra_args.length > 0)
    throw invalidArgument(
      'extra_args',
      "holds twister's options, and no test here is twister's. Leave it out.",
    );
  if (tests.length + cases.length === 0) {
    const names = [...files.map(suiteOf), ...known.map(({ id }) => id)];
    const problem = files.some((file) => matchesFilter(suiteOf(file), filter))
      ? `No scenario under ${path} is for ${board}. Leave board out to run them all.`
      : `No test scenario matches "${filter}". ${suggest(filter, names)}`;
    throw new Failure('TESTS_FAILED', problem, NO_TESTS);
  }
  const twister = tests.length > 0 && board ? await twisterJob({ ...args, board }, context) : undefined;
  const unrun = tests.map(({ id }) => ({ suite: id, name: id, skip: "Twister's tests need a board." }));
  return {
    kind: 'tests',
    subject: subjectOf(args),
    runner: require.resolve('./scenarios-job'),
    input: { path, board, cases: twister ? cases : [...cases, ...unrun], twister },
    blank: NO_TESTS,
  };
}
