"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.inOrder = void 0;
exports.noteLine = noteLine;
exports.coverageOf = coverageOf;
exports.sumOf = sumOf;
exports.missedRanges = missedRanges;
const statements_1 = require("./statements");
function noteLine(coverage, file, line, hasRun) {
    const lines = coverage.get(file) ?? new Map();
    coverage.set(file, lines.set(line, hasRun || lines.get(line) === true));
}
const isLinked = ({ sections }, start) => start !== 0 &&
    sections.some(({ executable, address, size }) => executable && start >= address && start < address + size);
function coverageOf(elf, tables, trace, textsOf) {
    const coverage = new Map();
    for (const { files, sequences } of tables) {
        for (const rows of sequences()) {
            const canRun = isLinked(elf, rows[0]?.address ?? 0);
            for (const [index, { address, file, line, column }] of rows.entries()) {
                const hasCode = (rows[index + 1]?.address ?? address) > address;
                const hasRun = canRun && trace(address);
                const path = files[file];
                if (!hasCode || !path || line === 0 || hasRun === undefined)
                    continue;
                if ((0, statements_1.speaksForLine)(textsOf(path)[line - 1] ?? '', column))
                    noteLine(coverage, path, line, hasRun);
            }
        }
    }
    return coverage;
}
function sumOf(all) {
    const sum = new Map();
    for (const [file, lines] of all.flatMap((coverage) => [...coverage]))
        for (const [line, hasRun] of lines)
            noteLine(sum, file, line, hasRun);
    return sum;
}
const inOrder = (lines) => [...lines].sort(([a], [b]) => a - b);
exports.inOrder = inOrder;
function missedRanges(lines, counts = () => true) {
    const ranges = [];
    let open;
    for (const [line, hasRun] of (0, exports.inOrder)(lines)) {
        if (hasRun || !counts(line))
            open = undefined;
        else if (open)
            open.last = line;
        else {
            open = { first: line, last: line };
            ranges.push(open);
        }
    }
    return ranges.map(({ first, last }) => (first === last ? `${first}` : `${first}-${last}`));
}
