import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needsZephyr } from '../support/needs';
import { realProject } from '../support/real-zephyr';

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
