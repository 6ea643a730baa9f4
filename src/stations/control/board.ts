// A real board, with or without a debugger.
import { Failure, toFailure } from '../../system/failure';
import { unsupported } from '../capabilities';
import type { Firmware } from '../parts/firmware';
import type { Call } from '../parts/parts';
import { mayHaltToWatch } from '../target/rtos';
import type { Target } from '../target/target';
import { identifyCore, loadThroughCore, restartCore, startOnCore } from './boot';
import type { HeldStation } from './held-station';
import { sightCore } from './observe';
import type { LookKind, TargetControl } from './target-control';

/** How often to check for a silent crash. Without live reads, each check halts the core for a moment. */
const LIVE_LOOK_MS = 500;
const HALTING_LOOK_MS = 2000;

/** Firmware passes through its handlers all the time, so only one that is still there counts. */
async function staysInHandler({ core, arch }: Target, mayBeInterrupt: boolean): Promise<boolean> {
  const first = await arch.faults?.activeHandler?.(core);
  if (!first || (first.kind === 'interrupt' && !mayBeInterrupt)) return false;
  return first.name === (await arch.faults?.activeHandler?.(core))?.name;
}

/** Halting disturbs real firmware, so it gets a full look only when there is a reason. */
async function deservesLook(held: HeldStation, look: LookKind, call: Call): Promise<boolean> {
  const { probe } = held.parts;
  const waited = look === 'last' ? Infinity : Date.now() - (held.boot.lookedAt ?? 0);
  if (!probe || waited < LIVE_LOOK_MS || (look === 'incidental' && !probe.inUse)) return false;
  try {
    const target = await held.target(call);
    const mayHalt = look === 'last' || mayHaltToWatch(held.station.haltToWatch, target.symbols);
    const canAskLive = target.core.readsLive && target.arch.faults?.activeHandler;
    if (!canAskLive && (!mayHalt || waited < HALTING_LOOK_MS)) return false;
    held.boot.lookedAt = Date.now();
    return target.arch.faults?.activeHandler ? await staysInHandler(target, mayHalt) : true;
  } catch {
    // The GDB server may be off, as it is where a command does the flashing. The console still tells.
    held.boot.lookedAt = Date.now();
    return false;
  }
}

const LINK_FAILURES = ['STATION_UNREACHABLE', 'STATION_TIMEOUT', 'STATION_ERROR', 'MEMORY_ERROR'];

/** Adds to a debugger's failure that the firmware may have caused it. */
export function blameSleep(error: unknown, firmware: Firmware | undefined): Failure {
  const failure = toFailure(error);
  const { code, message, details } = failure;
  const option = firmware?.main.facts?.sleepDebugOption;
  if (!option || !LINK_FAILURES.includes(code)) return failure;
  const advice = `This chip drops its debugger when it sleeps, unless the build has ${option}=y.`;
  return new Failure(code, `${message} ${advice}`, details);
}

export function boardControl(held: HeldStation): TargetControl {
  const { probe, flasher } = held.parts;
  const rethrow = (error: unknown, firmware = held.firmware()): never => {
    throw blameSleep(error, firmware);
  };
  return {
    load: (...args) => loadThroughCore(held, ...args),
    async followCommand(firmware, request, call) {
      if (!probe) return undefined;
      try {
        await probe.attach(call);
      } catch (error) {
        if (call.signal.aborted || 'erased' in toFailure(error).details) throw error;
        // The console still tells, and where a command needs the probe, the GDB server may well be off.
        return blameSleep(error, firmware);
      }
      return startOnCore(held, firmware, {}, request, call).catch((error) => rethrow(error, firmware));
    },
    async restart({ staysHalted }, call) {
      if (!probe) throw unsupported(held.station, 'reset');
      const image = held.symbols() && held.firmware()?.main;
      await restartCore(
        held,
        { image, isLoadable: !flasher?.isCommand, rewritesRam: true, staysHalted },
        call,
      );
      return true;
    },
    identify: async (call) => (probe ? identifyCore(probe, call).catch(rethrow) : 'unknown'),
    sight: async (call) =>
      probe ? sightCore(held, call).catch(rethrow) : { source: 'none', state: 'unknown' },
    deservesLook: (look, call) => deservesLook(held, look, call),
    // Only a halt would tell.
    isIdle: async () => false,
  };
}
