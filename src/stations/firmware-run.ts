import { rmSync } from 'node:fs';
import type { Trace } from '../formats/coverage/lines';
import { clip } from '../formats/text/text';
import type { BuildDescription } from '../jobs/built/description';
import { type Plan, runSteps } from '../steps/engine';
import type { RunRecord, Wait } from '../steps/record';
import type { StationLink } from '../steps/station-link';
import { toFailure } from '../system/failure';
import type { Activity } from './access/activity';
import { askInTurn, inTurn, operate, record, type StationCall } from './access/door';
import { endLease } from './access/lease-change';
import { letGoOfDevice } from './access/let-go';
import { withLink } from './access/link';
import { isSimulated, runsPrograms } from './capabilities';
import type { GdbInvitation } from './control/debugging';
import type { Flashed, FlashRequest } from './control/flash';
import type { SimulationReport } from './control/simulation-notes';
import type { StopPlan } from './debugger/goal';
import type { Stops } from './debugger/trace';
import type { Diagnosis } from './diagnosis/diagnose';
import { explainTimeout } from './diagnosis/timeout/explain';
import { partsOf } from './drivers/all';
import { diagnoseTarget, flashFile } from './handlers';
import { lastFirmware } from './images/copies';
import type { MemoryUse } from './inspection/memory-use';
import { stopKeeper } from './keeper/client';
import { currentLease, holds, type Lease } from './lease';
import type { Image } from './parts/firmware';
import type { Station } from './station';
import type { StackPeak } from './target/rtos';
import { forgetTraces, heapLedgerPath, readTrace } from './trace';

const END_TRACE_MS = 60_000;

export interface MemoryUses {
  /** One for each boot since the flash. */
  boots: MemoryUse[];
  /** False if the firmware has restarted by itself, which wipes what it has used. */
  isWhole: boolean;
}

/** A station in one process's hands, for one run of firmware. */
export class FirmwareRun {
  private flashed: Flashed | undefined;
  private isTracing = false;
  private hasOverflowed = false;
  private past: MemoryUses = { boots: [], isWhole: true };
  /** Of the last steps, if they were done on a simulated board. */
  simulation: SimulationReport | undefined;

  constructor(
    private readonly call: StationCall,
    private readonly activity: Activity,
    /** Absent when the lease is the caller's own. */
    private readonly taken: Lease | undefined,
  ) {}

  get station(): Station {
    return this.call.station;
  }

  /** Whether the caller held the lease before, and so keeps it. */
  get wasHeld(): boolean {
    return !this.taken;
  }

  /** Flashes and starts the image. */
  async flash(file: BuildDescription, options: Omit<FlashRequest, 'file' | 'verify'> = {}): Promise<Flashed> {
    this.activity.check();
    if (!this.flashed) forgetTraces(this.station);
    rmSync(heapLedgerPath(this.station), { force: true });
    this.past = { boots: [], isWhole: true };
    this.hasOverflowed = false;
    // A simulated board must wait for the steps, whoever has built its image.
    const { simulation = { uptimeMs: 0 } } = options;
    this.flashed = await operate(this.call, 'flash', 'flash', (door) =>
      flashFile(door, { ...options, simulation, file, verify: true }),
    );
    return this.flashed;
  }

  /** Does the steps on the firmware that was flashed last. Throws if the run is cancelled, or loses its lease. */
  async perform(plan: Plan): Promise<RunRecord> {
    const { call, activity } = this;
    const { cursor = 0, sha256 = '' } = this.flashed ?? {};
    const request = {
      cursor,
      sha256,
      toleratesFaults: plan.toleratesFaults,
      uses: plan.steps.map(({ uses = {} }) => uses),
      stallMs: plan.timeoutMs,
    };
    const seen = await withLink(call, activity.check, request, async (link) => {
      const record = await runSteps(this.keepingMemoryUse(link), plan);
      if (record.boots > 1 && !runsPrograms(this.station)) this.past.isWhole = false;
      this.simulation = this.flashed?.simulated && !record.lost ? await link.report() : undefined;
      return record;
    });
    call.signal.throwIfAborted();
    activity.check();
    const { miss } = seen;
    if (miss?.verdict !== 'timeout' || isSimulated(this.station)) return seen;
    const { advice } = await askInTurn(call, activity.check)('explainSilence', { since: cursor });
    return advice ? { ...seen, miss: { ...miss, problem: `${miss.problem} ${advice}` } } : seen;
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

  /** It works in a cancelled run too, which must leave no breakpoint either. */
  endTrace(): Promise<Stops> {
    this.isTracing = false;
    return askInTurn({ ...this.call, signal: AbortSignal.timeout(END_TRACE_MS) }, this.activity.check)(
      'endTrace',
      {},
    );
  }

  /** The image that was flashed last, and which of its instructions have run while the station was in these hands. */
  traced(): { image: Image; trace: Trace | undefined } | undefined {
    this.activity.check();
    const image = lastFirmware(this.station, runsPrograms(this.station))?.main;
    return image && { image, trace: readTrace(this.station, image) };
  }

  async memoryUse(): Promise<MemoryUses> {
    const { call, activity, past } = this;
    return { ...past, boots: [...past.boots, await askInTurn(call, activity.check)('memoryUse', {})] };
  }

  /** An overflow fills its neighbours too, so they are left out after one. */
  async glanceAtStacks(): Promise<StackPeak[]> {
    if (this.hasOverflowed) return [];
    return (await askInTurn(this.call, this.activity.check)('glanceAtStacks', {})).stacks;
  }

  /** Offers the core to a person's own gdb. */
  inviteGdb(): Promise<GdbInvitation> {
    return operate(this.call, 'gdb', undefined, ({ ask }) => ask('inviteGdb', {}));
  }

  /** Also reports a crash since the flash from which the firmware has rebooted, and the causes of a `wait` in vain. */
  async diagnose(wait?: Wait): Promise<Diagnosis> {
    this.activity.check();
    const diagnosis = await diagnoseTarget(this.call, { since: this.flashed?.cursor, wait }).catch(
      (error): Diagnosis => {
        // Where a command does the flashing, the GDB server may well be off.
        if (!partsOf(this.station).flasher?.isCommand || toFailure(error).code !== 'STATION_UNREACHABLE')
          throw error;
        const note = toFailure(error).message;
        return { state: 'unknown', location: null, fault: null, note, ...(wait && explainTimeout(wait)) };
      },
    );
    this.hasOverflowed = diagnosis.fault?.kind === 'stack_overflow';
    return diagnosis;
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

  /** A reset wipes a core's use of memory, so that is read first. A program keeps it in a file. */
  private keepingMemoryUse(link: StationLink): StationLink {
    if (runsPrograms(this.station)) return link;
    const reset = async (): Promise<void> => {
      this.past = await this.memoryUse();
      await link.reset();
    };
    return { ...link, reset };
  }
}
