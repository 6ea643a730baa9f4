// Where real boards and their tools differ from the plain case.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { readFacts } from '../../src/jobs/built/facts';
import { serverScript } from '../../src/stations/drivers/labgrid/far-server';
import { westFlashWords } from '../../src/stations/drivers/runners/flashers';
import { serverPlans } from '../../src/stations/drivers/runners/servers';
import { mappedStations } from '../../src/stations/drivers/usb/hardware-map';
import { findProgram } from '../../src/system/programs';
import { locateProject } from '../../src/system/project';
import { openTools } from '../support/in-process';
import { needs } from '../support/needs';
import { afterTest, tempFolder, writeFiles } from '../support/sandbox';
import { buildFiles, ELF, NUCLEO, openDesk } from './support/desk';
import { buildBareMetal, openLab, serve } from './support/lab';
import { J_LINK, NUCLEO_F411RE } from './support/usb-tree';

const PORTS = ['ttyACM0', 'ttyACM1', 'ttyACM2'];
const BRIEFLY = { expect_timeout_s: 0.1 };

const consoleOn = (label, compatible = 'vendor,uart') =>
  `/ {\nchosen {\nzephyr,console = &${label};\n};\n${label}: uart@0 {\ncompatible = "${compatible}";\n};\n};\n`;
const withOptions = (...names) => names.map((name) => `CONFIG_${name}=y\n`).join('');

function factsOf(t, build, files = {}) {
  const dir = tempFolder(t, files);
  writeFiles(dir, buildFiles(dir, { ...NUCLEO, ...build }));
  return readFacts(join(dir, 'build'));
}

async function examine(server, station) {
  const { checks } = await server.call('doctor', { station });
  return Object.fromEntries(checks.map((check) => [check.name, check]));
}

test("the console is the port that the board wires to the image's UART", async (t) => {
  const ft2232 = { idVendor: '0403', idProduct: '6010', product: 'Dual RS232-HS' };
  for (const [board, label, device, ports, wanted] of [
    ['nrf52840dk/nrf52840', 'uart0', J_LINK, 2, 0],
    ['nrf54l15dk/nrf54l15/cpuapp', 'uart20', J_LINK, 2, 1],
    ['nrf54l15dk/nrf54l15/cpuflpr', 'uart30', J_LINK, 2, 0],
    ['nrf5340dk/nrf5340/cpuapp', 'uart0', J_LINK, 2, 1],
    ['nrf5340dk/nrf5340/cpuapp/ns', 'uart0', J_LINK, 3, 2],
    ['nrf5340dk/nrf5340/cpunet', 'uart0', J_LINK, 2, 0],
    ['nrf9160dk@0.14.0/nrf52840', 'uart0', J_LINK, 3, 1],
    ['esp_wrover_kit/esp32/procpu', 'uart0', ft2232, 2, 1],
  ]) {
    const desk = openDesk(t, { board, runners: ['nrfutil', 'esp32'], dts: consoleOn(label) });
    desk.install('nrfutil', 'esptool');
    await desk.plug('1-1', { ...device, serial: '1057' }, PORTS.slice(0, ports));
    const { warning } = await desk.server.call('station_flash', { station: 'usb-1057', firmware_path: ELF });
    assert.match(warning, RegExp(`dev/${PORTS[wanted]}`), board);
    if (device === ft2232) assert.equal(desk.calls()[0].at(-1), join(desk.root, 'dev/ttyACM1'));
  }
});

test("a hardware map's port counts while it is one of that device's", async (t) => {
  const desk = openDesk(t, NUCLEO, { hardware_map: 'map.yml' });
  await desk.plug('1-1', { ...J_LINK, serial: '1057' }, PORTS);
  for (const [mapped, read] of [
    ['ttyACM1', 'ttyACM1'],
    ['ttyACM7', 'ttyACM0'],
  ]) {
    writeFiles(desk.dir, { 'map.yml': [{ id: '1057', serial: join(desk.root, 'dev', mapped) }] });
    assert.match((await examine(desk.server, 'usb-1057')).ports.detail, RegExp(`console is \\S+${read}$`));
  }
});

test('a silent run names the other ports', needs('socat', 'stty'), async (t) => {
  const desk = openDesk(t, { ...NUCLEO, runners: ['stm32cubeprogrammer'] }, undefined, process.env.PATH);
  desk.install('STM32_Programmer_CLI');
  await desk.plug('1-1', { ...NUCLEO_F411RE, serial: '066D' }, PORTS, await serve(t, createServer()));
  const { verdict, error } = await desk.run(BRIEFLY);
  assert.equal(verdict, 'timeout', error);
  assert.match(error, /read from \S+ttyACM0, and the board also has \S+ttyACM1, \S+ttyACM2\./);
});

test('RTT is read where nothing takes the log to the UART', (t) => {
  const logsByRtt = ['UART_CONSOLE', 'LOG_PRINTK', 'LOG_BACKEND_RTT'];
  for (const [options, kind] of [
    [['RTT_CONSOLE'], 'rtt'],
    [['RTT_CONSOLE', 'UART_CONSOLE'], 'uart'],
    [logsByRtt, 'rtt'],
    [[...logsByRtt, 'LOG_BACKEND_UART'], 'uart'],
    [[...logsByRtt, 'SHELL_BACKEND_SERIAL'], 'uart'],
  ])
    assert.equal(factsOf(t, { config: withOptions(...options) }).console.kind, kind, String(options));
});

