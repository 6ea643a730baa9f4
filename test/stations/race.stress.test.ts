import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { signalProcess } from '../../src/system/process-tree';
import { CONTAINER, hasContainers, pidInside, suspend } from '../support/faults';
import { rounds, seeded } from '../support/fuzz';
import { afterTest, cleanEnv } from '../support/sandbox';
import { openLab } from './support/lab';

const EVENT = /^(leased|borrowed|freeing|killing|stopping|resuming) \d+$/;

/** A hold may overlap another only if its process was killed, or if it is a lease that lapsed while that was stopped. */
function assertOneHolder(lines) {
  const holds = new Map();
  const [killed, stopped, interrupted] = [new Set(), new Set(), new Set()];
  const counts = ([racer, kind]) => !killed.has(racer) && !(kind === 'leased' && interrupted.has(racer));
  for (const [index, line] of lines.entries()) {
    const [event, racer] = line.split(' ');
    if (event === 'killing') killed.add(racer);
    else if (event === 'stopping') for (const set of [stopped, interrupted]) set.add(racer);
    else if (event === 'resuming') stopped.delete(racer);
    else if (event === 'freeing') {
      holds.delete(racer);
      if (!stopped.has(racer)) interrupted.delete(racer);
    } else {
      holds.set(racer, event);
      assert.ok(
        [...holds].filter(counts).length <= 1,
        lines.slice(Math.max(0, index - 20), index + 1).join('\n'),
      );
    }
  }
}

test('8 processes racing for one station 1,000 times, with kill -9, Ctrl-Z and containers, never yield two holders', async (t) => {
  const lab = openLab(t);
  const journal = join(lab.dir, 'journal');
  const output = openSync(journal, 'a');
  const note = (event, { name }) => appendFileSync(journal, `${event} ${name}\n`);
  let started = 0;
  const complaints = [];
  const start = (place) => {
    const [name, isContained] = [String(++started), hasContainers && place < 2];
    const [program, ...words] = [
      ...(isContained ? CONTAINER : []),
      process.execPath,
      join(__dirname, 'support/racer.js'),
      name,
    ];
    const child = spawn(program, words, {
      cwd: lab.dir,
      env: cleanEnv({}, lab.dir),
      stdio: ['pipe', output, 'pipe'],
    });
    // unshare complains when its program is killed, in pieces that would mix with the journal's lines.
    createInterface(child.stderr).on('line', (line) => line.startsWith('unshare: ') || complaints.push(line));
    return { name, child, pid: isContained ? pidInside(child) : child.pid };
  };
  const kill = async (racer) => {
    if (racer.child.exitCode !== null || racer.child.signalCode) return;
    note('killing', racer);
    signalProcess(await racer.pid, 'SIGKILL');
    await once(racer.child, 'exit');
  };
  const racers = Array.from({ length: 8 }, (_, place) => start(place));
  afterTest(t, () => Promise.all(racers.map(kill)).then(() => closeSync(output)));

  const lines = () => readFileSync(journal, 'utf8').split('\n').slice(0, -1);
  const { below } = seeded();
  let harms = 0;
  for (let grants = 0, harmAt = 20; grants < rounds(1000); await sleep(20)) {
    const events = lines();
    grants = events.filter((line) => line.startsWith('freeing')).length;
    assert.deepEqual([...complaints, ...events.filter((line) => !EVENT.test(line))], []);
    if (grants < harmAt) continue;
    const place = below(8);
    const victim = racers[place];
    if (below(3) === 0) {
      note('stopping', victim);
      const resume = await suspend(t, await victim.pid);
      await sleep(below(200));
      note('resuming', victim);
      resume();
    } else {
      await kill(victim);
      racers[place] = start(place);
    }
    [harms, harmAt] = [harms + 1, grants + below(40)];
  }
  await Promise.all(racers.map(kill));

  assertOneHolder(lines());
  t.diagnostic(`${harms} kills and stops`);
  await lab.ok('acquire', { session_id: 'last', wait_s: 60 });
  assert.equal((await lab.listing()).waiting, 0);
});
