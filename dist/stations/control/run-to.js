"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.runTo = runTo;
const promises_1 = require("node:timers/promises");
const failure_1 = require("../../system/failure");
const goal_1 = require("../debugger/goal");
const trace_1 = require("../debugger/trace");
const target_record_1 = require("../target-record");
const observe_1 = require("./observe");
const target_control_1 = require("./target-control");
const CRASH_POLL_MS = 100;
function describeWhereabouts({ state, location, note }) {
    if (state === 'exited')
        return 'The program has ended.';
    const frame = location?.own_frame ?? location;
    const line = frame?.file ? ` at ${frame.file}:${frame.line}` : '';
    return note ?? `The target is ${state}${frame ? ` in ${frame.function ?? frame.address}${line}` : ''}.`;
}
async function hasEnded(held, since, call) {
    held.parts.checkPresent?.();
    if (held.crashes.since(since).reports().length === 0 &&
        !(await (0, target_control_1.controlOf)(held).deservesLook('routine', call)))
        return false;
    const { state, report } = await (0, observe_1.observe)(held, since, call);
    if (state === 'off')
        throw held.off();
    return report !== undefined || state === 'crashed' || state === 'exited';
}
async function follow(held, trace, since, call) {
    try {
        for (;;) {
            await Promise.race([trace.ended, (0, promises_1.setTimeout)(CRASH_POLL_MS)]);
            call.signal.throwIfAborted();
            if (!trace.isActive || (await hasEnded(held, since, call)))
                return;
        }
    }
    finally {
        await trace.end();
    }
}
async function runTo(held, request, call) {
    const { goal, condition, hits, timeoutS } = request;
    if (request.restart) {
        if (held.parts.probe)
            await held.debugger.program(call);
        await (0, target_control_1.controlOf)(held).restart({ staysHalted: true }, call);
    }
    await held.drain();
    const since = request.restart ? (0, target_record_1.readTargetRecord)(held.station).boot_cursor : held.log.end;
    const trace = await trace_1.StopTrace.start(held, request, { isAtReset: request.restart, afterwards: 'halted', timeoutS }, call);
    await follow(held, trace, since, call);
    const { stops, recorded, failure } = trace;
    if (recorded.length === hits)
        return stops;
    if (failure && !held.off())
        throw new failure_1.Failure(failure.code, failure.message, recorded.length > 0 ? stops : {});
    const diagnosis = await (0, observe_1.diagnose)(held, { since }, call);
    const { note: _, ...facts } = diagnosis;
    if (diagnosis.fault)
        throw new failure_1.Failure('TARGET_CRASHED', `The firmware crashed: ${diagnosis.fault.reason}. See fault; restart: true runs it from its start.`, { ...stops, ...facts });
    const place = describeWhereabouts(diagnosis);
    if (recorded.length > 0)
        return {
            ...stops,
            note: `Only ${recorded.length} of ${hits} stops came. ${place} ${stops.note ?? ''}`.trim(),
        };
    const advice = request.restart || goal.kind === 'step' ? '' : ' If that has happened already, pass restart: true.';
    const time = trace.wasDiverted ? '' : ` in ${timeoutS} s`;
    throw new failure_1.Failure('NOT_REACHED', `${(0, goal_1.describeMiss)(goal, condition)}${time}. ${place}${advice}`, {
        ...stops,
        ...facts,
    });
}
