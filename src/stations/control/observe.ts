// Gathers what a station's parts show of the firmware, for a diagnosis.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Wait } from '../../steps/record';
import { withValues } from '../debugger/crash';
import { locateProgram } from '../debugger/locate';
import { inspectCore } from '../diagnosis/core-state';
import { type Diagnosis, diagnosisOf } from '../diagnosis/diagnose';
import type { Evidence, Sighting } from '../diagnosis/evidence';
import { explainWait } from '../inspection/timeout';
import type { Call, Simulator } from '../parts/parts';
import type { Target } from '../target/target';
import { readTargetRecord } from '../target-record';
import type { HeldStation } from './held-station';
import { controlOf } from './target-control';

/** A report counts as whole once the console has been silent this long. */
const REPORT_PAUSE_MS = 50;
const REPORT_MS = 1000;

/** Undefined while the emulator or program is there. */
export async function sightEnd({ boot }: HeldStation, simulator: Simulator): Promise<Sighting | undefined> {
  const exit = await simulator.exit();
  if (exit) {
    const state = exit.code === 0 ? 'exited' : 'crashed';
    return {
      source: 'exit',
      state,
      exit: { ...exit, what: simulator.kind },
      firstFault: boot.firstFault,
    };
  }
  return simulator.off() ? { source: 'none', state: 'off' } : undefined;
}

/** Some OpenOCD scripts reset the chip for each new client. The core then stands at its very first instruction. */
async function wasResetByServer({ core, arch }: Target): Promise<boolean> {
  return core.foundAt !== undefined && core.foundAt === (await arch.boot?.resetAddress(core));
}

export async function sightCore(held: HeldStation, call: Call): Promise<Sighting> {
  const target = await held.target(call);
  const look = await inspectCore(target);
  const seen = { source: 'core', target, look, firstFault: held.boot.firstFault } as const;
  if (look.fault) return { ...seen, state: 'crashed' };
  if (await target.core.stopped()) return { ...seen, state: 'halted' };
  return (await wasResetByServer(target))
    ? { ...seen, state: 'unknown', wasResetByServer: true }
    : { ...seen, state: 'running' };
}

/** For a run, a fault counts even if its handler has restarted the core since. */
async function askTarget(held: HeldStation, isRun: boolean, call: Call): Promise<Sighting> {
  try {
    const seen = await controlOf(held).sight(call);
    const past = isRun && held.boot.hasCrashed ? held.boot.firstFault : undefined;
    if (!past || seen.source !== 'core' || seen.look.fault) return seen;
    return { ...seen, state: 'crashed', look: past.state, isPast: true };
  } catch (error) {
    // The console may tell enough without a debugger.
    if (held.crashes.since(readTargetRecord(held.station).boot_cursor).reports().length > 0)
      return { source: 'none', state: 'unknown' };
    throw error;
  }
}

async function awaitEndOfReport({ log }: HeldStation): Promise<void> {
  for (let end = -1, deadline = Date.now() + REPORT_MS; end !== log.end && Date.now() < deadline; ) {
    end = log.end;
    await sleep(REPORT_PAUSE_MS);
  }
}

/** With `since`, a crash counts even if the firmware has rebooted after it. */
export async function observe(held: HeldStation, since: number | undefined, call: Call): Promise<Evidence> {
  const { boot_cursor } = readTargetRecord(held.station);
  const seen = await askTarget(held, since !== undefined, call);
  const core = seen.source === 'core' ? seen : undefined;
  const isAlive = ['running', 'halted', 'exited'].includes(seen.state);
  if (!isAlive) await held.drain();
  // A healthy core has restarted since an old report, though its banner was not heard.
  const from = since ?? Math.max(boot_cursor, core && isAlive ? held.log.start : 0);
  const countsRebooted = since !== undefined || core?.wasResetByServer;
  const read = () =>
    held.crashes
      .since(from)
      .reports()
      .filter(({ rebooted, isFatal }) =>
        rebooted ? countsRebooted : isFatal || !isAlive || held.boot.entries > 1,
      );
  if (seen.source !== 'exit' && read().some(({ rebooted }) => !rebooted)) await awaitEndOfReport(held);
  const reports = read();
  const earlier = held.crashes
    .since(from)
    .reports()
    .filter(({ rebooted }) => rebooted);
  return {
    ...seen,
    report: core?.look.fault && !core.isPast ? reports.findLast(({ rebooted }) => !rebooted) : reports[0],
    fatalError: since === undefined ? undefined : held.boot.fatalError,
    repeatedCause: earlier.length > 1 ? earlier.at(-1)?.cause : undefined,
  };
}

async function diagnoseOnce(held: HeldStation, since: number | undefined, call: Call): Promise<Diagnosis> {
  const observation = await observe(held, since, call);
  const diagnosis = await diagnosisOf(observation, held.sources(call), since !== undefined);
  if (!diagnosis.fault && held.parts.simulator?.debuggee)
    return { ...diagnosis, ...(await locateProgram(held, call)) };
  return {
    ...diagnosis,
    fault: diagnosis.fault && (await withValues(held, observation, diagnosis.fault, call)),
  };
}

export interface DiagnosisRequest {
  /** A run's first cursor. */
  since?: number;
  /** The timeout to explain, unless a crash does. */
  wait?: Wait;
}

export async function diagnose(
  held: HeldStation,
  { since, wait }: DiagnosisRequest,
  call: Call,
): Promise<Diagnosis> {
  const diagnosis = await diagnoseOnce(held, since, call).catch(async (error) => {
    // A lockup may end an emulator while its stacks are being read, and its end is then the diagnosis.
    if (await held.parts.simulator?.exit()) return diagnoseOnce(held, since, call);
    throw error;
  });
  if (!wait || diagnosis.fault) return diagnosis;
  // A run that has heard nothing has no cursor of its own.
  const cursor = Math.max(wait.cursor, since ?? 0);
  return { ...diagnosis, ...(await explainWait(held, { ...wait, cursor }, call)) };
}
