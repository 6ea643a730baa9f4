import { statOf } from '../system/files';

/** By the file system's clock. */
export interface Period {
  start: number;
  end: number;
}

/**
 * Whether a file may have changed after a build read it, and yet is no newer than that build's outputs:
 * one that was saved during the build, or an older one that was moved into place.
 */
export function isBackdated(file: string, { start, end }: Period): boolean {
  const stats = statOf(file);
  return stats !== undefined && stats.ctimeMs > start && stats.mtimeMs <= end;
}
