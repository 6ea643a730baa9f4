import { isUtf8 } from 'node:buffer';
import {
  closeSync,
  type Dirent,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statfsSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decodeText } from '../formats/text/text';
import { errorCode, Failure } from './failure';
import type { FailureCode } from './failure-codes';
import { describeBytes, LIMITS, MiB } from './limits';

/** Node gives the last code for a path that holds a NUL, as one from a garbled log may. */
const NO_SUCH_PATH = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE'];

/** Runs `read`, giving undefined when the file or one of its folders is absent. */
export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (NO_SUCH_PATH.includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

export const statOf = (path: string): Stats | undefined =>
  unlessMissing(() => statSync(path, { throwIfNoEntry: false }));
export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;

export const isLink = (path: string): boolean =>
  unlessMissing(() => lstatSync(path))?.isSymbolicLink() ?? false;

/** The bytes left on a folder's disk. */
export function freeBytes(path: string): number {
  const disk = unlessMissing(() => statfsSync(path));
  return disk ? disk.bavail * disk.bsize : Infinity;
}

/** A folder's entries by name; none when it is absent. */
export function listFolder(path: string): Dirent[] {
  const entries = unlessMissing(() => readdirSync(path, { withFileTypes: true })) ?? [];
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** With its parents. Node's own recursive mkdir reports a read-only or full disk as ENOENT. */
export function makeFolder(path: string, hasParent = false): void {
  try {
    mkdirSync(path);
  } catch (error) {
    if (errorCode(error) === 'EEXIST' && !isFile(path)) return;
    if (errorCode(error) !== 'ENOENT' || hasParent || dirname(path) === path) throw error;
    makeFolder(dirname(path));
    makeFolder(path, true);
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // Someone else is using it, or has removed it.
  }
}

/** Undefined when the file is absent. Refuses one past the limit, and devices and pipes, which never end. */
export function readBytes(path: string, limit: number = LIMITS.fileBytes): Buffer | undefined {
  const stats = statOf(path);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Failure('NOT_A_FILE', `${path} is not a regular file. Name a file there.`);
  if (stats.size > limit) {
    throw new Failure(
      'LIMIT_EXCEEDED',
      `${path} is larger than the limit of ${describeBytes(limit)}. Shrink it.`,
    );
  }
  return unlessMissing(() => readFileSync(path));
}

export function readText(path: string, limit?: number): string | undefined {
  const bytes = readBytes(path, limit);
  return bytes && decodeText(bytes);
}

/** For a file that is to be rewritten: what could not be decoded would be lost. */
export function readTextToRewrite(path: string, code: FailureCode): string | undefined {
  const bytes = readBytes(path);
  if (!bytes || isUtf8(bytes)) return bytes && decodeText(bytes);
  const line = decodeText(bytes).split('\ufffd', 1)[0]?.split('\n').length;
  throw new Failure(code, `${path}:${line} is not UTF-8, so it was left as it is. Save it as UTF-8.`, {
    file: path,
  });
}

/** For files that only add detail, as when a failure is explained: one that cannot be read is empty. */
export function readOrEmpty(path: string): string {
  try {
    return readText(path, 64 * MiB) ?? '';
  } catch {
    return '';
  }
}

/** Up to `length` bytes from `offset`; none when the file is absent. */
export function readRange(path: string, offset: number, length: number): Buffer {
  const file = unlessMissing(() => openSync(path, 'r'));
  if (file === undefined) return Buffer.alloc(0);
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(file, buffer, 0, length, offset));
  } finally {
    closeSync(file);
  }
}

const RENAME_PATIENCE_MS = 5000;

/** Windows refuses to replace a file while anyone has it open, as a reader or a virus scanner does for a moment. */
export function renameFile(from: string, to: string): void {
  const giveUpAt = performance.now() + RENAME_PATIENCE_MS;
  for (let tries = 1; ; tries++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const isOpen =
        process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '');
      if (!isOpen || performance.now() > giveUpAt) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * Math.min(tries, 20));
    }
  }
}

/** Adds the path to an error's message. Node leaves it out when a write fails. */
export function namingFile(error: unknown, path: string): unknown {
  if (error instanceof Error && !error.message.includes(path)) error.message += ` '${path}'`;
  return error;
}

const holdsBytes = (path: string, bytes: Buffer): boolean =>
  statOf(path)?.size === bytes.length && readFileSync(path).equals(bytes);

export interface WriteOptions {
  /** False skips the syncs, for content that may be lost with the power. */
  durable?: boolean;
  /** The folder for the temporary file, if not the file's own. The write fails if that folder is removed. */
  via?: string;
}

/** Replaces a file so that a reader, or a crash, finds the old content or the new and nothing between. */
export function writeAtomically(
  path: string,
  content: string | Buffer,
  { durable = true, via = dirname(path) }: WriteOptions = {},
): void {
  // Windows cannot replace a running program, so the same bytes are not written again.
  if (process.platform === 'win32' && typeof content !== 'string' && holdsBytes(path, content)) return;
  // The name is random, since processes in two containers may have the same pid.
  const temporary = join(via, `${basename(path)}.${Math.floor(Math.random() * 1e12)}.tmp`);
  makeFolder(dirname(path));
  try {
    const file = openSync(temporary, 'w', statOf(path)?.mode);
    try {
      writeFileSync(file, content);
      if (durable) fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameFile(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw namingFile(error, path);
  }
  if (durable) syncFolder(dirname(path));
}

function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const folder = openSync(path, 'r');
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}
