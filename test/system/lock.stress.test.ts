import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { acquireLock, tryLock, withLock } from '../../src/system/lock';
import { CONTAINER, copyOf, hasContainers, needsContainers, pidInside, suspend } from '../support/faults';
import { rounds, seeded } from '../support/fuzz';
import { afterTest, eventually, ROOT, tempFolder } from '../support/sandbox';

const LOCK = JSON.stringify(join(ROOT, 'dist/system/lock'));

function startNode(t, script, cwd, wrapper = [], env = process.env) {
  const [program, ...words] = [...wrapper, process.execPath, '-e', script];
  const child = spawn(program, words, { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const kill = () => child.kill('SIGKILL') && closed;
  afterTest(t, kill);
  return { child, kill };
}

/** Holds `dir/lock`. At its first input it tries to write through its ticket, and says how that went. */
async function startHolder(t, dir, wrapper = [], prelude = '') {
  const script = `${prelude}
    const lock = require(${LOCK}).tryLock('lock');
    console.log('held');
    process.stdin.on('data', () => fs.writeFile(lock.ticket + '/note', '', (error) => console.log(error?.code)));`;
  const holder = startNode(t, script, dir, wrapper);
  await once(holder.child.stdout, 'data');
  return holder;
}

test('processes that are killed and stopped at random, some in containers, never hold the lock together, or keep it', async (t) => {
  const dir = tempFolder(t);
  const worker = `
    const name = Math.random();
    const note = (sign) => fs.appendFileSync('turns', sign + name + '\\n');
    (async () => { for (;;) await require(${LOCK}).withLock('lock', async () => { note('+'); await new Promise(setImmediate); note('-'); }); })();`;
  const { below } = seeded();
  const isContained = (index) => hasContainers && index % 2 === 1;
  const start = (index) => startNode(t, worker, dir, isContained(index) ? CONTAINER : []);
  const workers = [0, 1, 2, 3].map(start);
  for (let round = 0; round < rounds(25) || !existsSync(join(dir, 'turns')); round++) {
    await sleep(20 + below(60));
    const index = below(workers.length);
    const { child, kill } = workers[index];
    assert.equal(child.exitCode, null);
    if (below(3) === 0) {
      const resume = await suspend(t, isContained(index) ? await pidInside(child) : child.pid);
      await sleep(below(100));
      resume();
    } else {
      if (isContained(index)) await pidInside(child);
      await kill();
      workers[index] = start(index);
    }
  }
  await Promise.all(workers.map(({ kill }) => kill()));
  const turns = readFileSync(join(dir, 'turns'), 'utf8').trim().split('\n');
  for (const [index, turn] of turns.entries())
    if (turn.startsWith('-')) assert.equal(turns[index - 1], `+${turn.slice(1)}`);
  await withLock(join(dir, 'lock'), () => {});
  assert.equal(existsSync(join(dir, 'lock')), false);
});

test('a holder in another PID namespace keeps its lock until it dies', needsContainers, async (t) => {
  const dir = tempFolder(t);
  const { kill } = await startHolder(t, dir, CONTAINER);
  assert.equal(tryLock(join(dir, 'lock'), { overtakes: true }), undefined);
  await kill();
  (await eventually(() => tryLock(join(dir, 'lock')))).release();
});

test('a copy of a held lock is free, and the original stays held', async (t) => {
  const dir = tempFolder(t);
  await startHolder(t, dir);
  tryLock(join(copyOf(t, dir), 'lock')).release();
  assert.equal(tryLock(join(dir, 'lock')), undefined);
});

for (const [where, wrapper, options] of [
  ['beside us', [], {}],
  ['in a container', CONTAINER, needsContainers],
]) {
  test(
    `a stopped holder ${where} is overtaken only on request, and its ticket is then void`,
    options,
    async (t) => {
      const dir = tempFolder(t);
      const { child } = await startHolder(t, dir, wrapper);
      const resume = await suspend(t, wrapper.length > 0 ? await pidInside(child) : child.pid);
      assert.equal(tryLock(join(dir, 'lock')), undefined);
      const lock = await acquireLock(join(dir, 'lock'), { overtakes: true });
      resume();
      child.stdin.write('\n');
      assert.match(String(await once(child.stdout, 'data')), /ENOENT/);
      lock.release();
    },
  );
}

test('a stopped waiter is passed over, and keeps its place for when it goes on', async (t) => {
  const dir = tempFolder(t);
  const first = await acquireLock(join(dir, 'lock'));
  const script = `require(${LOCK}).withLock('lock', () => console.log('held'), { onWait: () => console.log('waiting') })`;
  const { child } = startNode(t, script, dir);
  await once(child.stdout, 'data');
  const resume = await suspend(t, child.pid);
  first.release();
  await withLock(join(dir, 'lock'), resume);
  assert.match(String(await once(child.stdout, 'data')), /held/);
});

test('where files cannot be locked the pid decides, and a failed ps is no death', async (t) => {
  const dir = tempFolder(t, { 'bin/ps': '#!/bin/sh\nexit 1\n' });
  // Linux ignores the flag with which macOS locks a file.
  const asMac = `Object.defineProperty(process, 'platform', { value: 'darwin' });`;
  const { kill } = await startHolder(t, dir, [], asMac);
  const isFree = async () => {
    const script = `${asMac} console.log(require(${LOCK}).tryLock('lock') ? 'free' : 'held')`;
    const { child } = startNode(t, script, dir, [], { PATH: join(dir, 'bin') });
    return String(await once(child.stdout, 'data')).includes('free');
  };
  assert.equal(await isFree(), false);
  await kill();
  assert.equal(await isFree(), true);
});
