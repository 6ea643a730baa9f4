"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readIfMapped = exports.Unwinder = exports.spOf = exports.IDLE_STACK = exports.THREAD_ENTRY = exports.PC = exports.LR = exports.SP = void 0;
exports.processStack = processStack;
exports.unwind = unwind;
const cortex_m_1 = require("../../formats/cortex-m");
const driver_1 = require("../drivers/driver");
[exports.SP, exports.LR, exports.PC] = [13, 14, 15];
const STACKED = [0, 1, 2, 3, 12, exports.LR, exports.PC];
exports.THREAD_ENTRY = 'z_thread_entry';
exports.IDLE_STACK = 'z_idle_stacks';
const OUTERMOST = ['main', exports.THREAD_ENTRY, 'z_cstart'];
const MAX_STEPS = 48;
const MAX_CHAIN = 2048;
const BLOCK_BYTES = 256;
const SEARCH_BYTES = 1024;
const THUMB = 1 << 24;
const spOf = (step) => step?.registers[exports.SP] ?? Number.NaN;
exports.spOf = spOf;
class Unwinder {
    cpu;
    symbols;
    psp;
    outermost;
    blocks = new Map();
    constructor(cpu, symbols, psp, outermost = OUTERMOST) {
        this.cpu = cpu;
        this.symbols = symbols;
        this.psp = psp;
        this.outermost = outermost;
    }
    async callerOf(step) {
        const { registers, pc, hasCalled, exception } = step;
        const within = hasCalled ? pc - 1 : pc;
        if (this.symbols?.functionNames(within).some((name) => this.outermost.includes(name)))
            return undefined;
        const rule = this.symbols?.frameRule(within);
        const outer = [...registers];
        if (rule) {
            const top = (registers[rule.register] ?? 0) + rule.offset;
            for (const [register, offset] of rule.saved)
                outer[register] = (await this.word(top + offset)) ?? 0;
            outer[exports.SP] = top;
        }
        const link = hasCalled && !rule?.saved.has(exports.LR) ? 0 : (outer[exports.LR] ?? 0);
        if (exception !== 0 && (0, cortex_m_1.isExceptionReturn)(link))
            return this.interrupted(outer, link, rule !== undefined);
        if (link % 2 === 1 && this.symbols?.functionNames(link - 2).length)
            return { registers: outer, pc: link - 1, hasCalled: true, exception };
        return exception === 0 ? undefined : this.searchForReturn(registers);
    }
    async chainToEntry(first, limit = Infinity) {
        const chain = [];
        for (let step = first; step && (0, exports.spOf)(step) < limit && chain.push(step) < MAX_CHAIN;) {
            if (this.symbols?.functionNames(step.pc - 1).includes(exports.THREAD_ENTRY))
                return chain;
            step = await this.callerOf(step);
        }
        return [];
    }
    async searchForReturn(registers) {
        const bottom = registers[exports.SP] ?? 0;
        for (let at = bottom; at < bottom + SEARCH_BYTES; at += 4) {
            const word = await this.word(at);
            if (word === undefined)
                break;
            const found = (0, cortex_m_1.isExceptionReturn)(word) && (await this.interrupted(registers.with(exports.SP, at + 4), word, false));
            if (found)
                return found;
        }
        return undefined;
    }
    async interrupted(registers, excReturn, isExact) {
        const onProcessStack = (excReturn & 4) !== 0;
        const sp = onProcessStack ? await this.psp() : registers[exports.SP];
        if (sp === undefined)
            return undefined;
        const first = sp + (excReturn & 0x20 ? 0 : 0x28);
        const isSure = isExact || onProcessStack;
        for (let at = first; at <= first + (isSure ? 0 : BLOCK_BYTES); at += 4) {
            const [pc, xpsr] = [await this.word(at + 24), await this.word(at + 28)];
            if (pc === undefined || xpsr === undefined)
                break;
            const exception = (0, cortex_m_1.activeException)(xpsr);
            const fits = (xpsr & 0xf00000) === 0 && (exception === 0) === ((excReturn & 8) !== 0);
            if (!fits || !(isSure || (xpsr & THUMB && pc % 2 === 0)))
                continue;
            const outer = [...registers];
            for (const [index, register] of STACKED.entries())
                outer[register] = (await this.word(at + index * 4)) ?? 0;
            outer[exports.SP] = at + (excReturn & 0x10 ? 0x20 : 0x68) + (xpsr & 0x200 ? 4 : 0);
            return { registers: outer, pc, hasCalled: false, exception };
        }
        return undefined;
    }
    async word(address) {
        if (!(address >= 0 && address < 2 ** 32))
            return undefined;
        const start = address - (address % BLOCK_BYTES);
        const block = this.blocks.get(start) ?? (0, cortex_m_1.words)((await (0, exports.readIfMapped)(this.cpu, start, BLOCK_BYTES)) ?? Buffer.of());
        this.blocks.set(start, block);
        return block[(address - start) / 4];
    }
}
exports.Unwinder = Unwinder;
const readIfMapped = (cpu, address, length) => cpu.read(address, length).catch(driver_1.unlessUnmapped);
exports.readIfMapped = readIfMapped;
async function processStack(cpu, named) {
    return named.PSP ? Number(named.PSP) : cpu.processStack?.().catch(driver_1.unlessUnmapped);
}
async function unwind(cpu, named, exception, symbols, mayStep) {
    const registers = cortex_m_1.CORE_REGISTERS.map((name) => Number(named[name] ?? 0));
    const steps = [];
    const unwinder = new Unwinder(cpu, symbols, async () => named.PSP || mayStep(steps) ? processStack(cpu, named) : undefined);
    let step = { registers, pc: registers[exports.PC] ?? 0, hasCalled: false, exception };
    while (step && steps.push(step) < MAX_STEPS)
        step = await unwinder.callerOf(step);
    return steps;
}
