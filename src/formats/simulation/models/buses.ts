// I2C and SPI. Each device on them is 256 registers of a byte, and a transfer goes on to the next by itself.
import type { BusDevice, PartOf } from '../board';
import { EIO } from '../wire';
import { byteSignals, type Model, type World } from './model';

const REGISTERS = 256;

class Registers {
  readonly bytes = Buffer.alloc(REGISTERS);
  /** Undefined while the next byte written would choose the register. */
  pointer: number | undefined;

  constructor(readonly device: BusDevice) {}

  private advance(): number {
    const register = this.pointer ?? 0;
    this.pointer = (register + 1) % REGISTERS;
    return register;
  }

  read(count: number): Uint8Array {
    return Uint8Array.from({ length: count }, () => this.bytes[this.advance()] ?? 0);
  }

  write(bytes: Uint8Array): void {
    for (const byte of bytes) {
      if (this.pointer === undefined) this.pointer = byte;
      else this.bytes[this.advance()] = byte;
    }
  }
}

function busOf({ devices }: PartOf<'i2c' | 'spi'>, world: World) {
  const all = devices.map((device) => new Registers(device));
  return {
    signals: all.map(({ device, bytes }) => byteSignals(device.names, bytes)),
    answeringAt: (address: number): Registers | undefined =>
      all.find(({ device }) => device.address === address && !world.isSilent(device.names[0])),
  };
}

export function i2cModel(part: PartOf<'i2c' | 'spi'>, world: World): Model {
  const { signals, answeringAt } = busOf(part, world);
  return {
    signals,
    hear({ verb, args: [address, argument], bytes }) {
      const registers = answeringAt(address);
      if (!registers) return { number: EIO };
      if (verb === 'read') return { bytes: registers.read(argument) };
      const continuesWrite = argument === 1;
      if (!continuesWrite && bytes.length > 0) registers.pointer = undefined;
      registers.write(bytes);
      return undefined;
    },
  };
}

/** The first byte's low seven bits choose the register. Chips differ on its top bit, so a transfer that receives is a read. */
export function spiModel(part: PartOf<'i2c' | 'spi'>, world: World): Model {
  const { signals, answeringAt } = busOf(part, world);
  let sent: Buffer[] = [];
  let hasReceived = false;
  return {
    signals,
    hear({ verb, args, bytes }) {
      if (verb === 'send') {
        sent.push(bytes.length > 0 ? bytes : Buffer.alloc(args[0]));
        return undefined;
      }
      const [chipSelect, offset, count] = args;
      const registers = answeringAt(chipSelect);
      const command = Buffer.concat(sent);
      if (registers) registers.pointer = (command[0] ?? 0) & 0x7f;
      if (verb === 'receive') {
        hasReceived = true;
        return {
          bytes: Buffer.concat([
            Buffer.of(0),
            registers?.read(offset + count) ?? Buffer.alloc(offset + count),
          ]).subarray(offset, offset + count),
        };
      }
      if (!hasReceived) registers?.write(command.subarray(1));
      [sent, hasReceived] = [[], false];
      // SPI has no acknowledgement, so only a device that was made to fail gives an error.
      const isFailing = !registers && part.devices.some(({ address }) => address === chipSelect);
      return { number: isFailing ? EIO : 0 };
    },
  };
}
