import { dirname, isAbsolute, join, relative } from 'node:path';
import { isFile } from '../../system/files';
import { foldersUpward, isInside } from '../../system/paths';

/** For sources that are not on this machine, as with an ELF from elsewhere. */
const FOREIGN_PATH =
  /[\\/](zephyr[\\/](arch|boards|drivers|include|kernel|lib|modules|soc|subsys)|modules|newlib|picolibc|libgcc|libsanitizer|compiler-rt|sysdeps|esp-idf)[\\/]/;
const SYSTEM_PATH =
  /^\/usr\/(include|lib)\/|^\/rustc\/|[\\/](zephyr-sdk[^\\/]*|include[\\/]generated|\.cargo[\\/]registry)[\\/]/;

/** The C that bringup adds to a build. */
const ADDED = ['instruments', 'simulation'].map((name) => join(__dirname, '../../..', name));

/** Where the firmware came from. */
export interface Origin {
  /** The Zephyr app, if the build says. */
  appDir: string | undefined;
  /** The file that was flashed. */
  imagePath: string;
}

/** Zephyr itself, or a module that west has fetched. */
function isDependency(folder: string): boolean {
  if (isFile(join(folder, 'Kconfig.zephyr'))) return true;
  return (
    isFile(join(folder, 'zephyr/module.yml')) &&
    foldersUpward(folder).some((top) => isFile(join(top, '.west/config')))
  );
}

/** Whether the user could have written a source file. That rules out Zephyr, its modules, toolchains and generated code. */
export function isOwnCode(file: string, { appDir, imagePath }: Origin): boolean {
  if (SYSTEM_PATH.test(file) || ADDED.some((folder) => isInside(folder, file))) return false;
  if (appDir && isInside(appDir, file)) return !isInside(join(appDir, 'build'), file);
  if (!isFile(file)) return isAbsolute(file) && !FOREIGN_PATH.test(file);
  const dependency = foldersUpward(dirname(file)).find(isDependency);
  if (!dependency) return true;
  if (isFile(join(dependency, 'Kconfig.zephyr')))
    return /^(samples|tests)\b/.test(relative(dependency, file));
  // The repository that holds the app is a module too.
  return isInside(dependency, appDir ?? imagePath);
}
