// A controller that is alone in the world: it accepts the commands of Bluetooth LE, and hears nobody.
import type { Answer } from '../wire';
import type { Model } from './model';

const COMMAND_PACKET = 1;
const COMMAND_COMPLETE = 0x0e;
const UNKNOWN_COMMAND = 1;
const [RESET, LE_RAND, SET_ADVERTISING, SET_EXTENDED_ADVERTISING] = [0x0c03, 0x2018, 0x200a, 0x2039];
const VENDOR_COMMANDS = 0xfc00;
/** A command that is not listed gets this many zeros, which is more than the host reads of any. */
const BLANK_BYTES = 16;

/** What follows the status, in hex. */
const RESULTS = new Map([
  // Version 5.4, of no maker.
  [0x1001, '0d00000dffff0000'],
  // The supported commands: of the optional ones, only LE Rand.
  [0x1002, `${'00'.repeat(27)}80${'00'.repeat(36)}`],
  // LE, and no BR/EDR.
  [0x1003, '0000000060000000'],
  // The public address.
  [0x1009, '010000eeffc0'],
  // Three buffers of 251 bytes.
  [0x2002, 'fb0003'],
  // Encryption and extended advertising.
  [0x2003, '0110000000000000'],
  // Every combination of states.
  [0x201c, 'ffffffffff030000'],
  // The most advertising data.
  [0x203a, '7206'],
]);

export function bluetoothModel(random: (count: number) => Buffer): Model {
  /** By handle. Legacy advertising is set 0. */
  const advertising = new Set<number>();

  function obey(opcode: number, parameters: Buffer): void {
    const [isOn, count = 0] = parameters;
    const isExtended = opcode === SET_EXTENDED_ADVERTISING;
    if (opcode === RESET || (isExtended && count === 0)) advertising.clear();
    const listed = Array.from(
      { length: isExtended ? count : 0 },
      (_, index) => parameters[2 + 4 * index] ?? 0,
    );
    for (const handle of opcode === SET_ADVERTISING ? [0] : listed)
      advertising[isOn ? 'add' : 'delete'](handle);
  }

  function complete(opcode: number): Answer {
    const result =
      opcode === LE_RAND ? random(8) : Buffer.from(RESULTS.get(opcode) ?? '00'.repeat(BLANK_BYTES), 'hex');
    const status = opcode >= VENDOR_COMMANDS ? UNKNOWN_COMMAND : 0;
    const bytes = Buffer.of(
      COMMAND_COMPLETE,
      result.length + 4,
      1,
      opcode & 0xff,
      opcode >> 8,
      status,
      ...result,
    );
    return { number: bytes.length, bytes };
  }

  return {
    hear({ verb, bytes }) {
      if (verb === 'close') advertising.clear();
      if (bytes[0] !== COMMAND_PACKET) return undefined;
      const opcode = bytes.readUInt16LE(1);
      obey(opcode, bytes.subarray(4));
      return complete(opcode);
    },
    restart: () => advertising.clear(),
    signals: [
      {
        names: ['bluetooth'],
        find: (rest) => (rest === 'advertising' ? { read: () => Number(advertising.size > 0) } : undefined),
      },
    ],
  };
}
