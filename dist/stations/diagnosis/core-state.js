"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.faultIn = faultIn;
exports.lookAt = lookAt;
exports.inspectCore = inspectCore;
exports.isIdle = isIdle;
exports.threadsOf = threadsOf;
exports.inspectStacks = inspectStacks;
const promises_1 = require("node:timers/promises");
const zephyr_report_1 = require("../../formats/console/zephyr-report");
const core_1 = require("../parts/core");
const frames_1 = require("../target/frames");
const overflow_1 = require("../target/overflow");
const symbols_1 = require("../target/symbols");
const unwind_1 = require("../target/unwind");
const LAST_WORDS = new Map([
    ['abort', { kind: 'abort' }],
    ['__assert_func', { kind: 'assertion' }],
    ['__stack_chk_fail', { kind: 'stack_corrupted' }],
]);
const RUNAWAY_BYTES = 32;
const MAX_LOOKS = 12;
const MAX_INTERRUPT_LOOKS = 4;
const BETWEEN_LOOKS_MS = 20;
const namesOf = ({ symbols }, frame) => (frame && symbols?.functionNames((0, unwind_1.instructionOf)(frame))) ?? [];
const lastWordsOf = (target, frame) => namesOf(target, frame).flatMap((name) => LAST_WORDS.get(name) ?? target.rtos?.lastWords.get(name) ?? [])[0];
const isInHalt = (target, frame) => namesOf(target, frame).some((name) => name === target.rtos?.halt);
function lastOfHandling(target, frames) {
    const givenUp = frames.findLastIndex((frame) => lastWordsOf(target, frame));
    const unhandled = namesOf(target, frames[0]).includes('Default_Handler') ? frames[0]?.handler : undefined;
    const isHandling = ({ handler }) => handler?.kind === 'fault' ||
        (givenUp >= 0 && handler?.kind === 'system_call') ||
        (handler !== undefined && handler.name === unhandled?.name);
    return Math.max(givenUp, frames.findLastIndex(isHandling));
}
function haltCause(target, [innermost]) {
    const { faults } = target.arch;
    const reason = faults && isInHalt(target, innermost) ? innermost?.registers[faults.firstArgument] : undefined;
    return reason === undefined || reason % 16 === 0
        ? undefined
        : ((0, zephyr_report_1.kernelCause)(reason) ?? faults?.zephyrCause?.(reason));
}
async function recordedCause(target, frames, { handler }) {
    if (handler?.kind === 'fault')
        return ((await target.arch.faults?.recordedCause(target.core)) ?? { kind: 'exception', names: [handler.name] });
    return (frames.flatMap((frame) => lastWordsOf(target, frame) ?? []).at(-1) ?? {
        kind: 'unhandled_interrupt',
        name: handler?.name,
    });
}
async function runaway(target, frames) {
    const [innermost] = frames;
    if (!innermost || !target.symbols || namesOf(target, innermost).length > 0)
        return undefined;
    const code = await (0, core_1.readIfMapped)(target.core, innermost.pc, RUNAWAY_BYTES);
    if (!(code ? code.every((byte) => byte === 0) : target.core.isEmulated && target.arch.stacks))
        return undefined;
    return { cause: { kind: 'runaway' }, origin: frames, addresses: frames.map(frames_1.codeAddressOf) };
}
async function faultIn(target, frames) {
    const { arch, symbols } = target;
    const at = lastOfHandling(target, frames);
    const [handling, first] = [frames[at], frames[at + 1]];
    if (!handling)
        return runaway(target, frames);
    const origin = frames.slice(at + 1);
    const found = { origin, addresses: origin.map(frames_1.codeAddressOf), handler: first?.handler };
    const raised = first && !first.hasCalled && symbols ? arch.faults?.raisedReason(first, symbols) : undefined;
    if (first && raised !== undefined) {
        const cause = lastWordsOf(target, first) ?? (0, zephyr_report_1.kernelCause)(raised) ?? { kind: 'fatal_error', code: raised };
        return {
            ...found,
            cause,
            addresses: found.addresses.with(0, { address: first.pc, within: first.pc - 1 }),
        };
    }
    const caller = symbols ? undefined : arch.stacks?.returnAddress(first?.registers[arch.stacks.link] ?? 0);
    if (caller !== undefined)
        found.addresses.push((0, frames_1.returningTo)(caller));
    return { ...found, cause: haltCause(target, frames) ?? (await recordedCause(target, frames, handling)) };
}
function lookAt(target, isThorough = false) {
    return target.core.paused(async () => {
        const unwinder = (0, unwind_1.unwinderOf)(target);
        if (!unwinder) {
            const pc = await (0, core_1.programCounter)(target.core);
            const frames = Number.isNaN(pc) ? [] : [{ registers: [], pc, sp: 0, hasCalled: false }];
            return { frames, fault: await faultIn(target, frames) };
        }
        const frames = await unwinder.rules.read(unwinder, (soFar) => isThorough || lastOfHandling(target, soFar) >= 0);
        const [fault, thread] = [await faultIn(target, frames), await target.rtos?.currentThread(unwinder)];
        return { frames, fault, thread, interruptedSp: unwinder.interruptedSp };
    });
}
async function inspectCore(target) {
    for (let looks = 1, previous;; looks++) {
        const state = await lookAt(target);
        const [innermost] = state.frames;
        const isParked = innermost?.pc === previous || isInHalt(target, innermost);
        const patience = state.fault ? MAX_LOOKS : innermost?.handler ? MAX_INTERRUPT_LOOKS : 0;
        if ((state.fault && isParked) || looks >= patience || (await target.core.stopped()))
            return state;
        previous = innermost?.pc;
        await (0, promises_1.setTimeout)(state.fault ? BETWEEN_LOOKS_MS : looks);
    }
}
function isIdle(target, { frames }) {
    const { rtos } = target;
    const outermost = frames.at(-1);
    if (!rtos?.idleStack || !outermost || frames[0]?.handler)
        return false;
    return namesOf(target, outermost).includes(rtos.threadEntry) && (0, symbols_1.holds)(rtos.idleStack, outermost.sp);
}
async function threadsOf(target, naming, running) {
    const unwinder = (0, unwind_1.unwinderOf)(target);
    return unwinder && target.rtos?.readThreads(unwinder, naming, running);
}
async function inspectStacks(target, state, isCaught = false) {
    const { core, symbols, rtos } = target;
    const { frames, fault, interruptedSp } = state;
    const unwinder = (0, unwind_1.unwinderOf)(target);
    if (!unwinder || !symbols)
        return undefined;
    const origin = fault?.origin ?? frames;
    const found = rtos && (await core.paused(() => rtos.findOverflow(unwinder, origin)));
    if (found && !found.mayBeOld)
        return found;
    if (isCaught)
        return rtos?.overflowAt(origin.findLast(({ handler }) => !handler)?.sp ?? interruptedSp);
    if (fault?.cause.kind !== 'exception' || !fault.cause.whileStacking)
        return found;
    return (0, overflow_1.overflowBelowRam)(frames[0]?.sp, symbols) ?? (0, overflow_1.overflowBelowRam)(interruptedSp, symbols) ?? found;
}
