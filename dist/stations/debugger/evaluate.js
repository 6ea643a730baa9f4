"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.evaluateIn = evaluateIn;
const mi_1 = require("../../formats/gdb/mi");
const text_1 = require("../../formats/text/text");
const budget_1 = require("../../tool/budget");
const validate_1 = require("../../tool/validate");
const core_state_1 = require("../diagnosis/core-state");
const fault_1 = require("../diagnosis/fault");
const stack_1 = require("../gdb/mi/stack");
const values_1 = require("../gdb/mi/values");
const host_threads_1 = require("./host-threads");
const known_stack_1 = require("./known-stack");
const noSuchThread = (name, known) => (0, validate_1.invalidArgument)('thread', `names no thread: "${(0, text_1.clip)(name, 60)}". ${known.length > 0 ? `There are: ${(0, text_1.clip)(known.join(', '), 400)}.` : 'None was found in this firmware.'}`);
function checkFrame(index, frames) {
    if (index >= frames.length)
        throw (0, validate_1.invalidArgument)('frame', `must be below ${frames.length}, the number of frames.`);
}
const ownIndex = (reader, frames) => {
    const own = reader.ownFrame(frames);
    return own ? frames.indexOf(own) : 0;
};
async function stackOfThread(held, target, name, call) {
    const { reader } = held.sources(call);
    const types = await held.debugger.types(call);
    const { threads = [] } = (await (0, core_state_1.threadsOf)(target, { reader, types }, (await (0, core_state_1.lookAt)(target, true)).frames)) ?? {};
    const thread = threads.find((other) => other.name === name);
    if (!thread)
        throw noSuchThread(name, threads.map((other) => other.name));
    return { activations: thread.chain, frames: thread.frames };
}
async function crashedStack(held, target, observe, call) {
    if ((await target.core.stopped())?.reason === 'breakpoint' || !(await (0, core_state_1.lookAt)(target)).fault)
        return undefined;
    const evidence = await observe();
    const fault = await (0, fault_1.faultOf)(evidence, held.sources(call));
    return fault ? (0, known_stack_1.stackOfCrash)(evidence, fault) : undefined;
}
async function selectThread(gdb, name, sources) {
    const { threads } = await (0, host_threads_1.hostThreads)(gdb, sources);
    const thread = threads.find((other) => other.name === name);
    const id = thread?.id ?? (await (0, host_threads_1.gdbThreads)(gdb)).find((other) => other.id === name)?.id;
    if (!id)
        throw noSuchThread(name, threads.map((other) => other.name));
    await gdb.send(`-thread-select ${(0, mi_1.miText)(id)}`);
}
async function evaluateIn(held, request, observe, call) {
    const { expressions, thread } = request;
    const debuggee = await held.debugger.debuggee(call);
    const { reader } = held.sources(call);
    const read = async (gdb, frame) => {
        const values = new values_1.ValueReader(gdb);
        const bytesEach = (0, budget_1.bytesOfShare)(Math.min(0.2, 0.6 / expressions.length));
        return { values: await values.values(expressions, bytesEach), errors: {}, ...values.remarks, frame };
    };
    const inLiveStack = (isHalted) => debuggee.look(async (gdb) => {
        if (thread !== undefined)
            await selectThread(gdb, thread, held.sources(call));
        if (!isHalted && thread === undefined && request.frame === undefined)
            return read(gdb, undefined);
        const frames = await (0, stack_1.listFrames)(gdb);
        const level = request.frame ?? (thread === undefined ? 0 : ownIndex(reader, frames));
        checkFrame(level, frames);
        await (0, stack_1.selectFrame)(gdb, level);
        return read(gdb, frames[level]);
    });
    if (!held.parts.probe)
        return inLiveStack(held.parts.simulator?.isHalted === true);
    const target = await held.target(call);
    const inKnownStack = async (stack) => {
        const index = request.frame ?? ownIndex(reader, stack.frames);
        if (request.frame !== undefined)
            checkFrame(index, stack.frames);
        return (0, known_stack_1.inFrameOf)(debuggee, stack, index, (gdb) => read(gdb, stack.frames[index]));
    };
    if (thread !== undefined) {
        const found = await target.core.paused(async () => inKnownStack(await stackOfThread(held, target, thread, call)));
        if (found)
            return found;
        throw (0, validate_1.invalidArgument)('thread', 'has a stack that gdb cannot follow to that frame. Pass another frame.');
    }
    const crashed = await crashedStack(held, target, observe, call);
    return ((crashed && (await inKnownStack(crashed))) ?? inLiveStack((await target.core.stopped()) !== undefined));
}
