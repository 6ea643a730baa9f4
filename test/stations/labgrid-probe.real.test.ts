// A place's debug probe: real debug servers behind ssh, on the modelled nRF52840.
import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { needs, needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { nrf52840dk } from '../support/real-zephyr';
import { eventually, FIXTURES, tempFolder, writeFiles } from '../support/sandbox';
import { assertAt } from './support/lab';
import { testInLabs } from './support/labgrid/lab';
import { startNrf52 } from './support/nrf52/chip';
import { DebugUnit } from './support/nrf52/debug-unit';
import { buildPortable, PORTABLE } from './support/portable';
import { armScanChain, startJtagProbe, startRemoteProbe } from './support/probes';
import {
  CORTEX_M_TARGET,
  jtagAdapter,
  NRF52_FLASH,
  PYOCD_PATIENCE,
  PYOCDS,
  serveUart,
} from './support/real-servers';

const PROGRAMS = needs('openocd', 'qemu-system-arm', 'arm-none-eabi-gcc', 'gdb-multiarch', 'socat', 'setsid');
const J_LINK = { host: '127.0.0.1', busnum: 1, devnum: 2, path: '1-2', vendor_id: 0x1366, model_id: 0x1015 };
/** A shell that read this as code would leave a file behind. */
const AWKWARD = "it's $(touch made) `touch made`; a board";

/** A folder as Zephyr leaves it, for a board with this runner. */
function buildFor(dir, runner, args, flags = []) {
  const runners = {
    runners: ['jlink', runner],
    'debug-runner': 'jlink',
    config: { board_dir: join(dir, AWKWARD), elf_file: 'zephyr.elf', openocd: PORTABLE },
    args: { [runner]: args },
  };
  writeFiles(dir, { 'build/CMakeCache.txt': '', 'build/zephyr/runners.yaml': runners });
  return buildPortable(join(dir, 'build/zephyr/zephyr.elf'), 'nrf52', { flags });
}

const run = (server, firmware_path, more = {}) =>
  server.call('run_firmware', {
    firmware_path,
    station: 'rack',
    expect: ['hello'],
    expect_timeout_s: 120,
    ...more,
  });

testInLabs('OpenOCD runs on an isolated exporter', PROGRAMS, async (t, startLab) => {
  const chip = await startNrf52(t);
  const bus = new DebugUnit(chip);
  const probe = await startJtagProbe(t, () => armScanChain(bus));
  const far = tempFolder(t);
  const place = { name: 'one', tags: {}, uart: await serveUart(t, chip), probe: J_LINK };
  const lab = await startLab([place], { isIsolated: true, farEnv: { TMPDIR: far, BRINGUP_USB_ROOT: far } });
  const { dir, server, ok, fails, keeperOf } = lab.open(
    t,
    { place: 'one' },
    {},
    {
      // Only the copy on the far side lies under a folder named files.
      [`${AWKWARD}/support/openocd.cfg`]: `if {![string match files/* [info script]]} { shutdown }
      if {[file exists made] || $note ne {${AWKWARD}}} { shutdown }\n${jtagAdapter(probe)}\nsource [find chip.cfg]`,
      [`${AWKWARD}/support/chip.cfg`]: [...CORTEX_M_TARGET, NRF52_FLASH].join('\n'),
    },
  );
  writeFiles(dir, { [`${AWKWARD}/support/note.cfg`]: `set note {${AWKWARD}}` });
  const scripts = ['note', 'openocd'].map((name) => `--config=${join(dir, AWKWARD, `support/${name}.cfg`)}`);
  const build = (flags) =>
    buildFor(dir, 'openocd', [...scripts, `--cmd-pre-init=if {{${AWKWARD}} ne $note} shutdown`], flags);

  const crash = await run(server, build(['-DORDER=1']), { expect: ['never'] });
  assert.deepEqual([crash.verdict, crash.image_checked], ['crashed', true], `${crash.error} ${crash.output}`);
  assertAt(crash.fault.own_frame, PORTABLE, 'fault: trip');
  assert.deepEqual([probe.client, readdirSync(far), await lab.holders()], [undefined, [], []]);

  await ok('acquire', { session_id: 'me' });
  await fails('registers', {}, 'STATION_UNREACHABLE', /Flash one first/);
  const passed = await run(server, build([]));
  assert.deepEqual([passed.verdict, passed.console], ['passed', 'hello\n'], passed.error);
  await ok('console', { send: 'abc' });
  await eventually(() => String(Buffer.from(chip.peripherals.input)) === 'abc\n');
  process.kill(keeperOf('rack').pid, 'SIGKILL');
  await eventually(() => !probe.client && readdirSync(far).length === 0);
  assert.equal((await ok('memory_read', { address: 'order' })).data, '00000000');
  const { stops } = await ok('run_to', {
    break_at: 'scale',
    restart: true,
    expressions: ['motor.limit'],
    timeout_s: 120,
  });
  assert.deepEqual([stops[0].locals.round, stops[0].values], [0, { 'motor.limit': 100 }]);
  await ok('release');
  assert.deepEqual([probe.client, probe.fights], [undefined, 0]);
});

const PYOCD = { skip: PROGRAMS.skip || (PYOCDS.length === 0 && 'BRINGUP_PYOCD is not set') };

testInLabs("pyOCD is told the probe's serial number, and never runs without", PYOCD, async (t, startLab) => {
  const chip = await startNrf52(t);
  const probe = await startRemoteProbe(t, new DebugUnit(chip));
  const far = tempFolder(t);
  const farEnv = { BRINGUP_USB_ROOT: far, PATH: `${dirname(PYOCDS[0])}:${process.env.PATH}` };
  const lab = await startLab([{ name: 'one', tags: {}, uart: await serveUart(t, chip), probe: J_LINK }], {
    farEnv,
  });
  const { dir, server, ok } = lab.open(t, { place: 'one' });
  const elf = buildFor(dir, 'pyocd', ['--target=nrf52840']);
  assert.equal((await run(server, elf)).code, 'FLASHER_NOT_FOUND');
  // pyOCD takes this serial number for the address of a probe on the network.
  writeFiles(far, { 'sys/bus/usb/devices/1-2/serial': `remote:${probe.host}:${probe.port}\n` });
  await ok('acquire', { session_id: 'me' });
  const { verdict, image_checked, error, output } = await run(server, elf);
  assert.deepEqual([verdict, image_checked], ['passed', true], `${error} ${output}`);
  // pyOCD resumes the core when a client leaves, so it is ended first.
  await ok('halt');
  await ok('release');
  assert.deepEqual([probe.client, chip.halted], [undefined, true]);
});

testInLabs(
  'one call builds a Zephyr app, queues for a place and runs it there',
  { skip: PYOCD.skip || needsZephyr.skip },
  async (t, startLab) => {
    const chip = await startNrf52(t);
    const probe = await startRemoteProbe(t, new DebugUnit(chip));
    const far = tempFolder(t, {
      'sys/bus/usb/devices/1-2/serial': `remote:${probe.host}:${probe.port}\n`,
      'pyocd.yaml': PYOCD_PATIENCE,
    });
    const PATH = `${dirname(PYOCDS[0])}:${process.env.PATH}`;
    const tags = { board: 'nrf52840dk' };
    const place = { name: 'one', tags, uart: await serveUart(t, chip), probe: J_LINK };
    const lab = await startLab([place], { farEnv: { BRINGUP_USB_ROOT: far, PYOCD_PROJECT_DIR: far, PATH } });
    const { dir, connect } = lab.open(t, { tags }, { runner: 'pyocd' });
    cpSync(join(FIXTURES, 'apps'), join(dir, 'apps'), { recursive: true });
    const { server } = connect({ env: { ...lab.env, ZEPHYR_WORKSPACE } });
    const { verdict, image_checked, console, error, output } = await server.call('run_firmware', {
      app: 'hello',
      board: await nrf52840dk(server),
      station: 'rack',
      expect: ['tick 3'],
      expect_timeout_s: 120,
    });
    assert.deepEqual([verdict, image_checked], ['passed', true], `${error} ${output}`);
    assert.match(console, /^\*\*\* Booting Zephyr.*\nhello from nrf52840dk/);
    await lab.untilFree();

    const [places, access] = (await server.call('doctor', { station: 'rack' })).checks.slice(-2);
    assert.deepEqual([places.detail, access.name, access.ok], ['one (free)', 'access', false]);
  },
);
