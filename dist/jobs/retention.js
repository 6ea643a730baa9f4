"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.keepJob = keepJob;
exports.pruneJobs = pruneJobs;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const records_1 = require("../system/records");
const sources_1 = require("./sources");
const store_1 = require("./store");
const EVIDENCE_MARK = 'evidence';
function keepJob(project, id) {
    if (!(0, store_1.isJobId)(id) || !(0, node_fs_1.existsSync)((0, store_1.jobFile)(project, id, 'job.json')))
        return;
    (0, node_fs_1.writeFileSync)((0, store_1.jobFile)(project, id, EVIDENCE_MARK), '');
    for (const part of (0, sources_1.partJobsOf)(project, id))
        keepJob(project, part);
}
function bytesIn(folder) {
    return (0, files_1.listFolder)(folder).reduce((sum, entry) => {
        const path = (0, node_path_1.join)(folder, entry.name);
        return sum + (entry.isDirectory() ? bytesIn(path) : ((0, files_1.statOf)(path)?.size ?? 0));
    }, 0);
}
const storedJob = (project, id) => (0, records_1.readCache)((0, store_1.jobFile)(project, id, 'job.json'), ({ result }) => Boolean(result));
function attemptOf(project, { id, kind, result }) {
    const { steps_digest } = result;
    return [kind, steps_digest, (0, sources_1.sourcesDigest)(project, id)].join();
}
function pruneJobs(project) {
    const isEvidence = (id) => (0, node_fs_1.existsSync)((0, store_1.jobFile)(project, id, EVIDENCE_MARK));
    const newestFirst = (0, store_1.finishedFolders)(project).reverse();
    const evidence = new Set(newestFirst.filter(isEvidence));
    const others = newestFirst.filter((id) => !evidence.has(id));
    let bytes = 0;
    const firstOver = others.findIndex((id, index) => {
        bytes += bytesIn((0, store_1.jobFile)(project, id));
        return index >= limits_1.LIMITS.finishedJobs - 1 || bytes > limits_1.LIMITS.finishedJobsBytes - limits_1.LIMITS.jobLogBytes;
    });
    if (firstOver < 0)
        return;
    let passes;
    const kept = new Set();
    const refutesEvidence = (job) => {
        if (job?.status !== 'failed')
            return false;
        passes ??= new Set([...evidence].flatMap((id) => storedJob(project, id) ?? []).map((pass) => attemptOf(project, pass)));
        const attempt = attemptOf(project, job);
        const failure = `${attempt},${job.code}`;
        return passes.has(attempt) && !kept.has(failure) && Boolean(kept.add(failure));
    };
    for (const id of others.slice(firstOver))
        if (!refutesEvidence(storedJob(project, id)))
            (0, node_fs_1.rmSync)((0, store_1.jobFile)(project, id), { recursive: true, force: true });
}
