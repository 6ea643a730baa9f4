"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.buildCommand = buildCommand;
const cmake_cache_1 = require("../../system/cmake-cache");
const programs_1 = require("../../system/programs");
const west_1 = require("../west");
const ccache_1 = require("./ccache");
function westArguments({ app, board, dir, args }, reuse) {
    const configure = reuse ? [] : args.configure;
    const cmake = reuse || args.cmake.length === 0 ? [] : ['--', ...args.cmake];
    const leftOut = reuse && args.configure.length + args.cmake.length > 0;
    const pristine = args.pristine ? ['--pristine=always'] : leftOut ? ['--pristine=never'] : [];
    return ['build', '-b', board, '-d', dir, ...pristine, ...args.west, ...configure, app.path, ...cmake];
}
const CMAKE_BUILD_VARIABLES = ['CMAKE_BUILD_PARALLEL_LEVEL', 'VERBOSE'];
function inPlaceOfWest({ west, workspace, dir, args }, { earlier }) {
    const isPlain = args.west.every((word) => word.endsWith('sysbuild')) && !earlier?.needs_west;
    if (!isPlain || !(0, west_1.buildsAsCMakeWould)(west, workspace))
        return undefined;
    const cache = (0, cmake_cache_1.readCMakeCache)(dir);
    const isOnlyNinja = cache.get('CMAKE_GENERATOR') === 'Ninja' && !CMAKE_BUILD_VARIABLES.some((name) => name in process.env);
    const program = cache.get(isOnlyNinja ? 'CMAKE_MAKE_PROGRAM' : 'CMAKE_COMMAND');
    return program && (0, programs_1.isExecutable)(program)
        ? { program, args: isOnlyNinja ? [] : ['--build', dir], cwd: dir }
        : undefined;
}
function buildCommand(request, attempt) {
    const { west, workspace, board, dir } = request;
    const reuse = attempt.preparation === 'reuse';
    const direct = reuse ? inPlaceOfWest(request, attempt) : undefined;
    return {
        ...(direct ?? { program: west, args: westArguments(request, reuse), cwd: workspace.dir }),
        env: (0, ccache_1.withSharedCcache)((0, west_1.westEnvironment)(west, workspace, board), dir, attempt.distrustsObjects),
    };
}
