"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.DEBUGGER_OPERATIONS = void 0;
const failure_1 = require("../../system/failure");
const evaluate_1 = require("../debugger/evaluate");
const stub_1 = require("../debugger/stub");
const trace_1 = require("../debugger/trace");
const target_record_1 = require("../target-record");
const observe_1 = require("./observe");
const restart_1 = require("./restart");
const run_to_1 = require("./run-to");
const CONNECT_MS = 60_000;
const evaluate = (held, request, call) => (0, evaluate_1.evaluate)(held, request, () => (0, observe_1.observe)(held, undefined, call), call);
async function beginTrace(held, { plan, timeoutS }, call) {
    const options = { isAtReset: true, afterwards: 'running', timeoutS };
    held.debugger.trace = await trace_1.Trace.start(held, plan, options, call);
}
async function traceProgress({ debugger: { trace }, parts }, _args) {
    if (trace?.failure && (trace.failure.code !== 'DEBUGGER_ERROR' || !parts.simulator?.off()))
        throw trace.failure;
    return { count: trace?.recorded.length ?? 0, isActive: trace?.isActive === true };
}
async function endTrace({ debugger: { trace } }, _args) {
    await trace?.end();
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
            await (0, restart_1.restart)(held, { staysHalted: true }, lasting);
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
exports.DEBUGGER_OPERATIONS = { evaluate, runTo: run_to_1.runTo, beginTrace, traceProgress, endTrace, inviteGdb };
