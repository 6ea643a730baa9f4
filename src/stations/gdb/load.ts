// Flashing through a GDB server.
import type { MemoryRegion } from '../../formats/gdb/xml';
import { endOf, hexWord, piecesOf, type Segment } from '../../formats/images/segments';
import type { Failure } from '../../system/failure';
import { KiB } from '../../system/limits';
import { checkMachine, placedSegments, refuseImage } from '../images/image';
import { readIfMapped } from '../parts/core';
import type { Firmware, Image } from '../parts/firmware';
import type { Call, Flasher, Written } from '../parts/parts';
import type { GdbCore } from './core';

/** Between two looks at the signal. */
const STRIDE_BYTES = 32 * KiB;

/** A piece of an image that lies in one region. */
interface Piece extends Segment {
  flash: MemoryRegion | undefined;
}

const hex = (value: number): string => value.toString(16);
const outside = (image: Image, address: number): Failure =>
  refuseImage(image.path, `has data at ${hexWord(address)}, where the target has no memory`);

function splitByRegion(image: Image, segment: Segment, map: MemoryRegion[]): Piece[] {
  const pieces: Piece[] = [];
  for (let { address } = segment; address < endOf(segment); ) {
    const region = map.find(({ start, length }) => address >= start && address < start + length);
    if (map.length > 0 && (!region || region.type === 'rom')) throw outside(image, address);
    const end = Math.min(endOf(segment), region ? region.start + region.length : Infinity);
    const data = segment.data.subarray(address - segment.address, end - segment.address);
    pieces.push({ address, data, flash: region?.type === 'flash' ? region : undefined });
    address = end;
  }
  return pieces;
}

/** Says where an image goes, or refuses it. Changes nothing. */
async function plan(core: GdbCore, image: Image): Promise<Piece[]> {
  checkMachine(image, core.description.architecture);
  const map = await core.memoryMap();
  const flashStart = map.find(({ type }) => type === 'flash')?.start ?? (core.isEmulated ? 0 : undefined);
  const pieces = placedSegments(image, flashStart).flatMap((segment) => splitByRegion(image, segment, map));
  // OpenOCD calls all that is not flash RAM, and some servers have no map, so each end is tried.
  for (const piece of pieces.filter(({ flash }) => !flash)) {
    for (const address of [piece.address, endOf(piece) - 1])
      if (!(await readIfMapped(core, address, 1))) throw outside(image, address);
  }
  return pieces;
}

/** Whole blocks, each named once. */
function eraseRanges(pieces: Piece[]): { start: number; end: number }[] {
  const ranges: { start: number; end: number; flash: MemoryRegion }[] = [];
  for (const { flash, ...piece } of pieces) {
    if (!flash) continue;
    const size = flash.blockSize ?? flash.length;
    const start = flash.start + Math.floor((piece.address - flash.start) / size) * size;
    const end = flash.start + Math.ceil((endOf(piece) - flash.start) / size) * size;
    const latest = ranges.at(-1);
    if (latest?.flash === flash && start <= latest.end) latest.end = end;
    else ranges.push({ start, end, flash });
  }
  return ranges;
}

/** Not cancelled midway, since the server would be left holding half an image. */
async function program({ connection }: GdbCore, pieces: Piece[], timeoutS: number): Promise<void> {
  const { link, chunkBytes } = connection;
  if (pieces.length === 0) return;
  for (const { start, end } of eraseRanges(pieces))
    await link.command(`vFlashErase:${hex(start)},${hex(end - start)}`, `erase ${hexWord(start)}`, timeoutS);
  for (const { address, data } of pieces.flatMap((piece) => [...piecesOf(piece, chunkBytes)]))
    await link.command(`vFlashWrite:${hex(address)}:${data.toString('latin1')}`, `take ${hexWord(address)}`);
  await link.command('vFlashDone', 'program the flash', timeoutS);
}

export async function checkLoadable(core: GdbCore, { images }: Firmware): Promise<void> {
  for (const image of images) await core.paused(() => plan(core, image));
}

/** Leaves the core halted. */
export function load(
  core: GdbCore,
  { images }: Firmware,
  timeoutS: number,
  { signal }: Call,
): Promise<Written> {
  const { link, quirks } = core.connection;
  return core.paused(async () => {
    // A reset also stops the watchdog and DMA of the old firmware.
    await core.resetAndHalt();
    const segments: Segment[] = [];
    for (const image of images) {
      signal.throwIfAborted();
      const pieces = await plan(core, image);
      await program(
        core,
        pieces.filter(({ flash }) => flash),
        timeoutS,
      );
      for (const { address, data } of pieces.flatMap((piece) =>
        piece.flash ? [] : [...piecesOf(piece, STRIDE_BYTES)],
      )) {
        signal.throwIfAborted();
        await core.write(address, data);
      }
      segments.push(...pieces);
    }
    if (quirks.commitsWritesWith) await link.monitor(quirks.commitsWritesWith, timeoutS);
    return { segments };
  });
}

export function flasherThrough(probe: { attach(call: Call): Promise<GdbCore> }, timeoutS: number): Flasher {
  return {
    check: async (firmware, call) => checkLoadable(await probe.attach(call), firmware),
    flash: async (firmware, _options, call) => load(await probe.attach(call), firmware, timeoutS, call),
  };
}
