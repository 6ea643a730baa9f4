"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.findWest = findWest;
exports.westEnvironment = westEnvironment;
const node_path_1 = require("node:path");
const failure_1 = require("../system/failure");
const programs_1 = require("../system/programs");
const project_1 = require("../system/project");
function findWest({ west }, workspace) {
    if (west && (0, node_path_1.isAbsolute)(west)) {
        if ((0, programs_1.isExecutable)(west))
            return west;
        throw new failure_1.Failure('WEST_NOT_FOUND', `--west names ${west}, which is no program. Correct it.`);
    }
    const venv = workspace && !west ? [(0, project_1.venvPrograms)(workspace.dir)] : [];
    const found = (0, programs_1.findProgram)(west ?? 'west', [...venv, ...(0, programs_1.pathFolders)()]);
    if (found)
        return found;
    const places = [...venv, `PATH (${(0, programs_1.pathFolders)().join(node_path_1.delimiter)})`].join(' and ');
    throw new failure_1.Failure('WEST_NOT_FOUND', `${west ?? 'west'} was not found. Looked in ${places}. Run \`pip install west\`, or pass --west.`);
}
function westEnvironment(west, workspace, board = '') {
    return {
        ...(/^(native_|unit_testing)|_bsim/.test(board) && { ZEPHYR_TOOLCHAIN_VARIANT: 'host' }),
        ...(0, programs_1.withFoldersFirst)(process.env, [(0, node_path_1.dirname)(west)]),
        ZEPHYR_BASE: workspace?.zephyrBase ?? process.env.ZEPHYR_BASE,
        NINJA_STATUS: '[%f/%t] ',
        PYTHONUNBUFFERED: '1',
        LANGUAGE: 'en',
    };
}
