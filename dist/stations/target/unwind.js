"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.unwinderOf = exports.Unwinder = exports.instructionOf = void 0;
const segments_1 = require("../../formats/images/segments");
const core_1 = require("../parts/core");
const MAX_DEPTH = 48;
const MAX_CHAIN = 2048;
const BLOCK_BYTES = 256;
const instructionOf = ({ pc, hasCalled }) => (hasCalled ? pc - 1 : pc);
exports.instructionOf = instructionOf;
class Unwinder {
    rules;
    core;
    symbols;
    rtos;
    wordBytes;
    interruptedSp;
    blocks = new Map();
    constructor(target, rules) {
        this.rules = rules;
        this.core = target.core;
        this.symbols = target.symbols;
        this.rtos = target.rtos;
        this.wordBytes = target.wordBytes;
    }
    activation(registers, pc, more) {
        return { registers, pc, sp: registers[this.rules.sp] ?? 0, hasCalled: false, ...more };
    }
    innermost(named, handler) {
        const numberOf = (names) => Number(named[names.find((name) => name in named) ?? ''] ?? 0);
        return this.activation(this.rules.registers.map(numberOf), Number(named.PC), { handler });
    }
    namesOf(frame) {
        return this.symbols?.functionNames((0, exports.instructionOf)(frame)) ?? [];
    }
    async outerOf(frame) {
        const { sp, link } = this.rules;
        const rule = this.symbols?.frameRule((0, exports.instructionOf)(frame));
        const registers = [...frame.registers];
        if (rule) {
            const top = (frame.registers[rule.register] ?? 0) + rule.offset;
            for (const [register, offset] of rule.saved)
                if (register < registers.length)
                    registers[register] = (await this.word(top + offset)) ?? 0;
            registers[sp] = top;
        }
        const isLost = frame.hasCalled && !rule?.saved.has(link);
        return { registers, link: isLost ? 0 : (registers[link] ?? 0), isExact: rule !== undefined };
    }
    async walk(first, frames = [], otherwise) {
        for (let frame = first; frame && frames.push(frame) < MAX_DEPTH;) {
            if (this.namesOf(frame).some((name) => name === 'main' || this.rtos?.outermost.includes(name)))
                break;
            const outer = await this.outerOf(frame);
            frame = this.callerFrom(frame, outer) ?? (await otherwise?.(frame, outer));
        }
        return frames;
    }
    async chainToEntry(first, limit = Infinity) {
        const chain = [];
        for (let frame = first; frame && frame.sp < limit && chain.push(frame) < MAX_CHAIN;) {
            if (this.namesOf(frame).some((name) => name === this.rtos?.threadEntry))
                return chain;
            frame = this.callerFrom(frame, await this.outerOf(frame));
        }
        return [];
    }
    async word(address) {
        if (!(address >= 0 && address < Math.min(256 ** this.wordBytes, Number.MAX_SAFE_INTEGER)))
            return undefined;
        const start = address - (address % BLOCK_BYTES);
        const block = this.blocks.get(start) ??
            (0, segments_1.wordsOf)((await (0, core_1.readIfMapped)(this.core, start, BLOCK_BYTES)) ?? Buffer.of(), this.wordBytes);
        this.blocks.set(start, block);
        return block[(address - start) / this.wordBytes];
    }
    bytes(address, length) {
        return (0, core_1.readIfMapped)(this.core, address, length);
    }
    callerFrom({ handler }, { registers, link }) {
        const pc = this.rules.returnAddress(link);
        if (pc === undefined || !this.symbols?.functionNames(pc - 1).length)
            return undefined;
        return this.activation(registers, pc, { hasCalled: true, handler });
    }
}
exports.Unwinder = Unwinder;
const unwinderOf = (target) => target.arch.stacks && new Unwinder(target, target.arch.stacks);
exports.unwinderOf = unwinderOf;
