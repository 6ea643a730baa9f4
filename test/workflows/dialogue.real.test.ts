// A run that types to the firmware, and one that goes on watching it.
import assert from 'node:assert/strict';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { FLASH } from '../stations/support/chip';
import { startGdbServer } from '../stations/support/gdb-server';
import { counterElf } from '../stations/support/images';
import { openLab, serve } from '../stations/support/lab';
import { buildPortable, greeting } from '../stations/support/portable';
import { needs } from '../support/needs';

const QEMU = needs('qemu-system-arm', 'arm-none-eabi-gcc');
const script = (code) => `#!${process.execPath}\n${code}; setTimeout(() => {}, 60000);\n`;

/** Like Zephyr's shell, it shows a prompt and repeats what is typed. */
const SHELL = script(`process.stdout.write('uart:~$ ');
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const answer = { 'led on': 'LED is lit', 'led?': 'state 1' }[line] ?? 'command not found';
  process.stdout.write(line + '\\r\\n' + answer + '\\r\\nuart:~$ ');
})`);

const later = (code) => script(`console.log('ready'); setTimeout(() => { ${code} }, 400)`);

function openHost(t, firmware) {
  const { server } = openLab(t, undefined, { firmware });
  return (args) => server.call('run_firmware', { firmware_path: 'firmware', ...args });
}

test('send types each line in turn, and an echo decides nothing', async (t) => {
  const run = openHost(t, SHELL);
  const talk = await run({ send: ['led on', 'led?'], expect: ['LED is lit', 'state 1'], reject: ['led'] });
  assert.equal(talk.verdict, 'passed', talk.error);
  assert.match(talk.console, /led on\nLED is lit\nuart:~\$ led\?\nstate 1/);

  const echoed = await run({ send: ['selftest ok'], expect: ['selftest ok'], expect_timeout_s: 1.5 });
  assert.equal(echoed.verdict, 'timeout');
  const refused = await run({ send: ['led on', 'blink'], expect: ['LED is lit'], reject: ['not found'] });
  assert.equal(refused.verdict, 'failed', 'the answer to the last line counts too');
});

test('hold_s passes only firmware that stays alive and well', async (t) => {
  const cases = [
    ['', 'passed', /^$/],
    ["console.log('ASSERTION FAIL [x] @ main.c:7'); process.abort()", 'crashed', /Assertion/],
    ["console.log('overrun')", 'failed', /rejected text/],
    ["console.log('*** Booting Zephyr OS build v4.3.0 ***')", 'failed', /restarted within/],
    ['process.exit(0)', 'failed', /ended within/],
  ];
  await Promise.all(
    cases.map(async ([code, expected, pattern]) => {
      const hold_s = code ? 60 : 1;
      const result = await openHost(t, later(code))({ expect: ['ready'], reject: ['overrun'], hold_s });
      assert.equal(result.verdict, expected, result.error);
      assert.match(result.error ?? '', pattern);
      assert.ok(result.timings.run_ms >= (code ? 0 : 1000));
    }),
  );
});

test('RTT works in both directions, and a block from an earlier boot is no output', QEMU, async (t) => {
  const lab = openLab(t, { stations: { radio: { qemu: {}, console: { rtt: true } } } });
  const build = (...flags) => buildPortable(join(lab.dir, 'app.elf'), 'lm3s', { flags });
  const run = (args) => lab.server.call('run_firmware', { station: 'radio', expect_timeout_s: 60, ...args });
  const line = 'longer than the sixteen bytes of its ring';
  const firmware_path = build('-DRTT', greeting('over RTT'));
  const talk = await run({ firmware_path, send: [line], expect: ['over RTT', line.toUpperCase()] });
  assert.equal(talk.verdict, 'passed', talk.error);

  await lab.ok('reset');
  await lab.ok('console', { expect: 'over RTT\n', timeout_s: 60 });
  await lab.ok('halt');
  await lab.ok('memory_write', { address: '_SEGGER_RTT+36', data: '0500000000000000' });
  await lab.ok('reset');
  assert.equal((await lab.ok('console', { expect: '\n', timeout_s: 60 })).output, 'over RTT\n');

  const without = await run({ firmware_path: build(), expect: ['hello'], expect_timeout_s: 0.1 });
  assert.deepEqual([without.verdict, without.code], [null, 'STATION_UNREACHABLE']);
  assert.match(without.error, /has no _SEGGER_RTT/);
});

test('a core with a radio stack is halted only when its run ends', async (t) => {
  const haltsWith = async (option) => {
    const mock = await startGdbServer(t, 'jlink');
    let [uart, booted] = [undefined, undefined];
    const console = await serve(
      t,
      createServer((socket) => {
        uart = socket;
      }),
    );
    mock.chip.onReset = () => {
      mock.intercept = (packet) => {
        if (packet !== 'c') return;
        [booted, mock.intercept] = [mock.chip.halts, () => undefined];
        uart.write('ready\n');
      };
    };
    const files = { 'app.elf': counterElf(FLASH, { option }) };
    const { server } = openLab(t, { stations: { desk: { gdb: mock.gdb, console } } }, files);
    await server.call('station_acquire', { station: 'desk', session_id: 'mine' });
    const run = { firmware_path: 'app.elf', expect: ['ready'], hold_s: 2.5, expect_timeout_s: 60 };
    assert.equal((await server.call('run_firmware', run)).verdict, 'passed');
    return mock.chip.halts - booted;
  };
  const [radio, plain] = await Promise.all(['CONFIG_BT', 'CONFIG_GPIO'].map(haltsWith));
  assert.equal(radio, 1);
  assert.ok(plain > 1);
});
