// The same session of debugging on each kind of target, with real gdb.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAt, openLab } from '../stations/support/lab';
import { buildPortable, PORTABLE } from '../stations/support/portable';
import { startOpenOcdBoard } from '../stations/support/real-servers';
import { needs } from '../support/needs';
import { eventually } from '../support/sandbox';

const lineOf = (comment) =>
  `main.c:${
    readFileSync(PORTABLE, 'utf8')
      .split('\n')
      .findIndex((text) => text.includes(`/* ${comment} */`)) + 1
  }`;

const ARM = ['gdb-multiarch', 'arm-none-eabi-gcc', 'qemu-system-arm'];
const TARGETS = {
  'Cortex-M on QEMU': { board: 'lm3s', programs: ARM, station: async () => ({ qemu: {} }) },
  'RISC-V on QEMU': {
    board: 'riscv32',
    programs: ['gdb-multiarch', 'riscv64-unknown-elf-gcc', 'qemu-system-riscv32'],
    station: async () => ({
      qemu: { program: 'qemu-system-riscv32', machine: 'virt', args: ['-bios', 'none'] },
    }),
  },
  'Cortex-M through OpenOCD': {
    board: 'nrf52',
    programs: [...ARM, 'openocd'],
    station: async (t) => (await startOpenOcdBoard(t)).station,
  },
  'the host': { board: 'host', programs: ['gdb', 'cc'], station: async () => ({ host: {} }) },
};

for (const [name, { board, programs, station }] of Object.entries(TARGETS)) {
  test(`values, stops, steps, a watch and a crash: ${name}`, needs(...programs), async (t) => {
    const { dir, ok, fails } = openLab(t, { stations: { desk: await station(t) } });
    const flash = (order) =>
      ok('flash', {
        firmware_path: buildPortable(join(dir, `${order}.elf`), board, { flags: [`-DORDER=${order}`] }),
      });
    const runTo = async (args) => (await ok('run_to', { timeout_s: 60, ...args })).stops;
    await flash(3);
    await eventually(
      async () => (await ok('eval', { expressions: ['motor.limit'] })).values['motor.limit'] === 7,
    );

    const { values, errors, points_to } = await ok('eval', {
      expressions: ['motor', 'history[1]@2', 'missing'],
    });
    const { peer, ...motor } = values.motor;
    assert.deepEqual(motor, {
      mode: 'MODE_SLOW',
      enabled: 1,
      gear: 5,
      speeds: [10, -20, 30],
      limit: 7,
      name: 'left',
      is_warm: true,
      load: 0.5,
      odometer: '0xfedcba9876543210',
    });
    assert.deepEqual([points_to[peer], values['history[1]@2']], ['motor', [7, 9]]);
    assert.match(errors.missing, /No symbol "missing"/);
    assert.equal((await ok('diagnose')).state, 'running');

    const stops = await runTo({
      break_at: lineOf('line: second'),
      condition: 'round > 0',
      hits: 2,
      expressions: ['motor.gear'],
      restart: true,
    });
    assert.deepEqual(
      stops.map(({ reason, locals, values }) => [reason, locals.round, locals.doubled, values]),
      [1, 2].map((round) => ['breakpoint', round, round * 2, { 'motor.gear': 5 }]),
    );
    assertAt(stops[1].frames[0], PORTABLE, 'line: second', 'scale');
    assertAt(stops[1].frames[1], PORTABLE, 'caller: scale', 'main');
    assert.equal((await ok('diagnose')).state, 'halted');
    assertAt(
      (await ok('eval', { expressions: ['round'], frame: 1 })).frame,
      PORTABLE,
      'caller: scale',
      'main',
    );

    const [next] = await runTo({ step: 'over' });
    assertAt(next.frames[0], PORTABLE, 'line: return', 'scale');
    assert.equal(next.locals.scaled, 9);
    const [out] = await runTo({ step: 'out' });
    assert.deepEqual([out.frames[0].function, out.returned], ['main', 9]);

    const [write] = await runTo({ watch: 'motor.limit', restart: true });
    assert.deepEqual(
      [write.reason, write.old, write.new, write.locals],
      ['watchpoint', 100, 7, { index: 3, speed: 7 }],
    );
    assertAt(write.frames[0], PORTABLE, 'writes: limit', 'set_speed');
    assertAt(write.frames[1], PORTABLE, 'caller: limit', 'obey');
    await ok('go');

    await fails(
      'run_to',
      { break_at: 'scale', timeout_s: 0.3 },
      'NOT_REACHED',
      /scale was not reached in 0.3 s. The target is running.* in main at .*restart: true/,
    );
    assert.equal((await ok('diagnose')).state, 'running');

    await flash(1);
    const { fault } = await fails(
      'run_to',
      { break_at: 'spin', restart: true, timeout_s: 60 },
      'TARGET_CRASHED',
    );
    assertAt(fault.own_frame, PORTABLE, 'fault: trip', 'trip');
    assert.deepEqual(fault.locals, { code: 1, attempts: 10 });
    if (board !== 'host')
      assert.deepEqual((await ok('eval', { expressions: ['what'], frame: 1 })).values, { what: 1 });
  });
}
