"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.findRefutation = findRefutation;
const sources_1 = require("../jobs/sources");
const store_1 = require("../jobs/store");
const paths_1 = require("../system/paths");
const gate_parts_1 = require("./gate-parts");
const BUILD_FAILURES = ['BUILD_FAILED', 'BUILD_TOOL_ERROR'];
function didNotBuild(job) {
    if (job.kind === 'run')
        return job.result.verdict === 'build_failed';
    return job.kind !== 'tests' && BUILD_FAILURES.includes(job.code ?? '');
}
const isWider = ({ subject: one }, { subject: other }) => Boolean(one.path && other.path && one.path !== other.path && (0, paths_1.isInside)(one.path, other.path));
const failsTestsOf = (failure, pass) => failure.kind === 'tests' &&
    Boolean(failure.result.failed) &&
    (failure.subject.path === pass.subject.path || isWider(failure, pass) || isWider(pass, failure));
const isBeyondSubject = (failure, pass, { folder }) => folder !== undefined &&
    isWider(failure, pass) &&
    (0, paths_1.isInside)((0, paths_1.realPath)(pass.subject.path ?? ''), (0, paths_1.realPath)(folder));
function isOfSameWork(failure, pass, demand) {
    if (demand === 'tests')
        return failsTestsOf(failure, pass);
    if (didNotBuild(failure))
        return (['board', 'build_target'].every((key) => failure.subject[key] === pass.subject[key]) &&
            Boolean(failure.result.simulated) === Boolean(pass.result.simulated) &&
            String(failure.result.instrumented) === String(pass.result.instrumented));
    if (demand !== 'run' || failure.kind !== 'run' || pass.kind !== 'run')
        return false;
    const { verdict, steps_digest } = failure.result;
    return Boolean(verdict) && (pass.result.steps_digest ?? steps_digest) === steps_digest;
}
function isOfMoreWork(failure, pass, demand) {
    const isPartial = pass.subject.filter || isWider(failure, pass) || (failure.subject.board && !pass.subject.board);
    if (demand === 'tests')
        return failsTestsOf(failure, pass) && !failure.subject.filter && Boolean(isPartial);
    const isOtherTarget = failure.subject.build_target === 'default' && pass.subject.build_target !== 'default';
    const cause = failure.result.diagnostics?.[0]?.kind ?? '';
    return demand === 'build' && isOtherTarget && didNotBuild(failure) && /^(compile|link)/.test(cause);
}
const isSanitized = ({ result }) => result.instrumented?.includes('memory') === true;
const runCount = ({ result }) => Object.values(result.runs ?? {}).reduce((sum, count) => sum + count, 0);
function wasHarder(failure, pass) {
    if (didNotBuild(failure))
        return false;
    const wasReal = failure.kind === 'run' && !failure.result.simulated && failure.subject.board === pass.subject.board;
    return ((isSanitized(failure) && !isSanitized(pass)) ||
        runCount(failure) > Math.max(1, runCount(pass)) ||
        (wasReal && Boolean(pass.result.simulated)));
}
const isLater = (job, than) => job.id > than.id || Date.parse(job.finished_at ?? '') > Date.parse(than.finished_at ?? '');
function isOfLeftOutScenario(failure, { parts }, all) {
    if (failure.kind !== 'run' || !failure.subject.scenario || !failure.result.verdict)
        return false;
    const isOfScenario = ({ subject }) => ['scenario', 'app', 'module_name'].every((key) => subject[key] === failure.subject[key]);
    const makesUp = (job) => job.status === 'complete' &&
        isLater(job, failure) &&
        isOfSameWork(failure, job, 'run') &&
        !wasHarder(failure, job);
    return !parts.some(isOfScenario) && !all.filter(isOfScenario).some(makesUp);
}
async function findRefutation(project, pass, scope) {
    const { job, parts, demand } = pass;
    const read = await Promise.all((0, store_1.jobIds)(project).map((id) => (0, store_1.readJob)(project, id).catch(() => undefined)));
    const all = read.flatMap((each) => each ?? []);
    const isOfSameFolder = (one, other) => (0, sources_1.sourceFolderOf)(project, one.id) === (0, sources_1.sourceFolderOf)(project, other.id);
    const refutes = (failure, done, as) => ((isLater(failure, done) || wasHarder(failure, done)) && isOfSameWork(failure, done, as)) ||
        isOfMoreWork(failure, done, as);
    const refutesWhole = (failure) => refutes(failure, job, demand) &&
        (failure.subject.path === job.subject.path
            ? isOfSameFolder(failure, job)
            : !isBeyondSubject(failure, job, scope));
    const runs = parts.filter(({ kind }) => kind === 'run');
    const refutesScenario = (failure) => runs.some((run) => refutes(failure, run, 'run') && isOfSameFolder(failure, run)) ||
        (isOfLeftOutScenario(failure, pass, all) && runs.some((run) => isOfSameFolder(failure, run)));
    for (const failure of all) {
        if (failure.status !== 'failed' || !(refutesWhole(failure) || refutesScenario(failure)))
            continue;
        const isFresh = (await (0, sources_1.checkSources)(project, failure.id))?.changed.length === 0;
        if (isFresh && !(0, gate_parts_1.hasOtherCommand)(project, [failure, ...(await (0, gate_parts_1.readPartJobs)(project, failure))]))
            return failure.id;
    }
    return undefined;
}
