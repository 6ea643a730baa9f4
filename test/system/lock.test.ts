import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { acquireLock, tryLock, withLock } from '../../src/system/lock';
import { identify, isAlive } from '../../src/system/process-identity';
import { endProcessTree } from '../../src/system/process-tree';
import { allEnded } from '../support/fake-zephyr';
import { rounds, seeded } from '../support/fuzz';
import { afterTest, ROOT, tempFolder } from '../support/sandbox';

test('waiters get the lock in order of arrival, and one that gives up leaves no trace', async (t) => {
  const folder = join(tempFolder(t), 'lock');
  const first = await acquireLock(folder);
  const order = [];
  const impatient = new AbortController();
  const waiters = [1, 2, 3, 4].map((number) =>
    withLock(folder, () => order.push(number), { signal: number === 2 ? impatient.signal : undefined }),
  );
  assert.equal(tryLock(folder), undefined);
  impatient.abort();
  await assert.rejects(waiters[1]);
  first.release();
  await Promise.allSettled(waiters);
  assert.deepEqual([order, existsSync(folder)], [[1, 3, 4], false]);
});

test('processes that are killed at random never hold the lock together, or keep it', async (t) => {
  const dir = tempFolder(t);
  const worker = `
    const { appendFileSync } = require('node:fs');
    const { withLock } = require(${JSON.stringify(join(ROOT, 'dist/system/lock'))});
    const note = (sign) => appendFileSync('turns', sign + process.pid + '\\n');
    (async () => { for (let turn = 0; turn < 1e5; turn++) await withLock('lock', async () => { note('+'); await new Promise(setImmediate); note('-'); }); })();`;
  const start = () => spawn(process.execPath, ['-e', worker], { cwd: dir, stdio: 'inherit' });
  const kill = (child) => child.kill('SIGKILL') && once(child, 'exit');
  const workers = Array.from({ length: 4 }, start);
  afterTest(t, () => Promise.all(workers.map(kill)));
  const { below } = seeded();
  for (let round = 0; round < rounds(25) || !existsSync(join(dir, 'turns')); round++) {
    await sleep(20 + below(60));
    const index = below(workers.length);
    assert.equal(workers[index].exitCode, null);
    await kill(workers[index]);
    workers[index] = start();
  }
  await Promise.all(workers.map(kill));
  const turns = readFileSync(join(dir, 'turns'), 'utf8').trim().split('\n');
  for (const [index, turn] of turns.entries())
    if (turn.startsWith('-')) assert.equal(turns[index - 1], `+${turn.slice(1)}`);
  assert.ok(tryLock(join(dir, 'lock')));
});

test('a pid that was handed out again is another process, and is left alone', async () => {
  const impostor = { pid: process.pid, started: '1' };
  await endProcessTree(impostor);
  assert.equal(isAlive(impostor), false);
});

test('a tree is ended whole, also what ignores SIGTERM or has left the group', {
  skip: process.platform !== 'linux' && 'needs /proc',
}, async () => {
  const stubborn = "process.on('SIGTERM', () => {}); console.log(process.pid); setTimeout(() => {}, 60000)";
  const parent = `require('node:child_process').spawn(process.execPath, ['-e', ${JSON.stringify(stubborn)}], { detached: true, stdio: 'inherit' })`;
  const leader = spawn(process.execPath, ['-e', parent], { detached: true });
  const [printed] = await once(leader.stdout, 'data');
  await endProcessTree(identify(leader.pid), 50);
  assert.ok(allEnded([leader.pid, Number(printed)]));
});
