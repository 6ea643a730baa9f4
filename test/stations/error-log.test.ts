import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Failure } from '../../src/system/failure';
import { toLoggedFailure } from '../../src/system/helper-process';
import { tempFolder } from '../support/sandbox';
import { openLab } from './support/lab';

const DIST = join(__dirname, '../../dist');

/** A lab whose helper processes of this `script` have a bug in one exported function. */
function openBuggyLab(t, script, file, name, bug = "throw new TypeError('planted')") {
  const lab = openLab(t, undefined, {
    'plant.js': `if (process.argv[1].endsWith(${JSON.stringify(script)}))
  require(${JSON.stringify(join(DIST, file))}).${name} = function plantedBug() { ${bug}; };`,
  });
  return {
    ...lab,
    ...lab.connect({ env: { NODE_OPTIONS: `--require ${JSON.stringify(join(lab.dir, 'plant.js'))}` } }),
  };
}

function assertLogged({ code, error }, log, expectedCode = 'INTERNAL_ERROR') {
  assert.equal(code, expectedCode, error);
  assert.ok(error.includes(log), error);
  assert.match(readFileSync(log, 'utf8'), /TypeError: planted\n +at .*plant\.js/);
}

test("a keeper's unexpected error names the log that has its stack", async (t) => {
  const lab = openBuggyLab(t, 'main.js', 'stations/control/observe.js', 'diagnose');
  assertLogged(await lab.call('diagnose'), lab.stateOf('host', 'errors.log'));
});

test('so does one that ends the keeper', async (t) => {
  const bug = "return new Promise(() => setImmediate(() => { throw new TypeError('planted'); }))";
  const lab = openBuggyLab(t, 'main.js', 'stations/control/observe.js', 'diagnose', bug);
  assertLogged(await lab.call('diagnose'), lab.stateOf('host', 'errors.log'), 'STATION_ERROR');
});

test("so does a supervisor's", async (t) => {
  const lab = openBuggyLab(t, 'supervisor.js', 'steps/record.js', 'verdictOf');
  const result = await lab.server.call('run_firmware', { firmware_path: 'echo', expect: ['booted'] });
  assertLogged(result, join(lab.dir, '.bringup/errors.log'));
  assert.equal(result.verdict, null);
});

test('the log is bounded, keeps the latest error, and takes no expected failure', (t) => {
  const dir = tempFolder(t);
  const log = join(dir, 'errors.log');
  toLoggedFailure(new Failure('TIMEOUT', 'Too slow.'), log);
  assert.deepEqual(readdirSync(dir), []);
  for (let count = 1; count <= 100; count++)
    toLoggedFailure(new Error(`bug ${count} ${'x'.repeat(20_000)}`), log);
  assert.ok(readdirSync(dir).reduce((bytes, name) => bytes + statSync(join(dir, name)).size, 0) < 300_000);
  assert.match(readFileSync(log, 'utf8'), /bug 100 /);
});
