"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.objectionTo = objectionTo;
const gatekeeper_1 = require("../blueprint/gatekeeper");
const walk_1 = require("../jobs/building/walk");
const sources_1 = require("../jobs/sources");
const api_1 = require("../stations/api");
const context_1 = require("../tool/context");
const gate_parts_1 = require("./gate-parts");
const gate_refutation_1 = require("./gate-refutation");
const gate_subject_1 = require("./gate-subject");
const FILES_SHOWN = 5;
const BUILT_IN_STATIONS = ['host', 'qemu'];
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
    if (demand === 'build' && job.result.instrumented)
        return 'is instrumented, which does not show that the real image builds';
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
    const { build_target: target = 'default' } = job.subject;
    const isProduct = job.module?.is_product ?? (target === 'default' || job.image !== undefined);
    if (isProduct)
        return undefined;
    const cure = target === 'default'
        ? 'declare it in the config'
        : 'build the default target, or declare this one in the config';
    return `built the target ${target}, which is not known to make the module's product (${cure})`;
}
function objectionToSubject(project, scope, { job, parts, demand }) {
    const proofs = parts.filter((part) => part.status === 'complete' && (part.kind !== 'run' || part.result.looked));
    const misfits = (proofs.length > 0 ? proofs : [job]).map((each) => scope.misfit(each, (0, sources_1.sourceFolderOf)(project, each.id) ?? '', demand));
    return misfits.includes(undefined) ? undefined : misfits[0];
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
async function objectionTo(project, job, demand, subject) {
    const flaw = objectionToResult(project, job, demand);
    if (flaw)
        return { text: flaw };
    const sources = await (0, sources_1.checkSources)(project, job.id);
    if (!sources)
        return { text: 'built nothing from sources' };
    const scope = (0, gate_subject_1.scopeOf)(project, subject);
    const parts = await (0, gate_parts_1.readPartJobs)(project, job);
    const pass = { job, parts, demand };
    const misfit = objectionToProduct(job) ?? objectionToSubject(project, scope, pass);
    if (misfit)
        return { text: misfit };
    if (sources.changed.length > 0)
        return { text: describeChange(job, sources.changed), isStale: true };
    if ((0, gate_parts_1.hasOtherCommand)(project, [job, ...parts]))
        return { text: "is stale: the target's command in the config changed since", isStale: true };
    const failed = await (0, gate_refutation_1.findRefutation)(project, pass, scope);
    return failed ? { text: `passed, but job ${failed} failed on the same sources` } : undefined;
}
