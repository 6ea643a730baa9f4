// The checks of a timeout, over snapshots that are written by hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { printersOf } from '../../src/formats/console/printers';
import { explainTimeout } from '../../src/stations/diagnosis/timeout/explain';
import { shortened } from '../../src/workflows/run/shorten';
import { judgeRecording } from '../steps/recorded-station';

const frame = (name, line) => ({ address: '0x1', function: name, file: 'main.c', line });
const thread = (address, name, state, more = {}) => ({
  address,
  name,
  state,
  frames: [],
  isUnchanged: true,
  ...more,
});
const idle = thread(1, 'idle', 'running', { role: 'idle' });
const locks = (address, name, on, heldBy, line) =>
  thread(address, name, 'waiting', { waitsIn: 'k_mutex_lock', on, heldBy, place: frame(name, line) });
const looks = (count, look) => Array(count).fill(look);
const inHandler = { interrupt: 'interrupt 5', thread: 2, ownFrames: [frame('on_edge', 9)] };
const inMain = { thread: 2, ownFrames: [frame('main', 30)] };
const inCallee = { thread: 2, ownFrames: [frame('poll', 4), frame('main', 31)] };
const busy = [thread(2, 'main', 'running'), thread(3, 'logger', 'ready')];
const lockInTimer = { call: 'k_mutex_lock', handler: 'on_tick', place: frame('on_tick', 8) };
const worker = thread(2, 'sysworkq', 'waiting', { waitsIn: 'k_sem_take', place: frame('send', 40) });
const printer = (call, more = {}) => ({
  call,
  format: 'link is up',
  file: 'main.c',
  line: 5,
  isInImage: false,
  ...more,
});
const KERNEL = { failedDevices: [], alarms: [], workers: [], blockingCalls: [], wakeSource: 'timer' };

function explain({ kernel = {}, ...seen }) {
  const calm = { looks: looks(8, { thread: 1 }), threads: [idle], kernel: { ...KERNEL, ...kernel } };
  return explainTimeout({
    console: 'boot\n',
    awaited: 'link is up',
    waitedS: 10,
    quietS: 10,
    ...calm,
    ...seen,
  });
}

/** What is seen, and every cause that it must give, with its line. */
const CASES = {
  'firmware that only waits': [{}, []],
  'an interrupt without end': [{ looks: looks(8, inHandler), threads: busy }, ['interrupt_storm:9']],
  'a handler that is first seen as it starts': [
    { looks: [{ ...inHandler, ownFrames: [frame('on_edge', 7)] }, ...looks(7, inHandler)], threads: busy },
    ['interrupt_storm:9'],
  ],
  'a busy interrupt': [{ looks: [...looks(5, inHandler), ...looks(3, { thread: 1 })] }, []],
  'a thread that keeps the core': [{ looks: looks(8, inMain), threads: busy }, ['starved:30']],
  'a loop that is first seen in a function that it calls': [
    { looks: [inCallee, inMain, inCallee], threads: busy },
    ['starved:31'],
  ],
  'a loop inside that function': [{ looks: looks(8, inCallee), threads: busy }, ['starved:4']],
  'threads that take turns': [{ looks: [...looks(7, inMain), { thread: 3 }], threads: busy }, []],
  'a thread that has only just become ready': [
    { looks: looks(8, inMain), threads: [busy[0], { ...busy[1], isUnchanged: false }] },
    [],
  ],
  'a mutex of the idle thread': [
    { threads: [idle, locks(2, 'main', 'bus', 1, 19)], kernel: { blockingCalls: [lockInTimer] } },
    ['blocked_in_interrupt:8'],
  ],
  'a mutex that a handler locked on another thread': [
    {
      threads: [idle, locks(2, 'main', 'bus', 3, 19), thread(3, 'other', 'sleeping')],
      kernel: { blockingCalls: [lockInTimer] },
    },
    ['blocked_in_interrupt:8'],
  ],
  'a handler that takes a semaphore without waiting': [
    { threads: [idle, worker], kernel: { blockingCalls: [{ ...lockInTimer, call: 'k_sem_take' }] } },
    [],
  ],
  'a handler that waits on the work queue’s thread': [
    {
      threads: [idle, { ...worker, isBlockedByInterrupt: true }],
      kernel: {
        blockingCalls: [{ ...lockInTimer, call: 'k_sem_take' }],
        workers: [{ thread: 2, backlog: ['next'] }],
      },
    },
    ['blocked_in_interrupt:8'],
  ],
  'a deadlock': [{ threads: [locks(2, 'a', 'x', 3, 11), locks(3, 'b', 'y', 2, 22)] }, ['deadlock:11']],
  'a deadlock beside a handler that could lock': [
    {
      threads: [locks(2, 'a', 'x', 3, 11), locks(3, 'b', 'y', 2, 22)],
      kernel: { blockingCalls: [lockInTimer] },
    },
    ['deadlock:11'],
  ],
  'a mutex of a thread that has ended': [
    { threads: [idle, locks(2, 'a', 'x', 7, 11)] },
    ['abandoned_lock:11'],
  ],
  'a work item that blocks others': [
    { threads: [idle, worker], kernel: { workers: [{ thread: 2, backlog: ['next'] }] } },
    ['blocked_queue:40'],
  ],
  'a work item that blocks none': [
    { threads: [idle, worker], kernel: { workers: [{ thread: 2, backlog: [] }] } },
    [],
  ],
  'a device that failed, before one that needs it': [
    {
      kernel: {
        failedDevices: [
          { name: 'sensor', error: '-ENODEV', node: { path: '/i2c/sensor', file: 'app.overlay', line: 7 } },
          { name: 'i2c', error: '-EIO', node: { path: '/i2c', file: 'app.overlay', line: 3 } },
        ],
      },
    },
    ['device_failed:3'],
  ],
  'main has returned': [{ kernel: { mainHasReturned: true, wakeSource: 'nothing' } }, ['main_returned']],
  'main has returned, and a timer runs': [{ kernel: { mainHasReturned: true } }, []],
  'a long sleep': [
    {
      threads: [idle, thread(2, 'main', 'sleeping', { ownFrame: frame('main', 12) })],
      kernel: { alarms: [{ thread: 2, atS: 500, inS: 490 }] },
    },
    ['long_sleep:12'],
  ],
  'dropped messages': [{ console: '--- 50 messages dropped ---\n' }, ['log_dropped']],
  'a level that hides the line, in an app whose main returns': [
    {
      printers: [printer('LOG_DBG', { logLevel: 3 })],
      kernel: { mainHasReturned: true, wakeSource: 'nothing' },
    },
    ['log_level:5', 'main_returned'],
  ],
  'a hidden line that is also printed': [
    { printers: [printer('LOG_DBG', { logLevel: 3 }), printer('printk', { isInImage: true })] },
    [],
  ],
  'a line that was compiled out': [{ printers: [printer('printk')] }, ['not_in_image:5']],
  'a float without support': [{ awaited: 'temp 21.5 C', console: 'temp *float* C\n' }, ['format']],
  'a percentage': [{ awaited: 'buffer 100% full', console: 'buffer 50% full\n' }, ['similar_line']],
  'a text that came just too late': [
    { later: 'link is up\n', kernel: { mainHasReturned: true, wakeSource: 'nothing' } },
    ['late'],
  ],
  'another letter case': [{ console: 'Link is UP\n' }, ['similar_line']],
};

