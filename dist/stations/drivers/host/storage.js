"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.prepareStorage = prepareStorage;
const node_fs_1 = require("node:fs");
const digest_1 = require("../../../system/digest");
const files_1 = require("../../../system/files");
const station_1 = require("../../station");
const FOLDERS_KEPT = 50;
function prepareStorage(station, storage) {
    if (!storage)
        return undefined;
    const pathOf = (name) => (0, station_1.stationPath)(station, 'storage', name);
    const remove = (path) => (0, node_fs_1.rmSync)(path, { recursive: true, force: true });
    const folder = pathOf((0, digest_1.digest)(storage.name));
    if (storage.isErased)
        remove(folder);
    (0, files_1.makeFolder)(folder);
    (0, node_fs_1.utimesSync)(folder, new Date(), new Date());
    const usedAt = (path) => (0, files_1.statOf)(path)?.mtimeMs ?? 0;
    const all = (0, files_1.listFolder)((0, station_1.stationPath)(station, 'storage')).map(({ name }) => pathOf(name));
    for (const old of all.sort((a, b) => usedAt(b) - usedAt(a)).slice(FOLDERS_KEPT))
        remove(old);
    return folder;
}
