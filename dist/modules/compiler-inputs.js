"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.CompilerInputs = void 0;
exports.wildcardsOutside = wildcardsOutside;
const node_fs_1 = require("node:fs");
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const depfile_1 = require("../formats/build-tools/depfile");
const file_names_1 = require("../formats/build-tools/file-names");
const link_line_1 = require("../formats/build-tools/link-line");
const source_kinds_1 = require("../formats/build-tools/source-kinds");
const sub_makes_1 = require("../formats/build-tools/sub-makes");
const format_error_1 = require("../formats/format-error");
const elf_1 = require("../formats/images/elf");
const line_table_1 = require("../formats/images/line-table");
const listed_inputs_1 = require("../jobs/building/listed-inputs");
const walk_1 = require("../jobs/building/walk");
const paths_1 = require("../system/paths");
const MAX_MENTIONS = 5000;
const MENTION = /(?:\.\.\/|(?<=^|[\s"'=,]|-T)\/)[\w./+@-]*\.(?:lds?|icf|sct|a|o|c|cc|cpp|cxx|[sS]|py|sh|pl)(?![\w./-])/g;
const WILDCARD = /((?:\.\.\/[\w./*-]{0,200}\/|\.\.\/)?)(\*\.(?:c|cc|cpp|cxx|[sS]))\b/g;
const SEARCH = /\bfind +([^\s-]\S*).{0,200}?(\*\.(?:c|cc|cpp|cxx|[sS]))\b/g;
const KEEPS_LISTS = /-MM?D\b|^(cmake|ninja|west|meson|idf\.py|cargo) /;
function sourcesNamedBy(program) {
    const bytes = (0, listed_inputs_1.readList)(program);
    try {
        return (0, elf_1.isElf)(bytes) ? (0, line_table_1.sourcesInLineTables)((0, elf_1.parseElf)(bytes)) : [];
    }
    catch (error) {
        if (error instanceof format_error_1.FormatError)
            return [];
        throw error;
    }
}
function wildcardsOutside(dir, rules, read) {
    const folders = [...new Set(read.filter(source_kinds_1.isCompiledSource).map(node_path_1.dirname))].filter((each) => !(0, paths_1.isInside)(dir, each));
    const patterns = [...rules.matchAll(WILDCARD)].flatMap(([, start = '', name = '']) => {
        if (start.startsWith('../'))
            return (0, node_path_1.resolve)(dir, start, name);
        return folders.map((folder) => (0, node_path_1.join)(folder, name));
    });
    const searched = [...rules.matchAll(SEARCH)].flatMap(([, top = '', name = '']) => (top.includes('$') ? folders : [(0, node_path_1.resolve)(dir, top)]).map((folder) => (0, node_path_1.join)(folder, '**', name)));
    return [...new Set([...patterns, ...searched])].filter((pattern) => !(0, paths_1.isInside)(dir, pattern));
}
class CompilerInputs {
    dir;
    lists;
    subMakes = new sub_makes_1.SubMakes();
    mentioned = new Set();
    constructor(dir, scratch) {
        this.dir = dir;
        const stem = scratch.includes(' ')
            ? (0, node_path_1.join)((0, node_os_1.tmpdir)(), `bringup-${(0, node_path_1.basename)(scratch)}`)
            : (0, node_path_1.join)(scratch, 'read');
        this.lists = { gcc: `${stem}.d`, clang: `${stem}.txt` };
    }
    environment(rules) {
        this.readLine(rules);
        if (KEEPS_LISTS.test(rules))
            return {};
        return {
            DEPENDENCIES_OUTPUT: this.lists.gcc,
            CC_PRINT_HEADERS: '1',
            CC_PRINT_HEADERS_FILE: this.lists.clang,
            CCACHE_DISABLE: '1',
        };
    }
    readLine(line) {
        this.subMakes.read(line);
        for (const path of [...(line.match(MENTION) ?? []), ...(0, link_line_1.filesOfLinkOptions)(line)])
            if (this.mentioned.size < MAX_MENTIONS)
                this.mentioned.add(path);
    }
    collect(programs, listed) {
        const take = (list) => {
            const text = (0, file_names_1.decodeNames)((0, listed_inputs_1.readList)(list));
            (0, node_fs_1.rmSync)(list, { force: true });
            return text;
        };
        const paths = new Set([
            ...listed,
            ...this.mentioned,
            ...(0, depfile_1.pathsInDepfile)(take(this.lists.gcc)),
            ...take(this.lists.clang).split(/\r?\n/),
            ...programs.flatMap(sourcesNamedBy),
        ]);
        const workDirs = [this.dir, ...this.subMakes.entered];
        const candidates = new Set([...paths].flatMap((path) => workDirs.map((folder) => (0, node_path_1.resolve)(folder, path))));
        return [...candidates].filter((file) => (0, walk_1.statFile)(file)?.isFile());
    }
}
exports.CompilerInputs = CompilerInputs;
