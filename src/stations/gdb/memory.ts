import { isHex } from '../../formats/gdb/packets';
import { hexWord, piecesOf, type Segment } from '../../formats/images/segments';
import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import type { GdbConnection } from './handshake';

const range = (address: number, length: number): string => `${address.toString(16)},${length.toString(16)}`;

function memoryError(action: string, address: number, reply: string): Failure {
  return new Failure(
    'MEMORY_ERROR',
    `The target cannot ${action} memory at ${hexWord(address)} (${clip(reply, 60)}). Check the address.`,
  );
}

async function confirmZeros({ link, quirks }: GdbConnection, address: number, length: number): Promise<void> {
  const offset = address % 4;
  const command = `${quirks.checksZerosWith} ${address - offset} ${Math.ceil((offset + length) / 4)}`;
  const { ok, text } = await link.tryMonitor(command);
  if (!ok) throw memoryError('read', address, text.split('\n')[0] || 'bus fault');
}

export async function readInChunks(
  connection: GdbConnection,
  address: number,
  length: number,
): Promise<Buffer> {
  const { link, quirks, chunkBytes } = connection;
  const data = Buffer.alloc(length);
  for (let done = 0; done < length; ) {
    const wanted = Math.min(chunkBytes, length - done);
    const reply = await link.request(`m${range(address + done, wanted)}`);
    if (reply === '' || !isHex(reply)) throw memoryError('read', address + done, reply);
    if (quirks.checksZerosWith && !/[^0]/.test(reply)) await confirmZeros(connection, address + done, wanted);
    done += data.write(reply, done, wanted, 'hex');
  }
  return data;
}

/** Confirming zeros would read a register a second time, and at another width. */
export async function readOnce(connection: GdbConnection, address: number, length: number): Promise<Buffer> {
  const command = connection.quirks.readsOnceWith?.[length];
  if (!command) return readInChunks(connection, address, length);
  const { ok, text } = await connection.link.tryMonitor(`${command} ${address}`);
  const digits = /^0x[0-9a-f]+: ([0-9a-f]+)/m.exec(text)?.[1];
  if (!ok || digits?.length !== 2 * length)
    throw memoryError('read', address, text.split('\n')[0] || 'bus fault');
  return Buffer.from(digits, 'hex').reverse();
}

/** By `M`: OpenOCD answers a large `X` before it knows the outcome. */
export async function writeInChunks(connection: GdbConnection, { address, data }: Segment): Promise<void> {
  const { link, quirks, chunkBytes } = connection;
  for (const piece of piecesOf({ address, data }, chunkBytes)) {
    const reply = await link.request(
      `M${range(piece.address, piece.data.length)}:${piece.data.toString('hex')}`,
    );
    if (reply !== 'OK') throw memoryError('write', piece.address, reply);
  }
  // QEMU says OK also where it writes nothing, which is everywhere but in RAM and flash.
  if (quirks.isEmulator && !(await readInChunks(connection, address, data.length)).equals(data))
    throw memoryError('write', address, 'QEMU did not keep it');
}
