// Makes a build's description. Call these while the build still holds its folder, since the next one replaces the files.
import { basename, dirname, extname, join } from 'node:path';
import { sha256 } from '../../system/digest';
import { Failure } from '../../system/failure';
import { isFile, readBytes } from '../../system/files';
import { LIMITS } from '../../system/limits';
import type { BuildDescription, ImageFile } from './description';
import { readFacts, readRunners } from './facts';
import { domainsOf, imagesOf, mergedFilesIn } from './layout';

export function readFirmware(path: string): Buffer {
  const bytes = readBytes(path, LIMITS.firmwareBytes);
  if (bytes) return bytes;
  throw new Failure('FIRMWARE_NOT_FOUND', `${path} does not exist. Build it, or check firmware_path.`);
}

const imageFile = (path: string, elf: string | undefined, build_dir: string | undefined): ImageFile => ({
  path,
  sha256: sha256(readFirmware(path)),
  elf: elf === path ? undefined : elf,
  build_dir,
});

/** The file that `west flash` takes from one image's folder. The ELF stands in for a HEX that holds the same. */
function fileForWest(imageDir: string, buildDir: string): ImageFile | undefined {
  const { hex, bin, elf } = readRunners(imageDir)?.files ?? {};
  const isPlain = (file: string): boolean => file.replace(/\.\w+$/, '.elf') === elf;
  const path = [hex, bin].find((file) => file && !isPlain(file)) ?? elf;
  return path ? imageFile(path, elf, buildDir) : undefined;
}

/** nRF Connect SDK merges each core's images: the application core's into `merged.hex`, another's into `merged_CPUNET.hex`. */
function otherCores({ path, build_dir }: ImageFile): ImageFile[] {
  if (basename(path) !== 'merged.hex') return [];
  return mergedFilesIn(dirname(path))
    .filter((other) => /^merged_[A-Z\d]+\.hex$/.test(basename(other)))
    .map((other) => imageFile(other, undefined, build_dir));
}

function imagesToFlash(dir: string): BuildDescription | undefined {
  const [{ dir: imageDir, stem, main }] = imagesOf(dir);
  // `merged_domains.hex` has every core's images in it.
  const merged = ['zephyr/merged_domains.hex', 'merged.hex', 'zephyr/merged.hex']
    .map((name) => join(dir, name))
    .find(isFile);
  if (merged) {
    const file = imageFile(merged, main, dir);
    return { ...file, before: otherCores(file) };
  }
  if (!main) return undefined;
  const named = main.endsWith('.elf') ? fileForWest(imageDir, dir) : undefined;
  // A bootloader starts only a signed image.
  const file = named ?? imageFile([`${stem}.signed.hex`].find(isFile) ?? main, main, dir);
  const { flashOrder } = domainsOf(dir);
  const at = flashOrder.indexOf(imageDir);
  const filesIn = (folders: string[]): ImageFile[] =>
    folders.flatMap((folder) => fileForWest(folder, dir) ?? []);
  return {
    ...file,
    before: filesIn(flashOrder.slice(0, Math.max(0, at))),
    after: filesIn(flashOrder.slice(at + 1)),
  };
}

/** A Zephyr build, whether west, sysbuild or twister made it. Undefined if it has no image. */
export function describeBuild(dir: string): BuildDescription | undefined {
  const images = imagesToFlash(dir);
  return images && { ...images, facts: readFacts(dir) };
}

/** One file, with the ELF and the build folder that lie around it, as far as `mayRead` allows. */
export function describeFile(
  path: string,
  mayRead: (file: string) => boolean = () => true,
): BuildDescription {
  const isThere = (file: string): boolean => isFile(file) && mayRead(file);
  const stem = path
    .slice(0, path.length - extname(path).length)
    .replace(/\.signed(\.confirmed|\.encrypted)*$/, '');
  const dir = [dirname(path), dirname(dirname(path))].find((folder) =>
    isThere(join(folder, 'CMakeCache.txt')),
  );
  const file = imageFile(path, [`${stem}.elf`].find(isThere), dir);
  const before = otherCores(file).filter((other) => mayRead(other.path));
  return { ...file, before, facts: dir ? readFacts(dir) : undefined };
}
