// The cheap check, made many times a second during a run, of whether the firmware has come to an end.
import { type Fault, faultOf } from '../diagnosis/fault';
import type { Call } from '../parts/parts';
import { entryOf } from '../target/entry';
import { mayHaltToWatch } from '../target/rtos';
import type { Target } from '../target/target';
import { readTargetRecord } from '../target-record';
import type { HeldStation } from './held-station';
import { observe } from './observe';

/** How often to check real hardware for a silent crash. Without live reads each check halts it for a moment. */
const LIVE_POLL_MS = 500;
const HALTING_POLL_MS = 2000;

export interface Polled {
  /** `exited` is a host program's exit with code 0. */
  ended?: 'crashed' | 'exited';
  hasRestarted?: boolean;
  /** How many boot banners the console has shown. */
  banners: number;
}

/** Firmware passes through its handlers all the time, so only one that is still there counts. */
async function staysInHandler({ core, arch }: Target, mayBeInterrupt: boolean): Promise<boolean> {
  const first = await arch.faults?.activeHandler?.(core);
  if (!first || (first.kind === 'interrupt' && !mayBeInterrupt)) return false;
  return first.name === (await arch.faults?.activeHandler?.(core))?.name;
}

/** Halting disturbs real firmware, so hardware gets a full look only when there is a reason. */
async function deservesLook(held: HeldStation, isLast: boolean, call: Call): Promise<boolean> {
  const { probe, simulator } = held.parts;
  if (simulator) return true;
  const waited = isLast ? Infinity : Date.now() - (held.boot.polledAt ?? 0);
  if (!probe || waited < LIVE_POLL_MS) return false;
  try {
    const target = await held.target(call);
    const mayHalt = isLast || mayHaltToWatch(held.station.haltToWatch, target.symbols);
    const canAskLive = target.core.readsLive && target.arch.faults?.activeHandler;
    if (!canAskLive && (!mayHalt || waited < HALTING_POLL_MS)) return false;
    held.boot.polledAt = Date.now();
    return target.arch.faults?.activeHandler ? await staysInHandler(target, mayHalt) : true;
  } catch {
    // The GDB server may be off, as it is where a command does the flashing. The console still tells.
    held.boot.polledAt = Date.now();
    return false;
  }
}

/** The poll that `isLast` comes just before a pass. */
export async function poll(
  held: HeldStation,
  { since, isLast = false }: { since: number; isLast?: boolean },
  call: Call,
): Promise<Polled> {
  held.log.check();
  held.parts.checkPresent?.();
  const reader = held.crashes.since(since);
  const noticed = { hasRestarted: held.boot.hasRestarted, banners: reader.banners };
  if (reader.reports().length === 0 && !(await deservesLook(held, isLast, call))) return noticed;
  const { state, report } = await observe(held, since, call);
  if (report || state === 'crashed') return { ...noticed, ended: 'crashed' };
  if (state === 'off') throw held.parts.simulator?.off();
  return { ...noticed, ended: state === 'exited' ? 'exited' : undefined };
}

/** A console wait reads from `cursor`, and began when the console ended at `end`. */
export interface WaitedPart {
  cursor: number;
  end: number;
}

/** A crash from before the wait counts only until the firmware restarts. */
export async function crashDuringWait(
  held: HeldStation,
  part: WaitedPart,
  call: Call,
): Promise<Fault | undefined> {
  const { probe, simulator } = held.parts;
  const { boot_cursor } = readTargetRecord(held.station);
  const [cursor, end] = [Math.max(part.cursor, boot_cursor), Math.max(part.end, boot_cursor)];
  const since = held.crashes
    .since(cursor)
    .reports()
    .some(({ rebooted }) => !rebooted)
    ? cursor
    : end;
  const hasReport = held.crashes.since(since).reports().length > 0;
  // Connecting a debugger may reset the target, or take the probe from its user.
  const isAttached = simulator || probe?.inUse;
  if (!hasReport && !(isAttached && (await deservesLook(held, false, call)))) return undefined;
  let seen = await observe(held, since, call);
  if (!seen.report && seen.state !== 'crashed') return undefined;
  if (!seen.report) seen = await observe(held, undefined, call);
  return (await faultOf(seen, held.sources(call))) ?? undefined;
}

/** Firmware need print no banner, so an emulated core is also watched for coming to its entry again. */
export async function watchForRestart(held: HeldStation, _args: object, call: Call): Promise<void> {
  const main = held.firmware()?.main;
  const target = main && (await held.target(call).catch(() => undefined));
  if (!main || !target) return;
  // Setting a breakpoint halts the core for a moment.
  if (!target.core.isEmulated && !mayHaltToWatch(held.station.haltToWatch, target.symbols)) return;
  const entry = entryOf(main, main.segments, target.arch);
  const { boot } = held;
  if (!entry) return;
  await target.core.control?.addBreakpoint(
    { kind: 'code', address: entry.pc, length: target.arch.breakpointBytes },
    async () => {
      boot.hasRestarted = true;
    },
  );
}
