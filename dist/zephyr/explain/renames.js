"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.adviseUnknownName = void 0;
exports.migrationGuide = migrationGuide;
exports.adviseRename = adviseRename;
exports.adviseChangedCall = adviseChangedCall;
exports.noteOfChange = noteOfChange;
const node_path_1 = require("node:path");
const nearest_1 = require("../../formats/text/nearest");
const text_1 = require("../../formats/text/text");
const files_1 = require("../../system/files");
const zephyr_version_1 = require("../../system/zephyr-version");
const TELLS_OF_CHANGE = /renam|replac|remov|deprecat|\bmov(ed|ing)|merged|dropped|favou?r|instead|supersed|\buse\b|\bnow\b|chang|[-=]>|\|.*\|| - |` \(:[ck]/i;
const STARTS_NOTE = /^\s*($|\* |\||\+[-=])/;
const QUOTED = /``(.+?)``|:[\w:-]+:`~?(.+?)(?:\s*<.*>)?`/g;
const plainName = (quoted) => quoted.replace(/^(#include )?<|>$|\(\)$|^include\/|=.*$/g, '');
const namesIn = (text) => [...text.matchAll(QUOTED)].map(([, literal, role]) => plainName(literal ?? role ?? ''));
function documents(zephyrBase) {
    const dir = (0, node_path_1.join)(zephyrBase, 'doc/releases');
    const names = (0, files_1.listFolder)(dir)
        .map(({ name }) => name)
        .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
    return ['migration-guide-', 'release-notes-'].flatMap((kind) => names.flatMap((name) => (name.startsWith(kind) ? (0, node_path_1.join)(dir, name) : [])));
}
function migrationGuide(zephyrBase) {
    const guides = documents(zephyrBase).filter((file) => (0, node_path_1.basename)(file).startsWith('migration-guide-'));
    const version = (0, zephyr_version_1.releaseOf)(zephyrBase)?.join('.');
    return guides.find((file) => file.endsWith(`-${version}.rst`)) ?? guides[0];
}
function notesOn(name, zephyrBase) {
    return documents(zephyrBase).flatMap((file) => {
        const whole = (0, files_1.readOrEmpty)(file);
        const lines = whole.includes(name) ? whole.split(/\r?\n/) : [];
        return lines.flatMap((line, index) => {
            if (!line.includes(name) || /^[*-] :github:/.test(line) || !namesIn(line).includes(name))
                return [];
            const start = lines.findLastIndex((other, at) => at <= index && STARTS_NOTE.test(other));
            const end = lines.findIndex((other, at) => at > index && STARTS_NOTE.test(other));
            const text = lines
                .slice(Math.max(start, 0), end < 0 ? undefined : end)
                .join(' ')
                .replace(/\s+/g, ' ')
                .trim();
            return TELLS_OF_CHANGE.test(text) ? { where: `${file}:${index + 1}`, text } : [];
        });
    });
}
function quote({ where, text }, name) {
    const plain = text.replace(/\s*\(:github:.*?\)/g, '').replace(QUOTED, '$1$2');
    const start = plain.lastIndexOf('. ', plain.indexOf(name));
    return `${where} says: "${(0, text_1.clip)(plain.slice(start < 0 ? 0 : start + 2).replace(/^\* /, ''), 260)}"`;
}
function listedWith(name, text) {
    const lists = [];
    let end = 0;
    for (const { 0: quoted, index } of text.matchAll(QUOTED)) {
        if (end === 0 || !/^,? (and |or )?$/.test(text.slice(end, index)))
            lists.push([]);
        lists.at(-1)?.push(...namesIn(quoted));
        end = index + quoted.length;
    }
    return lists.find((list) => list.includes(name)) ?? [];
}
function likeness(one, other) {
    const words = (name) => name.toLowerCase().split(/[^a-z\d]+/);
    const [ones, others] = [words(one), words(other)];
    const shared = ones.filter((word) => others.some((each) => each.startsWith(word) || word.startsWith(each)));
    return shared.length / Math.max(ones.length, others.length);
}
function adviseRename(name, exists, zephyrBase, inFull = (newName) => newName) {
    const notes = notesOn(name, zephyrBase);
    if (!notes[0] || exists(name))
        return undefined;
    const [best] = notes
        .flatMap((note) => {
        const names = namesIn(note.text);
        const fellows = listedWith(name, note.text);
        const position = names.indexOf(name);
        const score = (other, index) => likeness(name, other) + (index > position ? 0.5 / (index - position + 3) + 0.3 : 0);
        return names.flatMap((other, index) => !fellows.includes(other) && exists(other) ? { note, other, score: score(other, index) } : []);
    })
        .sort((a, b) => b.score - a.score);
    return best
        ? `Use ${inFull(best.other)}. ${quote(best.note, name)}`
        : `This Zephyr no longer has it. ${quote(notes[0], name)}`;
}
const adviseUnknownName = (name, known, zephyrBase, prefix = '') => adviseRename(name, (other) => known.includes(other), zephyrBase) ??
    (0, nearest_1.didYouMean)((0, nearest_1.nearest)(name, known).map((other) => prefix + other));
exports.adviseUnknownName = adviseUnknownName;
function adviseChangedCall(name, zephyrBase) {
    const note = notesOn(name, zephyrBase).find(({ text }) => /argument|parameter|signature/i.test(text));
    return note && quote(note, name);
}
function noteOfChange(name, zephyrBase) {
    const [note] = notesOn(name, zephyrBase);
    const names = namesIn(note?.text ?? '').sort((a, b) => likeness(name, b) - likeness(name, a));
    return note && { quote: quote(note, name), names };
}
