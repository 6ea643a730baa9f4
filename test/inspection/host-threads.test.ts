import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAt, openLab } from '../stations/support/lab';
import { needs } from '../support/needs';
import { eventually, FIXTURES } from '../support/sandbox';

const SOURCE = join(FIXTURES, 'inspection/pthreads.cpp');

test("a host program's threads, with their deadlock and its owners", needs('gdb', 'g++'), async (t) => {
  const { dir, ok, fails } = openLab(t, { stations: { desk: { host: {} } } });
  execFileSync('g++', ['-g', '-pthread', SOURCE, '-o', join(dir, 'program')]);
  await ok('flash', { firmware_path: join(dir, 'program') });
  const { threads, deadlock } = await eventually(async () => {
    const answer = await ok('threads');
    const isSettled = answer.threads.filter(({ on, state }) => on || state === 'sleeping').length === 4;
    return isSettled && answer.deadlock.length > 0 && answer;
  });
  const named = Object.fromEntries(threads.map((thread) => [thread.name, thread]));

  assert.deepEqual(deadlock, ['sensor', 'sender']);
  for (const [name, call, ...wait] of [
    ['sensor', /^pthread_mutex_lock$/, 'radio', 'sender'],
    ['sender', /^pthread_mutex_lock$/, 'Bus<2>::lock', 'sensor'],
    ['reporter', /sem_wait/, 'reply', undefined],
    ['1', /^sleep$/, undefined, undefined],
  ]) {
    assert.match(named[name].waits_in, call);
    assert.deepEqual([named[name].on, named[name].held_by], wait);
    assertAt(named[name].own_frame, SOURCE, `wait: ${name}`);
  }
  assert.deepEqual([named.counter.state, named.counter.stack_used], ['running', null]);

  assert.deepEqual((await ok('eval', { thread: 'sensor', expressions: ['channel'] })).values, { channel: 3 });
  await fails('eval', { thread: 'absent', expressions: ['1'] }, 'INVALID_ARGUMENTS', /1, sensor, sender/);
  const diagnosis = await ok('diagnose');
  assert.equal(diagnosis.state, 'running');
  assert.equal(diagnosis.threads.find(({ thread }) => thread === 'sender').held_by, 'sensor');
});
