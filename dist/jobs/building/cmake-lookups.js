"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isScript = void 0;
exports.lookedUpByCMake = lookedUpByCMake;
const node_path_1 = require("node:path");
const cmake_script_1 = require("../../formats/build-tools/cmake-script");
const source_kinds_1 = require("../../formats/build-tools/source-kinds");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const listings_1 = require("./listings");
const isScript = (file) => /(\.cmake|[\\/]CMakeLists\.txt)$/.test(file);
exports.isScript = isScript;
function variablesOf(cache, buildDir, home) {
    const environment = Object.entries(process.env).map(([name, value]) => [`ENV:${name}`, value]);
    const sourceFolders = ['CMAKE_SOURCE_DIR', 'PROJECT_SOURCE_DIR'].map((name) => [name, home]);
    const buildFolders = ['CMAKE', 'CMAKE_CURRENT', 'PROJECT'].map((name) => [`${name}_BINARY_DIR`, buildDir]);
    const all = [
        ...environment,
        ['ENV:ZEPHYR_BASE', cache.get('ZEPHYR_BASE')],
        ...cache,
        ...sourceFolders,
        ...buildFolders,
    ];
    return new Map(all.flatMap(([name, value]) => (name && value ? [[name, [value]]] : [])));
}
function lookedUpByCMake(buildDir, read) {
    const cache = (0, cmake_cache_1.readCMakeCache)(buildDir);
    const home = cache.get('CMAKE_HOME_DIRECTORY') ?? buildDir;
    const app = cache.get('APP_DIR') ?? home;
    const foreign = [buildDir, ...['CMAKE_ROOT', 'ZEPHYR_BASE'].flatMap((name) => cache.get(name) ?? [])];
    const isOwn = (file) => !foreign.some((folder) => (0, paths_1.isInside)(folder, file));
    const scripts = new Set([
        (0, node_path_1.join)(app, 'CMakeLists.txt'),
        ...read.filter((file) => (0, exports.isScript)(file) && (isOwn(file) || ((0, paths_1.isInside)(app, file) && !(0, paths_1.isInside)(buildDir, file)))),
    ]);
    const besideMatches = (pattern) => {
        const name = (0, node_path_1.basename)(pattern).includes(cmake_script_1.UNKNOWN_PART) ? '*' : (0, node_path_1.basename)(pattern);
        const ending = name.slice(name.lastIndexOf('*') + 1);
        const matches = read.filter((file) => file.endsWith(ending) && (0, source_kinds_1.isCompiledSource)(file));
        return matches.filter(isOwn).map((file) => (0, node_path_1.join)((0, node_path_1.dirname)(file), name));
    };
    const variables = variablesOf(cache, buildDir, home);
    const found = [...scripts].flatMap((script) => {
        const folders = script.endsWith('.cmake') ? [(0, node_path_1.dirname)(script), app] : [(0, node_path_1.dirname)(script)];
        variables.set('CMAKE_CURRENT_LIST_DIR', [(0, node_path_1.dirname)(script)]).set('CMAKE_CURRENT_SOURCE_DIR', folders);
        return (0, cmake_script_1.lookupsIn)((0, files_1.readOrEmpty)(script), variables).flatMap(({ wants, path }) => {
            if (path.includes(cmake_script_1.UNKNOWN_PART))
                return wants === 'matches' ? besideMatches(path) : [];
            const files = (0, node_path_1.isAbsolute)(path) ? [(0, node_path_1.resolve)(path)] : folders.map((folder) => (0, node_path_1.resolve)(folder, path));
            return files.filter((file) => (wants === 'content' ? (0, files_1.isFile)(file) : (0, listings_1.isPattern)(file) || !(0, files_1.statOf)(file)));
        });
    });
    return [...new Set(found)].filter((path) => !(0, paths_1.isInside)(buildDir, path));
}
