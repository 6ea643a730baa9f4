// Stations among containers, copies, stopped processes and a clock that is set.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { identify, isAlive } from '../../src/system/process-identity';
import { processStatus } from '../../src/system/process-table';
import { signalProcess } from '../../src/system/process-tree';
import { runCli } from '../support/client';
import { CONTAINER, clockSetBy, copyOf, needsContainers, suspend } from '../support/faults';
import { needs } from '../support/needs';
import { afterTest, eventually, tempFolder, writeFiles } from '../support/sandbox';
import { endKeepersAfter, openLab, programOf } from './support/lab';

const FLASH_ECHO = { firmware_path: 'echo' };
const NEVER = { ...FLASH_ECHO, expect: 'never', background: true };

/** A station whose flash command notes its image in `flashed`, once the file `go` exists. */
function openSlowBoard(t) {
  const script = 'touch flashing; until [ -e go ]; do sleep 0.02; done; cat "$0" >> flashed';
  const config = { stations: { desk: { commands: { flash: ['sh', '-c', script, '{firmware_path}'] } } } };
  const lab = openLab(t, config, { 'a.bin': 'a', 'b.bin': 'b' });
  return {
    ...lab,
    untilFlashing: () => eventually(() => existsSync(join(lab.dir, 'flashing'))),
    go: () => writeFiles(lab.dir, { go: '' }),
    flashed: () => readFileSync(join(lab.dir, 'flashed'), 'utf8'),
  };
}

test(
  "a run keeps its station against another PID namespace, until the run's process dies",
  needsContainers,
  async (t) => {
    const lab = openLab(t);
    const contained = lab.connect({ wrapper: CONTAINER });
    for (const [runner, other, end] of [
      [lab, contained, (job) => contained.server.call('build_cancel', job)],
      [contained, lab, () => contained.server.child.kill('SIGKILL')],
    ]) {
      const { build_id } = await runner.server.call('run_firmware', NEVER);
      await eventually(async () => (await other.listing()).locked_by);
      await other.fails('acquire', { session_id: 'other' }, 'STATION_LOCKED', /its run ends/);
      await end({ build_id });
      await other.ok('acquire', { session_id: 'other', wait_s: 60 });
      await other.ok('release');
    }
  },
);

test('a keeper serves another PID namespace, and is replaced from there', needsContainers, async (t) => {
  const lab = openLab(t, { stations: { pc: { host: null } } });
  await lab.ok('flash', FLASH_ECHO);
  const program = await programOf(lab);
  const contained = lab.connect({ wrapper: CONTAINER });
  await contained.ok('console', { send: 'hello', expect: 'heard hello' });
  writeFiles(lab.dir, { 'bringup.json': { stations: { pc: { host: { args: ['-x'] } } } } });
  await contained.ok('reset');
  assert.equal(isAlive(program), false);
});

test("a call in a copy leaves the original's keeper alone", async (t) => {
  const lab = openLab(t);
  await lab.ok('flash', FLASH_ECHO);
  const linked = tempFolder(t);
  execFileSync('cp', ['-al', `${lab.dir}/.`, linked]);
  for (const copy of [copyOf(t, lab.dir), linked]) {
    endKeepersAfter(t, copy);
    assert.equal((await runCli(copy, ['station_connect', 'host'])).status, 0);
    await lab.ok('console', { send: 'hello', expect: 'heard hello' });
  }
});

test('a waiter that is stopped is passed, and is served when it goes on', async (t) => {
  const lab = openLab(t);
  await lab.ok('acquire', { session_id: 'first' });
  const waiter = lab.connect();
  const waiting = waiter.ok('acquire', { session_id: 'stopped', wait_s: 60 });
  await eventually(async () => (await lab.listing()).waiting === 1);
  const resume = await suspend(t, waiter.server.child.pid);
  await lab.ok('release');
  await lab.ok('acquire', { session_id: 'second' });
  resume();
  await lab.ok('release');
  await waiting;
});

for (const [way, timeout, free] of [
  ['its timeout', 0.2, () => {}],
  ['force', 3600, (lab) => lab.ok('release', { force: true })],
]) {
  test(
    `a client that is stopped in a flash loses the station by ${way}, and flashes no more`,
    needs('sh'),
    async (t) => {
      const lab = openSlowBoard(t);
      const client = lab.connect();
      const [, ...flashes] = [
        client.ok('acquire', { session_id: 'stopped', timeout }),
        ...[1, 2].map(() => client.call('flash', { firmware_path: 'a.bin', session_id: 'stopped' })),
      ];
      await lab.untilFlashing();
      const resume = await suspend(t, client.server.child.pid);
      await free(lab);
      await lab.ok('acquire', { session_id: 'next', wait_s: 60 });
      const flashing = lab.ok('flash', { firmware_path: 'b.bin' });
      lab.go();
      await flashing;
      resume();
      assert.equal((await flashes[1]).code, 'STATION_LOCKED');
      assert.equal(lab.flashed(), 'ab');
    },
  );
}

