// Checks the arguments of a run, and turns them into plain data for its supervisor.
import { dirname } from 'node:path';
import { boardInImage } from '../../formats/simulation/board';
import { parseDuration } from '../../formats/text/duration';
import type { Reported } from '../../jobs/result-types';
import type { JobArguments } from '../../jobs/start';
import {
  findStation,
  firmwareAt,
  planOf,
  type SimulationSetup,
  type StopArguments,
  stationsFor,
  stationsForSimulation,
} from '../../stations/api';
import { whyUnprintable, withPlainLineEnds } from '../../steps/kinds/expect';
import { digest } from '../../system/digest';
import { Failure } from '../../system/failure';
import { readBytes } from '../../system/files';
import { LIMITS } from '../../system/limits';
import type { ToolContext } from '../../tool/context';
import { invalidArgument } from '../../tool/validate';
import { asInstrumented } from '../../zephyr/builds/instrumented';
import { type BuildArguments, type BuildRequest, resolveBuild } from '../../zephyr/builds/request';
import {
  blankReadings,
  type MeasureArguments,
  measuringOf,
  type Pass,
  passesOf,
  sizeLimitsOf,
} from '../measure/request';
import { resolveModuleBuild } from '../module-request';
import type { Claim } from './claim';
import { isEmulatedBoard } from './emulated-board';
import { fittingStations } from './fit';
import { type Firmware, type RunRequest, sourceDirOf } from './job';
import { planFor, type Script } from './script';

export interface RunArguments extends Partial<BuildArguments>, JobArguments, StopArguments, MeasureArguments {
  module_name?: string;
  build_target?: string;
  firmware_path?: string;
  address?: number;
  scenario?: string;
  steps?: unknown[];
  storage?: 'erased' | 'kept';
  uptime?: string;
  expect: string[];
  reject: string[];
  send: string[];
  hold_s?: number;
  expect_timeout_s: number;
  station?: string;
  session_id?: string;
}

const NO_VERDICT = {
  verdict: null,
  looked: false,
  station: null,
  console: '',
  fault: null,
  location: null,
  diagnostics: [],
  timings: {},
};
export const SHORT_FORM = ['expect', 'send', 'hold_s'] as const;
const APP_ONLY = ['extra_args', 'sysbuild', 'snippets', 'shields'] as const;
const MAX_UPTIME_MS = 3650 * 86_400_000;
const STOP_ONLY = ['condition', 'hits', 'expressions'] as const;

function checkCombination(args: RunArguments): void {
  const sources = [args.app, args.module_name, args.firmware_path].filter((source) => source !== undefined);
  if (sources.length !== 1)
    throw new Failure('INVALID_ARGUMENTS', 'Pass exactly one of "app", "module_name" and "firmware_path".');
  const stops = args.break_at !== undefined || args.watch !== undefined;
  if (args.expect.length === 0 && !args.steps && !stops)
    throw invalidArgument(
      'expect',
      'needs at least one text that the firmware prints. Or pass steps, or a scenario.',
    );
  if (args.send.some((line) => /[\r\n]/.test(line)))
    throw invalidArgument('send', 'takes one line in each item, with no line break.');
  const isGiven = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== undefined;
  const short = args.steps && SHORT_FORM.find((name) => isGiven(args[name]));
  if (short) throw invalidArgument(short, 'cannot go with "steps". Make it a step.');
  const stray = args.app === undefined && APP_ONLY.find((name) => isGiven(args[name]));
  if (stray) throw invalidArgument(stray, 'goes with "app" only.');
  if (args.simulate && args.app === undefined) throw invalidArgument('simulate', 'goes with "app" only.');
  const idle = !stops && STOP_ONLY.find((name) => isGiven(args[name]));
  if (idle) throw invalidArgument(idle, 'goes with "break_at" or "watch" only.');
  if (args.build_target && !args.module_name)
    throw invalidArgument('build_target', 'goes with "module_name" only.');
}

function resolveFirmware(
  args: RunArguments,
  context: ToolContext,
): { firmware: Firmware; board?: string; subject: Record<string, string> } {
  const { app, module_name, firmware_path = '', station } = args;
  const board = args.board ?? (station === undefined ? undefined : findStation(context, station).board);
  if (app !== undefined) {
    if (board === undefined)
      throw invalidArgument(
        'board',
        'is required with "app". list_stations shows the board of each station. A module goes in module_name.',
      );
    const zephyr = resolveBuild(context, { ...args, app, board });
    return { firmware: { app: zephyr }, board, subject: { app: zephyr.app.name, board } };
  }
  if (module_name !== undefined) {
    const module = resolveModuleBuild(context, {
      module_name,
      build_target: args.build_target,
      clean_build: args.pristine,
      board,
    });
    return {
      firmware: { module },
      board: 'zephyr' in module ? module.target : board,
      subject: { module_name, build_target: module.target },
    };
  }
  const image = firmwareAt(context, firmware_path);
  return { firmware: { image }, board, subject: { firmware_path: image.path } };
}

