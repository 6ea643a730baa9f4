import { setTimeout as sleep } from 'node:timers/promises';
import { cleanConsole, wholeLength } from '../formats/console-text';
import { Failure, toFailure } from '../system/failure';
import { KiB } from '../system/limits';
import { acquireLock } from '../system/lock';
import { thisProcess } from '../system/process-identity';
import type { Project } from '../system/project';
import type { Caller } from '../tool/context';
import { readLocking } from './config';
import { readConsole } from './console/log';
import { POLL_MS } from './console/wait';
import type { Diagnosis } from './crash/diagnosis';
import { askInTurn, inTurn, operate, prepare, record, recordFailure, type Visit } from './door';
import type { FirmwareFile } from './firmware-file';
import { diagnoseTarget, flashFile } from './handlers';
import { stopKeeper } from './keeper/client';
import type { Flashed } from './keeper/flash';
import { type Activity, beginActivity, currentLease, holds, type Lease } from './lease';
import { letGoOfDevice } from './let-go';
import { endLease, takeLease } from './queue';
import { isSimulated, type Station, stationPath } from './station';
import { readTargetRecord } from './target-record';

const CRASH_POLL_MS = 30;
const CHUNK_BYTES = 64 * KiB;

export interface LoanRequest {
  project: Project;
  caller: Caller;
  /** Any one of these will do. */
  stations: Station[];
  /** The `session_id` of a lease taken for this loan. Unique, such as a job's id. */
  sessionId: string;
  /** The `session_id` under which the caller may already hold each station, by name. */
  heldAs?: Record<string, string | undefined>;
  /** Ends the wait, and every later call but `release`. */
  signal: AbortSignal;
  /** Called if there is a wait. */
  onWait?(): void;
}

export interface ConsoleEvent {
  /** Clean text, which may end in mid-line. Empty when nothing was printed. */
  text: string;
  /** Set on the last event, once all the output has been given. `exited` is a host program's exit with code 0. */
  ended?: 'crashed' | 'exited';
}

/** A station in one process's hands, for one run of firmware. */
export class Loan {
  private bootCursor = 0;
  private sha256: string | undefined;

  constructor(
    private readonly visit: Visit,
    private readonly activity: Activity,
    /** Absent when the lease is the caller's own. */
    private readonly taken: Lease | undefined,
  ) {}

  get station(): Station {
    return this.visit.station;
  }

  /** Whether the caller held the lease before, and so keeps it. */
  get wasHeld(): boolean {
    return !this.taken;
  }

  /** Flashes and starts the image. */
  async flash(file: FirmwareFile): Promise<Flashed> {
    this.activity.check();
    const flashed = await operate(this.visit, 'flash', 'flash', (door) => flashFile(door, file, true));
    this.bootCursor = flashed.cursor;
    this.sha256 = flashed.sha256;
    return flashed;
  }

  /**
   * The console since the flash, every few milliseconds, until the firmware crashes or exits.
   * Throws STATION_LOCKED if the lease is taken away.
   */
  async *watch(): AsyncGenerator<ConsoleEvent> {
    const { station, signal } = this.visit;
    const ask = askInTurn(this.visit, this.activity.check);
    let ended: ConsoleEvent['ended'];
    for (
      let cursor = this.bootCursor, pollAt = Date.now() + CRASH_POLL_MS;
      ;
      await sleep(POLL_MS, undefined, { signal })
    ) {
      this.activity.check();
      const { start, bytes } = readConsole(station, cursor, CHUNK_BYTES);
      this.checkImage();
      const whole = bytes.subarray(0, wholeLength(bytes));
      cursor = start + whole.length;
      const isLast = ended !== undefined && bytes.length < CHUNK_BYTES;
      yield { text: cleanConsole(whole), ended: isLast ? ended : undefined };
      if (isLast) return;
      if (ended || Date.now() < pollAt) continue;
      ({ ended } = await ask('poll', { since: this.bootCursor }));
      pollAt = Date.now() + CRASH_POLL_MS;
    }
  }

