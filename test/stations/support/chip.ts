import { littleEndian, RAM } from './images';

export const FLASH = 0x08000000;
export const FLASH_BYTES = 0x10000;
export const XPSR = 16;

/** Stands in for a Cortex-M3 behind a probe. It executes nothing: while it runs, the first word of RAM counts up. */
export class Chip {
  flash = Buffer.alloc(FLASH_BYTES, 0xff);
  ram = Buffer.alloc(0x5000);
  /** The System Control Block, from CPUID on. */
  control = Buffer.concat([littleEndian(4, 0x412fc231), Buffer.alloc(0x3c)]);
  registers = Array.from({ length: 32 }, (_, number) => (number === XPSR ? 1 << 24 : 0));
  running = true;
  halts = 0;
  onReset = () => {};

  /** A view of the memory, or undefined where there is none. */
  at(address, length) {
    if (this.running) this.count();
    const areas = [
      [FLASH, this.flash],
      [RAM, this.ram],
      [0xe000ed00, this.control],
    ];
    const [start, bytes] =
      areas.find(([from, area]) => address >= from && address + length <= from + area.length) ?? [];
    return bytes?.subarray(address - start, address - start + length);
  }

  count() {
    this.ram.writeUInt32LE(this.ram.readUInt32LE() + 1);
  }

  halt() {
    if (!this.running) return;
    this.count();
    this.halts++;
    this.running = false;
  }

  reset() {
    this.running = false;
    this.registers[13] = this.flash.readUInt32LE(0);
    this.registers[15] = (this.flash.readUInt32LE(4) & ~1) >>> 0;
    this.onReset();
  }
}
