"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.touchBackdated = touchBackdated;
exports.recordSources = recordSources;
exports.recordOutputs = recordOutputs;
exports.sourcesChangedSince = sourcesChangedSince;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const json_1 = require("../formats/json");
const digest_1 = require("../system/digest");
const files_1 = require("../system/files");
const records_1 = require("../system/records");
const backdated_1 = require("./backdated");
const source_files_1 = require("./source-files");
const store_1 = require("./store");
const ANY_CONTENT = '*';
const outputsFile = (project, dir) => (0, node_path_1.join)(project.stateDir, 'outputs', `${(0, digest_1.digest)(dir)}.json`);
const readOutputs = (project, dir) => (0, records_1.readCache)(outputsFile(project, dir), ({ files }) => (0, json_1.isObject)(files));
const knownOutputs = (project, dir) => new Map(Object.entries(readOutputs(project, dir)?.files ?? {}));
function touchBackdated(job, dir, sources) {
    const outputs = readOutputs(job.project, dir);
    const end = (0, files_1.statOf)(outputsFile(job.project, dir))?.mtimeMs;
    if (!outputs || end === undefined)
        return;
    const lastBuild = { start: end, end };
    for (const path of sources.filter((source) => !Object.hasOwn(outputs.files, source))) {
        const file = (0, node_path_1.join)(dir, path);
        if (!(0, backdated_1.isBackdated)(file, lastBuild) || (0, source_files_1.isCompiled)(file))
            continue;
        job.log(`Touching ${file}, which has changed but is older than the last build.\n`);
        (0, node_fs_1.utimesSync)(file, new Date(), new Date());
    }
}
async function recordSources(job, dir) {
    const files = await (0, source_files_1.hashSources)(dir, job.signal);
    (0, records_1.writeRecord)(job.file('sources.json'), { dir, files: Object.fromEntries(files) });
    return files;
}
async function recordOutputs(job, dir, before, artifacts) {
    const outputs = knownOutputs(job.project, dir);
    const named = new Set(artifacts.map((path) => (0, node_path_1.relative)(dir, path).replaceAll(node_path_1.sep, '/')));
    for (const [path, hash] of await (0, source_files_1.hashSources)(dir)) {
        const isRewritten = before.get(path) !== hash && (outputs.has(path) || (0, source_files_1.isCompiled)((0, node_path_1.join)(dir, path)));
        if (named.has(path) || !before.has(path) || isRewritten)
            outputs.set(path, (0, source_files_1.isCompiled)((0, node_path_1.join)(dir, path)) ? ANY_CONTENT : hash);
        else if (![ANY_CONTENT, hash].includes(outputs.get(path) ?? ''))
            outputs.delete(path);
    }
    (0, records_1.writeRecord)(outputsFile(job.project, dir), { files: Object.fromEntries(outputs) });
}
async function sourcesChangedSince(project, id) {
    const isWhole = ({ dir, files }) => typeof dir === 'string' && (0, json_1.isObject)(files);
    const sources = (0, records_1.readCache)((0, store_1.jobFile)(project, id, 'sources.json'), isWhole);
    if (!sources)
        return undefined;
    const then = new Map(Object.entries(sources.files));
    const now = await (0, source_files_1.hashSources)(sources.dir);
    const outputs = knownOutputs(project, sources.dir);
    const isOutput = (path) => outputs.has(path) && (!now.has(path) || [ANY_CONTENT, now.get(path)].includes(outputs.get(path)));
    return [...new Set([...then.keys(), ...now.keys()])]
        .filter((path) => then.get(path) !== now.get(path) && !isOutput(path))
        .map((path) => (0, node_path_1.join)(sources.dir, path));
}
