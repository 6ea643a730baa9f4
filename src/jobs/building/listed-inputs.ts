// The build tools' own lists of what they read.
import { execFileSync } from 'node:child_process';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { pathsInDepfile } from '../../formats/build-tools/depfile';
import { decodeNames } from '../../formats/build-tools/file-names';
import { inputsInDepsListing, inputsInNinjaFile, parseNinjaDeps } from '../../formats/build-tools/ninja';
import { readCMakeCache } from '../../system/cmake-cache';
import { isFile, readBytes } from '../../system/files';
import { MiB } from '../../system/limits';

const MAX_LIST_BYTES = 256 * MiB;

export const readList = (file: string): Buffer =>
  (isFile(file) && readBytes(file, MAX_LIST_BYTES)) || Buffer.of();

/** Most paths are absolute, and resolving thousands would show in a quick build. */
const outside = (buildDir: string, paths: string[]): string[] =>
  paths
    .map((path) => (isAbsolute(path) && !path.includes('..') && sep === '/' ? path : resolve(buildDir, path)))
    .filter((file) => !file.startsWith(buildDir + sep));

/** Runs one of ninja's tools, such as `deps`, with the ninja that the folder was configured for. */
export function askNinja(buildDir: string, ...tool: string[]): string {
  const ninja = readCMakeCache(buildDir).get('CMAKE_MAKE_PROGRAM') ?? 'ninja';
  const options = { cwd: buildDir, maxBuffer: MAX_LIST_BYTES, stdio: 'pipe', windowsHide: true } as const;
  return decodeNames(execFileSync(ninja, ['-t', ...tool], options));
}

/** The sources and headers that ninja has seen the compiler read. Asking it is the slower way. */
export const compiledByNinja = (buildDir: string): string[] =>
  outside(
    buildDir,
    parseNinjaDeps(readList(join(buildDir, '.ninja_deps')))?.paths ??
      inputsInDepsListing(askNinja(buildDir, 'deps')),
  );

/** Those, the inputs of its other steps, and what CMake read to write the plan. */
export const readByNinja = (buildDir: string): string[] => [
  ...compiledByNinja(buildDir),
  ...outside(buildDir, inputsInNinjaFile(decodeNames(readList(join(buildDir, 'build.ninja'))))),
];

/** What a `.d` file lists, for a tool that ran in `workDir`. */
export const readDepfile = (file: string, workDir: string): string[] =>
  pathsInDepfile(decodeNames(readList(file))).map((path) => resolve(workDir, path));
