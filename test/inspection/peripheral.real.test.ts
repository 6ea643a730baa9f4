import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parseSvd } from '../../src/formats/svd/svd';
import { readPeripheralRegisters } from '../../src/stations/inspection/peripheral';
import { openLab } from '../stations/support/lab';
import { buildPortable } from '../stations/support/portable';
import { PYOCDS, startOpenOcdBoard, startPyOcdBoard } from '../stations/support/real-servers';
import { needs, needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { FIXTURES, writeFiles } from '../support/sandbox';

const SVD = join(FIXTURES, 'inspection/chip.svd');
const SVD_TEXT = readFileSync(SVD, 'utf8');
const LINK0 = 0x40020000;
const QEMU = needs('arm-none-eabi-gcc', 'qemu-system-arm');
const namesOf = (list) => list.map(({ name }) => name);

/** Reads from a chip whose every byte is 0, and records the accesses. */
async function readZeros(device, name, offset = 0) {
  const accesses = [];
  const list = await readPeripheralRegisters(device, name, offset, async (wanted) => {
    accesses.push(...wanted);
    return wanted.map(({ bytes }) => '00'.repeat(bytes));
  });
  return { ...list, accesses };
}

test('arrays, clusters and derived elements give each register its name, address and width', async () => {
  const { registers, accesses } = await readZeros(parseSvd(SVD_TEXT), 'link1');
  assert.deepEqual(
    registers.map(({ name, address, value }) => `${name} ${address} ${value}`),
    [
      'CONFIG 0x40021010 0x00000000',
      'CONFIG_RAW 0x40021010 0x00000000',
      'SHADOW 0x40021014 0x00000000',
      'LEVEL 0x4002101A 0x0000',
      'FLAGS 0x4002101D 0x00',
      'PSEL.RXD 0x40021030 0x00000000',
      'CH[0].CCA 0x40021044 0x00000000',
      'CH[0].CCB 0x40021048 0x00000000',
      'CH[1].CCA 0x40021054 0x00000000',
      'CH[1].CCB 0x40021058 0x00000000',
    ],
  );
  assert.deepEqual(
    accesses.map(({ bytes }) => bytes),
    [4, 4, 2, 1, 4, 4, 4, 4, 4],
  );
  assert.deepEqual(registers[2].fields, { MODE: 'Off', IDLE: 'Off', ENRX: 0, ENTX: 0, DIVIDER: 0 });
});

test('a name may be that of a cluster or an array, and a long list has pages', async () => {
  const device = parseSvd(SVD_TEXT);
  assert.deepEqual(namesOf((await readZeros(device, 'LINK0.CH[1]')).registers), ['CH[1].CCA', 'CH[1].CCB']);
  assert.equal((await readZeros(device, 'LINK0.ch')).registers.length, 4);
  const { next_offset } = await readZeros(device, 'TABLE');
  const rest = await readZeros(device, 'TABLE', next_offset);
  assert.deepEqual([namesOf(rest.registers), rest.next_offset], [['SLOT[128]', 'SLOT[129]'], undefined]);
  await assert.rejects(
    readZeros(device, 'LINK0.CONFG'),
    /LINK0 has no register "CONFG". Did you mean CONFIG/,
  );
  await assert.rejects(readZeros(device, 'LNIK0'), /demo has no peripheral "LNIK0". Did you mean LINK0/);
});

test("a register that another peripheral's name marks as unsafe is not read", async () => {
  const { not_read, accesses } = await readZeros(parseSvd(SVD_TEXT), 'LEGACY0');
  assert.deepEqual([not_read, accesses], [{ side_effect: ['PENDING'] }, []]);
});

test('data registers are known by the names that makers give them', async () => {
  const data =
    'DR RDR RXDR UARTDR SSPDR RBR RHR DATA RXDATA RX_DATA RXD FIFO RXFIFO FIFO_RD IC_DATA_CMD RXBUF JDR1 POPR'.split(
      ' ',
    );
  const others = 'ADDR IDR ODR DDR PSELRXD FIFO_LEVEL DATALEN CR1'.split(' ');
  const registers = [...data, ...others].map(
    (name, index) => `<register><name>${name}</name><addressOffset>${4 * index}</addressOffset></register>`,
  );
  const peripheral = `<peripheral><name>P</name><baseAddress>0</baseAddress><registers>${registers.join('')}</registers></peripheral>`;
  const list = await readZeros(parseSvd(`<device><peripherals>${peripheral}</peripherals></device>`), 'P');
  assert.deepEqual([list.not_read, namesOf(list.registers)], [{ data }, others]);
});

test('a register that is known to act on a read is left alone, though its file is silent', async () => {
  const registers = ['SR1', 'SR2'].map(
    (name, index) => `<register><name>${name}</name><addressOffset>${4 * index}</addressOffset></register>`,
  );
  const peripheral = `<peripheral><name>I2C1</name><baseAddress>0</baseAddress><registers>${registers.join('')}</registers></peripheral>`;
  const list = await readZeros(parseSvd(`<device><peripherals>${peripheral}</peripherals></device>`), 'I2C1');
  assert.deepEqual([list.not_read, namesOf(list.registers)], [{ side_effect: ['SR2'] }, ['SR1']]);
});

test('a wrong SVD file is refused with its cause', () => {
  const damaged = [
    [SVD_TEXT.slice(0, 2000), /ends inside/],
    ['<html></html>', /no <device>/],
    [SVD_TEXT.replace('</fields>', ''), /<\/register> does not close <fields>/],
    [SVD_TEXT.replace('"LINK0"', '"LINK9"'), /LINK1 is derived from LINK9, which does not exist/],
    [SVD_TEXT.replace('<register>\n', '<register derivedFrom="SHADOW">'), /derived from itself/],
    [SVD_TEXT.replace('0x14', 'soon'), /SHADOW has no valid <addressOffset>/],
    [SVD_TEXT.replace('130', '4000000000'), /has 4000000000 elements/],
  ];
  for (const [text, cause] of damaged)
    assert.throws(() => parseSvd(text).peripherals.map((peripheral) => peripheral.registers()), cause);
});

test("the SVD file is the config's, or else the flashed build's", QEMU, async (t) => {
  const { dir, ok, fails } = openLab(t, {
    stations: { qemu: { qemu: {} }, other: { qemu: {}, svd: 'gone.svd' } },
  });
  await fails('peripheral', {}, 'SVD_NOT_FOUND', /Set svd: in the config of station qemu/);
  await fails('peripheral', { station: 'other' }, 'SVD_NOT_FOUND', /gone.svd does not exist/);
  writeFiles(dir, {
    'gone.svd': '<device>\n</devise>',
    'build/CMakeCache.txt': `SOC_SVD_FILE:FILEPATH=${join(dir, 'ram.svd')}\n`,
    'ram.svd': `\ufeff${SVD_TEXT.replace('0x40020000', '0x20008000').replaceAll('\n', '\r\n')}`,
  });
  await fails('peripheral', { station: 'other' }, 'SVD_INVALID', /gone.svd:2/);

  await ok('flash', { firmware_path: buildPortable(join(dir, 'build/app.elf'), 'lm3s') });
  const { peripherals } = await ok('peripheral');
  assert.deepEqual(peripherals[1], {
    name: 'LINK1',
    address: '0x40021000',
    description: 'Serial link with DMA & FIFO',
  });
  await ok('memory_write', { address: '0x2000801a', data: '3412' });
  assert.equal((await ok('peripheral', { name: 'LINK0.LEVEL' })).registers[0].value, '0x1234');
});

const SERVERS = [
  ['OpenOCD', needs('openocd', 'qemu-system-arm'), startOpenOcdBoard],
  ...PYOCDS.map((program, index) => [`pyOCD ${index + 1}`, {}, (t) => startPyOcdBoard(t, program)]),
];

for (const [server, options, start] of SERVERS) {
  test(`through real ${server}, each safe register is read once, and no other`, options, async (t) => {
    const { chip, bus, station } = await start(t);
    const { ok, fails } = openLab(t, { stations: { desk: { ...station, svd: SVD } } });
    await ok('halt');
    chip.peripherals.set(LINK0, [
      [0x10, 0xfe00ff2d],
      [0x18, 0xbeef0000],
      [0x1c, 0x7700],
      [0x2c, 65],
    ]);
    const offsets = [];
    const readBytes = bus.readBytes.bind(bus);
    bus.readBytes = (address, length) => {
      if (address >= LINK0 && address < LINK0 + 0x1000) offsets.push((address - LINK0) & ~3);
      return readBytes(address, length);
    };

    const { registers, not_read } = await ok('peripheral', { name: 'LINK0' });
    assert.deepEqual(registers[0], {
      name: 'CONFIG',
      address: '0x40020010',
      value: '0xFE00FF2D',
      fields: { MODE: 'Slow', IDLE: 'Fast', ENRX: 0, ENTX: 1, DIVIDER: 254 },
    });
    assert.deepEqual(
      registers.slice(3, 5).map(({ value }) => value),
      ['0xBEEF', '0x77'],
    );
    assert.deepEqual(not_read, {
      write_only: ['START'],
      side_effect: ['EVENT', 'EVENT_ALIAS', 'STATUS', 'ERRORS'],
      data: ['DR'],
    });
    assert.deepEqual(offsets.splice(0), [0x10, 0x14, 0x18, 0x1c, 0x30, 0x44, 0x48, 0x54, 0x58]);

    assert.equal((await ok('peripheral', { name: 'LINK0.DR' })).registers[0].value, '0x00000041');
    assert.equal((await ok('peripheral', { name: 'LINK0.EVENT' })).registers[0].value, '0x00000000');
    assert.deepEqual(offsets, [0x2c, 0x20]);
    assert.deepEqual((await ok('peripheral', { name: 'ABSENT' })).not_read, { bus_error: ['ID'] });
    await fails('peripheral', { name: 'ABSENT.ID' }, 'MEMORY_ERROR', /has its clock/);
  });
}

test("every register of Nordic's SVD files can be decoded", needsZephyr, async () => {
  const folder = join(ZEPHYR_WORKSPACE, 'modules/hal/nordic/nrfx/mdk');
  const deviceOf = (file) => parseSvd(readFileSync(join(folder, file), 'utf8'));
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.svd'))) {
    const device = deviceOf(file);
    for (const { name } of device.peripherals) await readZeros(device, name);
  }
  const { registers, not_read } = await readZeros(deviceOf('nrf52840.svd'), 'UART0');
  assert.deepEqual(
    registers.find(({ name }) => name === 'ENABLE'),
    { name: 'ENABLE', address: '0x40002500', value: '0x00000000', fields: { ENABLE: 'Disabled' } },
  );
  assert.deepEqual([not_read.side_effect, not_read.data], [['RXD'], undefined]);
});
