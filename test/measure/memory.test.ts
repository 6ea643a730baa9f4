import assert from 'node:assert/strict';
import { test } from 'node:test';
import { heapsIn } from '../../src/stations/target/zephyr/heaps';
import { heap, stacks } from '../../src/workflows/measure/memory';
import { runMeasured } from '../../src/workflows/measure/readings';
import { measuringOf } from '../../src/workflows/measure/request';

const measuring = (budget, measure = []) => measuringOf({ measure, budget, sanitize: false });
const stack = (name, used) => ({ name, size: 1000, used });
const pool = (name, size, peak, failed = 0) => ({ name, size, used: 0, peak, failed, live: [] });

function newJob() {
  const reported = {};
  return { reported, report: (fields) => Object.assign(reported, fields) };
}

async function read(measure, budget, boots, isWhole = true) {
  const job = newJob();
  const run = { memoryUse: async () => ({ boots, isWhole }) };
  const { fields, objection } = await measure.read({ job, run, measuring: measuring([budget]) });
  return { ...job.reported, ...fields, objection };
}

test('a budget takes its measure, and stacks do not go with coverage', () => {
  assert.deepEqual(measuring(['Stack=80%,FLASH=1K', 'pool:heap=1K']).measures, ['stacks', 'heap']);
  assert.throws(() => measuring(['stack=80%'], ['coverage']), /Run twice/);
  assert.throws(() => measuring(['stack=180%']), /cannot hold/);
});

test('a stack keeps its limit up to the last byte, in each boot', async () => {
  const boot = (used) => ({ stacks: [stack('idle', 100), stack('main', used)] });
  assert.equal((await read(stacks, 'stack=80%', [boot(800)])).objection, undefined);
  assert.equal((await read(stacks, 'idle:stack=100', [boot(800)])).objection, undefined);
  assert.deepEqual(await read(stacks, 'stack=80%', [boot(901), boot(200)]), {
    stacks: [stack('main', 901), stack('idle', 100)],
    warning: 'The stack of main reached 901 of 1000 B (90%).',
    objection: 'The stack of main reached 901 of 1000 B (90%), over stack=80%.',
  });
});

test('a limit that cannot be checked is never kept', async () => {
  const boot = { stacks: [stack('main', 1)], heaps: [pool('malloc', null, 10)] };
  for (const [measure, budget, boots, isWhole] of [
    [stacks, 'stack=80%', [{}], true],
    [stacks, 'stack=80%', [{}, boot], true],
    [stacks, 'stack=80%', [boot], false],
    [stacks, 'mian:stack=80%', [boot], true],
    [heap, 'heap=80%', [boot], true],
    [heap, 'heap=1K', [{ heaps: [pool('malloc', null, null)] }], true],
  ])
    assert.match((await read(measure, budget, boots, isWhole)).objection, /cannot be checked/);
  assert.equal((await read(stacks, 'stack=80%', [{}])).stacks, null);
  assert.equal((await read(heap, 'heap=1K', [boot])).objection, undefined);
});

test('a failed allocation breaks any limit on its heap', async () => {
  const { objection } = await read(heap, 'heap=100%', [{ heaps: [pool('frames', 1000, 10, 2)] }]);
  assert.match(objection, /frames .* 2 allocations failed/);
});

test('tests give each name its fullest run', async () => {
  const results = [{ stacks: [stack('main', 300), stack('a', 500)] }, { stacks: [stack('main', 700)] }];
  assert.deepEqual(await stacks.sum(newJob(), results, '.'), {
    stacks: [stack('main', 700), stack('a', 500)],
  });
});

test('repeated runs give the fullest, with its warning and its count of omitted lines', async () => {
  const job = { ...newJob(), log() {} };
  const live = Array(10).fill({ file: null, line: null, blocks: 1, bytes: 1 });
  const heaps = [
    pool('frames', 1000, 10),
    { ...pool('frames', 1000, 900, 1), live },
    pool('frames', 1000, 20),
  ];
  const run = { memoryUse: async () => ({ boots: [{ heaps: [heaps.shift()] }], isWhole: true }) };
  await runMeasured({ job, run, measuring: { ...measuring([], ['heap']), repeat: 3 } }, async () => {});
  const [{ peak, failed, lines_omitted }] = job.reported.heaps;
  assert.deepEqual([peak, failed, lines_omitted], [900, 1, 2]);
  assert.equal(
    job.reported.warning,
    'The heap of frames reached 900 of 1000 B (90%), and 1 allocation failed.',
  );
});

test('a ledger that is cut short or has lost a heap gives no heaps', async () => {
  const ledger = (...head) => Buffer.from(Uint32Array.from([...head, ...Array(96).fill(0)]).buffer);
  const heapsOf = (bytes) => heapsIn(bytes, { elf: { bits: 32 } }, undefined);
  assert.deepEqual(await heapsOf(ledger(0, 0)), []);
  for (const bytes of [ledger(17, 0), ledger(0, 5), Buffer.of()])
    assert.equal(await heapsOf(bytes), undefined);
});
