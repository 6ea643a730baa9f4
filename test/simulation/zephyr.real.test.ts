// Simulated boards with real Zephyr.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { realProject } from '../support/real-zephyr';
import { ROOT, writeFiles } from '../support/sandbox';
import { canSimulate } from './support';

const NRF = 'nrf52840dk/nrf52840';

test('one scenario proves the example on an nRF and an STM32 board', canSimulate, async (t) => {
  const { dir, server } = realProject(t);
  cpSync(join(ROOT, 'examples/logger'), join(dir, 'apps/logger'), { recursive: true });
  for (const board of [NRF, 'nucleo_l476rg']) {
    const run = () => server.call('run_firmware', { scenario: 'everything', board });
    const [first, second] = [await run(), await run()];
    assert.equal(first.verdict, 'passed', first.error);
    assert.deepEqual(
      first.restarts.map(({ cause }) => cause),
      ['watchdog', 'software'],
    );
    assert.deepEqual(second.steps, first.steps);
    assert.equal(readFileSync(second.vcd, 'utf8'), readFileSync(first.vcd, 'utf8'));
  }
  const boot = async (storage) => {
    const steps = [{ match: 'boot (?<count>\\d+)' }];
    return (await server.call('run_firmware', { scenario: 'everything', steps, storage })).captures.count;
  };
  assert.deepEqual([await boot('erased'), await boot('kept'), await boot('erased')], [1, 2, 1]);
  const tests = await server.call('run_tests', { path: 'apps/logger' });
  assert.ok(tests.passed === 1 && tests.simulated, JSON.stringify(tests));
});

test('each kind of part works, and each kind of bug leads to its line', canSimulate, async (t) => {
  const { dir, server } = realProject(t);
  const source = join(dir, 'apps/all_parts/src/main.c');
  const run = (steps, more = {}) =>
    server.call('run_firmware', { app: 'all_parts', board: NRF, simulate: true, steps, ...more });
  const assertAt = ({ file, line }, code) =>
    assert.ok(
      file === source && readFileSync(source, 'utf8').split('\n')[line - 1].includes(code),
      `${file}:${line}`,
    );

  const sound = await run([
    { set: { 'accel.accel_x': -1.5, 'gadget.0x10': 'a5 01', 'radio_chip.0x05': '7e', 'eeprom.0x10': '41' } },
    ...[{ send: 'try_pwm' }, { check: { 'pwm_led0.duty': 0.25, 'pwm_led0.period': '20ms' } }],
    ...[{ send: 'try_trigger' }, { expect: 'x=-1500 z=9806' }],
    ...[{ send: 'try_i2c' }, { expect: 'i2c 0 a501 nobody -5' }, { check: { 'gadget.0x20': 'a5 01' } }],
    ...[{ send: 'try_spi' }, { expect: 'spi 7e' }, { check: { 'radio_chip.0x06': '7e' } }],
    ...[{ send: 'try_eeprom' }, { check: { 'eeprom.0x11': '42' } }],
    ...[{ send: 'try_echo' }, { expect: 'echoing' }, { send_hex: '01 02 03', uart: 'uart1' }],
    { expect_hex: 'fe fd fc', uart: 'uart1' },
    ...[{ send: 'try_display' }, { expect: 'drawn 0' }, { screenshot: true }],
    ...[{ send: 'try_bluetooth' }, { check: { 'bluetooth.advertising': true } }],
    ...[{ send: 'try_counter' }, { expect: 'alarm at 1500 ms', not_before: '1500ms', within: '1510ms' }],
    ...[{ send: 'try_rtc' }, { expect: 'day 29 hour 1', within: '3h' }],
    { eval: '_kernel.cpus[0].nested == 0' },
  ]);
  assert.equal(sound.verdict, 'passed', sound.error);
  const png = readFileSync(sound.screenshots[0]);
  const rows = inflateSync(png.subarray(png.indexOf('IDAT') + 4));
  const lit = [...rows].flatMap((level, at) => (level && (at % 49) % 3 === 1 ? ((at % 49) - 1) / 3 : []));
  assert.deepEqual(lit, [8, 9, 10, 11, 12, 13, 14, 15]);

  const random = async (seed) =>
    (await run([{ send: 'try_random' }, { match: 'random (?<number>\\d+)' }], { seed })).captures.number;
  const [one, again, other] = [await random(1), await random(1), await random(2)];
  assert.ok(one === again && one !== other);

  const open = await run([{ send: 'try_pin' }, { wait: '1s' }, { set: { sense: true } }, { expect: 'rose' }]);
  assert.equal(open.verdict, 'passed', open.error);
  assertAt(
    open.diagnostics.find(({ message }) => message.startsWith('sense (gpio1.3) was read')),
    'gpio_pin_get_dt',
  );
  const lacking = await run([{ send: 'try_threshold' }, { expect: 'threshold -' }]);
  assertAt(
    lacking.diagnostics.find(({ message }) => message.includes('is not simulated')),
    'sensor_trigger_set',
  );

  const starved = await run([{ send: 'try_starve' }, { wait: '1s' }]);
  assert.match(starved.error, /The watchdog watchdog0 restarted it .*main\.c:\d+/);
  assertAt(
    starved.restarts[0].threads.find(({ file }) => file === source),
    'k_sleep(K_FOREVER)',
  );

  const dozing = await run([
    { send: 'try_doze' },
    { expect_reset: true, not_before: '1.8s', within: '2.1s' },
  ]);
  assert.equal(dozing.verdict, 'passed', dozing.error);

  const ticking = [{ send: 'try_wrap' }, { expect: 'tick 100', within: '101s' }];
  assert.equal((await run(ticking)).verdict, 'passed');
  const wrapped = await run(ticking, { uptime: '49d17h2m' });
  assert.equal(wrapped.verdict, 'timeout');
  assertAt(
    wrapped.diagnostics.find(({ message }) => message.includes('wrapped')),
    'last + 1000',
  );

  const spinning = await run([{ send: 'try_spin' }, { wait: '1s' }], { expect_timeout_s: 3 });
  assert.equal(spinning.verdict, 'timeout');
  assertAt(spinning.location.own_frame, 'is_done');
  const crashed = await run([{ send: 'try_crash' }, { wait: '1h' }]);
  assertAt(crashed.fault.own_frame, 'volatile int');

  const misnamed = await run([{ wait: '1s' }, { check: { led9: true } }]);
  assert.match(misnamed.error, /^steps\[1\]: The board has no output "led9"/);
  assert.equal(misnamed.verdict, null);

  const session_id = 'mine';
  await server.call('station_acquire', { station: 'host', session_id });
  await run([{ expect: 'uart:~$' }], { session_id });
  const typed = await server.call('station_console', {
    station: 'host',
    send: 'try_counter',
    expect: 'alarm at',
  });
  assert.ok(typed.matched, typed.error);
  const { threads } = await server.call('station_threads', { station: 'host' });
  assert.ok(threads.some(({ name }) => name === 'shell_uart'));
});

