import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkStationConfig, firmwareAt, takeStationForRun } from '../../dist/stations/api';
import { waitFor } from '../../src/steps/kinds/wait';
import { isAlive } from '../../src/system/process-identity';
import { locateProject } from '../../src/system/project';
import { localCaller } from '../../src/tool/context';
import { needs } from '../support/needs';
import { afterTest, eventually, ROOT } from '../support/sandbox';
import { FLASH, XPSR } from './support/chip';
import { startGdbServer } from './support/gdb-server';
import { counterElf } from './support/images';
import { assertAt, BARE_METAL, buildBareMetal, openLab, programOf } from './support/lab';

const TWO_HOSTS = { stations: { one: { host: {} }, two: { host: {} } } };

function openLender(t, config = TWO_HOSTS, files = {}) {
  const lab = openLab(t, config, files);
  const context = { project: locateProject({ project: lab.dir }, {}), caller: localCaller() };
  const { stations } = checkStationConfig(context.project);
  const borrow = (more = {}) =>
    takeStationForRun({
      ...context,
      stations,
      sessionId: 'run',
      signal: new AbortController().signal,
      ...more,
    });
  return { ...lab, borrow, file: (path) => firmwareAt(context, path) };
}

/** Follows the firmware until it ends or crashes. */
async function watchToEnd(loan, onText = async (_output) => {}) {
  let output = '';
  const onLine = (line) => {
    output += line;
    void onText(output);
  };
  const { crash, exit } = await loan.perform({ steps: [waitFor(60_000)], reject: [], timeoutMs: 0, onLine });
  return { output, ended: crash ? 'crashed' : exit && 'exited' };
}

test('takes whichever station comes free first, and gives up its place when cancelled', async (t) => {
  const lab = openLender(t);
  for (const station of ['one', 'two']) await lab.ok('acquire', { station, session_id: 'other' });
  const cancel = new AbortController();
  await assert.rejects(lab.borrow({ signal: cancel.signal, onWait: () => cancel.abort() }), {
    name: 'AbortError',
  });
  assert.equal((await lab.listing()).waiting, 0);

  const loan = await lab.borrow({ onWait: () => lab.ok('release', { station: 'two' }) });
  assert.deepEqual([loan.station.name, loan.wasHeld, (await lab.listing()).waiting], ['two', false, 0]);
  await lab.fails('reset', { station: 'two' }, 'STATION_LOCKED', /"run".*its run ends/);
  await loan.release({ stop: true });
  await lab.ok('reset', { station: 'two' });
});

test('watches from the boot to the exit, and stops the program on request', async (t) => {
  const lab = openLender(t, TWO_HOSTS, { brief: '#!/bin/sh\necho first\nprintf last\n' });
  const loan = await lab.borrow();
  for (const _again of [1, 2]) {
    await loan.flash(lab.file('brief'));
    assert.deepEqual(await watchToEnd(loan), { output: 'first\nlast', ended: 'exited' });
  }
  await loan.flash(lab.file('echo'));
  const processes = [
    await programOf({ ok: (name, args) => lab.ok(name, { ...args, session_id: 'run' }) }),
    lab.keeperOf('one'),
  ];
  await loan.release({ stop: true });
  assert.ok(!processes.some(isAlive));
  const { entries } = await lab.ok('audit_history');
  assert.equal(entries.map(({ operation }) => operation).join(), 'release,console,flash,flash,flash,acquire');
});

test('keeps a lease that the caller holds, lets its runs take turns, and ends when it is forced', async (t) => {
  const lab = openLender(t);
  await lab.ok('acquire', { station: 'two', session_id: 'mine' });
  const heldAs = { two: 'mine' };
  const first = await lab.borrow({ heldAs });
  const loan = await lab.borrow({ heldAs, onWait: () => first.release({ stop: false }) });
  assert.deepEqual([loan.station.name, loan.wasHeld], ['two', true]);
  await loan.flash(lab.file('echo'));
  const force = () => lab.ok('release', { station: 'two', session_id: 'other', force: true });
  await assert.rejects(watchToEnd(loan, force), { code: 'STATION_LOCKED' });
  await loan.release({ stop: true });
  assert.equal((await lab.ok('diagnose', { station: 'two' })).state, 'running');
});

test('kill -9 of the borrower frees the station at once, and ends its program', async (t) => {
  const lab = openLab(t);
  const script = `
    const api = require(process.argv[1] + '/stations/api');
    const project = require(process.argv[1] + '/system/project').locateProject({});
    const context = { project, caller: { name: 'ci', remote: false }, signal: new AbortController().signal };
    api.takeStationForRun({ ...context, stations: [api.findStation(context, 'host')], sessionId: 'run' })
      .then((loan) => loan.flash(api.firmwareAt(context, 'echo'))).then(() => setInterval(Date, 1000));`;
  const run = spawn(process.execPath, ['-e', script, join(ROOT, 'dist')], { cwd: lab.dir, stdio: 'inherit' });
  afterTest(t, () => run.kill());
  await eventually(async () => (await lab.ok('audit_history')).entries[0]?.operation === 'flash');
  const keeper = lab.keeperOf('host');
  await new Promise((resolve) => run.on('exit', resolve).kill('SIGKILL'));
  assert.equal((await lab.listing()).locked_by, null);
  await eventually(() => !isAlive(keeper));
});

test('notices a silent crash on the emulator', needs('qemu-system-arm', 'arm-none-eabi-gcc'), async (t) => {
  const lab = openLender(t, { stations: { qemu: { qemu: {} } } });
  const loan = await lab.borrow();
  await loan.flash(lab.file(buildBareMetal(lab.dir)));
  const provoke = (output) =>
    output.includes('booted') && lab.ok('console', { session_id: 'run', send: '2', timeout_s: 0 });
  assert.equal((await watchToEnd(loan, provoke)).ended, 'crashed');
  assertAt((await loan.diagnose()).location, BARE_METAL, 'fault: pointer');
  await loan.release({ stop: true });
});

test('notices a silent crash on a board, and then lets go of its debug port', async (t) => {
  const mock = await startGdbServer(t, 'pyocd');
  const lab = openLender(t, { stations: { desk: { gdb: mock.gdb } } }, { 'app.elf': counterElf(FLASH) });
  const loan = await lab.borrow();
  await loan.flash(lab.file('app.elf'));
  mock.chip.registers[XPSR] |= 3;
  mock.chip.control[4] = 3;
  assert.equal((await watchToEnd(loan)).ended, 'crashed');
  assert.equal((await loan.diagnose()).fault.reason, 'Hard fault');
  await loan.release({ stop: true });
  await eventually(() => !mock.client);
});
