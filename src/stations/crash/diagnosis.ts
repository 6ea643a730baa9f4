import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanConsole } from '../../formats/console-text';
import { type FatalReport, findFatalErrors } from '../../formats/fatal-error';
import { KiB } from '../../system/limits';
import { readConsole } from '../console/log';
import { describeExit } from '../drivers/child';
import type { Exit } from '../drivers/driver';
import type { Rig } from '../keeper/rig';
import { readTargetRecord } from '../target-record';
import { type CoreState, exceptionNow, followsPanic, inspectCore } from './core';
import { type Frame, framesAt, type Place, sourcePath } from './source-lines';

export type { Frame };

export interface Fault {
  reason: string;
  /** Innermost first. */
  frames: Frame[];
  thread?: string;
}

export interface Diagnosis {
  /** `exited` is a host program's exit with code 0; `unknown` is a station with no way to ask. */
  state: 'running' | 'halted' | 'crashed' | 'exited' | 'off' | 'unknown';
  location: Frame | null;
  fault: Fault | null;
  /** The callers of a healthy core's location. */
  callers?: Frame[];
  exit_code?: number;
  signal?: string;
}

const CONSOLE_BYTES = 64 * KiB;
const MAX_FRAMES = 12;
/** How often to check real hardware for a silent crash. Without live reads each check halts it for a moment. */
const LIVE_POLL_MS = 500;
const HALTING_POLL_MS = 2000;
/** How long the rest of a report takes to print. */
const REPORT_MS = 50;
/** The machinery between a failed check and the crash that it raises. */
const PLUMBING = /^(assert_post_action|z_except_reason|arch_except|abort)$/;

/** All that the target and its console show. */
interface Evidence {
  state: Diagnosis['state'];
  core?: CoreState;
  exit?: Exit;
  report?: FatalReport;
}

async function askTarget(rig: Rig): Promise<Evidence> {
  const { driver } = rig;
  const ended = async (): Promise<Evidence | undefined> => {
    const exit = await driver.process?.exit();
    if (exit) return { state: exit.code === 0 ? 'exited' : 'crashed', exit };
    return driver.process?.off() ? { state: 'off' } : undefined;
  };
  const inspect = async (): Promise<Evidence> => {
    if (!driver.cpu) return { state: driver.process ? 'running' : 'unknown' };
    const cpu = await driver.cpu();
    const core = await inspectCore(cpu, rig.symbols(), (await driver.architecture?.()) === 'arm');
    return { core, state: core.fault ? 'crashed' : (await cpu.isRunning()) ? 'running' : 'halted' };
  };
  try {
    return (await ended()) ?? (await inspect());
  } catch (error) {
    // An emulator may end while it is being asked, and the console may tell enough without a debugger.
    const fallback = (await ended()) ?? (readReports(rig).length > 0 && { state: 'unknown' as const });
    if (fallback) return fallback;
    throw error;
  }
}

function readReports({ station, log }: Rig, since = readTargetRecord(station).boot_cursor): FatalReport[] {
  const { bytes } = readConsole(station, Math.max(since, log.end - CONSOLE_BYTES), CONSOLE_BYTES);
  return findFatalErrors(cleanConsole(bytes));
}

/** With `since`, a crash counts even if the firmware has rebooted after it. */
async function gather(rig: Rig, since: number | undefined): Promise<Evidence> {
  const evidence = await askTarget(rig);
  const isAlive = ['running', 'halted', 'exited'].includes(evidence.state);
  if (!isAlive) await rig.drain();
  const reports = readReports(rig, since).filter(({ rebooted, code }) =>
    // An assertion that led to no fatal error is only text.
    rebooted ? since !== undefined : code !== undefined || !isAlive,
  );
  return {
    ...evidence,
    report: evidence.core?.fault ? reports.findLast(({ rebooted }) => !rebooted) : reports[0],
  };
}

function printedPlaces({ pc, lr }: Pick<FatalReport, 'pc' | 'lr'>, rig: Rig): Place[] {
  if (pc === undefined) return [];
  const symbols = rig.symbols();
  const fault = { address: pc, within: followsPanic(pc, symbols) ? pc - 1 : pc };
  const caller = lr ? { address: lr - (lr % 2), within: lr - (lr % 2) - 1 } : undefined;
  // Once a function has made a call, LR points into itself.
  const [own, other] = [fault, caller].map((place) => place && symbols?.functionNames(place.within)[0]);
  return caller && (!symbols || (other && other !== own)) ? [fault, caller] : [fault];
}

