import assert from 'node:assert/strict';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { eventually } from '../support/sandbox';
import { FLASH } from './support/chip';
import { startController } from './support/controller';
import { counterCode, counterElf } from './support/images';
import { openLab, serve } from './support/lab';

async function openRig(t, settings = { voltage: '2.5' }) {
  const controller = await startController(t);
  const alpha = { fpga: { ...controller.fpga, ...settings }, jlink: { serial: '123456789', speed: 4000 } };
  const files = { 'app.elf': counterElf(FLASH), 'raw.bin': counterCode(FLASH) };
  return { ...controller, ...openLab(t, { stations: { alpha } }, files) };
}

test('an ELF goes as Intel HEX and a .bin as it is, and the firmware is started', async (t) => {
  const { ok, requests, chip } = await openRig(t);
  await ok('flash', { firmware_path: 'app.elf' });
  assert.deepEqual(chip.flash.subarray(0, 1224), counterCode(FLASH));
  assert.equal((await ok('flash', { firmware_path: 'raw.bin', verify: false })).verified, false);
  assert.deepEqual(
    requests.map(({ path, form }) => form ?? path),
    [
      { name: 'firmware.hex', verify: 'true' },
      'reset',
      'registers',
      'go',
      { name: 'firmware.bin', verify: 'false' },
      'reset',
      'registers',
      'go',
    ],
  );
  await ok('memory_read', { address: '0x20000010' });
  assert.deepEqual(requests.at(-1).query, { address: '536870928', length: '64' });
});

test('a locked target is named, and recovered at the configured voltage', async (t) => {
  const { ok, fails, requests, overrides } = await openRig(t);
  overrides.connect = () => ({ success: false, stdout: 'DPIDR: 0xFFFFFFFF\nCannot connect to target.' });
  await fails('connect', {}, 'TARGET_LOCKED', /station_recover/);
  overrides.connect = () => ({ stdout: 'Cannot connect to target.' });
  await fails('connect', {}, 'STATION_UNREACHABLE', /Cannot connect to target/);
  overrides.connect = () => ({ success: false, stdout: 'Cortex-M33 identified.' });
  await fails('connect', {}, 'STATION_UNREACHABLE');
  overrides.connect = () => ({ stdout: 'AP[1]: 0xFFFFFFFF\r\nCortex-M0+ identified.\r\n' });
  assert.equal((await ok('recover')).core, 'Cortex-M0+');
  assert.deepEqual(JSON.parse(requests.at(-2).body), { action: 'cycle', voltage: 2.5 });
});

test('doctor halts the core to read it, lets it go on, and calls no dead controller answering', async (t) => {
  const { server, requests, overrides } = await openRig(t);
  const tried = async () => {
    const { checks } = await server.call('doctor', { station: 'alpha' });
    return checks
      .slice(checks.findIndex(({ name }) => name === 'station') + 1)
      .map(({ name, ok }) => `${name} ${ok}`);
  };
  await server.call('station_flash', { station: 'alpha', firmware_path: 'app.elf' });
  requests.length = 0;
  assert.deepEqual(await tried(), ['chip true', 'read true']);
  assert.deepEqual(
    requests.map(({ path }) => path),
    ['connect', 'halt', 'registers', 'go', 'memory'],
  );
  overrides.connect = () => ({ success: false });
  assert.deepEqual(await tried(), ['chip false']);
});

test('no voltage is ever guessed', async (t) => {
  const { fails, requests } = await openRig(t, {});
  await fails('recover', {}, 'UNSUPPORTED', /fpga.voltage/);
  assert.deepEqual(requests, []);
});

test('each way for an answer to go wrong gives its own error', async (t) => {
  const { ok, fails, overrides } = await openRig(t);
  const cutOff = (response) =>
    response.writeHead(200, { 'content-length': 99 }).write('{', () => response.destroy());
  const answers = [
    [() => ({ success: false, error: 'probe unplugged' }), /refused \/jlink\/registers \(probe unplugged\)/],
    [(response) => response.writeHead(500).end('{"success":false,"error":"no probe"}'), /\(no probe\)/],
    [(response) => response.writeHead(502).end('Bad gateway'), /HTTP 502: "Bad gateway"/],
    [(response) => response.writeHead(302, { location: '/elsewhere' }).end('{}'), /HTTP 302/],
    [(response) => response.end('<html>'), /no JSON object/],
    [(response) => response.end('x'.repeat(3 << 20)), /no JSON object/],
    [cutOff, /cut off/],
    [() => ({ registers: { PC: null } }), /no register values/],
  ];
  for (const [answer, message] of answers) {
    overrides.registers = (_request, response) => answer(response);
    await fails('registers', {}, 'STATION_ERROR', message);
  }
  overrides.memory = () => ({ data: 'abcd' });
  await fails('memory_read', { address: 0, length: 4 }, 'MEMORY_ERROR', /did not send the 4 bytes/);
  overrides.registers = () => ({ registers: { pc: -2, R0: '0x10' } });
  assert.deepEqual((await ok('registers')).registers, { PC: '0xFFFFFFFE', R0: '0x00000010' });
});

test('an order counts as carried out only if the controller says so', async (t) => {
  const { fails, overrides } = await openRig(t);
  overrides.halt = (_request, response) => void response.end('{}');
  await fails('halt', {}, 'STATION_ERROR', /it gave no reason/);
  overrides.connect = () => ({ stdout: 'IDCODE 0xFFFFFFFF\nError: CPU could not be identified.\n' });
  await fails('connect', {}, 'TARGET_LOCKED');
});

test('a hang, before or during the answer, ends at the timeout', async (t) => {
  const { fails, overrides } = await openRig(t, { timeout: 0.2, flash_timeout: 0.3 });
  overrides.halt = () => new Promise(() => {});
  overrides.flash = (_request, response) => response.write('{');
  await fails('halt', {}, 'STATION_TIMEOUT', /\/jlink\/halt in 0.2 s/);
  await fails('flash', { firmware_path: 'app.elf' }, 'STATION_TIMEOUT', /\/jlink\/flash in 0.3 s/);
  await fails('memory_read', { address: 'ticks' }, 'SYMBOL_NOT_FOUND');
});

test('a cancelled call frees the station at once', async (t) => {
  const { ok, call, server, overrides, requests } = await openRig(t, { timeout: 3600 });
  overrides.halt = () => new Promise(() => {});
  call('halt');
  await eventually(() => requests.length > 0);
  server.cancelLast();
  await ok('registers');
  assert.equal((await ok('audit_history')).entries[1].details.code, 'CANCELLED');
});

test('a controller or GDB server that is off is unreachable', async (t) => {
  const listener = createServer();
  const endpoint = await serve(t, listener);
  const { fails } = openLab(t, { stations: { alpha: { fpga: endpoint }, desk: { gdb: endpoint } } });
  listener.close();
  await fails('connect', {}, 'STATION_UNREACHABLE', /127.0.0.1:\d+ cannot be reached \(ECONNREFUSED\)/);
  await fails('connect', { station: 'desk' }, 'STATION_UNREACHABLE', /ECONNREFUSED\). Start openocd/);
});
