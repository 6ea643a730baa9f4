// Changes to sources that ninja cannot see, since it goes by modification times and by the files of the last build.
import { basename, join, resolve } from 'node:path';
import { pathsInNinjaDeps } from '../../formats/ninja-deps';
import { isBackdated } from '../../jobs/backdated';
import { listFolder, readBytes, statOf } from '../../system/files';
import { MiB } from '../../system/limits';
import { isInside } from '../../system/paths';
import { namedByCMake, SOURCE } from './digests';
import { type Stamp, stampTime } from './stamp';

const MAX_DEPS_BYTES = 256 * MiB;

/** What the compiler has read for this folder, and for the images of a sysbuild in it. */
export function compiledFiles(dir: string): string[] {
  const folders = [dir, ...listFolder(dir).map(({ name }) => join(dir, name))];
  return folders.flatMap((folder) => {
    const paths = pathsInNinjaDeps(readBytes(join(folder, '.ninja_deps'), MAX_DEPS_BYTES) ?? Buffer.of());
    return paths.map((path) => resolve(folder, path)).filter((file) => !isInside(dir, file));
  });
}

export type Missed = 'hiding header' | 'backdated file' | undefined;

export function findMissed(dir: string, appFiles: string[], stamp: Stamp | undefined): Missed {
  if (!stamp) return undefined;
  const end = stampTime(dir);
  const lastBuild = { start: stamp.started_ms ?? end, end };
  const compiled = new Set(compiledFiles(dir));
  const names = new Set([...compiled].map((file) => basename(file)));
  const hidesAnother = (file: string): boolean =>
    !compiled.has(file) &&
    /\.(h\w*|inc)$/i.test(file) &&
    names.has(basename(file)) &&
    (statOf(file)?.ctimeMs ?? 0) > lastBuild.start;
  const read = [...compiled, ...appFiles.filter((file) => SOURCE.test(file)), ...namedByCMake(appFiles)];
  if (appFiles.some(hidesAnother)) return 'hiding header';
  return read.some((file) => isBackdated(file, lastBuild)) ? 'backdated file' : undefined;
}
