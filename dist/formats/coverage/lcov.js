"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.toLcov = toLcov;
exports.parseLcov = parseLcov;
const lines_1 = require("./lines");
function toLcov(coverage) {
    const records = [...coverage].flatMap(([file, lines]) => [
        `SF:${file}`,
        ...(0, lines_1.inOrder)(lines).map(([line, hasRun]) => `DA:${line},${Number(hasRun)}`),
        `LF:${lines.size}`,
        `LH:${[...lines.values()].filter(Boolean).length}`,
        'end_of_record',
    ]);
    return ['TN:', ...records, ''].join('\n');
}
function parseLcov(text) {
    const coverage = new Map();
    let file = '';
    for (const [, path, line, count] of text.matchAll(/^(?:SF:(.*)|DA:(\d+),(\d+).*)$/gm)) {
        if (path !== undefined)
            file = path;
        else
            (0, lines_1.noteLine)(coverage, file, Number(line), Number(count) > 0);
    }
    return coverage;
}
