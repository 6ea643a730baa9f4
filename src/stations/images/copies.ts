// A station keeps copies of what it was flashed with, so that no rebuild changes its symbols or lines.

import { chmodSync, rmSync } from 'node:fs';
import { extname } from 'node:path';
import { readFirmware } from '../../jobs/built/describe';
import type { BuildDescription } from '../../jobs/built/description';
import { sha256 } from '../../system/digest';
import { Failure } from '../../system/failure';
import { isFile, listFolder, readBytes, writeAtomically } from '../../system/files';
import { LIMITS } from '../../system/limits';
import type { Firmware, Image } from '../parts/firmware';
import { type Station, stationPath } from '../station';
import { Symbols } from '../target/symbols';
import { type FlashedImage, readTargetRecord, type TargetRecord } from '../target-record';
import { parseImage, withElf } from './image';

export const copyPath = (station: Station, { path, sha256 }: FlashedImage): string =>
  stationPath(station, 'image', sha256 + (/^\.\w{1,8}$/.exec(extname(path))?.[0] ?? ''));

/** The copy of the ELF that a .hex or .bin was made from. */
const symbolsPath = (station: Station, { sha256 }: FlashedImage): string =>
  stationPath(station, 'image', `${sha256}-symbols.elf`);

/** Undefined when no ELF describes the image. */
export const symbolsOf = (station: Station, image: Image): Symbols | undefined =>
  image.elf &&
  new Symbols((image.format === 'elf' ? copyPath : symbolsPath)(station, image), image.elf, image);

const readIfThere = (path: string | undefined): Buffer | undefined =>
  path && isFile(path) ? readBytes(path, LIMITS.firmwareBytes) : undefined;

function stageImage(station: Station, file: BuildDescription, isProgram: boolean): Image {
  const { path, address, build_dir, facts } = file;
  const bytes = readFirmware(path);
  if (sha256(bytes) !== file.sha256)
    throw new Failure('IMAGE_REPLACED', `${path} has been replaced meanwhile. Build again, then flash.`);
  const bare = parseImage({ path, sha256: file.sha256, address, build_dir, facts }, bytes, isProgram);
  const elfBytes = bare.elf ? undefined : readIfThere(file.elf);
  const image = elfBytes ? withElf(bare, elfBytes) : bare;
  writeAtomically(copyPath(station, image), bytes, { durable: false });
  if (isProgram) chmodSync(copyPath(station, image), 0o755);
  if (elfBytes && image.elf) writeAtomically(symbolsPath(station, image), elfBytes, { durable: false });
  return image;
}

/** Reads and checks each image, and copies it and its ELF. */
export function stageFirmware(station: Station, file: BuildDescription, isProgram: boolean): Firmware {
  const stage = (other: BuildDescription): Image => stageImage(station, other, isProgram);
  const main = stage(file);
  return { main, images: [...(file.before ?? []).map(stage), main, ...(file.after ?? []).map(stage)] };
}

export function recordOf({ main, images }: Firmware): Pick<TargetRecord, 'image' | 'images'> {
  const stored = ({ path, sha256, address, build_dir, facts }: Image): FlashedImage => ({
    path,
    sha256,
    address,
    build_dir,
    facts,
  });
  return { image: stored(main), images: images.length > 1 ? images.map(stored) : undefined };
}

export function removeOtherCopies(station: Station): void {
  const { image, images = image ? [image] : [] } = readTargetRecord(station);
  for (const { name } of listFolder(stationPath(station, 'image'))) {
    if (!images.some((kept) => name.startsWith(kept.sha256)))
      rmSync(stationPath(station, 'image', name), { force: true });
  }
}

function readCopy(station: Station, file: FlashedImage, isProgram: boolean): Image {
  const bytes = readIfThere(copyPath(station, file));
  if (!bytes || sha256(bytes) !== file.sha256)
    throw new Failure(
      'STATE_DAMAGED',
      `${copyPath(station, file)} is damaged or gone. Flash the image again.`,
    );
  const image = parseImage(file, bytes, isProgram);
  const elfBytes = readIfThere(symbolsPath(station, file));
  return elfBytes ? withElf(image, elfBytes) : image;
}

/** Undefined when nothing has been flashed. */
export function lastFirmware(station: Station, isProgram: boolean): Firmware | undefined {
  const { image, images } = readTargetRecord(station);
  if (!image) return undefined;
  const main = readCopy(station, image, isProgram);
  const read = (other: FlashedImage): Image =>
    other.sha256 === image.sha256 ? main : readCopy(station, other, isProgram);
  return { main, images: images?.map(read) ?? [main] };
}

export function lastSymbols(station: Station): Symbols | undefined {
  const main = lastFirmware(station, false)?.main;
  return main && symbolsOf(station, main);
}
