// The messages are those that the drivers in simulation/src send.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Circuit } from '../../src/formats/simulation/circuit';
import { adcModel } from '../../src/formats/simulation/models/adc';
import { EINVAL, EIO, ENOTSUP } from '../../src/formats/simulation/wire';
import { findUsedSignals } from '../../src/stations/control/used-signals';
import { readStepsArgument } from '../../src/steps/read';
import { boardOf, NRF, numberOf, recorded, STM32 } from './support';

function open(name, { seed = 0, storage = new Map() } = {}) {
  const board = boardOf(name);
  const circuit = new Circuit(board, { seed, storage, now: () => 0 });
  return {
    circuit,
    set: (signal, value) => circuit.input(signal)(value),
    get: (signal) => circuit.output(signal)(),
    ask: (part, verb, args = [], hex = '') =>
      circuit.hear({
        part: numberOf(board, part),
        verb,
        args: [...args, 0, 0, 0, 0, 0].slice(0, 5),
        bytes: Buffer.from(hex, 'hex'),
      }) ?? {},
  };
}
const hexOf = ({ bytes }) => Buffer.from(bytes).toString('hex');
const wordsOf = ({ bytes }) => [...new Int32Array(Uint8Array.from(bytes).buffer)];
const [INPUT, NO_DRIVE, OPEN_DRAIN, PUSH_PULL, NO_PULL, PULL_UP] = [1, 0, 1, 3, -1, 1];

test('keys and LEDs follow their polarity', () => {
  const { ask, set, get, circuit } = open(NRF);
  const key = () => (ask('gpio0', 'read').number >>> 11) & 1;
  ask('gpio0', 'configure', [11, INPUT, NO_DRIVE, PULL_UP]);
  assert.equal(key(), 1);
  set('sw0', 1);
  assert.deepEqual([key(), circuit.takeInterrupted()], [0, [numberOf(circuit.board, 'gpio0')]]);
  assert.deepEqual([get('led0'), get('gpio0.13')], [0, 'open']);
  ask('gpio0', 'configure', [13, 0, PUSH_PULL, NO_PULL, 0]);
  assert.deepEqual([get('led0'), get('gpio0.13')], [1, 0]);
  ask('gpio0', 'write', [1 << 13]);
  assert.deepEqual([get('led0'), get('gpio0.13'), circuit.takeWarnings().length], [0, 1, 0]);
});

test('a key without a pull reads as inactive and draws a warning; an open drain lets go', () => {
  const { ask, get, circuit } = open(NRF);
  ask('gpio0', 'configure', [11, INPUT, NO_DRIVE, NO_PULL]);
  assert.equal((ask('gpio0', 'read').number >>> 11) & 1, 1);
  assert.match(circuit.takeWarnings().join(), /^sw0 \(gpio0\.11\) was read while nothing drove or pulled it/);
  ask('gpio0', 'configure', [31, 0, OPEN_DRAIN, NO_PULL, 2 ** 31]);
  assert.equal(get('gpio0.31'), 'open');
});

test('a pin that was never configured reads as 0, and its line shows no state', () => {
  const { ask, get, set, circuit } = open(NRF);
  set('sw0', 0);
  assert.deepEqual([ask('gpio0', 'read').number, get('sense')], [0, 'open']);
  assert.match(circuit.doubts().join(), /^sw0 \(gpio0\.11\), which is not configured as an input, was set/);
  ask('gpio1', 'configure', [3, 0, OPEN_DRAIN, NO_PULL, 1 << 3]);
  assert.equal(get('sense'), 1);
});

test('only a line with a polarity can be pressed', () => {
  const { circuit } = open(NRF);
  const press = (name) =>
    findUsedSignals(
      circuit,
      readStepsArgument([{ press: name }]).map(({ uses }) => uses),
    );
  for (const name of ['sw0', 'sense']) press(name);
  for (const name of ['gpio0.11', 'adc.0', 'gadget.answers'])
    assert.throws(() => press(name), /no pressed state/);
});

test('a quarter of the supply is not believed to be 3,300 mV', () => {
  const [quarterOfSupply, warnings] = [3, []];
  const reading = (stated) => {
    const part = { names: ['adc'], internalMv: 600, channelMv: { 0: stated } };
    const adc = adcModel(part, { isSilent: () => false, warn: (text) => warnings.push(text) });
    adc.signals[0].find('0').write(1650);
    return wordsOf(adc.hear({ args: [0, 4e6, quarterOfSupply, 12, 0] }))[0];
  };
  assert.deepEqual([reading(750), reading(3300)], [2253, 2048]);
  assert.match(warnings.join(), /^adc\.0: zephyr,vref-mv must be the supply divided by 4, not 3300/);
});

test("a PWM line's duty is the share of time that it is active", () => {
  const { ask, get } = open(NRF);
  ask('pwm0', 'set', [0, 20e6, 5e6, 1]);
  assert.deepEqual([get('pwm_led0.duty'), get('pwm-led0.period'), get('pwm0.0.duty')], [0.25, 20, 0.75]);
});

