import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { renderResult } from '../../src/cli/render';
import { parseScalar, sideEffectOf } from '../../src/formats/gdb/expression';
import { parseMiLine } from '../../src/formats/gdb/mi';
import { demangle } from '../../src/system/demangle';
import { listProcesses } from '../../src/system/process-table';
import { findProgram } from '../../src/system/programs';
import { openLab } from '../stations/support/lab';
import { buildPortable } from '../stations/support/portable';
import { startOpenOcdBoard } from '../stations/support/real-servers';
import { needs } from '../support/needs';
import { eventually, FIXTURES } from '../support/sandbox';

const ARM = ['gdb-multiarch', 'arm-none-eabi-gcc', 'qemu-system-arm'];
const QEMU = { stations: { desk: { qemu: {} } } };

test('MI records and scalars are read', () => {
  assert.deepEqual(parseMiLine('^done,stack=[frame={f="a\\"]\\303\\251"},frame={}],n=["1"]'), {
    kind: 'result',
    name: 'done',
    fields: { stack: [{ f: 'a"]é' }, {}], n: ['1'] },
  });
  assert.deepEqual(
    [
      "65 'A'",
      '-9007199254740993',
      '<optimized out>',
      '(A | B)',
      'inf',
      '@0x10: 1.5',
      '(void (*)(int)) 0x21 <f>',
    ].map((text) => parseScalar(text).value),
    [65, '-0x20000000000001', null, '(A | B)', 'inf', 1.5, '0x21'],
  );
});

test('C++ symbols get their names in the source', needs('c++filt'), () => {
  const names = {
    _ZL4lock: 'lock',
    _ZN3appL4lockE: 'app::lock',
    _ZN12_GLOBAL__N_11xE: 'x',
    _ZN1AIiE1xE: 'A<int>::x',
    _ZZ4pollvE5count: 'poll()::count',
    _ZN5Motor4spinEi: 'Motor::spin(int)',
  };
  assert.deepEqual(Object.fromEntries(demangle([...Object.keys(names), 'plain'])), names);
});

test('comparisons pass, and every way to assign does not', () => {
  for (const text of ['a == 1', 'a <= b', 'a != -1', "c == '='", 'a - -b', 'a >> 1 >= 2'])
    assert.equal(sideEffectOf(text), undefined, text);
  for (const text of ['a = 1', 'a <<= 1', 'a |= 1', 'a++', '--a', 'a or_eq 1', `'"', a = 1, '"'`, 'a === 1'])
    assert.equal(sideEffectOf(text), 'assignment', text);
});

test('a terminal shows values as a debugger does', () => {
  const stop = {
    reason: 'watchpoint',
    thread: 'main',
    old: 1,
    new: 2,
    frames: [{ function: 'f', file: 'a.c', line: 3 }],
    locals: { gone: null, s: { text: '', list: [1, 2] } },
  };
  assert.deepEqual(
    renderResult({ stops: [stop] }, (_style, text) => text),
    [
      'watchpoint in thread main: 1 -> 2',
      '  #0 f at a.c:3',
      '  locals:',
      '    gone = <optimised away>',
      '    s = {text = "", list = {1, 2}}',
    ],
  );
});

