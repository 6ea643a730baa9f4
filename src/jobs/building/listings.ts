// Inputs that are no file, but the names of some: a new file can change a build that has read none of it yet.
import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { globEntries } from '../../system/glob';

const LISTING = '(new files)';
const MAY_BE_BUILT =
  /\.([ch](pp|xx|c|h)?|s|inc|ld|a|conf|overlay|dtsi?|cmake|ya?ml)$|^Kconfig|defconfig$|^CMakeLists\.txt$/i;
const NO_PART_OF_A_BUILD =
  /^(\.|#|build$|twister-out|(node_modules|__pycache__|tests|samples|scenarios|docs?|bringup\.ya?ml)$)/;

/** The input that stands for the subfolders, sources and settings that a folder has. */
export const listingOf = (folder: string): string => folder + sep + LISTING;
export const isListing = (input: string): boolean => input.endsWith(LISTING);
export const folderOfListing = (input: string): string => input.slice(0, -LISTING.length - 1);

/** An absolute path with `*` is the input that stands for its matches. */
export const isPattern = (input: string): boolean => input.includes('*');

/** What a folder's listing names. Nothing, for a folder that cannot be read. */
export function listedIn(folder: string): { folders: string[]; files: string[] } {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(
      ({ name }) => !NO_PART_OF_A_BUILD.test(name),
    );
    return {
      folders: entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])),
      files: entries.flatMap((entry) =>
        !entry.isDirectory() && MAY_BE_BUILT.test(entry.name) ? entry.name : [],
      ),
    };
  } catch {
    return { folders: [], files: [] };
  }
}

/** A pattern's matches, by their paths from its fixed start. What builds write is not among them. */
export function matchesOf(pattern: string): { root: string; names: string[] } {
  const root = pattern.slice(0, pattern.lastIndexOf(sep, pattern.indexOf('*')) + 1);
  try {
    const names = globEntries(root, pattern.slice(root.length)).map((path) => path.slice(root.length));
    return {
      root,
      names: names.filter((name) => !/(^|[\\/])(build|twister-out[^\\/]*)([\\/]|$)/.test(name)),
    };
  } catch {
    return { root, names: [] };
  }
}

/** The paths that have to be older than a build, for it to have seen a listing or a pattern as it is now. */
export function pathsBehind(input: string): string[] {
  if (isListing(input)) {
    const folder = folderOfListing(input);
    return listedIn(folder).files.map((name) => join(folder, name));
  }
  const { root, names } = matchesOf(input);
  return names.map((name) => root + name);
}
