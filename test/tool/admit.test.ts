import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TOOLSETS } from '../../src/catalog';
import { admitArguments } from '../../src/tool/invoke';

const named = (name) =>
  Object.values(TOOLSETS)
    .flat()
    .find((tool) => tool.name === name);
const asking = (role, ...toolsets) => ({
  caller: { name: 'ada', role, remote: true },
  tools: toolsets.flatMap((name) => TOOLSETS[name]),
  maxWaitS: 50,
});

test("arguments from anywhere meet the caller's role and the server's toolsets", () => {
  const run = (context, more = {}) =>
    admitArguments(named('run_firmware'), { app: 'hello', expect: 'Hi', wait_s: 600, ...more }, context);
  const { expect, wait_s } = run(asking('operate', 'stations'));
  assert.deepEqual([expect, wait_s], [['Hi'], 50]);
  assert.throws(() => run(asking('read', 'stations')), { code: 'FORBIDDEN', message: /operate role/ });
  assert.throws(() => run(asking('operate', 'zephyr')), { code: 'FORBIDDEN', message: /--toolsets/ });
  assert.throws(() => run(asking('operate', 'stations'), { statoin: 'desk' }), { code: 'INVALID_ARGUMENTS' });
});

test('run_tests takes a station only where the toolset stations is on offer', () => {
  const tests = (context, station) =>
    admitArguments(named('run_tests'), { path: 'tests', board: 'native_sim', station }, context).station;
  assert.equal(tests(asking('operate', 'zephyr', 'stations'), 'desk'), 'desk');
  assert.equal(tests(asking('operate', 'zephyr'), undefined), undefined);
  assert.throws(() => tests(asking('operate', 'base', 'zephyr', 'modules', 'debug', 'blueprint'), 'desk'), {
    code: 'INVALID_ARGUMENTS',
    message: /toolset "stations"/,
  });
});
