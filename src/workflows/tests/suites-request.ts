// Checks a call of run_tests in which a station runs twister's tests, since it was named or is to measure them.
import type { Reported } from '../../jobs/result-types';
import { stationsFor, stationsForSimulation } from '../../stations/api';
import type { ToolContext } from '../../tool/context';
import { admitArguments } from '../../tool/invoke';
import { invalidArgument } from '../../tool/validate';
import { asInstrumented, type Instruments } from '../../zephyr/builds/instrumented';
import { resolveBuild } from '../../zephyr/builds/request';
import { type TestRequest, withInstruments } from '../../zephyr/twister/request';
import { blankReadings, measuringOf, passesOf, sizeLimitsOf } from '../measure/request';
import { claimOf } from '../run/claim';
import { isEmulatedBoard } from '../run/emulated-board';
import { fittingStations } from '../run/fit';
import { runFirmware } from '../tools';
import type { SuitesRequest } from './suites-job';
import { readRunOptions } from './suites-plan';
import type { SimulatedBuilds } from './suites-simulated';
import type { RunTestsArguments } from './twister-request';

/** They lie in a folder of their own, laid out as twister's is. */
function asSimulated(
  tests: TestRequest,
  instruments: Instruments,
  { pristine, workspace_path, extra_args = [] }: RunTestsArguments,
  context: ToolContext,
): Pick<SuitesRequest, 'tests' | 'simulatedBuilds'> {
  if (extra_args.length > 0)
    throw invalidArgument(
      'extra_args',
      'cannot go with "simulate", since twister does not build those tests.',
    );
  const { board, outDir, scenarios } = tests;
  const simulatedBuilds: SimulatedBuilds = {};
  for (const { id, dir, longName } of scenarios) {
    const given = {
      app: dir,
      board,
      pristine,
      workspace_path,
      simulate: true,
      extra_args: [`--test-item=${id}`],
    };
    simulatedBuilds[longName] = asInstrumented(resolveBuild(context, given), instruments);
  }
  return { tests: { ...tests, outDir: `${outDir}.simulated` }, simulatedBuilds };
}

export async function suitesRequest(
  tests: TestRequest,
  args: RunTestsArguments,
  context: ToolContext,
): Promise<{ input: SuitesRequest; blank: Reported }> {
  const { workspace, path, board, station } = tests;
  // A station that the call has not named is used on the terms of a run.
  if (station === undefined) admitArguments(runFirmware, {}, context);
  const options = readRunOptions(tests.options);
  const measuring = measuringOf(args);
  const [size] = sizeLimitsOf(args);
  if (size)
    throw invalidArgument(
      'budget',
      `has ${size.text}, but twister's tests take only stack and heap. Check the app's size with build.`,
    );
  const claim = { ...(await claimOf(context, args.session_id)), sparesHardware: station === undefined };
  const isEmulated = (): boolean => isEmulatedBoard(board, [workspace.zephyrBase ?? workspace.dir, path]);
  const ofBoard = args.simulate
    ? stationsForSimulation(context, station)
    : stationsFor(context, { station, board, isEmulated });
  const stations = ofBoard && fittingStations(ofBoard, { ...claim, measuring });
  const [first, second] = passesOf(measuring).map(({ instruments, measuring }) => {
    const built = withInstruments(tests, instruments);
    return { measuring, tests: built, ...(args.simulate && asSimulated(built, instruments, args, context)) };
  });
  return {
    input: { tests, measuring, ...first, second, options, stations, ...claim },
    blank: { ...blankReadings(measuring), ...(args.simulate && { simulated: {} }) },
  };
}
