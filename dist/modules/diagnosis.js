"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readersFor = readersFor;
exports.layoutOf = layoutOf;
exports.explainModuleFindings = explainModuleFindings;
exports.keepWarnings = keepWarnings;
const node_path_1 = require("node:path");
const source_kinds_1 = require("../formats/build-tools/source-kinds");
const make_1 = require("../formats/diagnostics/make");
const rust_1 = require("../formats/diagnostics/rust");
const typescript_1 = require("../formats/diagnostics/typescript");
const explain_1 = require("../jobs/diagnosis/explain");
const layout_1 = require("../jobs/diagnosis/layout");
const report_1 = require("../jobs/diagnosis/report");
const paths_1 = require("../system/paths");
const records_1 = require("../system/records");
function readersFor({ system, declared }) {
    const isCargo = system === 'cargo' || (0, node_path_1.basename)(declared?.command[0] ?? '') === 'cargo';
    return [make_1.makeReader, typescript_1.typescriptReader, (0, rust_1.rustReader)(isCargo)];
}
function layoutOf({ dir, system }, inputs, output) {
    const buildDir = (0, node_path_1.join)(dir, 'build');
    const above = system === 'cargo' ? (0, paths_1.foldersUpward)((0, node_path_1.dirname)(dir)) : [];
    return {
        sourceDir: dir,
        sourceFiles: [...inputs.sources.keys()].map((path) => (0, node_path_1.join)(dir, path)),
        workDirs: [...[...output.subMakes.entered].reverse(), dir, buildDir, ...above],
        foreignDirs: [buildDir, (0, node_path_1.join)(dir, 'target')],
    };
}
function explainModuleFindings(findings, layout, output) {
    const explained = structuredClone(findings);
    for (const finding of explained)
        (0, explain_1.explainFromFiles)(finding, layout, output.log.mapFile);
    return (0, report_1.toDiagnostics)(explained, layout);
}
function keepWarnings(memoryFile, { clean }, { changed }, output, layout) {
    const earlier = clean
        ? undefined
        : (0, records_1.readCache)(memoryFile, ({ findings }) => Array.isArray(findings));
    const fileOf = ({ places }) => places.at(-1)?.file ?? '';
    const stands = (warning) => (0, source_kinds_1.isCompiledSource)(fileOf(warning)) &&
        changed.every((file) => (0, source_kinds_1.isCompiledSource)(file) && file !== fileOf(warning));
    const all = output.standingWarnings(earlier?.findings ?? [], stands).map((warning) => ({
        ...warning,
        places: warning.places.map((place) => ({ ...place, file: (0, layout_1.absolute)(place.file, layout) })),
    }));
    const findings = [...new Map(all.map((warning) => [JSON.stringify(warning), warning])).values()];
    (0, records_1.writeRecord)(memoryFile, { findings }, { durable: false });
    return findings;
}
