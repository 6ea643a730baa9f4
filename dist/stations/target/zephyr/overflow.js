"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.overflowAt = overflowAt;
exports.findOverflow = findOverflow;
const limits_1 = require("../../../system/limits");
const symbols_1 = require("../symbols");
const names_1 = require("./names");
const thread_list_1 = require("./thread-list");
const SIZE_OPTIONS = new Map([
    ['z_main_stack', 'CONFIG_MAIN_STACK_SIZE'],
    [names_1.INTERRUPT_STACK, 'CONFIG_ISR_STACK_SIZE'],
    [names_1.IDLE_STACK, 'CONFIG_IDLE_STACK_SIZE'],
    ['sys_work_q_stack', 'CONFIG_SYSTEM_WORKQUEUE_STACK_SIZE'],
    ['logging_stack', 'CONFIG_LOG_PROCESS_THREAD_STACK_SIZE'],
    ['shell_uart_stack', 'CONFIG_SHELL_STACK_SIZE'],
]);
const TRAIL_BYTES = limits_1.KiB;
const LARGE_FRAME_BYTES = 128;
function namedStack({ name, size }) {
    const thread = /^_k_thread_stack_(.+)/.exec(name)?.[1];
    const sizedBy = SIZE_OPTIONS.get(name) ?? (thread ? `the size in K_THREAD_DEFINE(${thread})` : 'its size');
    return { name, bytes: size, sizedBy };
}
function crossing(chain, stack) {
    if (!stack || !(0, symbols_1.holds)(stack, chain.at(-1)?.sp ?? Number.NaN))
        return undefined;
    const at = chain.findLastIndex(({ sp }) => sp < stack.address);
    return at < 0 ? undefined : { stack: namedStack(stack), frames: chain.slice(at) };
}
const inOwnStack = (chain, symbols) => crossing(chain, symbols.stackAt(chain.at(-1)?.sp ?? Number.NaN));
function overflowAt(sp, symbols) {
    const stack = symbols.stackAt(sp ?? Number.NaN);
    return stack && { stack: namedStack(stack), frames: [] };
}
async function* callsBelow(unwinder, symbols, stack) {
    const { rules, wordBytes } = unwinder;
    for (let sp = stack.address - wordBytes; sp > stack.address - TRAIL_BYTES; sp -= wordBytes) {
        const link = await unwinder.word(sp - wordBytes);
        if (link === undefined)
            break;
        const pc = rules.returnAddress(link);
        if (pc === undefined || !rules.followsCall(symbols, pc))
            continue;
        const framePointer = (await unwinder.word(sp - 2 * wordBytes)) ?? 0;
        const registers = rules.registers
            .map(() => 0)
            .with(rules.framePointer, framePointer)
            .with(rules.sp, sp);
        yield unwinder.activation(registers, pc, { hasCalled: true });
    }
}
async function trailBelow(unwinder, symbols, stack) {
    for await (const call of callsBelow(unwinder, symbols, stack)) {
        const found = crossing(await unwinder.chainToEntry(call, stack.address + stack.size), stack);
        if (found && !found.frames.some(({ pc }) => symbols.functionNames(pc).includes(names_1.FATAL_HANDLER)))
            return found;
    }
    return undefined;
}
async function largeFrameAcross(unwinder, symbols) {
    for (const stack of symbols.stacks)
        for await (const call of callsBelow(unwinder, symbols, stack)) {
            const top = (await unwinder.outerOf(call)).registers[unwinder.rules.sp] ?? 0;
            if ((0, symbols_1.holds)(stack, top - LARGE_FRAME_BYTES) && (0, symbols_1.holds)(stack, top))
                return { stack: namedStack(stack), frames: [call] };
        }
    return undefined;
}
function isClearedAtBoot({ address }, symbols) {
    const below = symbols.elf.sections.find((section) => section.allocated && (0, symbols_1.holds)(section, address - 1));
    return (symbols.find('CONFIG_INIT_STACKS') !== undefined || (below !== undefined && !names_1.UNCLEARED.test(below.name)));
}
function hasLostItsStack(unwinder, frames) {
    const outermost = frames.at(-1);
    if (!outermost)
        return true;
    const isStart = (name) => name === 'main' || unwinder.rtos?.outermost.includes(name) === true;
    return !frames[0]?.handler && !unwinder.namesOf(outermost).some(isStart);
}
async function inOtherThread(unwinder, symbols) {
    const layout = await (0, thread_list_1.threadLayout)(symbols, undefined);
    const threads = layout ? await (0, thread_list_1.findThreads)(unwinder, symbols, layout, []) : [];
    return threads.flatMap(({ chain }) => inOwnStack(chain, symbols) ?? [])[0];
}
async function findOverflow(unwinder, symbols, frames) {
    const interruptStack = symbols.stacks.find(({ name }) => name === names_1.INTERRUPT_STACK);
    if (!interruptStack)
        return undefined;
    const inThread = await unwinder.chainToEntry(frames.find(({ handler }) => !handler));
    const live = inOwnStack(inThread, symbols) ??
        crossing(frames.filter(({ handler }) => handler), interruptStack);
    if (live)
        return live;
    let doubtful;
    for (const stack of symbols.stacks) {
        const trail = await trailBelow(unwinder, symbols, stack);
        if (trail && isClearedAtBoot(stack, symbols))
            return trail;
        doubtful ??= trail;
    }
    if (inThread.length === 0 && hasLostItsStack(unwinder, frames))
        return doubtful ?? largeFrameAcross(unwinder, symbols);
    if (!doubtful)
        return undefined;
    return (await inOtherThread(unwinder, symbols)) ?? { ...doubtful, mayBeOld: true };
}
