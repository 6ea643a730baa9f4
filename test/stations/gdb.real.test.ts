import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { dial } from '../../src/stations/drivers/dial';
import { attachTo } from '../../src/stations/gdb/probe';
import { OPENOCD_ON_ATTACH, quirksOf } from '../../src/stations/gdb/quirks';
import { needs } from '../support/needs';
import { afterTest, eventually, writeFiles } from '../support/sandbox';
import { FLASH } from './support/chip';
import { startGdbServer } from './support/gdb-server';
import { counterCode, counterElf } from './support/images';
import { openLab, serve } from './support/lab';
import { startOpenOcd, startOpenOcdBoard } from './support/real-servers';

const FILES = {
  'app.elf': counterElf(FLASH),
  'raw.bin': counterCode(FLASH),
  'far.elf': counterElf(0x70000000),
};

function openDesk(t, { gdb }, { settings = {}, commands = undefined } = {}) {
  return openLab(t, { stations: { desk: { gdb: { ...gdb, ...settings }, commands } } }, FILES);
}

async function occupy(t, { gdb }) {
  const rival = connect(gdb).resume();
  afterTest(t, () => rival.destroy());
  await once(rival, 'connect');
  return rival;
}

test('all processes share one connection, until a release', async (t) => {
  const mock = await startGdbServer(t, 'jlink');
  const lab = openDesk(t, mock);
  await Promise.all([lab, lab.connect(), lab.connect()].map(({ ok }) => ok('registers')));
  assert.equal(mock.connections, 1);
  await lab.ok('release');
  await eventually(() => !mock.client);
  assert.equal(mock.chip.running, true);
});

test('a server that has its one client is busy, and works once that leaves', async (t) => {
  const mock = await startGdbServer(t, 'pyocd');
  const rival = await occupy(t, mock);
  const lab = openDesk(t, mock, { settings: { timeout: 3600 } });
  await lab.fails('connect', {}, 'STATION_UNREACHABLE', /busy with another debugger/);
  rival.destroy();
  await eventually(() => !mock.client);
  await lab.ok('connect');
});

test('real OpenOCD: busy, a misplaced image, whole blocks, and live reads', needs('openocd'), async (t) => {
  const openocd = await startOpenOcd(t);
  const { chip } = openocd;
  const lab = openDesk(t, openocd);
  const rival = await occupy(t, openocd);
  rival.write('+');
  await lab.fails('connect', {}, 'STATION_UNREACHABLE', /busy/);
  await once(rival.end(), 'close');

  chip.flash.fill(0);
  await lab.fails(
    'flash',
    { firmware_path: 'far.elf' },
    'IMAGE_INVALID',
    /0x70000000, where the target has no/,
  );
  assert.ok(chip.flash.every((byte) => byte === 0));
  await lab.ok('flash', { firmware_path: 'raw.bin' });
  assert.deepEqual(chip.flash.subarray(0, 1224), counterCode(FLASH));
  assert.deepEqual([chip.flash[2047], chip.flash[2048]], [0xff, 0]);
  const { halts } = chip;
  await lab.ok('memory_read', { address: 0x20000000 });
  assert.deepEqual([chip.halts, chip.running], [halts, true]);
  assert.ok('PSP' in (await lab.ok('registers')).registers);
});

test('reads that one piece of work starts together each get their own answer', async (t) => {
  const { gdb, chip } = await startGdbServer(t, 'jlink');
  chip.ram.write('abc', 16);
  const server = { socket: await dial(gdb, 30), name: 'It', quirks: quirksOf('jlink'), timeoutS: 30 };
  const core = await attachTo(server, false);
  const read = await core.paused(() => Promise.all([0, 1, 2].map((at) => core.read(0x20000010 + at, 1))));
  assert.deepEqual(read.map(String), ['a', 'b', 'c']);
  await core.close();
});

test('a running Xtensa behind OpenOCD gives its value or an error, never made-up zeros', async (t) => {
  const mock = await startGdbServer(t, 'openocd');
  const { ok, fails } = openDesk(t, mock);
  mock.chip.ram.write('2a000000', 16, 'hex');
  assert.equal((await ok('memory_read', { address: 0x20000010, length: 4 })).data, '2a000000');
  assert.equal((await ok('memory_read', { address: 0x20000014, length: 4 })).data, '00000000');
  await fails('memory_read', { address: 0x70000000 }, 'MEMORY_ERROR');
  await eventually(() => mock.chip.running);
});

