// Ninja does not watch the compiler or its libraries, so it would mix the objects of two versions.
import { dirname, isAbsolute, join } from 'node:path';
import { readByNinja } from '../../jobs/building/listed-inputs';
import { changeTimeOf, statFile } from '../../jobs/building/walk';
import { imagesOf } from '../../jobs/built/layout';
import { readCMakeCache } from '../../system/cmake-cache';
import { readOrEmpty } from '../../system/files';
import { isInside, realPath } from '../../system/paths';
import { captureOutput, findProgram, pathFolders } from '../../system/programs';
import type { Toolchain } from '../folders/stamp';

const NAMED_BY_CMAKE = ['C_COMPILER', 'CXX_COMPILER', 'ASM_COMPILER', 'AR', 'OBJCOPY'];
/** The compiler that CMake names only starts these, and may itself be a script that never changes. */
const STARTED_BY_COMPILER = ['cc1', 'as', 'ld'];

/** By size and time, as ccache does: the content is a hundred megabytes. */
function identityOf(file: string): string {
  const stats = statFile(file);
  return stats ? `${realPath(file)} ${stats.size} ${stats.mtimeMs}` : '';
}

async function programsBehind(compiler: string): Promise<string[]> {
  const answers = await Promise.all(
    STARTED_BY_COMPILER.map((name) => captureOutput(compiler, [`-print-prog-name=${name}`])),
  );
  return answers
    .flatMap(({ ok, stdout }) => (ok && stdout.trim()) || [])
    .flatMap((name) =>
      isAbsolute(name) ? name : (findProgram(name, [dirname(compiler), ...pathFolders()]) ?? []),
    );
}

/** The libraries that the linker found by itself, such as the C library. */
function librariesOf(dir: string, image: { dir: string; stem: string }): string[] {
  const loaded = readOrEmpty(`${image.stem}.map`).match(/(?<=^LOAD ).*\S/gm) ?? [];
  const outside = loaded.filter((file) => isAbsolute(file) && !isInside(dir, file) && statFile(file));
  const watched = new Set(outside.length > 0 ? readByNinja(image.dir) : []);
  return outside.filter((file) => !watched.has(join(file)));
}

/** The toolchain of a folder's images, for a build that began at `startedMs`. */
export async function identifyToolchain(dir: string, startedMs: number): Promise<Toolchain> {
  const files: string[] = [];
  for (const image of imagesOf(dir)) {
    const cache = readCMakeCache(image.dir);
    const [compiler, ...others] = NAMED_BY_CMAKE.flatMap((name) => cache.get(`CMAKE_${name}`) ?? []);
    if (compiler)
      files.push(compiler, ...others, ...(await programsBehind(compiler)), ...librariesOf(dir, image));
  }
  const wasReplaced = (file: string): boolean => changeTimeOf(file) > startedMs;
  return Object.fromEntries(
    files.map((file) => [file, wasReplaced(file) ? 'replaced during the build' : identityOf(file)]),
  );
}

export const hasToolchainChanged = (toolchain: Toolchain): boolean =>
  Object.entries(toolchain).some(([file, identity]) => identityOf(file) !== identity);
