// Causes of a timeout that the core and the kernel show.
import type { Frame } from '../../parts/debuggee';
import { describeOverflow } from '../../target/overflow';
import { inCycles } from '../../target/threads';
import { at, factsOf, type Look, type TimeoutCheck, type WatchedThread } from './snapshot';

/** Healthy firmware is caught in an interrupt now and then. */
const STORM_SHARE = 0.85;
const MAX_NAMED = 3;

const isBlocked = ({ state, isUnchanged }: WatchedThread): boolean =>
  isUnchanged && (state === 'waiting' || state === 'sleeping');
const callOf = ({ waitsIn, on }: WatchedThread): string => `${waitsIn ?? 'a wait'}${on ? `(${on})` : ''}`;

/** A loop lies in the innermost function that the core never left, and not in one that it happened to be calling. */
function placeAmong(looks: Look[]): Frame | undefined {
  const stacks = looks.flatMap(({ ownFrames }) => (ownFrames?.length ? [ownFrames] : []));
  const [first] = stacks;
  if (!first) return looks[0]?.innermost;
  const seenIn = (frame: Frame): Frame[] =>
    stacks.flatMap((frames) => frames.find((other) => other.function === frame.function) ?? []);
  const places = first.map(seenIn).find((seen) => seen.length === stacks.length) ?? first.slice(0, 1);
  // The function's opening brace would say least.
  return places.toSorted((a, b) => (b.line ?? 0) - (a.line ?? 0))[0];
}

export const interruptStorm: TimeoutCheck = ({ looks }) => {
  const interrupt = looks.find((look) => look.interrupt)?.interrupt;
  const inside = looks.filter((look) => look.interrupt === interrupt);
  if (!interrupt || inside.length < STORM_SHARE * looks.length) return undefined;
  const place = placeAmong(inside);
  return {
    kind: 'interrupt_storm',
    sentence: `The core was in ${interrupt} at ${inside.length} of ${looks.length} looks${at(place) && `,${at(place)}`}. It fires without end because its source is not cleared, or its handler never returns.`,
    interrupt,
    ...factsOf(place),
  };
};

/** A handler has no thread of its own, so the kernel charges its lock or its wait to the thread that it interrupted. */
export const blockedInInterrupt: TimeoutCheck = ({ threads, kernel }) => {
  const calls = kernel?.blockingCalls ?? [];
  // Other calls are sound with K_NO_WAIT, but a mutex never is in a handler.
  const lock = calls.find(({ call }) => call === 'k_mutex_lock');
  const idle = threads.find(({ role }) => role === 'idle');
  const proven = idle && threads.find(({ heldBy }) => heldBy === idle.address);
  // The handler's code has the call, but may never make it. A deadlock needs no such guess.
  const isSuspect = lock && inCycles(threads.filter(isBlocked)).length === 0;
  const locked =
    proven ??
    (isSuspect ? threads.find((thread) => isBlocked(thread) && thread.waitsIn === lock.call) : undefined);
  const victim = threads.find((thread) => thread.isBlockedByInterrupt && thread.isUnchanged);
  if (!locked && !victim) return undefined;
  const culprit = locked ? lock : (calls.find(({ call }) => call === victim?.waitsIn) ?? calls[0]);
  const on = (locked ?? victim)?.on;
  const what = locked
    ? `${on ? `The mutex ${on}` : 'A mutex'} was ${proven ? '' : 'probably '}locked`
    : `A wait${on ? ` for ${on}` : ''} was begun`;
  const where = culprit
    ? `: ${culprit.handler} calls ${culprit.call}${at({ ...culprit.place, function: null })}.`
    : '. CONFIG_ASSERT=y stops at the line.';
  return {
    kind: 'blocked_in_interrupt',
    sentence: `${what} in an interrupt${where} A handler may not block; hand the work to a thread or a work queue.`,
    on,
    handler: culprit?.handler,
    ...factsOf(culprit?.place),
  };
};

export const deadlock: TimeoutCheck = ({ threads }) => {
  const cycle = inCycles(threads.filter(isBlocked));
  if (cycle.length === 0) return undefined;
  const nameOf = (address: number | undefined) => threads.find((thread) => thread.address === address)?.name;
  const waits = cycle
    .slice(0, MAX_NAMED)
    .map(
      (thread) =>
        `${thread.name} waits for ${thread.on ?? 'a lock'} of ${nameOf(thread.heldBy)}${at(thread.place)}`,
    );
  return {
    kind: 'deadlock',
    sentence: `Deadlock: ${waits.join('; ')}.`,
    threads: cycle.map(({ name }) => name),
    ...factsOf(cycle[0]?.place),
  };
};

