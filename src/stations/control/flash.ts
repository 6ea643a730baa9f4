import { totalBytes } from '../../formats/images/segments';
import { type SimulatedSummary, summaryOf } from '../../formats/simulation/board';
import { type BuildDescription, noRebuildOption } from '../../jobs/built/description';
import { Failure, outputOf } from '../../system/failure';
import { unsupported } from '../capabilities';
import { removeOtherCopies, stageFirmware } from '../images/copies';
import { checkMachine, isReplaced } from '../images/image';
import type { Firmware } from '../parts/firmware';
import type { Call, Flasher, FlashOptions } from '../parts/parts';
import { readTargetRecord, updateTargetRecord } from '../target-record';
import { markBootDuring } from './boot-cursor';
import type { HeldStation } from './held-station';
import { controlOf } from './target-control';

export interface FlashRequest extends FlashOptions {
  file: BuildDescription;
  /** Whether a run is about to watch for restarts and passing faults. */
  isTrapping?: boolean;
  /** Leaves the core halted before the image's first instruction, for a debugger. */
  staysHalted?: boolean;
}

export interface Checks {
  /** Whether what was written has been read back. */
  verified: boolean;
  /** Whether the target was seen to start this image. */
  image_checked: boolean;
  /** Why the station's debugger could not look, and what its server printed. */
  debugger_error?: string;
  debugger_output?: string;
}

export interface Flashed extends Checks {
  bytes: number;
  sha256: string;
  /** In the order of flashing, where there were several. */
  images?: string[];
  /** Where the new firmware's console output begins. */
  cursor: number;
  /** Unless it has no effect. */
  seed?: number;
  simulated?: SimulatedSummary;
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

async function runFlashCommand(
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
    `The flash command rebuilt ${rebuilt.path}, so the target has another image than was asked for. Build again, and give west flash ${noRebuildOption(firmware.main.facts)}.`,
  );
}

/** A command needs the probe, and restarts the target at a moment that it does not tell. */
async function loadByCommand(
  held: HeldStation,
  flasher: Flasher,
  firmware: Firmware,
  request: FlashRequest,
  call: Call,
): Promise<Checks> {
  await runFlashCommand(held, flasher, firmware, call);
  const followed = await controlOf(held).followCommand?.(firmware, request, call);
  if (followed && !(followed instanceof Failure)) return followed;
  await held.setFirmware(firmware);
  updateTargetRecord(held.station, { halted: false });
  await flasher.replayBoot?.(() => held.markBoot(), call);
  const trouble = followed && { debugger_error: followed.message, debugger_output: outputOf(followed) };
  return { verified: false, image_checked: false, ...trouble };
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
    held.isTrapping = request.isTrapping === true;
    held.storage = request.storage && { ...request.storage, isErased: false };
    held.seed = request.seed;
    const loading = flasher.isCommand
      ? loadByCommand(held, flasher, firmware, request, call)
      : controlOf(held).load(flasher, firmware, request, call);
    const checks = await loading.catch(async (error) => {
      await held.setFirmware(undefined);
      throw error;
    });
    held.startedAt = performance.now();
    const { main, images } = firmware;
    const board = held.parts.simulator?.runningBoard?.simulation.circuit.board;
    return {
      bytes: totalBytes(images.flatMap(({ segments }) => segments)),
      ...checks,
      sha256: main.sha256,
      images: images.length > 1 ? images.map(({ path }) => path) : undefined,
      cursor: readTargetRecord(station).boot_cursor,
      seed: flasher.takesSeed?.(firmware) ? request.seed : undefined,
      simulated: board && summaryOf(board),
      warning: await held.consoleTrouble(call),
    };
  } finally {
    removeOtherCopies(station);
  }
}
