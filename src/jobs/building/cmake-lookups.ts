// The files that CMake scripts read or search for by themselves. No build tool knows of them.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { type CMakeVariables, lookupsIn, UNKNOWN_PART } from '../../formats/build-tools/cmake-script';
import { isCompiledSource } from '../../formats/build-tools/source-kinds';
import { readCMakeCache } from '../../system/cmake-cache';
import { isFile, readOrEmpty, statOf } from '../../system/files';
import { isInside } from '../../system/paths';
import { isPattern } from './listings';

export const isScript = (file: string): boolean => /(\.cmake|[\\/]CMakeLists\.txt)$/.test(file);

function variablesOf(cache: Map<string, string>, buildDir: string, home: string): CMakeVariables {
  const environment = Object.entries(process.env).map(([name, value]) => [`ENV:${name}`, value]);
  const sourceFolders = ['CMAKE_SOURCE_DIR', 'PROJECT_SOURCE_DIR'].map((name) => [name, home]);
  const buildFolders = ['CMAKE', 'CMAKE_CURRENT', 'PROJECT'].map((name) => [`${name}_BINARY_DIR`, buildDir]);
  const all = [
    ...environment,
    ['ENV:ZEPHYR_BASE', cache.get('ZEPHYR_BASE')],
    ...cache,
    ...sourceFolders,
    ...buildFolders,
  ];
  return new Map(all.flatMap(([name, value]) => (name && value ? [[name, [value]]] : [])));
}

/**
 * The files, and the patterns of `file(GLOB)`, that the scripts among `read` look at. `read` is all that
 * the build is known to have read. Zephyr's and CMake's own scripts are left out.
 */
export function lookedUpByCMake(buildDir: string, read: string[]): string[] {
  const cache = readCMakeCache(buildDir);
  const home = cache.get('CMAKE_HOME_DIRECTORY') ?? buildDir;
  const app = cache.get('APP_DIR') ?? home;
  const foreign = [buildDir, ...['CMAKE_ROOT', 'ZEPHYR_BASE'].flatMap((name) => cache.get(name) ?? [])];
  const isOwn = (file: string): boolean => !foreign.some((folder) => isInside(folder, file));
  // The app's top script comes first, since it sets the variables of the others.
  const scripts = new Set([
    join(app, 'CMakeLists.txt'),
    ...read.filter(
      (file) => isScript(file) && (isOwn(file) || (isInside(app, file) && !isInside(buildDir, file))),
    ),
  ]);
  /** For a pattern whose folder is not known: the folders where it may have matched something. */
  const besideMatches = (pattern: string): string[] => {
    const name = basename(pattern).includes(UNKNOWN_PART) ? '*' : basename(pattern);
    const ending = name.slice(name.lastIndexOf('*') + 1);
    const matches = read.filter((file) => file.endsWith(ending) && isCompiledSource(file));
    return matches.filter(isOwn).map((file) => join(dirname(file), name));
  };

  const variables = variablesOf(cache, buildDir, home);
  const found = [...scripts].flatMap((script) => {
    // An included script counts its paths from the folder of the one that includes it.
    const folders = script.endsWith('.cmake') ? [dirname(script), app] : [dirname(script)];
    variables.set('CMAKE_CURRENT_LIST_DIR', [dirname(script)]).set('CMAKE_CURRENT_SOURCE_DIR', folders);
    return lookupsIn(readOrEmpty(script), variables).flatMap(({ wants, path }) => {
      if (path.includes(UNKNOWN_PART)) return wants === 'matches' ? besideMatches(path) : [];
      const files = isAbsolute(path) ? [resolve(path)] : folders.map((folder) => resolve(folder, path));
      // Where only its presence counts, a file is an input while it is absent.
      return files.filter((file) => (wants === 'content' ? isFile(file) : isPattern(file) || !statOf(file)));
    });
  });
  return [...new Set(found)].filter((path) => !isInside(buildDir, path));
}
