"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Reference = exports.Index = void 0;
const search_1 = require("../../formats/text/search");
const digest_1 = require("../../system/digest");
const reading_1 = require("./reading");
const roots_1 = require("./roots");
const store_1 = require("./store");
function tableOf(entries) {
    const numbers = new Map();
    for (const { source } of entries)
        if (!numbers.has(source))
            numbers.set(source, numbers.size);
    return {
        names: entries.map(({ name }) => name),
        texts: entries.map(({ name, summary, keywords }) => summary === undefined ? '' : (0, search_1.searchText)(name, summary, keywords)),
        sourceOf: entries.map(({ source }) => numbers.get(source) ?? 0),
        sources: [...numbers.keys()].map((source) => JSON.stringify(source)),
    };
}
class Index {
    tables;
    constructor(tables) {
        this.tables = tables;
    }
    get names() {
        return [].concat(...this.tables.map(({ names }) => names));
    }
    has(name) {
        return this.tables.some(({ names }) => names.includes(name));
    }
    sourcesOf(name) {
        const found = [];
        for (const { names, sourceOf, sources } of this.tables)
            for (let row = names.indexOf(name); row >= 0; row = names.indexOf(name, row + 1))
                found.push(JSON.parse(sources[sourceOf[row] ?? 0] ?? 'null'));
        return found;
    }
}
exports.Index = Index;
class Reference {
    zephyrBase;
    others;
    project;
    indexes = new Map();
    constructor(zephyrBase, others, project) {
        this.zephyrBase = zephyrBase;
        this.others = others;
        this.project = project;
    }
    get roots() {
        return [(0, roots_1.zephyrRoot)(this.zephyrBase), ...this.others];
    }
    of(subject) {
        const index = this.indexes.get(subject) ??
            new Index([
                this.table(subject, 'zephyr', [(0, roots_1.zephyrRoot)(this.zephyrBase)]),
                this.table(subject, 'others', this.others),
            ]);
        this.indexes.set(subject, index);
        return index;
    }
    kept(name, key, make) {
        const fullName = `${name}-${(0, digest_1.digest)(this.zephyrBase)}`;
        const reading = new reading_1.NotingReader();
        return ((0, store_1.recall)(this.project, fullName, key) ?? (0, store_1.remember)(this.project, fullName, key, reading, make(reading)));
    }
    table(subject, part, roots) {
        return this.kept(`${subject.kind}-${part}`, (0, digest_1.digest)(JSON.stringify(roots)), (reading) => tableOf(subject.entriesIn(roots, reading, this.zephyrBase)));
    }
}
exports.Reference = Reference;
