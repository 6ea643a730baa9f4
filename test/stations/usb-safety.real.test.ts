// What must never happen to a board on USB: the wrong image, an erase, or a reset that nobody asked for.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needs } from '../support/needs';
import { eventually, writeFiles } from '../support/sandbox';
import { buildFiles, ELF, NUCLEO, OPENOCD_RUNNER, openDesk } from './support/desk';
import { assertAt, crashOf } from './support/lab';
import { startNrf52 } from './support/nrf52/chip';
import { DebugUnit } from './support/nrf52/debug-unit';
import { buildPortable, PORTABLE } from './support/portable';
import { armScanChain, startJtagProbe } from './support/probes';
import { CORTEX_M_TARGET, jtagAdapter, NRF52_FLASH, serveUart } from './support/real-servers';
import { BRIDGE, J_LINK, ST_LINK } from './support/usb-tree';

const BOARD = needs('openocd', 'qemu-system-arm', 'arm-none-eabi-gcc', 'socat', 'stty');
const BRIEFLY = { expect_timeout_s: 0.1 };
const DK = {
  board: 'nrf52840dk/nrf52840',
  runners: ['nrfutil', 'jlink'],
  args: { jlink: ['--device=nRF52840_xxAA'] },
};
const printing = (text) => `#!/bin/sh\necho "$@" >> "$0.calls"\necho '${text}'\n`;
const flash = (desk, station) => desk.server.call('station_flash', { station, firmware_path: ELF });

test('a board that nothing identifies is flashed only once it has been named, and is then remembered', async (t) => {
  const desk = openDesk(t, NUCLEO);
  desk.install('STM32_Programmer_CLI');
  await desk.plug('1-1', { ...ST_LINK, serial: '066DFF3134' });
  await desk.plug('1-2', { ...ST_LINK, serial: '0670FF5555', drive: 'NODE_L476RG' });
  const asked = await desk.run();
  assert.deepEqual([asked.code, asked.candidates, desk.calls()], ['UNKNOWN_STATION', ['usb-066DFF3134'], []]);

  await desk.run({ station: 'usb-066DFF3134', ...BRIEFLY });
  assert.equal((await desk.run(BRIEFLY)).station, 'usb-066DFF3134');

  writeFiles(desk.dir, buildFiles(desk.dir, { ...NUCLEO, board: 'nucleo_g071rb/stm32g071xx' }));
  assert.deepEqual([(await desk.run()).code, desk.calls().length], ['UNKNOWN_STATION', 2]);
  writeFiles(desk.dir, buildFiles(desk.dir, { ...NUCLEO, board: 'nucleo_l476rg/stm32l476xx' }));
  assert.equal((await desk.run(BRIEFLY)).station, 'usb-0670FF5555');
});

test('a bridge is remembered with its socket, since others have its serial number', async (t) => {
  const desk = openDesk(t, { board: 'esp32_devkitc/esp32/procpu', runners: ['esp32'] });
  desk.install('esptool');
  const unplug = await desk.plug('1-1', BRIDGE);
  assert.deepEqual((await desk.run()).candidates, ['usb-0001']);
  await flash(desk, 'usb-0001');
  assert.equal((await desk.run(BRIEFLY)).station, 'usb-0001');
  unplug();
  await desk.plug('1-2', BRIDGE);
  assert.deepEqual([(await desk.run()).code, desk.calls().length], ['UNKNOWN_STATION', 2]);
});

