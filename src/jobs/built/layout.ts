// Where the images and outputs of a Zephyr build lie in its folder.
import { basename, join } from 'node:path';
import { readCMakeCache } from '../../system/cmake-cache';
import { isFile, listFolder } from '../../system/files';
import { readYamlFile } from '../../system/yaml-file';

const FORMATS = ['elf', 'exe', 'hex', 'bin', 'uf2', 'signed.hex', 'signed.bin', 'map'];

interface Domains {
  /** The folders of the images, the default one first. Without sysbuild, that is the build folder itself. */
  folders: [string, ...string[]];
  flashOrder: string[];
  /** The build folder, as sysbuild knew it. */
  madeIn: string | undefined;
}

/** An image's folder is named after it. The paths in `domains.yaml` are not used, since they are wrong in a copy. */
export function domainsOf(dir: string): Domains {
  const file = readYamlFile(join(dir, 'domains.yaml'));
  const names = file
    .get('domains')
    .items()
    .map((domain) => domain.get('name').text());
  const main = file.get('default').text(names[0] ?? '');
  const order = file.get('flash_order').optional?.texts() ?? names;
  const folderOf = (name: string): string => join(dir, name);
  return {
    folders: [folderOf(main), ...names.filter((name) => name !== main).map(folderOf)],
    flashOrder: order.map(folderOf),
    madeIn: file.get('build_dir').optional?.text(),
  };
}

export const imageFolders = (dir: string): Domains['folders'] => domainsOf(dir).folders;

/** A sysbuild has a configuration of its own, besides that of each image. */
export const configuredFolders = (dir: string): string[] => [...new Set([dir, ...imageFolders(dir)])];

/** One program of a build. A sysbuild has several. */
export interface BuiltImage {
  /** Only under sysbuild. */
  name: string | undefined;
  dir: string;
  /** The path of its outputs without an extension: `zephyr/zephyr`, unless CONFIG_KERNEL_BIN_NAME says otherwise. */
  stem: string;
  /** The file with its symbols: `zephyr.exe` on a native board, else the ELF. */
  main: string | undefined;
}

function imageIn(dir: string, buildDir: string): BuiltImage {
  const elf = readCMakeCache(dir).get('BYPRODUCT_KERNEL_ELF_NAME') ?? 'zephyr.elf';
  const stem = join(dir, 'zephyr', basename(elf, '.elf'));
  const name = dir === buildDir ? undefined : basename(dir);
  return { name, dir, stem, main: [`${stem}.exe`, `${stem}.elf`].find(isFile) };
}

/** The default image first. */
export function imagesOf(dir: string): [BuiltImage, ...BuiltImage[]] {
  const [first, ...others] = imageFolders(dir);
  return [imageIn(first, dir), ...others.map((other) => imageIn(other, dir))];
}

/** The files in a folder that hold several images in one. */
export const mergedFilesIn = (folder: string): string[] =>
  listFolder(folder).flatMap(({ name }) => (/^merged.*\.hex$/.test(name) ? join(folder, name) : []));

export interface Artifacts {
  images: [BuiltImage, ...BuiltImage[]];
  /** Every output that exists, the default image's first. */
  all: string[];
  /** The default image's file with symbols. */
  main: string | undefined;
}

export function findArtifacts(dir: string): Artifacts {
  const images = imagesOf(dir);
  const [first = [], ...others] = images.map(({ stem }) =>
    FORMATS.map((format) => `${stem}.${format}`).filter(isFile),
  );
  const merged = [dir, join(dir, 'zephyr')].flatMap(mergedFilesIn);
  return { images, all: [...first, ...merged, ...others.flat()], main: images[0].main };
}
