import { setTimeout as sleep } from 'node:timers/promises';
import { cleanConsole, wholeLength } from '../formats/console/text';
import { clip } from '../formats/text/text';
import type { BuildDescription } from '../jobs/built/description';
import { Failure, toFailure } from '../system/failure';
import { KiB } from '../system/limits';
import type { Activity } from './access/activity';
import { confirmBooking } from './access/booking';
import { askInTurn, inTurn, operate, record, type StationCall } from './access/door';
import { currentLease, holds, type Lease } from './access/lease';
import { endLease } from './access/lease-change';
import { letGoOfDevice } from './access/let-go';
import { isSimulated } from './capabilities';
import { readConsole } from './console/log';
import { POLL_MS } from './console/wait';
import type { StopPlan } from './debugger/goal';
import type { Stops } from './debugger/trace';
import type { Diagnosis } from './diagnosis/diagnose';
import { partsOf } from './drivers/all';
import { diagnoseTarget, flashFile } from './handlers';
import { type Ask, stopKeeper } from './keeper/client';
import type { GdbInvitation, TraceProgress } from './keeper/debugging';
import type { Flashed } from './keeper/flash';
import type { Polled } from './keeper/poll';
import type { Station } from './station';
import { readTargetRecord } from './target-record';

const CRASH_POLL_MS = 30;
const END_TRACE_MS = 60_000;
const CHUNK_BYTES = 64 * KiB;

/** `ended` is set on the last event only, once all the output has been given. */
export interface ConsoleEvent extends Polled {
  /** Clean text, which may end in mid-line. Empty when nothing was printed. */
  text: string;
}

/** A station in one process's hands, for one run of firmware. */
export class FirmwareRun {
  private bootCursor = 0;
  private isTracing = false;
  private sha256: string | undefined;

  constructor(
    private readonly call: StationCall,
    private readonly activity: Activity,
    /** Absent when the lease is the caller's own. */
    private readonly taken: Lease | undefined,
  ) {}

  get station(): Station {
    return this.call.station;
  }

  private get ask(): Ask {
    return askInTurn(this.call, this.activity.check);
  }

  /** Whether the caller held the lease before, and so keeps it. */
  get wasHeld(): boolean {
    return !this.taken;
  }

  /** Flashes and starts the image. */
  async flash(file: BuildDescription, staysHalted = false): Promise<Flashed> {
    this.activity.check();
    const flashed = await operate(this.call, 'flash', 'flash', (door) =>
      flashFile(door, { file, verify: true, staysHalted }),
    );
    this.bootCursor = flashed.cursor;
    this.sha256 = flashed.sha256;
    return flashed;
  }

  /**
   * The console since the flash, every few milliseconds, until the firmware crashes or exits, or the run `isOver`.
   * Throws STATION_LOCKED if the lease is taken away. Firmware that `faultsOnPurpose` is only listened to.
   */
  async *watch(isOver: () => boolean = () => false, faultsOnPurpose = false): AsyncGenerator<ConsoleEvent> {
    const { station, signal } = this.call;
    let polled: Polled = { banners: 0 };
    let [cursor, pollAt, isClosing] = [this.bootCursor, Date.now() + CRASH_POLL_MS, false];
    for (; ; await sleep(isClosing ? 0 : POLL_MS, undefined, { signal })) {
      this.activity.check();
      const { start, bytes } = readConsole(station, cursor, CHUNK_BYTES);
      this.checkImage();
      const whole = bytes.subarray(0, wholeLength(bytes));
      cursor = start + whole.length;
      const isLast = isClosing && (!polled.ended || bytes.length < CHUNK_BYTES);
      if (isLast) await confirmBooking(station).then(this.activity.check);
      yield { ...polled, text: cleanConsole(whole), ended: isLast ? polled.ended : undefined };
      // The last output may have begun a crash report, or a hold.
      if (isLast && (polled.ended || isOver())) return;
      if (polled.ended) continue;
      isClosing = isOver();
      if (faultsOnPurpose || (!isClosing && Date.now() < pollAt)) continue;
      polled = await this.ask('poll', { since: this.bootCursor, isLast: isClosing });
      isClosing ||= polled.ended !== undefined;
      pollAt = Date.now() + CRASH_POLL_MS;
    }
  }

  /** Types a line on the console. */
  async type(line: string): Promise<void> {
    await operate(this.call, 'console', 'console', ({ ask, details }) => {
      // The text itself stays out of the log: it may be a password.
      details.sent_bytes = Buffer.byteLength(line);
      return ask('listen', {
        send: `${line}\n`,
      });
    });
  }

  /** From here on, a restart of the core shows in the events, also where the firmware prints no banner. */
  async watchForRestart(): Promise<void> {
    await this.ask('watchForRestart', {});
  }

  /** Starts firmware that was flashed to stay halted. The keeper records its stops until `endTrace`. */
  async beginTrace(plan: StopPlan, timeoutS: number): Promise<void> {
    await operate(this.call, 'run_to', undefined, async ({ ask, details }) => {
      details.goal = clip(JSON.stringify(plan.goal), 300);
      this.isTracing = true;
      await ask('beginTrace', { plan, timeoutS });
      return {};
    });
  }

  traceProgress(): Promise<TraceProgress> {
    return this.ask('traceProgress', {});
  }

  /** It works in a cancelled run too, which must leave no breakpoint either. */
  endTrace(): Promise<Stops> {
    this.isTracing = false;
    return askInTurn({ ...this.call, signal: AbortSignal.timeout(END_TRACE_MS) }, this.activity.check)(
      'endTrace',
      {},
    );
  }

  /** Offers the core to a person's own gdb. */
  inviteGdb(): Promise<GdbInvitation> {
    return operate(this.call, 'gdb', undefined, ({ ask }) => ask('inviteGdb', {}));
  }

  /** Also reports a crash since the flash from which the firmware has rebooted. */
  diagnose(): Promise<Diagnosis> {
    this.activity.check();
    return diagnoseTarget(this.call, this.bootCursor).catch((error) => {
      // Where a command does the flashing, the GDB server may well be off.
      if (!partsOf(this.station).flasher?.isCommand || toFailure(error).code !== 'STATION_UNREACHABLE')
        throw error;
      return { state: 'unknown', location: null, fault: null };
    });
  }

  /** Throws if the console cannot be heard, which says nothing about the firmware. */
  async checkConsole(): Promise<void> {
    await this.ask('listen', {});
  }

  /** Whoever knows the lease's `session_id` can flash. */
  private checkImage(): void {
    if (readTargetRecord(this.station).image?.sha256 === this.sha256) return;
    throw new Failure(
      'IMAGE_REPLACED',
      `Other firmware was flashed to station ${this.station.name} during this run. Run it again.`,
    );
  }

  /** Ends a lease that was taken for this run. `stop` first ends an emulator or a host program. */
  async release({ stop }: { stop: boolean }): Promise<void> {
    const { call, station, taken } = this;
    const stopIfOurs = async (): Promise<void> => {
      const lease = currentLease(station);
      if (lease && holds(call, lease)) await stopKeeper(station);
    };
    try {
      if (this.isTracing) await this.endTrace().catch(() => {});
      // On a full disk there are no turns to take.
      if (stop && isSimulated(station)) await inTurn(station, stopIfOurs).catch(stopIfOurs);
    } finally {
      await this.activity.end();
      if (taken) {
        const since = Date.now();
        if (await endLease(station, ({ id }) => id === taken.id))
          record(call, { operation: 'release', result: 'success', details: {} }, since);
        await letGoOfDevice(station);
      }
    }
  }
}
