"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.MAX_FRAMES = void 0;
exports.coreFaultOf = coreFaultOf;
exports.faultOf = faultOf;
exports.silentOverflow = silentOverflow;
const node_path_1 = require("node:path");
const fault_cause_1 = require("../../formats/console/fault-cause");
const frames_1 = require("../target/frames");
const overflow_1 = require("../target/overflow");
const rtos_1 = require("../target/rtos");
const core_state_1 = require("./core-state");
const evidence_1 = require("./evidence");
const printed_stack_1 = require("./printed-stack");
const two_sided_1 = require("./two-sided");
exports.MAX_FRAMES = 12;
const PLUMBING = /^(assert_post_action|z_except_reason|(xtensa_)?arch_except|arch_syscall_invoke\d|abort|panic_abort|esp_system_abort|__assert_func)$/;
function coreFaultOf(evidence) {
    if (evidence.source !== 'core')
        return undefined;
    const { look, firstFault } = evidence;
    const early = firstFault?.state.fault;
    const isSame = early && look.fault?.origin.length === 0 && early.cause.kind === look.fault.cause.kind;
    return isSame ? early : look.fault;
}
function seenCrash(evidence, symbols) {
    if (evidence.fatalError)
        return { cause: evidence.fatalError.cause, addresses: [] };
    if (evidence.source !== 'exit' || evidence.state !== 'crashed')
        return coreFaultOf(evidence);
    const { exit } = evidence;
    if (exit.lockup)
        return { cause: { kind: 'lockup' }, addresses: (0, printed_stack_1.printedAddresses)(exit.lockup, symbols) };
    return { cause: { kind: 'ended', what: exit.what, code: exit.code, signal: exit.signal }, addresses: [] };
}
function withPrintedLine(frames, { file, line }, { reader }) {
    const at = frames.findIndex((frame) => frame.address === frames[0]?.address && (0, node_path_1.basename)(frame.file ?? '') === (0, node_path_1.basename)(file));
    const frame = frames[at] ?? { address: null, function: null, file: reader.sourcePath(file) };
    return frames.toSpliced(0, at + 1, { ...frame, line });
}
function betterCause(report, seen) {
    if (!report)
        return seen;
    if (seen?.kind === 'stack_overflow')
        return seen;
    const isUnnamed = report.isVague && ['exception', 'fatal_error'].includes(report.cause.kind);
    const isNamed = seen && ['exception', 'kernel_oops', 'kernel_panic'].includes(seen.kind);
    return isUnnamed && isNamed ? seen : report.cause;
}
async function symptomOf(evidence, sources) {
    const { report } = evidence;
    const { symbols, reader } = sources;
    if (report?.frames?.length)
        return { cause: report.cause, frames: await reader.completed(report.frames) };
    const seen = seenCrash(evidence, symbols);
    let cause = betterCause(report, seen?.cause);
    if (!cause)
        return undefined;
    const addresses = seen?.addresses.length ? seen.addresses : (0, printed_stack_1.printedAddresses)(report ?? {}, symbols);
    let frames = (0, evidence_1.stoppedProgramOf)(evidence)?.frames ?? (await reader.framesAt(addresses.slice(0, exports.MAX_FRAMES)));
    const [first, caller] = frames;
    const stray = symbols && first && !first.function
        ? { address: first.address, hasCaller: caller !== undefined }
        : undefined;
    if (stray?.hasCaller)
        frames = frames.slice(1);
    if (cause.kind === 'unhandled_interrupt')
        cause = { ...cause, name: cause.name ?? coreFaultOf(evidence)?.handler?.name };
    for (; frames[0] && PLUMBING.test(frames[0].function ?? ''); frames = frames.slice(1)) {
        if (cause.kind !== 'assertion' && frames[0].function === 'assert_post_action')
            cause = { kind: 'assertion' };
        if (frames.length === 1)
            break;
    }
    return { cause, stray, frames: report?.source ? withPrintedLine(frames, report.source, sources) : frames };
}
async function overflowOf(seen, { symbols }, isCaught) {
    if (seen.source === 'exit')
        return seen.firstFault?.overflow ?? (0, overflow_1.overflowBelowRam)(seen.exit.lockup?.sp, symbols);
    if (seen.source === 'core' && seen.isPast)
        return seen.firstFault?.overflow;
    return seen.source === 'core' && seen.look.fault
        ? (0, core_state_1.inspectStacks)(seen.target, seen.look, isCaught)
        : undefined;
}
async function framesOf(overflow, { reader }) {
    const addresses = overflow.frames.slice(0, exports.MAX_FRAMES).map(frames_1.codeAddressOf);
    await reader.prepare(addresses);
    return [
        ...(await reader.framesAt(addresses.slice(0, 1))).slice(-1),
        ...(await reader.framesAt(addresses.slice(1))),
    ];
}
async function blameOverflow(symptom, evidence, sources) {
    const isCaught = symptom.cause.kind === 'stack_overflow';
    const overflow = await overflowOf(evidence, sources, isCaught);
    if (!overflow)
        return isCaught ? { ...symptom, stray: undefined } : symptom;
    if (overflow.mayBeOld)
        return { ...symptom, doubt: overflow };
    const frames = await framesOf(overflow, sources);
    return {
        cause: { kind: 'stack_overflow', stack: overflow.stack },
        frames: frames.length > 0 ? frames : symptom.frames,
        sequel: isCaught ? undefined : symptom,
    };
}
function describeStray({ address, hasCaller }) {
    if (!hasCaller)
        return ` (PC ${address} is in no function, and has no caller; a stack may have been overwritten)`;
    return Number(address) === 0 ? ' (a call through a null pointer)' : ` (PC ${address} is in no function)`;
}
function describeCrash({ cause, stray, sequel, doubt }) {
    const isVector = cause.kind === 'lockup' && Number(stray?.address) === 0;
    const own = (0, fault_cause_1.describeCause)(cause) + (stray && !isVector ? describeStray(stray) : '');
    if (!sequel)
        return doubt ? `${own}. ${(0, overflow_1.describeOverflow)(doubt)}` : own;
    const [place] = sequel.frames;
    const where = place?.file ? ` at ${(0, node_path_1.basename)(place.file)}:${place.line}` : '';
    return `${own}. The crash that followed${where}: ${describeCrash(sequel)}`;
}
async function contextOf(evidence, { symbols }) {
    const { report } = evidence;
    const look = evidence.source === 'core' ? evidence.look : undefined;
    if (report?.inInterrupt || coreFaultOf(evidence)?.handler)
        return { in_interrupt: true };
    const address = report?.threadAddress ?? (look?.fault && look.thread);
    return { thread: report?.thread ?? (address ? await (0, rtos_1.rtosOf)(symbols)?.threadName(address) : undefined) };
}
const toFault = (crash, { reader }) => ({
    kind: crash.cause.kind,
    reason: describeCrash(crash),
    frames: crash.frames.slice(0, exports.MAX_FRAMES),
    own_frame: reader.ownFrame(crash.frames),
});
async function faultOf(evidence, sources) {
    const race = evidence.report && (await (0, two_sided_1.raceOf)(evidence.report, sources));
    if (race)
        return race;
    const symptom = await symptomOf(evidence, sources);
    if (!symptom)
        return null;
    const crash = await blameOverflow(symptom, evidence, sources);
    const fault = { ...toFault(crash, sources), ...(await contextOf(evidence, sources)) };
    return (0, two_sided_1.withBlock)(fault, evidence.report ?? {}, sources);
}
async function silentOverflow(seen, sources) {
    const overflow = seen.source === 'core' ? await (0, core_state_1.inspectStacks)(seen.target, seen.look) : undefined;
    if (!overflow || overflow.mayBeOld)
        return null;
    const frames = await framesOf(overflow, sources);
    return toFault({ cause: { kind: 'stack_overflow', stack: overflow.stack }, frames }, sources);
}
