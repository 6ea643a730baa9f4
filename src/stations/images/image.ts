import { FormatError } from '../../formats/format-error';
import { isElf, loaderOf, parseElf } from '../../formats/images/elf';
import { parseIntelHex } from '../../formats/images/intel-hex';
import { mcubootHeaderOf } from '../../formats/images/mcuboot';
import { endOf, loadableSegments, type Segment } from '../../formats/images/segments';
import { describeFile, readFirmware } from '../../jobs/built/describe';
import type { BuildDescription } from '../../jobs/built/description';
import { sha256 } from '../../system/digest';
import { Failure } from '../../system/failure';
import { isFile } from '../../system/files';
import type { ToolContext } from '../../tool/context';
import { mayReach, resolveUserPath } from '../../tool/user-path';
import type { Image } from '../parts/firmware';
import type { FlashedImage } from '../target-record';

/** The image that a `firmware_path` names. */
export const firmwareAt = (
  context: Pick<ToolContext, 'project' | 'caller'>,
  given: string,
): BuildDescription => describeFile(resolveUserPath(context, given), (file) => mayReach(context, file));

export const isReplaced = ({ path, sha256: wanted }: FlashedImage): boolean =>
  isFile(path) && sha256(readFirmware(path)) !== wanted;

export function refuseImage(path: string, why: string, advice = 'Build it again for this station'): Failure {
  return new Failure('IMAGE_INVALID', `${path} ${why}, so nothing was flashed. ${advice}.`);
}

function formatOf(path: string, bytes: Buffer, isProgram: boolean): Image['format'] {
  if (isElf(bytes)) return 'elf';
  if (isProgram) return 'program';
  if (/\.bin$/i.test(path)) return 'bin';
  if (/\.i?hex$/i.test(path) || /^:[0-9a-f]{10}/i.test(bytes.toString('latin1', 0, 11))) return 'hex';
  throw refuseImage(path, 'is no ELF or Intel HEX file', 'Build it again; a raw image needs the ending .bin');
}

export function parseImage(file: FlashedImage, bytes: Buffer, isProgram: boolean): Image {
  const { path, address } = file;
  const format = formatOf(path, bytes, isProgram);
  if (address !== undefined && format !== 'bin')
    throw refuseImage(path, 'is no .bin file and has addresses of its own', 'Leave address out');
  try {
    const elf = format === 'elf' ? parseElf(bytes) : undefined;
    let segments = [{ address: address ?? 0, data: bytes }];
    if (format === 'hex') segments = parseIntelHex(bytes);
    else if (elf && !isProgram) {
      if (elf.type === 'other') throw refuseImage(path, `is an unlinked ${elf.machine} file`);
      segments = loadableSegments(elf, bytes.length);
    }
    if (!segments[0]?.data.length) throw refuseImage(path, 'holds no data');
    if (elf?.bits !== 64 && segments.some((segment) => endOf(segment) > 2 ** 32))
      throw refuseImage(path, 'would end past 4 GiB', 'Check its address');
    return { ...file, format, bytes, segments, elf, isPlaced: format !== 'bin' || address !== undefined };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw refuseImage(path, `is damaged (${error.line ? `line ${error.line}: ` : ''}${error.message})`);
  }
}

/** Where a .bin begins, if it holds each of the ELF's segments at its distance. Signing fills in leading zeros. */
function addressFromElf({ bytes }: Image, segments: Segment[]): number | undefined {
  const [first, ...others] = segments.map(withoutPadding);
  const offset = first ? bytes.indexOf(first.data) : -1;
  if (!first || offset < 0 || offset > first.address) return undefined;
  const start = first.address - offset;
  const isThere = ({ address, data }: Segment): boolean =>
    bytes.subarray(address - start, address - start + data.length).equals(data);
  return others.every(isThere) ? start : undefined;
}

export function withoutPadding({ address, data }: Segment): Segment {
  const zeros = Math.max(0, data.findIndex(Boolean));
  return { address: address + zeros, data: data.subarray(zeros) };
}

/** Gives a HEX or .bin the ELF that it was made from. One of another build would give wrong names and lines. */
export function withElf(image: Image, elfBytes: Buffer): Image {
  try {
    const elf = parseElf(elfBytes);
    const [code] = elf.sections
      .filter(({ executable, data }) => executable && data.length > 0)
      .sort((a, b) => b.size - a.size);
    const telling = code && withoutPadding(code).data;
    if (!telling || !image.segments.some(({ data }) => data.includes(telling))) return image;
    // An image that its bootloader copies to RAM is linked for where it runs, not for its slot.
    const isLinkedInPlace = !image.isPlaced && !mcubootHeaderOf(image.bytes)?.loadsToRam;
    const address = isLinkedInPlace
      ? addressFromElf(image, loadableSegments(elf, elfBytes.length))
      : undefined;
    if (address === undefined) return { ...image, elf };
    return { ...image, elf, address, isPlaced: true, segments: [{ address, data: image.bytes }] };
  } catch (error) {
    if (error instanceof FormatError) return image;
    throw error;
  }
}

/** Refuses a signed .bin of which nothing says where it goes. At the start of flash it would replace its bootloader. */
export function checkNotForSlot({ path, bytes, isPlaced }: Image): void {
  if (isPlaced || !mcubootHeaderOf(bytes)) return;
  throw refuseImage(
    path,
    'is signed for MCUboot, and does not say where its slot is',
    'Pass address, or keep its ELF beside it',
  );
}

/** A .bin with no address goes to the start of flash. */
export function placedSegments(image: Image, flashStart: number | undefined): Segment[] {
  if (image.isPlaced) return image.segments;
  checkNotForSlot(image);
  if (flashStart !== undefined) return [{ address: flashStart, data: image.bytes }];
  throw refuseImage(image.path, 'does not say where it goes, nor does the GDB server', 'Pass address');
}

/** `wanted` is undefined for a target that cannot be asked. */
export function checkMachine({ elf, path }: Image, wanted: string | undefined): void {
  if (!wanted && elf && loaderOf(elf) !== undefined)
    throw refuseImage(path, `is built for ${elf.machine} and an operating system`);
  // A 64-bit core also runs its 32-bit code.
  const runs = [wanted, { aarch64: 'arm', x86_64: 'x86' }[wanted ?? '']];
  if (elf && wanted && !runs.includes(elf.machine))
    throw refuseImage(path, `is built for ${elf.machine}, and the target is ${wanted}`);
}
