import { cleanConsole } from '../../formats/console-text';
import { type FatalReport, findFatalErrors } from '../../formats/fatal-error';
import { KiB } from '../../system/limits';
import { readConsole } from '../console/log';
import type { Exit } from '../drivers/driver';
import type { Rig } from '../keeper/rig';
import { readTargetRecord } from '../target-record';
import { type CoreState, inspectCore } from './core';

const CONSOLE_BYTES = 64 * KiB;

/** All that the target and its console show. */
export interface Evidence {
  /** `exited` is a host program's exit with code 0; `unknown` is a station with no way to ask. */
  state: 'running' | 'halted' | 'crashed' | 'exited' | 'off' | 'unknown';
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

export function readReports(
  { station, log }: Rig,
  since = readTargetRecord(station).boot_cursor,
): FatalReport[] {
  const { bytes } = readConsole(station, Math.max(since, log.end - CONSOLE_BYTES), CONSOLE_BYTES);
  return findFatalErrors(cleanConsole(bytes));
}

/** With `since`, a crash counts even if the firmware has rebooted after it. */
export async function gather(rig: Rig, since: number | undefined): Promise<Evidence> {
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
