// Joins modules and Zephyr: an app is a module whose targets are boards.

import { suggest } from '../formats/text/nearest';
import { clip } from '../formats/text/text';
import { type BrokenModule, findModules, type Module, modulesHome } from '../modules/find';
import { planBuild } from '../modules/plan';
import { type BuildPlan, invalidBuild } from '../modules/systems/system';
import { Failure } from '../system/failure';
import type { FailureCode } from '../system/failure-codes';
import { isFolder } from '../system/files';
import { defaultWorkspace } from '../system/project';
import type { Asker } from '../tool/context';
import { callsZephyr, findApps } from '../zephyr/apps';
import { type BuildRequest, resolveBuild } from '../zephyr/builds/request';
import { builtBoards, checkBoard } from '../zephyr/folders/folder';
import { findWorkspace } from '../zephyr/workspace';

export interface ModuleArguments {
  module_name: string;
  build_target?: string;
  clean_build?: boolean;
  /** What `default` means for a Zephyr app. */
  board?: string;
}

/** A checked request. Plain data, for the job's supervisor. */
export type ModuleRequest = { name: string; target: string } & (
  | { plan: BuildPlan }
  | { zephyr: BuildRequest }
);

export type Buildable = (Module & { isApp: boolean }) | BrokenModule;

const MODULE_CODES: Partial<Record<FailureCode, FailureCode>> = {
  INVALID_ARGUMENTS: 'BUILD_CONFIG_INVALID',
  WORKSPACE_NOT_FOUND: 'BUILD_CONFIG_INVALID',
  WEST_NOT_FOUND: 'BUILD_TOOL_ERROR',
};

/** The modules, then the workspace's apps that are not among them. */
export function findBuildables(asker: Asker): Buildable[] {
  const workspace = defaultWorkspace(asker.project);
  const apps = workspace && isFolder(workspace) ? findApps(asker, findWorkspace(asker)) : [];
  const modules = findModules(asker).map((module) =>
    'failure' in module
      ? module
      : { ...module, isApp: module.declaredTargets.size === 0 && callsZephyr(module.path) },
  );
  const names = new Set(modules.map(({ name }) => name));
  const paths = new Set(modules.map((module) => 'path' in module && module.path));
  const others = apps
    .filter(({ path }) => !paths.has(path))
    .map(({ name, path }) => ({
      name: names.has(name) ? `apps/${name}` : name,
      path,
      isApp: true,
      isDeclared: false,
      declaredTargets: new Map(),
    }));
  return [...modules, ...others];
}

function requestForApp(
  asker: Asker,
  { name, path }: Module,
  target: string,
  pristine: boolean,
): ModuleRequest {
  const board = target === 'default' ? builtBoards(path)[0] : target;
  if (board === undefined)
    throw invalidBuild(
      `${name} is a Zephyr app that has not been built yet. Name a board as build_target; see list_boards.`,
    );
  try {
    checkBoard(board, 'build_target');
    return { name, target: board, zephyr: resolveBuild(asker, { app: path, board, pristine }) };
  } catch (error) {
    const code = error instanceof Failure && MODULE_CODES[error.code];
    throw code ? new Failure(code, error.message) : error;
  }
}

/** Checks a request before any job starts. Throws MODULE_NOT_FOUND, BUILD_CONFIG_INVALID or BUILD_TOOL_ERROR. */
export function resolveModuleBuild(asker: Asker, given: ModuleArguments): ModuleRequest {
  const { module_name: name, build_target: target = 'default', clean_build: clean = false } = given;
  const all = findBuildables(asker);
  const module = all.find((candidate) => candidate.name === name);
  if (!module) {
    const advice = suggest(
      name,
      all.map((candidate) => candidate.name),
    );
    throw new Failure(
      'MODULE_NOT_FOUND',
      `No module "${clip(name, 60)}". ${advice} A module is a folder in modules/ or packages/ of ${modulesHome(asker)}, or is declared in the config.`,
    );
  }
  if ('failure' in module) throw module.failure;
  return module.isApp
    ? requestForApp(asker, module, target === 'default' ? (given.board ?? target) : target, clean)
    : { name, target, plan: planBuild(module, target, clean) };
}