test('C++ values are read, and an expression changes nothing', needs('gdb', 'g++'), async (t) => {
  const { dir, ok, fails } = openLab(t, undefined, { '.gdbinit': 'set var counter = 9' });
  const [program, mark] = [join(dir, 'shapes'), join(dir, 'mark')];
  execFileSync('g++', ['-g3', join(FIXTURES, 'portable/shapes.cpp'), '-o', program]);
  await ok('flash', { firmware_path: program });
  const [stop] = (await ok('run_to', { break_at: 'plant::Boiler::heat', expressions: ['*this'] })).stops;
  const { label, ...boiler } = stop.values['*this'];
  assert.equal(stop.frames[0].function, 'plant::Boiler::heat');
  assert.deepEqual(boiler, {
    'plant::Part': { serial: 7 },
    phase: 'plant::Phase::Heating',
    target: 60,
    raw: [60, 0],
  });
  assert.equal(stop.points_to[label], '"main boiler"');

  const expressions = [
    'counter = 2',
    'BUMP(counter)',
    `1\nshell touch ${mark}`,
    `$_shell("touch ${mark}")`,
    'main()',
    '*(int *)8',
    '*(plant::Part *)8',
  ];
  const { values, errors } = await ok('eval', { expressions });
  assert.deepEqual(values, {});
  const reasons = [
    /cannot assign/,
    /cannot assign/,
    /one line/,
    /gdb's own/,
    /cannot call/,
    /Cannot access/,
    /Cannot access/,
  ];
  for (const [index, reason] of reasons.entries()) assert.match(errors[expressions[index]], reason);
  await fails('run_to', { break_at: 'main if counter = 2', timeout_s: 1 }, 'INVALID_ARGUMENTS');
  await fails(
    'run_to',
    { break_at: 'plant::Boiler::heat', condition: 'BUMP(counter)' },
    'INVALID_ARGUMENTS',
    /cannot assign/,
  );
  await fails('run_to', { watch: 'counter = 2' }, 'INVALID_ARGUMENTS', /cannot assign/);
  assert.deepEqual(
    [(await ok('eval', { expressions: ['counter'] })).values, existsSync(mark)],
    [{ counter: 1 }, false],
  );
});

test(
  'a large value says how to get the rest, and a gdb that hangs costs one call',
  needs(...ARM),
  async (t) => {
    const lab = openLab(t, QEMU);
    const { ok, call } = lab.connect({ env: { BRINGUP_GDB_TIMEOUT_S: '3' } });
    await ok('flash', { firmware_path: buildPortable(join(lab.dir, 'a.elf'), 'lm3s') });
    const first = await ok('eval', { expressions: ['history'] });
    assert.deepEqual([first.values.history.length, first.more], [256, ['history[256]@244']]);
    assert.equal((await ok('eval', { expressions: first.more })).values[first.more[0]].length, 244);

    const keeper = lab.keeperOf('desk').pid;
    const isGdb = (pid) =>
      execFileSync('ps', ['-o', 'comm=', '-p', String(pid)], { encoding: 'utf8' }).includes('gdb');
    process.kill(listProcesses().find(({ parent, pid }) => parent === keeper && isGdb(pid)).pid, 'SIGSTOP');
    assert.match((await call('eval', { expressions: ['ticks'] })).error, /gdb gave no answer/);
    const ticks = async () => (await ok('eval', { expressions: ['ticks'] })).values.ticks;
    const before = await ticks();
    await eventually(async () => (await ticks()) !== before);
  },
);

test('without a gdb a crash is still told, and the tools say what to install', needs(...ARM), async (t) => {
  const lab = openLab(t, QEMU);
  const bin = join(lab.dir, 'bin');
  mkdirSync(bin);
  for (const name of ['qemu-system-arm', 'arm-none-eabi-addr2line'])
    symlinkSync(findProgram(name), join(bin, name));
  const { ok, fails } = lab.connect({ env: { PATH: bin } });
  await ok('flash', {
    firmware_path: buildPortable(join(lab.dir, 'a.elf'), 'lm3s', { flags: ['-DORDER=1'] }),
  });
  const fault = await eventually(async () => (await ok('diagnose')).fault);
  assert.deepEqual([fault.own_frame.function, fault.locals], ['trip', undefined]);
  await fails('eval', { expressions: ['motor'] }, 'GDB_NOT_FOUND', /Install gdb-multiarch/);
});

test(
  'running out of comparators names the limit, and leaves none behind',
  needs(...ARM, 'openocd'),
  async (t) => {
    const { dir, ok, fails } = openLab(t, { stations: { desk: (await startOpenOcdBoard(t)).station } });
    await ok('flash', { firmware_path: buildPortable(join(dir, 'a.elf'), 'nrf52') });
    await fails(
      'run_to',
      { watch: 'history[1]@25' },
      'LIMIT_EXCEEDED',
      /took \d hardware watchpoints?, and this needs more/,
    );
    assert.equal((await ok('diagnose')).state, 'running');
  },
);
