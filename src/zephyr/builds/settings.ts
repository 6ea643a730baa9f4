// Which files configure a Zephyr build. CMake does not notice all changes to them, and keeps old values after others.
import { basename, join } from 'node:path';
import { commandsIn, pathReadBy } from '../../formats/build-tools/cmake-script';
import { readDepfile } from '../../jobs/building/listed-inputs';
import { imageFolders } from '../../jobs/built/layout';
import { readCMakeCache } from '../../system/cmake-cache';
import { readOrEmpty } from '../../system/files';
import { isInside } from '../../system/paths';
import { filesUnder } from '../folders/app-files';

const READ_BY_CMAKE =
  /\.(conf|overlay|dtsi?|cmake|ya?ml|keymap|defconfig)$|^Kconfig|_defconfig$|^CMakeLists\.txt$|^VERSION$/;
const READ_BY_TWISTER = /^(testcase|sample|tests)\.ya?ml$/;
const OUR_CONFIG = /^bringup\.ya?ml$/;

const pathsReadByScripts = (files: string[]): string[] =>
  files
    .filter((file) => /CMakeLists\.txt$|\.cmake$/.test(file))
    .flatMap((script) => [...commandsIn(readOrEmpty(script))])
    .flatMap((command) => pathReadBy(command) ?? []);

/** Whether a file is one that the compiler or the linker reads. */
export const isSource = (file: string): boolean => /\.([ch](pp|xx|c|h)?|s|inc|ld|a)$/i.test(file);

/** `takesScenario` says whether the build's options come from a scenario of twister's. */
export function isSetting(file: string, takesScenario = false): boolean {
  const name = basename(file);
  return READ_BY_CMAKE.test(name) && !OUR_CONFIG.test(name) && (takesScenario || !READ_BY_TWISTER.test(name));
}

/** Whether one of the CMake scripts among `files` reads files, so that a `.conf` may be more than a Kconfig fragment. */
export const readsFiles = (files: string[]): boolean => pathsReadByScripts(files).length > 0;

/** A Kconfig fragment or an overlay. A shield's are more: Zephyr tells by them which shields there are. */
export const isFragment = (file: string): boolean =>
  /\.(conf|overlay)$/.test(file) && !/[\\/]shields[\\/]/.test(file);

/** The settings among `files`, and the data, such as a version or a certificate, that their CMake files read. */
export function readByCMake(files: string[], takesScenario = false): string[] {
  const names = new Set(pathsReadByScripts(files).map((path) => basename(path)));
  return files.filter(
    (file) => isSetting(file, takesScenario) || (names.has(basename(file)) && !isSource(file)),
  );
}

function searchedFolders(imageDir: string): string[] {
  const cache = readCMakeCache(imageDir);
  // Zephyr's own bindings are thousands, and are watched with the rest of its tree.
  const bindings = (cache.get('CACHED_DTS_ROOT_BINDINGS') ?? '')
    .split(';')
    .filter((folder) => folder && folder !== join(cache.get('ZEPHYR_BASE') ?? '', 'dts/bindings'));
  const shields = readDepfile(join(imageDir, 'zephyr/zephyr.dts.d'), imageDir).flatMap(
    (file) => /.*[\\/]boards[\\/]shields[\\/][^\\/]+/.exec(file) ?? [],
  );
  const names = ['BOARD_DIR', 'BOARD_DIRECTORIES', 'APPLICATION_SOURCE_DIR', 'APPLICATION_CONFIG_DIR'];
  return [...names.flatMap((name) => cache.get(name)?.split(';') ?? []), ...bindings, ...shields].filter(
    Boolean,
  );
}

/** The files in the board's folder, another image's and the like, of which ninja knows only those that were used. */
export const filesBeside = (app: string, dir: string): string[] =>
  [...new Set(imageFolders(dir).flatMap(searchedFolders))]
    .filter((folder) => !isInside(app, folder))
    .flatMap((folder) => filesUnder(folder));