for (const [name, [seen, expected]] of Object.entries(CASES))
  test(`a timeout: ${name}`, () => {
    const found = explain(seen).causes.map(({ kind, line }) => (line ? `${kind}:${line}` : kind));
    assert.deepEqual(found, expected);
  });

test('an interrupt without end reads well with a place and without', () => {
  const sentenceOf = (look) => explain({ looks: looks(8, look) }).causes[0].sentence;
  assert.match(sentenceOf(inHandler), /8 looks, in on_edge at main\.c:9\. It/);
  assert.match(sentenceOf({ interrupt: 'interrupt 5' }), /8 looks\. It/);
});

test('a longer wait is advised only for firmware that prints new lines, and shows no fault', () => {
  const mayHelp = (console, quietS) => explain({ console, quietS, awaited: 'step 9' }).progress;
  assert.equal(mayHelp('step 1\nstep 2\n', 1), true);
  assert.equal(mayHelp('step 1\nstep 2\n', 9), false);
  assert.equal(mayHelp('[00:00:01.000,000] retry\n[00:00:02.000,000] retry\n', 1), false);
  assert.equal(mayHelp('--- 3 messages dropped ---\nstep 2\n', 1), false);
});

test('the calls that could print a text are found by the fixed parts of their formats', () => {
  const source =
    'LOG_MODULE_REGISTER(net);\r\nLOG_INF("link %s up at %d", a, b);\r\nLOG_DBG(\r\n"joined network %s", c);';
  const found = printersOf('joined network home', source).map(({ call, line, module }) => [
    call,
    line,
    module,
  ]);
  assert.deepEqual(found, [['LOG_DBG', 3, 'net']]);
});

test('a wait for a text ends once the firmware has stopped for good, and no other wait does', async () => {
  const firmware = { boot: ['boot\r\n'], stopsAt: 0 };
  const { miss, record } = await judgeRecording(firmware, { expect: ['ready'] });
  assert.equal(miss.problem, '"ready" did not appear before the firmware stopped for good.');
  assert.ok(record.wait.waitedS < 1);
  const held = await judgeRecording(firmware, { expect: ['boot'], holdS: 20 });
  assert.deepEqual([held.verdict, held.record.metAt.at(-1)], ['passed', 20_000]);
  const lastWords = await judgeRecording({ boot: [550, 'ready\r\n'], stopsAt: 500 }, { expect: ['ready'] });
  assert.equal(lastWords.verdict, 'passed');
  const slow = await judgeRecording({ boot: [29_000, 'ready\r\n'] }, { expect: ['ready'] });
  assert.equal(slow.verdict, 'passed');
});

test('the answer to a timeout is cut to 4 KB, and a short one is left whole', () => {
  const lists = (count) => ({
    timeline: Array(count).fill({ at_s: 1, event: 'x'.repeat(100) }),
    threads: Array(count).fill(frame('f'.repeat(150), 1)),
  });
  const rest = { console: `${'y'.repeat(49)}\n`.repeat(30), message: 'z'.repeat(1200) };
  assert.ok(JSON.stringify({ ...rest, ...shortened(lists(12), rest) }).length < 3700);
  assert.deepEqual(shortened(lists(1), rest), lists(1));
});
