// A crash can take the probe's connection with it. It has been seen all the same.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Failure } from '../../src/system/failure';
import { judge } from '../../src/workflows/run/judge';
import { measureSuite } from '../../src/workflows/tests/suite-measure';

const NOTHING = { metAt: [], boots: 1, stops: 0, captures: {}, screenshots: [], timeline: [], watchedMs: 0 };
const CRASH = { ...NOTHING, crash: {} };
const PLAN = { steps: [{}], reject: [], timeoutMs: 1000 };

function runThatFails(code) {
  const fail = () => Promise.reject(new Failure(code, 'The probe is gone.'));
  return {
    station: { name: 'desk' },
    flash: async () => ({ image_checked: true }),
    perform: async () => CRASH,
    diagnose: fail,
    memoryUse: fail,
  };
}

test('a crash stays the verdict when the target cannot be asked about it', async () => {
  const { judgement } = await judge(runThatFails('STATION_UNREACHABLE'), PLAN, CRASH);
  assert.deepEqual(judgement, { verdict: 'crashed' });
  await assert.rejects(judge(runThatFails('CANCELLED'), PLAN, CRASH), { code: 'CANCELLED' });
});

test('a timeout does not, since only the target could show that it is no crash', async () => {
  const record = { ...NOTHING, miss: { verdict: 'timeout', problem: 'Nothing came.' } };
  await assert.rejects(judge(runThatFails('STATION_UNREACHABLE'), PLAN, record), {
    code: 'STATION_UNREACHABLE',
  });
});

test("a suite's crash is kept when its measures cannot be read", async () => {
  const job = { reported: {}, report() {}, log() {} };
  const { entry } = await measureSuite(job, runThatFails('STATION_UNREACHABLE'), {
    suite: { name: 'demo', testcases: [{ identifier: 'demo.a' }] },
    runnable: { id: 'demo', firmware: {}, timeoutS: 1, tolerates: {} },
    measuring: { measures: ['stacks'], budget: [] },
    index: 0,
  });
  assert.equal(entry.status, 'failed');
  assert.match(entry.reason, /^Crashed/);
});
