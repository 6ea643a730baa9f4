"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.addedLines = addedLines;
const HUNK = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm;
function addedLines(diff) {
    const hunks = [...diff.matchAll(HUNK)];
    return new Set(hunks.flatMap(([, first, count = '1']) => Array.from({ length: Number(count) }, (_, index) => Number(first) + index)));
}
