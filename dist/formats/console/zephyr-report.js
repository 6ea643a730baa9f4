"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.zephyrReport = exports.kernelCause = void 0;
const report_1 = require("./report");
const KERNEL_CAUSES = [
    { kind: 'exception', names: ['CPU exception'] },
    { kind: 'unhandled_interrupt' },
    { kind: 'stack_overflow' },
    { kind: 'kernel_oops' },
    { kind: 'kernel_panic' },
];
const kernelCause = (code) => KERNEL_CAUSES[code];
exports.kernelCause = kernelCause;
const LOG_PREFIX = /^(?:.*<err> os: |E: )/;
const ASSERTION = /ASSERTION FAIL (?:\[(.*)\] )?@ (.+):(\d+)$/;
const FATAL = />>> ZEPHYR FATAL ERROR (\d+): /;
const NATIVE_EXIT = /^Exiting due to fatal error$/;
const XTENSA_CAUSE = /\*\* CPU \d+ EXCCAUSE \d+ \((.+)\)/;
const RISCV_CAUSE = /mcause: \d+, (.+)/;
const DUMP = new RegExp([/Faulting instruction address \(r15\/pc\): 0x/, / {3}mepc: [0-9a-f]{8,16}$/, XTENSA_CAUSE]
    .map(({ source }) => source)
    .join('|'));
