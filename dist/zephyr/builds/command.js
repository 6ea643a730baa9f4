"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.wholeCommand = exports.rebuildCommand = void 0;
exports.buildToolIn = buildToolIn;
exports.configureCommand = configureCommand;
const cmake_cache_1 = require("../../system/cmake-cache");
const programs_1 = require("../../system/programs");
const west_1 = require("../west");
const ccache_1 = require("./ccache");
const extra_args_1 = require("./extra-args");
const python_hook_1 = require("./python-hook");
function westArguments({ app, board, dir, args }, reuse) {
    const configure = reuse ? [] : args.configure;
    const cmake = reuse || args.cmake.length === 0 ? [] : ['--', ...args.cmake];
    const leftOut = reuse && args.configure.length + args.cmake.length > 0;
    const pristine = args.pristine ? ['--pristine=always'] : leftOut ? ['--pristine=never'] : [];
    return ['build', '-b', board, '-d', dir, ...pristine, ...args.west, ...configure, app.path, ...cmake];
}
const CMAKE_BUILD_VARIABLES = ['CMAKE_BUILD_PARALLEL_LEVEL', 'VERBOSE'];
const mayLeaveWestOut = ({ west, workspace, args }, { earlier }) => args.west.every(extra_args_1.isSysbuildChoice) && !earlier?.needs_west && (0, west_1.buildsAsCMakeWould)(west, workspace);
function buildToolIn(dir) {
    const cache = (0, cmake_cache_1.readCMakeCache)(dir);
    const isOnlyNinja = cache.get('CMAKE_GENERATOR') === 'Ninja' && !CMAKE_BUILD_VARIABLES.some((name) => name in process.env);
    const program = cache.get(isOnlyNinja ? 'CMAKE_MAKE_PROGRAM' : 'CMAKE_COMMAND');
    return program && (0, programs_1.isExecutable)(program)
        ? { program, args: isOnlyNinja ? [] : ['--build', dir], cwd: dir }
        : undefined;
}
const throughWest = (request, isConfigured) => ({
    program: request.west,
    args: westArguments(request, isConfigured),
    cwd: request.workspace.dir,
});
const environmentOf = ({ west, workspace, board, dir }, attempt) => (0, ccache_1.withSharedCcache)((0, west_1.westEnvironment)(west, workspace, board), dir, attempt.distrustsObjects);
const rebuildCommand = (request, attempt) => ({
    ...((mayLeaveWestOut(request, attempt) && buildToolIn(request.dir)) || throughWest(request, true)),
    env: (0, python_hook_1.withPythonHook)((0, ccache_1.withQuickMisses)(environmentOf(request, attempt), attempt.edits), request.dir, false),
});
exports.rebuildCommand = rebuildCommand;
const wholeCommand = (request, attempt) => ({
    ...throughWest(request, false),
    env: (0, python_hook_1.withPythonHook)(environmentOf(request, attempt), request.dir, false),
});
exports.wholeCommand = wholeCommand;
function configureCommand(request, attempt) {
    if (!mayLeaveWestOut(request, attempt))
        return undefined;
    const args = { ...request.args, west: [...request.args.west, '--cmake-only'] };
    return {
        ...throughWest({ ...request, args }, false),
        env: (0, python_hook_1.withPythonHook)(environmentOf(request, attempt), request.dir, attempt.hasOnlyNewFragments),
    };
}
