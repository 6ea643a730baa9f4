// Changes to sources that ninja cannot see, since it goes by modification times and by the files of the last build.
import { basename, isAbsolute, join, resolve, sep } from 'node:path';
import { pathsInNinjaDeps } from '../../formats/ninja-deps';
import { isBackdated, type Period } from '../../jobs/backdated';
import { listFolder, readBytes, statOf } from '../../system/files';
import { MiB } from '../../system/limits';
import { namedByCMake, SOURCE } from './digests';

const MAX_DEPS_BYTES = 256 * MiB;

/** What the compiler has read for this folder, and for the images of a sysbuild in it. */
export function compiledFiles(dir: string): string[] {
  const folders = [dir, ...listFolder(dir).map(({ name }) => join(dir, name))];
  return folders.flatMap((folder) => {
    const paths = pathsInNinjaDeps(readBytes(join(folder, '.ninja_deps'), MAX_DEPS_BYTES) ?? Buffer.of());
    // Most are absolute, and resolving hundreds would show in a build with nothing to do.
    const files = paths.map((path) => (isAbsolute(path) ? path : resolve(folder, path)));
    return files.filter((file) => !file.startsWith(dir + sep));
  });
}

export type Missed = 'hiding header' | 'backdated file' | undefined;

export function findMissed(dir: string, appFiles: string[], lastBuild: Period): Missed {
  const compiled = new Set(compiledFiles(dir));

  const hidesAnother = (file: string): boolean =>
    !compiled.has(file) &&
    /\.(h\w*|inc)$/i.test(file) &&
    (statOf(file)?.ctimeMs ?? 0) > lastBuild.start &&
    [...compiled].some((other) => basename(other) === basename(file));
  const read = [...compiled, ...appFiles.filter((file) => SOURCE.test(file)), ...namedByCMake(appFiles)];
  if (appFiles.some(hidesAnother)) return 'hiding header';
  return read.some((file) => isBackdated(file, lastBuild)) ? 'backdated file' : undefined;
}
