import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { acquireLock, tryLock, withLock } from '../../src/system/lock';
import { identify } from '../../src/system/process-identity';
import { tempFolder } from '../support/sandbox';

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

test('a lock that release 0.1 left behind is free, whoever has its pid now', (t) => {
  const { pid, started } = identify(process.pid);
  const dir = tempFolder(t, { [`lock/held-0/1766658237000-000000001-${pid}-${started}`]: '' });
  tryLock(join(dir, 'lock')).release();
  assert.deepEqual(readdirSync(dir), []);
});
