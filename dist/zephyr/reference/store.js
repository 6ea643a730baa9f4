"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.recall = recall;
exports.remember = remember;
const node_path_1 = require("node:path");
const identity_1 = require("../../system/identity");
const limits_1 = require("../../system/limits");
const project_1 = require("../../system/project");
const records_1 = require("../../system/records");
const reading_1 = require("./reading");
const FOLDER = 'index';
const MAX_BYTES = 256 * limits_1.MiB;
const inMemory = new Map();
function recall(project, name, key) {
    const isCurrent = (kept) => kept?.key === identity_1.BUILD_HASH + key && Array.isArray(kept.times) && (0, reading_1.isUnchanged)(kept.times);
    if (!isCurrent(inMemory.get(name))) {
        const file = project && (0, node_path_1.join)(project.stateDir, FOLDER, `${name}.json`);
        const stored = file && (0, records_1.readCache)(file, isCurrent, MAX_BYTES);
        if (!stored)
            return undefined;
        inMemory.set(name, stored);
    }
    return inMemory.get(name)?.value;
}
function remember(project, name, key, { times }, value) {
    const kept = { key: identity_1.BUILD_HASH + key, times, value };
    inMemory.set(name, kept);
    try {
        if (project)
            (0, records_1.writeRecord)((0, project_1.statePathForWriting)(project, FOLDER, `${name}.json`), kept, { durable: false });
    }
    catch {
    }
    return value;
}
