"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.inputsInDepsListing = void 0;
exports.parseNinjaDeps = parseNinjaDeps;
exports.inputsInNinjaFile = inputsInNinjaFile;
exports.stepsInNinjaFile = stepsInNinjaFile;
const SIGNATURE = '# ninjadeps\n';
const KNOWN_VERSION = 4;
const IS_DEPENDENCIES = 0x80000000;
const WORD = 4;
function parseNinjaDeps(bytes) {
    const found = { paths: [], inputs: new Map() };
    const start = SIGNATURE.length + WORD;
    if (bytes.length < start)
        return found;
    if (bytes.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE)
        return undefined;
    if (bytes.readUInt32LE(SIGNATURE.length) !== KNOWN_VERSION)
        return undefined;
    for (let at = start; at + WORD <= bytes.length;) {
        const header = bytes.readUInt32LE(at);
        const record = bytes.subarray(at + WORD, at + WORD + (header % IS_DEPENDENCIES));
        if (record.length !== header % IS_DEPENDENCIES || record.length % WORD !== 0)
            break;
        at += WORD + record.length;
        if (header < IS_DEPENDENCIES) {
            found.paths.push(record.toString('utf8', 0, record.length - WORD).replace(/\0{1,3}$/, ''));
            continue;
        }
        const words = new Uint32Array(new Uint8Array(record).buffer);
        found.inputs.set(words[0] ?? 0, words.subarray(3));
    }
    return found;
}
const inputsInDepsListing = (text) => [...new Set(text.match(/(?<=^ {4}).+/gm))];
exports.inputsInDepsListing = inputsInDepsListing;
const PATH = /(?:\$.|[^\s|])+/g;
const unescaped = (word) => word.replace(/\$(.)/g, '$1');
function inputsInNinjaFile(text) {
    const inputs = new Set();
    for (const [, list = ''] of text.replace(/\$\r?\n */g, '').matchAll(/^build .*?[^$]: \S+(.*)/gm))
        for (const word of list.match(PATH) ?? [])
            inputs.add(word);
    return [...inputs].map(unescaped);
}
function stepsInNinjaFile(text) {
    const pathsIn = (list = '') => (list.match(PATH) ?? []).filter((word) => !word.startsWith('${')).map(unescaped);
    const steps = text.replace(/\$\r?\n */g, '').matchAll(/^build (.*?[^$]): (\S+)(.*)((?:\r?\n .*)*)/gm);
    return [...steps].map(([, outputs, rule = '', inputs, variables = '']) => ({
        rule,
        outputs: pathsIn(outputs),
        inputs: pathsIn(inputs),
        depfile: /^ +depfile = (.*)/m.exec(variables)?.map(unescaped)[1],
    }));
}
