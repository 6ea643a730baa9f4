"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.hasEnded = exports.NAME_BYTES = void 0;
exports.variableName = variableName;
exports.givenName = givenName;
exports.summarise = summarise;
exports.readThreads = readThreads;
const segments_1 = require("../../../formats/images/segments");
const text_1 = require("../../../formats/text/text");
const frames_1 = require("../frames");
const types_1 = require("../types");
const names_1 = require("./names");
const thread_list_1 = require("./thread-list");
const [PENDING, SLEEPING, DEAD, SUSPENDED, QUEUED] = [1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 7];
exports.NAME_BYTES = 32;
const MAX_DEPTH = 24;
const SWITCHING = /swap|switch|z_pend_curr|z_tick_sleep/;
const ROLES = { [names_1.MAIN_THREAD]: 'main', [names_1.IDLE_THREADS]: 'idle' };
async function variableName(address, symbols, types) {
    const holder = symbols.variableAt(address);
    const threadSize = symbols.find(names_1.MAIN_THREAD)?.size ?? Infinity;
    if (!holder)
        return undefined;
    const name = ROLES[holder.name] ?? holder.name.replace(/^_k_thread_obj_/, '');
    if (holder.size < 2 * threadSize)
        return name;
    const offset = address - holder.address;
    const isArray = holder.size % threadSize === 0 && offset % threadSize === 0;
    if (isArray)
        return `${name}[${offset / threadSize}]`;
    return (0, types_1.objectName)(address, symbols, types, name);
}
const hasEnded = (thread, stateAt) => (thread.readUInt8(stateAt) & DEAD) !== 0;
exports.hasEnded = hasEnded;
function stateOf({ bytes, isCurrent, hasStarted, frames }, stateAt) {
    const bits = bytes.readUInt8(stateAt);
    if (bits & DEAD)
        return 'ended';
    if (bits & PENDING)
        return 'waiting';
    if (isCurrent)
        return 'running';
    if (bits & QUEUED)
        return 'ready';
    if (!hasStarted)
        return 'not_started';
    if (bits & SLEEPING || frames.some((frame) => frame.function === 'z_tick_sleep'))
        return 'sleeping';
    return bits & SUSPENDED ? 'suspended' : 'ready';
}
function didNotBlockItself({ frames }) {
    const names = frames.flatMap((frame) => frame.function ?? []);
    return (names.includes(names_1.HOSTED_INTERRUPT) || (names.length > 0 && !names.some((name) => SWITCHING.test(name))));
}
function givenName(bytes, { name }) {
    const text = name === undefined ? '' : bytes.toString('utf8', name, name + exports.NAME_BYTES).split('\0')[0];
    return text ? (0, text_1.clip)(text.replace(/\p{Cc}/gu, ''), exports.NAME_BYTES) : undefined;
}
async function holderOf({ frames }, queue, all, { symbols, memory }) {
    const calls = (name) => frames.some((frame) => frame.function === `z_impl_${name}`);
    if (calls('k_thread_join'))
        return all.find(({ address, bytes }) => queue >= address && queue < address + bytes.length)?.address;
    const isOwner = (owner = 0) => all.some(({ address }) => address === owner) || symbols.variableAt(owner) !== undefined;
    return calls('k_mutex_lock') ? (await (0, thread_list_1.possibleOwners)(queue, memory)).find(isOwner) : undefined;
}
async function summarise(seen, reading) {
    const { symbols, layout, reader, types, memory } = reading;
    const { state: stateAt, priority: priorityAt } = (0, thread_list_1.completeLayout)(layout, seen, symbols);
    const threads = [];
    for (const thread of seen) {
        const { frames } = thread;
        const ownFrame = reader.ownFrame(frames) ?? undefined;
        const place = ownFrame ?? frames.at(-2);
        const state = stateOf(thread, stateAt);
        const inner = state === 'waiting' || state === 'sleeping' ? frames.slice(0, place ? frames.indexOf(place) : 0) : [];
        const waitsIn = inner
            .findLast((frame) => frame.function !== place?.function)
            ?.function?.replace(/^z_impl_/, '');
        const queue = state === 'waiting' && waitsIn !== 'k_poll' ? (0, thread_list_1.waitQueueOf)(thread, memory) : undefined;
        threads.push({
            ...thread,
            name: givenName(thread.bytes, layout) ??
                (await variableName(thread.address, symbols, types)) ??
                (0, segments_1.hexWord)(thread.address),
            state,
            priority: priorityAt === undefined ? undefined : thread.bytes.readInt8(priorityAt),
            role: ROLES[symbols.variableAt(thread.address)?.name ?? ''],
            isBlockedByInterrupt: (state === 'waiting' || state === 'sleeping') && didNotBlockItself(thread),
            ownFrame,
            place,
            waitsIn,
            on: queue === undefined ? undefined : await (0, types_1.objectName)(queue, symbols, types),
            heldBy: queue === undefined ? undefined : await holderOf(thread, queue, seen, reading),
        });
    }
    return threads.sort((a, b) => Number(!a.ownFrame) - Number(!b.ownFrame) || a.name.localeCompare(b.name));
}
async function readThreads(reading, seen) {
    const { memory: unwinder, symbols, layout, reader } = reading;
    const { found, running } = await unwinder.core.paused(async () => {
        const running = seen ?? (await unwinder.rules.read(unwinder, () => true));
        const found = await (0, thread_list_1.findThreads)(unwinder, symbols, layout, running);
        return { found, running };
    });
    const addressesOf = ({ chain }) => chain.slice(0, MAX_DEPTH).map(frames_1.codeAddressOf);
    await reader.prepare(found.flatMap(addressesOf));
    const framed = [];
    for (const thread of found) {
        const frames = await reader.framesAt(addressesOf(thread));
        framed.push({ ...thread, frames, hasStarted: thread.chain.length !== 1 });
    }
    return { threads: await summarise(framed, reading), running };
}
