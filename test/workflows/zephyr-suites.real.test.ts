import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { endKeepersAfter } from '../stations/support/lab';
import { needsZephyr } from '../support/needs';
import { realProject } from '../support/real-zephyr';

const caseResults = ({ report }) =>
  JSON.parse(readFileSync(report, 'utf8'))
    .testsuites.flatMap(({ testcases }) =>
      testcases.map(({ identifier, status }) => `${identifier} ${status}`),
    )
    .sort();

test('real Zephyr: the qemu station gives the results that twister gives', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  endKeepersAfter(t, dir);
  const args = { path: 'sums', board: 'qemu_cortex_m3', extra_args: '--disable-warnings-as-errors' };
  const onStation = await server.call('run_tests', { ...args, station: 'qemu' });
  const own = await server.call('run_tests', args);
  assert.deepEqual(
    [onStation.passed, onStation.failed, onStation.skipped],
    [3, 1, 2],
    JSON.stringify(onStation),
  );
  assert.equal(onStation.failures[0].file, join(dir, 'apps/sums/src/main.c'));
  assert.deepEqual(onStation.failures, own.failures);
  assert.deepEqual(caseResults(onStation), caseResults(own));
});
