"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.oldOverflow = exports.longSleep = exports.nothingLeft = exports.failedDevice = exports.blockedQueue = exports.starvation = exports.abandonedLock = exports.deadlock = exports.blockedInInterrupt = exports.interruptStorm = void 0;
const overflow_1 = require("../../target/overflow");
const threads_1 = require("../../target/threads");
const snapshot_1 = require("./snapshot");
const STORM_SHARE = 0.85;
const MAX_NAMED = 3;
const isBlocked = ({ state, isUnchanged }) => isUnchanged && (state === 'waiting' || state === 'sleeping');
const callOf = ({ waitsIn, on }) => `${waitsIn ?? 'a wait'}${on ? `(${on})` : ''}`;
function placeAmong(looks) {
    const stacks = looks.flatMap(({ ownFrames }) => (ownFrames?.length ? [ownFrames] : []));
    const [first] = stacks;
    if (!first)
        return looks[0]?.innermost;
    const seenIn = (frame) => stacks.flatMap((frames) => frames.find((other) => other.function === frame.function) ?? []);
    const places = first.map(seenIn).find((seen) => seen.length === stacks.length) ?? first.slice(0, 1);
    return places.toSorted((a, b) => (b.line ?? 0) - (a.line ?? 0))[0];
}
const interruptStorm = ({ looks }) => {
    const interrupt = looks.find((look) => look.interrupt)?.interrupt;
    const inside = looks.filter((look) => look.interrupt === interrupt);
    if (!interrupt || inside.length < STORM_SHARE * looks.length)
        return undefined;
    const place = placeAmong(inside);
    return {
        kind: 'interrupt_storm',
        sentence: `The core was in ${interrupt} at ${inside.length} of ${looks.length} looks${(0, snapshot_1.at)(place) && `,${(0, snapshot_1.at)(place)}`}. It fires without end because its source is not cleared, or its handler never returns.`,
        interrupt,
        ...(0, snapshot_1.factsOf)(place),
    };
};
exports.interruptStorm = interruptStorm;
const blockedInInterrupt = ({ threads, kernel }) => {
    const calls = kernel?.blockingCalls ?? [];
    const lock = calls.find(({ call }) => call === 'k_mutex_lock');
    const idle = threads.find(({ role }) => role === 'idle');
    const proven = idle && threads.find(({ heldBy }) => heldBy === idle.address);
    const isSuspect = lock && (0, threads_1.inCycles)(threads.filter(isBlocked)).length === 0;
    const locked = proven ??
        (isSuspect ? threads.find((thread) => isBlocked(thread) && thread.waitsIn === lock.call) : undefined);
    const victim = threads.find((thread) => thread.isBlockedByInterrupt && thread.isUnchanged);
    if (!locked && !victim)
        return undefined;
    const culprit = locked ? lock : (calls.find(({ call }) => call === victim?.waitsIn) ?? calls[0]);
    const on = (locked ?? victim)?.on;
    const what = locked
        ? `${on ? `The mutex ${on}` : 'A mutex'} was ${proven ? '' : 'probably '}locked`
        : `A wait${on ? ` for ${on}` : ''} was begun`;
    const where = culprit
        ? `: ${culprit.handler} calls ${culprit.call}${(0, snapshot_1.at)({ ...culprit.place, function: null })}.`
        : '. CONFIG_ASSERT=y stops at the line.';
    return {
        kind: 'blocked_in_interrupt',
        sentence: `${what} in an interrupt${where} A handler may not block; hand the work to a thread or a work queue.`,
        on,
        handler: culprit?.handler,
        ...(0, snapshot_1.factsOf)(culprit?.place),
    };
};
exports.blockedInInterrupt = blockedInInterrupt;
const deadlock = ({ threads }) => {
    const cycle = (0, threads_1.inCycles)(threads.filter(isBlocked));
    if (cycle.length === 0)
        return undefined;
    const nameOf = (address) => threads.find((thread) => thread.address === address)?.name;
    const waits = cycle
        .slice(0, MAX_NAMED)
        .map((thread) => `${thread.name} waits for ${thread.on ?? 'a lock'} of ${nameOf(thread.heldBy)}${(0, snapshot_1.at)(thread.place)}`);
    return {
        kind: 'deadlock',
        sentence: `Deadlock: ${waits.join('; ')}.`,
        threads: cycle.map(({ name }) => name),
        ...(0, snapshot_1.factsOf)(cycle[0]?.place),
    };
};
exports.deadlock = deadlock;
const abandonedLock = ({ threads }) => {
    const isAlive = (owner) => threads.some(({ address, state }) => address === owner && state !== 'ended');
    const waiter = threads.find((thread) => isBlocked(thread) && thread.heldBy !== undefined && !isAlive(thread.heldBy));
    if (!waiter)
        return undefined;
    return {
        kind: 'abandoned_lock',
        sentence: `${waiter.name} waits in ${callOf(waiter)}${(0, snapshot_1.at)(waiter.place)}, and the thread that holds it has ended.`,
        thread: waiter.name,
        on: waiter.on,
        ...(0, snapshot_1.factsOf)(waiter.place),
    };
};
exports.abandonedLock = abandonedLock;
const starvation = ({ threads, looks, kernel }) => {
    const looksAt = ({ address }) => looks.filter(({ thread, interrupt }) => thread === address && !interrupt);
    const [hog] = threads.toSorted((a, b) => looksAt(b).length - looksAt(a).length);
    const starved = threads.filter((thread) => thread.state === 'ready' &&
        thread.isUnchanged &&
        thread.role !== 'idle' &&
        looksAt(thread).length === 0);
    const wasIdle = threads.some((thread) => thread.role === 'idle' && looksAt(thread).length > 0);
    if (!kernel || !hog || starved.length === 0 || wasIdle || looksAt(hog).length === 0)
        return undefined;
    const ranked = ({ name, priority }) => priority === undefined ? name : `${name} (priority ${priority})`;
    const place = placeAmong(looksAt(hog));
    return {
        kind: 'starved',
        sentence: `${ranked(hog)} keeps the core${(0, snapshot_1.at)(place)}, so ${starved.slice(0, MAX_NAMED).map(ranked).join(', ')} cannot run. Let it sleep or wait there.`,
        thread: hog.name,
        starved: starved.slice(0, MAX_NAMED).map(({ name }) => name),
        ...(0, snapshot_1.factsOf)(place),
    };
};
exports.starvation = starvation;
const blockedQueue = ({ threads, kernel }) => {
    for (const { thread: address, backlog } of kernel?.workers ?? []) {
        const thread = threads.find((other) => other.address === address);
        if (!thread || !isBlocked(thread) || thread.isBlockedByInterrupt || !backlog?.length)
            continue;
        const waiting = backlog.slice(0, MAX_NAMED);
        return {
            kind: 'blocked_queue',
            sentence: `A work item blocks ${thread.name} in ${callOf(thread)}${(0, snapshot_1.at)(thread.place)}, so ${waiting.join(', ')} cannot run.`,
            thread: thread.name,
            backlog: waiting,
            ...(0, snapshot_1.factsOf)(thread.place),
        };
    }
    return undefined;
};
exports.blockedQueue = blockedQueue;
const failedDevice = ({ kernel }) => {
    const failed = kernel?.failedDevices ?? [];
    const device = failed.find(({ error }) => error !== '-ENODEV') ?? failed[0];
    if (!device)
        return undefined;
    const { name, error, node } = device;
    const others = failed
        .filter((other) => other !== device)
        .slice(0, MAX_NAMED)
        .map((other) => other.name);
    return {
        kind: 'device_failed',
        sentence: `The device ${node?.path ?? name}${(0, snapshot_1.at)(node)} failed to initialise, with ${error}.${others.length > 0 ? ` So did ${others.join(', ')}.` : ''}`,
        node: node?.path ?? name,
        error,
        ...(0, snapshot_1.factsOf)(node),
    };
};
exports.failedDevice = failedDevice;
const nothingLeft = ({ kernel, threads }) => {
    if (!kernel?.mainHasReturned || kernel.wakeSource === 'timer')
        return undefined;
    if (threads.some(({ role, state }) => role !== 'idle' && (state === 'running' || state === 'ready')))
        return undefined;
    const rest = kernel.wakeSource === 'nothing'
        ? 'nothing is left that could run'
        : 'only an interrupt could make anything run';
    return { kind: 'main_returned', sentence: `main has returned, and ${rest}.` };
};
exports.nothingLeft = nothingLeft;
const longSleep = ({ threads, kernel, waitedS }) => {
    for (const { thread: address, atS, inS } of kernel?.alarms ?? []) {
        const thread = threads.find((other) => other.address === address);
        if (thread?.state !== 'sleeping' || !thread.ownFrame || inS <= Math.max(1, waitedS))
            continue;
        const until_s = Math.round(atS);
        const sentence = `${thread.name} sleeps${(0, snapshot_1.at)(thread.ownFrame)} until an uptime of ${until_s} s.`;
        return { kind: 'long_sleep', sentence, thread: thread.name, until_s, ...(0, snapshot_1.factsOf)(thread.ownFrame) };
    }
    return undefined;
};
exports.longSleep = longSleep;
const oldOverflow = ({ overflow }) => overflow?.mayBeOld ? { kind: 'stack_overflow', sentence: `${(0, overflow_1.describeOverflow)(overflow)}.` } : undefined;
exports.oldOverflow = oldOverflow;
