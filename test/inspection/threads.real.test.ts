import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { renderResult } from '../../src/cli/render';
import { inCycles } from '../../src/stations/target/threads';
import { assertAt, openLab } from '../stations/support/lab';
import { buildPortable, PORTABLE } from '../stations/support/portable';
import { startOpenOcdBoard } from '../stations/support/real-servers';
import { needs } from '../support/needs';
import { eventually, FIXTURES } from '../support/sandbox';

const SOURCE = join(FIXTURES, 'inspection/waiting.c');
const AS_ZEPHYR = ['-gdwarf-4', '-fdata-sections'];
const ARM = needs('gdb-multiarch', 'arm-none-eabi-gcc', 'qemu-system-arm');
const RISCV = needs('gdb-multiarch', 'riscv64-unknown-elf-gcc', 'qemu-system-riscv32', 'qemu-system-riscv64');

async function threadsOf(t, board, flags = [], station = undefined) {
  const lab = openLab(t, station && { stations: { qemu: station } });
  const ok = (name, args = {}) => lab.ok(name, { station: 'qemu', ...args });
  await ok('flash', {
    firmware_path: buildPortable(join(lab.dir, 'app.elf'), board, {
      source: SOURCE,
      flags: [...AS_ZEPHYR, ...flags],
    }),
  });
  await ok('console', { expect: 'settled\n', timeout_s: 60 });
  const list = await eventually(async () => {
    const now = await ok('threads');
    return now.threads.some(({ own_frame }) => own_frame?.function === 'spin') && now;
  });
  assert.equal((await ok('diagnose')).state, 'running');
  return { ...list, named: Object.fromEntries(list.threads.map((thread) => [thread.name, thread])) };
}

for (const [board, options] of [
  ['lm3s', ARM],
  ['riscv32', RISCV],
  ['riscv64', RISCV],
]) {
  test(`${board}: threads, owners, the cycle and stack use are found with no option`, options, async (t) => {
    const { threads, named, deadlock, fullest_stack, stack_measure, note } = await threadsOf(t, board);
    assert.deepEqual(
      threads.map(({ name, state, waits_in, on, held_by }) =>
        [name, state, waits_in, on, held_by].join(' ').trim(),
      ),
      [
        'display waiting k_mutex_lock bus sensor',
        'main running',
        'reporter waiting k_mutex_lock journals[1] brief',
        'sender waiting k_mutex_lock bus sensor',
        'sensor waiting k_mutex_lock radio sender',
        'brief ended',
        'idle ready',
      ],
    );
    assert.deepEqual(deadlock, ['sender', 'sensor']);
    assert.equal(named.sender.priority, -2);
    assert.equal(named.sender.frames.length, 2);
    assertAt(named.sender.frames[0], SOURCE, 'wait: bus', 'take_bus');
    assertAt(named.sender.frames[1], SOURCE, 'caller: sender', 'send');
    assertAt(named.sensor.own_frame, SOURCE, 'wait: sensor', 'sense');
    assert.deepEqual(
      [fullest_stack, stack_measure, named.reporter.stack_size],
      ['reporter', 'estimated_peak', 1024],
    );
    assert.ok(named.reporter.stack_used > 800 && named.reporter.stack_used < 900);
    // Its stack is one of an array, whose elements only gdb can tell apart.
    assert.ok([null, 512].includes(named.display.stack_size));
    assert.match(note, /CONFIG_INIT_STACKS=y.*CONFIG_DEBUG_THREAD_INFO=y/);
  });
}

for (const [how, flags] of Object.entries({ 'with types': [], 'without types': ['-g1'] })) {
  test(`a newer kernel's wider options, sleeping bit and switch frames are read ${how}`, ARM, async (t) => {
    const { named, deadlock } = await threadsOf(t, 'lm3s', ['-DNEWER', ...flags]);
    assert.deepEqual(
      [deadlock, named.brief.state, named.idle.state, named.sender.priority],
      [['sender', 'sensor'], 'sleeping', 'ready', -2],
    );
    assertAt(named.sensor.own_frame, SOURCE, 'wait: sensor', 'sense');
  });
}

test("with Zephyr's options there are names and exact peaks, and nothing to advise", ARM, async (t) => {
  const { named, stack_measure, note } = await threadsOf(t, 'lm3s', ['-DTHREAD_INFO']);
  assert.deepEqual([stack_measure, note, named['front panel'].stack_size], ['peak', undefined, 512]);
  assert.equal(named.reporter.stack_used, 824);
});

test(
  "a real chip's zeros are not taken for a fill",
  needs('openocd', 'arm-none-eabi-gcc', 'qemu-system-arm'),
  async (t) => {
    const { station } = await startOpenOcdBoard(t);
    const { named, deadlock, stack_measure, note } = await threadsOf(t, 'nrf52', [], station);
    assert.deepEqual([deadlock, stack_measure], [['sender', 'sensor'], 'now']);
    assert.ok(named.reporter.stack_used < 200);
    assert.match(note, /CONFIG_INIT_STACKS=y gives each stack's peak use/);
  },
);

test('a terminal shows a line for each thread', () => {
  const place = { address: '0x10', function: 'send', file: '/app/src/main.c', line: 14 };
  const thread = { name: 'sender', state: 'waiting', priority: 5, stack_size: 512, stack_used: 128 };
  const wait = { waits_in: 'k_mutex_lock', on: 'bus', held_by: 'main', own_frame: place, frames: [place] };
  const threads = [
    { ...thread, ...wait },
    {
      ...thread,
      name: 'idle',
      state: 'running',
      stack_size: null,
      stack_used: null,
      own_frame: null,
      frames: [],
    },
  ];
  assert.deepEqual(
    renderResult({ success: true, threads, deadlock: ['main', 'sender'] }, (_, text) => text),
    [
      'threads:',
      '  NAME    STATE    PRIO  STACK        WAITS                           AT',
      '  sender  waiting  5     128/512 25%  k_mutex_lock(bus) held by main  send /app/src/main.c:14',
      '  idle    running  5     -            -                               -',
      'deadlock: main, sender',
    ],
  );
});

test('firmware that is not Zephyr gives where the core is', ARM, async (t) => {
  const lab = openLab(t, { stations: { qemu: { qemu: {} } } });
  await lab.fails('threads', {}, 'SYMBOL_NOT_FOUND', /Flash an ELF/);
  await lab.ok('flash', {
    firmware_path: buildPortable(join(lab.dir, 'app.elf'), 'lm3s', { flags: ['-DORDER=4'] }),
  });
  const { threads, frames, note } = await eventually(() =>
    lab.ok('threads').then((now) => now.frames[0].function === 'spin' && now),
  );
  assert.deepEqual(threads, []);
  assertAt(frames[0], PORTABLE, 'fault: hang');
  assert.match(note, /not Zephyr/);
});

test('each cycle is listed in its order, without those who only wait for it', () => {
  const waitsFor = { 1: 2, 2: 4, 3: 2, 4: 3, 5: 6, 6: 5, 7: 99, 8: undefined };
  const threads = Object.entries(waitsFor).map(([address, heldBy]) => ({ address: Number(address), heldBy }));
  assert.deepEqual(
    inCycles(threads).map(({ address }) => address),
    [2, 4, 3, 5, 6],
  );
});
