"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.surroundingsOf = surroundingsOf;
exports.dropOldAppVersions = dropOldAppVersions;
const node_child_process_1 = require("node:child_process");
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const cmake_script_1 = require("../../formats/build-tools/cmake-script");
const cmake_lookups_1 = require("../../jobs/building/cmake-lookups");
const generated_1 = require("../../jobs/built/generated");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const folder_1 = require("../folders/folder");
const VARIABLE = /(?<=\bENV\{|\$\()(?!ZEPHYR_BASE\b)\w+(?=[})])/g;
const STARTS_PROGRAM = /^\s*execute_process\s*\(/im;
const GIT_QUESTIONS = ['describe --always --dirty --tags --long', 'rev-parse --symbolic-full-name HEAD'];
function withIncluded(files) {
    const all = new Set(files);
    const variables = new Map();
    const appFolders = files.filter(cmake_lookups_1.isScript).map((script) => (0, node_path_1.dirname)(script));
    for (const script of all) {
        if (!(0, cmake_lookups_1.isScript)(script))
            continue;
        const folder = (0, node_path_1.dirname)(script);
        for (const name of ['CMAKE_SOURCE_DIR', 'APPLICATION_SOURCE_DIR'])
            variables.set(name, appFolders);
        for (const name of ['CMAKE_CURRENT_LIST_DIR', 'CMAKE_CURRENT_SOURCE_DIR'])
            variables.set(name, [folder]);
        for (const { wants, path } of (0, cmake_script_1.lookupsIn)((0, files_1.readOrEmpty)(script), variables))
            if (wants === 'script' && (0, files_1.isFile)((0, node_path_1.resolve)(folder, path)))
                all.add((0, node_path_1.resolve)(folder, path));
    }
    return [...all];
}
const askGit = (cwd, question) => (0, node_child_process_1.spawnSync)('git', question.split(' '), { cwd, encoding: 'utf8', windowsHide: true }).stdout?.trim() ?? '';
function surroundingsOf(settings) {
    return withIncluded(settings).flatMap((file) => {
        const text = (0, files_1.readOrEmpty)(file);
        const values = (text.match(VARIABLE) ?? []).map((name) => process.env[name]);
        return STARTS_PROGRAM.test(text)
            ? [...values, ...GIT_QUESTIONS.map((question) => askGit((0, node_path_1.dirname)(file), question))]
            : values;
    });
}
function dropOldAppVersions(dir) {
    for (const image of (0, folder_1.possibleImageFolders)(dir))
        for (const header of (0, generated_1.generatedHeaderPaths)(image, 'app_version.h')) {
            const [, built] = /^#define APP_BUILD_VERSION *(\S*)/m.exec((0, files_1.readOrEmpty)(header)) ?? [];
            const app = built !== undefined && (0, cmake_cache_1.readCMakeCache)(image).get('APPLICATION_SOURCE_DIR');
            if (app && built !== askGit(app, 'describe --abbrev=12 --always'))
                (0, node_fs_1.rmSync)(header);
        }
}
