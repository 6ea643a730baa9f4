"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.objectionTo = objectionTo;
const gatekeeper_1 = require("../blueprint/gatekeeper");
const walk_1 = require("../jobs/building/walk");
const sources_1 = require("../jobs/sources");
const store_1 = require("../jobs/store");
const api_1 = require("../stations/api");
const context_1 = require("../tool/context");
const gate_subject_1 = require("./gate-subject");
const FILES_SHOWN = 5;
const BUILT_IN_STATIONS = ['host', 'qemu'];
const COMPILE_FAILURES = ['BUILD_FAILED', 'BUILD_TOOL_ERROR'];
function trustsFlash(project, station) {
    try {
        return (0, api_1.findStation)({ project, caller: (0, context_1.localCaller)() }, station).trustFlash === true;
    }
    catch {
        return false;
    }
}
function objectionToImage(project, { result }) {
    const { station, image_checked = !station || BUILT_IN_STATIONS.includes(station) } = result;
    if (image_checked || (station && trustsFlash(project, station)))
        return undefined;
    return `may have watched older firmware: nothing showed that station ${station} started its image (give the station a debugger, or set trust_flash if its flash command can be believed)`;
}
function objectionToResult(project, job, demand) {
    if (!gatekeeper_1.JOB_KINDS[demand].includes(job.kind))
        return `is a ${job.kind} job`;
    if (job.status !== 'complete')
        return job.status === 'running' ? 'is still running' : 'failed';
    if (demand === 'build')
        return job.result.simulated && 'is simulated, which does not show that the real image builds';
    if (job.kind === 'tests' && !job.result.passed)
        return 'passed no test';
    if (job.kind !== 'tests' && job.kind !== 'run')
        return undefined;
    if (job.result.looked === false)
        return 'expected no text or value of the firmware';
    return objectionToImage(project, job);
}
function objectionToProduct(job) {
    if (job.kind === 'module' && !job.result.artifacts?.length)
        return 'produced no artifact (a target can name its artifacts in the config)';
    return undefined;
}
function describeChange({ kind, subject, finished_at = '' }, changed) {
    const more = changed.length > FILES_SHOWN ? ` and ${changed.length - FILES_SHOWN} more` : '';
    const names = Buffer.from(changed.slice(0, FILES_SHOWN).join(', ')).toString();
    const stale = `is stale: ${names}${more} changed since`;
    const isWhileRunning = (file) => ((0, walk_1.statFile)(file)?.ctimeMs ?? Infinity) <= Date.parse(finished_at);
    if (!changed.every(isWhileRunning))
        return stale;
    const orName = kind === 'module' || subject.module_name ? ", or name it among the target's artifacts" : '';
    return `${stale} it began (if every build writes that, have git ignore it${orName})`;
}
function failedTheSame(job, other, demand) {
    if (other.status !== 'failed')
        return false;
    const isSameBuild = ['board', 'build_target'].every((key) => other.subject[key] === job.subject[key]);
    if (other.kind !== 'run' && other.kind !== 'tests')
        return demand === 'build' && isSameBuild && COMPILE_FAILURES.includes(other.code ?? '');
    if (other.kind === 'tests')
        return job.kind === 'tests' && other.subject.path === job.subject.path && Boolean(other.result.failed);
    const { verdict, steps_digest, simulated } = other.result;
    if (verdict === 'build_failed')
        return isSameBuild && Boolean(simulated) === Boolean(job.result.simulated);
    if (job.kind !== 'run' || demand !== 'run' || !verdict)
        return false;
    return (job.result.steps_digest ?? steps_digest) === steps_digest;
}
async function laterFailure(project, job, demand, dir) {
    for (const id of (0, store_1.jobIds)(project)) {
        const other = await (0, store_1.readJob)(project, id).catch(() => undefined);
        const isLater = id > job.id || (other?.finished_at ?? '') > (job.finished_at ?? '~');
        if (!other || !isLater || !failedTheSame(job, other, demand))
            continue;
        const sources = await (0, sources_1.checkSources)(project, id);
        if (sources?.dir === dir && sources.changed.length === 0)
            return id;
    }
    return undefined;
}
async function objectionTo(project, job, demand, subject) {
    const flaw = objectionToResult(project, job, demand);
    if (flaw)
        return { text: flaw };
    const sources = await (0, sources_1.checkSources)(project, job.id);
    if (!sources)
        return { text: 'built nothing from sources' };
    const misfit = objectionToProduct(job) ?? (0, gate_subject_1.subjectTest)(project, subject)(job, sources.dir);
    if (misfit)
        return { text: misfit };
    if (sources.changed.length > 0)
        return { text: describeChange(job, sources.changed), isStale: true };
    const failed = await laterFailure(project, job, demand, sources.dir);
    return failed ? { text: `passed, but the later job ${failed} failed on the same sources` } : undefined;
}
