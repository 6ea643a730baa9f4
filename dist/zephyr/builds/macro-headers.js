"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.macroHeadersIn = macroHeadersIn;
exports.spareUnaffectedObjects = spareUnaffectedObjects;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const c_macros_1 = require("../../formats/build-tools/c-macros");
const file_names_1 = require("../../formats/build-tools/file-names");
const ninja_1 = require("../../formats/build-tools/ninja");
const listed_inputs_1 = require("../../jobs/building/listed-inputs");
const walk_1 = require("../../jobs/building/walk");
const generated_1 = require("../../jobs/built/generated");
const paths_1 = require("../../system/paths");
const folder_1 = require("../folders/folder");
const HEADERS = ['autoconf.h', 'devicetree_generated.h'];
const MAX_CHANGED_MACROS = 500;
const DEFIES_ANALYSIS = / (-g(gdb)?3|-fdebug-macro|"?@)/;
const headersOf = (imageDir) => HEADERS.flatMap((name) => (0, generated_1.generatedHeaderPaths)(imageDir, name));
const readSource = (file) => (0, listed_inputs_1.readList)(file).toString('latin1');
function macroHeadersIn(dir) {
    return (0, folder_1.possibleImageFolders)(dir).flatMap((imageDir) => headersOf(imageDir).flatMap((file) => {
        const stats = (0, walk_1.statFile)(file);
        return stats ? { imageDir, file, text: readSource(file), mtimeMs: stats.mtimeMs } : [];
    }));
}
function changedMacros({ file, text }) {
    const [before, after] = [(0, c_macros_1.macrosOf)(text), (0, c_macros_1.macrosOf)(readSource(file))];
    if (!before || !after)
        return undefined;
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter((name) => before.get(name) !== after.get(name));
    return changed.length > MAX_CHANGED_MACROS ? undefined : changed;
}
class Plan {
    dir;
    log;
    steps;
    commands;
    words = new Map();
    constructor(dir, log) {
        this.dir = dir;
        this.log = log;
        this.steps = (0, ninja_1.stepsInNinjaFile)((0, file_names_1.decodeNames)((0, listed_inputs_1.readList)((0, node_path_1.join)(dir, 'build.ninja'))));
        const listed = JSON.parse((0, listed_inputs_1.askNinja)(dir, 'compdb'));
        this.commands = new Map(listed.map(({ output, command }) => [(0, node_path_1.resolve)(dir, output), command]));
    }
    hasOtherWatcher(header) {
        if (this.steps.some(({ outputs }) => outputs.some((output) => /-stamp[\\/]/.test(output))))
            return true;
        const own = new Set(this.steps.flatMap(({ depfile }) => (depfile ? (0, node_path_1.resolve)(this.dir, depfile) : [])));
        return (0, node_fs_1.readdirSync)(this.dir, { recursive: true, encoding: 'utf8' })
            .filter((path) => /(?<!\.dts)\.d$|[\\/]\.ninja_deps$/.test(path))
            .map((path) => (0, node_path_1.join)(this.dir, path))
            .some((file) => !own.has(file) && (0, listed_inputs_1.readList)(file).includes((0, node_path_1.basename)(header)));
    }
    outputsToRemove(header, changed) {
        const isThatHeader = (path) => path.endsWith((0, node_path_1.basename)(header));
        const steps = this.steps.filter(({ rule, inputs, depfile }) => rule !== 'RERUN_CMAKE' &&
            (inputs.some(isThatHeader) ||
                (depfile && (0, listed_inputs_1.readList)((0, node_path_1.resolve)(this.dir, depfile)).includes((0, node_path_1.basename)(header)))));
        const mayUse = this.useTestFor(changed);
        const { paths, inputs } = this.log;
        const compiled = [...inputs].flatMap(([id, ids]) => {
            const [output = '', ...read] = [id, ...Array.from(ids)].map((each) => paths[each] ?? '');
            return read.some(isThatHeader) && mayUse((0, node_path_1.resolve)(this.dir, output), read) ? output : [];
        });
        const outputs = [...steps.flatMap((step) => step.outputs), ...compiled].map((path) => (0, node_path_1.resolve)(this.dir, path));
        const canRemove = (file) => (0, paths_1.isInside)(this.dir, file) && !(0, walk_1.statFile)(file)?.isDirectory();
        return steps.every(({ rule }) => rule !== 'phony') && outputs.every(canRemove) ? outputs : undefined;
    }
    useTestFor(macros) {
        const names = macros.join(' ');
        const piecesAmong = (words) => [...words].filter((word) => names.includes(word));
        const piecesOfFile = new Map();
        return (output, read) => {
            const command = this.commands.get(output);
            if (!/\.o(bj)?$/.test(output) || !command?.includes(' -MD ') || DEFIES_ANALYSIS.test(command))
                return true;
            const pieces = new Set(piecesAmong(new Set(command.replace(/ -I\S+/g, ' ').match(/\w+/g))));
            for (const path of read) {
                if (!piecesOfFile.has(path))
                    piecesOfFile.set(path, piecesAmong(this.wordsOf(path)));
                for (const piece of piecesOfFile.get(path) ?? [])
                    pieces.add(piece);
            }
            return macros.some((name) => (0, c_macros_1.canSpell)(name, pieces));
        };
    }
    wordsOf(path) {
        const file = (0, node_path_1.resolve)(this.dir, path);
        const read = headersOf(this.dir).includes(file) ? c_macros_1.wordsInMacros : c_macros_1.wordsIn;
        const words = this.words.get(file) ?? read(readSource(file));
        this.words.set(file, words);
        return words;
    }
}
function spareInImage(imageDir, headers, log) {
    const dependencies = (0, ninja_1.parseNinjaDeps)((0, listed_inputs_1.readList)((0, node_path_1.join)(imageDir, '.ninja_deps')));
    if (!dependencies?.paths.length || dependencies.paths.some((path) => path.includes('\ufffd')))
        return;
    const plan = new Plan(imageDir, dependencies);
    for (const header of headers) {
        const { file, mtimeMs } = header;
        const changed = plan.hasOtherWatcher(file) ? undefined : changedMacros(header);
        const outputs = changed && plan.outputsToRemove(file, changed);
        if (!changed || !outputs)
            continue;
        for (const output of outputs)
            (0, node_fs_1.rmSync)((0, file_names_1.encodeName)(output), { force: true });
        (0, node_fs_1.utimesSync)(file, new Date(), mtimeMs / 1000);
        log(`${changed.length} of the macros in ${(0, node_path_1.basename)(file)} changed, and ${outputs.length} outputs may depend on them.\n`);
    }
}
function spareUnaffectedObjects(before, log) {
    const rewritten = before.filter(({ file, mtimeMs }) => ((0, walk_1.statFile)(file)?.mtimeMs ?? 0) > mtimeMs);
    for (const imageDir of new Set(rewritten.map((header) => header.imageDir)))
        spareInImage(imageDir, rewritten.filter((header) => header.imageDir === imageDir), log);
}
