"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.knowsEveryWaker = void 0;
exports.staysIdle = staysIdle;
exports.readState = readState;
const segments_1 = require("../../../formats/images/segments");
const types_1 = require("../types");
const handlers_1 = require("./handlers");
const names_1 = require("./names");
const ERRORS = {
    1: 'EPERM',
    2: 'ENOENT',
    5: 'EIO',
    6: 'ENXIO',
    11: 'EAGAIN',
    12: 'ENOMEM',
    13: 'EACCES',
    14: 'EFAULT',
    16: 'EBUSY',
    19: 'ENODEV',
    22: 'EINVAL',
    88: 'ENOSYS',
    116: 'ETIMEDOUT',
    134: 'ENOTSUP',
};
const DISPATCHERS = ['z_irq_spurious', '_isr_wrapper', 'plic_irq_handler'];
const CLOCKS = {
    CONFIG_CORTEX_M_SYSTICK: 'sys_clock_isr',
    CONFIG_RISCV_MACHINE_TIMER: 'timer_isr',
    CONFIG_NATIVE_SIM_TIMER: 'np_timer_isr',
    CONFIG_NATIVE_POSIX_TIMER: 'np_timer_isr',
};
const OTHER_WAKERS = ['SMP', 'WATCHDOG', 'PM', 'TRACING', 'ARM_ON_ENTER_CPU_IDLE_HOOK'].map((name) => `CONFIG_${name}`);
const NAME_BYTES = 64;
const MAX_NODES = 100;
async function failedDevices({ memory, symbols }) {
    const failed = [];
    for (const { name, address } of symbols.variables.filter(({ name }) => name.startsWith('__devstate_'))) {
        const [error] = (await memory.bytes(address, 1)) ?? [];
        if (!error)
            continue;
        const id = name.replace('__devstate_', '');
        const nameAt = await memory.word(symbols.constant(`__device_${id}`) ?? Number.NaN);
        const given = nameAt && (await memory.bytes(nameAt, NAME_BYTES))?.toString().split('\0')[0];
        const ordinal = /^dts_ord_(\d+)$/.exec(id)?.[1];
        failed.push({
            name: given || id,
            error: `-${ERRORS[error] ?? error}`,
            ordinal: ordinal ? Number(ordinal) : undefined,
        });
    }
    return failed;
}
async function nodesOf(head, memory) {
    const nodes = [];
    let node = await memory.word(head);
    while (node && node !== head && nodes.push(node) < MAX_NODES)
        node = await memory.word(node);
    return nodes;
}
async function ticksAt(address, memory, is64Bit = true) {
    const bytes = await memory.bytes(address, 8);
    return bytes ? (is64Bit ? Number(bytes.readBigInt64LE()) : bytes.readInt32LE()) : Number.NaN;
}
async function alarms({ memory, symbols, types }, threads) {
    const [list, now, rate] = ['timeout_list', 'curr_tick', 'CONFIG_SYS_CLOCK_TICKS_PER_SEC'].map((name) => symbols.constant(name));
    const inThread = await types?.offsetOf('struct k_thread', 'base.timeout');
    const deltaAt = await types?.offsetOf('struct _timeout', 'dticks');
    if (!list || !now || !rate || !inThread || !deltaAt)
        return [];
    const uptime = await ticksAt(now, memory);
    const found = [];
    let ticks = 0;
    for (const node of await nodesOf(list, memory)) {
        ticks += await ticksAt(node + deltaAt, memory, symbols.find('CONFIG_TIMEOUT_64BIT') !== undefined);
        const thread = node - inThread;
        if (threads.some(({ address }) => address === thread))
            found.push({ thread, atS: (uptime + ticks) / rate, inS: ticks / rate });
    }
    return found;
}
async function workers({ memory, symbols, types }, threads) {
    const pendingAt = await types?.offsetOf('struct k_work_q', 'pending');
    const found = [];
    for (const { address, frames, ownFrame } of threads) {
        const loop = frames.findIndex((frame) => frame.function === 'work_queue_main');
        const isInItem = ownFrame || frames.slice(0, loop).some((frame) => frame.function?.startsWith('z_impl_k_'));
        if (loop < 0 || !isInItem)
            continue;
        const backlog = [];
        for (const item of pendingAt ? await nodesOf(address + pendingAt, memory) : [])
            backlog.push((await (0, types_1.objectName)(item, symbols, types)) ?? (0, segments_1.hexWord)(item));
        found.push({ thread: address, backlog: pendingAt ? backlog : undefined });
    }
    return found;
}
const clockHandlerOf = (symbols) => Object.entries(CLOCKS).find(([option]) => symbols.find(option))?.[1];
const knowsEveryWaker = (symbols) => clockHandlerOf(symbols) !== undefined && !OTHER_WAKERS.some((option) => symbols.find(option));
exports.knowsEveryWaker = knowsEveryWaker;
async function wakeSourceOf(memory, symbols) {
    const list = symbols.constant('timeout_list');
    if (list === undefined || (await memory.word(list)) !== list)
        return 'timer';
    const handlers = (0, exports.knowsEveryWaker)(symbols) ? await (0, handlers_1.interruptHandlers)(memory, symbols) : undefined;
    const [first, ...others] = (handlers ?? [])
        .map(({ address }) => symbols.functionNames(address))
        .filter((names) => !names.some((name) => DISPATCHERS.includes(name)));
    const isQuiet = others.length === 0 && (!first || first.includes(clockHandlerOf(symbols) ?? ''));
    return handlers && isQuiet ? 'nothing' : 'interrupt';
}
async function staysIdle(memory, symbols) {
    const inKernel = (...offsets) => memory.word(['_kernel', ...offsets].reduce((sum, name) => sum + (symbols.constant(name) ?? Number.NaN), 0));
    const next = await inKernel('___kernel_t_ready_q_OFFSET', '___ready_q_t_cache_OFFSET');
    const nested = (await inKernel('___kernel_t_cpus_OFFSET', '___cpu_t_nested_OFFSET')) ?? Number.NaN;
    const isAtRest = next === symbols.constant(names_1.IDLE_THREADS) && nested % 2 ** 32 === 0;
    return isAtRest && (await wakeSourceOf(memory, symbols)) === 'nothing';
}
async function readState(kernel, threads) {
    return {
        failedDevices: await failedDevices(kernel),
        alarms: await alarms(kernel, threads),
        workers: await workers(kernel, threads),
        blockingCalls: await (0, handlers_1.blockingCalls)(kernel),
        wakeSource: await wakeSourceOf(kernel.memory, kernel.symbols),
    };
}