/** QEMU ends with a register dump when a fault cannot be handled. */
function explainExit(exit: Exit, rig: Rig): { reason: string; places: Place[] } {
  const register = (name: string): number | undefined =>
    Number(`0x${new RegExp(`${name}=([0-9a-f]{8})`).exec(exit.messages)?.[1]}`) || undefined;
  if (/Lockup/.test(exit.messages)) {
    const reason =
      'Lockup: the core faulted where it could not take a fault; check the vector table and the stack';
    return { reason, places: printedPlaces({ pc: register('R15'), lr: register('R14') }, rig) };
  }
  return { reason: `The ${rig.driver.cpu ? 'emulator' : 'program'} ${describeExit(exit)}`, places: [] };
}

async function describeFault(rig: Rig, { state, core, exit, report }: Evidence): Promise<Fault | null> {
  const found = core?.fault ?? (exit && state === 'crashed' ? explainExit(exit, rig) : undefined);
  let reason = report?.reason ?? found?.reason;
  if (reason === undefined) return null;
  const symbols = rig.symbols();
  const places = found?.places.length ? found.places : printedPlaces(report ?? {}, rig);
  const frames = await framesAt(places.slice(0, MAX_FRAMES), symbols, rig.env);
  if (symbols && frames[0] && !frames[0].function) {
    reason += ` (PC ${frames[0].address} is in no function)`;
    if (frames.length > 1) frames.shift();
  }
  if (!report && frames[0]?.function === 'assert_post_action') reason = 'Assertion failed';
  while (frames.length > 1 && PLUMBING.test(frames[0]?.function ?? '')) frames.shift();
  if (report?.source) placeSource(frames, report.source, rig);
  return { reason, frames: frames.slice(0, MAX_FRAMES), thread: report?.thread };
}

/** The printed line is exact, even where the compiler has merged several assertions into one call. */
function placeSource(frames: Frame[], { file, line }: { file: string; line: number }, rig: Rig): void {
  const [first] = frames;
  if (first?.file && basename(first.file) === basename(file)) first.line = line;
  else frames.unshift({ address: null, function: null, file: sourcePath(file, rig.symbols()), line });
}

export async function diagnose(rig: Rig, { since }: { since?: number }): Promise<Diagnosis> {
  const evidence = await gather(rig, since);
  const { core, exit } = evidence;
  const fault = await describeFault(rig, evidence);
  const needsStack = core && !fault?.frames.length;
  const stack = needsStack ? await framesAt(core.stack.slice(0, MAX_FRAMES), rig.symbols(), rig.env) : [];
  return {
    state: fault && evidence.state === 'unknown' ? 'crashed' : evidence.state,
    location: fault?.frames[0] ?? stack[0] ?? null,
    fault,
    callers: !fault && stack.length > 1 ? stack.slice(1, MAX_FRAMES) : undefined,
    exit_code: exit?.code ?? undefined,
    signal: exit?.signal ?? undefined,
  };
}

/** Halting disturbs real firmware, so hardware gets a full look only when it is in a handler. */
async function isSuspect(rig: Rig): Promise<boolean> {
  const { driver } = rig;
  if (driver.process) return true;
  if (!driver.cpu || Date.now() - rig.polledAt < LIVE_POLL_MS) return false;
  try {
    const cpu = await driver.cpu();
    if (!cpu.readsLive && Date.now() - rig.polledAt < HALTING_POLL_MS) return false;
    rig.polledAt = Date.now();
    const isInHandler = async (): Promise<boolean> => (await exceptionNow(cpu)) !== 0;
    return (await driver.architecture?.()) === 'arm' && (await isInHandler()) && (await isInHandler());
  } catch {
    // The GDB server may be off, as it is where a command does the flashing. The console still tells.
    rig.polledAt = Date.now();
    return false;
  }
}

/** A cheap check, made many times a second, of whether the firmware has come to an end. */
export async function poll(
  rig: Rig,
  { since }: { since: number },
): Promise<{ ended?: 'crashed' | 'exited' }> {
  rig.log.check();
  const isReporting = readReports(rig, since).length > 0;
  if (isReporting) await sleep(REPORT_MS);
  else if (!(await isSuspect(rig))) return {};
  const { state, report } = await gather(rig, since);
  if (report || state === 'crashed') return { ended: 'crashed' };
  if (state === 'off') throw rig.driver.process?.off();
  return state === 'exited' ? { ended: 'exited' } : {};
}
