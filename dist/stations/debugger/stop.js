"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.enterStop = enterStop;
exports.describeStop = describeStop;
const expression_1 = require("../../formats/gdb/expression");
const mi_1 = require("../../formats/gdb/mi");
const segments_1 = require("../../formats/images/segments");
const text_1 = require("../../formats/text/text");
const budget_1 = require("../../tool/budget");
const core_state_1 = require("../diagnosis/core-state");
const expression_2 = require("../gdb/mi/expression");
const process_1 = require("../gdb/mi/process");
const stack_1 = require("../gdb/mi/stack");
const values_1 = require("../gdb/mi/values");
const rtos_1 = require("../target/rtos");
const gdb_types_1 = require("./gdb-types");
const host_threads_1 = require("./host-threads");
const hosted_program_1 = require("./hosted-program");
const MAX_FRAMES = 8;
const IN_INTERRUPT = { thread: null, in_interrupt: true };
const REASONS = { break_at: 'breakpoint', watch: 'watchpoint', step: 'step' };
const reported = (text) => (/^["{]/.test(text) ? (0, text_1.clip)(text, 300) : (0, expression_1.parseScalar)(text).value);
async function threadOf(gdb, stop, stack, { target, symbols }) {
    const rtos = (0, rtos_1.rtosOf)(symbols);
    const memory = symbols && (0, hosted_program_1.memoryThrough)(gdb, symbols);
    const nameOf = async (thread) => (await rtos?.threadName(thread, new gdb_types_1.GdbTypes(gdb), memory)) ?? (0, segments_1.hexWord)(thread);
    if (target) {
        const { frames, thread } = await (0, core_state_1.lookAt)(target);
        return frames[0]?.handler ? IN_INTERRUPT : { thread: thread ? await nameOf(thread) : null };
    }
    const calls = (name) => stack.some((frame) => frame.function === name);
    if (calls(rtos?.hostedInterrupt))
        return IN_INTERRUPT;
    const hosted = memory && calls(rtos?.threadEntry) && (await rtos?.currentThread(memory));
    if (hosted)
        return { thread: await nameOf(hosted) };
    return { thread: (0, host_threads_1.hostThreadName)((0, mi_1.miText)(stop['thread-id']), await (0, host_threads_1.gdbThreads)(gdb)) };
}
async function atWriter(gdb, frames, { symbols, reader }) {
    const address = frames[0]?.address;
    const [linked, loaded] = [
        symbols?.find('main')?.address,
        await (0, expression_2.evaluateNumber)(gdb, '&main').catch(process_1.unlessRefused),
    ];
    const pc = Number(address) - (linked && loaded ? loaded - linked : 0);
    const writer = address && pc > 0 ? await reader.framesAt([{ address: Number(address), within: pc - 1 }]) : [];
    if (!writer[0]?.file)
        return frames;
    return [...writer, ...frames.filter((frame) => frame.address !== address)];
}
async function enterStop(gdb, { goal }, { reader }) {
    if (goal.kind !== 'watch')
        return undefined;
    const frames = await (0, stack_1.listFrames)(gdb);
    const own = reader.ownFrame(frames);
    if (!own || own === frames[0])
        return undefined;
    await (0, stack_1.selectFrame)(gdb, frames.indexOf(own));
    return own;
}
async function describeStop(gdb, stop, { goal, expressions, hits }, sources, ownFrame) {
    const frames = await (0, stack_1.listFrames)(gdb);
    const reader = new values_1.ValueReader(gdb);
    const share = Math.max(0.02, 0.08 / Math.sqrt(hits));
    const [change, returned] = [(0, mi_1.tupleOf)(stop.value), (0, mi_1.miText)(stop['return-value'])];
    return {
        reason: REASONS[goal.kind],
        ...(await threadOf(gdb, stop, frames, sources)),
        ...(goal.kind === 'watch' && {
            old: reported((0, mi_1.miText)(change.old)),
            new: reported((0, mi_1.miText)(change.new ?? change.value)),
        }),
        ...(returned && { returned: reported(returned) }),
        frames: (goal.kind === 'watch' ? await atWriter(gdb, frames, sources) : frames).slice(0, MAX_FRAMES),
        own_frame: ownFrame,
        locals: (await reader.locals((0, budget_1.bytesOfShare)(share)).catch(process_1.unlessRefused)) ?? {},
        values: await reader.values(expressions, (0, budget_1.bytesOfShare)(share / Math.sqrt(expressions.length || 1))),
        ...reader.remarks,
    };
}
