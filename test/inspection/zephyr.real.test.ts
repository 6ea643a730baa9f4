import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAt, crashOf, openLab } from '../stations/support/lab';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { eventually, FIXTURES } from '../support/sandbox';

const STATIONS = { qemu_cortex_m3: { qemu: {} }, native_sim: { host: {} } };

async function build(t, fixture, extra_args = [], board = 'qemu_cortex_m3') {
  const lab = openLab(t, { stations: { desk: STATIONS[board] } });
  const app = join(lab.dir, 'app');
  cpSync(join(FIXTURES, fixture), app, { recursive: true });
  const client = lab.connect({ env: { ZEPHYR_WORKSPACE } });
  const built = await client.server.call('build', { app, board, extra_args });
  assert.equal(built.success, true, JSON.stringify(built));
  return { ...client, app, source: join(app, 'src/main.c') };
}

function assertSmall(answer) {
  const bytes = Buffer.byteLength(JSON.stringify(answer));
  assert.ok(bytes < 4096, `${bytes} bytes`);
}

const byName = ({ threads }) => Object.fromEntries(threads.map((thread) => [thread.name, thread]));

function assertDeadlock(answer, source) {
  const named = byName(answer);
  assert.deepEqual(answer.deadlock, ['sender', 'sensor']);
  for (const [name, ...wait] of [
    ['sensor', 'k_mutex_lock', 'radio', 'sender'],
    ['sender', 'k_mutex_lock', 'bus', 'sensor'],
    ['display', 'k_mutex_lock', 'bus', 'sensor'],
    ['reporter', 'k_sem_take', 'reply', undefined],
  ]) {
    assert.deepEqual([named[name].waits_in, named[name].on, named[name].held_by], wait);
    assertAt(named[name].own_frame, source, `wait: ${name}`);
  }
}

test(
  'real Zephyr: one call finds a deadlock with its owners, and the fullest stack',
  needsZephyr,
  async (t) => {
    const { ok, source } = await build(t, 'inspection/threads');
    await ok('flash', { build_id: 'last' });
    await ok('console', { expect: 'settled', timeout_s: 60 });
    const answer = await ok('threads');
    assertSmall(answer);
    const named = byName(answer);

    assertDeadlock(answer, source);
    assert.equal(answer.fullest_stack, 'reporter');
    assert.ok(named.reporter.stack_used > 900 && named.reporter.stack_size === 1024);
    assert.deepEqual(
      [named.spare.state, named.counter.state, named.sensor.priority],
      ['not_started', 'running', 5],
    );
  },
);

test("real Zephyr: native_sim's threads are Zephyr's, not the host's", needsZephyr, async (t) => {
  const { ok, source } = await build(t, 'inspection/threads', [], 'native_sim');
  await ok('flash', { build_id: 'last' });
  await ok('console', { expect: 'settled', timeout_s: 60 });
  const answer = await eventually(() =>
    ok('threads').then((now) => byName(now).counter?.state === 'running' && now),
  );
  assertDeadlock(answer, source);
  const { spare, sensor, main } = byName(answer);
  assert.deepEqual(
    [spare.state, main.state, sensor.priority, sensor.stack_used],
    ['not_started', 'sleeping', 5, null],
  );
  assertAt((await ok('eval', { thread: 'sender', expressions: ['rounds'] })).frame, source, 'wait: sender');
  const { thread, location } = await ok('diagnose');
  assert.equal(thread, 'counter');
  assertAt(location.own_frame, source, 'runs: counter');
});

for (const board of Object.keys(STATIONS)) {
  test(
    `real Zephyr: one call finds a field's writer, or a wrong local, on ${board}`,
    needsZephyr,
    async (t) => {
      const { server, app, source } = await build(t, 'inspection/bugs', [], board);
      const stopOf = async (goal) => {
        const answer = await server.call('run_firmware', { app, board, expect: ['average'], ...goal });
        assert.equal(answer.verdict, 'passed', JSON.stringify(answer));
        assertSmall(answer);
        return answer.stops[0];
      };
      const write = await stopOf({ watch: 'logger.interval_ms' });
      assert.deepEqual([write.thread, write.old, write.new, write.locals.slot], ['main', 500, 24, 4]);
      assertAt(write.frames[0], source, 'writes: interval');
      const line =
        readFileSync(source, 'utf8')
          .split('\n')
          .findIndex((text) => text.includes('line: average')) + 1;
      assert.equal((await stopOf({ break_at: `main.c:${line}` })).locals.sum, 44);

      const hang = await server.call('run_firmware', { app, board, expect: ['never'], expect_timeout_s: 2 });
      assert.match(hang.error, /main has returned, and nothing is left that could run/);
    },
  );
}

test("real Zephyr: one call gives a run's fault from a pasted log or a core dump", needsZephyr, async (t) => {
  const lab = await build(t, 'apps/faults', ['-DCONFIG_LOG=y', '-DCONFIG_DEBUG_COREDUMP=y']);
  const { ok, server, source } = lab;
  const decode = async (text) => {
    const answer = await server.call('decode_crash', { text, build_id: 'last' });
    assert.deepEqual([answer.success, answer.warning], [true, undefined], answer.error);
    assertSmall(answer);
    return answer.fault;
  };

  for (const [digit, name] of Object.entries({ 1: 'divide', 2: 'pointer', 3: 'panic', 4: 'assert' })) {
    await t.test(name, async () => {
      let { cursor } = await ok('flash', { build_id: 'last' });
      await ok('console', { expect: 'pick', timeout_s: 60 });
      await ok('console', { send: digit, raw: true, timeout_s: 0 });
      let log = '';
      await eventually(async () => {
        const page = await ok('console', { cursor });
        [log, cursor] = [log + page.output, page.cursor];
        return log.includes('Halting system');
      });
      const { fault } = await crashOf(lab);
      const dumped = await decode(log);
      assert.deepEqual(
        [dumped.reason, dumped.frames, dumped.thread],
        [fault.reason, fault.frames, fault.thread],
      );
      const printed = await decode(log.replace(/^.*#CD:.*\n/gm, '').replace(/^/gm, '[10:22:01.120] '));
      assert.equal(printed.reason, fault.reason);
      assertAt(printed.own_frame, source, `fault: ${name}`);
    });
  }
});
