"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.NO_GATES = void 0;
exports.gateFields = gateFields;
const text_1 = require("../formats/text/text");
const gatekeeper_1 = require("./gatekeeper");
const workflow_1 = require("./workflow");
const IDS_SHOWN = 10;
const JOBS_SHOWN = 5;
exports.NO_GATES = { needs: () => [] };
function describeGate(needs, place, jobs, ruling) {
    if (place === 'left') {
        const isMet = needs.every((demand) => jobs.some((job) => (0, gatekeeper_1.suits)(job, demand)));
        return { needs, state: isMet ? 'passed' : 'bypassed' };
    }
    if (place === 'ahead' || !ruling)
        return { needs, state: 'closed' };
    const reason = ruling.state === 'open' ? undefined : ruling.objections[0];
    return { needs, state: ruling.state, reason: reason && (0, text_1.clip)(reason, 300) };
}
function showJob({ build_id, kind, status, verdict, station, image_checked, simulated, instrumented, }) {
    const outcome = verdict ?? (status === 'complete' ? 'passed' : status);
    return { build_id, kind, verdict: outcome, station, image_checked, simulated, instrumented };
}
function gateFields({ needs, ruling }, name, place, phase, leftOn = phase) {
    const [demands, jobs] = [needs(name), (0, workflow_1.evidenceIn)(phase)];
    const gate = demands.length > 0 ? describeGate(demands, place, (0, workflow_1.evidenceIn)(leftOn), ruling) : undefined;
    if (jobs.length === 0)
        return { gate };
    return {
        gate,
        evidence: jobs.slice(-IDS_SHOWN).map(({ build_id }) => build_id),
        evidence_jobs: jobs.slice(-JOBS_SHOWN).map(showJob),
    };
}
