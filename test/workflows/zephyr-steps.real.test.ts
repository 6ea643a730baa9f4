import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { endKeepersAfter } from '../stations/support/lab';
import { needsZephyr } from '../support/needs';
import { realProject } from '../support/real-zephyr';
import { writeFiles } from '../support/sandbox';

for (const board of ['qemu_cortex_m3', 'native_sim']) {
  test(`real Zephyr: steps on ${board}`, needsZephyr, async (t) => {
    const { dir, server } = realProject(t);
    endKeepersAfter(t, dir);
    const run = (args) => server.call('run_firmware', { app: 'tally', board, ...args });
    const kept = board === 'native_sim' ? 42 : 0;

    await t.test('a scenario types, captures and resets, and its storage starts erased', async () => {
      for (const round of [1, 2]) {
        const result = await run({ scenario: 'adds' });
        assert.deepEqual(
          [result.verdict, result.captures],
          ['passed', { total: 42, kept }],
          `${round}: ${JSON.stringify(result)}`,
        );
      }
      if (!kept) return;
      const again = await run({ storage: 'kept', expect: ['starting at 42'] });
      assert.equal(again.verdict, 'passed', again.error);
    });

    await t.test('run_tests runs both scenarios', async () => {
      const result = await server.call('run_tests', { path: 'tally', board });
      assert.deepEqual([result.passed, result.failed], [2, 0], JSON.stringify(result));
    });

    await t.test('a reboot that no step expects fails the run, and is no crash', async () => {
      const result = await run({ steps: [{ send: 'restart' }, { expect: 'starting at' }] });
      assert.deepEqual([result.verdict, result.fault], ['failed', null], JSON.stringify(result));
      assert.match(result.error, /restarted/);
    });

    await t.test('an expression right after a reboot is read in the new boot', async () => {
      const steps = [{ send: 'restart' }, { expect_reset: true }, { eval: 'total == 0' }];
      const result = await run({ steps });
      assert.equal(result.verdict, 'passed', result.error);
    });

    await t.test('an error that is still in the deferred log is rejected', async () => {
      const result = await run({ steps: [{ send: 'save' }, { expect: 'saved' }], reject: ['<err>'] });
      assert.equal(result.verdict, 'failed', JSON.stringify(result));
      assert.match(result.error, /rejected text "<err>"/);
    });

    await t.test('the threads are there after a reboot', async () => {
      const station = board === 'native_sim' ? 'host' : 'qemu';
      await server.call('station_acquire', { station, session_id: 'mine' });
      await run({ scenario: 'reboots' });
      const { threads, error } = await server.call('station_threads', { station });
      await server.call('station_release', { station, session_id: 'mine' });
      assert.ok(
        threads?.some(({ name }) => name === 'shell_uart'),
        error,
      );
    });

    await t.test('a fault whose handler resets the chip is a crash, with its line', async () => {
      const file = join(dir, 'apps/tally/src/main.c');
      const line =
        readFileSync(file, 'utf8')
          .split('\n')
          .findIndex((text) => text.includes('fault: panic')) + 1;
      const result = await run({ send: ['panic'], expect: ['bye'] });
      const [frame] = result.fault?.frames ?? [];
      assert.deepEqual(
        [result.verdict, frame?.file, frame?.line],
        ['crashed', file, line],
        JSON.stringify(result),
      );
    });
  });
}

const SILENT_PANIC = `#include <zephyr/kernel.h>
#include <zephyr/sys/reboot.h>
void reboot_at_once(void) __asm__("k_sys_fatal_error_handler");
void reboot_at_once(void) { sys_reboot(SYS_REBOOT_COLD); }
int main(void) {
	printk("up\\n");
	k_msleep(300);
	k_panic();
}
`;

test(
  'real Zephyr: a panic that prints nothing and reboots is a crash, with its line',
  needsZephyr,
  async (t) => {
    const { dir, server } = realProject(t);
    endKeepersAfter(t, dir);
    writeFiles(dir, { 'apps/hello/src/main.c': SILENT_PANIC, 'apps/hello/prj.conf': 'CONFIG_REBOOT=y\n' });
    const steps = [{ expect: 'up' }, { expect_reset: true }, { expect: 'up' }];
    for (const board of ['qemu_cortex_m3', 'native_sim']) {
      const result = await server.call('run_firmware', { app: 'hello', board, steps });
      assert.deepEqual(
        [result.verdict, result.fault?.kind, result.fault?.own_frame?.line],
        ['crashed', 'kernel_panic', 8],
        JSON.stringify(result),
      );
    }
    for (const break_at of ['main', 'z_fatal_error']) {
      const result = await server.call('run_firmware', {
        app: 'hello',
        board: 'native_sim',
        steps,
        break_at,
      });
      assert.deepEqual([result.verdict, result.stops?.length], ['crashed', 1], JSON.stringify(result));
    }
  },
);

test("real Zephyr: a sample's console harness passes on a station", needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  endKeepersAfter(t, dir);
  const result = await server.call('run_tests', {
    path: 'zephyr/samples/synchronization',
    board: 'qemu_cortex_m3',
    station: 'qemu',
    extra_args: '--disable-warnings-as-errors',
  });
  assert.deepEqual([result.passed, result.failed], [1, 0], JSON.stringify(result));
});
