"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.cortexM = void 0;
const mcuboot_1 = require("../../../formats/images/mcuboot");
const segments_1 = require("../../../formats/images/segments");
const core_1 = require("../../parts/core");
const [SP, LR, PC] = [13, 14, 15];
const [CPUID, ICSR, VTOR, CFSR] = [0xe000ed00, 0xe000ed04, 0xe000ed08, 0xe000ed28];
const CORES = {
    3104: 'M0',
    3105: 'M1',
    3107: 'M3',
    3108: 'M4',
    3111: 'M7',
    3168: 'M0+',
    3360: 'M23',
    3361: 'M33',
    3362: 'M55',
    3363: 'M85',
};
const wordsAt = async (core, address, count) => (0, segments_1.wordsOf)((await (0, core_1.readIfMapped)(core, address, count * 4)) ?? Buffer.of(), 4);
const FAULTS = {
    3: 'Hard fault',
    4: 'MPU fault',
    5: 'Bus fault',
    6: 'Usage fault',
    7: 'Secure fault',
};
const SVCALL = 11;
const SYSTEM_EXCEPTIONS = {
    2: 'NMI',
    [SVCALL]: 'SVCall',
    14: 'PendSV',
    15: 'SysTick',
};
const FIRST_INTERRUPT = 16;
const CAUSES = [
    [0, 20, 'MPU fault: instruction access violation'],
    [1, 19, 'MPU fault: data access violation'],
    [3, 18, 'MPU fault: unstacking error'],
    [4, 17, 'MPU fault: stacking error'],
    [5, 21, 'MPU fault: floating-point state error'],
    [8, 27, 'Bus fault: instruction bus error'],
    [9, 25, 'Bus fault: precise data bus error'],
    [10, 26, 'Bus fault: imprecise data bus error'],
    [11, 24, 'Bus fault: unstacking error'],
    [12, 23, 'Bus fault: stacking error'],
    [13, 28, 'Bus fault: floating-point state error'],
    [16, 36, 'Usage fault: undefined instruction'],
    [17, 35, 'Usage fault: illegal use of the EPSR'],
    [18, 34, 'Usage fault: illegal EXC_RETURN'],
    [19, 33, 'Usage fault: no coprocessor'],
    [20, 32, 'Usage fault: stack overflow'],
    [24, 31, 'Usage fault: unaligned access'],
    [25, 30, 'Usage fault: division by zero'],
];
const STACKING_BITS = [4, 12];
const ZEPHYR_GENERIC = { 22: 'Bus fault', 29: 'Usage fault' };
const [MMARVALID, BFARVALID, VECTTBL] = [1 << 7, 1 << 15, 1 << 1];
const SVC_RUNTIME_EXCEPTION = 0xdf02;
function handlerOf(status) {
    const number = status & 0x1ff;
    if (number === 0)
        return undefined;
    if (FAULTS[number])
        return { kind: 'fault', name: FAULTS[number] };
    const name = number < FIRST_INTERRUPT
        ? `exception ${SYSTEM_EXCEPTIONS[number] ?? number}`
        : `interrupt ${number - FIRST_INTERRUPT}`;
    return { kind: number === SVCALL ? 'system_call' : 'interrupt', name };
}
function causeOf(found, address) {
    const whileStacking = found.some(([bit]) => STACKING_BITS.includes(bit));
    return found.length > 0
        ? { kind: 'exception', names: found.map(([, , name]) => name), address, whileStacking }
        : undefined;
}
const activeHandler = async (core) => handlerOf((await wordsAt(core, ICSR, 1))[0] ?? 0);
const faults = {
    activeHandler,
    async recordedCause(core) {
        const [cfsr = 0, hfsr = 0, , mmfar, bfar] = await wordsAt(core, CFSR, 5);
        if (hfsr & VECTTBL)
            return { kind: 'exception', names: ['Hard fault: the vector table could not be read'] };
        const address = cfsr & MMARVALID ? mmfar : cfsr & BFARVALID ? bfar : undefined;
        return causeOf(CAUSES.filter(([bit]) => cfsr & (1 << bit)), address);
    },
    raisedReason: ({ pc, registers }, symbols) => symbols.halfwordAt(pc - 2) === SVC_RUNTIME_EXCEPTION ? registers[0] : undefined,
    zephyrCause(reason) {
        const generic = ZEPHYR_GENERIC[reason];
        return generic
            ? { kind: 'exception', names: [generic] }
            : causeOf(CAUSES.filter(([, zephyr]) => zephyr === reason));
    },
    firstArgument: 0,
    async handlerAddresses(core) {
        const [table = 0] = await wordsAt(core, VTOR, 1);
        const handlers = await wordsAt(core, table + 3 * 4, 4);
        return [...new Set(handlers.filter((address) => address % 2 === 1).map((address) => address - 1))];
    },
};
const STACKED = [0, 1, 2, 3, 12, LR, PC];
const THUMB = 1 << 24;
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
        const handler = handlerOf(xpsr);
        const fits = (xpsr & RESERVED_XPSR_BITS) === 0 && !handler === ((excReturn & 8) !== 0);
        if (!fits || !(isExact || (xpsr & THUMB && pc % 2 === 0)))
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
    const handler = named.XPSR === undefined ? await activeHandler(core) : handlerOf(Number(named.XPSR));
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
const stacks = {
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
const boot = {
    entryOf(image) {
        const offset = (0, mcuboot_1.mcubootHeaderOf)(image.data)?.bytes ?? 0;
        const [sp = 0, reset = 0] = (0, segments_1.wordsOf)(image.data.subarray(offset, offset + 8), 4);
        const address = image.address + offset;
        const isInImage = reset % 2 === 1 && reset > address && reset < (0, segments_1.endOf)(image);
        return isInImage ? { pc: reset - 1, table: { address, sp } } : undefined;
    },
    isRamRegion: (address) => address >= 0x20000000 && address < 0x40000000,
    async useTable(core, { address, sp }) {
        await core.control?.setRegister('SP', BigInt(sp));
        await core.control?.setRegister('XPSR', BigInt(THUMB));
        await core.write?.(VTOR, Buffer.from(Uint32Array.of(address).buffer)).catch(core_1.unlessUnmapped);
    },
    async resetAddress(core) {
        const [table = 0] = await wordsAt(core, VTOR, 1);
        const [, reset] = await wordsAt(core, table, 2);
        return reset && reset - (reset % 2);
    },
};
exports.cortexM = {
    machine: 'arm',
    fits: (registerNames) => !registerNames.includes('CPSR'),
    toolPrefixes: ['arm-zephyr-eabi-', 'arm-none-eabi-'],
    breakpointBytes: 2,
    specialRegisters: ['XPSR', 'MSP', 'PSP', 'PRIMASK', 'BASEPRI', 'FAULTMASK', 'CONTROL'],
    nameCore: async (core) => `Cortex-${CORES[((await core.read(CPUID, 4)).readUInt32LE() >> 4) & 0xfff] ?? 'M'}`,
    followsSleep: (symbols, address) => symbols.halfwordAt(address - 2) === 0xbf30,
    stacks,
    faults,
    boot,
};