test("twister's tests run on a simulated board, and the result says so", canSimulate, async (t) => {
  const { server } = realProject(t);
  const tests = await server.call('run_tests', { path: 'sums', board: NRF, simulate: true });
  assert.deepEqual(
    tests.failures.map(({ suite }) => suite.endsWith('sums.wrong')),
    [true],
  );
  assert.ok(tests.passed > 0 && tests.simulated.inputs.includes('sw0'));
});

test("a vendor's library is no mistake of the user's", canSimulate, async (t) => {
  const { dir, server } = realProject(t);
  writeFiles(dir, { 'apps/hello/src/main.c': '#include <hal/nrf_gpio.h>\nint main(void) { return 0; }\n' });
  const { diagnostics } = await server.call('build', { app: 'hello', board: NRF, simulate: true });
  assert.deepEqual([diagnostics[0].kind, diagnostics[0].line], ['not_simulated', 1]);
});

test('a buffer that is too small for a driver leads to the line of the call', canSimulate, async (t) => {
  const { dir, server } = realProject(t);
  writeFiles(dir, {
    'apps/hello/prj.conf': 'CONFIG_FLASH=y\n',
    'apps/hello/src/main.c': `#include <zephyr/drivers/flash.h>
static char bytes[4];
int main(void) { return flash_read(DEVICE_DT_GET(DT_CHOSEN(zephyr_flash_controller)), 0, bytes, 8); }
`,
  });
  const sanitized = { app: 'hello', board: NRF, simulate: true, sanitize: true, steps: [{ wait: '1s' }] };
  const { fault, error } = await server.call('run_firmware', sanitized);
  assert.equal(fault?.own_frame?.line, 3, error);
});
