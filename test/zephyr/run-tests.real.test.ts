import assert from 'node:assert/strict';
import { readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { checkSources } from '../../src/jobs/sources';
import { locateProject } from '../../src/system/project';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { hasModule, realProject } from '../support/real-zephyr';
import { writeFiles } from '../support/sandbox';

/** A warning in Zephyr's own code, which some compilers give, must not stop the tests. */
const runTests = (server, args) =>
  server.call('run_tests', { ...args, extra_args: '--disable-warnings-as-errors' });

test('real Zephyr: twister counts the cases and finds the failing line', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const wrong = await runTests(server, { path: 'sums', board: 'native_sim' });
  assert.deepEqual(
    [wrong.code, wrong.passed, wrong.failed, wrong.skipped],
    ['TESTS_FAILED', 3, 1, 2],
    JSON.stringify(wrong),
  );
  assert.deepEqual([wrong.failures[0].file, wrong.failures[0].line], [join(dir, 'apps/sums/src/main.c'), 11]);
  assert.match(wrong.failures[0].message, /the sum is off/);
  const right = await runTests(server, {
    path: 'apps/sums',
    board: 'qemu_cortex_m3',
    filter: 'right',
  });
  assert.deepEqual([right.success, right.passed, right.skipped], [true, 2, 1], JSON.stringify(right));
  const source = join(dir, 'apps/sums/src/main.c');
  writeFiles(dir, {
    'apps/sums/src/main.c': readFileSync(source, 'utf8').replace(
      'zassert_equal(0 + 0, 0);',
      'volatile int zero = 0; zassert_true(100 / zero);',
    ),
    'apps/sums/testcase.yaml': 'tests:\n  sums.crash: { timeout: 5 }\n',
  });
  const [crash] = (await runTests(server, { path: 'sums', board: 'qemu_cortex_m3' })).failures;
  assert.deepEqual(
    [crash.message, crash.file, crash.line],
    ['Crashed: Usage fault: division by zero', source, 16],
  );
  assert.equal((await runTests(server, { path: 'hello', board: 'native_sim' })).code, 'TESTS_FAILED');
});

