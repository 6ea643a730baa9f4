"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isPattern = exports.folderOfListing = exports.isListing = exports.listingOf = void 0;
exports.listedIn = listedIn;
exports.matchesOf = matchesOf;
exports.pathsBehind = pathsBehind;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const glob_1 = require("../../system/glob");
const LISTING = '(new files)';
const MAY_BE_BUILT = /\.([ch](pp|xx|c|h)?|s|inc|ld|a|conf|overlay|dtsi?|cmake|ya?ml)$|^Kconfig|defconfig$|^CMakeLists\.txt$/i;
const NO_PART_OF_A_BUILD = /^(\.|#|build$|twister-out|(node_modules|__pycache__|tests|samples|scenarios|docs?|bringup\.ya?ml)$)/;
const listingOf = (folder) => folder + node_path_1.sep + LISTING;
exports.listingOf = listingOf;
const isListing = (input) => input.endsWith(LISTING);
exports.isListing = isListing;
const folderOfListing = (input) => input.slice(0, -LISTING.length - 1);
exports.folderOfListing = folderOfListing;
const isPattern = (input) => input.includes('*');
exports.isPattern = isPattern;
function listedIn(folder) {
    try {
        const entries = (0, node_fs_1.readdirSync)(folder, { withFileTypes: true }).filter(({ name }) => !NO_PART_OF_A_BUILD.test(name));
        return {
            folders: entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])),
            files: entries.flatMap((entry) => !entry.isDirectory() && MAY_BE_BUILT.test(entry.name) ? entry.name : []),
        };
    }
    catch {
        return { folders: [], files: [] };
    }
}
function matchesOf(pattern) {
    const root = pattern.slice(0, pattern.lastIndexOf(node_path_1.sep, pattern.indexOf('*')) + 1);
    try {
        const names = (0, glob_1.globEntries)(root, pattern.slice(root.length)).map((path) => path.slice(root.length));
        return {
            root,
            names: names.filter((name) => !/(^|[\\/])(build|twister-out[^\\/]*)([\\/]|$)/.test(name)),
        };
    }
    catch {
        return { root, names: [] };
    }
}
function pathsBehind(input) {
    if ((0, exports.isListing)(input)) {
        const folder = (0, exports.folderOfListing)(input);
        return listedIn(folder).files.map((name) => (0, node_path_1.join)(folder, name));
    }
    const { root, names } = matchesOf(input);
    return names.map((name) => root + name);
}
