"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.originOf = exports.gatesOf = exports.keepJob = void 0;
exports.doubtOf = doubtOf;
exports.findEvidence = findEvidence;
exports.judgeGate = judgeGate;
const follow_1 = require("../jobs/follow");
const parameters_1 = require("../jobs/parameters");
const store_1 = require("../jobs/store");
const failure_1 = require("../system/failure");
const gate_objections_1 = require("./gate-objections");
const gate_subject_1 = require("./gate-subject");
var retention_1 = require("../jobs/retention");
Object.defineProperty(exports, "keepJob", { enumerable: true, get: function () { return retention_1.keepJob; } });
var gate_origin_1 = require("./gate-origin");
Object.defineProperty(exports, "gatesOf", { enumerable: true, get: function () { return gate_origin_1.gatesOf; } });
Object.defineProperty(exports, "originOf", { enumerable: true, get: function () { return gate_origin_1.originOf; } });
function doubtOf(project, subject) {
    try {
        if (subject.app ?? subject.module_name)
            (0, gate_subject_1.scopeOf)(project, subject);
        return undefined;
    }
    catch (error) {
        return (0, failure_1.toFailure)(error).message;
    }
}
function toEvidence({ id, kind, status, subject, result }, opened = []) {
    const { verdict, station, image_checked, simulated, instrumented } = result;
    return {
        build_id: id,
        kind,
        status,
        ...subject,
        verdict: verdict ?? undefined,
        station: station ?? undefined,
        image_checked,
        simulated: simulated ? true : undefined,
        instrumented: instrumented ? true : undefined,
        opened,
    };
}
async function findEvidence(context, ids) {
    if (ids.includes('last'))
        await context.connection.lanes.get((0, parameters_1.jobLane)());
    const resolved = new Set(ids.map((id) => (0, follow_1.resolveJobId)(context, id)));
    return Promise.all([...resolved].map(async (id) => toEvidence(await (0, store_1.readJob)(context.project, id))));
}
async function judgeDemand(project, { jobIds, subject }, needs) {
    const objections = [];
    for (const id of jobIds) {
        try {
            const job = await (0, store_1.readJob)(project, id);
            const objection = await (0, gate_objections_1.objectionTo)(project, job, needs, subject);
            if (!objection)
                return { state: 'open', evidence: [toEvidence(job, [needs])] };
            objections.push({ ...objection, text: `Job ${id} ${objection.text}.` });
        }
        catch (error) {
            objections.push({ text: `Job ${id} cannot be checked (${(0, failure_1.toFailure)(error).message}).` });
        }
    }
    objections.sort((a, b) => Number(b.isStale ?? false) - Number(a.isStale ?? false));
    const state = objections[0]?.isStale ? 'stale' : 'closed';
    return { state, needs, objections: objections.map(({ text }) => text) };
}
async function judgeGate(project, gate) {
    const evidence = [];
    for (const demand of gate.demands) {
        const ruling = await judgeDemand(project, gate, demand);
        if (ruling.state !== 'open')
            return ruling;
        evidence.push(...ruling.evidence);
    }
    return { state: 'open', evidence };
}
