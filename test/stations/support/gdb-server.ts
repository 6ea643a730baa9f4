import { createServer } from 'node:net';
import { encodePacket, PacketReader } from '../../../src/formats/gdb/packets';
import { Chip, FLASH, FLASH_BYTES, XPSR } from './chip';
import { littleEndian, RAM } from './images';
import { serve } from './lab';

const CORE = [...Array.from({ length: 13 }, (_, number) => `r${number}`), 'sp', 'lr', 'pc'];
const MAP = `<memory-map><memory type="flash" start="${FLASH}" length="${FLASH_BYTES}">
  <property name="blocksize">0x400</property></memory><memory type="ram" start="${RAM}" length="0x5000"/></memory-map>`;
const FEATURES = 'qXfer:features:read+;QStartNoAckMode+';
const hexText = (text) => Buffer.from(text).toString('hex');
const numbers = (text) => text.split(',').map((digits) => Number.parseInt(digits, 16));
const registersNamed = (names) => names.map((name) => `<reg name="${name}" bitsize="32"/>`).join('');

/** What all the stand-ins share. `answer` gives a reply, or null for none. */
class StandIn {
  chip = new Chip();
  packets = [];
  connections = 0;
  client = undefined;
  /** May answer a packet itself, or give null for silence. */
  intercept = () => undefined;
  offer = `PacketSize=4000;${FEATURES}`;
  architecture = 'arm';
  statusRegister = '<reg name="xpsr" bitsize="32"/>';

  onClose() {
    this.client = undefined;
  }

  document(name) {
    return {
      'target.xml': `<target><architecture>${this.architecture}</architecture><xi:include href="core.xml"/></target>`,
      'core.xml': `<feature name="core">${registersNamed(CORE)}${this.statusRegister}${registersNamed(['msp'])}</feature>`,
      '': MAP,
    }[name];
  }

  read(address, length) {
    return this.chip.at(address, length)?.toString('hex') ?? 'E01';
  }

  write(address, hex) {
    return this.chip.at(address, hex.length / 2)?.write(hex, 'hex') ? 'OK' : 'E01';
  }

  answer(head, fields) {
    const { chip } = this;
    if (head === 'qSupported') return this.offer;
    if (head === 'qXfer') {
      const [offset, length] = numbers(fields[3]);
      const [rest, most] = [this.document(fields[2]).slice(offset), Math.min(length, 300)];
      return rest.length > most ? `m${rest.slice(0, most)}` : `l${rest}`;
    }
    if (head.startsWith('qRcmd,')) return this.monitor(Buffer.from(head.slice(6), 'hex').toString());
    if (head === 'QStartNoAckMode') return 'OK';
    if (head === '?') return this instanceof OpenOcdOnOtherCore ? 'S02' : 'S05';
    if (head === 'g') return littleEndian(4, ...chip.registers.slice(0, XPSR + 1)).toString('hex');
    if (head[0] === 'm') return this.read(...numbers(head.slice(1)));
    if (head[0] === 'M') return this.write(numbers(head.slice(1))[0], fields[0]);
    if (head !== 'c') return '';
    chip.running = true;
    return null;
  }
}

/** J-Link GDB Server, as published logs show it. No real one has been compared. */
class JLink extends StandIn {
  statusRegister = '<reg name="xpsr" bitsize="32" regnum="25"/>';

  monitor(command) {
    if (command === 'halt') this.chip.halt();
    else if (command === 'reset') this.chip.reset();
    else return hexText(`Error: unrecognized command '${command}'\n`);
    return 'OK';
  }

  read(address, length) {
    return this.chip.running ? 'E01' : super.read(address, length);
  }
}

/** pyOCD, faults included. test/stations/pyocd.real.test.ts holds it and the real program to the same habits. */
class PyOcd extends StandIn {
  /** Before 0.40 it does not notice that a client has gone during `c`. */
  isOld = false;
  isUnplugged = false;
  /** Plain writes to flash go no further than its cache. */
  cached = new Map();
  staged = [];

  onClose() {
    if (!this.isOld || !this.chip.running || this.packets.at(-1) !== 'c') super.onClose();
  }

  monitor(command) {
    if (this.isUnplugged) return hexText('Transfer failed: No ACK received\n');
    if (command === 'halt') this.chip.halt();
    else if (command === 'reset halt') this.chip.reset();
    else if (command !== 'set vector-catch none')
      return hexText(`Error: unrecognized command '${command}'\n`);
    this.cached.clear();
    return hexText('Done\n');
  }

  read(address, length) {
    return this.cached.get(`${address},${length}`) ?? super.read(address, length);
  }

  write(address, hex) {
    if (address < FLASH || address >= FLASH + FLASH_BYTES) return super.write(address, hex);
    this.cached.set(`${address},${hex.length / 2}`, hex);
    return 'OK';
  }

  answer(head, fields) {
    const { chip } = this;
    if (head === 'qSupported')
      return fields.length > 0 ? `PacketSize=800;qXfer:memory-map:read+;QNonStop+;${FEATURES}` : '';
    if (head === 'vFlashWrite') this.staged.push([numbers(fields[0])[0], fields.slice(1).join(':')]);
    if (head === 'vFlashDone')
      for (const [address, data] of this.staged.splice(0))
        chip.at(address, data.length).write(data, 'latin1');
    if (head === 'vCont;c' || head === 'D') chip.running = true;
    if (head === 'vCont;t') {
      chip.halt();
      setImmediate(() => this.client?.write(encodePacket('Stop:T00').fill('%', 0, 1)));
    }
    return /^(vFlash|vCont;|QNonStop|D$)/.test(head) ? 'OK' : super.answer(head, fields);
  }
}

/** OpenOCD on an Xtensa or a Cortex-A, as its source has it: memory reads as zeros while the core runs. */
class OpenOcdOnOtherCore extends StandIn {
  architecture = 'xtensa';
  statusRegister = '<reg name="ps" bitsize="32"/>';

  monitor(command) {
    const [verb, address] = command.split(' ');
    if (verb === 'mdw') return !this.chip.running && this.chip.at(Number(address), 4) ? 'OK' : 'E0E';
    this.chip.reset();
    return 'OK';
  }

  read(address, length) {
    const bytes = this.chip.running ? undefined : this.chip.at(address, length);
    return (bytes ?? Buffer.alloc(length)).toString('hex');
  }
}

const STAND_INS = { jlink: JLink, pyocd: PyOcd, openocd: OpenOcdOnOtherCore };

/** A stand-in for a GDB server. It serves one client and drops the others. */
export async function startGdbServer(t, kind) {
  const mock = new STAND_INS[kind]();
  const server = createServer({ noDelay: true }, (socket) => {
    if (mock.client) return void socket.destroy();
    mock.client = socket.on('close', () => mock.onClose());
    mock.connections++;
    mock.chip.halt();
    const reader = new PacketReader();
    socket.on('data', (chunk) => {
      const isInterrupt =
        chunk.at(-1) === 3 && /^(\+|\$c#63)*$/.test(chunk.toString('latin1', 0, chunk.length - 1));
      for (const { body } of reader.read(chunk).filter((event) => event.kind === 'packet')) {
        mock.packets.push(body);
        const [head, ...fields] = body.split(':');
        const own = mock.intercept(body, socket);
        const reply = own === undefined ? mock.answer(head, fields) : own;
        if (reply !== null) socket.write(encodePacket(reply));
      }
      if (!isInterrupt) return;
      mock.chip.halt();
      socket.write(encodePacket('T02'));
    });
  });
  return Object.assign(mock, { gdb: { ...(await serve(t, server)), server: kind } });
}
