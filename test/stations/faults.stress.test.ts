import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  readdirSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { isAlive } from '../../src/system/process-identity';
import { signalProcess } from '../../src/system/process-tree';
import { runCli } from '../support/client';
import { CONTAINER, copyOf, hasContainers, suspend } from '../support/faults';
import { rounds, seeded } from '../support/fuzz';
import { needs } from '../support/needs';
import { afterTest, eventually, writeFiles } from '../support/sandbox';
import { FLASH } from './support/chip';
import { startGdbServer } from './support/gdb-server';
import { counterElf } from './support/images';
import { endKeepersAfter, openLab, programOf } from './support/lab';

const FLASH_ECHO = { firmware_path: 'echo' };

test('limits and bad input are refused before the target is reached', async (t) => {
  const mock = await startGdbServer(t, 'jlink');
  const lab = openLab(
    t,
    { stations: { desk: { gdb: mock.gdb } } },
    { 'huge.bin': '', 'app.elf': counterElf(FLASH) },
  );
  truncateSync(join(lab.dir, 'huge.bin'), 256 * 2 ** 20 + 1);
  const refusals = [
    ['flash', { firmware_path: 'huge.bin' }, 'LIMIT_EXCEEDED', /256 MiB/],
    ['memory_read', { address: 0, length: 4097 }, 'LIMIT_EXCEEDED', /4 KiB/],
    ['memory_write', { address: 0, data: '00'.repeat(4097) }, 'LIMIT_EXCEEDED', /4 KiB/],
    ['memory_write', { address: 0, data: '0x2a' }, 'INVALID_ARGUMENTS', /memory order/],
    ['memory_write', { address: 0, data: 'abc' }, 'INVALID_ARGUMENTS', /pairs/],
    ['memory_read', { address: '-4' }, 'INVALID_ARGUMENTS', /"address"/],
    ['memory_read', { address: 'ticks' }, 'SYMBOL_NOT_FOUND', /no ELF/],
    ['flash', {}, 'INVALID_ARGUMENTS', /or build_id/],
    ['flash', { firmware_path: 'a', build_id: 'b' }, 'INVALID_ARGUMENTS', /Pass one/],
    ['flash', { firmware_path: 'absent.elf' }, 'FIRMWARE_NOT_FOUND', /absent.elf/],
    ['flash', { firmware_path: '.' }, 'NOT_A_FILE'],
  ];
  for (const refusal of refusals) await lab.fails(...refusal);
  assert.equal(mock.connections, 0);

  await lab.ok('flash', { firmware_path: 'app.elf' });
  await lab.fails('memory_read', { address: 'tikcs' }, 'SYMBOL_NOT_FOUND', /Did you mean ticks/);
  await lab.fails('memory_read', { address: '0x120000000' }, 'INVALID_ARGUMENTS', /address space/);
  await lab.fails('memory_write', { address: 'ticks+2', data: '000000' }, 'INVALID_ARGUMENTS', /room for 2/);
});

test("a failed build's id is refused, and so is one whose image was replaced", async (t) => {
  const target = (code) => ({ command: [process.execPath, '-e', code], artifacts: ['app.elf'] });
  const targets = {
    default: target('fs.copyFileSync("../app.elf", "app.elf")'),
    broken: target('process.exit(1)'),
  };
  const { gdb } = await startGdbServer(t, 'pyocd');
  const config = { stations: { desk: { gdb } }, modules: { app: { path: 'app', targets } } };
  const lab = openLab(t, config, { 'app/README': '', 'app.elf': counterElf(FLASH) });
  const { build_id } = await lab.server.call('start_module_build', { module_name: 'app' });
  await lab.ok('flash', { build_id: 'last' });
  await lab.server.call('start_module_build', { module_name: 'app', build_target: 'broken' });
  await lab.fails('flash', { build_id: 'last' }, 'BUILD_FAILED');
  writeFiles(lab.dir, { 'app/app.elf': counterElf(FLASH + 0x400) });
  await lab.fails('flash', { build_id }, 'IMAGE_REPLACED');
  assert.equal((await lab.ok('memory_read', { address: 'count' })).address, '0x08000008');
});

test('after kill -9 or Ctrl-Z of a server, here or in a container, or kill -9 of a keeper, at any point, nothing is locked or left running', async (t) => {
  const lab = openLab(t);
  const { below } = seeded();
  for (let round = 0; round < rounds(6); round++) {
    await lab.ok('flash', FLASH_ECHO);
    const program = await programOf(lab);
    const isStopped = round % 3 === 2;
    const victim = lab.connect({ wrapper: hasContainers && round % 3 === 1 ? CONTAINER : [] });
    await victim.listing();
    const keeper = lab.keeperOf('host');
    victim.call('acquire', { session_id: 'victim', timeout: 0.1 });
    for (const name of ['flash', 'reset', 'console', 'release'])
      victim.call(name, name === 'flash' ? FLASH_ECHO : {});
    await sleep(below(120));
    if (round % 2) signalProcess(keeper.pid, 'SIGKILL');
    if (isStopped) await suspend(t, victim.server.child.pid);
    else victim.server.child.kill('SIGKILL');

    await lab.ok('acquire', { session_id: 'next', wait_s: 60 });
    await lab.ok('flash', FLASH_ECHO);
    await eventually(() => !isAlive(program));
    const own = await programOf(lab);
    const copy = copyOf(t, lab.dir);
    endKeepersAfter(t, copy);
    assert.equal((await runCli(copy, ['station_connect', 'host', '--session-id', 'next'])).status, 0);
    if (isStopped) {
      victim.server.child.kill('SIGCONT');
      await victim.call('release');
    }
    assert.ok(isAlive(own), 'nothing of the victim reaches the station under the next lease');
    victim.server.child.kill('SIGKILL');
    await lab.ok('release');
    const { entries } = await lab.ok('audit_history');
    const confirmed = entries.filter(({ session_id }) => session_id === 'next').slice(0, 4);
    assert.deepEqual(
      confirmed.map(({ operation }) => operation),
      ['release', 'console', 'flash', 'acquire'],
    );
  }
});

