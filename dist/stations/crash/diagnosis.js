"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.diagnose = diagnose;
const node_path_1 = require("node:path");
const cortex_m_1 = require("../../formats/cortex-m");
const child_1 = require("../drivers/child");
const core_1 = require("./core");
const evidence_1 = require("./evidence");
const overflow_1 = require("./overflow");
const source_lines_1 = require("./source-lines");
const threads_1 = require("./threads");
const MAX_FRAMES = 12;
const CAUGHT_OVERFLOW = 'Stack overflow';
const IDLE_NOTE = 'The core is idle: every thread is waiting or has ended.';
const SIGNAL_NOTE = 'For its line, run the program under gdb, or build it for an emulated board.';
const PLUMBING = /^(assert_post_action|z_except_reason|arch_except|abort)$/;
function printedPlaces({ pc, lr }, rig) {
    if (pc === undefined)
        return [];
    const symbols = rig.symbols();
    const fault = { address: pc, within: (0, core_1.followsPanic)(pc, symbols) ? pc - 1 : pc };
    const caller = lr ? { address: lr - (lr % 2), within: lr - (lr % 2) - 1 } : undefined;
    const [own, other] = [fault, caller].map((place) => place && symbols?.functionNames(place.within)[0]);
    return caller && (!symbols || (other && other !== own)) ? [fault, caller] : [fault];
}
const dumpedRegister = ({ messages }, name) => Number(`0x${new RegExp(`${name}=([0-9a-f]{8})`).exec(messages)?.[1]}`) || undefined;
function explainExit(exit, rig) {
    if (/Lockup/.test(exit.messages)) {
        const reason = 'Lockup: the core faulted where it could not take a fault; check the vector table and the stack';
        return {
            reason,
            places: printedPlaces({ pc: dumpedRegister(exit, 'R15'), lr: dumpedRegister(exit, 'R14') }, rig),
        };
    }
    return { reason: `The ${rig.driver.cpu ? 'emulator' : 'program'} ${(0, child_1.describeExit)(exit)}`, places: [] };
}
function describeStrayPc([first, caller]) {
    if (!caller)
        return ` (PC ${first?.address} is in no function, and has no caller; a stack may have been overwritten)`;
    return Number(first?.address) === 0
        ? ' (a call through a null pointer)'
        : ` (PC ${first?.address} is in no function)`;
}
async function describeFault(rig, { state, core, exit, report }) {
    const found = core?.fault ?? (exit && state === 'crashed' ? explainExit(exit, rig) : undefined);
    let reason = report?.reason ?? found?.reason;
    if (reason === undefined)
        return null;
    const symbols = rig.symbols();
    const places = found?.places.length ? found.places : printedPlaces(report ?? {}, rig);
    const frames = await (0, source_lines_1.framesAt)(places.slice(0, MAX_FRAMES), symbols, rig.env);
    if (symbols && frames[0] && !frames[0].function) {
        if (reason !== CAUGHT_OVERFLOW)
            reason += describeStrayPc(frames);
        if (frames.length > 1)
            frames.shift();
    }
    if (reason === 'Unhandled interrupt' && core?.fault?.exception)
        reason = `Unhandled ${(0, cortex_m_1.exceptionName)(core.fault.exception)}`;
    if (!report && frames[0]?.function === 'assert_post_action')
        reason = 'Assertion failed';
    while (frames.length > 1 && PLUMBING.test(frames[0]?.function ?? ''))
        frames.shift();
    if (report?.source)
        placeSource(frames, report.source, rig);
    const holder = symbols?.variableAt(report?.threadAddress ?? Number.NaN);
    const context = report?.inInterrupt || core?.fault?.exception
        ? { in_interrupt: true }
        : { thread: report?.thread ?? (holder && (0, threads_1.threadName)(holder)) };
    return { reason, frames: frames.slice(0, MAX_FRAMES), ...context };
}
function placeSource(frames, { file, line }, rig) {
    const at = frames.findIndex((frame) => frame.address === frames[0]?.address && (0, node_path_1.basename)(frame.file ?? '') === (0, node_path_1.basename)(file));
    const frame = frames[at] ?? { address: null, function: null, file: (0, source_lines_1.sourcePath)(file, rig.symbols()) };
    frames.splice(0, at + 1, { ...frame, line });
}
async function overflowOf(rig, { core, exit }, isCaught) {
    const symbols = rig.symbols();
    if (exit)
        return rig.earlyOverflow ?? (0, overflow_1.overflowBelowRam)(dumpedRegister(exit, 'R13'), symbols);
    return symbols && core?.fault ? (0, core_1.inspectStacks)(await rig.cpu(), symbols, core, isCaught) : undefined;
}
async function blameOverflow(rig, evidence, symptom) {
    const isCaught = symptom.reason === CAUGHT_OVERFLOW;
    const overflow = await overflowOf(rig, evidence, isCaught);
    if (!overflow)
        return symptom;
    const places = overflow.steps.slice(0, MAX_FRAMES).map(core_1.placeOf);
    const frames = [
        ...(await (0, source_lines_1.framesAt)(places.slice(0, 1), rig.symbols(), rig.env)).slice(-1),
        ...(await (0, source_lines_1.framesAt)(places.slice(1), rig.symbols(), rig.env)),
    ];
    const [place] = symptom.frames;
    const where = place?.file ? ` at ${(0, node_path_1.basename)(place.file)}:${place.line}` : '';
    const sequel = isCaught ? '' : `. The crash that followed${where}: ${symptom.reason}`;
    return {
        ...symptom,
        reason: overflow.reason + sequel,
        frames: frames.length > 0 ? frames.slice(0, MAX_FRAMES) : symptom.frames,
    };
}
async function diagnose(rig, { since }) {
    const evidence = await (0, evidence_1.gather)(rig, since);
    const { core, exit } = evidence;
    const symptom = await describeFault(rig, evidence);
    const fault = symptom && (await blameOverflow(rig, evidence, symptom));
    const symbols = rig.symbols();
    const idle = !fault && core && symbols && (0, core_1.isIdle)(core, symbols);
    const unnoticed = !fault && core && symbols && since !== undefined
        ? await (0, core_1.inspectStacks)(await rig.cpu(), symbols, core)
        : undefined;
    const isBareSignal = !rig.driver.cpu && exit?.signal && fault?.frames.length === 0;
    const needsStack = core && !fault?.frames.length;
    const stack = needsStack
        ? await (0, source_lines_1.framesAt)(core.steps.slice(0, MAX_FRAMES).map(core_1.placeOf), symbols, rig.env)
        : [];
    return {
        state: fault && evidence.state === 'unknown' ? 'crashed' : evidence.state,
        location: fault?.frames[0] ?? stack[0] ?? null,
        fault,
        callers: !fault && !idle && stack.length > 1 ? stack.slice(1, MAX_FRAMES) : undefined,
        note: unnoticed?.reason.concat('.') ?? (idle ? IDLE_NOTE : isBareSignal ? SIGNAL_NOTE : undefined),
        threads: idle ? await (0, threads_1.waitingThreads)(await rig.cpu(), symbols, rig.env) : undefined,
        exit_code: exit?.code ?? undefined,
        signal: exit?.signal ?? undefined,
    };
}