test('0xdeadbeef is never reported, and a reset is repeated until it is gone', async (t) => {
  const mock = await startGdbServer(t, 'jlink');
  const { ok, fails } = openDesk(t, mock);
  let resets = 0;
  mock.chip.onReset = () => resets++;
  mock.intercept = (packet) => (packet === 'g' && resets < 2 ? 'efbeadde'.repeat(17) : undefined);
  for (const name of ['registers', 'diagnose']) await fails(name, {}, 'STATION_ERROR', /station_reset/);
  assert.equal(resets, 0);
  await ok('reset');
  assert.equal(resets, 2);
  assert.doesNotMatch(JSON.stringify(await ok('registers')), /DEADBEEF/);
});

test('a flash that does not stick is caught, and a .bin needs a place', async (t) => {
  const mock = await startGdbServer(t, 'jlink');
  const { ok, fails } = openDesk(t, mock);
  await fails('flash', { firmware_path: 'raw.bin' }, 'IMAGE_INVALID', /Pass address/);
  await fails('flash', { firmware_path: 'app.elf', address: 0 }, 'IMAGE_INVALID', /Leave address out/);
  await fails('flash', { firmware_path: 'far.elf' }, 'IMAGE_INVALID', /no memory/);
  assert.deepEqual(
    mock.packets.filter((packet) => /^(M|vFlash|qRcmd,7265)/.test(packet)),
    [],
  );
  mock.intercept = (packet) => (packet.startsWith('M') ? 'OK' : undefined);
  await fails('flash', { firmware_path: 'app.elf' }, 'VERIFY_FAILED', /0x08000000/);
  await ok('release');
  assert.equal((await ok('diagnose')).state, 'halted', 'a new connection must not start half an image');
  await fails(
    'flash',
    { firmware_path: 'app.elf', verify: false },
    'IMAGE_NOT_STARTED',
    /there is no firmware/,
  );
  mock.intercept = () => undefined;
  const { verified, image_checked } = await ok('flash', { firmware_path: 'app.elf', verify: false });
  assert.deepEqual([verified, image_checked], [false, false]);
});

test('after a hang, a drop or noise, the next call connects again and the target runs', async (t) => {
  const mock = await startGdbServer(t, 'pyocd');
  const { ok, fails } = openDesk(t, mock, { settings: { timeout: 2 } });
  const troubles = [
    [() => {}, 'STATION_TIMEOUT', /no answer in 2 s/],
    [(socket) => socket.destroy(), 'STATION_UNREACHABLE', /closed the connection. Check its log/],
    [(socket) => socket.write('$00#00'), 'STATION_ERROR', /damaged/],
  ];
  for (const [trouble, code, message] of troubles) {
    mock.intercept = (packet, socket) => {
      if (packet !== 'g') return undefined;
      trouble(socket);
      return null;
    };
    await fails('registers', {}, code, message);
    mock.intercept = () => undefined;
    await eventually(() => !mock.client);
    assert.equal((await ok('diagnose')).state, 'running');
  }
});

test('a port that speaks something else, or nothing, fails in bounded time', async (t) => {
  const gdb = await serve(
    t,
    createServer((socket) => socket.resume().write('Open On-Chip Debugger\r\n> ')),
  );
  await openDesk(t, { gdb }, { settings: { timeout: 0.2 } }).fails('connect', {}, 'STATION_TIMEOUT', /busy/);
});

