import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needsZephyr } from '../support/needs';
import { realProject } from '../support/real-zephyr';
import { writeFiles } from '../support/sandbox';

const FAULTS = { divide: 1, pointer: 2, panic: 3, assert: 4 };

test('real Zephyr: a healthy app passes on both built-in stations', needsZephyr, async (t) => {
  const { server } = realProject(t);
  for (const [board, station] of [
    ['qemu_cortex_m3', 'qemu'],
    ['native_sim', 'host'],
  ]) {
    const result = await server.call('run_firmware', {
      app: 'hello',
      board,
      expect: [`hello from ${board}`, 'tick 3'],
    });
    assert.deepEqual([result.verdict, result.station], ['passed', station], result.error);
  }
});

test('real Zephyr: each crash, and a hang, comes back with its line', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const file = join(dir, 'apps/faults/src/main.c');
  const lineOf = (name) =>
    readFileSync(file, 'utf8')
      .split('\n')
      .findIndex((line) => line.includes(`fault: ${name}`)) + 1;
  const run = (fault, log, expect_timeout_s) =>
    server.call('run_firmware', {
      app: 'faults',
      board: 'qemu_cortex_m3',
      expect: ['tick'],
      expect_timeout_s,
      extra_args: [`-DCONFIG_FAULT=${fault}`, `-DCONFIG_LOG=${log}`],
    });

  for (const log of ['y', 'n']) {
    for (const [name, number] of Object.entries(FAULTS)) {
      await t.test(`${name}, CONFIG_LOG=${log}`, async () => {
        const { verdict, fault, error } = await run(number, log, 3600);
        assert.deepEqual(
          [verdict, fault?.frames[0].file, fault?.frames[0].line],
          ['crashed', file, lineOf(name)],
          error,
        );
      });
    }
  }
  const { verdict, fault, location } = await run(5, 'n', 1);
  assert.deepEqual([verdict, fault, location.file, location.line], ['timeout', null, file, lineOf('hang')]);
});

test('real Zephyr: time is kept on the qemu station', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  writeFiles(dir, {
    'apps/hello/src/main.c': `#include <zephyr/kernel.h>
int main(void) { for (int n = 1; n < 4; n++) { k_msleep(490); printk("at %u\\n", k_uptime_get_32() / 250); } return 0; }
`,
  });
  const run = { app: 'hello', board: 'qemu_cortex_m3', expect: ['at 2\nat 4\nat 6\n'] };
  const { verdict, console } = await server.call('run_firmware', run);
  assert.equal(verdict, 'passed', console);
});

test('real Zephyr: an overflow that a guard caught names its stack and thread', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  // The board's name depends on the Zephyr version.
  const { boards } = await server.call('list_boards', { include_all: true, filter: 'mps2' });
  const board = boards.find(({ name }) => /^mps2[_/]an385$/.test(name)).name;
  writeFiles(dir, {
    'bringup.yaml': `stations:\n  mps: { board: ${board}, qemu: { machine: mps2-an385 } }\n`,
  });
  const extra_args = ['-DCONFIG_FAULT=8', '-DCONFIG_LOG=y', '-DCONFIG_HW_STACK_PROTECTION=y'];
  const { fault } = await server.call('run_firmware', {
    app: 'faults',
    station: 'mps',
    expect: ['tick'],
    extra_args,
  });
  assert.match(fault.reason, /^Stack overflow of z_main_stack .*CONFIG_MAIN_STACK_SIZE$/);
  assert.equal(fault.thread, 'main');
});

test(
  'real Zephyr: a hang is known as an overflow, and a crash names its interrupt',
  needsZephyr,
  async (t) => {
    const { dir, server } = realProject(t);
    const run = (extra) =>
      server.call('run_firmware', { board: 'qemu_cortex_m3', expect: ['never'], ...extra });
    const overflows = readFileSync(join(dir, 'apps/faults/src/overflows.c'), 'utf8');
    writeFiles(dir, {
      'apps/faults/src/overflows.c': overflows.replace(/k_panic.*sequel.*/, ''),
      'apps/hello/src/main.c': `#include <zephyr/kernel.h>
int main(void) { irq_enable(5); *(volatile int *)0xe000e200 = 1 << 5; k_sleep(K_FOREVER); return 0; }
`,
    });
    const hang = await run({ app: 'faults', extra_args: '-DCONFIG_FAULT=7', expect_timeout_s: 2 });
    assert.equal(hang.verdict, 'crashed');
    assert.match(hang.fault.reason, /^Stack overflow of _k_thread_stack_worker/);
    const crash = await run({ app: 'hello' });
    assert.equal(crash.fault.reason, 'Unhandled interrupt 5');
    assert.match(crash.error, /^The firmware crashed in main at .*src.main\.c:2\b/);
  },
);
