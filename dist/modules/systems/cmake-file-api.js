"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readScripts = exports.readTargets = exports.queryFolder = void 0;
exports.placeQueries = placeQueries;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const link_line_1 = require("../../formats/build-tools/link-line");
const value_1 = require("../../formats/json/value");
const files_1 = require("../../system/files");
const FILE_API = '.cmake/api/v1';
const queryFolder = (buildDir) => (0, node_path_1.join)(buildDir, FILE_API, 'query/client-bringup');
exports.queryFolder = queryFolder;
function placeQueries(buildDir) {
    (0, files_1.makeFolder)((0, exports.queryFolder)(buildDir));
    for (const name of ['codemodel-v2', 'cmakeFiles-v1'])
        (0, node_fs_1.writeFileSync)((0, node_path_1.join)((0, exports.queryFolder)(buildDir), name), '');
}
const objectsIn = (value) => (Array.isArray(value) ? value.filter(value_1.isObject) : []);
const pathsIn = (list, base) => objectsIn(list).map(({ path }) => (0, node_path_1.resolve)(base, String(path)));
function replies(buildDir, kind) {
    const folder = (0, node_path_1.join)(buildDir, FILE_API, 'reply');
    return objectsIn((0, files_1.listFolder)(folder)
        .filter(({ name }) => name.startsWith(`${kind}-`))
        .map(({ name }) => (0, value_1.tryParseJson)((0, files_1.readOrEmpty)((0, node_path_1.join)(folder, name)))));
}
function linkedBy({ link, paths }, buildDir) {
    const options = objectsIn((0, value_1.isObject)(link) && link.commandFragments).map(({ fragment }) => fragment);
    const folders = [buildDir, (0, node_path_1.resolve)(buildDir, (0, value_1.isObject)(paths) ? String(paths.build) : '.')];
    const files = (0, link_line_1.filesOfLinkOptions)(options.join(' ')).flatMap((path) => folders.map((dir) => (0, node_path_1.resolve)(dir, path)));
    return [...new Set(files)].filter(files_1.isFile);
}
const readTargets = (dir, buildDir) => new Map(replies(buildDir, 'target').map((target) => [
    String(target.name),
    {
        isProgram: target.type === 'EXECUTABLE',
        artifacts: pathsIn(target.artifacts, buildDir),
        sources: pathsIn(objectsIn(target.sources).filter(({ isGenerated }) => !isGenerated), dir),
        linked: linkedBy(target, buildDir),
    },
]));
exports.readTargets = readTargets;
const readScripts = (dir, buildDir) => replies(buildDir, 'cmakeFiles').flatMap(({ inputs }) => pathsIn(inputs, dir));
exports.readScripts = readScripts;
