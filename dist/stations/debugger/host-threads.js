"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.gdbThreads = void 0;
exports.hostThreadName = hostThreadName;
exports.hostThreads = hostThreads;
const mi_1 = require("../../formats/gdb/mi");
const process_table_1 = require("../../system/process-table");
const expression_1 = require("../gdb/mi/expression");
const process_1 = require("../gdb/mi/process");
const stack_1 = require("../gdb/mi/stack");
const rtos_1 = require("../target/rtos");
const gdb_types_1 = require("./gdb-types");
const hosted_program_1 = require("./hosted-program");
const OWNER_OFFSET = 8;
const LOCKS_MUTEX = /pthread_mutex_(?:timed|clock|cond_)?lock/;
const JOINS = /pthread_(?:timed|clock)?join/;
const TAKES_SEMAPHORE = /sem_(?:timed|clock)?wait/;
const gdbThreads = async (gdb) => (0, mi_1.tuplesOf)((await gdb.send('-thread-info')).threads);
exports.gdbThreads = gdbThreads;
function hostThreadName(id, all) {
    const name = (0, mi_1.miText)(all.find((thread) => thread.id === id)?.name);
    const isOwn = !/^([0-9a-f]{15}|\d*)$/.test(name) && all.filter((thread) => thread.name === name).length === 1;
    return isOwn ? name : id;
}
async function variableAt(gdb, address) {
    const [, name] = /^(.+?) in section/.exec(await gdb.console(`info symbol ${address}`)) ?? [];
    return name?.replace(' + ', '+').replaceAll('(anonymous namespace)::', '');
}
async function describe(gdb, thread, all, reader) {
    const id = (0, mi_1.miText)(thread.id);
    const linuxId = Number(/(?:LWP|process) (\d+)/.exec((0, mi_1.miText)(thread['target-id']))?.[1]);
    await gdb.send(`-thread-select ${id}`);
    const frames = await (0, stack_1.listFrames)(gdb);
    const ownFrame = reader.ownFrame(frames) ?? undefined;
    const awaited = (0, process_table_1.systemCallArgument)(linuxId);
    const inner = frames.slice(0, ownFrame && frames.indexOf(ownFrame)).map((frame) => frame.function ?? '');
    const calls = (pattern) => inner.some((name) => pattern.test(name));
    const summary = { id, address: linuxId, name: hostThreadName(id, all), frames, ownFrame, place: ownFrame };
    if (awaited === undefined)
        return { ...summary, state: 'running' };
    const ownerAt = calls(LOCKS_MUTEX) ? awaited + OWNER_OFFSET : calls(JOINS) ? awaited : undefined;
    return {
        ...summary,
        state: calls(/sleep/) ? 'sleeping' : 'waiting',
        waitsIn: (ownFrame && inner.at(-1)?.replace(/^_+(?:GI_+)?/, '')) || undefined,
        on: calls(LOCKS_MUTEX) || calls(TAKES_SEMAPHORE) ? await variableAt(gdb, awaited) : undefined,
        heldBy: (ownerAt && (await (0, expression_1.evaluateNumber)(gdb, `*(int *)${ownerAt}`).catch(process_1.unlessRefused))) || undefined,
    };
}
async function hostThreads(gdb, { symbols, reader }) {
    const all = await (0, exports.gdbThreads)(gdb);
    const ids = all.map(({ id }) => (0, mi_1.miText)(id));
    const simulated = symbols &&
        (await (0, rtos_1.rtosOf)(symbols)?.readHostedThreads((0, hosted_program_1.hostedProgram)(gdb, symbols, ids), {
            reader,
            types: new gdb_types_1.GdbTypes(gdb),
        }));
    if (simulated?.length)
        return { threads: simulated, areSimulated: true };
    const threads = [];
    for (const thread of all)
        threads.push(await describe(gdb, thread, all, reader));
    return { threads, areSimulated: false };
}
