import { hexWord, totalBytes } from '../../formats/images/segments';
import type { BuildDescription } from '../../jobs/built/description';
import { Failure } from '../../system/failure';
import { unsupported } from '../capabilities';
import { removeOtherCopies, stageFirmware } from '../images/copies';
import { checkMachine, isReplaced } from '../images/image';
import type { Firmware } from '../parts/firmware';
import type { Call, Flasher, Written } from '../parts/parts';
import { type Target, targetOf } from '../target/target';
import { readTargetRecord, updateTargetRecord } from '../target-record';
import { enterByDebugger, type Placed, prepareConsole, routeTo, trapFirstFault } from './boot';
import { markBootDuring } from './boot-cursor';
import type { HeldStation } from './held-station';
import { awaitEntry, confirmContent, firstDifference } from './start-check';

export interface FlashRequest {
  file: BuildDescription;
  verify: boolean;
  /** Leaves the core halted before the image's first instruction, for a debugger. */
  staysHalted?: boolean;
}

interface Checks {
  /** Whether what was written has been read back. */
  verified: boolean;
  /** Whether the target was seen to start this image. */
  image_checked: boolean;
}

export interface Flashed extends Checks {
  bytes: number;
  sha256: string;
  /** In the order of flashing, where there were several. */
  images?: string[];
  /** Where the new firmware's console output begins. */
  cursor: number;
  /** Why the console is not being captured. */
  warning?: string;
}

/** Where a command needs the probe, the GDB server may well be off. */
const unlessServerIsOff = (): undefined => undefined;

/** A command cannot be asked which machine it serves, so the core is, if that is at hand. */
async function checkMachineOfCommand(
  { parts: { probe }, station }: HeldStation,
  { main }: Firmware,
  call: Call,
): Promise<void> {
  const core = probe?.isOwned ? undefined : await probe?.attach(call).catch(unlessServerIsOff);
  checkMachine(main, core?.description.architecture ?? station.arch);
}

async function flashByCommand(
  held: HeldStation,
  flasher: Flasher,
  firmware: Firmware,
  call: Call,
): Promise<void> {
  const { probe } = held.parts;
  await probe?.close?.();
  try {
    await markBootDuring(held, call, () => {
      // Until the command has succeeded, so that no later connection starts half an image.
      if (probe) updateTargetRecord(held.station, { halted: true });
      return flasher.flash(firmware, { verify: false }, call);
    });
  } catch (error) {
    if (!probe?.isOwned)
      await probe
        ?.attach(call)
        .then((core) => core.halt())
        .catch(unlessServerIsOff);
    throw error;
  }
  const rebuilt = firmware.images.find(isReplaced);
  if (!rebuilt) return;
  throw new Failure(
    'IMAGE_REPLACED',
    `The flash command rebuilt ${rebuilt.path}, so the target has another image than was asked for. Build again, and give west flash --skip-rebuild.`,
  );
}

async function readBack(
  { core }: Target,
  { segments, verified = false }: Written,
  call: Call,
): Promise<boolean> {
  if (!segments) return verified;
  const at = await firstDifference(core, segments, call);
  if (at === undefined) return true;
  throw new Failure(
    'VERIFY_FAILED',
    `The target holds other data than the image at ${hexWord(at)}, and stays halted. Check that the flash is not protected, and that the server knows the chip.`,
  );
}

/** Only a reset of ours tells exactly where the new output begins. It also empties pyOCD's cache, which would answer the read-back. */
async function startOnCore(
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

  await trapFirstFault(held, target);
  if (request.staysHalted) await core.halt().then(() => updateTargetRecord(held.station, { halted: true }));
  else await core.resume();
  return { verified, image_checked: isChecked };
}

async function write(
  held: HeldStation,
  flasher: Flasher,
  firmware: Firmware,
  request: FlashRequest,
  call: Call,
): Promise<Checks> {
  const { probe, simulator } = held.parts;
  if (flasher.isCommand) {
    await flashByCommand(held, flasher, firmware, call);
    const core = simulator ? undefined : await probe?.attach(call).catch(unlessServerIsOff);
    if (core) return startOnCore(held, firmware, {}, request, call);
    await held.setFirmware(firmware);
    updateTargetRecord(held.station, { halted: false });
    await flasher.replayBoot?.(() => held.markBoot(), call);
    return { verified: false, image_checked: false };
  }
  // Until the boot, so that no later connection starts half an image.
  if (probe) updateTargetRecord(held.station, { halted: true });
  const written = await flasher.flash(firmware, request, call);
  if (probe) return startOnCore(held, firmware, written, request, call);
  await held.markBoot();
  await simulator?.launch?.(call, request.staysHalted);
  await held.setFirmware(firmware);
  return { verified: written.verified === true, image_checked: simulator !== undefined };
}

export async function flash(held: HeldStation, request: FlashRequest, call: Call): Promise<Flashed> {
  const { station } = held;
  const { flasher } = held.parts;
  if (!flasher) throw unsupported(station, 'flash');
  try {
    const firmware = stageFirmware(station, request.file, flasher.takesPrograms === true);
    if (flasher.isCommand) await checkMachineOfCommand(held, firmware, call);
    await flasher.check?.(firmware, call);
    call.signal.throwIfAborted();
    // No symbols describe the target until it holds this image, nor if it turns out to run another.
    await held.setFirmware(undefined);
    await held.consoleTrouble(call);
    const checks = await write(held, flasher, firmware, request, call).catch(async (error) => {
      await held.setFirmware(undefined);
      throw error;
    });
    const { main, images } = firmware;
    return {
      bytes: totalBytes(images.flatMap(({ segments }) => segments)),
      ...checks,
      sha256: main.sha256,
      images: images.length > 1 ? images.map(({ path }) => path) : undefined,
      cursor: readTargetRecord(station).boot_cursor,
      warning: await held.consoleTrouble(call),
    };
  } finally {
    removeOtherCopies(station);
  }
}
