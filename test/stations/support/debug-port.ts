import { createServer } from 'node:net';
import { Chip, FLASH, FLASH_BYTES } from './chip';
import { serve } from './lab';

// Just enough of an STM32F1 for real OpenOCD to drive over remote_bitbang: a JTAG debug port,
// a memory access port, the core's debug registers and the flash controller.

export const IDCODE = 0x3ba00477;
const [DHCSR, DCRSR, DCRDR, DEMCR, AIRCR] = [0xe000edf0, 0xe000edf4, 0xe000edf8, 0xe000edfc, 0xe000ed0c];
const [FLASH_KEY, FLASH_CONTROL, FLASH_ADDRESS] = [0x40022004, 0x40022010, 0x40022014];
const [PROGRAM, PAGE_ERASE, MASS_ERASE, START, LOCKED] = [1, 2, 4, 0x40, 0x80];

class Bus {
  registers = new Map([
    [0xe0042000, 0x20036410],
    [0x1ffff7e0, FLASH_BYTES / 1024],
    [0x40022020, 0xffffffff],
    [FLASH_CONTROL, LOCKED],
  ]);
  wasReset = false;

  constructor(readonly chip) {}

  isRegister(address) {
    return [0xe00, 0x400, 0x1ff].includes(address >>> 20);
  }

  /** Undefined for a bus fault. */
  read(address) {
    if (address === DHCSR) {
      const status = (this.chip.running ? 1 << 24 : 0x20002) | (this.wasReset ? 1 << 25 : 0);
      this.wasReset = false;
      return status | 0x10001;
    }
    const stored = this.isRegister(address) ? (this.registers.get(address) ?? 0) : undefined;
    return this.chip.at(address, 4)?.readUInt32LE() ?? stored;
  }

  write(address, size, word) {
    if (this.isRegister(address)) return this.writeRegister(address, word) ?? true;
    const bytes = this.chip.at(address, size);
    const value = (word >>> ((address % 4) * 8)) % 2 ** (size * 8);
    if (!bytes || address >= FLASH + FLASH_BYTES) return bytes?.writeUIntLE(value, 0, size);
    // Programming only clears bits, so a missed erase shows.
    const mayProgram = this.registers.get(FLASH_CONTROL) & PROGRAM;
    return mayProgram && bytes.writeUIntLE((value & bytes.readUIntLE(0, size)) >>> 0, 0, size);
  }

  writeRegister(address, value) {
    const { chip, registers } = this;
    if (address === DHCSR && value & 2) chip.halt();
    else if (address === DHCSR) chip.running = true;
    else if (address === DCRSR && value & 0x10000) chip.registers[value & 31] = registers.get(DCRDR);
    else if (address === DCRSR) registers.set(DCRDR, chip.registers[value & 31]);
    else if (address === AIRCR && value & 5) {
      chip.reset();
      chip.running = !(registers.get(DEMCR) & 1);
      this.wasReset = true;
    } else if (address === FLASH_KEY) registers.set(FLASH_CONTROL, 0);
    else if (address === FLASH_CONTROL && value & START) {
      if (value & MASS_ERASE) chip.flash.fill(0xff);
      if (value & PAGE_ERASE) chip.at(registers.get(FLASH_ADDRESS), 1024).fill(0xff);
    } else registers.set(address, value);
  }
}

class DebugPort {
  result = 0;
  control = 0;
  select = 0;
  csw = 2;
  tar = 0;

  constructor(readonly bus) {}

  accessPort(register, value) {
    if (value === undefined) return register === 4 ? this.control | ((this.control & 0x50000000) << 1) : 0;
    if (register === 4) this.control = (value & 0x50000f0d) | (this.control & 0x20 & ~value);
    if (register === 8) this.select = value;
  }

  memoryPort(low, value) {
    const register = (this.select & 0xf0) | low;
    if (this.select >>> 24) return 0;
    if (register === 0x0c) {
      const size = 1 << (this.csw & 3);
      const address = this.tar;
      if (this.csw & 0x10) this.tar += size;
      return this.transfer(address, size, value);
    }
    if (register >> 4 === 1) return this.transfer(this.tar - (this.tar % 16) + low, 4, value);
    if (value === undefined)
      return { 0: this.csw | 0x40, 4: this.tar, 248: 0xe00ff003, 252: 0x14770011 }[register] ?? 0;
    if (register === 0) this.csw = value & ~0x20;
    if (register === 4) this.tar = value;
  }

  transfer(address, size, value) {
    const word =
      value === undefined ? this.bus.read(address - (address % 4)) : this.bus.write(address, size, value);
    if (value === undefined ? word === undefined : !word) this.control |= 0x20;
    return word ?? 0;
  }
}

/** The TAP's next state for TMS low and high. The two scan paths share their states. */
const NEXT = {
  reset: ['idle', 'reset'],
  idle: ['idle', 'selectData'],
  selectData: ['capture', 'selectInstruction'],
  selectInstruction: ['capture', 'reset'],
  capture: ['shift', 'exit1'],
  shift: ['shift', 'exit1'],
  exit1: ['pause', 'update'],
  pause: ['pause', 'exit2'],
  exit2: ['shift', 'update'],
  update: ['idle', 'selectData'],
};
const [DPACC, APACC, READ_IDCODE] = [0xa, 0xb, 0xe];

class Tap {
  state = 'reset';
  instruction = READ_IDCODE;
  scansInstruction = false;
  bits = 0;
  length = 1;

  constructor(readonly port) {}

  captured() {
    if (this.scansInstruction) return [1, 4];
    if (this.instruction === READ_IDCODE) return [IDCODE, 32];
    return this.instruction === 0xf ? [0, 1] : [(this.port.result >>> 0) * 8 + 2, 35];
  }

  clock(tms, tdi) {
    if (this.state.startsWith('select')) this.scansInstruction = this.state === 'selectInstruction';
    if (this.state === 'capture') [this.bits, this.length] = this.captured();
    if (this.state === 'shift') this.bits = Math.floor(this.bits / 2) + tdi * 2 ** (this.length - 1);
    this.state = NEXT[this.state][tms];
    if (this.state === 'reset') this.instruction = READ_IDCODE;
    if (this.state !== 'update') return;
    const request = [(this.bits & 6) * 2, this.bits % 2 ? undefined : Math.floor(this.bits / 8)];
    if (this.scansInstruction) this.instruction = this.bits;
    else if (this.instruction === DPACC) this.port.result = this.port.accessPort(...request);
    else if (this.instruction === APACC) this.port.result = this.port.memoryPort(...request);
  }
}

export async function startDebugPort(t) {
  const chip = new Chip();
  const server = createServer({ noDelay: true }, (socket) => {
    const tap = new Tap(new DebugPort(new Bus(chip)));
    let pins = 0;
    socket.on('data', (chunk) => {
      let answer = '';
      for (const byte of chunk) {
        if (byte === 0x52) answer += tap.bits % 2;
        if (byte >> 3 !== 6) continue;
        if (byte & 4 && !(pins & 4)) tap.clock((byte >> 1) & 1, byte & 1);
        pins = byte;
      }
      if (answer) socket.write(answer);
    });
  });
  return { chip, ...(await serve(t, server)) };
}
