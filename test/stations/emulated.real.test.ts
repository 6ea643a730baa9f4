// Real Zephyr on the boards that QEMU emulates.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { hasModule, realProject } from '../support/real-zephyr';
import { writeFiles } from '../support/sandbox';
import { endKeepersAfter } from './support/lab';

const RISCV_PREFIX = process.env.BRINGUP_RISCV_PREFIX;
const DIALOGUE = { send: ['demo ping', 'kernel version'], expect: ['pong', 'Zephyr version'] };

function openShellSample(t, env = {}) {
  const { dir, server } = realProject(t, { env });
  endKeepersAfter(t, dir);
  const sample = join(ZEPHYR_WORKSPACE, 'zephyr/samples/subsys/shell/shell_module');
  cpSync(sample, join(dir, 'apps/shell'), { recursive: true });
  const run = (args) =>
    server.call('run_firmware', { app: 'shell', expect_timeout_s: 60, ...DIALOGUE, ...args });
  return { dir, run };
}

const BOARDS = [
  ['qemu_cortex_m3', needsZephyr],
  ['mps2/an385', hasModule('', 'boards/arm/mps2')],
  [
    'qemu_riscv32',
    { skip: needsZephyr.skip || (!RISCV_PREFIX && 'BRINGUP_RISCV_PREFIX is not set') },
    { ZEPHYR_TOOLCHAIN_VARIANT: 'cross-compile', CROSS_COMPILE: RISCV_PREFIX },
  ],
];

for (const [board, options, env] of BOARDS) {
  test(`real Zephyr: the shell sample passes on ${board} with no config`, options, async (t) => {
    const { verdict, station, error } = await openShellSample(t, env).run({ board, hold_s: 1 });
    assert.deepEqual([verdict, station], ['passed', 'qemu'], error);
  });
}

test('real Zephyr: the shell sample passes over RTT', hasModule('modules/debug/segger'), async (t) => {
  const { dir, run } = openShellSample(t);
  const options = ['USE_SEGGER_RTT=y', 'SHELL_BACKEND_RTT=y', 'SHELL_BACKEND_SERIAL=n', 'UART_CONSOLE=n'];
  writeFiles(dir, {
    'bringup.json': { stations: { radio: { qemu: {}, console: { rtt: true } } } },
    // No emulated board says that it has RTT, though RTT needs nothing but memory.
    'apps/shell/Kconfig': `config HAS_SEGGER_RTT\n\tdefault y\n\n${readFileSync(join(dir, 'apps/shell/Kconfig'))}`,
    'apps/shell/boards/qemu_cortex_m3.conf': options.map((option) => `CONFIG_${option}\n`).join(''),
  });
  const { verdict, console, error } = await run({ station: 'radio' });
  assert.equal(verdict, 'passed', error);
  assert.match(console, /rtt:~\$ demo ping/);
});
