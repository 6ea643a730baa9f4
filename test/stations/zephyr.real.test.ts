import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { eventually, FIXTURES } from '../support/sandbox';
import { assertAt, crashOf, openLab } from './support/lab';

const FAULTS = {
  divide: ['1', /^Usage fault: division by zero$/],
  pointer: ['2', /^MPU fault: instruction access violation \(PC 0xE0000000/],
  panic: ['3', /^Kernel panic$/],
  assert: ['4', /^Assertion failed: zero == 1 \(zero was 0\)$/],
};

async function buildFaults(t, station, board, extra_args, env = {}) {
  const lab = openLab(t);
  const app = join(lab.dir, 'faults');
  cpSync(join(FIXTURES, 'apps/faults'), app, { recursive: true });
  const client = lab.connect({ env: { ZEPHYR_WORKSPACE, ...env } });
  const built = await client.server.call('build', { app, board, extra_args });
  assert.equal(built.success, true, JSON.stringify(built));
  const ok = (name, args) => client.ok(name, { station, ...args });
  const fails = (name, args, ...expected) => client.fails(name, { station, ...args }, ...expected);
  return { ok, fails, source: join(app, 'src/main.c') };
}

async function choose({ ok }, digit) {
  await ok('flash', { build_id: 'last' });
  assert.match((await ok('console', { expect: 'pick', timeout_s: 60 })).output, /^\*\*\* Booting Zephyr/);
  await ok('console', { send: digit, raw: true, timeout_s: 0 });
}

async function checkDeadlock(lab) {
  const { ok, source } = lab;
  await choose(lab, '9');
  // The core is also idle before it has read the digit.
  const hasBegun = ({ threads = [] }) => threads.some(({ thread }) => thread === 'sender');
  const idle = await eventually(() => ok('diagnose').then((now) => hasBegun(now) && now));
  assert.deepEqual([idle.state, idle.fault], ['running', null]);
  assert.match(idle.note, /idle: every thread is waiting/);
  assert.deepEqual(
    idle.threads.slice(0, 3).map(({ thread, waits_in, on }) => [thread, waits_in, on]),
    [
      ['k_sys_work_q', 'k_sem_take', 'reply'],
      ['main', 'k_mutex_lock', 'radio'],
      ['sender', 'k_mutex_lock', 'bus'],
    ],
  );
  for (const [index, mark] of ['work', 'main', 'sender'].entries())
    assertAt(idle.threads[index], join(source, '../deadlock.c'), `wait: ${mark}`);
}

async function checkHang(lab) {
  const { ok, source } = lab;
  await choose(lab, '5');
  const hang = await eventually(() => ok('diagnose').then((now) => now.location.function === 'spin' && now));
  assert.deepEqual([hang.state, hang.fault, hang.note, hang.thread], ['running', null, undefined, 'main']);
  assertAt(hang.location, source, 'fault: hang');
}

for (const logging of ['n', 'y']) {
  test(`real Zephyr on the qemu station, with CONFIG_LOG=${logging}`, needsZephyr, async (t) => {
    const lab = await buildFaults(t, 'qemu', 'qemu_cortex_m3', [`-DCONFIG_LOG=${logging}`]);
    const { ok, source } = lab;
    const start = (digit) => choose(lab, digit);

    for (const [name, [digit, reason]] of Object.entries(FAULTS)) {
      await t.test(`${name} gives its line and its caller's`, async () => {
        await start(digit);
        const { fault } = await crashOf(lab);
        assert.match(fault.reason, reason);
        assertAt(fault.frames[0], source, `fault: ${name}`);
        assertAt(fault.frames[1], source, `caller: ${name}`, 'main');
        assert.deepEqual((await ok('diagnose')).fault, fault);
      });
    }

    const overflows = join(source, '../overflows.c');
    await t.test('a local that is too big is a stack overflow', async () => {
      await start('7');
      const { reason, frames } = (await crashOf(lab)).fault;
      assert.match(
        reason,
        /^Stack overflow of _k_thread_stack_worker \(512 bytes\).*K_THREAD_DEFINE\(worker\)/,
      );
      assertAt(frames[0], overflows, 'fault: local', 'fill_buffer');
      assertAt(frames[1], overflows, 'caller: local', 'work');
    });

    await t.test('runaway recursion is a stack overflow', async () => {
      await start('8');
      const { reason, frames } = (await crashOf(lab)).fault;
      assert.match(reason, /^Stack overflow of z_main_stack \(1024 bytes\).*CONFIG_MAIN_STACK_SIZE/);
      assertAt(frames[0], overflows, 'fault: recursion', 'recurse');
    });

    await t.test('an overflow is not blamed for a crash after a reset', async () => {
      for (const digit of ['7', '8']) {
        await start(digit);
        await crashOf(lab);
        await ok('reset');
        await ok('console', { expect: 'pick', timeout_s: 60 });
        await ok('console', { send: '1', timeout_s: 0 });
        assert.match((await crashOf(lab)).fault.reason, FAULTS.divide[1]);
      }
    });

    await t.test('an interrupt overflows its own stack', async () => {
      await start('a');
      const { reason, frames } = (await crashOf(lab)).fault;
      assert.match(reason, /^Stack overflow of z_interrupt_stacks \(2048 bytes\).*CONFIG_ISR_STACK_SIZE/);
      assertAt(frames[0], overflows, 'fault: interrupt', 'expire');
    });

    await t.test('a deadlock says where each thread waits, and on what', () => checkDeadlock(lab));
    await t.test('a hang gives its location and its thread', () => checkHang(lab));

    await t.test('healthy firmware is halted, read and written by symbol, resumed and heard', async () => {
      await start('6');
      await ok('console', { expect: 'tick 2\n', timeout_s: 60 });
      assert.equal((await ok('diagnose')).fault, null);
      const { cursor } = await ok('halt');
      assert.ok((await ok('memory_read', { address: 'ticks' })).value >= 2);
      await lab.fails('console', { expect: 'never', timeout_s: 0 }, 'TIMEOUT', /core is halted.*station_go/);
      await ok('memory_write', { address: 'ticks', data: '40420f00' });
      await ok('go');
      await lab.fails('console', { expect: 'never', timeout_s: 0 }, 'TIMEOUT', /station_diagnose/);
      await ok('console', { cursor, expect: 'tick 1000002', timeout_s: 60 });
    });
  });
}

/** Zephyr 4's long register dump overfills its log, which drops the exception's name and the assertion's text. */
const RISCV_REASONS = {
  pointer: /^Instruction access fault \(PC 0xE0000000/i,
  panic: /^Kernel panic$/,
  assert: /^Assertion failed/,
};
const RISCV_PREFIX = process.env.BRINGUP_RISCV_PREFIX;
const needsRiscv = { skip: needsZephyr.skip || (!RISCV_PREFIX && 'BRINGUP_RISCV_PREFIX is not set') };

for (const [board, logging] of [
  ['qemu_riscv32', 'n'],
  ['qemu_riscv64', 'y'],
]) {
  test(`real Zephyr on ${board}, with CONFIG_LOG=${logging}`, needsRiscv, async (t) => {
    const env = { ZEPHYR_TOOLCHAIN_VARIANT: 'cross-compile', CROSS_COMPILE: RISCV_PREFIX };
    const lab = await buildFaults(t, 'qemu', board, [`-DCONFIG_LOG=${logging}`], env);
    const { ok, source } = lab;

    for (const [name, reason] of Object.entries(RISCV_REASONS)) {
      await t.test(`${name} gives its line, its caller's and its thread`, async () => {
        const [digit] = FAULTS[name];
        await choose(lab, digit);
        const { fault } = await crashOf(lab);
        assert.match(fault.reason, reason);
        assertAt(fault.frames[0], source, `fault: ${name}`);
        assertAt(fault.frames[1], source, `caller: ${name}`, 'main');
        assert.deepEqual([fault.own_frame, fault.thread], [fault.frames[0], 'main']);
      });
    }
    await t.test('a deadlock says where each thread waits, and on what', () => checkDeadlock(lab));
    await t.test('a hang gives its location and its thread', () => checkHang(lab));
    await t.test('healthy firmware never has a fault', async () => {
      await choose(lab, '6');
      await ok('console', { expect: 'tick 2\n', timeout_s: 60 });
      for (let look = 0; look < 50; look++) assert.equal((await ok('diagnose')).fault, null);
    });
  });
}

test("real Zephyr on the host station gives a failed assertion's line", needsZephyr, async (t) => {
  const lab = await buildFaults(t, 'host', 'native_sim', ['-DCONFIG_FAULT=4']);
  await lab.ok('flash', { build_id: 'last' });
  const { fault, exit_code } = await crashOf(lab);
  assert.match(fault.reason, FAULTS.assert[1]);
  assertAt(fault.frames[0], lab.source, 'fault: assert');
  assert.equal(exit_code, 1);
});

test(
  "real Zephyr's shell answers on the host station, through its pseudo-terminal",
  needsZephyr,
  async (t) => {
    const { ok } = await buildFaults(t, 'host', 'native_sim', ['-DCONFIG_FAULT=9', '-DCONFIG_SHELL=y']);
    await ok('flash', { build_id: 'last' });

    const { output } = await ok('console', {
      send: 'kernel version',
      expect: 'Zephyr version',
      timeout_s: 60,
    });
    assert.match(output, /Zephyr version \d/);
  },
);
