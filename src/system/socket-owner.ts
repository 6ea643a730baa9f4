// Which user holds a TCP socket on this machine. Only Linux tells that to a program without privileges.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { type AddressInfo, createServer, Socket, SocketAddress } from 'node:net';
import { endianness } from 'node:os';

const TABLES = ['/proc/net/tcp', '/proc/net/tcp6'];
/** The kernel writes a table in pieces, and may skip a row while other sockets come and go. */
const ATTEMPTS = 3;

type Endpoint = Pick<AddressInfo, 'address' | 'port'>;

let reading: Promise<unknown> = Promise.resolve();
let nextReading: Promise<string> | undefined;

/** Many callers share one reading, but never one that began before they asked: a port may have changed hands. */
function readTables(): Promise<string> {
  nextReading ??= reading.then(async () => {
    nextReading = undefined;
    return (await Promise.all(TABLES.map((path) => readFile(path, 'latin1').catch(() => '')))).join('');
  });
  reading = nextReading;
  return nextReading;
}

/** An IPv6 socket that talks to an IPv4 address sees it as `::ffff:127.0.0.1`. */
const plain = (address: string): string => address.replace(/^::ffff:(?=.*\.)/, '');

/** The tables hold an address as 32-bit words, in this machine's byte order. */
function addressIn(hex: string): string {
  const bytes = Buffer.from(hex, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  if (bytes.length === 4) return bytes.join('.');
  const address = bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
  return plain(new SocketAddress({ address, family: 'ipv6' }).address);
}

/** The user id of the socket at `local` that is connected to `remote`. */
function ownerIn(tables: string, local: Endpoint, remote: Endpoint): number | undefined {
  const [from, to] = [local, remote].map(({ port }) => port.toString(16).padStart(4, '0'));
  const rows = new RegExp(`: (\\w+):${from} (\\w+):${to} (?:\\S+ +){4}(\\d+) +\\S+ (\\d+)`, 'gi');
  for (const [, here = '', there = '', uid, inode] of tables.matchAll(rows)) {
    // A socket that its program has closed has no inode, and may show as root's whoever opened it.
    if (inode === '0') continue;
    if (addressIn(here) === plain(local.address) && addressIn(there) === plain(remote.address))
      return Number(uid);
  }
  return undefined;
}

/** Whether the other end of a connection is held by this process's user. False where that cannot be known. */
export async function isFromOwnUser(socket: Socket): Promise<boolean> {
  const { remoteAddress, remotePort, localAddress, localPort } = socket;
  if (!remoteAddress || !remotePort || !localAddress || !localPort) return false;
  const [theirs, ours] = [
    { address: remoteAddress, port: remotePort },
    { address: localAddress, port: localPort },
  ];
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const owner = ownerIn(await readTables(), theirs, ours);
    if (owner !== undefined) return owner === process.geteuid?.();
  }
  return false;
}

/** Whether `isFromOwnUser` works on this system. It is tried on a connection of this process to itself. */
export async function tellsSocketOwners(): Promise<boolean> {
  const server = createServer().listen(0, '127.0.0.1');
  const client = new Socket();
  try {
    await once(server, 'listening');
    client.connect((server.address() as AddressInfo).port, '127.0.0.1');
    const [[accepted]] = await Promise.all([once(server, 'connection'), once(client, 'connect')]);
    return await isFromOwnUser(accepted.on('error', () => {}));
  } finally {
    client.destroy();
    server.close();
  }
}
