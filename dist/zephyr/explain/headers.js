"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.adviseRenamedSymbol = adviseRenamedSymbol;
const node_path_1 = require("node:path");
const search_1 = require("../../jobs/diagnosis/search");
const files_1 = require("../../system/files");
const app_files_1 = require("../folders/app-files");
const renames_1 = require("./renames");
function adviseRenamedSymbol(symbol, { zephyrBase }) {
    let headers;
    const isAlike = (name) => /^\w+$/.test(name) && /[a-z]/.test(name) === /[a-z]/.test(symbol);
    const exists = (name) => {
        if (!isAlike(name) || name.startsWith('CONFIG_') !== symbol.startsWith('CONFIG_'))
            return false;
        headers ??= (0, app_files_1.filesUnder)((0, node_path_1.join)(zephyrBase, 'include')).map((file) => ({ file, text: (0, files_1.readOrEmpty)(file) }));
        const word = new RegExp(`(?<!struct )\\b${name}\\b`);
        return headers.some(({ file, text }) => text.includes(name) && word.test((0, search_1.readCode)(file)));
    };
    return (0, renames_1.adviseRename)(symbol, exists, zephyrBase);
}
