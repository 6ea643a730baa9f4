// Changes to sources that ninja cannot see, since it goes by modification times and by the files of the last build.
import { basename, join, resolve } from 'node:path';
import { pathsInNinjaDeps } from '../../formats/ninja-deps';
import { isBackdated, type Period } from '../../jobs/backdated';
import { listFolder, readBytes, statOf } from '../../system/files';
import { MiB } from '../../system/limits';
import { isInside } from '../../system/paths';
import { namedByCMake, SOURCE } from './digests';

const MAX_DEPS_BYTES = 256 * MiB;

/** What the compiler has read for this folder, and for the images of a sysbuild in it. */
export function compiledFiles(dir: string): string[] {
  const folders = [dir, ...listFolder(dir).map(({ name }) => join(dir, name))];
  return folders.flatMap((folder) => {
    const paths = pathsInNinjaDeps(readBytes(join(folder, '.ninja_deps'), MAX_DEPS_BYTES) ?? Buffer.of());
    return paths.map((path) => resolve(folder, path)).filter((file) => !isInside(dir, file));
  });
}

export function hasMissedSource(dir: string, appFiles: string[], lastBuild: Period): boolean {
  const compiled = new Set(compiledFiles(dir));
  const names = new Set([...compiled].map((file) => basename(file)));
  const hidesAnother = (file: string): boolean =>
    !compiled.has(file) &&
    /\.(h\w*|inc)$/i.test(file) &&
    names.has(basename(file)) &&
    (statOf(file)?.ctimeMs ?? 0) > lastBuild.start;
  const read = [...compiled, ...appFiles.filter((file) => SOURCE.test(file)), ...namedByCMake(appFiles)];
  return appFiles.some(hidesAnother) || read.some((file) => isBackdated(file, lastBuild));
}
