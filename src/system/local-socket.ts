import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The shortest limit on a Unix socket's path, which is macOS's. */
const MAX_PATH_BYTES = 103;

/** A new address for `net.Server.listen` that no other machine can reach. */
export function newLocalSocket(): string {
  const name = `bringup-${process.pid}-${Math.random().toString(36).slice(2, 10)}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  const path = join(tmpdir(), `${name}.sock`);
  return Buffer.byteLength(path) <= MAX_PATH_BYTES ? path : `/tmp/${name}.sock`;
}

export const isLocalSocket = (path: string): boolean => /[\\/]bringup-\d+-[0-9a-z]*\.sock$/.test(path);
