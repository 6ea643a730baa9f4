import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { applyQueue } from '../../src/blueprint/apply';
import { locateProject } from '../../src/system/project';
import { runCli, startServer } from '../support/client';
import { CONTAINER, copyOf, faultAt, hasContainers, suspend } from '../support/faults';
import { rounds, seeded } from '../support/fuzz';
import { unless } from '../support/needs';
import { cleanEnv, eventually, ROOT, tempFolder } from '../support/sandbox';
import { blueprintProject, cycle, pluginEntry, QUEUE, run, snapshot } from './project';

const notesIn = (project) => project.json('pdca/cycles/c.json').applied_updates.map(({ notes }) => notes);
const noteRequest = (notes) => {
  const params = { name: 'pdca_update', arguments: { cycle_id: 'c', notes } };
  return `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`;
};

test('8 processes with 100 updates each keep all 800, while the queue is being applied', async (t) => {
  const project = blueprintProject(t, cycle('c'));
  const sent = Array.from({ length: 8 }, (_, writer) =>
    Array.from({ length: 100 }, (_, n) => `${writer}:${n}`),
  );
  const writers = sent.flatMap((notes) => {
    const server = startServer(t, project.dir);
    return notes.map((note) => server.call('pdca_update', { cycle_id: 'c', notes: note }));
  });
  await writers[10];
  await Promise.all([project.apply(), project.apply()]);
  assert.ok((await Promise.all(writers)).every(({ success }) => success));
  await project.apply();
  const kept = notesIn(project);
  assert.deepEqual(
    sent.map((_, writer) => kept.filter((note) => note.startsWith(`${writer}:`))),
    sent,
  );
});

test('writers that are killed or stopped at random, some in containers, lose nothing that they confirmed', async (t) => {
  const project = blueprintProject(t, cycle('c'));
  const { below } = seeded();
  const confirmed = [];
  const startWriter = (name, wrapper = []) => {
    const server = startServer(t, project.dir, { wrapper });
    const calls = Array.from({ length: 20 }, async (_, n) => {
      const { data } = await server.call('pdca_update', { cycle_id: 'c', notes: `${name}:${n}` });
      confirmed.push(data.notes);
    });
    return { ...server, calls };
  };
  for (let round = 0; round < rounds(3); round++) {
    const [near, far] = [startWriter(`${round}a`), startWriter(`${round}b`, hasContainers ? CONTAINER : [])];
    await near.calls[below(10)];
    await sleep(below(5));
    const resume = await suspend(t, near.child.pid);
    // Whatever the stopped writer holds, it holds only in the original.
    assert.equal((await runCli(copyOf(t, project.dir), ['apply-updates'])).status, 0);
    resume();
    const [victim, other] = below(2) ? [near, far] : [far, near];
    await victim.calls[below(15)];
    victim.child.kill('SIGKILL');
    await Promise.all([victim.exited, ...other.calls]);
    other.child.stdin.end();
    assert.ok(Array.isArray(project.json(QUEUE)));
  }
  await project.apply();
  const kept = notesIn(project);
  assert.deepEqual(
    confirmed.filter((note) => !kept.includes(note)),
    [],
  );
  assert.deepEqual(Object.keys(snapshot(project.root)), [
    'pdca/active-cycles.json',
    'pdca/cycles/c.json',
    QUEUE,
  ]);
});

for (const fault of ['kill', 'ENOSPC']) {
  test(`after a ${fault} at any step, a second run ends as an undisturbed one does`, async (t) => {
    const files = {
      ...run('r'),
      [QUEUE]: [
        pluginEntry({ cycle_id: 'new', action: 'start', title: 'New' }),
        // Refused now, but it would apply to the state that the next one leaves.
        pluginEntry({ run_id: 'r', next_phase: 'verification' }),
        pluginEntry({ run_id: 'r', action: 'advance' }),
        pluginEntry({ run_id: 'r', action: 'fail_phase' }),
        pluginEntry({ run_id: 'r', action: 'fail_phase' }),
      ],
    };
    const finish = async ({ dir, root }) => {
      await applyQueue(locateProject({ project: dir }), () => []);
      return Object.entries(snapshot(root)).map(([name, text]) => [
        name,
        name.startsWith('rejected') || text,
      ]);
    };
    const expected = await finish(blueprintProject(t, files));
    let step = 0;
    for (let status = 1; status !== 0; ) {
      const project = blueprintProject(t, files);
      const outcome = await runCli(project.dir, ['apply-updates'], { env: faultAt(fault, ++step) });
      status = outcome.status;
      if (status === 1) assert.match(outcome.stderr, /The disk is full/);
      assert.deepEqual(await finish(project), expected, `step ${step}`);
    }
    assert.ok(step > 8);
  });
}

