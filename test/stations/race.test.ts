import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { rounds, seeded } from '../support/fuzz';
import { afterTest, cleanEnv } from '../support/sandbox';
import { openLab } from './support/lab';

test('8 processes racing for one station 1,000 times, with kill -9, never yield two holders', async (t) => {
  const lab = openLab(t);
  const journal = join(lab.dir, 'journal');
  const output = openSync(journal, 'a');
  const start = () =>
    spawn(process.execPath, [join(__dirname, 'support/racer.js')], {
      cwd: lab.dir,
      env: cleanEnv(),
      stdio: ['ignore', output, output],
    });
  const kill = async (racer) => {
    appendFileSync(journal, `killing ${racer.pid}\n`);
    if (racer.kill('SIGKILL')) await once(racer, 'exit');
  };
  const racers = Array.from({ length: 8 }, start);
  afterTest(t, () => Promise.all(racers.map(kill)).then(() => closeSync(output)));

  const lines = () => readFileSync(journal, 'utf8').trim().split('\n');
  const { below } = seeded();
  let kills = 0;
  for (let grants = 0, killAt = 20; grants < rounds(1000); await sleep(20)) {
    grants = lines().filter((line) => line.startsWith('+')).length;
    assert.deepEqual(
      lines().filter((line) => !/^([+-]\d|killing|$)/.test(line)),
      [],
    );
    if (grants < killAt) continue;
    const victim = below(8);
    await kill(racers[victim]);
    racers[victim] = start();
    [kills, killAt] = [kills + 1, grants + below(40)];
  }
  await Promise.all(racers.map(kill));

  // Every hold ends before the next begins, unless its process was killed.
  const killed = new Set();
  let holder = '';
  for (const line of lines()) {
    if (line.startsWith('killing')) killed.add(line.slice(8));
    else if (line.startsWith('+'))
      assert.ok(!holder || killed.has(holder.split('-')[0]), `${holder} and ${line}`);
    else assert.equal(line, `-${holder}`);
    if (/^[+-]/.test(line)) holder = line.startsWith('+') ? line.slice(1) : '';
  }
  t.diagnostic(`${kills} kills`);
  await lab.ok('acquire', { session_id: 'last', wait_s: 60 });
  assert.equal((await lab.listing()).waiting, 0);
});
