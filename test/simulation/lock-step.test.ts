import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pinTracks } from '../../src/cli/pin-tracks';
import { Simulation } from '../../src/formats/simulation/simulation';
import { formatVcd } from '../../src/formats/simulation/trace';
import { WireReader } from '../../src/formats/simulation/wire';
import { tempFolder } from '../support/sandbox';
import { boardOf, NRF, numberOf } from './support';

const board = boardOf(NRF);
const line = (kind, time, part, verb, args = [], hex = '') =>
  `\x1e${kind} ${time} ${part && numberOf(board, part)} ${verb} ${[...args, 0, 0, 0, 0, 0].slice(0, 5).join(' ')} ${hex}\n`;
const still = (time) => line('?', time, 0, 'still');

function start() {
  const [answers, events, notices] = [[], [], []];
  const simulation = new Simulation(board, {
    seed: 0,
    storage: new Map(),
    uptime: 0,
    write: (text) => answers.push(text.trim()),
    onEvent: ({ kind }) => events.push(kind) > 0 && kind === 'bytes',
    onNotice: (notice) => void notices.push(notice),
  });
  simulation.hear(still(0));
  return { simulation, answers, events, notices };
}

test('however the output is cut, the same messages and stray text come out', () => {
  const output = `ASan says\nhalf${line('!', 5, 'uart0', 'print', [], '6869')}${still(9)}`;
  const whole = new WireReader().read(output);
  assert.deepEqual(
    whole.map((item) => item.verb ?? item),
    ['ASan says\n', 'half', 'print', 'still'],
  );
  for (let cut = 0; cut < output.length; cut++) {
    const reader = new WireReader();
    assert.deepEqual([...reader.read(output.slice(0, cut)), ...reader.read(output.slice(cut))], whole);
  }
});

test('the board runs on past what is no news, and stands still at what is', () => {
  const { simulation, answers } = start();
  simulation.run(1000, false);
  simulation.hear(line('?', 100, 'gpio0', 'configure', [14, 0, 3, -1, 0]) + still(100));
  assert.deepEqual([simulation.isStill, answers.at(-1)], [false, '=1000 01']);
  simulation.hear(line('!', 200, 'uart0', 'print', [], '0a') + still(200));
  assert.deepEqual([simulation.isSettled, simulation.now], [true, 200]);
});

test('a changed input interrupts its part, and makes the firmware forget its answers', () => {
  const { simulation, answers } = start();
  simulation.set('sw0', 1);
  assert.equal(simulation.isSettled, false);
  simulation.run(50, true);
  assert.equal(answers.at(-1), `!50 00${numberOf(board, 'gpio0').toString(16)}`);
});

test("the run's clock goes on through a restart, which releases the pins", () => {
  const { simulation, answers, events, notices } = start();
  simulation.run(9000, true);
  simulation.hear(line('?', 0, 'gpio0', 'configure', [13, 0, 3, -1, 0]));
  simulation.hear(line('?', 4000, 0, 'restart', [2, numberOf(board, 'wdt0')]) + still(0));
  assert.deepEqual(notices, [{ kind: 'restart', cause: 'watchdog', by: 'watchdog0' }]);
  assert.deepEqual(events.slice(-2), ['boot', 'still']);
  simulation.run(9000, true);
  assert.deepEqual([simulation.now, answers.at(-1)], [5000, '=4000 00']);
  assert.deepEqual(simulation.trace.changes.led0, [
    [0, 0],
    [0, 1],
    [4000, 0],
  ]);
});

test('a VCD file has levels as wires, and all else as numbers', () => {
  const vcd = formatVcd(
    {
      'gpio0.3': [
        [0, 'open'],
        [7, 1],
      ],
      'adc.0': [[7, 1800]],
    },
    9,
  );
  assert.match(vcd, /\$var wire 1 s0 gpio0.3 \$end\n\$var real 64 s1 adc.0 \$end/);
  assert.ok(vcd.endsWith('#0\nzs0\n#7\n1s0\nr1800 s1\n#9\n'));
});

test('a terminal draws the signals that changed or are on', (t) => {
  const signals = {
    led0: [
      [0, 0],
      [1e6, 1],
      [2e6, 'open'],
    ],
    led1: [[0, 0]],
    led2: [[0, 1]],
  };
  const dir = tempFolder(t, { 'pins.json': JSON.stringify({ end_us: 3e6, signals }) });
  const [track, lit, axis, more] = pinTracks(join(dir, 'pins.vcd'));
  assert.match(track, /^led0 +▁{19}█{20}·{21}$/);
  assert.match(lit, /^led2 +█{60}$/);
  assert.match(axis, /^ +0 s +3 s$/);
  assert.equal(more, undefined);
});
