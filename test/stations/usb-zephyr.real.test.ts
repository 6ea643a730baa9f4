// Real Zephyr and real west, on modelled hardware.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { hasModule, nrf52840dk, realProject } from '../support/real-zephyr';
import { tempFolder, writeFiles } from '../support/sandbox';
import { assertAt, endKeepersAfter } from './support/lab';
import { startNrf52 } from './support/nrf52/chip';
import { DebugUnit } from './support/nrf52/debug-unit';
import { startRemoteProbe } from './support/probes';
import { PYOCD_PATIENCE, PYOCDS, serveUart, startOpenOcdBoard } from './support/real-servers';
import { BRIDGE, J_LINK, NUCLEO_F411RE, PICO_PROBE, usbTree } from './support/usb-tree';

const PYOCD = { skip: needsZephyr.skip || (PYOCDS.length === 0 && 'BRINGUP_PYOCD is not set') };

function openDesk(t, programFolder) {
  const usb = usbTree(t);
  const PYOCD_PROJECT_DIR = tempFolder(t, { 'pyocd.yaml': PYOCD_PATIENCE });
  const project = realProject(t, {
    env: { ...usb.env, PYOCD_PROJECT_DIR, PATH: [programFolder, process.env.PATH].join(delimiter) },
  });
  endKeepersAfter(t, project.dir);
  return { ...usb, ...project };
}

test('real Zephyr: an nRF52840 DK runs with no config, through west flash and pyOCD', PYOCD, async (t) => {
  const chip = await startNrf52(t);
  const probe = await startRemoteProbe(t, new DebugUnit(chip));
  const { dir, server, plug } = openDesk(t, dirname(PYOCDS[0]));
  // pyOCD takes this serial number for the address of a probe on the network.
  const device = { ...J_LINK, serial: `remote:${probe.host}:${probe.port}` };
  const uart = await serveUart(t, chip);
  let unplug = await plug('1-2', device, ['ttyACM0'], uart);
  const board = await nrf52840dk(server);
  const run = (args) =>
    server.call('run_firmware', { app: 'hello', board, expect: ['tick 3'], expect_timeout_s: 120, ...args });
  const assertPasses = async (args = {}) => {
    const { verdict, image_checked, console, error, output } = await run(args);
    assert.deepEqual([verdict, image_checked], ['passed', true], `${error} ${output}`);
    assert.match(console, /^\*\*\* Booting Zephyr.*\nhello from nrf52840dk/);
  };

  // This serial number tells no board, so the station is named once.
  const [station] = (await run()).candidates;
  await t.test('run 1', () => assertPasses({ station }));
  for (const round of [2, 3]) await t.test(`run ${round}`, () => assertPasses());

  await t.test('a planted crash comes back with its line', async () => {
    const { verdict, fault, error } = await run({ app: 'faults', extra_args: '-DCONFIG_FAULT=1' });
    assert.equal(verdict, 'crashed', error);
    assertAt(fault.own_frame, join(dir, 'apps/faults/src/main.c'), 'fault: divide');
  });

  await t.test('unplugging in mid-flash is an error, and the next run works', async () => {
    chip.once('erase', () => {
      probe.unplug();
      unplug();
    });
    assert.match((await run()).error, /is not plugged in/);
    probe.plugIn();
    unplug = await plug('1-2', device, ['ttyACM1'], uart);
    await assertPasses();
  });

  await t.test('a protected chip is named, and not erased', async () => {
    chip.isProtected = true;
    assert.deepEqual([(await run()).code, chip.massErases], ['TARGET_LOCKED', 0]);
  });
  assert.equal(probe.fights, 0);
});

test(
  'real Zephyr: a sysbuild with MCUboot is flashed whole, and a wrong key is named',
  hasModule('bootloader/mcuboot'),
  async (t) => {
    const { station } = await startOpenOcdBoard(t);
    const { dir, server } = openDesk(t, '');
    const board = await nrf52840dk(server);
    writeFiles(dir, {
      'bringup.json': { stations: { desk: { ...station, board, start_timeout: 120 } } },
      'apps/hello/sysbuild.conf': 'SB_CONFIG_BOOTLOADER_MCUBOOT=y\n',
    });
    const expect = ['Jumping to the first image slot', 'tick 3'];
    const result = await server.call('run_firmware', {
      app: 'hello',
      station: 'desk',
      sysbuild: true,
      expect,
      expect_timeout_s: 120,
    });
    assert.deepEqual([result.verdict, result.image_checked], ['passed', true], result.error);
    const { images } = await server.call('station_flash', { station: 'desk', build_id: 'last' });
    assert.deepEqual(
      images.map((path) => path.split('/').slice(-3).join('/')),
      ['mcuboot/zephyr/zephyr.elf', 'hello/zephyr/zephyr.signed.hex'],
    );

    const signed = images[1].replace('.hex', '.bin');
    const again = await server.call('run_firmware', {
      firmware_path: signed,
      station: 'desk',
      expect,
      expect_timeout_s: 120,
    });
    assert.equal(again.verdict, 'passed', again.error);

    const bytes = readFileSync(signed);
    writeFiles(dir, { 'forged.bin': bytes.fill(1, bytes.length - 8) });
    const forged = await server.call('run_firmware', {
      firmware_path: 'forged.bin',
      address: 0xc000,
      station: 'desk',
      expect: ['Booting'],
    });
    assert.deepEqual([forged.code, forged.verdict], ['IMAGE_NOT_STARTED', null]);
    assert.match(forged.error, /The bootloader refused the image/);
  },
);

