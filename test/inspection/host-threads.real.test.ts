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
  assert.deepEqual([diagnosis.state, diagnosis.thread], ['running', 'counter']);
  assertAt(diagnosis.location.own_frame, SOURCE, 'runs: counter');
  assert.equal(diagnosis.threads.find(({ thread }) => thread === 'sender').held_by, 'sensor');
});

const CROWD = `#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
void *rest(void *none) { for (;;) sleep(100); }
void *print(void *none) { puts("never"); return none; }
void *take(void *none) { pthread_mutex_lock(&lock); return none; }
int main(void) {
  pthread_t last;
  flockfile(stdout);
  pthread_mutex_lock(&lock);
  pthread_create(&last, 0, print, 0);
  for (int count = 0; count < 100; count++) pthread_create(&last, 0, rest, 0);
  pthread_create(&last, 0, take, 0);
  return pthread_join(last, 0);
}
`;

test(
  'among a hundred threads, a cycle through a join is shown, and no owner is made up',
  needs('gdb', 'cc'),
  async (t) => {
    const { dir, ok } = openLab(t, { stations: { desk: { host: {} } } }, { 'main.c': CROWD });
    execFileSync('cc', ['-g', '-pthread', 'main.c', '-o', 'program'], { cwd: dir });
    await ok('flash', { firmware_path: join(dir, 'program') });
    const { threads, omitted } = await eventually(() =>
      ok('threads').then((now) => now.deadlock.length > 0 && now),
    );
    const waits = threads.slice(0, 3).map(({ name, held_by }) => [name, held_by]);
    assert.deepEqual(waits, [
      ['1', '103'],
      ['103', '1'],
      [waits[2][0], undefined],
    ]);
    assert.equal(threads.length + omitted, 103);
    assert.equal((await ok('diagnose')).threads[1].on, 'lock');
  },
);