test('real Zephyr: a kept build gives the results of a new one', needsZephyr, async (t) => {
  const { dir, server } = realProject(t, {
    env: { ZEPHYR_TOOLCHAIN_VARIANT: undefined, CROSS_COMPILE: undefined },
  });
  const app = join(dir, 'apps/sums');
  const source = (...checks) => `#include <zephyr/ztest.h>
#include "../../../lib/value.h"
ZTEST_SUITE(sums, NULL, NULL, NULL, NULL, NULL);
${checks.map((check, index) => `ZTEST(sums, test_${index}) { zassert_true(${check}); }\n`).join('')}`;
  writeFiles(dir, { 'lib/value.h': '#define VALUE 1\n', 'lib/older.h': '#define VALUE 2\n' });
  writeFiles(app, {
    'src/main.c': source('VALUE == 1'),
    'testcase.yaml':
      'tests:\n  sums.all: {}\n  sums.never: { filter: CONFIG_SHELL and TOOLCHAIN_HAS_NEWLIB == 7 }\n',
  });
  const run = async (files = {}) => {
    writeFiles(app, files);
    const result = await runTests(server, { path: 'sums', board: 'native_sim' });
    const { text } = await server.call('build_log', { build_id: result.build_id });
    return { ...result, counts: [result.passed, result.failed], wasKept: text.includes('no-clean') };
  };
  assert.deepEqual((await run()).counts, [1, 0]);

  const added = await run({ 'src/main.c': source('VALUE == 1', 'IS_ENABLED(CONFIG_CRC)') });
  assert.deepEqual([added.counts, added.wasKept], [[1, 1], true]);
  assert.match(readFileSync(added.junit, 'utf8'), /<testcase [^>]*\.1"[^>]*>\s*<failure/);
  assert.equal((await run({ 'src/main.c': source('typo') })).failures[0].line, 4);
  const mended = { 'src/main.c': source('VALUE == 2', 'IS_ENABLED(CONFIG_CRC)') };
  assert.deepEqual((await run(mended)).counts, [0, 2]);
  renameSync(join(dir, 'lib/older.h'), join(dir, 'lib/value.h'));
  assert.deepEqual((await run()).counts, [1, 1]);
  const configured = await run({ 'boards/native_sim.conf': 'CONFIG_CRC=y\n' });
  assert.deepEqual([configured.counts, configured.wasKept], [[2, 0], false]);
});

for (const board of ['qemu_cortex_m3', 'native_sim']) {
  test(
    `real Zephyr: on ${board}, a rerun does without twister only where nothing is new`,
    needsZephyr,
    async (t) => {
      const { dir, server } = realProject(t);
      const app = join(dir, 'apps/sums');
      const source = (...bodies) => `#include <zephyr/ztest.h>
ZTEST_SUITE(sums, NULL, NULL, NULL, NULL, NULL);
${bodies.map((body, index) => `ZTEST(sums, test_${index}) { ${body}; }\n`).join('')}`;
      writeFiles(app, { 'testcase.yaml': 'tests:\n  sums.all: { timeout: 8 }\n' });
      let last = {};
      const run = async (...bodies) => {
        writeFiles(app, { 'src/main.c': source(...bodies) });
        last = await runTests(server, { path: 'sums', board });
        const { text } = await server.call('build_log', { build_id: last.build_id });
        return [
          last.success,
          last.passed,
          last.failed,
          last.skipped,
          / twister -T /.test(text) ? 'twister' : 'quick',
        ];
      };
      const [good, better, bad, skip] = [
        'zassert_true(1)',
        'zassert_true(2)',
        'zassert_true(0)',
        'ztest_test_skip()',
      ];
      assert.deepEqual(await run(good, good), [true, 2, 0, 0, 'twister']);
      assert.deepEqual(await run(better, skip), [true, 1, 0, 1, 'quick']);
      assert.equal(last.station, undefined);
      assert.deepEqual(await run(good, bad), [false, 1, 1, 0, 'twister']);
      const { failures } = last;
      assert.deepEqual(await run(better, bad), [false, 1, 1, 0, 'quick']);
      assert.deepEqual(last.failures, failures);
      assert.match(readFileSync(last.junit, 'utf8'), /<testcase [^>]*\.1"[^>]*>\s*<failure/);
      assert.deepEqual(await run(good, good), [true, 2, 0, 0, 'quick']);
      assert.deepEqual(await run(good), [true, 1, 0, 0, 'twister']);
      assert.deepEqual(await run('typo'), [false, 0, 1, 0, 'twister']);
      assert.deepEqual(await run(good), [true, 1, 0, 0, 'twister']);

      const lease = { station: board === 'native_sim' ? 'host' : 'qemu', session_id: 'mine' };
      assert.equal((await server.call('station_acquire', lease)).success, true);
      assert.deepEqual(await run('k_sleep(K_SECONDS(20))'), [true, 1, 0, 0, 'quick']);
      const slowExit = 'extern int usleep(unsigned); extern void _exit(int); usleep(900000); _exit(3)';
      const onlyTwisterMinds = [
        board === 'native_sim'
          ? `} __attribute__((destructor)) void end(void) { ${slowExit}`
          : 'printk("25 °C\\n")',
        '}\n#if 0\nZTEST(sums, misnamed) {}\n#endif\nvoid unused(void) {',
      ];
      for (const body of onlyTwisterMinds) {
        for (const _time of [1, 2]) assert.equal((await run(body))[0], false, body);
        assert.equal((await run(good))[0], true);
      }
      const [hasPassed, passed, , , by] = await run('k_panic()');
      assert.deepEqual([hasPassed, passed, by], [false, 0, 'twister']);
    },
  );
}

test(
  'real Zephyr: a scenario that was filtered out runs once a file elsewhere lets it',
  needsZephyr,
  async (t) => {
    const { dir, server } = realProject(t);
    const wrong = `{ filter: CONFIG_CRC, extra_args: [EXTRA_CFLAGS=-DSLIP=1, EXTRA_CONF_FILE=${dir}/feature.conf] }`;
    writeFiles(dir, { 'apps/sums/testcase.yaml': `tests:\n  sums.right: {}\n  sums.wrong: ${wrong}\n` });
    for (const [setting, failed] of [
      ['', 0],
      ['CONFIG_CRC=y', 1],
    ]) {
      writeFiles(dir, { 'feature.conf': `${setting}\n` });
      assert.equal((await runTests(server, { path: 'sums', board: 'native_sim' })).failed, failed);
    }
  },
);

test('real Zephyr: what a filter was decided by is among the evidence', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const options = 'OVERLAY_CONFIG=../../feature.conf, DTC_OVERLAY_FILE=../../feature.overlay';
  const files = { 'feature.conf': '', 'feature.overlay': '#include "more.dtsi"\n', 'more.dtsi': '' };
  writeFiles(dir, {
    ...files,
    'apps/sums/testcase.yaml': `tests:\n  sums.right: {}\n  sums.out: { filter: CONFIG_CRC, extra_args: [${options}] }\n`,
  });
  const { success, error, build_id } = await runTests(server, { path: 'sums', board: 'qemu_cortex_m3' });
  assert.ok(success, error);
  const changed = async () => (await checkSources(locateProject({ project: dir }, {}), build_id)).changed;
  assert.deepEqual(await changed(), []);
  for (const [name, text] of Object.entries(files)) {
    writeFiles(dir, { [name]: `${text}\n` });
    assert.deepEqual(
      (await changed()).map((file) => basename(file)),
      [name],
    );
    writeFiles(dir, { [name]: text });
  }
});

test(
  "real Zephyr: example-application's tests are built for its own board, and run",
  hasModule('example-application'),
  async (t) => {
    const { server } = realProject(t);
    const path = join(ZEPHYR_WORKSPACE, 'example-application/tests');
    const extra_args = '--disable-warnings-as-errors --build-only';
    const own = await server.call('run_tests', { path, board: 'custom_plank', extra_args });
    assert.deepEqual([own.success, own.built_only], [true, 2], JSON.stringify(own));
    const emulated = await runTests(server, { path, board: 'qemu_cortex_m3' });
    assert.deepEqual([emulated.success, emulated.passed > 0], [true, true]);
  },
);
