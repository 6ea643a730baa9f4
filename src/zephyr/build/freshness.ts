import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { digest } from '../../system/digest';
import { Failure } from '../../system/failure';
import { isFile, isFolder, isLink, listFolder, readOrEmpty, statOf } from '../../system/files';
import { isInside } from '../../system/paths';
import { findArtifacts } from './artifacts';
import { imageFolders, isBuildFolder, readCMakeCache, type Stamp, stampTime } from './folder';
import type { BuildRequest } from './request';

/*
 * Ninja keeps objects fresh, but not the configuration: CMake caches which overlays and fragments
 * exist, and every option it was ever given. So a folder is trusted only while the request, the
 * files that CMake reads and the files that it wrote are all as the last build left them.
 */

const READ_BY_CMAKE =
  /\.(conf|overlay|dtsi?|cmake|ya?ml|keymap|defconfig)$|^Kconfig|_defconfig$|^CMakeLists\.txt$|^VERSION$/;
const READ_BY_TWISTER = /^(testcase|sample|tests)\.ya?ml$|^bringup\.ya?ml$/;
const BUILD_VARIABLES =
  /^(ZEPHYR_(?!WORKSPACE|BASE$)|CROSS_COMPILE|EXTRA_|OVERLAY_CONFIG|CONF_FILE|DTC_OVERLAY_FILE|SHIELD|SNIPPET|FILE_SUFFIX|SB_|APPLICATION_CONFIG_DIR)|^(BOARD|SOC|DTS|ARCH|TOOLCHAIN)_ROOT$|_TOOLCHAIN_PATH$|^(C|CXX|CPP|LD|ASM)FLAGS$/;
const MAX_DEPTH = 8;

export function requestDigest({ workspace, west, app, board, args }: BuildRequest): string {
  const variables = Object.entries(process.env).filter(([name]) => BUILD_VARIABLES.test(name));
  const sysbuild = args.west.filter((word) => word.endsWith('sysbuild'));
  return digest(
    JSON.stringify([
      workspace.dir,
      west,
      app.path,
      board,
      sysbuild,
      args.configure,
      args.cmake,
      variables.sort(),
    ]),
  );
}

/** Also the files that git ignores: a `local.conf` configures a build like any other. */
export function filesUnder(dir: string, depth = 0): string[] {
  return listFolder(dir).flatMap((entry) => {
    const path = join(dir, entry.name);
    if (entry.name.startsWith('.')) return [];
    if (entry.isFile() || !isFolder(path)) return [path];
    const isOutput = /^(build$|twister-out|node_modules$)/.test(entry.name) || isBuildFolder(path);
    const isOtherProject =
      depth === 0 && (/^(tests|samples|docs?)$/.test(entry.name) || existsSync(join(path, 'Kconfig.zephyr')));
    return isOutput || isOtherProject || depth === MAX_DEPTH ? [] : filesUnder(path, depth + 1);
  });
}

export function configurationDigest(files: string[]): string {
  const read = files.filter(
    (file) => READ_BY_CMAKE.test(basename(file)) && !READ_BY_TWISTER.test(basename(file)),
  );
  const contents = read.map(readOrEmpty);
  // file(GLOB …) is evaluated only while configuring, so there a new source file counts too.
  const globs = contents.some((text) => /\bGLOB(_RECURSE)?\b/.test(text));
  return digest(JSON.stringify([globs ? files : read, contents]));
}

/** All that the devicetree included. Zephyr 3.4 tells ninja of only some of it. */
function devicetreeSources(imageDir: string): string[] {
  const rule = readOrEmpty(join(imageDir, 'zephyr/zephyr.dts.d')).replace(/\\\r?\n/g, ' ');
  return (rule.match(/(?:\\ |\S)+/g) ?? []).slice(1).map((path) => path.replaceAll('\\ ', ' '));
}

/**
 * Adds the inputs that only a configured build can name, such as its board's folder. If one of them
 * was edited after `readAt`, the digest matches no later one.
 */
export function inputsDigest(
  { workspace, app, dir }: BuildRequest,
  appDigest: string,
  readAt = Infinity,
): string {
  const images = imageFolders(dir);
  const cache = readCMakeCache(images[0]);
  const outside = ['BOARD_DIR', 'APPLICATION_CONFIG_DIR']
    .flatMap((name) => cache.get(name) ?? [])
    .filter((folder) => !isInside(app.path, folder));
  const settings = [...workspace.settingsFiles, ...outside.flatMap((folder) => filesUnder(folder))];
  const included = images.flatMap(devicetreeSources).filter((file) => !isInside(dir, file));
  const isTooNew =
    readAt < Infinity && [...settings, ...included].some((file) => (statOf(file)?.ctimeMs ?? 0) > readAt);
  return digest(
    JSON.stringify([appDigest, configurationDigest(settings), included.map(readOrEmpty), isTooNew]),
  );
}

/** Changes when someone runs menuconfig, or west with other options, in the folder. */
export function outputsDigest(dir: string): string {
  const files = [...new Set([dir, ...imageFolders(dir)])].flatMap((folder) => [
    join(folder, 'CMakeCache.txt'),
    join(folder, 'zephyr/.config'),
  ]);
  return digest(files.map(readOrEmpty).join('\0'));
}

/** Ninja goes by modification times, so it misses an older file that was moved or copied into place. */
function isBackdated(file: string, since: number): boolean {
  const stats = /\.([ch](pp|xx|c|h)?|s|inc|ld|a)$/i.test(file) ? statOf(file) : undefined;
  return stats !== undefined && stats.ctimeMs > since && stats.mtimeMs <= since;
}

/** `reconfigure` forgets the configuration but keeps the objects, which ninja checks by itself. */
export type Preparation = 'reuse' | 'reconfigure' | 'wipe';

export function choosePreparation(
  request: BuildRequest,
  stamp: Stamp | undefined,
  appFiles: string[],
  appDigest: string,
): Preparation {
  const { dir, args } = request;
  if (args.pristine || stamp?.request !== requestDigest(request)) return 'wipe';
  const builtAt = stampTime(dir);
  if (appFiles.some((file) => isBackdated(file, builtAt))) return 'wipe';
  try {
    if (stamp.inputs === inputsDigest(request, appDigest) && stamp.outputs === outputsDigest(dir))
      return 'reuse';
  } catch {
    // A damaged domains.yaml is one more reason to start again.
    return 'wipe';
  }
  return isFile(join(dir, 'domains.yaml')) || !stamp.inputs ? 'wipe' : 'reconfigure';
}

export function prepareFolder(dir: string, preparation: Preparation): void {
  if (preparation === 'reconfigure') {
    const forgotten = [...findArtifacts(dir).all, join(dir, 'CMakeCache.txt'), join(dir, 'zephyr/.config')];
    for (const file of forgotten) rmSync(file, { force: true });
  }
  if (preparation !== 'wipe') return;
  const entries = listFolder(dir);
  if (entries.length > 0 && (!isBuildFolder(dir) || isLink(dir))) {
    throw new Failure(
      'BUILD_FOLDER_IN_USE',
      `${dir} is a link, or holds files but no build, so it will not be emptied. Move it away.`,
    );
  }
  // The stamp goes last: it marks the folder as ours if this is cut short.
  for (const { name } of entries.filter((entry) => !entry.name.startsWith('bringup-')))
    rmSync(join(dir, name), { recursive: true, force: true });
}
