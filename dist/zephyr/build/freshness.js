"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.requestDigest = requestDigest;
exports.filesUnder = filesUnder;
exports.configurationDigest = configurationDigest;
exports.inputsDigest = inputsDigest;
exports.outputsDigest = outputsDigest;
exports.choosePreparation = choosePreparation;
exports.prepareFolder = prepareFolder;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const digest_1 = require("../../system/digest");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const artifacts_1 = require("./artifacts");
const folder_1 = require("./folder");
const READ_BY_CMAKE = /\.(conf|overlay|dtsi?|cmake|ya?ml|keymap|defconfig)$|^Kconfig|_defconfig$|^CMakeLists\.txt$|^VERSION$/;
const READ_BY_TWISTER = /^(testcase|sample|tests)\.ya?ml$|^bringup\.ya?ml$/;
const BUILD_VARIABLES = /^(ZEPHYR_(?!WORKSPACE|BASE$)|CROSS_COMPILE|EXTRA_|OVERLAY_CONFIG|CONF_FILE|DTC_OVERLAY_FILE|SHIELD|SNIPPET|FILE_SUFFIX|SB_|APPLICATION_CONFIG_DIR)|^(BOARD|SOC|DTS|ARCH|TOOLCHAIN)_ROOT$|_TOOLCHAIN_PATH$|^(C|CXX|CPP|LD|ASM)FLAGS$/;
const MAX_DEPTH = 8;
function requestDigest({ workspace, west, app, board, args }) {
    const variables = Object.entries(process.env).filter(([name]) => BUILD_VARIABLES.test(name));
    const sysbuild = args.west.filter((word) => word.endsWith('sysbuild'));
    return (0, digest_1.digest)(JSON.stringify([
        workspace.dir,
        west,
        app.path,
        board,
        sysbuild,
        args.configure,
        args.cmake,
        variables.sort(),
    ]));
}
function filesUnder(dir, depth = 0) {
    return (0, files_1.listFolder)(dir).flatMap((entry) => {
        const path = (0, node_path_1.join)(dir, entry.name);
        if (entry.name.startsWith('.'))
            return [];
        if (entry.isFile() || !(0, files_1.isFolder)(path))
            return [path];
        const isOutput = /^(build$|twister-out|node_modules$)/.test(entry.name) || (0, folder_1.isBuildFolder)(path);
        const isOtherProject = depth === 0 && (/^(tests|samples|docs?)$/.test(entry.name) || (0, node_fs_1.existsSync)((0, node_path_1.join)(path, 'Kconfig.zephyr')));
        return isOutput || isOtherProject || depth === MAX_DEPTH ? [] : filesUnder(path, depth + 1);
    });
}
function configurationDigest(files) {
    const read = files.filter((file) => READ_BY_CMAKE.test((0, node_path_1.basename)(file)) && !READ_BY_TWISTER.test((0, node_path_1.basename)(file)));
    const contents = read.map(files_1.readOrEmpty);
    const globs = contents.some((text) => /\bGLOB(_RECURSE)?\b/.test(text));
    return (0, digest_1.digest)(JSON.stringify([globs ? files : read, contents]));
}
function devicetreeSources(imageDir) {
    const rule = (0, files_1.readOrEmpty)((0, node_path_1.join)(imageDir, 'zephyr/zephyr.dts.d')).replace(/\\\r?\n/g, ' ');
    return (rule.match(/(?:\\ |\S)+/g) ?? []).slice(1).map((path) => path.replaceAll('\\ ', ' '));
}
function inputsDigest({ workspace, app, dir }, appDigest, readAt = Infinity) {
    const images = (0, folder_1.imageFolders)(dir);
    const cache = (0, folder_1.readCMakeCache)(images[0]);
    const outside = ['BOARD_DIR', 'APPLICATION_CONFIG_DIR']
        .flatMap((name) => cache.get(name) ?? [])
        .filter((folder) => !(0, paths_1.isInside)(app.path, folder));
    const settings = [...workspace.settingsFiles, ...outside.flatMap((folder) => filesUnder(folder))];
    const included = images.flatMap(devicetreeSources).filter((file) => !(0, paths_1.isInside)(dir, file));
    const isTooNew = readAt < Infinity && [...settings, ...included].some((file) => ((0, files_1.statOf)(file)?.ctimeMs ?? 0) > readAt);
    return (0, digest_1.digest)(JSON.stringify([appDigest, configurationDigest(settings), included.map(files_1.readOrEmpty), isTooNew]));
}
function outputsDigest(dir) {
    const files = [...new Set([dir, ...(0, folder_1.imageFolders)(dir)])].flatMap((folder) => [
        (0, node_path_1.join)(folder, 'CMakeCache.txt'),
        (0, node_path_1.join)(folder, 'zephyr/.config'),
    ]);
    return (0, digest_1.digest)(files.map(files_1.readOrEmpty).join('\0'));
}
function isBackdated(file, since) {
    const stats = /\.([ch](pp|xx|c|h)?|s|inc|ld|a)$/i.test(file) ? (0, files_1.statOf)(file) : undefined;
    return stats !== undefined && stats.ctimeMs > since && stats.mtimeMs <= since;
}
function choosePreparation(request, stamp, appFiles, appDigest) {
    const { dir, args } = request;
    if (args.pristine || stamp?.request !== requestDigest(request))
        return 'wipe';
    const builtAt = (0, folder_1.stampTime)(dir);
    if (appFiles.some((file) => isBackdated(file, builtAt)))
        return 'wipe';
    try {
        if (stamp.inputs === inputsDigest(request, appDigest) && stamp.outputs === outputsDigest(dir))
            return 'reuse';
    }
    catch {
        return 'wipe';
    }
    return (0, files_1.isFile)((0, node_path_1.join)(dir, 'domains.yaml')) || !stamp.inputs ? 'wipe' : 'reconfigure';
}
function prepareFolder(dir, preparation) {
    if (preparation === 'reconfigure') {
        const forgotten = [...(0, artifacts_1.findArtifacts)(dir).all, (0, node_path_1.join)(dir, 'CMakeCache.txt'), (0, node_path_1.join)(dir, 'zephyr/.config')];
        for (const file of forgotten)
            (0, node_fs_1.rmSync)(file, { force: true });
    }
    if (preparation !== 'wipe')
        return;
    const entries = (0, files_1.listFolder)(dir);
    if (entries.length > 0 && (!(0, folder_1.isBuildFolder)(dir) || (0, files_1.isLink)(dir))) {
        throw new failure_1.Failure('BUILD_FOLDER_IN_USE', `${dir} is a link, or holds files but no build, so it will not be emptied. Move it away.`);
    }
    for (const { name } of entries.filter((entry) => !entry.name.startsWith('bringup-')))
        (0, node_fs_1.rmSync)((0, node_path_1.join)(dir, name), { recursive: true, force: true });
}
