import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { runCli } from '../support/client';
import { needs } from '../support/needs';
import { tempFolder } from '../support/sandbox';

test('setup shows no plan that it knows cannot work', needs('git'), async (t) => {
  const dir = tempFolder(t, { notes: '' });
  const plan = (...args) => runCli(dir, ['setup', ...args, '--board', 'dk', '--dry-run']);
  for (const [args, said] of [
    [['ws', '--zephyr', '3.6'], /3\.7 and later\. For v3\.6\.0/],
    [['notes/ws'], /notes is a file/],
    [['ws', '--west', '/no/west'], /WEST_NOT_FOUND/],
  ] as const) {
    const { status, stderr } = await plan(...args);
    assert.equal(status, 1, stderr);
    assert.match(stderr, said);
  }
  assert.equal((await plan('ws', '--zephyr', '3.7')).status, 0);
  assert.equal((await plan('ws', '--zephyr', '1.0', '--manifest-url', 'file:///own')).status, 0);
  assert.deepEqual(readdirSync(dir), ['notes']);
});
