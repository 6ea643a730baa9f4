import type { Command } from '../../jobs/command';
import { readCMakeCache } from '../../system/cmake-cache';
import { isExecutable } from '../../system/programs';
import { buildsAsCMakeWould, westEnvironment } from '../west';
import type { Attempt } from './attempt';
import { withSharedCcache } from './ccache';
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

/** With nothing to configure, west and CMake would only start ninja, and starting them takes ten times as long. */
function inPlaceOfWest(
  { west, workspace, dir, args }: BuildRequest,
  { earlier }: Attempt,
): Command | undefined {
  const isPlain = args.west.every((word) => word.endsWith('sysbuild')) && !earlier?.needs_west;
  if (!isPlain || !buildsAsCMakeWould(west, workspace)) return undefined;
  const cache = readCMakeCache(dir);
  const isOnlyNinja =
    cache.get('CMAKE_GENERATOR') === 'Ninja' && !CMAKE_BUILD_VARIABLES.some((name) => name in process.env);
  const program = cache.get(isOnlyNinja ? 'CMAKE_MAKE_PROGRAM' : 'CMAKE_COMMAND');
  return program && isExecutable(program)
    ? { program, args: isOnlyNinja ? [] : ['--build', dir], cwd: dir }
    : undefined;
}

export function buildCommand(request: BuildRequest, attempt: Attempt): Command {
  const { west, workspace, board, dir } = request;
  const reuse = attempt.preparation === 'reuse';
  const direct = reuse ? inPlaceOfWest(request, attempt) : undefined;
  return {
    ...(direct ?? { program: west, args: westArguments(request, reuse), cwd: workspace.dir }),
    env: withSharedCcache(westEnvironment(west, workspace, board), dir, attempt.distrustsObjects),
  };
}
