"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.DEBUGGER_OPERATIONS = exports.evaluate = void 0;
exports.stopsSoFar = stopsSoFar;
const failure_1 = require("../../system/failure");
const evaluate_1 = require("../debugger/evaluate");
const stub_1 = require("../debugger/stub");
const trace_1 = require("../debugger/trace");
const target_record_1 = require("../target-record");
const observe_1 = require("./observe");
const run_to_1 = require("./run-to");
const target_control_1 = require("./target-control");
const CONNECT_MS = 60_000;
const evaluate = (held, request, call) => (0, evaluate_1.evaluateIn)(held, request, () => (0, observe_1.observe)(held, undefined, call), call);
exports.evaluate = evaluate;
async function beginTrace(held, { plan, timeoutS }, call) {
    const options = { isAtReset: true, afterwards: 'running', timeoutS };
    held.debugger.trace = await trace_1.StopTrace.start(held, plan, options, call);
    held.startedAt = performance.now();
}
function stopsSoFar(held) {
    const { trace } = held.debugger;
    if (trace?.failure && (trace.failure.code !== 'DEBUGGER_ERROR' || !held.off()))
        throw trace.failure;
    return trace && { count: trace.recorded.length, isActive: trace.isActive };
}
async function endTrace(held, _args) {
    const { trace } = held.debugger;
    await trace?.end();
    held.debugger.trace = undefined;
    return trace?.stops ?? { stops: [] };
}
async function inviteGdb(held, _args, call) {
    const symbols = held.debugger.symbols();
    if (!held.parts.probe && held.parts.simulator)
        throw new failure_1.Failure('UNSUPPORTED', `A host program needs no station for that. Run: gdb ${symbols.origin.path}`);
    const program = await held.debugger.program(call);
    const { core } = await held.target(call);
    const wasRunning = !(await core.stopped());
    await core.halt();
    const lasting = { env: call.env, signal: new AbortController().signal };
    const stub = new stub_1.Stub(await held.target(call), {
        async reset() {
            await (0, target_control_1.controlOf)(held).restart({ staysHalted: true }, lasting);
            return held.target(lasting);
        },
    });
    const timer = setTimeout(() => stub.hasClient || stub.close(), CONNECT_MS);
    const tidyUp = async () => {
        clearTimeout(timer);
        await stub.close();
        (0, target_record_1.updateTargetRecord)(held.station, { halted: !wasRunning });
        await (wasRunning ? stub.target.core.resume() : stub.target.core.halt());
    };
    stub.left.then(tidyUp).catch(() => { });
    return { program, elf: symbols.path, address: await stub.listen() };
}
exports.DEBUGGER_OPERATIONS = { evaluate: exports.evaluate, runTo: run_to_1.runTo, beginTrace, endTrace, inviteGdb };
