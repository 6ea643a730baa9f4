"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sumOfReports = void 0;
exports.reportOf = reportOf;
const node_fs_1 = require("node:fs");
const source_kinds_1 = require("../../../formats/build-tools/source-kinds");
const lcov_1 = require("../../../formats/coverage/lcov");
const lines_1 = require("../../../formats/coverage/lines");
const files_1 = require("../../../system/files");
const budget_1 = require("../../../tool/budget");
const changes_1 = require("./changes");
const SHARE = 0.12;
function byFile(ranges) {
    const files = {};
    for (const [file, range] of ranges)
        files[file] = [...(files[file] ?? []), range];
    return files;
}
function fit(ranges) {
    const texts = ranges.map(([file, range], index) => ranges[index - 1]?.[0] === file ? range : file + range);
    return ranges.slice(0, (0, budget_1.fitInAnswer)(texts, SHARE).length);
}
async function reportOf(coverage, lcov, folder) {
    const changes = new changes_1.Changes();
    const files = [...coverage].sort(([a], [b]) => a.localeCompare(b));
    const missed = [];
    const changed = [];
    let isKnown = true;
    for (const [file, lines] of files) {
        const isChanged = await changes.of(file);
        isKnown &&= isChanged !== undefined;
        missed.push(...(0, lines_1.missedRanges)(lines).map((range) => [file, range]));
        if (!isChanged)
            continue;
        const texts = (0, files_1.readOrEmpty)(file).split('\n');
        const counts = (line) => (0, lines_1.statementAt)(line, lines, texts).some(isChanged);
        changed.push(...(0, lines_1.missedRanges)(lines, counts).map((range) => [file, range]));
    }
    const absent = (folder ? await changes.filesUnder(folder) : []).filter((file) => (0, source_kinds_1.isCSource)(file) && !coverage.has(file));
    const all = files.flatMap(([, lines]) => [...lines.values()]);
    const [shownChanged, shownMissed] = [fit(changed), fit(missed)];
    (0, node_fs_1.writeFileSync)(lcov, (0, lcov_1.toLcov)(new Map(files)));
    return {
        changed_missed: isKnown || changed.length > 0 ? byFile(shownChanged) : null,
        changed_absent: absent.length > 0 ? (0, budget_1.fitInAnswer)(absent, SHARE) : undefined,
        lines: all.length,
        covered: all.filter(Boolean).length,
        missed: byFile(shownMissed),
        ranges_omitted: changed.length + missed.length - shownChanged.length - shownMissed.length || undefined,
        lcov,
    };
}
const sumOfReports = (reports) => (0, lines_1.sumOf)(reports.map(({ lcov }) => (0, lcov_1.parseLcov)((0, node_fs_1.readFileSync)(lcov, 'utf8'))));
exports.sumOfReports = sumOfReports;
