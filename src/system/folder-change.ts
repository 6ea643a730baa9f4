import { watch } from 'node:fs';
import { errorCode } from './failure';

/**
 * Settles when the folder is changed, moved or gone, and after `limitMs` at the latest.
 * Undefined where the system cannot tell: macOS reports late, and on Windows a watch pins the folder.
 */
export function folderChange(folder: string, limitMs: number): Promise<void> | undefined {
  if (process.platform !== 'linux') return undefined;
  try {
    const watcher = watch(folder);
    return new Promise((resolve) => {
      const settle = (): void => {
        clearTimeout(timer);
        watcher.close();
        resolve();
      };
      const timer = setTimeout(settle, limitMs);
      watcher.on('change', settle).on('error', settle);
    });
  } catch (error) {
    // Any other error says that the system is out of watches.
    return errorCode(error) === 'ENOENT' ? Promise.resolve() : undefined;
  }
}
