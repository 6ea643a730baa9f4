import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { childrenOf } from '../stations/support/lab';
import { startServer } from '../support/client';
import { allEnded } from '../support/fake-zephyr';
import { needs } from '../support/needs';
import { afterTest, cleanEnv, eventually, MAIN, tempFolder, writeFiles } from '../support/sandbox';
import { finish, HELLO, setUp } from './held-builds';

test('a background build outlives kill -9 of its server, and a later one reads it', async (t) => {
  const { server, newServer, held, release } = setUp(t);
  const { build_id, status } = await server.call('build', { ...HELLO, background: true });
  assert.equal(status, 'running');
  await held();
  server.child.kill('SIGKILL');
  await server.exited;
  release();
  const later = newServer();
  assert.match((await finish(later, build_id)).artifact_path, /zephyr\.elf$/);
  assert.equal((await later.call('build_status', { build_id: 'last' })).code, 'JOB_NOT_FOUND');
  assert.deepEqual(
    (await later.call('build_status')).jobs.map((job) => [job.build_id, job.status]),
    [[build_id, 'complete']],
  );
});

test('a dead supervisor reads as failed, its programs are ended and its folder is free', async (t) => {
  const { server, held, release, record } = setUp(t);
  const { build_id } = await server.call('build', { ...HELLO, background: true });
  const pids = await held();
  process.kill(record(build_id).supervisor.pid, 'SIGKILL');
  const { code, error } = await finish(server, build_id);
  assert.deepEqual([code, allEnded(pids)], ['BUILD_FAILED', true]);
  assert.match(error, /supervisor died/);
  release();
  assert.equal((await server.call('build', HELLO)).status, 'complete');
});

test('a job can be cancelled the moment it starts, and one that has ended stays as it is', async (t) => {
  const { server, release } = setUp(t);
  const [, cancelled] = await Promise.all([
    server.call('build', { ...HELLO, background: true }),
    server.call('build_cancel', { build_id: 'last' }),
  ]);
  assert.equal(cancelled.code, 'CANCELLED');
  release();
  await server.call('build', HELLO);
  assert.equal((await server.call('build_cancel', { build_id: 'last' })).status, 'complete');
});

test('a timeout ends the job and its programs', async (t) => {
  const { server, events } = setUp(t);
  assert.equal((await server.call('build', { ...HELLO, timeout_s: 1 })).code, 'TIMEOUT');
  assert.ok(allEnded(events().flatMap(({ holding = [] }) => holding)));
});

const WAYS_TO_LEAVE = {
  'cancelling the call': (server) => server.cancelLast(),
  SIGTERM: (server) => server.child.kill('SIGTERM'),
  'kill -9': (server) => server.child.kill('SIGKILL'),
  'a closed stdout': (server) => {
    server.child.stdout.destroy();
    server.request('ping');
  },
  'a client that died': (server) => {
    server.child.stdout.destroy();
    server.child.stdin.end();
  },
};
for (const [way, leave] of Object.entries(WAYS_TO_LEAVE)) {
  test(`${way} stops a foreground build, and a background one goes on`, async (t) => {
    const { server, newServer, held, release } = setUp(t);
    const { build_id } = await server.call('build', { ...HELLO, board: 'other', background: true });
    await held();
    server.call('build', HELLO);
    const pids = await held(2);
    leave(server);
    await eventually(() => allEnded(pids));
    if (way !== 'cancelling the call') await server.exited;
    release();
    const later = newServer();
    assert.equal((await finish(later, build_id)).status, 'complete');
    assert.equal(
      (await finish(later, (await later.call('build_status')).jobs[0].build_id)).code,
      'CANCELLED',
    );
    assert.equal(server.messages.length, 1);
  });
}

test('a server on a plain pipe notices that its reader is gone', needs('sh'), async (t) => {
  const { dir, held } = setUp(t);
  const request = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'build', arguments: HELLO },
  });
  const shell = spawn(
    'sh',
    ['-c', 'echo "$0" | "$1" "$2" | { read -r _ <&3; }', request, process.execPath, MAIN],
    {
      cwd: dir,
      env: cleanEnv({}, dir),
      stdio: ['ignore', 'ignore', 'inherit', 'pipe'],
    },
  );
  afterTest(t, () => shell.kill());
  const pids = await held();
  shell.stdio[3].end('\n');
  await once(shell, 'exit');
  assert.ok(allEnded(pids));
});

test('end of input lets a pending build finish', async (t) => {
  const { server, held, release } = setUp(t);
  const building = server.call('build', HELLO);
  server.child.stdin.end();
  await held();
  release();
  assert.equal((await building).status, 'complete');
  assert.deepEqual(await server.exited, [0, null]);
});

test('a build that outlasts --max-wait returns its id, and a retry starts no second one', async (t) => {
  const { server, held, release, calls } = setUp(t, {}, { args: ['--max-wait', '0.1'] });
  const first = await server.call('build', HELLO);
  await held();
  await eventually(async () => (await server.call('build_status', { build_id: 'last' })).progress.done);
  const retry = await server.call('build', HELLO);
  assert.deepEqual([first.status, retry.build_id], ['running', first.build_id]);
  release();
  await eventually(async () => (await finish(server, first.build_id)).status === 'complete');
  assert.equal(calls().length, 1);
});

