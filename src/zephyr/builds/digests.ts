import { join } from 'node:path';
import { dotConfigOf } from '../../jobs/built/generated';
import { configuredFolders } from '../../jobs/built/layout';
import { digest } from '../../system/digest';
import { readOrEmpty } from '../../system/files';
import { westConfigFiles } from '../west';
import type { Workspace } from '../workspace';
import { isSysbuildChoice } from './extra-args';
import type { BuildRequest } from './request';
import { filesBeside, isSetting, isSource, readByCMake } from './settings';
import { surroundingsOf } from './surroundings';

const BUILD_VARIABLES =
  /^(ZEPHYR_(?!WORKSPACE|BASE$)|CROSS_COMPILE|EXTRA_|OVERLAY_CONFIG|CONF_FILE|DTC_OVERLAY_FILE|SHIELD|SNIPPET|FILE_SUFFIX|SB_|APPLICATION_CONFIG_DIR|TOOLCHAIN_VER|XTENSA_CORE)|^(BOARD|SOC|DTS|ARCH|TOOLCHAIN|MODULE_EXT|SCA)_ROOT$|_(TOOLCHAIN_PATH|VERSION_CUSTOMIZATION)$|^(C|CXX|CPP|LD|ASM|DTS_EXTRA_CPP|QEMU_EXTRA_)FLAGS$|^(BOARD_EXTENSIONS|IMGTOOL|SOURCE_DATE_EPOCH|CPATH)$/;

/** Of what was asked for, and of the variables that steer a build. */
export function requestDigest(request: unknown[]): string {
  const variables = Object.entries(process.env).filter(([name]) => BUILD_VARIABLES.test(name));
  return digest(JSON.stringify([...request, variables.sort()]));
}

/** Builds with the same digest can share a folder. */
export function optionsDigest({ workspace, west, app, board, args }: BuildRequest): string {
  const sysbuild = args.west.filter(isSysbuildChoice);
  return requestDigest([workspace.dir, west, app.path, board, sysbuild, args.configure, args.cmake]);
}

/** Of what configures an app, as far as that is known before it is built. */
export function configurationDigest(
  workspace: Workspace,
  appFiles: string[],
  takesScenario: boolean,
): string {
  const read = readByCMake(appFiles, takesScenario);
  const contents = [...read, ...workspace.settingsFiles, ...westConfigFiles(workspace)].map(readOrEmpty);
  // file(GLOB …) is evaluated only while configuring, so there a new source file counts too.
  const globs = contents.some((text) => /\bGLOB(_RECURSE)?\b/.test(text));
  return digest(JSON.stringify([globs ? appFiles : read, contents, surroundingsOf(read)]));
}

/** Adds which files there are in the folders that only a configured build can name, such as its board's. */
export function inputsDigest(app: string, dir: string, appDigest: string): string {
  const names = filesBeside(app, dir).filter((file) => isSetting(file) || isSource(file));
  return digest(JSON.stringify([appDigest, names]));
}

/** Changes when someone runs menuconfig, or west with other options, in the folder. */
export function outputsDigest(dir: string): string {
  const files = configuredFolders(dir).flatMap((folder) => [
    join(folder, 'CMakeCache.txt'),
    dotConfigOf(folder),
  ]);
  return digest(files.map(readOrEmpty).join('\0'));
}
