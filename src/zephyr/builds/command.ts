import type { Command } from '../../jobs/command';
import { readCMakeCache } from '../../system/cmake-cache';
import { isExecutable } from '../../system/programs';
import { buildsAsCMakeWould, westEnvironment } from '../west';
import type { Attempt } from './attempt';
import { withQuickMisses, withSharedCcache } from './ccache';
import { isSysbuildChoice } from './extra-args';
import { withPythonHook } from './python-hook';
import type { BuildRequest } from './request';

/** Any CMake argument makes west reconfigure, so a folder that already has them is not given them again. */
function westArguments({ app, board, dir, args }: BuildRequest, reuse: boolean): string[] {
  const configure = reuse ? [] : args.configure;
  const cmake = reuse || args.cmake.length === 0 ? [] : ['--', ...args.cmake];
  // Were west set to `build.pristine always`, it would now build without the arguments left out.
  const leftOut = reuse && args.configure.length + args.cmake.length > 0;
  const pristine = args.pristine ? ['--pristine=always'] : leftOut ? ['--pristine=never'] : [];
  return ['build', '-b', board, '-d', dir, ...pristine, ...args.west, ...configure, app.path, ...cmake];
}

/** `cmake --build` turns these into options of the build tool. */
const CMAKE_BUILD_VARIABLES = ['CMAKE_BUILD_PARALLEL_LEVEL', 'VERBOSE'];

const mayLeaveWestOut = ({ west, workspace, args }: BuildRequest, { earlier }: Attempt): boolean =>
  args.west.every(isSysbuildChoice) && !earlier?.needs_west && buildsAsCMakeWould(west, workspace);

/** With nothing to configure, west and CMake would only start ninja, and starting them takes ten times as long. */
export function buildToolIn(dir: string): Command | undefined {
  const cache = readCMakeCache(dir);
  const isOnlyNinja =
    cache.get('CMAKE_GENERATOR') === 'Ninja' && !CMAKE_BUILD_VARIABLES.some((name) => name in process.env);
  const program = cache.get(isOnlyNinja ? 'CMAKE_MAKE_PROGRAM' : 'CMAKE_COMMAND');
  return program && isExecutable(program)
    ? { program, args: isOnlyNinja ? [] : ['--build', dir], cwd: dir }
    : undefined;
}

const throughWest = (request: BuildRequest, isConfigured: boolean): Command => ({
  program: request.west,
  args: westArguments(request, isConfigured),
  cwd: request.workspace.dir,
});

const environmentOf = ({ west, workspace, board, dir }: BuildRequest, attempt: Attempt): NodeJS.ProcessEnv =>
  withSharedCcache(westEnvironment(west, workspace, board), dir, attempt.distrustsObjects);

/** For a folder that is configured. */
export const rebuildCommand = (request: BuildRequest, attempt: Attempt): Command => ({
  ...((mayLeaveWestOut(request, attempt) && buildToolIn(request.dir)) || throughWest(request, true)),
  env: withPythonHook(withQuickMisses(environmentOf(request, attempt), attempt.edits), request.dir, false),
});

/** Configures and builds. */
export const wholeCommand = (request: BuildRequest, attempt: Attempt): Command => ({
  ...throughWest(request, false),
  env: withPythonHook(environmentOf(request, attempt), request.dir, false),
});

/** Undefined unless west can stop after configuring, and the build tool go on from there. */
export function configureCommand(request: BuildRequest, attempt: Attempt): Command | undefined {
  if (!mayLeaveWestOut(request, attempt)) return undefined;
  const args = { ...request.args, west: [...request.args.west, '--cmake-only'] };
  return {
    ...throughWest({ ...request, args }, false),
    env: withPythonHook(environmentOf(request, attempt), request.dir, attempt.hasOnlyNewFragments),
  };
}
