"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.forEachPaced = forEachPaced;
exports.filterPaced = filterPaced;
const promises_1 = require("node:timers/promises");
const SLICE_MS = 5;
const SLICE_ITEMS = 1000;
async function forEachPaced(items, visit) {
    let since = performance.now();
    for (const item of items) {
        await visit(item);
        if (performance.now() - since < SLICE_MS)
            continue;
        await (0, promises_1.setImmediate)();
        since = performance.now();
    }
}
async function filterPaced(items, isWanted) {
    const wanted = [];
    let count = 0;
    for (const item of items) {
        if (isWanted(item))
            wanted.push(item);
        if (++count % SLICE_ITEMS === 0)
            await (0, promises_1.setImmediate)();
    }
    return wanted;
}
