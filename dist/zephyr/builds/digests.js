"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.requestDigest = requestDigest;
exports.optionsDigest = optionsDigest;
exports.configurationDigest = configurationDigest;
exports.inputsDigest = inputsDigest;
exports.outputsDigest = outputsDigest;
const node_path_1 = require("node:path");
const generated_1 = require("../../jobs/built/generated");
const layout_1 = require("../../jobs/built/layout");
const digest_1 = require("../../system/digest");
const files_1 = require("../../system/files");
const west_1 = require("../west");
const extra_args_1 = require("./extra-args");
const settings_1 = require("./settings");
const surroundings_1 = require("./surroundings");
const BUILD_VARIABLES = /^(ZEPHYR_(?!WORKSPACE|BASE$)|CROSS_COMPILE|EXTRA_|OVERLAY_CONFIG|CONF_FILE|DTC_OVERLAY_FILE|SHIELD|SNIPPET|FILE_SUFFIX|SB_|APPLICATION_CONFIG_DIR|TOOLCHAIN_VER|XTENSA_CORE)|^(BOARD|SOC|DTS|ARCH|TOOLCHAIN|MODULE_EXT|SCA)_ROOT$|_(TOOLCHAIN_PATH|VERSION_CUSTOMIZATION)$|^(C|CXX|CPP|LD|ASM|DTS_EXTRA_CPP|QEMU_EXTRA_)FLAGS$|^(BOARD_EXTENSIONS|IMGTOOL|SOURCE_DATE_EPOCH|CPATH)$/;
function requestDigest(request) {
    const variables = Object.entries(process.env).filter(([name]) => BUILD_VARIABLES.test(name));
    return (0, digest_1.digest)(JSON.stringify([...request, variables.sort()]));
}
function optionsDigest({ workspace, west, app, board, args }) {
    const sysbuild = args.west.filter(extra_args_1.isSysbuildChoice);
    return requestDigest([workspace.dir, west, app.path, board, sysbuild, args.configure, args.cmake]);
}
function configurationDigest(workspace, appFiles, takesScenario) {
    const read = (0, settings_1.readByCMake)(appFiles, takesScenario);
    const contents = [...read, ...workspace.settingsFiles, ...(0, west_1.westConfigFiles)(workspace)].map(files_1.readOrEmpty);
    const globs = contents.some((text) => /\bGLOB(_RECURSE)?\b/.test(text));
    return (0, digest_1.digest)(JSON.stringify([globs ? appFiles : read, contents, (0, surroundings_1.surroundingsOf)(read)]));
}
function inputsDigest(app, dir, appDigest) {
    const names = (0, settings_1.filesBeside)(app, dir).filter((file) => (0, settings_1.isSetting)(file) || (0, settings_1.isSource)(file));
    return (0, digest_1.digest)(JSON.stringify([appDigest, names]));
}
function outputsDigest(dir) {
    const files = (0, layout_1.configuredFolders)(dir).flatMap((folder) => [
        (0, node_path_1.join)(folder, 'CMakeCache.txt'),
        (0, generated_1.dotConfigOf)(folder),
    ]);
    return (0, digest_1.digest)(files.map(files_1.readOrEmpty).join('\0'));
}