  /** Also reports a crash since the flash from which the firmware has rebooted. */
  diagnose(): Promise<Diagnosis> {
    this.activity.check();
    return diagnoseTarget(this.visit, this.bootCursor).catch((error) => {
      // Where a command does the flashing, the GDB server may well be off.
      if (!this.station.commands.flash || toFailure(error).code !== 'STATION_UNREACHABLE') throw error;
      return { state: 'unknown', location: null, fault: null };
    });
  }

  /** Throws if the console cannot be heard, which says nothing about the firmware. */
  async checkConsole(): Promise<void> {
    await askInTurn(this.visit, this.activity.check)('listen', {});
  }

  /** Whoever knows the lease's `session_id` can flash. */
  private checkImage(): void {
    if (readTargetRecord(this.station).image?.sha256 === this.sha256) return;
    throw new Failure(
      'IMAGE_REPLACED',
      `Other firmware was flashed to station ${this.station.name} during this run. Run it again.`,
    );
  }

  /** Ends a lease that was taken for this loan. `stop` first ends an emulator or a host program. */
  async release({ stop }: { stop: boolean }): Promise<void> {
    const { visit, station, taken } = this;
    const stopIfOurs = async (): Promise<void> => {
      const lease = currentLease(station);
      if (lease && holds(visit, lease)) await stopKeeper(station);
    };
    try {
      // On a full disk there are no turns to take.
      if (stop && isSimulated(station)) await inTurn(station, stopIfOurs).catch(stopIfOurs);
    } finally {
      await this.activity.end();
      if (taken) {
        const since = Date.now();
        if (await endLease(station, ({ id }) => id === taken.id))
          record(visit, { operation: 'release', result: 'success', details: {} }, since);
        await letGoOfDevice(station);
      }
    }
  }
}

function heldVisit({ project, caller, stations, heldAs = {}, signal }: LoanRequest): Visit | undefined {
  return stations
    .map((station) => ({ project, station, caller, signal, sessionId: heldAs[station.name] }))
    .find((visit) => {
      const lease = visit.sessionId === undefined ? undefined : currentLease(visit.station);
      return lease && !lease.owner && holds(visit, lease);
    });
}

/** Two runs under one lease take turns too. */
async function borrowHeld(visit: Visit, { signal, onWait }: LoanRequest): Promise<Loan> {
  const activity = await beginActivity(visit.station, visit);
  try {
    const run = await acquireLock(stationPath(visit.station, 'run'), { signal, onWait });
    return new Loan(visit, { ...activity, end: () => activity.end().finally(run.release) }, undefined);
  } catch (error) {
    await activity.end();
    throw error;
  }
}

/**
 * Uses a station that the caller holds, else leases whichever is free first, waiting in line.
 * Such a lease ends with this process, however that dies.
 */
export async function borrowStation(request: LoanRequest): Promise<Loan> {
  const { project, caller, sessionId, signal } = request;
  const [first, ...others] = request.stations;
  if (!first) throw new Failure('UNKNOWN_STATION', 'No station fits. list_stations shows them.');
  prepare(project);
  const held = heldVisit(request);
  if (held) return borrowHeld(held, request);

  const since = Date.now();
  const terms = { timeoutS: readLocking(project).defaultS, owner: thisProcess(), waitS: Infinity };
  const { station, lease } = await takeLease([first, ...others], { ...request, ...terms }).catch((error) => {
    const cause = signal.aborted ? signal.reason : error;
    for (const wanted of request.stations)
      recordFailure({ ...request, station: wanted }, 'acquire', cause, since);
    throw error;
  });
  const visit = { project, station, caller, sessionId, signal };
  record(visit, { operation: 'acquire', result: 'success', details: { pid: process.pid } }, since);
  return new Loan(visit, await beginActivity(station, visit), lease);
}
