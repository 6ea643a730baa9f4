// Checks a call of run_tests in which a station runs twister's tests, since it was named or is to measure them.
import type { Reported } from '../../jobs/result-types';
import { stationsFor } from '../../stations/api';
import type { ToolContext } from '../../tool/context';
import { admitArguments } from '../../tool/invoke';
import { type TestRequest, withInstruments } from '../../zephyr/twister/request';
import { blankReadings, measuringOf, passesOf } from '../measure/request';
import { claimOf } from '../run/claim';
import { isEmulatedBoard } from '../run/emulated-board';
import { fittingStations } from '../run/fit';
import { runFirmware } from '../tools';
import type { SuitesRequest } from './suites-job';
import { readRunOptions } from './suites-plan';
import type { RunTestsArguments } from './twister-request';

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
  const claim = { ...(await claimOf(context, args.session_id)), sparesHardware: station === undefined };
  const isEmulated = (): boolean => isEmulatedBoard(board, [workspace.zephyrBase ?? workspace.dir, path]);
  const ofBoard = stationsFor(context, { station, board, isEmulated });
  const stations = ofBoard && fittingStations(ofBoard, { ...claim, measuring });
  const [first, second] = passesOf(measuring).map((pass) => ({
    tests: withInstruments(tests, pass.instruments),
    measuring: pass.measuring,
  }));
  return {
    input: { tests, measuring, ...first, second, options, stations, ...claim },
    blank: blankReadings(measuring),
  };
}
