"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.prepareForNewFragments = prepareForNewFragments;
exports.prepareFolder = prepareFolder;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const layout_1 = require("../../jobs/built/layout");
const failure_1 = require("../../system/failure");
const files_1 = require("../../system/files");
const folder_1 = require("../folders/folder");
const stamp_1 = require("../folders/stamp");
const CONFIGURATION = ['tfm', 'CMakeCache.txt', 'domains.yaml', 'zephyr/.config', 'zephyr/zephyr.dts'];
const SEARCH_RESULTS = /^(_Python3_\w+|BOARD_DIR|BOARD_DIRECTORIES|SYSROOT_DIR):.*\n/gm;
function prepareForNewFragments(dir) {
    const cache = (0, node_path_1.join)(dir, 'CMakeCache.txt');
    const kept = (0, files_1.readOrEmpty)(cache).replaceAll('\r', '').match(SEARCH_RESULTS) ?? [];
    prepareFolder(dir, 'reconfigure');
    (0, node_fs_1.writeFileSync)(cache, kept.join(''));
}
function prepareFolder(dir, preparation) {
    if (preparation === 'reconfigure') {
        const settings = (0, layout_1.configuredFolders)(dir).flatMap((folder) => CONFIGURATION.map((name) => (0, node_path_1.join)(folder, name)));
        for (const file of [...(0, layout_1.findArtifacts)(dir).all, ...settings])
            (0, node_fs_1.rmSync)(file, { recursive: true, force: true });
    }
    if (preparation !== 'wipe')
        return;
    const entries = (0, files_1.listFolder)(dir);
    if (entries.length > 0 && (!(0, folder_1.isBuildFolder)(dir) || (0, files_1.isLink)(dir))) {
        throw new failure_1.Failure('BUILD_FOLDER_IN_USE', `${dir} is a link, or holds files but no build, so it will not be emptied. Move it away.`);
    }
    for (const { name } of entries.filter((entry) => !entry.name.startsWith(stamp_1.OWN_PREFIX)))
        (0, node_fs_1.rmSync)((0, node_path_1.join)(dir, name), { recursive: true, force: true });
}
