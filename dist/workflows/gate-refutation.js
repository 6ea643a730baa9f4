"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.findRefutation = findRefutation;
exports.findRefutationOfScenario = findRefutationOfScenario;
const sources_1 = require("../jobs/sources");
const store_1 = require("../jobs/store");
const BUILD_FAILURES = ['BUILD_FAILED', 'BUILD_TOOL_ERROR'];
function didNotBuild(job) {
    if (job.kind === 'run')
        return job.result.verdict === 'build_failed';
    return job.kind !== 'tests' && BUILD_FAILURES.includes(job.code ?? '');
}
const failsTestsOf = (failure, pass) => failure.kind === 'tests' && Boolean(failure.result.failed) && failure.subject.path === pass.subject.path;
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
    const isPartial = pass.subject.filter || (failure.subject.board && !pass.subject.board);
    if (demand === 'tests')
        return failsTestsOf(failure, pass) && !failure.subject.filter && Boolean(isPartial);
    const isOtherTarget = failure.subject.build_target === 'default' && pass.subject.build_target !== 'default';
    const cause = failure.result.diagnostics?.[0]?.kind ?? '';
    return demand === 'build' && isOtherTarget && didNotBuild(failure) && /^(compile|link)/.test(cause);
}
const isLater = (job, than) => job.id > than.id || Date.parse(job.finished_at ?? '') > Date.parse(than.finished_at ?? '');
async function findRefutation(project, pass, demand, dir) {
    for (const id of (0, store_1.jobIds)(project)) {
        const job = await (0, store_1.readJob)(project, id).catch(() => undefined);
        if (job?.status !== 'failed')
            continue;
        if (!(isLater(job, pass) && isOfSameWork(job, pass, demand)) && !isOfMoreWork(job, pass, demand))
            continue;
        const sources = await (0, sources_1.checkSources)(project, id);
        if (sources?.dir === dir && sources.changed.length === 0)
            return id;
    }
    return undefined;
}
async function findRefutationOfScenario(project, tests) {
    for (const id of (0, sources_1.partJobsOf)(project, tests.id)) {
        const part = await (0, store_1.readJob)(project, id);
        const sources = part.kind === 'run' && (await (0, sources_1.checkSources)(project, id));
        const failed = sources && (await findRefutation(project, part, 'run', sources.dir));
        if (failed)
            return failed;
    }
    return undefined;
}
