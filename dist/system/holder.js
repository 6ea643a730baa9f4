"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.holderLives = void 0;
exports.thisHolder = thisHolder;
exports.expectManyLocks = expectManyLocks;
exports.stateOfHolder = stateOfHolder;
exports.signalHolder = signalHolder;
exports.killHolder = killHolder;
const node_path_1 = require("node:path");
const marks_1 = require("./marks");
const presence_1 = require("./presence");
const process_identity_1 = require("./process-identity");
const process_tree_1 = require("./process-tree");
const marksFolder = (stateDir) => (0, node_path_1.join)(stateDir, 'processes');
const ownMarks = new Map();
function removeOwnMarks() {
    try {
        for (const mark of ownMarks.values())
            mark.remove();
    }
    catch {
    }
}
function thisHolder(stateDir) {
    let mark = ownMarks.get(stateDir);
    if (!mark?.isInPlace()) {
        mark?.remove();
        mark = (0, marks_1.placeMark)(marksFolder(stateDir));
        if (ownMarks.size === 0)
            process.on('exit', removeOwnMarks);
        ownMarks.set(stateDir, mark);
    }
    return { ...(0, process_identity_1.thisProcess)(), mark: mark.name };
}
function expectManyLocks(stateDir) {
    if (process.platform === 'linux')
        thisHolder(stateDir);
}
function stateOfHolder(stateDir, holder) {
    if (typeof holder.mark !== 'string')
        return 'gone';
    return (0, presence_1.stateOfPresence)((0, node_path_1.join)(marksFolder(stateDir), (0, node_path_1.basename)(holder.mark)), holder);
}
const holderLives = (stateDir, holder) => stateOfHolder(stateDir, holder) !== 'gone';
exports.holderLives = holderLives;
function signalHolder(stateDir, holder) {
    return (0, exports.holderLives)(stateDir, holder) && (0, process_identity_1.isSurelyAlive)(holder) && (0, process_tree_1.signalProcess)(holder.pid, 'SIGTERM');
}
function killHolder(stateDir, holder) {
    const isSure = process.platform === 'win32' ? (0, process_identity_1.isInReach)(holder) : (0, process_identity_1.isSurelyAlive)(holder);
    if (isSure && (0, exports.holderLives)(stateDir, holder))
        (0, process_tree_1.killProcess)(holder.pid);
}
