"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Shelf = exports.isFileName = void 0;
const node_path_1 = require("node:path");
const format_error_1 = require("../formats/format-error");
const json_1 = require("../formats/json");
const nearest_1 = require("../formats/nearest");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const fields_1 = require("./fields");
const files_2 = require("./files");
const ARCHIVE_TIME = /-(\d{8}[-T]?\d{6}Z?|\d{4}-\d\d-\d\dT[\d:.-]+Z?|\d{10,13})$/;
const isFileName = (id) => /^[^./\\\0][^/\\\0]{0,199}$/.test(id) && id !== 'index';
exports.isFileName = isFileName;
function recordFiles(folder) {
    return (0, files_1.listFolder)(folder)
        .filter(({ name }) => name.endsWith('.json') && !name.startsWith('.') && name !== 'index.json')
        .map(({ name }) => (0, node_path_1.join)(folder, name));
}
class Shelf {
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
    read(file, archived = false) {
        const document = (0, files_2.readDocument)(file, (value) => {
            if (!(0, json_1.isObject)(value))
                throw new format_error_1.FormatError('it is not a JSON object');
            this.collection.describe(value);
            return value;
        });
        const name = (0, node_path_1.basename)(file, '.json');
        const id = (0, fields_1.textOf)(document?.value.id) ?? (archived ? name.replace(ARCHIVE_TIME, '') : name);
        return document && { id, file, document, archived };
    }
    list() {
        if (this.listing)
            return this.listing;
        const records = new Map();
        const problems = [];
        for (const file of recordFiles((0, node_path_1.join)(this.root, this.collection.folder))) {
            try {
                const stored = this.read(file);
                if (!stored)
                    continue;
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
        }
        this.listing = { records, problems };
        return this.listing;
    }
    find(id) {
        const named = (0, exports.isFileName)(id) ? this.read(this.fileFor(id)) : undefined;
        return named?.id === id ? named : (this.list().records.get(id) ?? this.findArchived(id));
    }
    notFound(id) {
        const { noun, folder } = this.collection;
        const { records, problems } = this.list();
        const unreadable = problems[0] ? ` It may be in an unreadable file, such as ${problems[0].file}.` : '';
        const hint = records.size > 0 ? (0, nearest_1.suggest)(id, [...records.keys()]) : 'Call without an id to list them.';
        return new failure_1.Failure('NOT_FOUND', `There is no ${noun} ${(0, fields_1.quote)(id)} in ${(0, node_path_1.join)(this.root, folder)}. ${hint}${unreadable}`);
    }
    archivedFile(id) {
        this.archive ??= newestCopies(this.collection.archives.flatMap((name) => recordFiles((0, node_path_1.join)(this.root, name))));
        return this.archive.get(id);
    }
    findArchived(id) {
        const file = this.archivedFile(id);
        const stored = file === undefined ? undefined : this.read(file, true);
        return stored && { ...stored, id };
    }
}
exports.Shelf = Shelf;
function newestCopies(files) {
    const copies = files.map((file) => {
        const name = (0, node_path_1.basename)(file, '.json');
        return {
            file,
            id: name.replace(ARCHIVE_TIME, ''),
            time: ARCHIVE_TIME.exec(name)?.[0].replace(/\D/g, '') ?? '',
        };
    });
    copies.sort((a, b) => (a.time < b.time ? -1 : 1));
    const byName = files.map((file) => [(0, node_path_1.basename)(file, '.json'), file]);
    return new Map([...byName, ...copies.map(({ id, file }) => [id, file])]);
}