test('a Nordic kit is known by what nrfutil lists, and a Pico in its bootloader by its chip', async (t) => {
  const desk = openDesk(t, DK);
  const devices = [
    { serialNumber: '001057700001', devkit: { boardVersion: 'PCA10156' } },
    { serialNumber: '001050200002', devkit: { boardVersion: 'PCA10056' } },
  ];
  writeFiles(desk.dir, {
    'bin/nrfutil': printing(JSON.stringify({ type: 'task_end', data: { data: { devices } } })),
  });
  await desk.plug('1-1', { ...J_LINK, serial: '001057700001' });
  await desk.plug('1-2', { ...J_LINK, serial: '001050200002' });
  assert.equal((await desk.run(BRIEFLY)).station, 'usb-001050200002');

  await desk.plug('1-3', { idVendor: '2e8a', idProduct: '0003', product: 'RP2 Boot' });
  writeFiles(desk.dir, buildFiles(desk.dir, { board: 'xiao_ble/nrf52840', runners: ['uf2'] }));
  assert.equal((await desk.run()).code, 'UNKNOWN_STATION');
  writeFiles(desk.dir, buildFiles(desk.dir, { board: 'rpi_pico/rp2040', runners: ['uf2'] }));
  assert.equal((await desk.run(BRIEFLY)).station, 'usb-1-3');
});

test('J-Link is started on a Nordic chip only once nrfutil has found it open', async (t) => {
  const desk = openDesk(t, DK);
  const station = 'usb-000683111111';
  await desk.plug('1-1', { ...J_LINK, serial: '000683111111' });
  writeFiles(desk.dir, {
    'bin/JLinkExe': printing(''),
    'bin/JLinkGDBServerCLExe': printing('no probe'),
    'bin/JLinkGDBServerCLExe.calls': '',
  });
  const starts = () => readFileSync(join(desk.dir, 'bin/JLinkGDBServerCLExe.calls'), 'utf8');
  const unasked = await flash(desk, station);
  assert.deepEqual([unasked.code, desk.calls()], ['FLASHER_NOT_FOUND', []]);
  assert.match(unasked.error, /J-Link would erase the nRF52840_xxAA if it is protected; install nrfutil/);

  const connectWith = (answer) => {
    writeFiles(desk.dir, { 'bin/nrfutil': printing(answer) });
    return desk.server.call('station_connect', { station });
  };
  writeFiles(desk.dir, { 'bin/nrfutil': printing('') });
  await flash(desk, station);
  const locked = await connectWith('access status: Debug access is currently disabled (status value: All)');
  const unknown = await connectWith('Error: Subcommand nrfutil-device not found');
  assert.deepEqual([locked.code, unknown.code, starts()], ['TARGET_LOCKED', 'STATION_UNREACHABLE', '']);
  await connectWith('access status: Debug access is enabled (status value: None)');
  assert.match(starts(), /-select usb=683111111 -if swd -device nRF52840_xxAA/);
  assert.match(
    readFileSync(join(desk.dir, 'bin/nrfutil.calls'), 'utf8'),
    /^device protection-get --serial-number 683111111$/m,
  );
});

test('J-Link flashes an STM32 only by choice, and an erase of its own is reported', async (t) => {
  const stations = {
    chosen: { usb: { serial: '801000001' }, runner: 'jlink' },
    plain: { usb: { serial: '801000001' } },
  };
  const desk = openDesk(t, { ...NUCLEO, args: { jlink: ['--device=STM32F411RE'] } }, { stations });
  desk.install('JLinkExe');
  await desk.plug('1-1', { ...J_LINK, serial: '000801000001' });
  assert.match((await flash(desk, 'plain')).error, /would erase the STM32F411RE .* set runner: jlink/);
  writeFiles(desk.dir, { 'bin/west.js': "console.log('Device will be unsecured now.')" });
  const { code, error } = await flash(desk, 'chosen');
  assert.deepEqual([code, desk.calls().length], ['TARGET_LOCKED', 1]);
  assert.match(error, /J-Link has unlocked it, which erased all of it/);
});

/** Real OpenOCD on the modelled chip, with `more` at the end of the board's script. */
async function openBoard(t, more, args = {}) {
  const chip = await startNrf52(t);
  const bus = new DebugUnit(chip);
  const probe = await startJtagProbe(t, () => armScanChain(bus));
  const desk = openDesk(t, { ...DK, runners: ['nrfutil', 'openocd'], args }, undefined, process.env.PATH);
  const script = [jtagAdapter(probe), ...CORTEX_M_TARGET, NRF52_FLASH, ...more].join('\n');
  writeFiles(desk.dir, { 'bin/west.js': OPENOCD_RUNNER, 'build/board/support/openocd.cfg': script });
  await desk.plug('1-2', { ...J_LINK, serial: '000683111111' }, ['ttyACM0'], await serveUart(t, chip));
  buildPortable(join(desk.dir, ELF), 'nrf52', { flags: ['-DORDER=1'] });
  const ok = (name) => desk.server.call(`station_${name}`, { station: 'usb-000683111111' });
  return { ...desk, chip, probe, ok };
}

