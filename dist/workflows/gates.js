"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.gatesOf = gatesOf;
exports.doubtOf = doubtOf;
exports.findEvidence = findEvidence;
exports.passGate = passGate;
const fields_1 = require("../blueprint/fields");
const walk_1 = require("../jobs/building/walk");
const follow_1 = require("../jobs/follow");
const parameters_1 = require("../jobs/parameters");
const sources_1 = require("../jobs/sources");
const store_1 = require("../jobs/store");
const failure_1 = require("../system/failure");
const gate_subject_1 = require("./gate-subject");
const gates_config_1 = require("./gates-config");
const SHOWN = 5;
const EVIDENCE = {
    build: { kinds: ['build', 'module', 'run'], tools: 'build or start_module_build' },
    tests: { kinds: ['tests'], tools: 'run_tests' },
    run: { kinds: ['run'], tools: 'run_firmware on an app or module' },
};
function gatesOf(project) {
    let gates;
    return (phase) => {
        gates ??= (0, gates_config_1.readGates)(project);
        return gates.get((0, fields_1.phaseKey)(phase)) ?? [];
    };
}
function doubtOf(project, subject) {
    try {
        if (subject.app ?? subject.module_name)
            (0, gate_subject_1.subjectTest)(project, subject);
        return undefined;
    }
    catch (error) {
        return (0, failure_1.toFailure)(error).message;
    }
}
async function findEvidence(context, ids) {
    if (ids.includes('last'))
        await context.connection.lanes.get((0, parameters_1.jobLane)());
    const resolved = new Set(ids.map((id) => (0, follow_1.resolveJobId)(context, id)));
    const jobs = await Promise.all([...resolved].map((id) => (0, store_1.readJob)(context.project, id)));
    return jobs.map(({ id, kind, status, subject }) => ({ build_id: id, kind, status, ...subject }));
}
function describeChange({ kind, subject, finished_at = '' }, changed) {
    const more = changed.length > SHOWN ? ` and ${changed.length - SHOWN} more` : '';
    const names = Buffer.from(changed.slice(0, SHOWN).join(', ')).toString();
    const stale = `is stale: ${names}${more} changed since`;
    const isWhileRunning = (file) => ((0, walk_1.statFile)(file)?.ctimeMs ?? Infinity) <= Date.parse(finished_at);
    if (!changed.every(isWhileRunning))
        return stale;
    const orName = kind === 'module' || subject.module_name ? ", or name it among the target's artifacts" : '';
    return `${stale} it began (if every build writes that, have git ignore it${orName})`;
}
async function objectionTo(project, job, demand, subject) {
    if (!EVIDENCE[demand]?.kinds.includes(job.kind))
        return `is a ${job.kind} job`;
    if (job.status !== 'complete')
        return job.status === 'running' ? 'is still running' : 'failed';
    if (job.kind === 'tests' && !job.result.passed)
        return 'passed no test';
    if (demand === 'run' && job.kind === 'run' && !job.result.looked)
        return 'expected no text';
    const sources = await (0, sources_1.checkSources)(project, job.id);
    if (!sources)
        return 'built nothing from sources';
    if (job.kind === 'module' && !job.result.artifacts?.length)
        return 'produced no artifact (a target can name its artifacts in the config)';
    return ((0, gate_subject_1.subjectTest)(project, subject)(job, sources.dir) ??
        (sources.changed.length > 0 ? describeChange(job, sources.changed) : undefined));
}
async function meetDemand(project, phase, demand, ids, subject) {
    const objections = [];
    for (const id of ids) {
        const objection = await (0, store_1.readJob)(project, id)
            .then((job) => objectionTo(project, job, demand, subject))
            .catch((error) => `cannot be checked (${(0, failure_1.toFailure)(error).message})`);
        if (objection === undefined)
            return;
        objections.push(`Job ${id} ${objection}.`);
    }
    const sentences = [
        `Leaving ${phase} needs a successful ${demand} job on the current sources.`,
        ...objections.slice(0, SHOWN),
        `Call ${EVIDENCE[demand]?.tools}, then pass its build_id as evidence.`,
    ];
    throw new failure_1.Failure('GATE_CLOSED', sentences.join(' '), { phase, needs: demand });
}
async function passGate(project, phase, demands, ids, subject = {}) {
    for (const demand of demands)
        await meetDemand(project, phase, demand, ids, subject);
}
