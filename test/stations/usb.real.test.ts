// Boards on a modelled USB tree. Real west runs in usb-zephyr.real.test.ts; here a stand-in starts real OpenOCD as its runner does.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { fromPyserial } from '../../src/system/usb';
import { startHttp } from '../mcp/support/http';
import { startServer } from '../support/client';
import { needs } from '../support/needs';
import { eventually, tempFolder, writeFiles } from '../support/sandbox';
import { ELF, NUCLEO, OPENOCD_RUNNER, openDesk } from './support/desk';
import { assertAt, crashOf, serve } from './support/lab';
import { startNrf52 } from './support/nrf52/chip';
import { DebugUnit } from './support/nrf52/debug-unit';
import { buildPortable, greeting, PORTABLE } from './support/portable';
import { armScanChain, startJtagProbe } from './support/probes';
import { CORTEX_M_TARGET, jtagAdapter, NRF52_FLASH, serveUart } from './support/real-servers';
import { BRIDGE, J_LINK, MOUSE, NUCLEO_F411RE, PICO_PROBE, ST_LINK, usbTree } from './support/usb-tree';

const BOARD = needs('openocd', 'qemu-system-arm', 'arm-none-eabi-gcc', 'socat', 'stty');

test('probes and bridges are listed, and a configured or mapped one only once', async (t) => {
  const config = {
    builtin_stations: true,
    hardware_map: 'map.yml',
    stations: { desk: { board: 'nucleo_f411re', usb: { serial: '066DFF' } } },
  };
  const desk = openDesk(t, NUCLEO, config);
  writeFiles(desk.dir, {
    'map.yml': `- { connected: true, id: "000683111111", platform: nrf52840dk/nrf52840, product: J-Link, runner: nrfjprog, serial: /dev/ttyACM7 }
- { connected: false, id: "000683222222", platform: unknown, product: J-Link, runner: unknown, serial: null }`,
  });
  await desk.plug('1-1', { ...ST_LINK, serial: '066DFF3134' }, ['ttyACM0']);
  await desk.plug('1-2', { ...J_LINK, serial: '000683111111' }, ['ttyACM2', 'ttyACM1']);
  await desk.plug('1-3.1', BRIDGE, ['ttyUSB0']);
  await desk.plug('1-3.2', BRIDGE, ['ttyUSB1']);
  await desk.plug('1-4', { ...PICO_PROBE, serial: 'E66; shutdown', product: 'CMSIS-DAP\x1b[2J' });
  await desk.plug('1-5', MOUSE);
  const { stations } = await desk.server.call('list_stations');
  assert.deepEqual(
    stations.map(({ name, source, board, capabilities }) => [
      name,
      source,
      board,
      capabilities.includes('cpu'),
    ]),
    [
      ['desk', 'config', 'nucleo_f411re', true],
      ['usb-000683111111', 'usb', 'nrf52840dk/nrf52840', true],
      ['qemu', 'built_in', 'qemu_cortex_m3', true],
      ['host', 'built_in', 'native_sim', false],
      ['usb-1-3.1', 'usb', null, false],
      ['usb-1-3.2', 'usb', null, false],
      ['usb-1-4', 'usb', null, true],
    ],
  );
  assert.equal(stations.at(-1).description, 'Raspberry Pi CMSIS-DAP2J');

  desk.install('pyocd');
  const lines = (await desk.server.call('doctor')).checks.filter(({ name }) => name.startsWith('usb '));
  assert.deepEqual(
    lines.map(({ ok }) => ok),
    [true, true, true, true, true],
  );
  assert.match(lines[1].detail, /SEGGER J-Link, .*ttyACM2; can be flashed by pyocd$/);
});

test("elsewhere, pyserial's ports are grouped into devices", needs('python3'), (t) => {
  // A probe with two ports, beside a port that is not on USB.
  const dir = tempFolder(t, {
    'bin/python3': '#!/bin/sh\ncd "$(dirname "$0")" && exec python3 -c "$3"\n',
    'bin/serial/tools/list_ports.py': `from types import SimpleNamespace as Port
link = dict(vid=0x1366, pid=0x1051, serial_number='001050000001', product=None, description='JLink CDC UART Port')
comports = lambda: [
    Port(device='COM1', vid=None),
    Port(device='COM9', location='1-3:x.2', **link),
    Port(device='COM10', location='1-3:x.0', **link),
]`,
    'bin/serial/__init__.py': '',
  });
  const [{ vendor, product, serial, location, ports }, ...others] = fromPyserial([join(dir, 'bin')]);
  assert.deepEqual(
    [vendor, product, serial, location, ports, others],
    ['1366', '1051', '001050000001', '1-3', ['COM10', 'COM9'], []],
  );
});

