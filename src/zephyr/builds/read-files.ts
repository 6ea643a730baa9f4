// Which files went into a Zephyr build.

import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { decodeNames } from '../../formats/build-tools/file-names';
import { filesNamedIn } from '../../formats/zephyr/devicetree';
import { lookedUpByCMake } from '../../jobs/building/cmake-lookups';
import { hidesHeader, isHeader } from '../../jobs/building/hiding-headers';
import { compiledByNinja, readByNinja, readDepfile, readList } from '../../jobs/building/listed-inputs';
import { folderOfListing, isListing, listedIn } from '../../jobs/building/listings';
import { changeTimeOf } from '../../jobs/building/walk';
import { listedKconfigFiles } from '../../jobs/built/generated';
import { readCMakeCache } from '../../system/cmake-cache';
import { isFile, readOrEmpty } from '../../system/files';
import { isInside, realPath } from '../../system/paths';
import { possibleImageFolders } from '../folders/folder';
import { filesBeside, isSetting, isSource, readByCMake } from './settings';
import { WestOutput } from './west-output';

const fromEachImage = (dir: string, list: (folder: string) => string[]): string[] =>
  possibleImageFolders(dir)
    .flatMap(list)
    .filter((file) => !file.startsWith(dir + sep));

export const compiledFiles = (dir: string): string[] => fromEachImage(dir, compiledByNinja);

function notPreprocessed(imageDir: string): string[] {
  const files = new Set([join(imageDir, 'zephyr/zephyr.dts.pre')]);
  for (const file of files)
    for (const name of filesNamedIn(readOrEmpty(file))) files.add(resolve(dirname(file), name));
  return [...files];
}

/** All that the devicetree included. Zephyr 3.4 tells ninja of only some of it. */
const devicetreeSources = (app: string, dir: string): string[] =>
  fromEachImage(dir, (image) => {
    // The preprocessor works in the folder of the image's app.
    const workDir = readCMakeCache(image).get('APPLICATION_SOURCE_DIR') ?? app;
    return [...readDepfile(join(image, 'zephyr/zephyr.dts.d'), workDir), ...notPreprocessed(image)];
  });

/** What the commands after linking name, such as a signing key or a script that adds a checksum, but not what they wrote. */
function readAfterLinking(imageDir: string): string[] {
  const plan = join(imageDir, 'build.ninja');
  const commands = decodeNames(readList(plan)).match(/(?<=^ {2}POST_BUILD = ).*/gm) ?? [];
  return commands
    .flatMap((command) => command.match(/"[^"]*"|[^\s"=]+/g) ?? [])
    .map((word) => word.replaceAll('"', ''))
    .filter((word) => isAbsolute(word) && isFile(word) && changeTimeOf(word) <= changeTimeOf(plan))
    .map((file) => resolve(file));
}

export interface ReadFiles {
  /** Everything that a configured folder is known to depend on. */
  all: string[];
  /** Those that the user's CMake scripts or the commands after linking look at by themselves, so that ninja misses a change. */
  lookedUp: string[];
}

export function readFilesOf(app: string, dir: string): ReadFiles {
  const byNinja: string[] = [];
  const lookedUp = fromEachImage(dir, (image) => {
    const read = readByNinja(image).filter((file) => !file.startsWith(dir + sep));
    byNinja.push(...read);
    return read.length > 0 ? [...lookedUpByCMake(image, read), ...readAfterLinking(image)] : [];
  });
  const searched = readByCMake(filesBeside(app, dir));
  return { all: [...byNinja, ...lookedUp, ...devicetreeSources(app, dir), ...searched], lookedUp };
}

/** To evaluate a scenario's filter, twister runs only a part of the configuring, which leaves no plan for ninja. */
export function readByKconfig(dir: string): string[] {
  const output = new WestOutput();
  for (const line of readOrEmpty(join(dir, 'build.log')).split(/\r?\n/)) output.read(line);
  return [...output.fragments.map((file) => resolve(file)), ...listedKconfigFiles(dir)].filter(
    (file) => !isInside(dir, file),
  );
}

/** The tools may name a file by another path, through a link. */
export function isAmong(some: string[], others: string[]): boolean {
  const real = new Set(some.map((file) => realPath(file)));
  const names = new Set([...some, ...real].map((file) => basename(file)));
  return others.some((file) => names.has(basename(file)) && real.has(realPath(file)));
}

/** Whether one of the `changed` files configures the build from outside the app, through the devicetree, or through a script. */
export function hasChangedSettings(app: string, dir: string, changed: string[], lookedUp: string[]): boolean {
  const outside = changed.filter((file) => !isInside(app, file));
  if (changed.some(isListing) || outside.some((file) => isSetting(file))) return true;
  const others = [
    ...lookedUp,
    ...(changed.length > 0 ? devicetreeSources(app, dir) : []),
    ...(outside.length > 0 ? readByCMake(filesBeside(app, dir)) : []),
  ];
  return isAmong(changed, others);
}

/** A folder that was moved into place is new, though the files in it are old. */
function filesNewIn(folder: string, sinceMs: number): string[] {
  const { folders, files } = listedIn(folder);
  const fresh = (names: string[]): string[] =>
    names.map((name) => join(folder, name)).filter((path) => changeTimeOf(path) > sinceMs);
  return [...fresh(files), ...fresh(folders).flatMap((below) => filesNewIn(below, 0))];
}

/** The files that may have come since then: among the app's, and in the folders whose listing has `changed`. */
export const recentFiles = (appFiles: string[], changed: string[], sinceMs: number): string[] => [
  ...appFiles.filter((file) => isHeader(file) && changeTimeOf(file) > sinceMs),
  ...changed.filter(isListing).flatMap((listing) => filesNewIn(folderOfListing(listing), sinceMs)),
];

export const hasHidingHeader = (dir: string, recent: string[]): boolean =>
  hidesHeader(recent, () => compiledFiles(dir));

/** Whether the assembler's `.incbin` may take in a file that has changed. The compiler does not list those, and git may ignore them. */
export function hasChangedIncbin(appFiles: string[], changed: string[], sinceMs: number): boolean {
  const isData = (file: string): boolean => !isSource(file) && !isSetting(file);
  const data = [
    ...changed.filter(isData),
    ...appFiles.filter((file) => isData(file) && changeTimeOf(file) > sinceMs),
  ];
  const code = data.length > 0 ? appFiles.filter(isSource).map(readOrEmpty).join('') : '';
  return /\.incbin\b/.test(code) && data.some((file) => code.includes(basename(file)));
}
