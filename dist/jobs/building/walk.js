"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.changeTimeOf = void 0;
exports.statFile = statFile;
exports.walkFiles = walkFiles;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const file_names_1 = require("../../formats/build-tools/file-names");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
function statFile(file) {
    try {
        return (0, node_fs_1.statSync)((0, file_names_1.encodeName)(file), { throwIfNoEntry: false });
    }
    catch {
        return undefined;
    }
}
function entriesIn(folder) {
    const options = { withFileTypes: true, encoding: 'buffer' };
    return ((0, files_1.unlessMissing)(() => (0, node_fs_1.readdirSync)((0, file_names_1.encodeName)(folder.file), options)) ?? [])
        .flatMap((entry) => {
        const name = (0, file_names_1.decodeNames)(entry.name);
        const file = (0, node_path_1.join)(folder.file, name);
        const isLink = entry.isSymbolicLink();
        const kind = isLink ? statFile(file) : entry;
        if (!kind?.isFile() && !kind?.isDirectory())
            return [];
        const path = folder.path ? `${folder.path}/${name}` : name;
        return { name, path, file, isFolder: kind.isDirectory(), isLink };
    })
        .sort((a, b) => (a.name < b.name ? -1 : 1));
}
function walkFiles(root, skips) {
    const files = [];
    const realRoot = (0, paths_1.realPath)(root);
    const visited = new Set((0, paths_1.foldersUpward)(realRoot));
    const visit = (folder, realFolder) => {
        for (const entry of entriesIn(folder).filter((each) => !skips(each))) {
            if (!entry.isFolder) {
                files.push(entry);
                continue;
            }
            try {
                const real = entry.isLink ? (0, paths_1.realPath)(entry.file) : (0, node_path_1.join)(realFolder, entry.name);
                if (!visited.has(real) && visited.add(real))
                    visit(entry, real);
            }
            catch {
                files.push(entry);
            }
        }
    };
    visit({ path: '', file: root }, realRoot);
    return files;
}
const changeTimeOf = (path) => statFile(path)?.ctimeMs ?? 0;
exports.changeTimeOf = changeTimeOf;
