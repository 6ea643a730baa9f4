// After a flash: does the target hold this image, and does it start it?

import { setTimeout as sleep } from 'node:timers/promises';
import { describeCause } from '../../formats/console/fault-cause';
import { endOf, hexWord, piecesOf, type Segment } from '../../formats/images/segments';
import { Failure } from '../../system/failure';
import { KiB } from '../../system/limits';
import { withoutPadding } from '../images/image';
import { type Core, programCounter, readIfMapped, unlessUnmapped } from '../parts/core';
import type { Call, Written } from '../parts/parts';
import { codeOf, contains } from '../target/entry';
import type { Target } from '../target/target';
import { readTargetRecord } from '../target-record';
import type { Placed, Route } from './boot';
import type { HeldStation } from './held-station';

/** Between two looks at the signal. */
const STRIDE_BYTES = 32 * KiB;
const LOOK_MS = 20;
const SAMPLE_MS = 100;

/** The first address at which the target holds other data. */
async function firstDifference(
  core: Core,
  segments: Segment[],
  { signal }: Call,
): Promise<number | undefined> {
  for (const { address, data } of segments.flatMap((segment) => [...piecesOf(segment, STRIDE_BYTES)])) {
    signal.throwIfAborted();
    const found = await core.read(address, data.length);
    if (!found.equals(data)) return address + data.findIndex((byte, index) => byte !== found[index]);
  }
  return undefined;
}

function notStarted({ image }: Placed, why: string): Failure {
  return new Failure('IMAGE_NOT_STARTED', `${image.path} was flashed, but ${why}.`);
}

/**
 * For a core that is halted at the start of what should be the image. Says whether it could be compared:
 * an image that its bootloader unpacks, as on an ESP32, is not stored where it runs.
 */
export async function confirmContent({ core }: Target, placed: Placed, call: Call): Promise<boolean> {
  const { image, stored } = placed;
  if (!contains(stored, await programCounter(core))) return false;
  // A flash command may take the signed twin of an ELF, which has a header where the ELF has zeros.
  const at = await firstDifference(
    core,
    image.format === 'elf' ? stored.map(withoutPadding) : stored,
    call,
  ).then((address) => ({ address }), unlessUnmapped);
  if (at?.address === undefined) return at !== undefined;
  throw notStarted(
    placed,
    `the target starts other firmware, which differs from it at ${hexWord(at.address)}. Check that the flash command reaches this board, and that no bootloader puts another image back`,
  );
}

function whyOutside({ stored }: Placed, resetPc: number): string {
  const [first, last] = [stored[0], stored.at(-1)];
  const range = first && last ? ` (${hexWord(first.address)} to ${hexWord(endOf(last))})` : '';
  return `a reset starts the core at ${hexWord(resetPc)}, outside the image${range}`;
}

const REMEDY =
  "Link it for the boot address, or flash its bootloader too (sysbuild does), and sign it with that bootloader's key";

/** Without a breakpoint, the core is caught in the image or not at all. */
async function isCaughtInImage({ core, arch }: Target, { image, stored }: Placed): Promise<boolean> {
  const registers = await core.paused(() => core.registers());
  const link = arch.stacks?.registers[arch.stacks.link]?.map((name) => registers[name]) ?? [];
  return [registers.PC, ...link].some((value) => contains(codeOf(image, stored), Number(value)));
}

/**
 * Lets whatever the target boots run until that starts the image. The core is then halted at the image's entry,
 * if it could be given a breakpoint there, and this says so.
 */
export async function awaitEntry(
  held: HeldStation,
  target: Target,
  placed: Placed,
  { entry, resetPc }: Route & { by: 'other_code' },
  call: Call,
): Promise<boolean> {
  const { core, arch } = target;
  const code = arch.boot && (await readIfMapped(core, resetPc, 4));
  if (arch.boot && (!code || code.every((byte) => byte === code[0]) || resetPc === 0))
    throw notStarted(placed, `${whyOutside(placed, resetPc)}, where there is no firmware. ${REMEDY}`);

  const remove =
    entry &&
    (await core.control?.addBreakpoint({ kind: 'code', address: entry.pc, length: arch.breakpointBytes }));
  const { startTimeoutS } = held.station;
  try {
    await core.resume();
    for (const deadline = Date.now() + startTimeoutS * 1000; Date.now() < deadline; ) {
      const pause = AbortSignal.timeout(remove ? LOOK_MS : SAMPLE_MS);
      await (remove ? core.control?.waitForStop(pause).catch(() => {}) : sleep(SAMPLE_MS));
      call.signal.throwIfAborted();
      if (await held.parts.simulator?.exit()) break;
      if (
        remove
          ? (await core.stopped()) && (await programCounter(core)) === entry?.pc
          : await isCaughtInImage(target, placed)
      )
        return remove !== undefined;
      if (remove && (await core.stopped())) break;
      const refusal = held.crashes
        .since(readTargetRecord(held.station).boot_cursor)
        .reports()
        .find(({ cause }) => cause.kind === 'image_refused');
      if (refusal) throw notStarted(placed, `it does not run. ${describeCause(refusal.cause)}`);
    }
  } finally {
    await remove?.().catch(() => {});
  }
  throw notStarted(
    placed,
    `${whyOutside(placed, resetPc)}, and that code did not start it in ${startTimeoutS} s. ${REMEDY}. A slow bootloader needs a longer start_timeout`,
  );
}

/** Says whether what was written has been compared with the image. */
export async function readBack(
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
