// Breakpoints that catch what a look now and then would miss: a fault that is over at once, and a restart.
import { inspectStacks, lookAt } from '../diagnosis/core-state';
import { programCounter, unlessUnmapped } from '../parts/core';
import { mayHaltToWatch } from '../target/rtos';
import type { Target } from '../target/target';
import type { HeldStation } from './held-station';

/** A boot loop has shown itself long before this. */
const MAX_BOOTS = 1000;

/** `onHit` is called once, with the core halted. Firmware that has run out of comparators does without the trap. */
async function setTrap(
  held: HeldStation,
  target: Target,
  address: number,
  onHit: () => Promise<void>,
): Promise<void> {
  const { core, arch } = target;
  const remove = await core.control?.addBreakpoint(
    { kind: 'code', address, length: arch.breakpointBytes },
    onHit,
  );
  if (remove) held.boot.traps.set(address, remove);
}

/** A lockup ends QEMU, and a handler may reset the chip, so the core is looked at as it enters its first fault. */
async function trapFaults(held: HeldStation, target: Target): Promise<void> {
  const { core, arch, rtos } = target;
  const { boot } = held;
  const remember = async (): Promise<void> => {
    const state = boot.firstFault ? undefined : await lookAt(target);
    if (state?.fault)
      boot.firstFault = { state, overflow: core.isEmulated ? await inspectStacks(target, state) : undefined };
  };
  const handlers = (await arch.faults?.handlerAddresses?.(core).catch(unlessUnmapped)) ?? [];
  // A real core has few comparators. Other faults end in the first handler too, unless they are enabled.
  for (const address of core.isEmulated ? handlers : handlers.slice(0, 1))
    await setTrap(held, target, address, remember);
  const fatalError = held.isTrapping ? rtos?.fatalError : undefined;
  if (fatalError === undefined) return;
  await setTrap(held, target, fatalError, async () => {
    await remember();
    if (boot.firstFault) await held.noteFault();
  });
}

/** `isBefore` says that the core has yet to come to the entry for this boot. */
async function trapEntry(held: HeldStation, target: Target, entry: number, isBefore: boolean): Promise<void> {
  const { core } = target;
  const { boot } = held;
  const arm = (): Promise<void> => setTrap(held, target, entry, () => enter(true));
  const enter = async (isAtEntry: boolean): Promise<void> => {
    if (boot.firstFault) await held.noteFault();
    await held.note({ kind: 'entry' });
    // The core would stop at once on a breakpoint under its own feet.
    if (isAtEntry) await core.control?.step();
    if (held.isTrapping && ++boot.entries < MAX_BOOTS) await arm();
  };
  await core.paused(async () => (isBefore ? arm() : enter((await programCounter(core)) === entry)));
}

/** For a core that is about to run, or has just begun to. A real one is trapped only while a run watches it. */
export async function setTraps(
  held: HeldStation,
  target: Target,
  entry: { pc: number; isAhead: boolean } | undefined,
): Promise<void> {
  if (held.isTrapping && entry && target.core.control) await trapEntry(held, target, entry.pc, entry.isAhead);
  if (held.isTrapping || target.core.isEmulated) await trapFaults(held, target);
}

/**
 * A breakpoint that nobody serves would leave a real board halted at its next reset. Says whether the core may be
 * in a handler, which it learns in the same halt, so that healthy firmware is halted only once.
 */
export async function removeTraps(
  { boot: { traps }, station }: HeldStation,
  { core, arch, symbols }: Target,
): Promise<boolean> {
  if (core.isEmulated) return true;
  const removeAll = async (): Promise<boolean> => {
    for (const remove of traps.values()) await remove();
    traps.clear();
    return !arch.faults?.activeHandler || (await arch.faults.activeHandler(core)) !== undefined;
  };
  const staysRunning = core.control?.unbreaksLive && !mayHaltToWatch(station.haltToWatch, symbols);
  return staysRunning ? core.together(removeAll) : core.paused(removeAll);
}