test("millivolts pass through the channel's gain, reference and resolution, and clip", () => {
  const { ask, set } = open(NRF);
  const reading = (mv, gain, bits) => {
    set('adc.0', mv);
    return wordsOf(ask('adc', 'sample', [0, 1e6 / gain, 4, bits]))[0];
  };
  assert.deepEqual(
    [reading(1800, 1 / 6, 12), reading(300, 1, 10), reading(700, 1, 10), reading(-5, 1, 10)],
    [2048, 512, 1023, 0],
  );
});

test('a sensor gives what it last fetched, lacks what its driver lacks, and can fail', () => {
  const { ask, set } = open(STM32);
  const read = (name) => ask('bme280', 'get', [recorded(STM32).sensorChannels.indexOf(name)]);
  set('bme280.ambient_temp', -1.5);
  assert.deepEqual(wordsOf(read('ambient_temp')), [0, 0]);
  assert.ok(!ask('bme280', 'fetch').holds, 'a new sample makes the firmware forget its answers');
  assert.deepEqual(wordsOf(read('ambient_temp')), [-1, -500000]);
  assert.equal(read('light').number, ENOTSUP);
  set('bme280.answers', 0);
  assert.deepEqual([ask('bme280', 'fetch').number, ask('i2c1', 'read', [0x76, 1]).number], [EIO, EIO]);
});

test('a device on a bus is a map of registers, and an address with no node does not answer', () => {
  const { ask, set, get } = open(NRF);
  set('gadget.0x10', 'a5 01');
  ask('i2c0', 'write', [0x42, 0], '10');
  assert.equal(hexOf(ask('i2c0', 'read', [0x42, 2])), 'a501');
  ask('i2c0', 'write', [0x42, 0], '20');
  ask('i2c0', 'write', [0x42, 1], 'beef');
  assert.match(get('gadget.0x20'), /^beef00/);
  assert.equal(ask('i2c0', 'write', [0x43, 0], '00').number, EIO);

  ask('spi3', 'send', [3], '051122');
  ask('spi3', 'finish');
  ask('spi3', 'send', [1], '86');
  assert.equal(hexOf(ask('spi3', 'receive', [0, 1, 1])), '22');
});

test('flash only clears bits, insists on alignment, and lives in the storage', () => {
  const storage = new Map();
  const { ask } = open(STM32, { storage });
  ask('flash', 'write', [2048], 'f0'.repeat(8));
  ask('flash', 'write', [2048], '3c'.repeat(8));
  assert.deepEqual(
    [
      ask('flash', 'write', [4], '00'.repeat(8)),
      ask('flash', 'erase', [0, 1024]),
      ask('flash', 'read', [2 ** 20, 1]),
    ].map(({ number }) => number),
    [EINVAL, EINVAL, EINVAL],
  );
  const later = open(STM32, { storage });
  assert.equal(hexOf(later.ask('flash', 'read', [2047, 2])), 'ff30');
  later.ask('flash', 'erase', [2048, 2048]);
  assert.equal(hexOf(later.ask('flash', 'read', [2047, 2])), 'ffff');
});

test('a display keeps what was drawn, the controller advertises, and entropy follows the seed', () => {
  const { ask, get, circuit } = open(NRF);
  ask('oled', 'format', [2]);
  ask('oled', 'draw', [8, 0, 2, 8, 2], '0102');
  const lit = [...circuit.picture().pixels].flatMap((level, index) =>
    level && index % 3 === 0 ? index / 3 : [],
  );
  assert.deepEqual(lit, [8, 16 + 9]);
  assert.equal(hexOf(ask('bt_hci_controller', 'send', [], '010a200101')).slice(4, 12), '010a2000');
  assert.equal(get('bluetooth.advertising'), 1);
  const [first, same, other] = [1, 1, 2].map((seed) => hexOf(open(NRF, { seed }).ask('rng', 'get', [8])));
  assert.ok(first === same && first !== other);
});

test('inputs that were set in vain, or read and never set, are named', () => {
  const { ask, set, circuit } = open(STM32);
  ask('gpioc', 'configure', [13, INPUT, NO_DRIVE, PULL_UP]);
  for (const name of ['sw0', 'adc.1', 'bme280.press']) set(name, 1);
  set('bme280.answers', 0);
  ask('adc1', 'sample', [0, 1e6, 4, 12]);
  assert.deepEqual(circuit.defaults(), ['adc.0=0']);
  assert.deepEqual(circuit.doubts().sort(), [
    'adc.1 was set, and the firmware never read it.',
    'bme280 was made to fail, and the firmware did not use it meanwhile.',
    'bme280.press was set, and the firmware never read it.',
    'sw0 (gpioc.13) was set, and the firmware never read it.',
  ]);
});

test('a wrong name or value is refused with what would do', () => {
  const { set, get, circuit } = open(STM32);
  assert.throws(
    () => set('bme280.ambient_tmp', 1),
    /no input "bme280.ambient_tmp". Did you mean bme280.ambient_temp/,
  );
  assert.throws(() => set('led0', 1), /no input "led0"/);
  assert.throws(() => get('sw0'), /no output "sw0"/);
  assert.throws(() => set('gpioa.3', 2), /gpioa.3 takes 0, 1 or open, not 2/);
  assert.throws(() => set('adc.0', 'open'), /adc.0 takes a number/);
  assert.throws(() => circuit.uart('usart3'), /no enabled UART "usart3". Did you mean/);
  assert.throws(() => circuit.picture(), /no display/);
});
