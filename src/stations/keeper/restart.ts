// Restarting the firmware that a target has.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Segment } from '../../formats/images/segments';
import { toFailure } from '../../system/failure';
import { MiB } from '../../system/limits';
import { unsupported } from '../capabilities';
import { readIfMapped, unlessUnmapped } from '../parts/core';
import type { Firmware } from '../parts/firmware';
import type { Call } from '../parts/parts';
import { updateTargetRecord } from '../target-record';
import { enterByDebugger, prepareConsole, routeTo, trapFirstFault } from './boot';
import { markBootDuring } from './boot-cursor';
import type { HeldStation } from './held-station';

const CARRIED_BYTES = 4 * MiB;
/** How long a board and its GDB server may take to return after a power cycle. */
const POWER_UP_TRIES = 10;
const POWER_UP_MS = 500;

export interface RestartOptions {
  /** A power cycle does not. */
  keepsMemory?: boolean;
  staysHalted?: boolean;
}

/** What a reset leaves in a chip's memory, as far as the image has a name for it. */
async function memoryOf(held: HeldStation, { main }: Firmware, call: Call): Promise<Segment[]> {
  if (!held.parts.probe || held.parts.simulator?.off()) return [];
  const { core } = await held.target(call);
  const sections =
    main.elf?.sections.filter(({ allocated, size }) => allocated && size > 0 && size <= CARRIED_BYTES) ?? [];
  // Data that runs where it was loaded must start with its first values again.
  const kept = sections.filter(
    ({ writable, data, address, loadAddress }) => !writable || data.length === 0 || address !== loadAddress,
  );
  return core.paused(async () => {
    const segments: Segment[] = [];
    for (const { address, size } of kept)
      segments.push({ address, data: (await readIfMapped(core, address, size)) ?? Buffer.of() });
    return segments;
  });
}

/** A simulator gets a new process, since the old one still has the input that its firmware never read. */
async function renewSimulator(
  held: HeldStation,
  firmware: Firmware,
  keepsMemory: boolean,
  call: Call,
): Promise<boolean> {
  const { flasher, probe } = held.parts;
  const carried = keepsMemory ? await memoryOf(held, firmware, call) : [];
  await held.consoleTrouble(call);
  const written = await flasher?.flash(firmware, { verify: false }, call);
  const core = await probe?.attach(call);
  for (const { address, data } of carried) await core?.write?.(address, data).catch(unlessUnmapped);
  return written?.segments !== undefined;
}

/** Says whether there was firmware to start. */
export async function restart(
  held: HeldStation,
  { keepsMemory = true, staysHalted }: RestartOptions,
  call: Call,
): Promise<boolean> {
  const { flasher, probe, simulator } = held.parts;
  if (!probe && !simulator) throw unsupported(held.station, 'reset');
  const firmware = simulator || held.symbols() ? held.firmware() : undefined;
  if (simulator && !firmware) return false;
  const isLoadable =
    simulator && firmware ? await renewSimulator(held, firmware, keepsMemory, call) : !flasher?.isCommand;
  if (!probe) {
    await held.markBoot();
    await simulator?.launch?.(call, staysHalted);
    return true;
  }
  const target = await held.target(call);
  await target.core.resetAndHalt();
  const image = firmware?.main;
  const route = image?.isPlaced
    ? await routeTo(target, { image, stored: image.segments, isLoadable })
    : undefined;
  if (image && route?.by === 'debugger') {
    for (const { address, data } of simulator ? [] : image.segments) await target.core.write?.(address, data);
    await enterByDebugger(target, route.entry);
  }
  await prepareConsole(held, target, call);
  await trapFirstFault(held, target);
  if (staysHalted) updateTargetRecord(held.station, { halted: true });
  else await target.core.resume();
  return true;
}

async function awaitReturn(identify: () => Promise<unknown>, { signal }: Call): Promise<void> {
  for (let tries = 1; ; tries++) {
    await sleep(POWER_UP_MS, undefined, { signal });
    try {
      await identify();
      return;
    } catch (error) {
      if (tries === POWER_UP_TRIES || toFailure(error).code === 'STATION_TIMEOUT') throw error;
    }
  }
}

/** A station that cannot switch power gets a reset over a new connection. */
export async function revive(
  held: HeldStation,
  identify: () => Promise<unknown>,
  call: Call,
): Promise<'power_cycle' | 'reset'> {
  const { power, probe, simulator, remedies } = held.parts;
  if (!power && (remedies?.power || (!probe && !simulator))) throw unsupported(held.station, 'power');
  await probe?.close?.();
  if (power?.isCommand) {
    await markBootDuring(held, call, () => power.cycle(call));
    await awaitReturn(identify, call);
  } else if (power) {
    await held.consoleTrouble(call);
    await held.markBoot();
    await power.cycle(call);
  } else await restart(held, { keepsMemory: false }, call);
  return power || simulator ? 'power_cycle' : 'reset';
}
