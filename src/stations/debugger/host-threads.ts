// The threads of a program on this machine, from gdb and from Linux.
import { type MiTuple, miText, tuplesOf } from '../../formats/gdb/mi';
import { systemCallArgument } from '../../system/process-table';
import { evaluateNumber } from '../gdb/mi/expression';
import { unlessRefused } from '../gdb/mi/process';
import { listFrames } from '../gdb/mi/stack';
import type { Gdb } from '../parts/debuggee';
import type { FrameReader } from '../target/frames';
import { rtosOf } from '../target/rtos';
import type { Sources } from '../target/target';
import type { ThreadSummary } from '../target/threads';
import { GdbTypes } from './gdb-types';
import { hostedProgram } from './hosted-program';

/** In glibc's mutex, after the lock and its count. */
const OWNER_OFFSET = 8;
const LOCKS_MUTEX = /pthread_mutex_(?:timed|clock|cond_)?lock/;
const JOINS = /pthread_(?:timed|clock)?join/;
const TAKES_SEMAPHORE = /sem_(?:timed|clock)?wait/;

export interface HostThread extends ThreadSummary {
  /** gdb's number for it. */
  id: string;
}

export interface HostThreads {
  threads: HostThread[];
  /** Whether they are Zephyr's, in native_sim. */
  areSimulated: boolean;
}

export const gdbThreads = async (gdb: Gdb): Promise<MiTuple[]> =>
  tuplesOf((await gdb.send('-thread-info')).threads);

/** A thread that was given no name has that of the image's copy. It goes by its number, as do namesakes. */
export function hostThreadName(id: string, all: MiTuple[]): string {
  const name = miText(all.find((thread) => thread.id === id)?.name);
  const isOwn =
    !/^([0-9a-f]{15}|\d*)$/.test(name) && all.filter((thread) => thread.name === name).length === 1;
  return isOwn ? name : id;
}

async function variableAt(gdb: Gdb, address: number): Promise<string | undefined> {
  const [, name] = /^(.+?) in section/.exec(await gdb.console(`info symbol ${address}`)) ?? [];
  return name?.replace(' + ', '+').replaceAll('(anonymous namespace)::', '');
}

async function describe(gdb: Gdb, thread: MiTuple, all: MiTuple[], reader: FrameReader): Promise<HostThread> {
  const id = miText(thread.id);
  const linuxId = Number(/(?:LWP|process) (\d+)/.exec(miText(thread['target-id']))?.[1]);
  await gdb.send(`-thread-select ${id}`);
  const frames = await listFrames(gdb);
  const ownFrame = reader.ownFrame(frames) ?? undefined;
  const awaited = systemCallArgument(linuxId);
  const inner = frames.slice(0, ownFrame && frames.indexOf(ownFrame)).map((frame) => frame.function ?? '');
  const calls = (pattern: RegExp): boolean => inner.some((name) => pattern.test(name));
  const summary = { id, address: linuxId, name: hostThreadName(id, all), frames, ownFrame, place: ownFrame };
  if (awaited === undefined) return { ...summary, state: 'running' };
  // A join waits on the word that holds the other thread's id.
  const ownerAt = calls(LOCKS_MUTEX) ? awaited + OWNER_OFFSET : calls(JOINS) ? awaited : undefined;
  return {
    ...summary,
    state: calls(/sleep/) ? 'sleeping' : 'waiting',
    waitsIn: (ownFrame && inner.at(-1)?.replace(/^_+(?:GI_+)?/, '')) || undefined,
    on: calls(LOCKS_MUTEX) || calls(TAKES_SEMAPHORE) ? await variableAt(gdb, awaited) : undefined,
    heldBy: (ownerAt && (await evaluateNumber(gdb, `*(int *)${ownerAt}`).catch(unlessRefused))) || undefined,
  };
}

/** For a program that is stopped. It leaves some other thread selected. */
export async function hostThreads(gdb: Gdb, { symbols, reader }: Sources): Promise<HostThreads> {
  const all = await gdbThreads(gdb);
  const ids = all.map(({ id }) => miText(id));
  const simulated =
    symbols &&
    (await rtosOf(symbols)?.readHostedThreads(hostedProgram(gdb, symbols, ids), {
      reader,
      types: new GdbTypes(gdb),
    }));
  if (simulated?.length) return { threads: simulated, areSimulated: true };
  const threads: HostThread[] = [];
  for (const thread of all) threads.push(await describe(gdb, thread, all, reader));
  return { threads, areSimulated: false };
}
