// Takes the snapshot of firmware that a run has waited for in vain.
import { setTimeout as sleep } from 'node:timers/promises';
import { isCSource } from '../../formats/build-tools/source-kinds';
import { printersOf } from '../../formats/console/printers';
import { cleanConsole } from '../../formats/console/text';
import { nodeOfDevice } from '../../jobs/built/devices';
import type { Wait } from '../../steps/record';
import { Failure } from '../../system/failure';
import { readOrEmpty } from '../../system/files';
import { KiB } from '../../system/limits';
import { readConsole } from '../console/log';
import type { DebuggedStation } from '../debugger/debugger';
import { GdbTypes } from '../debugger/gdb-types';
import { hostThreads } from '../debugger/host-threads';
import { memoryThrough } from '../debugger/hosted-program';
import { type CoreState, inspectStacks, isIdle, lookAt, threadsOf } from '../diagnosis/core-state';
import { type Diagnosis, waitingAmong } from '../diagnosis/diagnose';
import { explainTimeout } from '../diagnosis/timeout/explain';
import type {
  KernelSnapshot,
  Look,
  Snapshot,
  SourcePrinter,
  WatchedThread,
} from '../diagnosis/timeout/snapshot';
import type { Frame } from '../parts/debuggee';
import type { Call } from '../parts/parts';
import { architectureOf } from '../target/arch/all';
import { type CodeAddress, codeAddressOf, type FrameReader } from '../target/frames';
import { type KernelState, mayHaltToWatch, type Naming, rtosOf } from '../target/rtos';
import type { Symbols } from '../target/symbols';
import type { Target } from '../target/target';
import type { ThreadSummary } from '../target/threads';
import { unwinderOf } from '../target/unwind';

/** Each is longer than the last, so that no periodic interrupt keeps step. Together they outlast a few time slices. */
const PAUSES_MS = [3, 5, 7, 11, 13, 17, 19, 23];
/** A look at a host program reads all its threads, which takes far longer. */
const HOST_PAUSES_MS = [23, 37];
const LOOK_DEPTH = 12;
const MAX_SOURCES = 500;
const LATER_BYTES = 64 * KiB;

type Seen = Omit<Snapshot, keyof Wait>;

function lookOf(frames: Frame[], reader: FrameReader): Pick<Look, 'innermost' | 'ownFrames'> {
  return { innermost: frames[0], ownFrames: frames.filter(({ file }) => file && reader.isOwn(file)) };
}

/** The calls of the handler or thread that had the core. */
function placeOfLook({ frames }: CoreState, symbols: Symbols | undefined): CodeAddress[] {
  const [first] = frames;
  const calls = frames.filter(({ handler }) => handler?.name === first?.handler?.name).slice(0, LOOK_DEPTH);
  const addresses = calls.map(codeAddressOf);
  // An emulator stops a short handler at its return, and the line before that says more.
  const isReturning =
    first?.handler && symbols && architectureOf(symbols.elf.machine).stacks?.isEpilogue(symbols, first.pc);
  return isReturning && !symbols.functionStartingAt(first.pc)
    ? addresses.with(0, { address: first.pc, within: first.pc - 1 })
    : addresses;
}

function compared(before: ThreadSummary[], after: ThreadSummary[]): WatchedThread[] {
  const keyOf = ({ address, state, place }: ThreadSummary): string => `${address} ${state} ${place?.address}`;
  const earlier = new Set(before.map(keyOf));
  return after.map((thread) => ({ ...thread, isUnchanged: earlier.has(keyOf(thread)) }));
}

function withNodes(
  state: KernelState,
  mainHasReturned: boolean,
  { origin: { build_dir } }: Symbols,
): KernelSnapshot {
  const failedDevices = state.failedDevices.map((device) => ({
    ...device,
    node: build_dir && device.ordinal !== undefined ? nodeOfDevice(build_dir, device.ordinal) : undefined,
  }));
  return { ...state, failedDevices, mainHasReturned };
}

async function printersIn(
  awaited: string | undefined,
  symbols: Symbols,
  { types, reader }: Naming,
): Promise<SourcePrinter[]> {
  if (!awaited || !types) return [];
  const files = (await types.sourceFiles()).filter((file) => isCSource(file) && reader.isOwn(file));
  return files.slice(0, MAX_SOURCES).flatMap((file) =>
    printersOf(awaited, readOrEmpty(file)).map((printer) => ({
      ...printer,
      file,
      isInImage: symbols.hasText(printer.piece) || symbols.hasText(awaited),
      logLevel: rtosOf(symbols)?.logLevelOf(printer.module ?? ''),
    })),
  );
}