test('commands replace flashing and power cycling, with no shell, and get the probe', async (t) => {
  const mock = await startGdbServer(t, 'pyocd');
  const script = `const { argv } = process; require('fs').writeFileSync('ran', argv.slice(2).join('|'));`;
  const flash = [process.execPath, 'tool.js', '{firmware_path}', '-d={build_dir}', '$(id);'];
  const lab = openDesk(t, mock, { commands: { flash, power_cycle: [process.execPath, 'tool.js', 'cycle'] } });
  const build = join(lab.dir, 'my build');
  writeFiles(lab.dir, { 'tool.js': script });
  writeFiles(build, { 'CMakeCache.txt': '', 'zephyr/zephyr.elf': FILES['app.elf'] });
  const ran = () => readFileSync(join(lab.dir, 'ran'), 'utf8');

  await lab.fails('flash', { firmware_path: 'app.elf' }, 'IMAGE_INVALID', /no \{build_dir\}/);
  await lab.ok('halt');
  counterCode(FLASH).copy(mock.chip.flash);
  assert.equal((await lab.ok('flash', { firmware_path: 'my build/zephyr/zephyr.elf' })).verified, false);
  assert.equal(ran(), `${build}/zephyr/zephyr.elf|-d=${build}|$(id);`);
  await lab.ok('memory_read', { address: 'ticks' });
  await eventually(() => mock.chip.running);
  assert.equal((await lab.ok('recover')).core, 'Cortex-M3');
  assert.deepEqual([ran(), mock.connections], ['cycle', 3]);
});

test('a failed flash command leaves the core halted, also for the next connection', async (t) => {
  const mock = await startGdbServer(t, 'pyocd');
  const lab = openDesk(t, mock, { commands: { flash: [process.execPath, '-e', 'process.exit(1)'] } });
  await lab.fails('flash', { firmware_path: 'app.elf' }, 'COMMAND_FAILED');
  await lab.ok('release');
  assert.deepEqual([(await lab.ok('diagnose')).state, mock.chip.running], ['halted', false]);
  await lab.ok('go');
  await eventually(() => mock.chip.running);
});

test('a command that fails, hangs or is missing says so', async (t) => {
  const node = (code) => [process.execPath, '-e', code];
  const stations = {
    failing: { commands: { flash: node('console.error("no probe"); process.exit(3)') } },
    hanging: { commands: { flash: node('setInterval(Date, 99)'), timeout: 0.2 } },
    missing: { commands: { power_cycle: ['./no-such-tool'] } },
  };
  const { fails } = openLab(t, { stations }, FILES);
  const failed = await fails('flash', { firmware_path: 'app.elf' }, 'COMMAND_FAILED', /exited with code 3/);
  assert.equal(failed.output, 'no probe\n');
  await fails('flash', { station: 'hanging', firmware_path: 'app.elf' }, 'STATION_TIMEOUT', /after 0.2 s/);
  await fails('recover', { station: 'missing' }, 'COMMAND_FAILED', /was not found/);
});

for (const [how, script, stop] of [
  [
    'a breakpoint',
    [],
    (chip) =>
      chip.memory.paused(() => chip.halt().then(() => Object.assign(chip, { haltReason: 'breakpoint' }))),
  ],
  [
    'another debugger',
    [`chip.cpu configure -event gdb-attach {${OPENOCD_ON_ATTACH}}`],
    (chip) => chip.halt(),
  ],
]) {
  test(
    `real OpenOCD: a read leaves a core halted that ${how} had stopped`,
    needs('openocd', 'qemu-system-arm'),
    async (t) => {
      const { chip, station } = await startOpenOcdBoard(t, script);
      const { ok } = openLab(t, { stations: { desk: station } }, { 'app.elf': counterElf(0) });
      await ok('flash', { firmware_path: 'app.elf' });
      const stateOnNewConnection = async (meanwhile) => {
        await ok('release');
        await meanwhile?.(chip);
        // OpenOCD learns of a stop by polling.
        await sleep(500);
        await ok('memory_read', { address: 0x20000000 });
        return (await ok('diagnose')).state;
      };
      assert.equal(await stateOnNewConnection(), 'running');
      assert.equal(await stateOnNewConnection(stop), 'halted');
      await ok('go');
      assert.equal(await stateOnNewConnection(), 'running');
    },
  );
}

test("a Cortex-M's own record of why it stopped keeps it halted, unless our request is in it", async (t) => {
  for (const [reasons, runs] of [
    [0b010, false],
    [0b011, true],
    [0b001, true],
  ]) {
    const mock = await startGdbServer(t, 'jlink');
    mock.chip.control.writeUInt32LE(reasons, 0x30);
    const { ok } = openDesk(t, mock);
    assert.equal((await ok('diagnose')).state, runs ? 'running' : 'halted');
  }
});
