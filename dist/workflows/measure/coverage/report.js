"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sumOfReports = void 0;
exports.reportOf = reportOf;
const node_fs_1 = require("node:fs");
const source_kinds_1 = require("../../../formats/build-tools/source-kinds");
const lcov_1 = require("../../../formats/coverage/lcov");
const lines_1 = require("../../../formats/coverage/lines");
const statements_1 = require("../../../formats/coverage/statements");
const search_1 = require("../../../jobs/diagnosis/search");
const files_1 = require("../../../system/files");
const budget_1 = require("../../../tool/budget");
const changes_1 = require("./changes");
const SHARE = 0.12;
const HEADER = /\.(h|hh|hpp)$/;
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
const textsOf = (file) => (0, search_1.withoutComments)((0, files_1.readOrEmpty)(file)).split('\n');
function absentRanges(file, lines, isChanged) {
    if (!isChanged)
        return [];
    const absent = new Set((0, statements_1.absentStatements)(lines, textsOf(file)).flatMap((each) => (each.some(isChanged) ? each : [])));
    const all = new Map([...lines, ...[...absent].map((line) => [line, false])]);
    return (0, lines_1.missedRanges)(all, (line) => absent.has(line)).map((range) => `${file}:${range}`);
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
        const texts = textsOf(file);
        const counts = (line) => (0, statements_1.statementAt)(line, lines, texts).some(isChanged);
        changed.push(...(0, lines_1.missedRanges)(lines, counts).map((range) => [file, range]));
    }
    const edited = folder ? await changes.filesUnder(folder) : [];
    const absent = edited.filter((file) => (0, source_kinds_1.isCSource)(file) && !coverage.has(file));
    for (const file of new Set([...coverage.keys(), ...edited.filter((file) => HEADER.test(file))]))
        absent.push(...absentRanges(file, coverage.get(file) ?? new Map(), await changes.of(file)));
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
