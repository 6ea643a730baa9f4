"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isUserFile = exports.hasWord = void 0;
exports.readSource = readSource;
exports.findLine = findLine;
exports.userPlace = userPlace;
exports.explainFromFiles = explainFromFiles;
exports.toDiagnostics = toDiagnostics;
exports.describeFailure = describeFailure;
const node_path_1 = require("node:path");
const json_1 = require("../formats/json");
const linker_map_1 = require("../formats/linker-map");
const text_1 = require("../formats/text");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const paths_1 = require("../system/paths");
const DIAGNOSTICS_BYTES = 2400;
const SYSTEM_DIRS = /^\/(usr|lib|nix)\/|[\\/](site-packages|node_modules|zephyr-sdk[^\\/]*)[\\/]/;
function readSource(file) {
    try {
        return (0, files_1.readText)(file, 64 * limits_1.MiB) ?? '';
    }
    catch {
        return '';
    }
}
function findLine(files, matches) {
    for (const file of files) {
        const index = readSource(file).split('\n').findIndex(matches);
        if (index >= 0)
            return { file, line: index + 1 };
    }
    return undefined;
}
const hasWord = (line, word) => line.split(/\W+/).includes(word);
exports.hasWord = hasWord;
function absolute(file, { sourceDir, sourceFiles, workDirs }) {
    if (node_path_1.win32.isAbsolute(file))
        return file.startsWith('/') ? (0, node_path_1.resolve)(file) : file;
    const candidates = [...workDirs, sourceDir].map((dir) => (0, node_path_1.resolve)(dir, file));
    return (candidates.find(files_1.isFile) ??
        sourceFiles.find((known) => (0, node_path_1.basename)(known) === file) ??
        (0, node_path_1.resolve)(sourceDir, file));
}
function distance(file, { sourceDir, foreignDirs }) {
    const foreign = foreignDirs.filter((dir) => (0, paths_1.isInside)(dir, file));
    if ((0, paths_1.isInside)(sourceDir, file) && foreign.every((dir) => (0, paths_1.isInside)(dir, sourceDir)))
        return 0;
    return foreign.length > 0 || SYSTEM_DIRS.test(file) || /[\\/]zephyr[\\/]include[\\/]/.test(file) ? 2 : 1;
}
function userPlace(places, layout) {
    return places
        .filter(({ file }) => !file.startsWith('<'))
        .map((place) => ({ ...place, file: absolute(place.file, layout) }))
        .sort((a, b) => distance(a.file, layout) - distance(b.file, layout))[0];
}
const isUserFile = (file, layout) => distance(file, layout) < 2;
exports.isUserFile = isUserFile;
function endOfPreviousLine({ file, line = 0, column = 1 }) {
    const lines = readSource(file).split(/\r?\n/).slice(0, line);
    const indent = /^\s*/.exec(lines.pop() ?? '')?.[0] ?? '';
    if (lines.length !== line - 1 || column > indent.replaceAll('\t', '        ').length + 1)
        return undefined;
    const code = lines.map((text) => text.replace(/\/\/.*|\/\*.*|^\s*(\*( .*|\/|$)|#.*)/, '').trimEnd());
    const index = code.findLastIndex((text) => text !== '');
    const previous = code[index];
    return previous && !/[;{]$/.test(previous)
        ? { file, line: index + 1, column: previous.length + 1 }
        : undefined;
}
function toDiagnostic(finding, layout) {
    const { severity, kind, message, places } = finding;
    const at = userPlace(places, layout);
    const first = userPlace(places.slice(0, 1), layout);
    const lacksSemicolon = at && /expected .*';'/.test(message) && at.file === first?.file;
    const earlier = lacksSemicolon ? endOfPreviousLine(at) : undefined;
    const hint = earlier ? "Add the missing ';' at the end of this line." : finding.hint;
    const origin = first && first.file !== at?.file ? [first.file, first.line].filter(Boolean).join(':') : undefined;
    return {
        severity,
        kind,
        message: (0, text_1.clip)(message, kind === 'unknown' ? 1000 : 400),
        ...(earlier ?? at),
        hint: hint && (0, text_1.clip)(hint, 500),
        origin,
    };
}
function explainOverflow(finding, mapFile, layout) {
    const map = readSource(absolute(mapFile, layout));
    const regions = (0, linker_map_1.parseRegions)(map);
    const region = regions.find(({ name }) => name === finding.subject);
    if (!region)
        return;
    const next = Math.min(...regions.map(({ origin }) => origin).filter((origin) => origin >= region.origin + region.size));
    const largest = (0, linker_map_1.parseMapEntries)(map)
        .filter(({ address }) => address >= region.origin && address < next)
        .sort((a, b) => b.size - a.size)
        .slice(0, 5);
    const sourceName = (object) => (0, node_path_1.basename)(object.replace(/^.*\(|\.(o|obj)\)?$/g, ''));
    const list = largest.map(({ name, size, object }) => `${(0, text_1.clip)(name, 50)} ${size} B (${sourceName(object)})`);
    finding.hint = `${region.name} holds ${region.size} B. Largest: ${list.join(', ')}.`;
    finding.places = largest.slice(0, 1).flatMap(({ name, object }) => {
        const files = layout.sourceFiles.filter((file) => [(0, node_path_1.basename)(file), (0, node_path_1.basename)(file, (0, node_path_1.extname)(file))].includes(sourceName(object)));
        return findLine(files, (line) => (0, exports.hasWord)(line, name)) ?? [];
    });
}
function explainFromFiles(finding, layout, mapFile) {
    const { kind, subject, places } = finding;
    if (kind === 'region_overflow' && mapFile)
        explainOverflow(finding, mapFile, layout);
    if (kind === 'link_multiple' && places.length > 1) {
        const both = places
            .slice(0, 2)
            .map(({ file, line }) => [absolute(file, layout), line].filter(Boolean).join(':'));
        finding.message +=
            both[0] === both[1] ? ', in a header that several files include' : `, at ${both.join(' and ')}`;
    }
    if (kind.startsWith('link_') &&
        subject &&
        !places.some(({ file, line }) => line && (0, exports.isUserFile)(absolute(file, layout), layout))) {
        const named = places.map(({ file }) => absolute(file, layout)).filter((file) => (0, exports.isUserFile)(file, layout));
        const sources = named.length > 0 ? named : layout.sourceFiles.filter((file) => /\.(c|cc|cpp)$/.test(file));
        const at = findLine(sources, (line) => (0, exports.hasWord)(line, subject.replace(/^z_impl_/, '')));
        if (at)
            finding.places = [...places.filter(({ line }) => line), at];
    }
    if (kind === 'cmake' && subject) {
        const lists = layout.sourceFiles.filter((file) => /CMakeLists\.txt$|\.cmake$/.test(file));
        const naming = (name) => findLine(lists, (line) => line.replace(/#.*/, '').includes(name));
        const at = naming(subject) ?? naming((0, node_path_1.basename)(subject));
        if (at)
            finding.places = [at];
    }
}
function toDiagnostics(findings, layout) {
    const seen = new Set();
    const isWarningAbroad = ({ severity, file }) => Number(severity === 'warning' && !(file && (0, exports.isUserFile)(file, layout)));
    const all = findings
        .map((finding) => toDiagnostic(finding, layout))
        .filter(({ severity, kind, message, file, line }) => {
        const where = `${file}:${line}`;
        if (seen.has(where) || seen.has(where + message))
            return false;
        return seen.add(severity === 'error' && line && kind !== 'link_undefined' ? where : where + message);
    })
        .sort((a, b) => isWarningAbroad(a) - isWarningAbroad(b));
    const diagnostics = all.slice(0, Math.max(1, (0, json_1.takeWithin)(all, DIAGNOSTICS_BYTES).length));
    return { diagnostics, diagnostics_omitted: all.length - diagnostics.length || undefined };
}
function describeFailure(what, [first]) {
    if (!first)
        return `${what}. See build_log.`;
    const where = first.file ? `${[first.file, first.line].filter(Boolean).join(':')}: ` : '';
    return `${what}: ${where}${(0, text_1.clip)(first.message.replaceAll('\n', ' '), 160).replace(/\.$/, '')}. See diagnostics.`;
}