test('a script that adds a reset to init does not cost the crash', BOARD, async (t) => {
  const board = await openBoard(t, ['rename init old_init', 'proc init {} { old_init; reset halt }']);
  const crash = await board.run({ expect: ['never'], expect_timeout_s: 60 });
  assert.equal(crash.verdict, 'crashed', crash.error);
  await eventually(() => !board.probe.client);
  const { resets } = board.chip;
  assertAt((await crashOf(board)).fault.own_frame, PORTABLE, 'fault: trip');
  assert.equal(board.chip.resets, resets);
});

test(
  'a chip that answers only under reset is reached so after a flash, and at no other time',
  BOARD,
  async (t) => {
    const sleeps = 'if {[llength [info commands real_init]]} {error {the chip sleeps}}';
    const board = await openBoard(t, [sleeps]);
    const crash = await board.run({ expect: ['never'], expect_timeout_s: 60 });
    assert.deepEqual([crash.verdict, crash.image_checked], ['crashed', true], crash.error);
    await eventually(() => !board.probe.client);
    assert.match((await board.ok('connect')).output, /the chip sleeps/);
  },
);

test('doctor tries each part of a station, and leaves the target as it is', BOARD, async (t) => {
  const board = await openBoard(t, ['rename init old_init', 'proc init {} { old_init; reset halt }']);
  const examine = async () => {
    const { checks } = await board.server.call('doctor', { station: 'usb-000683111111' });
    return Object.fromEntries(checks.map((check) => [check.name, check]));
  };
  const fresh = await examine();
  assert.match(fresh.probe.detail, /^J-Link, 1366:1051 in socket 1-2/);
  assert.equal(fresh.board.detail, 'nrf52840dk, known by its serial number');
  assert.match(fresh.ports.detail, /console is \S+ttyACM0$/);
  assert.match(fresh.debug_server.fix, /^Flash it once/);

  await board.run({ expect: ['never'], expect_timeout_s: 60 });
  await eventually(() => !board.probe.client);
  const { resets } = board.chip;
  const { debug_server, chip, read } = await examine();
  assert.deepEqual(
    [debug_server.detail, chip.detail],
    ['It answers, and the core runs.', 'Cortex-M4, part 0x4c4 of Arm'],
  );
  assert.match(read.detail, /^PC is 0x\w{8}, and 0x\w{8} holds 0x\w{8}\.$/);
  await eventually(() => !board.probe.client);
  assert.equal(board.chip.resets, resets);

  board.probe.unplug();
  const broken = await examine();
  assert.deepEqual([broken.debug_server.ok, broken.chip], [false, undefined]);
  assert.match(broken.debug_server.output, /^Error: /m);
});

test('the core that the board names gets the debugger', BOARD, async (t) => {
  // No debugger can talk to the first target, to which OpenOCD would give the port.
  const first = `target create chip.cpu0 cortex_m -dap chip.dap -ap-num 3 -defer-examine
chip.cpu0 configure -event reset-assert list
target create chip.cpu `;
  for (const option of ['--target-handle=_CHIPNAME.cpu', '--gdb-client-port=3334']) {
    const board = await openBoard(t, [], { openocd: [option] });
    const path = join(board.dir, 'build/board/support/openocd.cfg');
    writeFiles(board.dir, {
      'build/board/support/openocd.cfg': readFileSync(path, 'utf8').replace('target create chip.cpu ', first),
    });
    const crash = await board.run({ expect: ['never'], expect_timeout_s: 60 });
    assert.deepEqual(
      [crash.verdict, crash.image_checked],
      ['crashed', true],
      `${crash.error} ${crash.output}`,
    );
  }
});
