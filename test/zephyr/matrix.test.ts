import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { judgeBudget, parseBudget } from '../../src/zephyr/builds/memory-budget';
import { runCli } from '../support/client';
import { allEnded, fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { needs } from '../support/needs';
import { eventually } from '../support/sandbox';

const MAP = 'Memory Configuration\nFLASH 0x0 0x100000\n\nLinker script and memory map\n';

test("one board's failure stops no other, and each has a job of its own", async (t) => {
  const { dir, script } = fakeWorkspace(t);
  script({ boards: { b: { exit: 1, log: 'src/main.c:1:5: error: too big\n' } } });
  const { call } = openTools(t, dir);
  const { code, error, builds, build_id } = await call('build_matrix', {
    app: 'hello',
    boards: ['a', 'b,c/x', 'a'],
  });
  assert.deepEqual([code, error.split('.')[0]], ['BUILD_FAILED', '1 of 3 boards failed: b']);
  assert.deepEqual(
    builds.map(({ board, success, diagnostic }) => [board, success, diagnostic?.line]),
    [
      ['a', true, undefined],
      ['b', false, 1],
      ['c/x', true, undefined],
    ],
  );
  const [, failed, built] = builds.map((row) => ({ build_id: row.build_id }));
  assert.match((await call('build_log', failed)).text, /too big/);
  assert.equal(
    (await call('build_status', built)).artifact_path,
    join(dir, 'apps/hello/build/c_x/zephyr/zephyr.elf'),
  );

  const { stdout, status } = await runCli(dir, ['build_status', 'last']);
  assert.equal(status, 1);
  assert.ok(stdout.includes(`build_id: ${build_id}`), stdout);
  assert.match(stdout, /ok {4}a {4}\S+\n {2}FAIL {2}b .*\n.*\n\n {2}b:\n {4}\S+main\.c:1:5: error: too big/);
  assert.equal((await call('build_matrix', { app: 'hello', boards: [] })).code, 'INVALID_ARGUMENTS');
});

test('boards build side by side within jobs.max_parallel, and a cancel ends them all', async (t) => {
  const { dir, hold, held, calls } = fakeWorkspace(t, { 'bringup.yaml': 'jobs: { max_parallel: 2 }' });
  hold();
  const { call } = openTools(t, dir);
  const { build_id } = await call('build_matrix', {
    app: 'hello',
    boards: ['a', 'b', 'c'],
    background: true,
  });
  const pids = [...(await held(1)), ...(await held(2))];
  assert.equal((await call('build_cancel', { build_id })).code, 'CANCELLED');
  await eventually(() => allEnded(pids));
  assert.equal(calls().length, 2);
  assert.deepEqual(
    (await call('build_status')).jobs.map(({ code }) => code),
    Array(3).fill('CANCELLED'),
  );
});

test('a budget is a size or a share of a region, of the default image unless it names another', () => {
  const memory = [
    { image: 'app', region: 'FLASH', used: 2048, size: 4096 },
    { image: 'mcuboot', region: 'FLASH', used: 3000, size: 4096 },
  ];
  const judge = (text) => judgeBudget(parseBudget([text]), memory);
  for (const text of [
    'FLASH=2K',
    'flash = 2 KiB',
    'FLASH=50%',
    'FLASH=0x800',
    'mcuboot:FLASH=0.5M,app:FLASH=2048B',
  ])
    assert.equal(judge(text), undefined, text);
  for (const text of ['FLASH=2047', 'FLASH=49.9%', 'mcuboot:FLASH=2K'])
    assert.equal(judge(text).code, 'BUDGET_EXCEEDED', text);
  assert.match(judge('FLASH=1K').message, /^app:FLASH uses 2048 B, 1024 B over FLASH=1K/);
  assert.match(judge('FLSH=1M').message, /no such region\. It has app:FLASH, mcuboot:FLASH/);
  for (const text of ['FLASH', 'FLASH=', 'FLASH=-1', 'FLASH=101%', 'FLASH=1G', '=1'])
    assert.throws(() => parseBudget([text]), /Write FLASH=200K/, text);
});

test('a build past its budget fails, and still shows its sizes', needs('gcc'), async (t) => {
  const { dir, script } = fakeWorkspace(t, { 'main.c': 'int main(void) { return 0; }' });
  // The stand-in west copies this file to zephyr.elf.
  execFileSync('gcc', ['-pie', '-fpie', 'main.c', '-o', 'apps/hello/src/main.c'], { cwd: dir });
  script({ boards: { b: { files: { 'zephyr/zephyr.map': MAP } } } });
  const { call } = openTools(t, dir);
  const over = await call('build', { app: 'hello', board: 'b', budget: ['FLASH=1K'] });
  assert.deepEqual([over.code, over.memory[0].region], ['BUDGET_EXCEEDED', 'FLASH']);
  assert.equal((await call('build_size', { app: 'hello', board: 'b' })).success, true);
  assert.equal(
    (await call('build', { app: 'hello', board: 'native_sim', budget: 'FLASH=1M' })).success,
    false,
  );

  const matrix = await call('build_matrix', {
    app: 'hello',
    boards: ['b', 'native_sim'],
    budget: 'FLASH=1K',
  });
  assert.deepEqual(
    [matrix.code, matrix.builds[0].code, matrix.builds[1].success, matrix.builds[1].budget_checked],
    ['BUDGET_EXCEEDED', 'BUDGET_EXCEEDED', true, false],
  );
  const { stdout, status } = await runCli(dir, ['build', 'hello', 'b', '--budget', 'FLASH=50%']);
  assert.equal(status, 0);
  assert.match(stdout, /FLASH {2}█░{19} +\d\.\d% {2}\d+ B of 1024 KiB/);
});
