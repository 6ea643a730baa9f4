"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readFrom = readFrom;
exports.examineDump = examineDump;
const zephyr_report_1 = require("../../formats/console/zephyr-report");
const elf_1 = require("../../formats/images/elf");
const segments_1 = require("../../formats/images/segments");
const failure_1 = require("../../system/failure");
const frames_1 = require("../target/frames");
const rtos_1 = require("../target/rtos");
const symbols_1 = require("../target/symbols");
const target_1 = require("../target/target");
const unwind_1 = require("../target/unwind");
const WAS_ALIGNED = 1 << 9;
const STACKED = ['R0', 'R1', 'R2', 'R3', 'R12', 'LR', 'PC', 'XPSR'];
const INTERRUPT = { kind: 'interrupt', name: 'interrupt' };
function isOnInterruptStack(address, symbols) {
    const stack = (0, rtos_1.rtosOf)(symbols)?.interruptStack;
    return stack !== undefined && (0, symbols_1.holds)(stack, address);
}
function readFrom(memory, address, length) {
    const parts = memory.filter((part) => part.address < address + length && address < (0, segments_1.endOf)(part));
    if (parts.length === 0)
        throw new failure_1.Failure('MEMORY_ERROR', `The core dump lacks ${(0, segments_1.hexWord)(address)}.`);
    const bytes = Buffer.alloc(length);
    for (const part of parts)
        part.data.copy(bytes, Math.max(0, part.address - address), Math.max(0, address - part.address));
    return bytes;
}
function fromTrapFrame({ registers, memory }, symbols) {
    const wordBytes = (0, elf_1.wordBytesOf)(symbols.elf);
    const [pcAt = Number.NaN, linkAt = Number.NaN, frameAt = Number.NaN, size = 0] = [
        'mepc_OFFSET',
        'ra_OFFSET',
        's0_OFFSET',
        'SIZEOF',
    ].map((member) => (0, rtos_1.rtosOf)(symbols)?.savedAt(member));
    for (const { address, data } of memory) {
        const words = (0, segments_1.wordsOf)(data, wordBytes);
        const saved = (index, offset) => words[index + offset / wordBytes];
        const at = words.findIndex((_, index) => saved(index, pcAt) === registers.PC &&
            saved(index, linkAt) === registers.RA &&
            symbols.stackAt(address + index * wordBytes));
        if (at >= 0)
            return { SP: address + at * wordBytes + size, S0: saved(at, frameAt) ?? 0 };
    }
    return {};
}
function exceptionFrames({ registers, memory }, symbols) {
    return memory.flatMap(({ address, data }) => {
        const words = (0, segments_1.wordsOf)(data, 4);
        return words.flatMap((_, index) => {
            const isFrame = STACKED.every((name, offset) => words[index + offset] === registers[name]);
            return isFrame && symbols.stackAt(address + 4 * index) ? address + 4 * index : [];
        });
    });
}
function cortexMStackPointer(dump, symbols) {
    const { SP = 0, XPSR = 0 } = dump.registers;
    const frames = exceptionFrames(dump, symbols);
    if (SP !== 0 && !frames.includes(SP)) {
        return XPSR & WAS_ALIGNED && SP % 8 === 0 ? SP + 4 : SP;
    }
    const frame = frames.find((at) => !isOnInterruptStack(at, symbols));
    if (frame === undefined || symbols.constant('CONFIG_FPU_SHARING'))
        return undefined;
    return frame + 4 * STACKED.length + (XPSR & WAS_ALIGNED ? 4 : 0);
}
function registersAtFault(dump, symbols) {
    const { machine, registers } = dump;
    if (machine === 'riscv')
        return { ...fromTrapFrame(dump, symbols), ...registers };
    const SP = cortexMStackPointer(dump, symbols);
    return SP === undefined ? undefined : { ...registers, SP };
}
function coreOf(dump, atFault, symbols) {
    const registers = Object.entries(atFault);
    const code = symbols.elf.sections.filter(({ allocated, writable }) => allocated && !writable);
    const memory = [...code, ...dump.memory];
    const refuse = () => Promise.reject(new failure_1.Failure('UNSUPPORTED', 'A core dump cannot run.'));
    return {
        description: {
            architecture: dump.machine,
            registers: registers.map(([name], number) => ({ name, number, bytes: (0, elf_1.wordBytesOf)(symbols.elf) })),
            xml: '',
        },
        readsLive: true,
        isEmulated: false,
        stopped: async () => ({ reason: 'request' }),
        halt: async () => { },
        resume: refuse,
        resetAndHalt: refuse,
        paused: (work) => work(),
        together: (work) => work(),
        registers: async () => Object.fromEntries(registers.map(([name, value]) => [name, BigInt(value)])),
        read: async (address, length) => readFrom(memory, address, length),
    };
}
async function examineDump(dump, symbols) {
    const atFault = registersAtFault(dump, symbols);
    if (!atFault)
        return undefined;
    const target = (0, target_1.targetOf)(coreOf(dump, atFault, symbols), symbols);
    const unwinder = (0, unwind_1.unwinderOf)(target);
    if (!unwinder || dump.registers.PC === undefined)
        return undefined;
    const chain = await unwinder.rules.read(unwinder, () => false);
    const isInInterrupt = dump.machine === 'riscv' && isOnInterruptStack(chain.at(-1)?.sp ?? 0, symbols);
    const frames = isInInterrupt ? chain.map((frame) => ({ ...frame, handler: INTERRUPT })) : chain;
    const [first] = frames;
    if (!first)
        return undefined;
    const { faults } = target.arch;
    const addresses = frames.map(frames_1.codeAddressOf);
    if (faults?.raisedReason(first, symbols) !== undefined)
        addresses[0] = { address: first.pc, within: first.pc - 1 };
    const cause = (0, zephyr_report_1.kernelCause)(dump.reason) ??
        faults?.zephyrCause?.(dump.reason) ?? { kind: 'fatal_error', code: dump.reason };
    const fault = { cause, origin: frames, addresses, handler: first.handler };
    return {
        target,
        look: { frames, fault, thread: (await target.rtos?.currentThread(unwinder)) || undefined },
    };
}
