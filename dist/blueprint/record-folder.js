"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.RecordFolder = exports.isFileName = void 0;
const node_path_1 = require("node:path");
const format_error_1 = require("../formats/format-error");
const value_1 = require("../formats/json/value");
const nearest_1 = require("../formats/text/nearest");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const pace_1 = require("../system/pace");
const fields_1 = require("./fields");
const files_2 = require("./files");
const IDS_COMPARED = 500;
const BEFORE_TIME = /-(?=\d{4}[\dTZ:._+-]{4,}$)/g;
function copiesById(files) {
    const copies = files.flatMap((file) => {
        const name = (0, node_path_1.basename)(file, '.json');
        const idEnds = [name.length, ...[...name.matchAll(BEFORE_TIME)].map(({ index }) => index)];
        return idEnds.map((end) => ({ file, id: name.slice(0, end), time: name.slice(end).replace(/\D/g, '') }));
    });
    const byId = new Map();
    for (const { id, file } of copies.sort((a, b) => (a.time < b.time ? 1 : -1))) {
        if (!byId.has(id))
            byId.set(id, []);
        byId.get(id)?.push(file);
    }
    return byId;
}
const nameBeforeArchiving = (file) => (0, node_path_1.basename)(file, '.json').replace(/-(\d{4}-\d\d-\d\dT[\d:.-]+Z?|\d{8}-\d{6})$/, '');
const isFileName = (id) => /^[^./\\\0][^/\\\0]{0,199}$/.test(id) && id !== 'index';
exports.isFileName = isFileName;
function recordFiles(folder) {
    return (0, files_1.listFolder)(folder)
        .filter(({ name }) => name.endsWith('.json') && !name.startsWith('.') && name !== 'index.json')
        .map(({ name }) => folder + node_path_1.sep + name);
}
class RecordFolder {
    root;
    collection;
    listing;
    archive;
    constructor(root, collection) {
        this.root = root;
        this.collection = collection;
    }
    fileFor(id) {
        return (0, node_path_1.join)(this.root, this.collection.folder, `${id}.json`);
    }
    files() {
        return recordFiles((0, node_path_1.join)(this.root, this.collection.folder));
    }
    read(file, unnamedId = (0, node_path_1.basename)(file, '.json')) {
        const document = (0, files_2.readDocument)(file, (value) => {
            if (!(0, value_1.isObject)(value))
                throw new format_error_1.FormatError('it is not a JSON object');
            this.collection.describe(value);
            return value;
        });
        return document && { id: (0, fields_1.textOf)(document.value.id) ?? unnamedId, file, document, archived: false };
    }
    async list() {
        if (this.listing)
            return this.listing;
        const records = new Map();
        const problems = [];
        await (0, pace_1.forEachPaced)(this.files(), (file) => {
            try {
                const stored = this.read(file);
                if (!stored)
                    return;
                const twin = records.get(stored.id);
                const [kept, copy] = !twin || file === this.fileFor(stored.id) ? [stored, twin] : [twin, stored];
                records.set(stored.id, kept);
                if (copy) {
                    const error = `${copy.file} has the id of ${kept.file}, and is ignored. Change its id or remove it.`;
                    problems.push({ file: copy.file, code: 'STATE_DAMAGED', error });
                }
            }
            catch (error) {
                problems.push((0, files_2.toProblem)(file, error));
            }
        });
        this.listing = { records, problems };
        return this.listing;
    }
    async find(id) {
        const named = (0, exports.isFileName)(id) ? this.read(this.fileFor(id)) : undefined;
        return named?.id === id ? named : ((await this.list()).records.get(id) ?? this.findArchived(id));
    }
    async notFound(id) {
        const { noun, folder } = this.collection;
        const { records, problems } = await this.list();
        const unreadable = problems[0] ? ` It may be in an unreadable file, such as ${problems[0].file}.` : '';
        const newest = [...records.keys()].slice(-IDS_COMPARED);
        const hint = records.size > 0 ? (0, nearest_1.suggest)(id, newest) : 'Call without an id to list them.';
        return new failure_1.Failure('NOT_FOUND', `There is no ${noun} ${(0, fields_1.quoteValue)(id)} in ${(0, node_path_1.join)(this.root, folder)}. ${hint}${unreadable}`);
    }
    async listWithArchived() {
        const current = await this.list();
        const records = new Map(current.records);
        const problems = [...current.problems];
        await (0, pace_1.forEachPaced)(this.archivedFiles().reverse(), (file) => {
            try {
                const name = nameBeforeArchiving(file);
                const stored = name === 'index' ? undefined : this.read(file, name);
                if (stored && !records.has(stored.id))
                    records.set(stored.id, { ...stored, archived: true });
            }
            catch (error) {
                problems.push((0, files_2.toProblem)(file, error));
            }
        });
        return { records, problems };
    }
    archivedCopies(id) {
        this.archive ??= copiesById(this.archivedFiles());
        return this.archive.get(id) ?? [];
    }
    archivedFiles() {
        return this.collection.archives.flatMap((name) => recordFiles((0, node_path_1.join)(this.root, name)));
    }
    findArchived(id) {
        for (const file of this.archivedCopies(id)) {
            const stored = this.read(file, id);
            if (stored?.id === id)
                return { ...stored, archived: true };
        }
        return undefined;
    }
}
exports.RecordFolder = RecordFolder;
