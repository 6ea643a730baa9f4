import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { isAlive } from '../../src/system/process-identity';
import { needs, unless } from '../support/needs';
import { eventually, writeFiles } from '../support/sandbox';
import { counterElf, littleEndian } from './support/images';
import { childrenOf, openLab, programOf } from './support/lab';

const QEMU = process.platform === 'linux' ? needs('qemu-system-arm') : unless('/proc is needed');

async function openEmulator(t, settings = {}) {
  const lab = openLab(t, { stations: { qemu: { qemu: {}, ...settings } } }, { 'app.elf': counterElf(0) });
  await lab.ok('acquire', { session_id: 'first' });
  await lab.ok('flash', { firmware_path: 'app.elf' });
  const keeper = lab.keeperOf('qemu');
  return { ...lab, keeper, processes: [keeper, ...childrenOf(keeper)] };
}

test(
  'an emulator lives while leased, ends once unleased and idle, and boots again on reset',
  QEMU,
  async (t) => {
    const lab = await openEmulator(t, { idle_timeout: 0.1 });
    const { socket } = JSON.parse(readFileSync(lab.stateOf('qemu', 'keeper.json'), 'utf8'));
    await sleep(600);
    assert.ok(lab.processes.length > 1 && lab.processes.every(isAlive));
    await lab.ok('release');
    await eventually(() => !lab.processes.some(isAlive));
    assert.equal(existsSync(socket), false);

    await lab.ok('acquire', { session_id: 'first' });
    await lab.fails('memory_read', { address: 'ticks' }, 'TARGET_OFF', /station_reset/);
    assert.equal((await lab.ok('diagnose')).state, 'off');
    await lab.ok('reset');
    await eventually(async () => (await lab.ok('memory_read', { address: 'ticks' })).value > 0);
  },
);

test('neither the emulator nor its keeper listens on a port', QEMU, async (t) => {
  const { processes } = await openEmulator(t);
  const files = processes.flatMap(({ pid }) =>
    readdirSync(`/proc/${pid}/fd`).flatMap((file) => {
      const path = `/proc/${pid}/fd/${file}`;
      return existsSync(path) ? readlinkSync(path) : [];
    }),
  );
  const rows = ['tcp', 'tcp6', 'udp'].flatMap((table) =>
    existsSync(`/proc/net/${table}`) ? readFileSync(`/proc/net/${table}`, 'utf8').split('\n') : [],
  );
  const own = rows
    .map((row) => row.trim().split(/\s+/))
    .filter((row) => files.includes(`socket:[${row[9]}]`));
  assert.deepEqual(own, []);
});

test('kill -9 of the keeper leaves no emulator, and the station works on', QEMU, async (t) => {
  const lab = await openEmulator(t);
  process.kill(lab.keeper.pid, 'SIGKILL');
  await eventually(() => !lab.processes.some(isAlive));
  await lab.ok('go');
  assert.equal((await lab.ok('diagnose')).location.function, 'count');
});

test('an emulator that is missing or misconfigured says why', QEMU, async (t) => {
  const lab = openLab(t, { stations: { odd: { qemu: { machine: 'no-such-board' } }, plain: { qemu: {} } } });
  await lab.fails('connect', {}, 'STATION_UNREACHABLE', /unsupported machine type/);
  await lab
    .connect({ env: { PATH: '' } })
    .fails('connect', { station: 'plain' }, 'QEMU_NOT_FOUND', /Install QEMU/);
  for (const name of ['connect', 'halt', 'registers', 'go', 'reset', 'recover'])
    await lab.ok(name, { station: 'plain' });
});

test("an emulated core with no vector table starts at the ELF's entry", QEMU, async (t) => {
  const [base, branchToItself] = [0x40200000, 0xeafffffe];
  const elf = counterElf(base, { code: littleEndian(4, 0, 0, branchToItself), entry: base + 8 });
  const lab = openLab(t, { stations: { virt: { qemu: { machine: 'virt', cpu: 'cortex-a15' } } } }, { elf });
  await lab.ok('flash', { firmware_path: 'elf' });
  await lab.ok('reset');
  const { state, location } = await lab.ok('diagnose');
  assert.deepEqual([state, location.address], ['running', '0x40200008']);
});

test('a program ends with all that it started, at the next flash', needs('sh', 'sleep'), async (t) => {
  const parent = `#!/bin/sh\nsleep 600 &\necho "booted $!"\nwait\n`;
  const lab = openLab(t, undefined, { parent });
  await lab.ok('flash', { firmware_path: 'parent' });
  const grandchild = await programOf(lab);
  await lab.ok('flash', { firmware_path: 'echo' });
  await eventually(() => !isAlive(grandchild));
  assert.equal(readdirSync(lab.stateOf('host', 'image')).length, 1);
});

test('a program ends when its station is reconfigured, or its state folder is removed', async (t) => {
  const lab = openLab(t, { stations: { pc: { host: null } } });
  await lab.ok('flash', { firmware_path: 'echo' });
  const first = await programOf(lab);
  writeFiles(lab.dir, { 'bringup.json': { stations: { pc: { host: { args: ['-x'] } } } } });
  await lab.ok('reset');
  assert.equal(isAlive(first), false);

  const processes = [await programOf(lab), lab.keeperOf('pc')];
  rmSync(join(lab.dir, '.bringup'), { recursive: true });
  await eventually(() => !processes.some(isAlive));
  assert.equal(existsSync(join(lab.dir, '.bringup')), false);
});

test('a keeper that holds nothing does not stay', async (t) => {
  const lab = openLab(t);
  await lab.ok('connect');
  await eventually(() => !lab.keeperOf('host'));
});
