import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needsZephyr } from '../support/needs';
import { realProject } from '../support/real-zephyr';

const named = (list, name) => list.find((each) => each.name === name);

/** `letters` are the app's orders. */
function hoard(t, board, always = {}) {
  const { dir, server } = realProject(t);
  const source = readFileSync(join(dir, 'apps/hoard/src/main.c'), 'utf8').split('\n');
  const steps = (letters) => [{ expect: 'ready' }, { send: letters }, { expect: `did ${letters.at(-1)}` }];
  const run = (letters, args = {}, ...more) =>
    server.call('run_firmware', {
      app: 'hoard',
      board,
      steps: [...steps(letters), ...more],
      ...always,
      ...args,
    });
  const leaks = ({ live }) =>
    live.map(({ line, blocks, bytes }) => [/leak: (\w+)/.exec(source[line - 1])?.[1], blocks, bytes]);
  return { run, leaks };
}

for (const board of ['qemu_cortex_m3', 'native_sim'])
  test(`real Zephyr: heaps on ${board}`, needsZephyr, async (t) => {
    const { run, leaks } = hoard(t, board, { measure: ['heap'] });
    const { verdict, error, heaps } = await run('l');
    assert.equal(verdict, 'passed', error);
    assert.deepEqual(
      ['k_malloc', 'malloc', 'frames'].map((name) => leaks(named(heaps, name))),
      [[['k_malloc', 5, 100]], [['malloc', 1, 300]], [['frames', 1, 100]]],
    );
    const { size, used, peak, failed } = named(heaps, 'k_malloc');
    assert.ok(
      size > 3900 && size <= 4096 && used >= 100 && used < 250 && peak >= 3000 && peak < 3050 && failed === 0,
    );

    assert.equal((await run('l', { budget: ['k_malloc:heap=80%'] })).verdict, 'passed');
    const over = await run('l', { budget: ['heap=2K'] }, { reset: true }, { expect: 'ready' });
    assert.equal(over.verdict, 'failed');
    assert.match(over.error, /^The heap of k_malloc reached 30\d\d of \d+ B \(7\d%\), over heap=2K\./);

    const waited = await run('wd');
    assert.deepEqual(
      [named(waited.heaps, 'frames').failed, leaks(named(waited.heaps, 'malloc'))],
      [1, [['strdup', 1, 5]]],
    );

    const spent = await run('x');
    assert.deepEqual(
      [spent.verdict, spent.heaps[0].failed, leaks(spent.heaps[0])[0][0]],
      ['passed', 1, 'all'],
    );
    assert.match(spent.warning, /1 allocation failed\. .*main\.c:\d+ holds/);
  });

test('real Zephyr: stacks, also of threads that have ended', needsZephyr, async (t) => {
  const { run } = hoard(t, 'qemu_cortex_m3', { measure: ['stacks'] });
  const { verdict, error, stacks, warning } = await run('ji', { budget: ['stack=90%'] });
  assert.deepEqual([verdict, warning], ['passed', undefined], error);
  assert.deepEqual(stacks.map(({ name }) => name).sort(), ['deep', 'idle', 'interrupts', 'main']);
  for (const [name, size, least] of [
    ['deep', 1024, 700],
    ['interrupts', 2048, 1000],
  ]) {
    const stack = named(stacks, name);
    assert.ok(stack.size === size && stack.used > least && stack.used < least + 200, JSON.stringify(stack));
  }
  const over = await run('m', { budget: ['stack=80%'] }, { reset: true }, { expect: 'ready' });
  assert.equal(over.verdict, 'failed');
  assert.match(over.error, /^The stack of main reached \d+ of 2048 B \(9\d%\), over stack=80%\.$/);

  const steps = [{ expect: 'ready' }, { send: 'r' }, { expect_reset: true }, { expect: 'ready' }];
  assert.match(
    (await run('r', { steps, budget: ['stack=80%'] })).error,
    /restarted by itself.*cannot be checked/,
  );
});

test('real Zephyr: a plain run mentions a full stack, and keeps a budget of size', needsZephyr, async (t) => {
  const { run } = hoard(t, 'qemu_cortex_m3');
  const [sound, full] = [await run('j', { budget: ['RAM=90%'] }), await run('m')];
  assert.deepEqual([sound.verdict, sound.warning, full.verdict], ['passed', undefined, 'passed']);
  assert.match(full.warning, /^The stack of main reached \d+ of 2048 B \(9\d%\)\.$/);
  const large = await run('j', { budget: ['FLASH=1K'] });
  assert.deepEqual([large.verdict, /over FLASH=1K/.test(large.error)], ['failed', true]);
});
