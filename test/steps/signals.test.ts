// Steps on a board's inputs, outputs and other UARTs, judged from recorded events.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readStepsArgument } from '../../src/steps/read';
import { judgeRecording } from './recorded-station';

const shows = (values) => ({ kind: 'outputs', values });
const led = (value) => shows({ led0: value });
const polled = (value) => ({ ...led(value), isPolled: true });
const link = (raw) => ({ kind: 'uart', uart: 'link', raw });
const blinking = (...periods) => periods.flatMap((period) => [led(1), period / 2, led(0), period / 2]);
const everyPeriod = (...events) => [1, 2, 3, 4, 5].flatMap(() => [250, ...events]);
/** What the firmware does when sw0 goes down, and when it comes up. */
const button =
  (down, up = []) =>
  ({ inputs }) =>
    inputs.sw0 ? down : up;

const [PRESS, IS_ON, IS_OFF] = [{ press: 'sw0' }, { check: { led0: true } }, { check: { led0: false } }];
const PULSES = { pulses: 'led0', period: ['240ms', '260ms'] };
const ON = [led(0), led(1), 'up\n'];

const CASES = [
  ['an output that comes on', 'passed', { boot: [led(0), 900, led(1)] }, [IS_ON]],
  ['one that stays off', 'failed', { boot: [led(0)] }, [IS_ON]],
  ['one that comes on too soon', 'failed', { boot: [led(0), 900, led(1)] }, [{ ...IS_ON, not_before: '1s' }]],
  [
    'one that comes right on both limits',
    'passed',
    { boot: [led(0), 0.7, 'up', 0.1, led(1)] },
    [{ expect: 'up' }, { ...IS_ON, not_before: '100us', within: '100us' }],
  ],
  ['a glitch of no length', 'failed', { boot: [led(0), 5, led(1), led(0)] }, [IS_ON]],
  ['the value from before the boot', 'failed', { boot: [led(0), 10, led(1)] }, [IS_OFF]],
  [
    'the value from before a set',
    'failed',
    { boot: ON, reacts: () => [30, led(0)] },
    [{ expect: 'up' }, { set: { 'adc.0': 1 } }, IS_ON],
  ],
  [
    'the value from before a press',
    'failed',
    { boot: ON, reacts: button([], [30, led(0)]) },
    [{ ...PRESS, for: '2s' }, IS_ON],
  ],
  [
    'the same, after a check that only held',
    'failed',
    { boot: [shows({ led0: 0, led1: 1 }), 'up\n'], reacts: () => [30, shows({ led0: 1, led1: 1 })] },
    [{ expect: 'up' }, { set: { sw0: true } }, { check: { led1: true } }, IS_OFF],
  ],
  [
    'a value that a press leaves alone',
    'passed',
    { boot: ON, reacts: button([20, 'click']) },
    [PRESS, IS_ON, { expect: 'click' }],
  ],
  [
    'a value that is there only while pressed',
    'passed',
    { boot: [led(0)], reacts: button([led(1)], [led(0)]) },
    [PRESS, IS_ON, IS_OFF],
  ],
  [
    'two values that are never there together',
    'failed',
    { boot: [shows({ a: 0, b: 0 }), 5, shows({ a: 1, b: 0 }), shows({ a: 1, b: 1 })] },
    [{ check: { a: true, b: false } }],
  ],
  [
    'a polled value that has changed since',
    'failed',
    { boot: [polled(0), 10, polled(1), 10, 'off\n', 10, polled(0)] },
    [{ expect: 'off' }, IS_ON],
  ],
  [
    'a range, a period and bytes',
    'passed',
    { boot: [shows({ 'p.duty': 0.26, 'p.period': 20, 'm.0x1': 'a501ff' })] },
    [{ check: { 'p.duty': [0.2, 0.3], 'p.period': '20ms', 'm.0x1': 'a5 01' } }],
  ],
  [
    'an open pin is not low',
    'failed',
    { boot: [shows({ 'gpio0.1': 'open' })] },
    [{ check: { 'gpio0.1': 0 } }],
  ],
  ['three periods in a row', 'passed', { boot: [led(0), ...blinking(900, 250, 240, 260, 1)] }, [PULSES]],
  ['three that are not in a row', 'failed', { boot: [led(0), ...blinking(250, 250, 900, 250, 1)] }, [PULSES]],
  ['pulses of no length', 'failed', { boot: [led(0), ...everyPeriod(led(1), led(0))] }, [PULSES]],
  ['gaps of no length', 'failed', { boot: [led(1), ...everyPeriod(led(0), led(1))] }, [PULSES]],
  [
    'a last pulse of no length',
    'failed',
    { boot: [led(0), ...blinking(250, 250, 250), led(1), led(0)] },
    [PULSES],
  ],
  [
    'pulses that each begin twice',
    'passed',
    { boot: [led(0), ...everyPeriod(led(1), led(0), led(1), 1, led(0))] },
    [PULSES],
  ],
  [
    'pulses from before the step',
    'failed',
    { boot: [led(0), ...blinking(250, 250, 250, 250), 'up'] },
    [{ expect: 'up' }, PULSES],
  ],
  ['text from before a press', 'timeout', { boot: ['click\n'] }, [PRESS, { expect: 'click' }]],
  [
    'a rejected text during the last press',
    'failed',
    { boot: ['up\n'], reacts: button([1900, '<err>\n']) },
    [{ ...PRESS, for: '2s' }],
  ],
  [
    'an answer on another UART',
    'passed',
    { boot: [], reacts: () => [link('o'), 5, link('k 7\r\n')] },
    [
      { send: 'ping', uart: 'link' },
      { match: '^ok \\d$', uart: 'link' },
    ],
  ],
  ['that text on the console', 'timeout', { boot: ['ok\n'] }, [{ expect: 'ok', uart: 'link' }]],
  ['console text on another UART', 'timeout', { boot: [link('ok\n')] }, [{ expect: 'ok' }]],
  [
    'an echo on another UART',
    'timeout',
    { boot: [], reacts: ({ raw }) => [link(raw)] },
    [
      { send: 'ping', uart: 'link' },
      { expect: 'ping', uart: 'link' },
    ],
  ],
  [
    'an echo of bytes there',
    'timeout',
    { boot: [], reacts: ({ raw }) => [link(raw)] },
    [
      { send_hex: 'a5 01', uart: 'link' },
      { expect_hex: 'a5 01', uart: 'link' },
    ],
  ],
  [
    'a clock that stops after the last step',
    'timeout',
    { boot: ['up\n', { kind: 'stalled' }] },
    [{ expect: 'up' }],
  ],
  ['a clock that stops during a wait', 'timeout', { boot: [5, { kind: 'stalled' }] }, [{ wait: '1s' }]],
];

