"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.filesBeside = exports.isFragment = exports.readsFiles = exports.isSource = void 0;
exports.isSetting = isSetting;
exports.readByCMake = readByCMake;
const node_path_1 = require("node:path");
const cmake_script_1 = require("../../formats/build-tools/cmake-script");
const listed_inputs_1 = require("../../jobs/building/listed-inputs");
const layout_1 = require("../../jobs/built/layout");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const app_files_1 = require("../folders/app-files");
const READ_BY_CMAKE = /\.(conf|overlay|dtsi?|cmake|ya?ml|keymap|defconfig)$|^Kconfig|_defconfig$|^CMakeLists\.txt$|^VERSION$/;
const READ_BY_TWISTER = /^(testcase|sample|tests)\.ya?ml$/;
const OUR_CONFIG = /^bringup\.ya?ml$/;
const pathsReadByScripts = (files) => files
    .filter((file) => /CMakeLists\.txt$|\.cmake$/.test(file))
    .flatMap((script) => [...(0, cmake_script_1.commandsIn)((0, files_1.readOrEmpty)(script))])
    .flatMap((command) => (0, cmake_script_1.pathReadBy)(command) ?? []);
const isSource = (file) => /\.([ch](pp|xx|c|h)?|s|inc|ld|a)$/i.test(file);
exports.isSource = isSource;
function isSetting(file, takesScenario = false) {
    const name = (0, node_path_1.basename)(file);
    return READ_BY_CMAKE.test(name) && !OUR_CONFIG.test(name) && (takesScenario || !READ_BY_TWISTER.test(name));
}
const readsFiles = (files) => pathsReadByScripts(files).length > 0;
exports.readsFiles = readsFiles;
const isFragment = (file) => /\.(conf|overlay)$/.test(file) && !/[\\/]shields[\\/]/.test(file);
exports.isFragment = isFragment;
function readByCMake(files, takesScenario = false) {
    const names = new Set(pathsReadByScripts(files).map((path) => (0, node_path_1.basename)(path)));
    return files.filter((file) => isSetting(file, takesScenario) || (names.has((0, node_path_1.basename)(file)) && !(0, exports.isSource)(file)));
}
function searchedFolders(imageDir) {
    const cache = (0, cmake_cache_1.readCMakeCache)(imageDir);
    const bindings = (cache.get('CACHED_DTS_ROOT_BINDINGS') ?? '')
        .split(';')
        .filter((folder) => folder && folder !== (0, node_path_1.join)(cache.get('ZEPHYR_BASE') ?? '', 'dts/bindings'));
    const shields = (0, listed_inputs_1.readDepfile)((0, node_path_1.join)(imageDir, 'zephyr/zephyr.dts.d'), imageDir).flatMap((file) => /.*[\\/]boards[\\/]shields[\\/][^\\/]+/.exec(file) ?? []);
    const names = ['BOARD_DIR', 'BOARD_DIRECTORIES', 'APPLICATION_SOURCE_DIR', 'APPLICATION_CONFIG_DIR'];
    return [...names.flatMap((name) => cache.get(name)?.split(';') ?? []), ...bindings, ...shields].filter(Boolean);
}
const filesBeside = (app, dir) => [...new Set((0, layout_1.imageFolders)(dir).flatMap(searchedFolders))]
    .filter((folder) => !(0, paths_1.isInside)(app, folder))
    .flatMap((folder) => (0, app_files_1.filesUnder)(folder));
exports.filesBeside = filesBeside;
