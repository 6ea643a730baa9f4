// A chip with several cores: no verdict comes from another core than the image's.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { readFacts } from '../../src/jobs/built/facts';
import { consolePortOf, showsOtherCore } from '../../src/stations/drivers/runners/known-boards';
import { serverPlans } from '../../src/stations/drivers/runners/servers';
import { tempFolder, writeFiles } from '../support/sandbox';
import { buildFiles, openDesk } from './support/desk';
import { NUCLEO_F411RE } from './support/usb-tree';

const consoleOn = (label) =>
  `/ {\nchosen {\nzephyr,console = &${label};\n};\n${label}: uart@0 {\ncompatible = "uart";\n};\n};\n`;

test("a port that carries another core's output is not read, and doctor says so", async (t) => {
  const m4 = { board: 'nucleo_h745zi_q/stm32h745xx/m4', runners: ['stm32cubeprogrammer'] };
  const desk = openDesk(t, m4);
  desk.install('STM32_Programmer_CLI');
  await desk.plug('1-1', { ...NUCLEO_F411RE, serial: '066D' }, ['ttyACM0']);
  for (const [dts, isRead] of [
    [consoleOn('uart8'), false],
    ['', false],
    [consoleOn('usart3'), true],
  ]) {
    writeFiles(desk.dir, buildFiles(desk.dir, { ...m4, dts }));
    const { error } = await desk.run({ station: 'usb-066D', expect_timeout_s: 0.1 });
    assert.equal(/another core's output/.test(error), !isRead, error);
    const { checks } = await desk.server.call('doctor', { station: 'usb-066D' });
    assert.equal(checks.find(({ name }) => name === 'ports').ok, isRead);
  }
});

test("a PSoC 6's debugger is on its M4, or there is none", (t) => {
  const plansOf = (board, ...more) => {
    const dir = tempFolder(t);
    const args = { openocd: ['--config=psoc6.cfg', ...more], pyocd: ['--target=cy8c6xxa'] };
    writeFiles(dir, buildFiles(dir, { board, runners: ['openocd', 'pyocd'], args }));
    return serverPlans(readFacts(join(dir, 'build')), {}).map((plan) => plan.args.at(-1));
  };
  assert.deepEqual(plansOf('cy8ckit_062s2_ai/cy8c624abzi_s2d44', '--gdb-init=target extended-remote :3334'), [
    'gdb_port [expr {{gdb} - 1}]',
  ]);
  assert.deepEqual(plansOf('cy8cproto_063_ble/cyble_416045_02'), []);
});

test('a second core is also known by its name from before Zephyr 3.7', () => {
  const factsOf = (target) => ({ target, console: { kind: 'uart', labels: ['other'] } });
  for (const [target, server] of [
    ['nucleo_h745zi_q_m4/stm32h745xx', 'jlink'],
    ['lpcxpresso55s69_cpu1/lpc55S69_cpu1', 'pyocd'],
    ['cy8ckit_062_wifi_bt_m4/psoc6_m4', 'openocd'],
    ['esp32_net/esp32_net', 'openocd'],
    ['stm32h747i_disco_m4/stm32h747xx'],
    ['bl5340_dvk_cpunet/nRF5340_CPUNET_QKAA'],
  ]) {
    assert.equal(consolePortOf(factsOf(target)), 'unknown', target);
    if (server) assert.ok(showsOtherCore(server, factsOf(target)), target);
  }
  for (const target of ['nucleo_h745zi_q_m7/stm32h745xx', 'nrf5340dk_nrf5340_cpunet/nRF5340_CPUNET_QKAA'])
    assert.equal(consolePortOf(factsOf(target)), undefined, target);
});
