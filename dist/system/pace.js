"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.forEachPaced = forEachPaced;
const promises_1 = require("node:timers/promises");
const SLICE_MS = 5;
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