test('on a full disk an update is refused, and the queue stays as it was', async (t) => {
  const project = blueprintProject(t, {
    ...cycle('c'),
    [QUEUE]: [pluginEntry({ cycle_id: 'c', notes: 'kept' })],
  });
  const before = snapshot(project.root);
  for (const step of [1, 2, 3]) {
    const { stdout } = await runCli(project.dir, [], {
      input: noteRequest('lost'),
      env: faultAt('ENOSPC', step),
    });
    assert.match(JSON.parse(stdout).result.structuredContent.error, /The disk is full/);
    assert.deepEqual(snapshot(project.root), before);
  }
});

test(
  'a read-only folder can be read, and refuses updates',
  unless(!process.getuid && 'no POSIX permissions'),
  (t) => {
    const project = blueprintProject(t, {
      ...cycle('c'),
      [QUEUE]: [pluginEntry({ cycle_id: 'c', phase: 'do' })],
    });
    // Root may write anywhere, so the product runs as another user, from a copy that it can read.
    const copy = tempFolder(t);
    for (const name of ['dist', 'package.json'])
      cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    for (const folder of [copy, project.dir]) chmodSync(folder, 0o755);
    const dropRoot = 'data:text/javascript,if (process.getuid() === 0) process.setuid(65534)';
    const bringup = (args, input = '') =>
      spawnSync(process.execPath, ['--import', dropRoot, join(copy, 'dist/main.js'), ...args], {
        cwd: project.dir,
        env: cleanEnv(),
        encoding: 'utf8',
        input,
      });
    const before = snapshot(project.root);
    chmodSync(project.root, 0o555);
    const update = bringup([], noteRequest('n'));
    const read = bringup(
      [],
      '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"pdca_status"}}\n',
    );
    const apply = bringup(['apply-updates']);
    chmodSync(project.root, 0o755);
    assert.match(update.stdout, /STORAGE_ERROR.*Permission denied/);
    assert.match(read.stdout, /"phase":"do"/);
    assert.match(apply.stderr, /Permission denied/);
    assert.deepEqual(snapshot(project.root), before);
  },
);

const pluginLock = (fields = {}) => ({
  pid: process.pid,
  timestamp: new Date().toISOString(),
  hostname: hostname(),
  ...fields,
});

test("the plugin's lock on the queue holds an update back", async (t) => {
  const project = blueprintProject(t, { ...cycle('c'), [`${QUEUE}.lock`]: pluginLock() });
  const call = project.call('pdca_update', { cycle_id: 'c', notes: 'n' });
  await eventually(() => existsSync(join(project.root, '.turns')));
  await sleep(200);
  assert.equal(existsSync(join(project.root, QUEUE)), false);
  assert.equal((await startServer(t, project.dir).call('pdca_status')).data.total, 1);
  rmSync(join(project.root, `${QUEUE}.lock`));
  assert.equal((await call).success, true);
});

test('what the plugin writes under its lock, or queues meanwhile, is kept', async (t) => {
  const queue = [pluginEntry({ cycle_id: 'c', phase: 'do' })];
  const project = blueprintProject(t, {
    ...cycle('c'),
    'pdca/cycles/c.json.lock': pluginLock(),
    [QUEUE]: queue,
  });
  const applying = project.apply();
  await eventually(() => existsSync(join(project.root, `${QUEUE}.lock`)));
  await sleep(200);
  project.write({
    ...cycle('c', { activityCount: 1 }),
    [QUEUE]: [...queue, pluginEntry({ cycle_id: 'c', notes: 'late' })],
  });
  rmSync(join(project.root, 'pdca/cycles/c.json.lock'));
  await applying;
  await project.apply();
  const { activityCount, current_phase } = project.json('pdca/cycles/c.json');
  assert.deepEqual([activityCount, current_phase, notesIn(project)], [1, 'do', [undefined, 'late']]);
});

test('a stale lock is taken over', async (t) => {
  const project = blueprintProject(t, cycle('c'));
  const dead = spawnSync(process.execPath, ['-e', '']).pid;
  const locks = [
    { pid: dead },
    { timestamp: '2020-01-01T00:00:00Z' },
    { hostname: 'bench-1', timestamp: '2999-01-01T00:00:00Z' },
  ];
  for (const lock of locks) {
    project.write({ [`${QUEUE}.lock`]: pluginLock(lock) });
    assert.equal((await project.call('pdca_update', { cycle_id: 'c', notes: 'n' })).success, true);
    assert.equal(existsSync(join(project.root, `${QUEUE}.lock`)), false);
  }
});
