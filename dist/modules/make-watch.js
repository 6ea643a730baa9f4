"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.MakeWatch = void 0;
const node_path_1 = require("node:path");
const outputs_1 = require("../jobs/building/outputs");
const walk_1 = require("../jobs/building/walk");
const records_1 = require("../system/records");
const PROSE = /\.(md|rst|adoc)$|[\\/](README|LICENSE|COPYING|CHANGELOG|\.git\w+)[^\\/]*$/i;
class MakeWatch {
    file;
    dir;
    inputs;
    log;
    constructor(file, dir, inputs, log) {
        this.file = file;
        this.dir = dir;
        this.inputs = inputs;
        this.log = log;
    }
    async mustRemakeAll(present, isSurelyWatched) {
        const earlier = (0, records_1.readCache)(this.file, ({ watched }) => Array.isArray(watched));
        const found = earlier ? undefined : await present();
        const watched = new Set(earlier?.watched ?? this.fromDir(found?.watched ?? []));
        const isOverlooked = (file) => !PROSE.test(file) &&
            !((0, walk_1.statFile)(file) && (watched.has((0, node_path_1.relative)(this.dir, file)) || isSurelyWatched?.test(file)));
        const owed = earlier?.owed ?? [...this.inputs.changed, ...this.newerThan(found?.made ?? [])].find(isOverlooked);
        if (owed === undefined)
            return false;
        this.store({ watched: [...watched], owed });
        this.log(`Remaking everything, since make may not notice that ${owed} has changed.\n`);
        return true;
    }
    remember(watched) {
        this.store({ watched: this.fromDir(watched) });
    }
    newerThan(made) {
        const timeOf = (file) => (0, walk_1.statFile)(file)?.mtimeMs ?? Number.NaN;
        const builtAt = made.reduce((oldest, file) => Math.min(oldest, timeOf(file) || oldest), Infinity);
        return [...this.inputs.sources.keys()]
            .filter((path) => (0, outputs_1.looksWrittenByHand)(this.dir, path))
            .map((path) => (0, node_path_1.join)(this.dir, path))
            .filter((file) => timeOf(file) > builtAt && !made.includes(file));
    }
    fromDir(files) {
        return files.map((file) => (0, node_path_1.relative)(this.dir, file));
    }
    store(memory) {
        (0, records_1.writeRecord)(this.file, memory, { durable: false });
    }
}
exports.MakeWatch = MakeWatch;
