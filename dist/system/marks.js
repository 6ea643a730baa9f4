"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.liveMarks = liveMarks;
exports.placeMark = placeMark;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("./files");
const process_identity_1 = require("./process-identity");
function liveMarks(folder, label = '') {
    return (0, files_1.listFolder)(folder)
        .map(({ name }) => name)
        .filter((name) => name.startsWith(label) && (0, process_identity_1.ownerLives)(name));
}
function placeMark(folder, label = '') {
    const remove = (name) => (0, node_fs_1.rmSync)((0, node_path_1.join)(folder, name), { recursive: true, force: true });
    for (const { name } of (0, files_1.listFolder)(folder))
        if (!(0, process_identity_1.ownerLives)(name))
            remove(name);
    const name = label + (0, process_identity_1.ownedName)();
    (0, files_1.makeFolder)(folder);
    (0, node_fs_1.writeFileSync)((0, node_path_1.join)(folder, name), '');
    return { name, remove: () => remove(name) };
}