const RECORDER = '#!/bin/sh\necho "$@" >> "$0.calls"\n';
const BRIEFLY = { expect: ['tick'], expect_timeout_s: 0.1 };

test(
  'real Zephyr: west flash gives STM32CubeProgrammer the unit of a Nucleo F411RE',
  hasModule('modules/hal/stm32', 'boards/st'),
  async (t) => {
    const bin = tempFolder(t, { STM32_Programmer_CLI: RECORDER });
    const { server, plug } = openDesk(t, bin);
    await plug('1-1', { ...NUCLEO_F411RE, serial: '066DFF3134' });
    await plug('1-2', BRIDGE, ['ttyUSB0']);
    const { station, error } = await server.call('run_firmware', {
      app: 'hello',
      board: 'nucleo_f411re',
      ...BRIEFLY,
    });
    assert.equal(station, 'usb-066DFF3134', error);
    assert.match(
      readFileSync(join(bin, 'STM32_Programmer_CLI.calls'), 'utf8'),
      /^--connect port=swd reset=HWrst sn=066DFF3134 --download \S+zephyr.hex --start$/m,
    );
  },
);

/** These two need no compiler or HAL of their own: another board's build gets the runners.yaml that their board.cmake writes. */
const BORROWERS = [
  {
    board: 'esp32_devkitc/esp32/procpu',
    folder: 'espressif/esp32_devkitc',
    args: { esp32: ['--esp-idf-path=/hal', '--esp-app-address=0x1000'], openocd: ['--no-init'] },
    unit: 'usb-0001',
    program: 'esptool',
    commandLine: /^--port \S+\/dev\/ttyUSB0 --baud 921600 .*write-flash .* 0x1000 \S+zephyr.bin\n$/,
  },
  {
    board: 'rpi_pico',
    folder: 'raspberrypi/rpi_pico',
    args: {
      openocd: [
        ...['source [find interface/cmsis-dap.cfg]', 'transport select swd'],
        ...['source [find target/rp2040.cfg]', 'set_adapter_speed_if_not_set 2000'],
      ]
        .flatMap((line) => ['--cmd-pre-init', line])
        .concat('--cmd-load', 'flash write_image erase', '--cmd-verify', 'verify_image'),
    },
    unit: 'usb-E6614103E7',
    program: 'openocd',
    commandLine: /cmsis-dap.cfg.*-c adapter serial E6614103E7 .*-c init .*write_image erase/,
  },
];

test(
  "real Zephyr: west flash gives each board's program its own unit",
  hasModule('modules/hal/nordic', 'boards/nordic'),
  async (t) => {
    const bin = tempFolder(t, { nrfutil: RECORDER, esptool: RECORDER, openocd: RECORDER });
    const callsOf = (program) => readFileSync(join(bin, `${program}.calls`), 'utf8');
    const { dir, server, plug } = openDesk(t, bin);
    const unplug = await plug('1-1', { ...J_LINK, serial: '000683123456' });
    await plug('1-2', BRIDGE, ['ttyUSB0']);
    const board = 'nrf52840dk/nrf52840';
    const built = await server.call('build', { app: 'hello', board });
    const first = await server.call('run_firmware', { app: 'hello', board, ...BRIEFLY });
    assert.equal(first.station, 'usb-000683123456', first.error);
    assert.match(callsOf('nrfutil'), /x-execute-batch .*--serial-number 683123456$/m);

    await unplug();
    await plug('1-3', { ...PICO_PROBE, serial: 'E6614103E7' });
    for (const { board, folder, args, unit, program, commandLine } of BORROWERS) {
      cpSync(dirname(dirname(built.artifact_path)), join(dir, program), { recursive: true });
      const runners = Object.keys(args);
      const files = { elf_file: 'zephyr.elf', bin_file: 'zephyr.bin', hex_file: 'zephyr.hex' };
      const config = `${program}/zephyr/.config`;
      writeFiles(dir, {
        [config]: readFileSync(join(dir, config), 'utf8').replace(
          /(?<=^CONFIG_BOARD_TARGET=).*/m,
          `"${board}"`,
        ),
        [`${program}/zephyr/runners.yaml`]: {
          runners,
          'flash-runner': runners[0],
          'debug-runner': 'openocd',
          config: { board_dir: join(ZEPHYR_WORKSPACE, 'zephyr/boards', folder), ...files },
          args,
        },
      });
      const firmware_path = `${program}/zephyr/zephyr.elf`;
      const run = (more) => server.call('run_firmware', { firmware_path, board, ...BRIEFLY, ...more });
      assert.deepEqual((await run()).candidates, [unit]);
      const { error } = await run({ station: unit });
      assert.match(callsOf(program), commandLine, error);
    }
  },
);
