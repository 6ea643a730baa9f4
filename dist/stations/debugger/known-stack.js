"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.stackOfCrash = void 0;
exports.inFrameOf = inFrameOf;
const fault_1 = require("../diagnosis/fault");
const process_1 = require("../gdb/mi/process");
const stack_1 = require("../gdb/mi/stack");
const stackOfCrash = (evidence, { frames }) => ({
    activations: (0, fault_1.coreFaultOf)(evidence)?.origin ?? [],
    frames,
});
exports.stackOfCrash = stackOfCrash;
async function inFrameOf(debuggee, { activations, frames }, index, work) {
    const own = activations.find(({ pc }) => pc === Number(frames[index]?.address));
    for (const from of own ? new Set([activations[0], own]) : []) {
        const result = await debuggee.look(async (gdb) => {
            const level = (0, stack_1.levelOf)((await (0, stack_1.listFrames)(gdb).catch(process_1.unlessRefused)) ?? [], frames, index);
            if (level < 0)
                return undefined;
            await (0, stack_1.selectFrame)(gdb, level);
            return work(gdb);
        }, from);
        if (result)
            return result;
    }
    return undefined;
}
