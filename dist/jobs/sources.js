"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.recordSources = recordSources;
exports.recordOutputs = recordOutputs;
exports.sourcesChangedSince = sourcesChangedSince;
const node_path_1 = require("node:path");
const json_1 = require("../formats/json");
const digest_1 = require("../system/digest");
const files_1 = require("../system/files");
const records_1 = require("../system/records");
const source_files_1 = require("./source-files");
const store_1 = require("./store");
const outputsFile = (project, dir) => (0, node_path_1.join)(project.stateDir, 'outputs', `${(0, digest_1.digest)(dir)}.json`);
function knownOutputs(project, dir) {
    return new Set((0, records_1.readCache)(outputsFile(project, dir), ({ paths }) => Array.isArray(paths))?.paths);
}
const isCompiled = (path) => path.endsWith('.d') || (0, files_1.readRange)(path, 0, 1024).includes(0);
async function recordSources(job, dir) {
    const files = await (0, source_files_1.hashSources)(dir);
    (0, records_1.writeRecord)(job.file('sources.json'), { dir, files: Object.fromEntries(files) });
    return files;
}
async function recordOutputs(job, dir, before, artifacts) {
    const outputs = knownOutputs(job.project, dir);
    const known = outputs.size;
    for (const path of artifacts)
        outputs.add((0, node_path_1.relative)(dir, path).replaceAll(node_path_1.sep, '/'));
    for (const [path, hash] of await (0, source_files_1.hashSources)(dir)) {
        if (!before.has(path) || (before.get(path) !== hash && isCompiled((0, node_path_1.join)(dir, path))))
            outputs.add(path);
    }
    if (outputs.size > known)
        (0, records_1.writeRecord)(outputsFile(job.project, dir), { paths: [...outputs] });
}
async function sourcesChangedSince(project, id) {
    const isWhole = ({ dir, files }) => typeof dir === 'string' && (0, json_1.isObject)(files);
    const sources = (0, records_1.readCache)((0, store_1.jobFile)(project, id, 'sources.json'), isWhole);
    if (!sources)
        return undefined;
    const then = new Map(Object.entries(sources.files));
    const now = await (0, source_files_1.hashSources)(sources.dir);
    const outputs = knownOutputs(project, sources.dir);
    return [...new Set([...then.keys(), ...now.keys()])]
        .filter((path) => then.get(path) !== now.get(path) && !outputs.has(path))
        .map((path) => (0, node_path_1.join)(sources.dir, path));
}
