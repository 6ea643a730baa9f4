import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ToolCall } from '../../src/mcp/call';
import { startServer } from '../support/client';
import { fakeWorkspace } from '../support/fake-zephyr';

test('a silent call repeats its progress within 20 s, until it ends', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const sent = [];
  const start = (token) => new ToolCall({}, {}, {}, token, ({ params }) => sent.push(params));
  const [call] = [start('build'), start(undefined)];
  t.mock.timers.tick(20_000);
  call.progress({ message: 'building 3/9', done: 3, total: 9 });
  for (let round = 0; round < 2; round++) t.mock.timers.tick(20_000);
  call.end();
  t.mock.timers.tick(60_000);
  assert.deepEqual(
    sent.map(({ message, progress, total }) => [message, progress, total]),
    [['working', 0, undefined], ...[3, 3.001, 3.002].map((progress) => ['building 3/9', progress, 9])],
  );
});

test('--max-wait caps every wait_s, and the job goes on', async (t) => {
  const { dir, hold, release } = fakeWorkspace(t);
  const capped = startServer(t, dir, { args: ['--max-wait', '0.2'] });
  hold();
  const { status, build_id } = await capped.call('build', {
    app: 'hello',
    board: 'native_sim',
    wait_s: 3600,
  });
  assert.equal(status, 'running');
  assert.equal((await capped.call('build_status', { build_id, wait_s: 3600 })).status, 'running');
  release();

  const { call } = startServer(t, dir);
  assert.equal((await call('build_status', { build_id, wait_s: 60 })).status, 'complete');
  await call('station_acquire', { station: 'host', session_id: 'holder' });
  const queued = await capped.call('station_acquire', { station: 'host', session_id: 'next', wait_s: 3600 });
  assert.equal(queued.code, 'STATION_LOCKED');
});
