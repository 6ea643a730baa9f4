// One suite, which every driver passes for the capabilities that it claims.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { test } from 'node:test';
import { formatIntelHex } from '../../src/formats/images/intel-hex';
import { hexWord } from '../../src/formats/images/segments';
import { needs } from '../support/needs';
import { eventually, tempFolder, writeFiles } from '../support/sandbox';
import { FLASH } from './support/chip';
import { startController } from './support/controller';
import { startGdbServer } from './support/gdb-server';
import { counterCode, counterElf, RAM } from './support/images';
import { ECHO, openLab } from './support/lab';
import { startOpenOcd, startQemu } from './support/real-servers';

const only = (key) => (mock) => ({ [key]: mock[key] });
const kernel = (t) => join(tempFolder(t, { kernel: counterElf(0) }), 'kernel');
const QEMU = needs('qemu-system-arm');

const STATIONS = {
  'fpga, on a loopback controller': { base: FLASH, start: (t) => startController(t).then(only('fpga')) },
  'gdb, on a stand-in for J-Link': {
    base: FLASH,
    start: (t) => startGdbServer(t, 'jlink').then(only('gdb')),
  },
  'gdb, on a stand-in for pyOCD': { base: FLASH, start: (t) => startGdbServer(t, 'pyocd').then(only('gdb')) },
  'gdb, on real OpenOCD': {
    base: FLASH,
    options: needs('openocd'),
    start: (t) => startOpenOcd(t).then(only('gdb')),
  },
  'gdb, on real QEMU': { base: 0, options: QEMU, start: (t) => startQemu(t, kernel(t)) },
  qemu: { base: 0, options: QEMU, start: () => ({ qemu: {} }) },
  host: { start: () => ({ host: {} }) },
};

const CALLS = {
  cpu: ['halt'],
  memory: ['memory_read', { address: RAM }],
  memory_write: ['memory_write', { address: RAM, data: '00' }],
  console: ['console'],
};

const ticks = async ({ ok }) => (await ok('memory_read', { address: 'ticks' })).value;

async function assertRuns(lab) {
  const before = await ticks(lab);
  await eventually(async () => (await ticks(lab)) !== before);
}

async function assertHalted(lab) {
  const before = await ticks(lab);
  await lab.ok('registers');
  await lab.ok('connect');
  assert.equal((await lab.ok('diagnose')).state, 'halted');
  assert.equal(await ticks(lab), before);
}

/** Each case names the capability that it needs. The station starts each one with `firmware` running. */
const CASES = [
  [
    'flash',
    'refuses a damaged image, and one for another architecture, and keeps running',
    async (lab, base = 0) => {
      const hex = String(formatIntelHex([{ address: base, data: counterCode(base) }]));
      const bad = {
        'cut.elf': counterElf(base).subarray(0, 200),
        'xtensa.elf': counterElf(base, { machine: 94 }),
        'text.elf': 'not firmware',
        'sum.hex': hex.replace('0020', '0021'),
        'cut.hex': hex.slice(0, -12),
        'empty.bin': '',
      };
      writeFiles(lab.dir, bad);
      for (const firmware_path of Object.keys(bad))
        await lab.fails('flash', { firmware_path }, 'IMAGE_INVALID', /nothing was flashed/);
      assert.equal((await lab.ok('diagnose')).state, 'running');
      if (lab.capabilities.includes('memory')) await assertRuns(lab);
    },
  ],
  [
    'cpu',
    'reading changes neither a running target nor a halted one',
    async (lab, base) => {
      const { registers } = await lab.ok('registers');
      assert.equal(registers.SP, hexWord(RAM + 0x1000));
      assert.ok(Number(registers.PC) >= base + 8 && Number(registers.PC) < base + 20, registers.PC);
      const { state, fault, location } = await lab.ok('diagnose');
      assert.deepEqual([state, fault, location.function], ['running', null, 'count']);
      assert.equal((await lab.ok('connect')).core, 'Cortex-M3');
      await assertRuns(lab);
      await lab.ok('halt');
      await lab.ok('halt');
      await assertHalted(lab);
      await lab.ok('go');
      await lab.ok('go');
      await assertRuns(lab);
    },
  ],
  [
    'cpu',
    'running or halted carries over a release and into another process',
    async (lab) => {
      await lab.ok('halt');
      await lab.ok('release');
      await assertHalted(lab.connect());
      await lab.ok('reset');
      await lab.ok('release');
      await assertRuns(lab);
    },
  ],
  [
    'memory',
    'flashes HEX and BIN, with the symbols of the ELF beside them',
    async (lab, base) => {
      for (const [mark, ending] of ['hex', 'bin'].entries()) {
        const code = counterCode(base).fill(0x55 << mark, 1100);
        const content = ending === 'hex' ? formatIntelHex([{ address: base, data: code }]) : code;
        writeFiles(lab.dir, { [`other.${ending}`]: content, 'other.elf': counterElf(base, { code }) });
        const address = ending === 'bin' ? base : undefined;
        const { bytes, verified } = await lab.ok('flash', { firmware_path: `other.${ending}`, address });
        assert.deepEqual([bytes, verified], [code.length, true]);
        assert.equal(
          (await lab.ok('memory_read', { address: base, length: bytes })).data,
          code.toString('hex'),
        );
        await assertRuns(lab);
      }
    },
  ],
  [
    'memory',
    'reads 4 KiB and odd ranges, and fails where there is no memory',
    async (lab, base) => {
      assert.equal((await lab.ok('memory_read', { address: RAM, length: 4096 })).data.length, 8192);
      assert.equal((await lab.ok('memory_read', { address: base + 9, length: 3 })).data, '480168');
      await lab.fails('memory_read', { address: '0x70000000' }, 'MEMORY_ERROR');
      await assertRuns(lab);
    },
  ],
  [
    'memory_write',
    'writes by symbol',
    async (lab) => {
      assert.equal((await lab.ok('memory_write', { address: 'buffer+1', data: '24 23 7D 2a' })).bytes, 4);
      const { address, data } = await lab.ok('memory_read', { address: 'buffer' });
      assert.deepEqual([address, data], ['0x20000010', '0024237d2a'.padEnd(64, '0')]);
      await lab.fails('memory_write', { address: '0x70000000', data: '00000000' }, 'MEMORY_ERROR');
      await assertRuns(lab);
    },
  ],
  [
    'power',
    'recovers to the same firmware, running',
    async (lab) => {
      assert.match((await lab.ok('recover')).message, /power-cycled/);
      assert.equal((await lab.ok('diagnose')).state, 'running');
    },
  ],
];

for (const [name, { base, options = {}, start }] of Object.entries(STATIONS)) {
  test(name, options, async (t) => {
    const firmware = base === undefined ? ECHO : counterElf(base);
    const lab = openLab(t, { stations: { bench: await start(t) } }, { firmware });
    const { capabilities } = await lab.listing();

    await t.test('refuses what it does not claim', async () => {
      assert.ok(capabilities.includes('flash'));
      for (const [capability, [tool, args]] of Object.entries(CALLS))
        if (!capabilities.includes(capability))
          await lab.fails(tool, args, 'UNSUPPORTED', new RegExp(capability));
    });
    for (const [, title, check] of CASES.filter(([needed]) => capabilities.includes(needed))) {
      await t.test(title, async () => {
        const { sha256 } = await lab.ok('flash', { firmware_path: 'firmware' });
        assert.equal(sha256, createHash('sha256').update(firmware).digest('hex'));
        await check({ ...lab, capabilities }, base);
      });
    }
  });
}