/** Preloaded into a server: it stops itself once, just before it makes the call `name` with such an argument. */
const stopBefore = (owner, name, pattern) => `
  const target = ${owner}, original = target.${name};
  target.${name} = function (...args) {
    if (${pattern}.test(args.join())) { target.${name} = original; process.kill(process.pid, 'SIGSTOP'); }
    return original.apply(this, args);
  };`;

async function connectStopping(t, lab, script, start) {
  writeFiles(lab.dir, { 'stop.cjs': script });
  const client = lab.connect({ env: { NODE_OPTIONS: '--require ./stop.cjs' } });
  const { pid } = client.server.child;
  afterTest(t, () => signalProcess(pid, 'SIGCONT'));
  const result = start(client);
  await eventually(() => processStatus(pid).state === 'stopped');
  return () => signalProcess(pid, 'SIGCONT') && result;
}

test('a client that is stopped as it stores a lease cannot overwrite the next one', async (t) => {
  const lab = openLab(t);
  const resume = await connectStopping(
    t,
    lab,
    stopBefore("require('fs')", 'renameSync', '/lease.json$/'),
    (client) => client.call('acquire', { session_id: 'stopped' }),
  );
  await lab.ok('acquire', { session_id: 'next' });
  assert.equal((await resume()).locked_by, 'next');
  assert.equal((await lab.listing()).locked_by, 'next');
});

test('a client that is stopped as it sends an operation is checked again', needs('sh'), async (t) => {
  const lab = openSlowBoard(t);
  lab.go();
  await lab.ok('connect');
  const script = stopBefore("require('net').Socket.prototype", 'write', '/"operation":"flash"/');
  const resume = await connectStopping(t, lab, script, (client) =>
    client.call('flash', { firmware_path: 'a.bin' }),
  );
  await lab.ok('acquire', { session_id: 'next' });
  await lab.ok('flash', { firmware_path: 'b.bin' });
  assert.equal((await resume()).code, 'STATION_LOCKED');
  assert.equal(lab.flashed(), 'b');
});

test('a keeper that stays stopped is replaced, and its program ends', async (t) => {
  const lab = openLab(t);
  await lab.ok('flash', FLASH_ECHO);
  const processes = [await programOf(lab), lab.keeperOf('host')];
  await suspend(t, processes[1].pid);
  await lab.ok('reset');
  assert.deepEqual(processes.filter(isAlive), []);
});

test("a host program's daemon ends at a reset, and with its keeper", needs('sh', 'setsid'), async (t) => {
  const parent = `#!/bin/sh\n(setsid sh -c 'echo booted $$; exec sleep 600' &)\nexec sleep 600\n`;
  const lab = openLab(t, undefined, { parent });
  await lab.ok('flash', { firmware_path: 'parent' });
  const first = await programOf(lab);
  await lab.ok('reset');
  assert.equal(isAlive(first), false);
  const second = await programOf(lab);
  signalProcess(lab.keeperOf('host').pid, 'SIGKILL');
  await eventually(() => !isAlive(second));
});

test('a lease keeps its length when the clock is set', { skip: process.platform !== 'linux' }, async (t) => {
  const lab = openLab(t, undefined, { clock: '0' });
  const client = lab.connect({ env: clockSetBy(join(lab.dir, 'clock')) });
  await client.ok('acquire', { session_id: 'long', timeout: 600 });
  for (const clock of ['3600000', '-3600000']) {
    writeFiles(lab.dir, { clock });
    await client.fails('acquire', { session_id: 'other' }, 'STATION_LOCKED');
  }
  await client.ok('acquire', { session_id: 'long', timeout: 0.3 });
  writeFiles(lab.dir, { clock: '-7200000' });
  await client.ok('acquire', { session_id: 'other', wait_s: 60 });
});

test("a run's lease that release 0.1 left behind is over, whoever has its pid now", async (t) => {
  const { pid, started } = identify(process.pid);
  const lease = {
    format: 1,
    id: 'a',
    session_id: 'run',
    caller: 'ci',
    timeout_s: 300,
    expires_at: '2026-01-01T00:00:00Z',
  };
  const lab = openLab(t, undefined, {
    '.bringup/stations/host/lease.json': { ...lease, owner: { pid, started } },
  });
  await lab.ok('acquire', { session_id: 'other' });
});
