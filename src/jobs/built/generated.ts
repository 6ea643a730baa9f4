// Reads what Zephyr generates in an image's folder as it configures. A file that is absent is empty.
import { join, resolve } from 'node:path';
import { type DevicetreeNode, parseDevicetree } from '../../formats/zephyr/devicetree';
import { parseAssignments } from '../../formats/zephyr/kconfig';
import { readOrEmpty } from '../../system/files';

export const dotConfigOf = (imageDir: string): string => join(imageDir, 'zephyr/.config');

/** By the symbol's name, without `CONFIG_`. */
export const valuesInConfig = (file: string): Map<string, string> =>
  new Map(parseAssignments(readOrEmpty(file)).map(({ name, value }) => [name, value]));

export const finalValues = (imageDir: string): Map<string, string> => valuesInConfig(dotConfigOf(imageDir));

export const readDevicetree = (file: string): DevicetreeNode[] => parseDevicetree(readOrEmpty(file), file);

/** Where a generated header is since Zephyr 3.7, and where it was before. */
export const generatedHeaderPaths = (imageDir: string, name: string): string[] =>
  ['zephyr', '.'].map((folder) => join(imageDir, 'zephyr/include/generated', folder, name));

export const devicetreeHeader = (imageDir: string): string =>
  generatedHeaderPaths(imageDir, 'devicetree_generated.h').map(readOrEmpty).join('');

/** The folder of each module that took part, by name. */
export function moduleFolders(imageDir: string): Map<string, string> {
  const rows = readOrEmpty(join(imageDir, 'zephyr_modules.txt')).matchAll(/^"(.*?)":"(.*?)"/gm);
  return new Map([...rows].map(([, name = '', folder = '']) => [name, folder]));
}

/** The Kconfig files that an image was configured from. */
export const listedKconfigFiles = (imageDir: string): string[] =>
  readOrEmpty(join(imageDir, 'zephyr/kconfig/sources.txt'))
    .split(/\r?\n/)
    .filter(Boolean)
    .map((file) => resolve(file));
