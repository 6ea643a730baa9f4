import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import type { AddressInfo, Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { randomWord } from './process-identity';

/** The shortest limit on a Unix socket's path, which is macOS's. */
const MAX_PATH_BYTES = 103;

function newAddress(): string {
  const name = `bringup-${process.pid}-${randomWord()}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  const path = join(tmpdir(), `${name}.sock`);
  return Buffer.byteLength(path) <= MAX_PATH_BYTES ? path : `/tmp/${name}.sock`;
}

/** Listens where no other machine or user can connect, and gives the address. */
export async function listenLocally(server: Server): Promise<string> {
  const address = newAddress();
  await once(server.listen(address), 'listening');
  if (process.platform !== 'win32') chmodSync(address, 0o600);
  return address;
}

/** The same for gdb or QEMU to connect to. On Windows they cannot, and get a loopback port. */
export async function listenForProgram(server: Server): Promise<{ path: string } | { port: number }> {
  if (process.platform !== 'win32') return { path: await listenLocally(server) };
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port };
}

export const isLocalSocket = (path: string): boolean => /[\\/]bringup-\d+-[0-9a-z]*\.sock$/.test(path);
