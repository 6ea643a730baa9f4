"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.SEMICOLON_HINT = void 0;
exports.endOfPreviousLine = endOfPreviousLine;
exports.explainFromFiles = explainFromFiles;
const node_path_1 = require("node:path");
const source_kinds_1 = require("../../formats/build-tools/source-kinds");
const linker_map_1 = require("../../formats/images/linker-map");
const text_1 = require("../../formats/text/text");
const demangle_1 = require("../../system/demangle");
const files_1 = require("../../system/files");
const layout_1 = require("./layout");
const search_1 = require("./search");
function explainOverflow(finding, mapFile, folders) {
    const map = (0, files_1.readOrEmpty)((0, layout_1.absolute)(mapFile, folders));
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
    const inSource = (0, demangle_1.demangle)(largest.map(({ name }) => name));
    const shown = (name) => (0, text_1.clip)(inSource.get(name) ?? name, 50);
    const list = largest.map(({ name, size, object }) => `${shown(name)} ${size} B (${sourceName(object)})`);
    finding.largest = largest[0];
    finding.hint = `${region.name} holds ${region.size} B. Largest: ${list.join(', ')}.`;
    finding.places = largest.slice(0, 1).flatMap(({ name, object }) => {
        const files = folders.sourceFiles.filter((file) => [(0, node_path_1.basename)(file), (0, node_path_1.basename)(file, (0, node_path_1.extname)(file))].includes(sourceName(object)));
        const word = /(\w+)(?:\([^:]*)?$/.exec(inSource.get(name) ?? '')?.[1] ?? name;
        return (0, search_1.findLine)(files, (line) => (0, search_1.hasWord)(line, word)) ?? [];
    });
}
function endOfPreviousLine({ file, line = 0, column = 1, }) {
    const lines = (0, files_1.readOrEmpty)(file).split(/\r?\n/).slice(0, line);
    const indent = /^\s*/.exec(lines.pop() ?? '')?.[0] ?? '';
    if (lines.length !== line - 1 || column > indent.replaceAll('\t', '        ').length + 1)
        return undefined;
    const code = lines.map((text) => text.replace(/\/\/.*|\/\*.*|^\s*(\*( .*|\/|$)|#(?![\w-]+-cells).*)/, '').trimEnd());
    const index = code.findLastIndex((text) => text !== '');
    const previous = code[index];
    return previous && !/[;{]$/.test(previous)
        ? { file, line: index + 1, column: previous.length + 1 }
        : undefined;
}
exports.SEMICOLON_HINT = "Add the missing ';' at the end of this line.";
function explainSemicolon(finding, folders) {
    const at = (0, layout_1.userPlace)(finding.places, folders);
    const isWherePointed = at && at.file === (0, layout_1.userPlace)(finding.places.slice(0, 1), folders)?.file;
    const earlier = isWherePointed ? endOfPreviousLine(at) : undefined;
    if (earlier)
        Object.assign(finding, { places: [earlier], hint: exports.SEMICOLON_HINT });
}
function nameBothDefinitions(finding, folders) {
    const [one, other] = finding.places.map((place) => (0, layout_1.showPlace)({ ...place, file: (0, layout_1.absolute)(place.file, folders) }));
    if (other)
        finding.message +=
            one === other ? ', in a header that several files include' : `, at ${one} and ${other}`;
}
function findUse(finding, symbol, folders) {
    const own = finding.places
        .map((place) => ({ ...place, file: (0, layout_1.absolute)(place.file, folders) }))
        .filter(({ file }) => (0, layout_1.isUserFile)(file, folders));
    if (own.some(({ line }) => line))
        return;
    const { object = '', caller } = finding.kind === 'link_undefined' ? finding : {};
    const sources = folders.sourceFiles.filter((file) => (0, source_kinds_1.isCSource)(file) && (!object.endsWith(')') || object.includes(`(${(0, node_path_1.basename)(file, (0, node_path_1.extname)(file))}.`)));
    const files = own.length > 0 ? own.map(({ file }) => file) : sources;
    const uses = (name) => (0, search_1.findCode)(files, (line) => (0, search_1.hasWord)(line, name));
    const at = uses(symbol.replace(/^z_impl_/, '')) ?? (caller && object.endsWith(')') ? uses(caller) : undefined);
    if (at)
        finding.places = [...finding.places.filter(({ line }) => line), at];
}
function findListing(finding, source, { sourceFiles }) {
    const lists = sourceFiles.filter((file) => /CMakeLists\.txt$|\.cmake$/.test(file));
    const naming = (name) => (0, search_1.findLine)(lists, (line) => line.replace(/#.*/, '').includes(name));
    const at = naming(source) ?? naming((0, node_path_1.basename)(source));
    if (at)
        finding.places = [at];
}
function explainFromFiles(finding, folders, mapFile) {
    if (finding.kind === 'region_overflow' && mapFile)
        explainOverflow(finding, mapFile, folders);
    if (finding.kind === 'link_multiple')
        nameBothDefinitions(finding, folders);
    if (finding.kind === 'link_multiple' || finding.kind === 'link_undefined')
        findUse(finding, finding.subject, folders);
    if (finding.kind === 'cmake' && finding.problem === 'missing_source')
        findListing(finding, finding.subject, folders);
    if (finding.kind === 'compile' && finding.problem === 'missing_semicolon')
        explainSemicolon(finding, folders);
}
