import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsZephyr } from '../support/needs';
import { hasModule, realProject } from '../support/real-zephyr';

const canSimulate = (hal) => hasModule(`modules/hal/${hal}`, 'boards/nordic');

for (const [what, options, args] of [
  ['a new app', needsZephyr, {}],
  ['a new app for a Nucleo', canSimulate('stm32'), { board: 'nucleo_f411re' }],
  ['a copy of a sample', canSimulate('nordic'), { board: 'nrf52840dk/nrf52840', from: 'synchronization' }],
]) {
  test(`${what} passes its scenario`, options, async (t) => {
    const { server } = realProject(t);
    assert.equal((await server.call('create_app', { path: 'apps/fresh', ...args })).error, undefined);
    const result = await server.call('run_tests', { path: 'fresh' });
    assert.deepEqual([result.passed, result.failed], [1, 0], JSON.stringify(result));
  });
}