export const abandonedLock: TimeoutCheck = ({ threads }) => {
  const isAlive = (owner: number): boolean =>
    threads.some(({ address, state }) => address === owner && state !== 'ended');
  const waiter = threads.find(
    (thread) => isBlocked(thread) && thread.heldBy !== undefined && !isAlive(thread.heldBy),
  );
  if (!waiter) return undefined;
  return {
    kind: 'abandoned_lock',
    sentence: `${waiter.name} waits in ${callOf(waiter)}${at(waiter.place)}, and the thread that holds it has ended.`,
    thread: waiter.name,
    on: waiter.on,
    ...factsOf(waiter.place),
  };
};

export const starvation: TimeoutCheck = ({ threads, looks, kernel }) => {
  const looksAt = ({ address }: WatchedThread): Look[] =>
    looks.filter(({ thread, interrupt }) => thread === address && !interrupt);
  const [hog] = threads.toSorted((a, b) => looksAt(b).length - looksAt(a).length);
  const starved = threads.filter(
    (thread) =>
      thread.state === 'ready' &&
      thread.isUnchanged &&
      thread.role !== 'idle' &&
      looksAt(thread).length === 0,
  );
  const wasIdle = threads.some((thread) => thread.role === 'idle' && looksAt(thread).length > 0);
  if (!kernel || !hog || starved.length === 0 || wasIdle || looksAt(hog).length === 0) return undefined;
  const ranked = ({ name, priority }: WatchedThread): string =>
    priority === undefined ? name : `${name} (priority ${priority})`;
  const place = placeAmong(looksAt(hog));
  return {
    kind: 'starved',
    sentence: `${ranked(hog)} keeps the core${at(place)}, so ${starved.slice(0, MAX_NAMED).map(ranked).join(', ')} cannot run. Let it sleep or wait there.`,
    thread: hog.name,
    starved: starved.slice(0, MAX_NAMED).map(({ name }) => name),
    ...factsOf(place),
  };
};

export const blockedQueue: TimeoutCheck = ({ threads, kernel }) => {
  for (const { thread: address, backlog } of kernel?.workers ?? []) {
    const thread = threads.find((other) => other.address === address);
    if (!thread || !isBlocked(thread) || thread.isBlockedByInterrupt || !backlog?.length) continue;
    const waiting = backlog.slice(0, MAX_NAMED);
    return {
      kind: 'blocked_queue',
      sentence: `A work item blocks ${thread.name} in ${callOf(thread)}${at(thread.place)}, so ${waiting.join(', ')} cannot run.`,
      thread: thread.name,
      backlog: waiting,
      ...factsOf(thread.place),
    };
  }
  return undefined;
};

export const failedDevice: TimeoutCheck = ({ kernel }) => {
  // Devices are listed in no order of cause, but one that fails for want of another says -ENODEV.
  const failed = kernel?.failedDevices ?? [];
  const device = failed.find(({ error }) => error !== '-ENODEV') ?? failed[0];
  if (!device) return undefined;
  const { name, error, node } = device;
  const others = failed
    .filter((other) => other !== device)
    .slice(0, MAX_NAMED)
    .map((other) => other.name);
  return {
    kind: 'device_failed',
    sentence: `The device ${node?.path ?? name}${at(node)} failed to initialise, with ${error}.${others.length > 0 ? ` So did ${others.join(', ')}.` : ''}`,
    node: node?.path ?? name,
    error,
    ...factsOf(node),
  };
};

export const nothingLeft: TimeoutCheck = ({ kernel, threads }) => {
  if (!kernel?.mainHasReturned || kernel.wakeSource === 'timer') return undefined;
  if (threads.some(({ role, state }) => role !== 'idle' && (state === 'running' || state === 'ready')))
    return undefined;
  const rest =
    kernel.wakeSource === 'nothing'
      ? 'nothing is left that could run'
      : 'only an interrupt could make anything run';
  return { kind: 'main_returned', sentence: `main has returned, and ${rest}.` };
};

export const longSleep: TimeoutCheck = ({ threads, kernel, waitedS }) => {
  for (const { thread: address, atS, inS } of kernel?.alarms ?? []) {
    const thread = threads.find((other) => other.address === address);
    if (thread?.state !== 'sleeping' || !thread.ownFrame || inS <= Math.max(1, waitedS)) continue;
    const until_s = Math.round(atS);
    const sentence = `${thread.name} sleeps${at(thread.ownFrame)} until an uptime of ${until_s} s.`;
    return { kind: 'long_sleep', sentence, thread: thread.name, until_s, ...factsOf(thread.ownFrame) };
  }
  return undefined;
};

export const oldOverflow: TimeoutCheck = ({ overflow }) =>
  overflow?.mayBeOld ? { kind: 'stack_overflow', sentence: `${describeOverflow(overflow)}.` } : undefined;