const RAISING = /mcause: (?:8|11),|EXCCAUSE 63 /;
const TRACE_ENTRY = /^ *\d+: (fp|sp): ([0-9a-f]+) +ra: ([0-9a-f]+)/;
const ARM_HEADING = /^\*{5} (.+) \*{5}$/;
const RAISED_AT = /^@ (.+):(\d+)$/;
const EXPECTED = /(?:Fatal|Assert) error expected/;
const matchIn = (lines, pattern) => pattern.exec(lines.findLast((line) => pattern.test(line)) ?? '') ?? [];
function readAssertion(lines) {
    const at = lines.findIndex((line) => ASSERTION.test(line));
    const [, condition, file, line] = ASSERTION.exec(lines[at] ?? '') ?? [];
    if (!file)
        return undefined;
    const message = /^\t(.+)/.exec(lines[at + 1] ?? '')?.[1];
    return { cause: { kind: 'assertion', condition, message }, source: { file, line: Number(line) } };
}
function readArmException(lines) {
    const at = lines.findLastIndex((line) => ARM_HEADING.test(line));
    const title = ARM_HEADING.exec(lines[at] ?? '')?.[1];
    if (!title)
        return undefined;
    const below = lines.slice(at + 1);
    const end = below.findIndex((line) => !line.startsWith('  '));
    const name = title.replace(/\B\w+|\bFAULT/g, (rest) => rest.toLowerCase()).replace('Mpu', 'MPU');
    const detail = below
        .slice(0, end)
        .map((line) => line.trim().replace(/\b[A-Z](?=[a-z])/g, (initial) => initial.toLowerCase()))
        .join(', ');
    const whileStacking = /\bstacking error/.test(detail);
    return { kind: 'exception', names: [detail ? `${name}: ${detail}` : name], whileStacking };
}
function readXtensaException(lines) {
    const [, name] = matchIn(lines, XTENSA_CAUSE);
    if (!name)
        return undefined;
    const address = /load|store/i.test(name) ? ((0, report_1.hexAfter)(lines, /VADDR/) ?? 0) : undefined;
    return { kind: 'exception', names: [`CPU exception: ${name}`], address };
}
function readRiscvException(lines) {
    const [, name] = matchIn(lines, RISCV_CAUSE);
    if (!name)
        return undefined;
    const address = /^(Load|Store)/.test(name) ? (0, report_1.hexAfter)(lines, /mtval:/) : undefined;
    return { kind: 'exception', names: [name], address };
}
function xtensaLink(lines, pc) {
    const link = (0, report_1.hexAfter)(lines, /\*\* +A0/);
    return link && pc && pc - (pc % 2 ** 30) + (link % 2 ** 30);
}
function callTraceIn(lines) {
    const found = lines.map((line) => TRACE_ENTRY.exec(line)).filter((match) => match !== null);
    const entries = found.map(([, , at, address]) => ({
        at: Number(`0x${at}`),
        address: Number(`0x${address}`),
    }));
    if (found[0]?.[1] !== 'sp')
        return found[0] && { entries };
    return { sp: (0, report_1.hexAfter)(lines, /(?<=\n) *sp:/) ?? entries[0]?.at, entries };
}
function raisedCode(lines) {
    if (lines.some((line) => RAISING.test(line)))
        return (0, report_1.hexAfter)(lines, /\ba0:|\bA2/);
    return lines.some((line) => ARM_HEADING.test(line)) ? undefined : (0, report_1.hexAfter)(lines, /r0\/a1:/);
}
function readReport(own, following, code = raisedCode(own)) {
    const stated = (0, exports.kernelCause)(code ?? -1);
    const isRaised = stated !== undefined && stated.kind !== 'exception';
    const exception = readArmException(own) ?? (isRaised ? undefined : (readXtensaException(own) ?? readRiscvException(own)));
    const assertion = exception ? undefined : readAssertion(own);
    const [, file, line] = matchIn(own, RAISED_AT);
    const pc = (0, report_1.hexAfter)(own, /\(r15\/pc\):|mepc:|\*\* +PC|ELR_ELn:|EIP:/);
    const backtrace = (0, report_1.backtraceIn)(own);
    const context = following.join('\n');
    return {
        cause: (stated?.kind === 'stack_overflow' ? stated : undefined) ??
            assertion?.cause ??
            exception ??
            stated ?? { kind: 'fatal_error', code },
        isFatal: code !== undefined || exception !== undefined,
        isVague: !assertion && !exception,
        source: assertion?.source ?? (file ? { file, line: Number(line) } : undefined),
        pc,
        link: (0, report_1.hexAfter)(own, /r14\/lr:|(?<=\n) *ra:/) ?? xtensaLink(own, pc),
        callers: backtrace.length > 1 ? backtrace.slice(1) : undefined,
        trace: callTraceIn(own),
        thread: /Current thread: \S+ \((?!unknown)(.*)\)/.exec(context)?.[1],
        threadAddress: (0, report_1.hexAfter)(following, /Current thread:/),
        ...(context.includes('Fault during interrupt handling') && { inInterrupt: true }),
    };
}
function read(printed) {
    const bare = (line) => line.replace(LOG_PREFIX, '');
    const [before, line, after] = [printed.before.map(bare), bare(printed.line), printed.after.map(bare)];
    const isDump = DUMP.test(line);
    const next = after.findIndex((later) => DUMP.test(later) || ASSERTION.test(later));
    const rest = after.slice(0, isDump ? (next < 0 ? undefined : next) : 5);
    if (rest.some((later) => EXPECTED.test(later)))
        return undefined;
    const code = FATAL.exec(line)?.[1];
    if (!code && after.some((later) => FATAL.test(later) || (!isDump && DUMP.test(later))))
        return undefined;
    if (NATIVE_EXIT.test(line) && before.some((earlier) => FATAL.test(earlier) || ASSERTION.test(earlier)))
        return undefined;
    const endsEarlierReport = (earlier) => FATAL.test(earlier) || EXPECTED.test(earlier) || (isDump && DUMP.test(earlier));
    const lead = before.slice(before.findLastIndex(endsEarlierReport) + 1);
    return readReport([...lead, line, ...(isDump ? rest : after.slice(0, 1))], after.slice(0, 3), code ? Number(code) : undefined);
}
exports.zephyrReport = {
    announcement: new RegExp([FATAL, ASSERTION, NATIVE_EXIT, DUMP].map(({ source }) => source).join('|')),
    read,
};
