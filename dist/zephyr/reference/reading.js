"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.NotingReader = exports.isUnchanged = void 0;
const node_path_1 = require("node:path");
const walk_1 = require("../../jobs/building/walk");
const files_1 = require("../../system/files");
const glob_1 = require("../../system/glob");
const MAX_DEPTH = 12;
const isUnchanged = (times) => times.every(([path, time]) => (0, walk_1.changeTimeOf)(path) === time);
exports.isUnchanged = isUnchanged;
class NotingReader {
    seen = new Map();
    get times() {
        return [...this.seen];
    }
    watch(path) {
        const time = this.seen.get(path) ?? (0, walk_1.changeTimeOf)(path);
        if (time > 0 || !this.seen.has((0, node_path_1.dirname)(path)))
            this.seen.set(path, time);
        return path;
    }
    text(file) {
        return (0, files_1.readOrEmpty)(this.watch(file));
    }
    glob(pattern) {
        if (!pattern.includes('*'))
            return [pattern];
        for (let folders = (0, node_path_1.dirname)(pattern);; folders = (0, node_path_1.dirname)(folders)) {
            for (const folder of (0, glob_1.globEntries)('', folders).filter(files_1.isFolder))
                this.watch(folder);
            if (!folders.includes('*'))
                return (0, glob_1.glob)('', pattern);
        }
    }
    find(dir, name, { outermost = false, depth = 0 } = {}) {
        const entries = (0, files_1.listFolder)(this.watch(dir)).filter((entry) => !entry.name.startsWith('.'));
        const files = entries.flatMap((entry) => !entry.isDirectory() && name.test(entry.name) ? (0, node_path_1.join)(dir, entry.name) : []);
        if (depth === MAX_DEPTH || (outermost && files.length > 0))
            return files;
        const deeper = entries
            .filter((entry) => entry.isDirectory())
            .flatMap((entry) => this.find((0, node_path_1.join)(dir, entry.name), name, { outermost, depth: depth + 1 }));
        return [...files, ...deeper];
    }
}
exports.NotingReader = NotingReader;
