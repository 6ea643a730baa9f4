import { join } from 'node:path';
import { listFolder, readOrEmpty } from '../../system/files';

/** Whether a board's own files name QEMU. `roots` are the folders that may have a `boards/VENDOR/BOARD`. */
export function isEmulatedBoard(board: string, roots: string[]): boolean {
  const folders = (parent: string): string[] =>
    listFolder(parent).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
  const namesQemu = (vendor: string): boolean =>
    folders(vendor).some(
      (name) => board.startsWith(name) && /qemu/i.test(readOrEmpty(join(vendor, name, 'board.cmake'))),
    );
  const vendors = roots.flatMap((root) =>
    folders(join(root, 'boards')).map((name) => join(root, 'boards', name)),
  );
  return board.startsWith('qemu_') || vendors.some(namesQemu);
}