async function watchCore(target: Target, naming: Naming, awaited: string | undefined): Promise<Seen> {
  const { core, symbols, rtos } = target;
  const { reader } = naming;
  const before = await threadsOf(target, naming);
  const states: CoreState[] = [];
  for (const pauseMs of PAUSES_MS) states.push(await sleep(pauseMs).then(() => lookAt(target)));
  const { threads, state } = await core.paused(async () => {
    const [threads = [], memory] = [(await threadsOf(target, naming))?.threads, unwinderOf(target)];
    return { threads, state: memory && (await rtos?.readState(memory, naming, threads)) };
  });
  const addressesOf = (state: CoreState): CodeAddress[] => placeOfLook(state, symbols);
  await reader.prepare(states.flatMap(addressesOf));
  const looks: Look[] = [];
  for (const look of states)
    looks.push({
      interrupt: look.frames[0]?.handler?.name,
      thread: look.thread,
      ...lookOf(await reader.framesAt(addressesOf(look)), reader),
    });
  const mainHasReturned = threads.some(({ role, state }) => role === 'main' && state === 'ended');
  return {
    looks,
    threads: compared(before?.threads ?? [], threads),
    kernel: state && symbols && withNodes(state, mainHasReturned, symbols),
    overflow: states[0] && (await inspectStacks(target, states[0])),
    printers: symbols ? await printersIn(awaited, symbols, naming) : [],
  };
}

async function watchProgram(held: DebuggedStation, awaited: string | undefined, call: Call): Promise<Seen> {
  const [program, symbols, sources] = [
    await held.debugger.debuggee(call),
    held.debugger.symbols(),
    held.sources(call),
  ];
  const [{ reader }, rtos] = [sources, rtosOf(symbols)];
  const lists: ThreadSummary[][] = [];
  for (const pauseMs of HOST_PAUSES_MS) {
    lists.push((await program.look((gdb) => hostThreads(gdb, sources))).threads);
    await sleep(pauseMs);
  }
  return program.look(async (gdb) => {
    const naming = { reader, types: new GdbTypes(gdb) };
    const { threads, areSimulated } = await hostThreads(gdb, sources);
    const state = areSimulated
      ? await rtos?.readState(memoryThrough(gdb, symbols), naming, threads)
      : undefined;
    const looks = [...lists, threads].map((list): Look => {
      const { address, frames = [] } = list.find(({ state }) => state === 'running') ?? {};
      const entry = frames.findIndex((frame) => frame.function === rtos?.hostedInterrupt);
      if (entry < 0) return { thread: address, ...lookOf(frames, reader) };
      return { interrupt: 'an interrupt', thread: address, ...lookOf(frames.slice(0, entry), reader) };
    });
    return {
      looks,
      threads: compared(lists[0] ?? [], threads),
      // A thread that has ended is no longer among the host's.
      kernel: state && withNodes(state, !threads.some(({ role }) => role === 'main'), symbols),
      printers: await printersIn(awaited, symbols, naming),
    };
  });
}

async function watch(held: DebuggedStation, { awaited }: Wait, call: Call): Promise<Seen | undefined> {
  if (held.parts.simulator?.debuggee) return watchProgram(held, awaited, call);
  const target = await held.target(call);
  // A halted core does nothing, whatever its firmware. One that may not be halted has had its one look.
  if ((await target.core.stopped()) || !mayHaltToWatch(held.station.haltToWatch, target.symbols))
    return undefined;
  const { reader, types } = held.sources(call);
  return watchCore(target, { reader, types: await types?.() }, awaited);
}

function unlessOutOfSight(error: unknown): undefined {
  if (error instanceof Failure) return undefined;
  throw error;
}

/** Where the target cannot be looked at, the console alone is checked. */
export async function explainWait(
  held: DebuggedStation,
  wait: Wait,
  call: Call,
): Promise<Partial<Diagnosis>> {
  const seen = await watch(held, wait, call).catch(unlessOutOfSight);
  const threads = seen?.kernel && { threads: waitingAmong(seen.threads) };
  const later = cleanConsole(readConsole(held.station, wait.cursor, LATER_BYTES).bytes);
  return { ...explainTimeout({ ...wait, ...seen, later }), ...threads };
}

async function askIfIdleForGood(held: DebuggedStation, call: Call): Promise<boolean> {
  const symbols = held.symbols();
  const [rtos, { simulator }] = [rtosOf(symbols), held.parts];
  if (!symbols || !rtos?.knowsEveryWaker || !simulator) return false;
  if (simulator.debuggee)
    return (await held.debugger.debuggee(call)).look((gdb) =>
      rtos.isIdleForGood(memoryThrough(gdb, symbols)),
    );
  const target = await held.target(call);
  return target.core.paused(async () => {
    const memory = unwinderOf(target);
    // A handler runs on the idle thread too.
    return memory !== undefined && isIdle(target, await lookAt(target)) && rtos.isIdleForGood(memory);
  });
}

/** Whether simulated firmware can never run again. A real chip has more ways to wake than its kernel knows. */
export const isIdleForGood = async (held: DebuggedStation, call: Call): Promise<boolean> =>
  (await askIfIdleForGood(held, call).catch(unlessOutOfSight)) === true;