test('a retry right after a cancellation gets a job of its own', async (t) => {
  const { server, held, release } = setUp(t);
  server.call('build', { ...HELLO, wait_s: 60 });
  await held();
  server.cancelLast();
  const first = await server.call('build', { ...HELLO, background: true });
  const [, second] = await Promise.all([
    server.call('build_cancel', { build_id: first.build_id }),
    server.call('build', { ...HELLO, background: true }),
  ]);
  release();
  assert.equal((await finish(server, second.build_id)).status, 'complete');
  assert.equal((await server.call('build_status')).total, 3);
});

test('so is one with another timeout or environment, or after an edit that is no evidence', async (t) => {
  const { dir, server, held, release } = setUp(t);
  const start = (client, args = {}) => client.call('build', { ...HELLO, background: true, ...args });
  const first = await start(server);
  assert.deepEqual([first.diagnostics, first.memory, first.artifact_path], [[], [], null]);
  await held();
  const later = [
    await start(server, { timeout_s: 7200 }),
    await start(startServer(t, dir, { env: { ZEPHYR_TOOLCHAIN_VARIANT: 'llvm' } })),
  ];
  writeFiles(dir, { 'apps/hello/local.conf~': '' });
  later.push(await start(server));
  assert.equal(new Set([first, ...later].map(({ build_id }) => build_id)).size, 4);
  release();
  for (const { build_id } of later) assert.equal((await finish(server, build_id)).status, 'complete');
});

test('servers that share nothing but the app never share its folder', async (t) => {
  const { dir, held, release, events } = setUp(t);
  const servers = [1, 2, 3].map(() => startServer(t, tempFolder(t), { env: { ZEPHYR_WORKSPACE: dir } }));
  const ids = await Promise.all(
    servers.map(async (server) => (await server.call('build', { ...HELLO, wait_s: 0.5 })).build_id),
  );
  await held();
  release();
  for (const [index, server] of servers.entries())
    assert.equal((await finish(server, ids[index])).status, 'complete');
  assert.equal(
    events()
      .map((event) => (event.args ? '(' : event.ended ? ')' : ''))
      .join(''),
    '()()()',
  );
});

test('builds past the limit queue', async (t) => {
  const { server, held, release, calls } = setUp(t, { 'bringup.yaml': 'jobs: { max_parallel: 1 }' });
  await server.call('build', { ...HELLO, background: true });
  await held();
  const waiting = await server.call('build', { ...HELLO, board: 'other', wait_s: 0.5 });
  assert.deepEqual([waiting.progress.phase, calls().length], ['queued', 1]);
  release();
  assert.equal((await finish(server, 'last')).status, 'complete');
});

test('a log past 64 MiB keeps its start and its end, under a memory cap', async (t) => {
  const { dir, server, script } = setUp(t, {}, { env: { NODE_OPTIONS: '--max-old-space-size=48' } });
  script({ flood: 70, log: 'src/main.c:1:1: error: the last word\n', exit: 1 });
  const { build_id, diagnostics } = await server.call('build', HELLO);
  assert.equal(diagnostics[0].message, 'the last word');
  assert.ok(statSync(join(dir, '.bringup/jobs', build_id, 'log')).size <= 64 * 2 ** 20);
  for (const contains of ['block 0 ', 'is left out', 'block 69 '])
    assert.ok((await server.call('build_log', { build_id, contains })).text, contains);
});

test('500 finished jobs are kept', async (t) => {
  const { dir, server, release } = setUp(t);
  release();
  const jobs = join(dir, '.bringup/jobs');
  const { build_id } = await server.call('build', HELLO);
  for (let index = 1000; index < 1505; index++)
    cpSync(join(jobs, build_id), join(jobs, `00000000-${index}`), { recursive: true });
  await server.call('build', HELLO);
  const kept = readdirSync(jobs);
  assert.deepEqual([kept.length, kept[0]], [500, '00000000-1007']);
});

test('a spare supervisor serves the next job, is replaced if it dies, and ends with its server', async (t) => {
  const { server, release, record } = setUp(t);
  release();
  const spareAfterBuild = async () => {
    const { build_id, success } = await server.call('build', HELLO);
    assert.equal(success, true);
    const { pid } = record(build_id).supervisor;
    const isSpare = (child) => child && child.pid !== pid;
    return { pid, spare: (await eventually(() => childrenOf(server.child).find(isSpare))).pid };
  };
  const first = await spareAfterBuild();
  const second = await spareAfterBuild();
  assert.equal(second.pid, first.spare);
  process.kill(second.spare, 'SIGKILL');
  await eventually(() => allEnded([second.spare]));
  const third = await spareAfterBuild();
  server.child.kill('SIGKILL');
  await eventually(() => allEnded([third.spare]));
});
