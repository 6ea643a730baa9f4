// Starting firmware on a core that is stopped.

import type { Segment } from '../../formats/images/segments';
import { programCounter } from '../parts/core';
import type { Firmware, Image } from '../parts/firmware';
import type { Call, Flasher, Probe, Written } from '../parts/parts';
import type { Entry } from '../target/arch/architecture';
import { codeOf, contains, entryOf } from '../target/entry';
import { isInRam } from '../target/ram';
import { type Target, targetOf } from '../target/target';
import { updateTargetRecord } from '../target-record';
import type { Checks, FlashRequest } from './flash';
import type { HeldStation } from './held-station';
import { awaitEntry, confirmContent, readBack } from './start-check';
import { setTraps } from './traps';

/** An image in a target's memory. */
export interface Placed {
  image: Image;
  stored: Segment[];
  /** Whether plain writes through the core can put it there again. */
  isLoadable: boolean;
}

/** How a core that has just been reset gets to an image. */
export type Route =
  | { by: 'reset'; entry: Entry | undefined }
  | { by: 'debugger'; entry: Entry }
  | { by: 'other_code'; entry: Entry | undefined; resetPc: number };

/** No reset leads to an image in RAM, nor does an emulated core without a vector table have a ROM that would find one. */
async function needsDebugger(target: Target, { pc }: Entry, isLoadable: boolean): Promise<boolean> {
  const { core, arch } = target;
  if (!core.control) return false;
  if (await isInRam(target, pc)) return true;
  if (!isLoadable || core.isEmulated) return isLoadable && !arch.boot;
  const flash = ((await core.memoryMap?.()) ?? []).filter(({ type }) => type === 'flash');
  return flash.length > 0 && !flash.some(({ start, length }) => pc >= start && pc < start + length);
}

async function routeTo(target: Target, { image, stored, isLoadable }: Placed): Promise<Route> {
  const resetPc = await programCounter(target.core);
  const entry = entryOf(image, stored, target.arch);
  if (contains(codeOf(image, stored), resetPc)) return { by: 'reset', entry };
  if (entry && (await needsDebugger(target, entry, isLoadable))) return { by: 'debugger', entry };
  return { by: 'other_code', entry, resetPc };
}

async function enterByDebugger({ core, arch }: Target, { pc, table }: Entry): Promise<void> {
  if (table) await arch.boot?.useTable(core, table);
  await core.control?.setRegister('PC', BigInt(pc));
}

/** Call it with the core halted before its first instruction. */
async function prepareConsole(held: HeldStation, { core }: Target, call: Call): Promise<void> {
  await held.parts.console?.beforeBoot?.(core);
  await held.consoleTrouble(call);
  await held.markBoot();
}

/** Only a reset of ours tells exactly where the new output begins. It also empties pyOCD's cache, which would answer the read-back. */
export async function startOnCore(
  held: HeldStation,
  firmware: Firmware,
  written: Written,
  request: FlashRequest,
  call: Call,
): Promise<Checks> {
  const { main: image } = firmware;
  const blind = await held.target(call);
  await blind.core.resetAndHalt();
  const verified = request.verify && (await readBack(blind, written, call));
  await held.setFirmware(firmware);
  const target = targetOf(blind.core, held.symbols());
  const { core } = target;
  const placed: Placed = {
    image,
    stored: image.isPlaced ? image.segments : (written.segments ?? []),
    isLoadable: written.segments !== undefined,
  };
  const route = await routeTo(target, placed);
  if (route.by === 'debugger') {
    // A command has already run it, which changed its variables.
    for (const { address, data } of placed.isLoadable ? [] : placed.stored) await core.write?.(address, data);
    await enterByDebugger(target, route.entry);
  }
  await prepareConsole(held, target, call);

  const canTell = placed.stored.length > 0 && held.station.startTimeoutS > 0;
  let isChecked = route.by !== 'other_code' && verified;
  if (route.by === 'other_code' && canTell) {
    // A bootloader may have swapped in another image that has the same entry.
    isChecked = (await awaitEntry(held, target, placed, route, call))
      ? await confirmContent(target, placed, call)
      : verified;
  } else if (route.by !== 'other_code' && request.verify && !verified)
    isChecked = await confirmContent(target, placed, call);

  // A debugger that is to start the image must find it at its very first instruction.
  const isAhead = route.by === 'other_code' ? !canTell : request.staysHalted === true;
  await setTraps(held, target, route.entry && { pc: route.entry.pc, isAhead });
  if (request.staysHalted) await core.halt().then(() => updateTargetRecord(held.station, { halted: true }));
  else await core.resume();
  return { verified, image_checked: isChecked };
}

export async function loadThroughCore(
  held: HeldStation,
  flasher: Flasher,
  firmware: Firmware,
  request: FlashRequest,
  call: Call,
): Promise<Checks> {
  // Until the boot, so that no later connection starts half an image.
  updateTargetRecord(held.station, { halted: true });
  return startOnCore(held, firmware, await flasher.flash(firmware, request, call), request, call);
}

interface Restart {
  image: Image | undefined;
  isLoadable: boolean;
  /** Whether an image that runs in RAM must be written again, since it has changed its variables. */
  rewritesRam?: boolean;
  staysHalted: boolean | undefined;
}

export async function restartCore(held: HeldStation, restart: Restart, call: Call): Promise<void> {
  const { image, isLoadable, rewritesRam, staysHalted } = restart;
  const target = await held.target(call);
  await target.core.resetAndHalt();
  const route = image?.isPlaced
    ? await routeTo(target, { image, stored: image.segments, isLoadable })
    : undefined;
  if (image && route?.by === 'debugger') {
    for (const { address, data } of rewritesRam ? image.segments : [])
      await target.core.write?.(address, data);
    await enterByDebugger(target, route.entry);
  }
  await prepareConsole(held, target, call);
  await setTraps(held, target, route?.entry && { pc: route.entry.pc, isAhead: route.by === 'other_code' });
  if (staysHalted) updateTargetRecord(held.station, { halted: true });
  else await target.core.resume();
}

export async function identifyCore(probe: Probe, call: Call): Promise<string> {
  if (probe.identify) return probe.identify(call);
  const { core, arch } = targetOf(await probe.attach(call), undefined);
  return (await arch.nameCore?.(core)) ?? arch.machine;
}
