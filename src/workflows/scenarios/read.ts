// Turns a scenario file, and the arguments that override it, into a call of run_firmware.
import type { JsonObject } from '../../formats/json/value';
import { readSteps } from '../../steps/read';
import { Failure } from '../../system/failure';
import { isFolder } from '../../system/files';
import { readYamlFile, type Setting } from '../../system/yaml-file';
import type { ToolContext } from '../../tool/context';
import { admitArguments } from '../../tool/invoke';
import type { Parameter } from '../../tool/parameter';
import { resolveUserPath } from '../../tool/user-path';
import { InvalidArgument } from '../../tool/validate';
import type { Claim } from '../run/claim';
import { type ResolvedRun, type RunArguments, resolveRun, SHORT_FORM } from '../run/request';
import { runFirmware } from '../tools';
import { ownerOf, scenarioName } from './find';

/** These say how a call is made, not what it proves. */
const CALL_ONLY = ['scenario', 'session_id', 'background', 'wait_s'];
const SOURCES = ['app', 'module_name', 'firmware_path'];
const PATHS = ['firmware_path', 'workspace_path'];
/** What a call passes from one side of a pair drops what the file has of the other. */
const RIVALS: [readonly string[], readonly string[]][] = [
  [['steps'], SHORT_FORM],
  [['station'], ['simulate']],
  [['app'], ['module_name', 'build_target', 'firmware_path']],
  [['module_name'], ['firmware_path']],
];

export interface ScenarioFile {
  path: string;
  name: string;
  root: Setting;
}

export function openScenario(context: ToolContext, path: string): ScenarioFile {
  const root = readYamlFile(resolveUserPath(context, path), 'INVALID_ARGUMENTS');
  if (root.kind !== 'map') root.refuse('must hold arguments of run_firmware, such as "board:" and "steps:"');
  const misplaced = CALL_ONLY.find((name) => root.get(name).isWritten);
  if (misplaced) root.get(misplaced).refuse('belongs in the call, not in a scenario');
  root.withKeys(...Object.keys(runFirmware.parameters).filter((name) => !CALL_ONLY.includes(name)));
  return { path, name: scenarioName(path), root };
}

function argumentOf(setting: Setting, { type }: Parameter): unknown {
  if (setting.key === 'steps') return readSteps(setting).map(({ given }) => given);
  // An app may also be given by its name.
  if (PATHS.includes(setting.key) || (setting.key === 'app' && isFolder(setting.path())))
    return setting.path();
  if (type === 'boolean') return setting.flag();
  if (type !== 'list' && type !== 'words') return setting.text();
  return setting.kind === 'list' ? setting.texts() : type === 'list' ? [setting.text()] : setting.text();
}

/** Models fill an argument that they do not mean with one of these. */
const isLeftOut = (value: unknown): boolean =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

function argumentsOf(context: ToolContext, { path, root }: ScenarioFile, call: JsonObject): JsonObject {
  const isPassed = (name: string): boolean => Boolean(call[name]);
  const dropped = RIVALS.flatMap(([one, other]) => [
    ...(one.some(isPassed) ? other : []),
    ...(other.some(isPassed) ? one : []),
  ]);
  const own = Object.entries(runFirmware.parameters)
    .filter(([name]) => root.get(name).isWritten && !dropped.includes(name))
    .map(([name, parameter]) => [name, argumentOf(root.get(name), parameter)]);
  const merged: JsonObject = { ...Object.fromEntries(own), ...call };
  if (SOURCES.some((name) => name in merged)) return merged;
  const owner = ownerOf(context, path);
  return owner
    ? { ...owner, ...merged }
    : root.refuse('lies in no scenarios/ folder of an app or module. Add app: or module_name:, or pass one');
}

/** `given` are the call's arguments, without defaults. A mistake in the file is refused with its line. */
export function resolveScenario(
  context: ToolContext,
  scenario: ScenarioFile,
  given: JsonObject,
  claim: Claim,
): ResolvedRun {
  const { path, name, root } = scenario;
  const call = Object.fromEntries(Object.entries(given).filter(([, value]) => !isLeftOut(value)));
  try {
    const args = admitArguments<RunArguments>(runFirmware, argumentsOf(context, scenario, call), context);
    const resolved = resolveRun(args, context, claim);
    const { script } = resolved.request;
    const ownSteps = script.steps && !('steps' in call) ? root.get('steps').items() : [];
    script.origin = { file: path, lines: ownSteps.map(({ line }) => line) };
    return { ...resolved, subject: { ...resolved.subject, scenario: name } };
  } catch (error) {
    if (error instanceof InvalidArgument && !(error.argument in call))
      root.get(error.argument).refuse(error.reason);
    // An error that names no file of its own would not say which scenario it is about.
    if (!(error instanceof Failure) || 'file' in error.details) throw error;
    throw new Failure(error.code, `${path}: ${error.message}`, error.details);
  }
}
