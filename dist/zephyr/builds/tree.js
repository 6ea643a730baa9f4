"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.treeInputs = treeInputs;
const node_path_1 = require("node:path");
const listings_1 = require("../../jobs/building/listings");
const generated_1 = require("../../jobs/built/generated");
const layout_1 = require("../../jobs/built/layout");
const cmake_cache_1 = require("../../system/cmake-cache");
const DESCRIPTION = /^(archs|board|module|shield|soc)\.ya?ml$/;
function rootsOf(dir) {
    return (0, layout_1.configuredFolders)(dir).flatMap((image) => [
        ...[(0, cmake_cache_1.readCMakeCache)(image).get('ZEPHYR_BASE') ?? []].flat(),
        ...(0, generated_1.moduleFolders)(image).values(),
    ]);
}
function treeInputs(apps, builds) {
    const inputs = [];
    const visit = (folder, root) => {
        const { folders, files } = (0, listings_1.listedIn)(folder);
        if (apps.includes(folder) || (folder !== root && files.includes('prj.conf')))
            return;
        inputs.push((0, listings_1.listingOf)(folder));
        const holdsBindings = folder.startsWith(`${root}${node_path_1.sep}dts${node_path_1.sep}bindings`);
        for (const name of files)
            if (holdsBindings || DESCRIPTION.test(name))
                inputs.push(folder + node_path_1.sep + name);
        for (const name of folders)
            visit(folder + node_path_1.sep + name, root);
    };
    for (const root of new Set(builds.flatMap(rootsOf)))
        visit((0, node_path_1.join)(root), (0, node_path_1.join)(root));
    return inputs;
}
