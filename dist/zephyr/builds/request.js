"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.confinePaths = confinePaths;
exports.resolveBuild = resolveBuild;
const failure_1 = require("../../system/failure");
const user_path_1 = require("../../tool/user-path");
const validate_1 = require("../../tool/validate");
const apps_1 = require("../apps");
const folder_1 = require("../folders/folder");
const west_1 = require("../west");
const workspace_1 = require("../workspace");
const extra_args_1 = require("./extra-args");
const variant_1 = require("./variant");
function checkNames(argument, names) {
    const odd = names.find((name) => !/^\w[\w.+-]*$/.test(name));
    if (odd !== undefined)
        throw (0, validate_1.invalidArgument)(argument, `must hold one name in each item, not "${odd}".`);
    return names;
}
function confinePaths(asker, words, appDir, workspaceDir) {
    if (words.some((word) => /\$(\w*\{|\()/.test(word)))
        throw new failure_1.Failure('FORBIDDEN', 'A remote caller cannot pass variable references in extra_args. Leave them out.');
    const pieces = words
        .flatMap((word) => word.split(/[=;,\s"']/))
        .map((piece) => piece.replace(/^(-[A-Za-z]+|@)/, ''));
    for (const piece of pieces.filter(Boolean)) {
        if (piece.startsWith('~'))
            throw new failure_1.Failure('PATH_NOT_ALLOWED', `${piece} lies outside the project. Use a path inside it.`);
        (0, user_path_1.resolveUserPath)(asker, piece, appDir);
        if (!piece.startsWith('..'))
            (0, user_path_1.resolveUserPath)(asker, piece, workspaceDir);
    }
}
function confine(asker, { west, configure, cmake, partial }, app, workspace) {
    if (partial || west.some((word) => /^(-o|--b)/.test(word)))
        throw new failure_1.Failure('FORBIDDEN', 'A remote caller cannot pass targets or build tool options in extra_args. Leave them out.');
    confinePaths(asker, [...west, ...configure, ...cmake], app.path, workspace.dir);
}
function resolveBuild(asker, given) {
    const { board, sysbuild, snippets = [], shields = [] } = given;
    const workspace = (0, workspace_1.findWorkspace)(asker, given.workspace_path);
    const app = (0, apps_1.resolveApp)(asker, workspace, given.app);
    const dir = (0, user_path_1.resolveUserPath)(asker, (0, folder_1.boardFolderOf)(app.path, board));
    const args = (0, extra_args_1.sortExtraArgs)(given.extra_args ?? []);
    if (asker.caller.remote)
        confine(asker, args, app, workspace);
    args.pristine ||= given.pristine ?? false;
    if (sysbuild !== undefined)
        args.west.push(sysbuild ? '--sysbuild' : '--no-sysbuild');
    args.configure.push(...checkNames('snippets', snippets).flatMap((name) => ['-S', name]));
    if (shields.length > 0)
        args.cmake.push(`-DSHIELD=${checkNames('shields', shields).join(';')}`);
    const request = { workspace, west: (0, west_1.findWest)(asker.project, workspace), app, board, dir, args };
    return given.simulate ? { ...(0, variant_1.asVariant)(request, 'simulated'), simulate: true } : request;
}
