import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { allEnded } from '../support/fake-zephyr';
import { eventually, ROOT, tempFolder, writeFiles } from '../support/sandbox';
import { finish, HELLO, setUp } from './held-builds';

test('a long build delays no other answer, and reports rising progress until it ends', async (t) => {
  const { server, held, release } = setUp(t);
  const building = server.call('build', HELLO, { progressToken: 'p' });
  await held();
  assert.equal((await server.call('add', { a: 1, b: 2 })).sum, 3);
  const progress = () =>
    server.messages.filter(({ method }) => method === 'notifications/progress').map(({ params }) => params);
  await eventually(() => progress().some(({ progress: done, total }) => done === 1 && total === 3));
  assert.deepEqual((await server.call('build_status', { build_id: 'last' })).progress, {
    phase: 'building',
    done: 1,
    total: 3,
  });
  release();
  assert.equal((await building).status, 'complete');
  assert.ok(
    progress().every((params, index, all) => index === 0 || params.progress > all[index - 1].progress),
  );
  assert.ok(server.messages.at(-1).result);
});

test('"last" follows the order of arrival, also when nothing is awaited', async (t) => {
  const { server, release } = setUp(t);
  release();
  const [started, read] = await Promise.all([
    server.call('build', { ...HELLO, background: true }),
    finish(server, 'last'),
  ]);
  assert.deepEqual([read.build_id, read.status], [started.build_id, 'complete']);
});

test('build_cancel ends the whole process group, and itself succeeds', async (t) => {
  const { server, held } = setUp(t);
  await server.call('build', { ...HELLO, background: true });
  const pids = await held();
  const { success, status, code } = await server.call('build_cancel', { build_id: 'last' });
  assert.deepEqual([success, status, code, allEnded(pids)], [true, 'failed', 'CANCELLED', true]);
  const read = await server.call('build_status', { build_id: 'last' });
  assert.deepEqual([read.success, read.code], [false, 'CANCELLED']);
});

test('a repeat after an edit is a new job, which waits for the folder', async (t) => {
  const { dir, server, held, release } = setUp(t);
  const first = await server.call('build', { ...HELLO, background: true });
  await held();
  writeFiles(dir, { 'apps/hello/src/main.c': 'edited' });
  const second = await server.call('build', { ...HELLO, wait_s: 0.3 });
  assert.notEqual(second.build_id, first.build_id);
  assert.equal(second.progress.phase, 'queued');
  release();
  assert.equal(readFileSync((await finish(server, 'last')).artifact_path, 'utf8'), 'edited');
});

test('a log is read in pages that add up to the whole, or by a text', async (t) => {
  const { server, script } = setUp(t);
  const log = `${Array.from({ length: 3000 }, (_, index) => `line ${index} "é€"\n`).join('')}${'€'.repeat(9000)}\nno newline`;
  script({ log });
  await server.call('build', HELLO);
  const read = (args) => server.call('build_log', { build_id: 'last', ...args });
  let text = '';
  for (let page = { more: true, next_offset: 0 }; page.more; text += page.text) {
    page = await read({ offset: page.next_offset });
    assert.equal(page.truncated, undefined);
  }
  assert.equal(text.slice(text.indexOf('\n') + 1), log);
  assert.equal((await read({ contains: 'LINE 2999' })).text, 'line 2999 "é€"\n');
  assert.equal((await read({ offset: -7 })).text, 'newline');
});

test('an unknown or damaged job is named, and hides no other', async (t) => {
  const { dir, server, release } = setUp(t);
  release();
  for (const build_id of ['nope', '../..', '00000000-0000'])
    assert.equal((await server.call('build_status', { build_id })).code, 'JOB_NOT_FOUND');
  const { build_id } = await server.call('build', HELLO);
  writeFiles(dir, { [`.bringup/jobs/${build_id}/job.json`]: '{"format":1,"id' });
  await server.call('build', HELLO);
  assert.match((await server.call('build_status', { build_id })).error, /job\.json is damaged/);
  assert.deepEqual(
    (await server.call('build_status')).jobs.map(({ code }) => code),
    [undefined, 'STATE_DAMAGED'],
  );
});

test('a server whose files were replaced by another build starts no job, and says to restart it', async (t) => {
  const installed = tempFolder(t);
  for (const name of ['dist', 'package.json'])
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  const { server, release, calls } = setUp(t, {}, { main: join(installed, 'dist/main.js') });
  release();
  const { build_id } = await server.call('build', HELLO);
  writeFiles(installed, { 'dist/build-hash': 'another\n' });
  assert.equal((await server.call('build', HELLO)).code, 'RESTART_NEEDED');
  assert.equal(calls().length, 1);
  assert.equal((await server.call('build_status', { build_id })).status, 'complete');
});
