import { basename, dirname, join } from 'node:path';
import { readCMakeCache } from '../../system/cmake-cache';
import { isFile, listFolder, statOf } from '../../system/files';
import { invalidArgument } from '../../tool/validate';
import { readStamp, STAMP_NAME, UNCONFIGURED } from './stamp';

export function checkBoard(board: string, argument = 'board'): void {
  if (!/^\w[\w.@/+-]{0,199}$/.test(board) || board.includes('..')) {
    throw invalidArgument(
      argument,
      `is no board target: "${board.slice(0, 80)}". list_boards has the names.`,
    );
  }
  const [, name, qualifiers, revision] = /^([^/@]+)(\/[^@]*)(@[^/]*)$/.exec(board) ?? [];
  if (name)
    throw invalidArgument(
      argument,
      `has its revision in the wrong place. Write ${name}${revision}${qualifiers}.`,
    );
}

export const folderName = (board: string): string => board.replaceAll('/', '_');

export function boardFolderOf(app: string, board: string): string {
  checkBoard(board);
  return join(app, 'build', folderName(board));
}

/** Beside the folder, so that it holds between servers that share nothing else. */
export const lockOf = (dir: string): string => join(dirname(dir), `.${basename(dir)}.lock`);

/** A folder with a CMakeLists.txt holds sources, whatever else was built in it. */
export function isBuildFolder(dir: string): boolean {
  const has = (name: string): boolean => isFile(join(dir, name));
  return (
    !has('CMakeLists.txt') &&
    [STAMP_NAME, 'CMakeCache.txt', 'domains.yaml', 'build_info.yml', 'zephyr/zephyr.elf'].some(has)
  );
}

export const isSysbuild = (dir: string): boolean =>
  isFile(join(dir, 'domains.yaml')) || readCMakeCache(dir).has('APP_DIR');

/** The folder and those in it. Among them are a sysbuild's images, also before it has named them. */
export const possibleImageFolders = (dir: string): string[] => [
  dir,
  ...listFolder(dir).flatMap((entry) => (entry.isDirectory() ? join(dir, entry.name) : [])),
];

export interface BuiltFolder {
  dir: string;
  board: string;
  builtAt: number;
  isVariant: boolean;
}

function describeFolder(dir: string): BuiltFolder {
  const cachedBoard = (): string | undefined =>
    ['CACHED_BOARD', 'BOARD'].map((name) => readCMakeCache(dir).get(name)).find(Boolean);
  const times = [STAMP_NAME, 'CMakeCache.txt', '.ninja_log'].map(
    (name) => statOf(join(dir, name))?.mtimeMs ?? 0,
  );
  const stamp = readStamp(dir);
  const board = stamp?.board ?? cachedBoard() ?? basename(dir);
  return { dir, board, builtAt: Math.max(...times), isVariant: stamp?.is_variant ?? false };
}

/** An app's builds, latest first: one for each board and variant, and one that the user made directly in `build`. */
export function allBuiltFolders(app: string): BuiltFolder[] {
  const root = join(app, 'build');
  const isDirect = isBuildFolder(root);
  const hasImages = isDirect && isSysbuild(root);
  // The images of a direct sysbuild look like build folders too, but are not named after their board.
  const isForBoard = (dir: string): boolean =>
    isFile(join(dir, STAMP_NAME)) ||
    folderName(readCMakeCache(dir).get('CACHED_BOARD') ?? '') === basename(dir);
  const perBoard = listFolder(root)
    .map(({ name }) => join(root, name))
    .filter((dir) => isBuildFolder(dir) && (!hasImages || isForBoard(dir)));
  return [...(isDirect ? [root] : []), ...perBoard].map(describeFolder).sort((a, b) => b.builtAt - a.builtAt);
}

export const builtFolders = (app: string): BuiltFolder[] =>
  allBuiltFolders(app).filter(({ isVariant }) => !isVariant);

/** Latest first. A mistyped board leaves a folder too, but no devicetree in it. */
export function builtBoards(app: string): string[] {
  const known = builtFolders(app).filter(
    ({ dir }) => readStamp(dir)?.inputs !== UNCONFIGURED || isFile(join(dir, 'zephyr/zephyr.dts.pre')),
  );
  return [...new Set(known.map(({ board }) => board))];
}