test("an ESP32's own USB port is not read for an image that prints to a UART", async (t) => {
  const build = { board: 'esp32s3_devkitc/esp32s3/procpu', runners: ['esp32'] };
  const desk = openDesk(t, { ...build, dts: consoleOn('uart0', 'espressif,esp32-uart') });
  desk.install('esptool');
  await desk.plug('1-1', { idVendor: '303a', idProduct: '1001', serial: 'F412' }, ['ttyACM0']);
  const { verdict, error } = await desk.run({ station: 'usb-F412', ...BRIEFLY });
  assert.equal(verdict, null);
  assert.match(error, /Use the board's UART socket, or enable &usb_serial/);
});

test('an image that logs in codes is refused before it is flashed', async (t) => {
  const desk = openDesk(t, { ...NUCLEO, config: withOptions('LOG_BACKEND_UART_OUTPUT_DICTIONARY') });
  desk.install('STM32_Programmer_CLI');
  await desk.plug('1-1', { ...NUCLEO_F411RE, serial: '066D' });
  const { code, error } = await desk.run();
  assert.deepEqual([code, desk.calls()], ['UNSUPPORTED', []]);
  assert.match(error, /CONFIG_LOG_BACKEND_UART_OUTPUT_TEXT=y/);
});

test(
  "our debug server's failure is in the result, with the option that keeps an STM32 awake",
  needs('socat', 'stty'),
  async (t) => {
    const config = '# CONFIG_STM32_ENABLE_DEBUG_SLEEP_STOP is not set\n';
    const desk = openDesk(t, { ...NUCLEO, config }, undefined, process.env.PATH);
    writeFiles(desk.dir, {
      'build/board/support/openocd.cfg': 'source [find interface/stlink.cfg]',
      'bin/openocd': "#!/bin/sh\necho 'Info : RDP level 0 (0xAA)'\necho 'Error: init mode failed'\n",
    });
    const uart = createServer((socket) => {
      const timer = setInterval(() => socket.write('hello\n'), 100);
      socket.on('close', () => clearInterval(timer));
    });
    await desk.plug('1-1', { ...NUCLEO_F411RE, serial: '066D' }, ['ttyACM0'], await serve(t, uart));
    const result = await desk.run();
    assert.deepEqual([result.verdict, result.image_checked], ['passed', false], result.error);
    assert.match(
      result.debugger_error,
      /openocd ended as it started.* CONFIG_STM32_ENABLE_DEBUG_SLEEP_STOP=y/,
    );
    assert.match(result.debugger_output, /init mode failed/);
    // OpenOCD names the protection level of an open chip too.
    const { code } = await desk.server.call('station_connect', { station: 'usb-066D' });
    assert.equal(code, 'STATION_UNREACHABLE');
  },
);

test('a J-Link server that erases the chip after the flash fails the flash', async (t) => {
  const stations = { desk: { usb: { serial: '801000001' }, runner: 'jlink' } };
  const desk = openDesk(t, { ...NUCLEO, args: { jlink: ['--device=STM32F411RE'] } }, { stations });
  desk.install('JLinkExe');
  writeFiles(desk.dir, {
    'bin/JLinkGDBServerCLExe': `#!${process.execPath}
    console.log('Device will be unsecured now.');
    const port = process.argv[process.argv.indexOf('-port') + 1];
    setTimeout(() => require('node:net').createServer().listen(port, '127.0.0.1'), 200);`,
  });
  await desk.plug('1-1', { ...J_LINK, serial: '000801000001' });
  const { code, erased } = await desk.server.call('station_flash', { station: 'desk', firmware_path: ELF });
  assert.deepEqual([code, erased], ['TARGET_LOCKED', true]);
});

test("west is told not to rebuild in the words of its Zephyr's version", () => {
  for (const [zephyrVersion, option] of [
    [[3, 7], '--skip-rebuild'],
    [[4, 2], '--skip-rebuild'],
    [[4, 3], '--no-rebuild'],
    [[5, 0], '--no-rebuild'],
  ])
    assert.equal(westFlashWords('build', 'uf2', { zephyrVersion }, {})[2], option);
});

test("J-Link's server gets the board's options, and an exporter the script that they name", (t) => {
  const script = join(
    tempFolder(t, { 'core.JLinkScript': 'int ConfigTargetSettings(void)' }),
    'core.JLinkScript',
  );
  const args = { jlink: ['--device=CORTEX-M33', `--tool-opt=-jlinkscriptfile ${script}`] };
  const [plan] = serverPlans(factsOf(t, { runners: ['jlink'], args }), {});
  assert.equal(plan.args[plan.args.indexOf('-jlinkscriptfile') + 1], script);
  assert.match(serverScript('server', plan.args), /ConfigTargetSettings.*-jlinkscriptfile'? '?files\//s);
});

test("an exporter's server lives on heartbeats, and ends when they stop with the connection still open", async (t) => {
  const shell = spawn('sh', { stdio: ['pipe', 'ignore', 'ignore'] });
  afterTest(t, () => shell.stdin.end());
  const ended = once(shell, 'exit');
  shell.stdin.write(serverScript('sleep', ['60'], 2));
  for (let beat = 0; beat < 8; beat++) await sleep(400).then(() => shell.stdin.write('\n'));
  assert.equal(shell.exitCode, null);
  const since = performance.now();
  await ended;
  assert.ok(performance.now() - since < 30_000);
});

test(
  "QEMU is the build's own, else that on PATH, else the SDK's",
  needs('qemu-system-arm', 'arm-none-eabi-gcc'),
  async (t) => {
    const wrapper = `#!/bin/sh\n: > "$0.ran"\nexec ${findProgram('qemu-system-arm')} "$@"\n`;
    const [ofSdk, ofBuild] = ['sdk/hosttools/usr/bin/qemu-system-arm', 'own/qemu-system-arm'];
    const lab = openLab(t, undefined, { [ofSdk]: wrapper, [ofBuild]: wrapper, 'sdk/sdk_version': '1.0.1' });
    const { server } = lab.connect({ env: { PATH: lab.dir, ZEPHYR_SDK_INSTALL_DIR: join(lab.dir, 'sdk') } });
    const firmware_path = buildBareMetal(lab.dir);
    const whichRan = async () => {
      const { success, error } = await server.call('station_flash', { station: 'qemu', firmware_path });
      assert.equal(success, true, error);
      return [ofSdk, ofBuild].filter((path) => existsSync(join(lab.dir, `${path}.ran`)));
    };
    assert.deepEqual(await whichRan(), [ofSdk]);
    writeFiles(lab.dir, {
      'CMakeCache.txt': 'CACHED_BOARD:STRING=qemu_cortex_m3\nQEMU:FILEPATH=qemu\n',
      'build.ninja': `build zephyr/CMakeFiles/run_qemu | x\n  COMMAND = ${join(lab.dir, ofBuild)} -nographic\n`,
    });
    assert.deepEqual(await whichRan(), [ofSdk, ofBuild]);
  },
);

test('doctor names the part of a configured station that is missing, and only where stations are offered', async (t) => {
  const stations = {
    desk: {
      console: { device: 'ttyGone' },
      commands: { flash: ['no-such-flasher'], power_cycle: ['./echo'] },
      inputs: { sw0: ['no-such-relay', '{value}'] },
      outputs: { led0: ['./echo'] },
    },
    lost: { qemu: { program: 'no-such-qemu' } },
    odd: { qemu: { program: './qemu', machine: 'mps2' } },
    fine: { qemu: { program: './qemu', machine: 'virt,secure=on' } },
    away: { usb: { serial: '066D' } },
  };
  const { server, dir } = openDesk(t, NUCLEO, { stations });
  const desk = await examine(server, 'desk');
  assert.deepEqual([desk.console.ok, desk.flash_command.ok, desk.power_command.ok], [false, false, true]);
  assert.deepEqual([desk['input sw0'].ok, desk['output led0'].ok], [false, true]);
  writeFiles(dir, { qemu: "#!/bin/sh\nprintf 'Machines:\\nmps2-an385  One\\nvirt  Two\\n'\n" });
  for (const name of ['lost', 'odd', 'fine'])
    assert.equal((await examine(server, name)).emulator.ok, name === 'fine', name);
  assert.match((await examine(server, 'away')).probe.detail, /066D is not plugged in\.$/);
  const narrow = openTools(t, dir, { args: ['--toolsets', 'base'] });
  assert.match((await narrow.call('doctor', { station: 'desk' })).error, /needs the toolset "stations"/);
});

test(
  'QEMU survives our reset where the build asks it to end at one, as Zephyr 4.5 does for every board',
  needs('qemu-system-arm', 'arm-none-eabi-gcc'),
  async (t) => {
    const lab = openLab(t);
    const firmware_path = buildBareMetal(lab.dir);
    const command = `qemu-system-arm -machine lm3s6965evb -no-reboot -kernel ${firmware_path}`;
    writeFiles(lab.dir, {
      'CMakeCache.txt': 'CACHED_BOARD:STRING=another\nQEMU:FILEPATH=qemu\n',
      'build.ninja': `build zephyr/CMakeFiles/run_qemu | x\n  COMMAND = ${command}\n`,
    });
    await lab.ok('flash', { station: 'qemu', firmware_path });
    await lab.ok('reset', { station: 'qemu' });
  },
);

test("a hardware map's speed is read under its old name and its new one", (t) => {
  const map = [
    { id: 'old', baud: 9600 },
    { id: 'new', serial_baud: 57600 },
  ];
  const dir = tempFolder(t, { 'bringup.json': { hardware_map: 'map.yml' }, 'map.yml': map });
  const speeds = mappedStations(locateProject({ project: dir })).map(({ settings }) => settings.baud);
  assert.deepEqual(speeds, [9600, 57600]);
});
