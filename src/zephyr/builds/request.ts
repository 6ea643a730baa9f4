import { Failure } from '../../system/failure';
import type { Asker } from '../../tool/context';
import { resolveUserPath } from '../../tool/user-path';
import { invalidArgument } from '../../tool/validate';
import { type App, resolveApp } from '../apps';
import { boardFolderOf } from '../folders/folder';
import { findWest } from '../west';
import { findWorkspace, type Workspace } from '../workspace';
import { type ExtraArgs, sortExtraArgs } from './extra-args';
import type { MemoryLimit } from './memory-budget';
import { asVariant } from './variant';

export interface BuildArguments {
  app: string;
  board: string;
  pristine?: boolean;
  extra_args?: string[];
  sysbuild?: boolean;
  snippets?: string[];
  shields?: string[];
  workspace_path?: string;
  simulate?: boolean;
}

/** A checked request. Plain data, for the job's supervisor. */
export interface BuildRequest {
  workspace: Workspace;
  west: string;
  app: App;
  board: string;
  dir: string;
  args: ExtraArgs;
  budget?: MemoryLimit[];
  isVariant?: boolean;
  /** What has been added to measure it. */
  instrumented?: string[];
  /** Whether it is for a simulated copy of `board`. */
  simulate?: boolean;
}

function checkNames(argument: string, names: string[]): string[] {
  const odd = names.find((name) => !/^\w[\w.+-]*$/.test(name));
  if (odd !== undefined) throw invalidArgument(argument, `must hold one name in each item, not "${odd}".`);
  return names;
}

/** For a remote caller. Any piece of an argument may be a path, from the app or from the workspace. */
export function confinePaths(asker: Asker, words: string[], appDir: string, workspaceDir: string): void {
  if (words.some((word) => /\$(\w*\{|\()/.test(word)))
    throw new Failure(
      'FORBIDDEN',
      'A remote caller cannot pass variable references in extra_args. Leave them out.',
    );
  const pieces = words
    .flatMap((word) => word.split(/[=;,\s"']/))
    .map((piece) => piece.replace(/^(-[A-Za-z]+|@)/, ''));
  for (const piece of pieces.filter(Boolean)) {
    if (piece.startsWith('~'))
      throw new Failure('PATH_NOT_ALLOWED', `${piece} lies outside the project. Use a path inside it.`);
    resolveUserPath(asker, piece, appDir);
    if (!piece.startsWith('..')) resolveUserPath(asker, piece, workspaceDir);
  }
}

/** A target could be `flash`, which would go round the leases. */
function confine(
  asker: Asker,
  { west, configure, cmake, partial }: ExtraArgs,
  app: App,
  workspace: Workspace,
): void {
  if (partial || west.some((word) => /^(-o|--b)/.test(word)))
    throw new Failure(
      'FORBIDDEN',
      'A remote caller cannot pass targets or build tool options in extra_args. Leave them out.',
    );
  confinePaths(asker, [...west, ...configure, ...cmake], app.path, workspace.dir);
}

export function resolveBuild(asker: Asker, given: BuildArguments): BuildRequest {
  const { board, sysbuild, snippets = [], shields = [] } = given;
  const workspace = findWorkspace(asker, given.workspace_path);
  const app = resolveApp(asker, workspace, given.app);
  const dir = resolveUserPath(asker, boardFolderOf(app.path, board));
  const args = sortExtraArgs(given.extra_args ?? []);
  if (asker.caller.remote) confine(asker, args, app, workspace);
  args.pristine ||= given.pristine ?? false;
  if (sysbuild !== undefined) args.west.push(sysbuild ? '--sysbuild' : '--no-sysbuild');
  args.configure.push(...checkNames('snippets', snippets).flatMap((name) => ['-S', name]));
  // Unlike --shield, this works on every Zephyr version.
  if (shields.length > 0) args.cmake.push(`-DSHIELD=${checkNames('shields', shields).join(';')}`);
  const request = { workspace, west: findWest(asker.project, workspace), app, board, dir, args };
  return given.simulate ? { ...asVariant(request, 'simulated'), simulate: true } : request;
}