test('a config hides the built-in stations, and HTTP hides USB, until builtin_stations is set', async (t) => {
  const usb = usbTree(t);
  await usb.plug('1-1', { ...ST_LINK, serial: '066DFF3134' });
  const namesWith = async (config) => {
    const dir = tempFolder(t, { 'bringup.json': config });
    const servers = [startServer(t, dir, { env: usb.env }), await startHttp(t, { dir, env: usb.env })];
    const lists = await Promise.all(servers.map(({ call }) => call('list_stations', {})));
    return lists.map(({ stations }) => stations.map(({ name }) => name).join(' '));
  };
  const stations = { pc: { host: {} } };
  const all = 'pc qemu host usb-066DFF3134';
  assert.deepEqual(await namesWith({}), ['qemu host usb-066DFF3134', 'qemu host']);
  assert.deepEqual(await namesWith({ stations }), ['pc', 'pc']);
  assert.deepEqual(await namesWith({ stations, builtin_stations: true }), [all, all]);
});

test('the one board that fits is taken, and several are listed with their config', async (t) => {
  const desk = openDesk(t, NUCLEO);
  await desk.plug('1-2', { ...J_LINK, serial: '000683111111' });
  assert.match(
    (await desk.run()).error,
    /No station has the board nucleo_f411re.*usb-000683111111 \(SEGGER J-Link\)/,
  );

  await desk.plug('1-1', { ...NUCLEO_F411RE, serial: '066DFF3134' });
  const lacking = await desk.run();
  assert.deepEqual([lacking.code, lacking.station], ['FLASHER_NOT_FOUND', 'usb-066DFF3134']);
  assert.match(lacking.error, /stm32cubeprogrammer \(ST's STM32CubeProgrammer\), openocd/);

  await desk.plug('1-3', { ...NUCLEO_F411RE, serial: '0670FF5555' });
  const { code, error, candidates } = await desk.run();
  assert.deepEqual([code, candidates], ['UNKNOWN_STATION', ['usb-066DFF3134', 'usb-0670FF5555']]);
  assert.match(error, /desk: \{ board: "nucleo_f411re\/stm32f411xe", usb: \{ serial: "0670FF5555" \} \}/);

  desk.install('STM32_Programmer_CLI');
  writeFiles(desk.dir, {
    'bringup.yaml': 'stations:\n  desk: { board: nucleo_f411re, usb: { serial: "0670FF" } }\n',
  });
  assert.equal((await desk.run({ expect_timeout_s: 0.1 })).station, 'desk');
  assert.deepEqual(desk.calls(), [['-r', 'stm32cubeprogrammer', '--tool-opt=sn=0670FF5555']]);
});

test("a flasher's refusal names its cure, and a board that is pulled out ends the flash", async (t) => {
  const desk = openDesk(t, NUCLEO);
  desk.install('STM32_Programmer_CLI');
  const unplug = await desk.plug('1-1', { ...NUCLEO_F411RE, serial: '066DFF3134' });
  for (const [output, code, cure] of [
    [
      'Error: libusb_open() failed with LIBUSB_ERROR_ACCESS',
      'COMMAND_FAILED',
      /ATTRS\{idVendor\}=="0483", TAG\+="uaccess"/,
    ],
    [
      'Error: stm32x device protected\\nInfo : Device Security Bit Set',
      'TARGET_LOCKED',
      /erases all of it, which bringup never does/,
    ],
  ]) {
    writeFiles(desk.dir, { 'bin/west.js': `console.log('${output}'); process.exit(1)` });
    const result = await desk.run();
    assert.deepEqual([result.code, result.verdict], [code, null]);
    assert.match(result.error, cure);
  }
  writeFiles(desk.dir, { 'bin/west.js': 'setInterval(Date, 1000)' });
  const stuck = desk.run();
  await eventually(() => desk.calls().length === 3);
  unplug();
  assert.match((await stuck).error, /066DFF3134 is not plugged in/);
});

test(
  'a port that the flasher shares is left alone meanwhile, and has the speed of the build',
  needs('socat', 'stty'),
  async (t) => {
    const dts =
      '/ { chosen { zephyr,console = &uart0; }; soc { uart0: uart@0 { current-speed = < 0x12480 >; }; }; };'.replace(
        /([{;]) /g,
        '$1\n',
      );
    const desk = openDesk(
      t,
      { board: 'esp32_devkitc/esp32/procpu', runners: ['esp32'], dts },
      undefined,
      process.env.PATH,
    );
    desk.install('esptool');
    const heard = [];
    const esp = createServer((socket) =>
      socket.on('data', (bytes) => {
        heard.push(String(bytes));
        if (heard.length === 1) socket.write('reply');
        else setTimeout(() => socket.write('hello\n'), 1000);
      }),
    );
    await desk.plug('1-1', BRIDGE, ['ttyUSB0'], await serve(t, esp));
    const port = join(desk.root, 'dev/ttyUSB0');
    writeFiles(desk.dir, {
      'bin/west.js': `const fs = require('node:fs');
      const stty = (...args) => String(require('node:child_process').execFileSync('stty', ['-F', process.argv.at(-1), ...args]));
      stty('921600', 'raw', '-echo');
      const port = fs.openSync(process.argv.at(-1), 'r+');
      fs.writeSync(port, 'sync');
      setTimeout(() => {
        if (fs.readSync(port, Buffer.alloc(9)) !== 5 || stty('speed') !== '921600\\n') process.exit(1);
        fs.writeSync(port, 'reset');
      }, 300);`,
    });
    writeFiles(desk.dir, { 'build/zephyr/zephyr.dts': dts.replace('0x12480', '0xe100') });
    await desk.server.call('station_acquire', { station: 'usb-0001', session_id: 'mine' });
    await desk.server.call('station_console', { station: 'usb-0001' });
    const result = await desk.run({ station: 'usb-0001' });
    assert.deepEqual(
      [result.verdict, result.image_checked, result.console],
      ['passed', false, 'hello\n'],
      result.error,
    );
    assert.deepEqual([desk.calls(), heard], [[['-r', 'esp32', '--esp-device', port]], ['sync', 'reset']]);
    assert.equal(String(execFileSync('stty', ['-F', port, 'speed'])), '57600\n');
  },
);

test(
  'a board runs with no config through a debug server of our own, also after it was unplugged',
  BOARD,
  async (t) => {
    const chip = await startNrf52(t);
    const bus = new DebugUnit(chip);
    const probe = await startJtagProbe(t, () => armScanChain(bus));
    const desk = openDesk(
      t,
      { board: 'nrf52840dk/nrf52840', runners: ['nrfutil', 'openocd'] },
      undefined,
      process.env.PATH,
    );
    // Like Zephyr's scripts for many boards, this one resets the chip for each client.
    const script = [
      jtagAdapter(probe),
      ...CORTEX_M_TARGET,
      NRF52_FLASH,
      'chip.cpu configure -event gdb-attach { reset halt }',
    ];
    writeFiles(desk.dir, {
      'bin/west.js': OPENOCD_RUNNER,
      'build/board/support/openocd.cfg': script.join('\n'),
    });
    const uart = await serveUart(t, chip);
    const plug = () =>
      probe.plugIn() && desk.plug('1-2', { ...J_LINK, serial: '000683111111' }, ['ttyACM0'], uart);
    const build = (...flags) => buildPortable(join(desk.dir, ELF), 'nrf52', { flags });
    const unplug = await plug();

    build(greeting('first'));
    const endless = desk.run({ expect: ['never'], expect_timeout_s: 3600, background: true });
    await eventually(async () =>
      (await desk.server.call('build_log', { build_id: (await endless).build_id })).text.includes('first'),
    );
    probe.unplug();
    unplug();
    const ended = await desk.server.call('build_status', { build_id: 'last', wait_s: 60 });
    assert.deepEqual([ended.code, ended.verdict], ['STATION_UNREACHABLE', null]);
    assert.match(ended.error, /is not plugged in/);

    await plug();
    build('-DORDER=1');
    const crash = await desk.run({ expect: ['never'], expect_timeout_s: 60 });
    assert.deepEqual(
      [crash.verdict, crash.image_checked, crash.console],
      ['crashed', true, 'hello\n'],
      crash.error,
    );
    await eventually(() => !probe.client);

    const { resets } = chip;
    const ok = (name) => desk.server.call(`station_${name}`, { station: 'usb-000683111111' });
    assertAt((await crashOf({ ok })).fault.own_frame, PORTABLE, 'fault: trip');
    assert.deepEqual([chip.resets, probe.fights, chip.massErases], [resets, 0, 0]);
  },
);
