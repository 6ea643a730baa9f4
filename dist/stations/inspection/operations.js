"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.INSPECTION_OPERATIONS = void 0;
const host_threads_1 = require("../debugger/host-threads");
const core_1 = require("../parts/core");
const memory_use_1 = require("./memory-use");
const threads_1 = require("./threads");
async function threads(held, _args, call) {
    if (held.parts.simulator?.debuggee) {
        const [program, sources] = [await held.debugger.debuggee(call), held.sources(call)];
        return (0, threads_1.describeHostThreads)(await program.look((gdb) => (0, host_threads_1.hostThreads)(gdb, sources)), sources.symbols);
    }
    const target = await held.target(call);
    const { reader, types } = held.sources(call, target);
    return (0, threads_1.describeThreads)(target, { reader, types: await types?.() });
}
async function readEachOnce(held, { accesses }, call) {
    const { core } = await held.target(call);
    return core.together(async () => {
        const data = [];
        for (const { address, bytes } of accesses) {
            call.signal.throwIfAborted();
            const reading = core.readOnce?.(address, bytes) ?? core.read(address, bytes);
            data.push((await reading.catch(core_1.unlessUnmapped))?.toString('hex') ?? null);
        }
        return { data };
    });
}
exports.INSPECTION_OPERATIONS = { threads, readEachOnce, memoryUse: memory_use_1.memoryUse, glanceAtStacks: memory_use_1.glanceAtStacks };