test('outputs are judged by what the firmware did, and never by what was there before', async () => {
  for (const [name, verdict, firmware, steps] of CASES)
    assert.equal((await judgeRecording(firmware, { steps, reject: ['<err>'] })).verdict, verdict, name);
});

test('presses are apart, and a wait counts from the release', async () => {
  const steps = [PRESS, PRESS, { wait: '20ms' }, { ...PRESS, for: '1s' }];
  const { typed } = await judgeRecording({ boot: ['up\n'] }, { steps });
  assert.deepEqual(
    typed.map(([at]) => at),
    [0, 100, 200, 300, 320, 1320],
  );
});

test('a failure says what was seen instead', async () => {
  const seen = async (boot, step) => (await judgeRecording({ boot }, { steps: [step] })).record.miss.seen;
  assert.equal(await seen([led(0), ...blinking(500, 500, 500)], PULSES), 'periods of 500, 500 ms');
  assert.equal(await seen([shows({ 'm.0x1': '0000ff' })], { check: { 'm.0x1': 'a501' } }), 'm.0x1=0000');
});

test('a check that all is off shows nothing of the firmware', () => {
  const checks = [{ led0: false }, { 'p.duty': [0, 0.1], 'm.0x1': 'ff ff' }, { led0: false, led1: true }];
  const steps = readStepsArgument(checks.map((check) => ({ check })));
  assert.deepEqual(
    steps.map(({ looks }) => looks),
    [false, false, true],
  );
});

test('a bad value is refused with its place', () => {
  for (const [step, message] of [
    [{ set: {} }, /steps\[0\].set" needs a name/],
    [{ set: { 'adc.0': 'high' } }, /set.adc.0" must be a number/],
    [{ check: { 'p.period': 20 } }, /must be a time with its unit/],
    [{ check: { 'p.duty': [0.3, 0.2] } }, /lower bound first/],
    [{ pulses: 'led0' }, /period" must be a range/],
    [{ press: 'sw0; rm' }, /must be a name from the devicetree/],
    [{ press: 'sw0', within: '1s' }, /within" is no known key/],
  ])
    assert.throws(() => readStepsArgument([step]), message);
});