function mayBeEmulated(firmware: Firmware, board: string): boolean {
  const build =
    'app' in firmware
      ? firmware.app
      : 'module' in firmware && 'zephyr' in firmware.module && firmware.module.zephyr;
  return (
    !build ||
    isEmulatedBoard(board, [
      build.workspace.zephyrBase ?? build.workspace.dir,
      build.app.path,
      dirname(build.app.path),
    ])
  );
}

function forPass(
  firmware: Firmware,
  { instruments, measuring }: Pass,
): Pick<RunRequest, 'firmware' | 'measuring'> {
  if ('app' in firmware) return { firmware: { app: asInstrumented(firmware.app, instruments) }, measuring };
  if ('module' in firmware && 'zephyr' in firmware.module) {
    const zephyr = asInstrumented(firmware.module.zephyr, instruments);
    return { firmware: { module: { ...firmware.module, zephyr } }, measuring };
  }
  const [name] = Object.keys(instruments);
  if (name === undefined) return { firmware, measuring };
  throw new Failure(
    'UNSUPPORTED',
    `${measuring.sanitize ? 'sanitize' : `To measure ${name}`} takes a build of its own, which only a Zephyr app can be given. Pass "app".`,
  );
}

function isSimulation(firmware: Firmware): boolean {
  if (!('image' in firmware)) return 'app' in firmware && firmware.app.simulate === true;
  const { path } = firmware.image;
  return (
    path.endsWith('.exe') && boardInImage(readBytes(path, LIMITS.firmwareBytes) ?? Buffer.of()) !== undefined
  );
}

function simulationOf({ uptime }: RunArguments, firmware: Firmware): SimulationSetup | undefined {
  const uptimeMs = uptime === undefined ? 0 : parseDuration(uptime.trim());
  if (uptimeMs === undefined || uptimeMs > MAX_UPTIME_MS)
    throw invalidArgument('uptime', 'must be a time with its unit, such as 49d17h, of at most 3650d.');
  if (isSimulation(firmware)) return { uptimeMs };
  if (uptime !== undefined) throw invalidArgument('uptime', 'goes with "simulate" only.');
  return undefined;
}

/** Instruments and a simulation change an image's size, so its limits are checked on the plain build. */
function sizedBuild(
  args: RunArguments,
  board: string | undefined,
  context: ToolContext,
): BuildRequest | undefined {
  const { app } = args;
  const budget = sizeLimitsOf(args);
  if (budget.length === 0) return undefined;
  if (!app || !board) throw invalidArgument('budget', `can hold ${budget[0]?.text} only with "app".`);
  return { ...resolveBuild(context, { ...args, app, board, simulate: false }), budget };
}

function scriptOf(args: RunArguments): Script {
  const textsOf = (name: 'expect' | 'reject'): string[] =>
    args[name].map(withPlainLineEnds).map((text) => {
      const problem = whyUnprintable(text);
      if (problem) throw invalidArgument(name, `${problem}.`);
      return text;
    });
  const { steps, send, hold_s = 0, expect_timeout_s } = args;
  const script = { steps, expect: textsOf('expect'), reject: textsOf('reject'), send, holdS: hold_s };
  return { ...script, timeoutS: expect_timeout_s, stops: planOf(args) };
}

function checkSteps(script: Script): void {
  const clashing = planFor(script).steps.find(({ needs }) => needs && script.stops);
  if (clashing)
    throw invalidArgument(
      'steps',
      `cannot hold ${clashing.words} with "break_at" or "watch", which keep the debugger.`,
    );
}

export interface ResolvedRun {
  request: RunRequest;
  subject: Record<string, string>;
  /** The result's fields, until the run reports them. */
  blank: Reported;
  timing: JobArguments;
}

/** Refuses all that can be known to fail before anything is built. */
export function resolveRun(args: RunArguments, context: ToolContext, claim: Claim): ResolvedRun {
  checkCombination(args);
  const script = scriptOf(args);
  checkSteps(script);
  const { firmware, board, subject } = resolveFirmware(args, context);
  const simulation = simulationOf(args, firmware);
  const measuring = measuringOf(args);
  const [first, second] = passesOf(measuring).map((pass) => forPass(firmware, pass));
  const wishes = { script, simulation, measuring, wishedStorage: args.storage, ...claim };
  const isEmulated = (): boolean => mayBeEmulated(firmware, board ?? '');
  const ofBoard = simulation
    ? stationsForSimulation(context, args.station)
    : stationsFor(context, { station: args.station, board, isEmulated });
  const stations = ofBoard && fittingStations(ofBoard, wishes);
  const name = JSON.stringify([sourceDirOf(firmware) ?? subject.firmware_path, board, subject.build_target]);
  const storage = { name, isErased: args.storage !== 'kept' };
  const { steps, expect, send, holdS, reject } = script;
  const { timeout_s, wait_s, background } = args;
  return {
    subject,
    request: {
      firmware,
      address: args.address,
      board,
      stations,
      storage,
      ...wishes,
      ...first,
      second,
      sized: sizedBuild(args, board, context),
    },
    blank: {
      ...NO_VERDICT,
      ...blankReadings(measuring),
      steps_digest: digest(JSON.stringify([steps ?? expect, send, holdS, reject])),
    },
    timing: { timeout_s, wait_s, background },
  };
}
