"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.checkZephyrSetup = checkZephyrSetup;
const node_path_1 = require("node:path");
const check_1 = require("../../system/check");
const files_1 = require("../../system/files");
const zephyr_version_1 = require("../../system/zephyr-version");
const west_1 = require("../west");
const workspace_1 = require("../workspace");
const python_1 = require("./python");
const toolchain_1 = require("./toolchain");
const NEWEST_KNOWN = '4.5';
function checkWorkspace({ dir, zephyrBase }) {
    if (!zephyrBase)
        return (0, check_1.failed)('workspace', `${dir} holds no Zephyr.`, 'Run `west update` there.');
    const version = (0, zephyr_version_1.versionOf)(zephyrBase);
    const isNewer = version.localeCompare(`${NEWEST_KNOWN}.98`, 'en', { numeric: true }) > 0;
    const doubt = `. That is newer than ${NEWEST_KNOWN}, the last that this bringup knows; update bringup if flashing or a diagnosis fails.`;
    return (0, check_1.passed)('workspace', `Zephyr ${version}, ${dir}${isNewer ? doubt : ''}`);
}
const statedIn = (workspace, file, pattern) => workspace?.zephyrBase && pattern.exec((0, files_1.readOrEmpty)((0, node_path_1.join)(workspace.zephyrBase, file)))?.[1];
async function checkPackages(west, workspace) {
    const name = 'python_packages';
    const python = west && (0, python_1.pythonOf)(west);
    const minimum = statedIn(workspace, 'cmake/modules/python.cmake', /PYTHON_MINIMUM_REQUIRED ([\d.]+)/);
    if (python && minimum) {
        const fix = `Install west with Python ${minimum} or later.`;
        const version = await (0, check_1.checkProgram)({ name, program: python, minimum, fix });
        if (!version.ok)
            return version;
    }
    const newer = statedIn(workspace, 'scripts/requirements-base.txt', /^(jsonschema)\b/m);
    const modules = [python_1.BUILD_MODULES, newer ?? [], python_1.TWISTER_MODULES].flat();
    const missing = python ? await (0, python_1.missingPackages)(python, modules) : undefined;
    if (!missing)
        return (0, check_1.failed)(name, "west's Python was not found, or does not run.", 'Install Python 3 and west.');
    if (missing.length === 0)
        return (0, check_1.passed)(name, `All that builds and twister need, in ${python}`);
    return (0, check_1.failed)(name, `${python} lacks ${missing.join(', ')}.`, (0, python_1.installAdvice)(python, missing));
}
async function checkZephyrSetup(asker, workspacePath) {
    let workspace;
    let west;
    const workspaceCheck = await (0, check_1.attempt)('workspace', 'Make one with `bringup setup DIR --board BOARD`, or pass --workspace.', () => {
        workspace = (0, workspace_1.findWorkspace)(asker, workspacePath);
        return checkWorkspace(workspace);
    });
    const westFix = "`bringup setup` installs it in the workspace's .venv. Or run `pip install west`, or pass --west.";
    const westCheck = await (0, check_1.attempt)('west', westFix, () => {
        west = (0, west_1.findWest)(asker.project, workspace);
        return (0, check_1.checkProgram)({ name: 'west', program: west, fix: westFix });
    });
    const env = west ? (0, west_1.westEnvironment)(west, workspace) : process.env;
    const cmake = statedIn(workspace, 'cmake/modules/zephyr_default.cmake', /^cmake_minimum_required\(VERSION (\d+\.\d+)/m) ?? '3.20';
    const others = await Promise.all([
        checkPackages(west, workspace),
        (0, check_1.checkProgram)({
            name: 'cmake',
            program: 'cmake',
            minimum: cmake,
            fix: `Install CMake ${cmake} or later.`,
            env,
        }),
        (0, check_1.checkProgram)({ name: 'ninja', program: 'ninja', fix: 'Install ninja (Debian: ninja-build).', env }),
        (0, check_1.attempt)('toolchain', 'Check the permissions of the folder named.', () => (0, toolchain_1.checkToolchain)(env, workspace?.zephyrBase)),
        (0, check_1.checkProgram)({
            name: 'dtc',
            program: 'dtc',
            fix: 'Install dtc (Debian: device-tree-compiler). Builds work without it, with fewer checks.',
            env,
        }),
    ]);
    return [workspaceCheck, westCheck, ...others];
}
