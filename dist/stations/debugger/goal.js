"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.commandFor = void 0;
exports.describeMiss = describeMiss;
exports.setGoal = setGoal;
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const expression_1 = require("../gdb/mi/expression");
const process_1 = require("../gdb/mi/process");
const values_1 = require("../gdb/mi/values");
const breakpoint_1 = require("./breakpoint");
const STEPS = { over: '-exec-next', into: '-exec-step', out: '-exec-finish' };
const commandFor = (goal) => goal.kind === 'step' ? STEPS[goal.direction] : '-exec-continue';
exports.commandFor = commandFor;
function describeMiss(goal, condition) {
    const when = condition === undefined ? '' : ` with ${(0, text_1.clip)(condition, 80)}`;
    if (goal.kind === 'step')
        return `The step did not end${when}`;
    return goal.kind === 'watch'
        ? `${(0, text_1.clip)(goal.expression, 80)} did not change${when}`
        : `${(0, text_1.clip)(goal.place, 200)} was not reached${when}`;
}
async function presetVariable(gdb, { core, symbols }, expression) {
    const [address, size] = [
        await (0, expression_1.evaluateNumber)(gdb, `&(${expression})`),
        await (0, expression_1.evaluateNumber)(gdb, `sizeof(${expression})`),
    ];
    const section = symbols?.variableAt(address)?.section;
    if (!section || (section.data.length === 0 && !section.name.includes('bss')))
        return;
    const first = Buffer.alloc(Math.min(size, section.address + section.size - address));
    section.data.subarray(address - section.address).copy(first);
    await core.write?.(address, first);
}
async function watchMemory(gdb, expression) {
    await (0, expression_1.evaluateNumber)(gdb, `&(${expression})`);
    const watched = await gdb.console(`watch -location (${expression})`).catch(process_1.unlessRefused);
    if (watched === undefined)
        await gdb.console(`watch (${expression})`);
}
async function setGoal(gdb, goal, { symbols, target }, isAtReset) {
    try {
        if (goal.kind === 'break_at')
            return await (0, breakpoint_1.breakAt)(gdb, goal.place, symbols);
        if (goal.kind !== 'watch')
            return undefined;
        await (0, expression_1.checkExpression)(gdb, goal.expression);
        if (isAtReset && target)
            await presetVariable(gdb, target, goal.expression).catch(process_1.unlessRefused);
        await watchMemory(gdb, goal.expression);
        return undefined;
    }
    catch (error) {
        if (!(error instanceof process_1.GdbRefusal))
            throw error;
        const advice = goal.kind === 'watch'
            ? 'It must name memory, such as a variable or a member.'
            : 'Give FILE:LINE or a function that is in the image; the linker drops unused ones.';
        throw new failure_1.Failure('INVALID_ARGUMENTS', `Argument "${goal.kind}" cannot be used: ${(0, values_1.explain)(error.said)} ${advice}`);
    }
}