test('a damaged lease is named once, and then the station is free', async (t) => {
  const lab = openLab(t);
  for (const content of ['', '{"format":1,"session', '{"format":1,"expires_at":7}', '[]']) {
    await lab.ok('acquire', { session_id: 'first' });
    writeFileSync(lab.stateOf('host', 'lease.json'), content);
    assert.match((await lab.server.call('list_stations')).problems[0], /lease.json is damaged/);
    await lab.fails('acquire', { session_id: 'second' }, 'STATE_DAMAGED', /lease.json was damaged.*free/);
  }
  writeFileSync(lab.stateOf('host', 'lease.json'), '{"format":2}');
  await lab.fails('acquire', { session_id: 'second' }, 'STATE_TOO_NEW');
});

test('other damaged files leave nothing running, and the station usable', async (t) => {
  const lab = openLab(t);
  await lab.ok('flash', FLASH_ECHO);
  const processes = [await programOf(lab), lab.keeperOf('host')];
  const [copy] = readdirSync(lab.stateOf('host', 'image'));
  writeFiles(lab.stateOf('host'), {
    'keeper.json': '{',
    [`image/${copy}`]: 'x',
    'busy/junk': '',
    'queue/junk': '',
  });
  await eventually(() => !processes.some(isAlive));
  await lab.fails('reset', {}, 'STATE_DAMAGED', /Flash the image again/);
  writeFiles(lab.stateOf('host'), { 'target.json': '{"format":1,"boot_cursor":"x"}' });
  await lab.ok('acquire', { session_id: 'first' });
  await lab.ok('flash', FLASH_ECHO);
  assert.ok(await programOf(lab));
});

test('a read-only state folder is named, and locks nothing', needs('chmod'), async (t) => {
  const lab = openLab(t);
  await lab.ok('acquire', { session_id: 'first', timeout: 0.1 });
  // Root may write anywhere, so a server that starts as root gives that up once its code is loaded.
  const drop = `process.on('SIGUSR2', () => { process.getuid() || process.setuid(65534); fs.writeFileSync('out/dropped', ''); })`;
  writeFiles(lab.dir, { 'drop.js': `const fs = require('fs'); ${drop}`, 'out/.keep': '' });
  const user = lab.connect({
    env: { NODE_OPTIONS: `--require ${JSON.stringify(join(lab.dir, 'drop.js'))}` },
  });
  await eventually(async () => (await user.listing()).locked_by === null);
  // Each handler is called once first, since the checkout may be unreadable to the other user.
  await user.fails('flash', {}, 'INVALID_ARGUMENTS');
  await user.ok('release');
  const { entries } = await user.ok('audit_history');
  chmodSync(lab.dir, 0o755);
  chmodSync(join(lab.dir, 'out'), 0o777);
  execFileSync('chmod', ['-R', 'a-w', join(lab.dir, '.bringup')]);
  afterTest(t, () => execFileSync('chmod', ['-R', 'u+w', lab.dir]));
  user.server.child.kill('SIGUSR2');
  await eventually(() => existsSync(join(lab.dir, 'out/dropped')));

  await user.fails('acquire', { session_id: 'second' }, 'STORAGE_ERROR', /Permission denied.*\.bringup/);
  await user.fails('flash', FLASH_ECHO, 'STORAGE_ERROR', /Permission denied/);
  assert.deepEqual([(await user.listing()).locked_by, lab.keeperOf('host')], [null, undefined]);
  assert.deepEqual((await user.ok('audit_history')).entries, entries);
});

test(
  'with no room to write, a lease can still be released, and none is half taken',
  needs('prlimit'),
  async (t) => {
    const lab = openLab(t);
    await lab.ok('acquire', { session_id: 'first' });
    execFileSync('prlimit', ['--fsize=0', `--pid=${lab.server.child.pid}`]);
    await lab.fails('flash', FLASH_ECHO, 'STORAGE_ERROR', /file size limit.*\.bringup/);
    assert.match((await lab.ok('release')).warning, /missing from the audit log/);
    await lab.fails('acquire', { session_id: 'first' }, 'STORAGE_ERROR', /lease.json/);
    assert.deepEqual(
      readdirSync(lab.stateOf('host'), { recursive: true }).filter((name) => name !== 'busy'),
      [],
    );
    await lab.connect().ok('acquire', { session_id: 'second' });
  },
);

test('console output lost to a full disk is reported', { skip: !existsSync('/dev/full') }, async (t) => {
  const lab = openLab(t, undefined, { '.bringup/stations/host/console/0.log': '' });
  const log = lab.stateOf('host', 'console/0.log');
  rmSync(log);
  symlinkSync('/dev/full', log);
  await lab.ok('flash', FLASH_ECHO);
  const failed = await eventually(() => lab.call('console').then((result) => !result.success && result));
  assert.match(failed.error, /Console output could not be stored.*The disk is full/);
});
