"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.faults = exports.activeHandler = void 0;
exports.handlerOf = handlerOf;
const system_1 = require("./system");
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
const activeHandler = async (core) => handlerOf((await (0, system_1.wordsAt)(core, system_1.ICSR, 1))[0] ?? 0);
exports.activeHandler = activeHandler;
exports.faults = {
    activeHandler: exports.activeHandler,
    async recordedCause(core) {
        const [cfsr = 0, hfsr = 0, , mmfar, bfar] = await (0, system_1.wordsAt)(core, system_1.CFSR, 5);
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
        const [table = 0] = await (0, system_1.wordsAt)(core, system_1.VTOR, 1);
        const handlers = await (0, system_1.wordsAt)(core, table + 3 * 4, 4);
        return [...new Set(handlers.filter((address) => address % 2 === 1).map((address) => address - 1))];
    },
};
