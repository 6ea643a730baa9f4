"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.fitOf = fitOf;
const boots_1 = require("../../formats/console/boots");
const segments_1 = require("../../formats/images/segments");
const text_1 = require("../../formats/text/text");
const digest_1 = require("../../system/digest");
const all_1 = require("../target/arch/all");
const rtos_1 = require("../target/rtos");
const MACHINE_SIGNS = {
    arm: /\(r15\/pc\):/,
    riscv: /\bmepc *:/i,
    xtensa: /\bEXCCAUSE\b/,
};
const ELF_DIGEST = /ELF file SHA256: +([0-9a-f]{8,64})/;
function otherMachine({ lines, machine }, { elf }) {
    const printed = machine ?? Object.entries(MACHINE_SIGNS).find(([, sign]) => lines.some((line) => sign.test(line)))?.[0];
    return printed && printed !== elf.machine
        ? `the log is from ${printed}, and the ELF for ${elf.machine}`
        : undefined;
}
function otherText({ lines, crash }, symbols) {
    const banner = /\*\*\* Booting (.+?) \*\*\*/.exec(lines[0] ?? '')?.[1];
    if (banner && symbols.hasText(boots_1.BANNER) && !symbols.hasText(banner))
        return `it lacks the log's banner, "${(0, text_1.clip)(banner, 80)}"`;
    const file = crash.cause?.kind === 'assertion' && crash.source?.file.split(/[\\/]/).at(-1);
    return file && !symbols.hasText(file) ? `it has no check in ${(0, text_1.clip)(file, 80)}` : undefined;
}
function otherCode({ crash: { pc, link, cause } }, symbols) {
    const { stacks, faults } = (0, all_1.architectureOf)(symbols.elf.machine);
    if (pc === undefined || cause?.kind === 'stack_overflow')
        return undefined;
    const isCode = (address) => symbols.functionNames(address).length > 0;
    const origin = { registers: Array(32).fill(0), pc, sp: 0, hasCalled: false };
    const isRaised = cause?.kind === 'kernel_panic' || cause?.kind === 'kernel_oops';
    if (isRaised && faults && faults.raisedReason(origin, symbols) === undefined)
        return `it raises no fatal error at ${(0, segments_1.hexWord)(pc)}`;
    const caller = stacks?.returnAddress(link ?? 0);
    if (caller !== undefined && isCode(caller - 1))
        return stacks?.followsCall(symbols, caller)
            ? undefined
            : `it has no call that returns to ${(0, segments_1.hexWord)(caller)}`;
    return isCode(pc)
        ? undefined
        : `it has no function at ${(0, segments_1.hexWord)(pc)}, nor a caller (an overwritten stack looks the same)`;
}
function otherData({ crash: { thread, threadAddress: address } }, symbols) {
    const main = (0, rtos_1.rtosOf)(symbols)?.mainThread;
    if (!address || !main)
        return undefined;
    const holder = symbols.variableAt(address);
    const isPossible = thread === 'main'
        ? address === main.address
        : !holder || address + main.size <= holder.address + holder.size;
    return isPossible ? undefined : `it has no such thread at ${(0, segments_1.hexWord)(address)}`;
}
function fitOf(traces, symbols, elfBytes) {
    const digest = traces.lines
        .flatMap((line) => ELF_DIGEST.exec(line)?.[1] ?? [])
        .find((digits) => /[^0]/.test(digits));
    if (digest)
        return (0, digest_1.sha256)(elfBytes).startsWith(digest)
            ? { fits: true }
            : { fits: false, sign: `its SHA-256 does not start with ${digest}` };
    for (const check of [otherMachine, otherText, otherCode, otherData]) {
        const sign = check(traces, symbols);
        if (sign)
            return { fits: false, sign };
    }
    return { fits: null };
}
