// Jobs among containers, copies, stopped processes and a clock that is set.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { listProcesses } from '../../src/system/process-table';
import { signalProcess } from '../../src/system/process-tree';
import { runCli, startServer } from '../support/client';
import { allEnded, fakeWorkspace } from '../support/fake-zephyr';
import { CONTAINER, clockSetBy, copyOf, hasContainers, needsContainers, suspend } from '../support/faults';
import { rounds, seeded } from '../support/fuzz';
import { eventually, writeFiles } from '../support/sandbox';

const HELLO = { app: 'hello', board: 'native_sim' };

async function startHeldBuild(t, options = {}) {
  const workspace = fakeWorkspace(t);
  workspace.hold();
  const server = startServer(t, workspace.dir, options);
  const { build_id } = await server.call('build', { ...HELLO, background: true });
  const pids = await workspace.held();
  return { ...workspace, server, job: { build_id }, pids, supervisor: supervisorOf(workspace.dir, build_id) };
}

const supervisorOf = (dir, id) =>
  JSON.parse(readFileSync(join(dir, '.bringup/jobs', id, 'job.json'), 'utf8')).supervisor;

test(
  'a build reads as running from another PID namespace, and is cancelled from there',
  needsContainers,
  async (t) => {
    for (const [owner, other] of [
      [[], CONTAINER],
      [CONTAINER, []],
      // This one still sees the outer /proc.
      [[], CONTAINER.slice(0, -1)],
    ]) {
      const { dir, job, server } = await startHeldBuild(t, { wrapper: owner });
      const { call } = startServer(t, dir, { wrapper: other });
      assert.equal((await call('build_status', job)).status, 'running');
      assert.equal((await call('build_cancel', job)).code, 'CANCELLED');
      assert.equal((await server.call('build_status', job)).code, 'CANCELLED');
    }
  },
);

test("a copy's running job has died, and nothing done there touches the original", async (t) => {
  const { dir, job, server, pids, release } = await startHeldBuild(t);
  const copy = startServer(t, copyOf(t, dir));
  assert.match((await copy.call('build_cancel', job)).error, /supervisor died/);
  assert.ok(pids.every((pid) => !allEnded([pid])));
  release();
  assert.equal((await server.call('build_status', { ...job, wait_s: 60 })).status, 'complete');
});

test('a job whose supervisor is stopped stays running, and can be cancelled', async (t) => {
  const { job, server, pids, supervisor } = await startHeldBuild(t);
  await suspend(t, supervisor.pid);
  assert.equal((await server.call('build_status', job)).status, 'running');
  assert.equal((await server.call('build_cancel', job)).code, 'CANCELLED');
  assert.ok(allEnded(pids));
  await eventually(() => allEnded([supervisor.pid]));
});

test('the programs of a killed supervisor end though nobody asks, and if its watchdog died too, once someone does', async (t) => {
  const alone = await startHeldBuild(t);
  signalProcess(alone.supervisor.pid, 'SIGKILL');
  await eventually(() => allEnded(alone.pids));

  const { job, server, pids, supervisor } = await startHeldBuild(t);
  const watchdog = listProcesses().find(({ pid, parent }) => parent === supervisor.pid && pid !== pids[0]);
  for (const { pid } of [watchdog, supervisor]) signalProcess(pid, 'SIGKILL');
  assert.match((await server.call('build_status', { ...job, wait_s: 60 })).error, /supervisor died/);
  assert.ok(allEnded(pids));
});

test('after the clock is set back an hour, "last" is the job that was started last', async (t) => {
  const { dir } = fakeWorkspace(t, { clock: '0' });
  const bringup = async (...args) =>
    JSON.parse((await runCli(dir, [...args, '--json'], { env: clockSetBy(join(dir, 'clock')) })).stdout);
  await bringup('build', 'hello', '--board', 'native_sim');
  writeFiles(dir, { clock: '-3600000' });
  const { build_id } = await bringup('build', 'hello', '--board', 'other');
  assert.equal((await bringup('build_status', 'last')).build_id, build_id);
});

test('under random kills, stops, cancels and copies, no build passes falsely, and none runs beside another', async (t) => {
  const workspace = fakeWorkspace(t);
  const { dir, events, hold, held, script } = workspace;
  const servers = [[], hasContainers ? CONTAINER : []].map((wrapper) => startServer(t, dir, { wrapper }));
  const { below, pick } = seeded();
  const harms = [
    ({ pid }) => signalProcess(pid, 'SIGKILL'),
    (_, job) => pick(servers).call('build_cancel', job),
    async ({ pid }, job) => {
      await suspend(t, pid);
      await servers[0].call('build_cancel', job);
    },
    async ({ pid }, job) => {
      await runCli(copyOf(t, dir), ['build_cancel', job.build_id]);
      assert.equal((await pick(servers).call('build_status', job)).status, 'running');
      signalProcess(pid, 'SIGKILL');
    },
  ];
  for (let round = 0; round < rounds(4); round++) {
    hold();
    const before = events().filter(({ holding }) => holding).length;
    const { build_id } = await servers[0].call('build', { ...HELLO, background: true });
    await (below(2) ? sleep(below(80)) : held(before + 1));
    await harms[round % harms.length](supervisorOf(dir, build_id), { build_id });

    script({});
    writeFiles(dir, { 'apps/hello/src/main.c': `version ${round}` });
    // Another timeout keeps it from being taken for a retry, which would share the dying job.
    const next = await pick(servers).call('build', { ...HELLO, timeout_s: 600 });
    assert.equal(next.status, 'complete', next.error);
    assert.ok(allEnded(events().flatMap(({ holding = [] }) => holding)));
    assert.equal(readFileSync(next.artifact_path, 'utf8'), `version ${round}`);
    assert.equal((await pick(servers).call('build_status', { build_id, wait_s: 60 })).status, 'failed');
  }
});

test('a retry right after the death of a supervisor gets a job of its own', async (t) => {
  const { job, server, pids, supervisor } = await startHeldBuild(t);
  signalProcess(supervisor.pid, 'SIGKILL');
  await eventually(() => allEnded([supervisor.pid]));
  const retry = await server.call('build', { ...HELLO, background: true });
  assert.deepEqual([retry.build_id === job.build_id, allEnded(pids)], [false, true]);
  await server.call('build_cancel', { build_id: 'last' });
});
