"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.stacks = void 0;
const segments_1 = require("../../../../formats/images/segments");
const core_1 = require("../../../parts/core");
const faults_1 = require("./faults");
const system_1 = require("./system");
const [SP, LR, PC] = [13, 14, 15];
const STACKED = [0, 1, 2, 3, 12, LR, PC];
const RESERVED_XPSR_BITS = 0xe00000;
const IT_BITS = 0x0600fc00n;
const SEARCH_BYTES = 1024;
const FRAME_SEARCH_BYTES = 256;
const READ_PSP = Buffer.from('eff30980', 'hex');
const SLEEPS = [0xbf20, 0xbf30];
const THREAD_RETURNS = [0xfffffffd, 0xffffffed];
const SWITCH_FRAME_BYTES = 16 * 4;
const FPU_STATE_BYTES = 33 * 4;
const isExceptionReturn = (value) => value >>> 7 === 0x1ffffff && (value & 2) === 0 && (value & 0xc) !== 4;
async function borrowPsp(core, saved) {
    const { control } = core;
    const pc = Number(saved.PC);
    if (!control || !core.write || !core.isEmulated)
        return undefined;
    const code = await core.read(pc - 2, 2 + READ_PSP.length);
    if (SLEEPS.includes(code.readUInt16LE()))
        return undefined;
    try {
        await core.write(pc, READ_PSP);
        await control.setRegister('XPSR', (saved.XPSR ?? 0n) & ~IT_BITS);
        await control.step();
        const after = await core.registers();
        return Number(after.PC) === pc + READ_PSP.length ? Number(after.R0) : undefined;
    }
    finally {
        await core.write(pc, code.subarray(2));
        for (const name of ['R0', 'PC', 'XPSR'])
            await control.setRegister(name, saved[name] ?? 0n);
    }
}
async function interrupted(unwinder, registers, excReturn, sp, isExact) {
    const first = sp + (excReturn & 0x20 ? 0 : 0x28);
    for (let at = first; at <= first + (isExact ? 0 : FRAME_SEARCH_BYTES); at += 4) {
        const [pc, xpsr] = [await unwinder.word(at + 24), await unwinder.word(at + 28)];
        if (pc === undefined || xpsr === undefined)
            break;
        const handler = (0, faults_1.handlerOf)(xpsr);
        const fits = (xpsr & RESERVED_XPSR_BITS) === 0 && !handler === ((excReturn & 8) !== 0);
        if (!fits || !(isExact || (xpsr & system_1.THUMB && pc % 2 === 0)))
            continue;
        const outer = [...registers];
        for (const [index, register] of STACKED.entries())
            outer[register] = (await unwinder.word(at + index * 4)) ?? 0;
        outer[SP] = at + (excReturn & 0x10 ? 0x20 : 0x68) + (xpsr & 0x200 ? 4 : 0);
        return unwinder.activation(outer, pc, { handler });
    }
    return undefined;
}
async function readStack(unwinder, mayProbe) {
    const { core } = unwinder;
    const named = await core.registers(['XPSR', 'PSP']);
    const handler = named.XPSR === undefined ? await (0, faults_1.activeHandler)(core) : (0, faults_1.handlerOf)(Number(named.XPSR));
    const frames = [];
    const processStack = async () => {
        if (named.PSP !== undefined)
            return Number(named.PSP);
        return mayProbe(frames) ? borrowPsp(core, named).catch(core_1.unlessUnmapped) : undefined;
    };
    const returnThrough = async (registers, excReturn, isExact) => {
        const usesPsp = (excReturn & 4) !== 0;
        const sp = usesPsp ? await processStack() : registers[SP];
        if (usesPsp)
            unwinder.interruptedSp = sp;
        return sp === undefined ? undefined : interrupted(unwinder, registers, excReturn, sp, isExact || usesPsp);
    };
    const searchForReturn = async ({ registers, sp }) => {
        for (let at = sp; at < sp + SEARCH_BYTES; at += 4) {
            const word = await unwinder.word(at);
            if (word === undefined)
                break;
            const found = isExceptionReturn(word) && (await returnThrough(registers.with(SP, at + 4), word, false));
            if (found)
                return found;
        }
        return undefined;
    };
    return unwinder.walk(unwinder.innermost(named, handler), frames, async (frame, { registers, link, isExact }) => {
        if (!frame.handler)
            return undefined;
        return isExceptionReturn(link) ? returnThrough(registers, link, isExact) : searchForReturn(frame);
    });
}
function switchHandleIndex(symbols) {
    const [handle, saved = 0] = ['switch_handle', 'callee_saved'].map((name) => symbols?.constant(`___thread_t_${name}_OFFSET`));
    return handle && (handle - saved) / 4;
}
async function fromSwitchFrame(unwinder, handle) {
    const { symbols } = unwinder;
    let at = handle;
    if (symbols?.find('CONFIG_FPU'))
        at += (await unwinder.word(at)) ? 4 + FPU_STATE_BYTES : 4;
    if (symbols?.find('CONFIG_BUILTIN_STACK_GUARD'))
        at += 4;
    const words = (0, segments_1.wordsOf)((await unwinder.bytes(at, SWITCH_FRAME_BYTES)) ?? Buffer.of(), 4);
    const [link = 0, pc = 0] = words.slice(14);
    return unwinder.activation([...words.slice(1, 14), at + SWITCH_FRAME_BYTES, link, pc], pc - (pc % 2));
}
exports.stacks = {
    registers: [...Array.from({ length: 13 }, (_, number) => `R${number}`), 'SP', 'LR', 'PC'].map((name) => [
        name,
    ]),
    sp: SP,
    link: LR,
    framePointer: 7,
    returnAddress: (link) => (link % 2 === 1 && !isExceptionReturn(link) ? link - 1 : undefined),
    followsCall(symbols, address) {
        const [first = 0, last = 0] = [symbols.halfwordAt(address - 4), symbols.halfwordAt(address - 2)];
        return (last & 0xff87) === 0x4780 || ((first & 0xf800) === 0xf000 && (last & 0xd000) === 0xd000);
    },
    isEpilogue: (symbols, address) => /^(b[cd]..|47..|e8bd|f85d)$/.test(symbols.halfwordAt(address)?.toString(16) ?? ''),
    read: readStack,
    savedStackPointer: (symbols) => switchHandleIndex(symbols) ?? 8,
    async switchedOut(unwinder, saved) {
        const handleAt = switchHandleIndex(unwinder.symbols);
        if (handleAt !== undefined)
            return [await fromSwitchFrame(unwinder, saved[handleAt] ?? 0)];
        const registers = Array(16)
            .fill(0)
            .toSpliced(4, 8, ...saved.slice(0, 8));
        const found = [];
        for (const excReturn of THREAD_RETURNS)
            found.push(await interrupted(unwinder, registers, excReturn, saved[8] ?? 0, true));
        return found.flatMap((frame) => frame ?? []);
    },
};
