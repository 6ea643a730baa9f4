// run_firmware with stops, and a person's own gdb.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAt, openLab } from '../stations/support/lab';
import { buildPortable, PORTABLE } from '../stations/support/portable';
import { needs } from '../support/needs';
import { eventually, MAIN } from '../support/sandbox';

const ARM = needs('gdb-multiarch', 'arm-none-eabi-gcc', 'qemu-system-arm');

for (const [board, options] of Object.entries({ lm3s: ARM, host: needs('gdb', 'cc') })) {
  test(`a run records its stops and goes on: ${board}`, options, async (t) => {
    const { dir, server } = openLab(t);
    const run = (order, args) =>
      server.call('run_firmware', {
        firmware_path: buildPortable(join(dir, `${order}.elf`), board, { flags: [`-DORDER=${order}`] }),
        expect: [],
        ...args,
      });

    const stopped = await run(0, {
      expect: 'hello',
      break_at: 'scale',
      hits: 3,
      expressions: ['motor.gear'],
    });
    assert.equal(stopped.verdict, 'passed', JSON.stringify(stopped));
    assert.deepEqual(
      stopped.stops.map(({ locals, values }) => [locals.round, values['motor.gear']]),
      [
        [0, 5],
        [1, 5],
        [2, 5],
      ],
    );

    const watched = await run(3, { watch: 'motor.limit' });
    assert.deepEqual([watched.verdict, watched.stops.length, watched.stops[0].new], ['passed', 1, 7]);
    assertAt(watched.stops[0].frames[0], PORTABLE, 'writes: limit');

    const crashed = await run(1, { break_at: 'trip' });
    assert.deepEqual(
      [crashed.verdict, crashed.stops[0].locals.code, crashed.fault.locals.attempts],
      ['crashed', 1, 10],
    );

    const missed = await run(0, { break_at: 'trip', expect_timeout_s: 0.3 });
    assert.deepEqual([missed.verdict, missed.stops], ['timeout', []]);
    assert.match(missed.error, /trip was not reached/);

    const unknown = await run(0, { break_at: 'nowhere' });
    assert.deepEqual([unknown.code, unknown.verdict], ['INVALID_ARGUMENTS', null]);
  });
}

test('bringup gdb may write, reset and break, and leaves the core running', ARM, async (t) => {
  const { dir, ok } = openLab(t, { stations: { desk: { qemu: {} } } });
  await ok('acquire', { session_id: 'me' });
  await ok('flash', { firmware_path: buildPortable(join(dir, 'a.elf'), 'lm3s') });
  const lines = ['monitor reset', 'break scale', 'continue', 'set var motor.limit = 55', 'bt'];
  const gdbArgs = ['--nx', '-batch', ...lines.flatMap((line) => ['-ex', line])];
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [MAIN, 'gdb', 'desk', '--session-id', 'me', '--', ...gdbArgs],
    { cwd: dir, encoding: 'utf8' },
  );
  assert.equal(status, 0, stderr);
  assert.match(stdout, /#0 +scale \(round=0\).*\n#1 .* in main/);
  await eventually(async () => (await ok('diagnose')).state === 'running');
  assert.deepEqual((await ok('eval', { expressions: ['motor.limit', 'history[3]'] })).values, {
    'motor.limit': 55,
    'history[3]': 11,
  });
});

test('a cancelled run leaves no breakpoint on a station that stays leased', ARM, async (t) => {
  const { dir, ok, call, server } = openLab(t, { stations: { desk: { qemu: {} } } });
  await ok('acquire', { session_id: 'me' });
  const firmware_path = buildPortable(join(dir, 'a.elf'), 'lm3s');
  const { build_id } = await server.call('run_firmware', {
    firmware_path,
    expect: [],
    break_at: 'set_speed',
    expect_timeout_s: 600,
    background: true,
  });
  await eventually(async () => (await call('eval', { expressions: ['ticks'] })).code === 'STATION_LOCKED');
  await server.call('build_cancel', { build_id });
  await ok('memory_write', { address: 'order', data: '03000000' });
  await eventually(
    async () => (await call('eval', { expressions: ['motor.limit'] })).values?.['motor.limit'] === 7,
  );
});

test('a watch takes a bit-field, and a member whose type has no name', needs('gdb', 'cc'), async (t) => {
  const source = `struct { enum { IDLE, BUSY } state; unsigned a : 2, b : 2; } job;
int main(void) { job.a = 1; job.b = 2; job.state = BUSY; return 0; }`;
  const { dir, ok } = openLab(t, undefined, { 'main.c': source });
  await ok('flash', {
    firmware_path: buildPortable(join(dir, 'a.elf'), 'host', { source: join(dir, 'main.c') }),
  });
  const changeOf = async (args) => (await ok('run_to', args)).stops.map((stop) => [stop.old, stop.new]);
  assert.deepEqual(await changeOf({ watch: 'job.b', restart: true }), [[0, 2]]);
  assert.deepEqual(await changeOf({ watch: 'job.state' }), [['IDLE', 'BUSY']]);
});
