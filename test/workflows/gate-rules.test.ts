// Which stored jobs open a gate, and whose gates a record has. All in process.
import assert from 'node:assert/strict';
import { chmodSync, chownSync, existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { applyQueue } from '../../src/blueprint/apply';
import { blueprintStart, pdcaUpdate, pipelineAdvance } from '../../src/blueprint/enqueue';
import { pdcaStatus, pipelineProgress } from '../../src/blueprint/status';
import { hashSources } from '../../src/jobs/building/source-files';
import { pruneJobs } from '../../src/jobs/retention';
import { recordSources } from '../../src/jobs/sources';
import { createJob, finishJob, jobFile, jobIds, newJobId } from '../../src/jobs/store';
import { LIMITS } from '../../src/system/limits';
import { locateProject } from '../../src/system/project';
import * as gatekeeper from '../../src/workflows/gates';
import { unless } from '../support/needs';
import { tempFolder, writeFiles } from '../support/sandbox';

const PASSED = {
  build: {},
  tests: { passed: 1, failed: 0 },
  run: { verdict: 'passed', looked: true, steps_digest: 'a', station: 'desk', image_checked: true },
};
const gate = (demand) => ({ 'bringup.yaml': `gates: { design: ${demand} }` });
const repository = (t, files) => tempFolder(t, { '.git/keep': '', 'app/main.c': '', ...files });

/** The tools, as they act when called from `dir`. */
function callerIn(dir, options = {}) {
  const project = locateProject({ project: dir, ...options }, {});
  const context = { project, caller: { remote: false }, signal: new AbortController().signal };
  const start = async (args = {}) =>
    (await blueprintStart({ kind: 'pipeline', title: 'T', preset: 'minimal', ...args }, context, gatekeeper))
      .data.id;
  /** 'open', or the refusal. */
  const move = (run_id, evidence = [], action = 'advance') =>
    pipelineAdvance({ run_id, action, evidence }, context, gatekeeper).then(
      () => 'open',
      ({ code, message }) => `${code}: ${message}`,
    );
  return {
    project,
    context,
    start,
    move,
    tryGate: async (...ids) => move(await start(), ids),
    apply: () => applyQueue(project, gatekeeper.gatesOf(project)),
    status: async (run_id) => (await pipelineProgress({ run_id, offset: 0 }, project, gatekeeper)).data,
    async job(kind, result = {}, { folder = 'app', parts = undefined, ...fields } = {}) {
      const job = {
        id: newJobId(),
        kind,
        status: 'complete',
        subject: {},
        progress: {},
        supervisor: {},
        result: { ...PASSED[kind], ...result },
        ...fields,
      };
      createJob(project, job);
      const source = { dir: join(dir, folder) };
      const file = (name) => jobFile(project, job.id, name);
      recordSources({ project, file }, source, await hashSources(source.dir), { parts });
      finishJob(project, job);
      return job.id;
    },
  };
}

test("a folder with a config of its own does not hide a record's gates", async (t) => {
  const dir = repository(t, { ...gate('run'), 'fw/bringup.yaml': 'jobs: {}', 'other.yaml': 'jobs: {}' });
  const callers = [
    callerIn(dir),
    callerIn(join(dir, 'fw')),
    callerIn(dir, { config: join(dir, 'other.yaml') }),
  ];
  for (const starter of callers)
    for (const mover of callers) assert.match(await mover.move(await starter.start()), /^GATE_CLOSED/);
});

test('a record keeps the gates of the folder or the config that it was started with', async (t) => {
  const config = gate('run')['bringup.yaml'];
  const dir = repository(t, { 'fw/bringup.yaml': config, 'strict.yaml': config });
  const top = callerIn(dir);
  assert.equal(await top.tryGate(), 'open');
  assert.match(await top.move(await callerIn(join(dir, 'fw')).start()), /^GATE_CLOSED/);
  const strict = await callerIn(dir, { config: join(dir, 'strict.yaml') }).start();
  assert.match(await top.move(strict), /^GATE_CLOSED/);
  rmSync(join(dir, 'strict.yaml'));
  assert.match(await top.move(strict), /^CONFIG_NOT_FOUND: .*strict\.yaml/);
});

test("a record's module is not another folder's module of that name", async (t) => {
  const dir = repository(t, {
    'bringup.yaml': 'gates: { design: build }\nmodules: { m: { path: app } }',
    'fw/bringup.yaml': 'modules: { m: { path: app } }',
    'fw/app/main.c': '',
  });
  const id = await callerIn(dir).start({ module_name: 'm' });
  const below = callerIn(join(dir, 'fw'));
  assert.match(await below.move(id, [await below.job('build')]), /is of \S+fw.app, not of m/);
});

test('gates in a file with a nearly right name hold, or are named', async (t) => {
  const config = gate('run')['bringup.yaml'];
  for (const name of ['bringup.YAML', 'Bringup.yml'])
    assert.match(await callerIn(repository(t, { [name]: config })).tryGate(), /^GATE_CLOSED/);
  for (const files of [
    { 'bringup.yaml.txt': config },
    { '.bringup.yaml': config },
    { 'bringup.yaml': 'jobs: {}', 'bringup.yml': config },
  ])
    assert.match(await callerIn(repository(t, files)).tryGate(), /^CONFIG_INVALID: \S+ has gates, but/);
});

test('an update is applied only if it carried the evidence that the gate needs', async (t) => {
  const dir = repository(t);
  const caller = callerIn(dir);
  const offers = [[], [await caller.job('build')], [await caller.job('run', {}, { status: 'failed' })]];
  offers.push([await caller.job('run', { looked: false })]);
  for (const evidence of offers) assert.equal(await caller.tryGate(...evidence), 'open');
  writeFiles(dir, gate('run'));
  assert.equal(await caller.tryGate(await caller.job('run')), 'open');
  writeFiles(dir, { 'app/main.c': 'edited after the update was queued' });
  const { applied, set_aside } = await caller.apply();
  assert.deepEqual([applied, ...set_aside.map(({ code }) => code)], [6, ...offers.map(() => 'GATE_CLOSED')]);
});

test('a gate that was added later has not been passed by a job that it never judged', async (t) => {
  const dir = repository(t, gate('build'));
  const caller = callerIn(dir);
  const id = await caller.start();
  await caller.move(id, [await caller.job('run', { image_checked: false })]);
  await caller.apply();
  const state = async () => (await caller.status(id)).pipelines[0].phases[0].gate.state;
  assert.equal(await state(), 'passed');
  writeFiles(dir, gate('run'));
  assert.equal(await state(), 'bypassed');
});

test('a job that was recorded while it ran counts once it has passed', async (t) => {
  const dir = repository(t, gate('build'));
  const caller = callerIn(dir);
  const [id, build_id] = [await caller.start(), await caller.job('build')];
  await caller.apply();
  const file = join(dir, `.blueprint/pipeline/runs/${id}.json`);
  const record = JSON.parse(readFileSync(file, 'utf8'));
  record.phases[0].evidence = [{ build_id, kind: 'build', status: 'running' }];
  writeFileSync(file, JSON.stringify(record));
  assert.equal(await caller.move(id), 'open');
  assert.equal((await caller.apply()).applied, 1);
});

test('an image that was not checked is no evidence, unless its station is trusted', async (t) => {
  for (const kind of ['run', 'tests']) {
    const config = (trust_flash) => ({
      'bringup.json': {
        gates: { design: kind },
        stations: { desk: { commands: { flash: ['true'] }, trust_flash } },
      },
    });
    const dir = repository(t, config(false));
    const caller = callerIn(dir);
    const unchecked = await caller.job(kind, { station: 'desk', image_checked: false });
    for (const id of [unchecked, await caller.job(kind, { station: 'desk', image_checked: undefined })])
      assert.match(await caller.tryGate(id), /older firmware.*station desk.*trust_flash/);
    writeFiles(dir, config(true));
    const run = await caller.start();
    assert.equal(await caller.move(run, [unchecked]), 'open');
    const [shown] = (await caller.status(run)).pipelines[0].phases[0].evidence_jobs;
    assert.deepEqual([shown.station, shown.image_checked, shown.verdict], ['desk', false, 'passed']);
  }
});

test('a run that looked at nothing is no evidence, also one that release 0.1 stored', async (t) => {
  const caller = callerIn(repository(t, gate('run')));
  for (const result of [{ looked: false }, { looked: undefined, matched: 0 }])
    assert.match(await caller.tryGate(await caller.job('run', result)), /expected no text/);
  assert.equal(await caller.tryGate(await caller.job('run', { looked: undefined, matched: 1 })), 'open');
});

test('a simulated job opens a run or tests gate, and never a build gate', async (t) => {
  const simulated = { simulated: { inputs: [] } };
  const building = callerIn(repository(t, gate('build')));
  for (const kind of ['build', 'run'])
    assert.match(await building.tryGate(await building.job(kind, simulated)), /is simulated/);
  for (const kind of ['run', 'tests']) {
    const caller = callerIn(repository(t, gate(kind)));
    const id = await caller.start();
    assert.equal(await caller.move(id, [await caller.job(kind, simulated)]), 'open');
    assert.equal((await caller.status(id)).pipelines[0].phases[0].evidence_jobs[0].simulated, true);
  }
});

test('an instrumented job opens a run gate, and never a build gate', async (t) => {
  const instrumented = { instrumented: ['coverage'] };
  const [building, running] = ['build', 'run'].map((demand) => callerIn(repository(t, gate(demand))));
  assert.match(await building.tryGate(await building.job('run', instrumented)), /is instrumented/);
  const id = await running.start();
  assert.equal(await running.move(id, [await running.job('run', instrumented)]), 'open');
  assert.equal((await running.status(id)).pipelines[0].phases[0].evidence_jobs[0].instrumented, true);
});

test('an easier pass does not make up for a sanitized, repeated or real run that failed', async (t) => {
  const [failed, simulated] = [{ verdict: 'crashed', failed: 1 }, { simulated: {} }];
  for (const [kind, failure, easier, asHard] of [
    ['run', { instrumented: ['memory'] }, {}, { instrumented: ['memory', 'races'] }],
    ['tests', { instrumented: ['memory', 'races'] }, {}, { instrumented: ['memory', 'races'] }],
    ['run', { runs: { passed: 47, crashed: 3 } }, { runs: { passed: 2 } }, { runs: { passed: 50 } }],
    ['run', {}, simulated, {}],
    ['run', { instrumented: ['coverage'] }, undefined, {}],
    ['run', { verdict: 'build_failed' }, undefined, simulated],
  ]) {
    const caller = callerIn(repository(t, gate(kind)));
    await caller.job(kind, { ...failed, ...failure }, { status: 'failed' });
    if (easier)
      assert.match(await caller.tryGate(await caller.job(kind, easier)), /failed on the same sources/);
    assert.equal(await caller.tryGate(await caller.job(kind, asHard)), 'open');
  }
});

test('a pass does not count once the same sources have failed the same way', async (t) => {
  const failed = { status: 'failed', code: 'RUN_FAILED' };
  const cases = [
    ['run', { verdict: 'crashed' }, failed, false],
    ['run', { verdict: 'timeout', station: 'other' }, failed, false],
    ['run', { verdict: 'build_failed', steps_digest: 'b' }, failed, false],
    ['run', { verdict: 'failed', steps_digest: 'b' }, failed, true],
    ['run', { verdict: null }, { status: 'failed', code: 'CANCELLED' }, true],
    ['run', { verdict: 'crashed' }, { ...failed, folder: 'other' }, true],
    ['tests', { failed: 1 }, failed, false],
    ['tests', { passed: 0 }, failed, true],
    ['build', {}, { status: 'failed', code: 'BUILD_FAILED' }, false],
    ['build', {}, { status: 'failed', code: 'BUILD_FAILED', subject: { board: 'other' } }, true],
  ];
  for (const [kind, result, fields, opens] of cases) {
    const caller = callerIn(repository(t, { ...gate(kind), 'other/main.c': '' }));
    const pass = await caller.job(kind);
    const later = await caller.job(kind, result, fields);
    const expected = opens ? /^open$/ : new RegExp(`job ${later} failed on the same sources`);
    assert.match(await caller.tryGate(pass), expected, JSON.stringify([kind, result, fields]));
    assert.equal(await caller.tryGate(await caller.job(kind)), 'open');
  }
});

test('tests do not count once a run of one of their scenarios has failed', async (t) => {
  const caller = callerIn(repository(t, gate('tests')));
  const tests = await caller.job('tests', {}, { parts: [await caller.job('run')] });
  await caller.job('run', { verdict: 'failed', steps_digest: 'b' }, { status: 'failed' });
  assert.equal(await caller.tryGate(tests), 'open');
  const crash = await caller.job('run', { verdict: 'crashed' }, { status: 'failed' });
  assert.match(await caller.tryGate(tests), new RegExp(`job ${crash} failed on the same sources`));
});

test('the tests of a subfolder do not count while those above fail', async (t) => {
  const config = { 'bringup.yaml': 'gates: { design: tests }\nmodules: { m: { path: app } }' };
  for (const [failing, passing, module_name, opens] of [
    ['app/tests', 'app/tests/easy', 'm', false],
    ['.', 'app/tests/easy', 'm', false],
    ['.', 'app', undefined, false],
    ['.', 'app', 'm', true],
    ['app/tests/easy', 'app', 'm', true],
  ]) {
    const dir = repository(t, { ...config, 'app/tests/easy/main.c': '' });
    const caller = callerIn(dir);
    const at = (folder) => ({ folder, subject: { path: join(dir, folder) } });
    await caller.job('tests', { failed: 1 }, { ...at(failing), status: 'failed' });
    const pass = await caller.job('tests', {}, at(passing));
    const answer = await caller.move(await caller.start({ module_name }), [pass]);
    assert.match(answer, opens ? /^open$/ : /failed on the same sources/, `${failing}, ${passing}`);
  }
});

test('a scenario that failed, and that the tests left out, counts until it passes', async (t) => {
  const caller = callerIn(repository(t, gate('tests')));
  const hard = { subject: { scenario: 'hard' } };
  await caller.job('run', { verdict: 'failed', steps_digest: 'b' }, { ...hard, status: 'failed' });
  const parts = [await caller.job('run', {}, { subject: { scenario: 'easy' } })];
  const tests = await caller.job('tests', {}, { parts });
  await caller.job('run', { steps_digest: 'other steps' }, hard);
  assert.match(await caller.tryGate(tests), /failed on the same sources/);
  await caller.job('run', { steps_digest: 'b' }, hard);
  assert.equal(await caller.tryGate(tests), 'open');
});

test('a pass of a part does not count while the whole fails', async (t) => {
  const failed = { status: 'failed', code: 'BUILD_TOOL_ERROR' };
  const testing = callerIn(repository(t, gate('tests')));
  await testing.job('tests', { failed: 1 }, failed);
  const some = await testing.job('tests', {}, { subject: { filter: 'easy' } });
  assert.match(await testing.tryGate(some), /failed on the same sources/);

  for (const [kind, expected] of [
    ['compile', /failed on the same sources/],
    ['make', /^open$/],
  ]) {
    const building = callerIn(repository(t, gate('build')));
    await building.job(
      'module',
      { diagnostics: [{ kind }] },
      { ...failed, subject: { build_target: 'default' } },
    );
    const tool = { subject: { build_target: 'tool' }, module: { is_product: true } };
    assert.match(
      await building.tryGate(await building.job('module', { artifacts: ['tool'] }, tool)),
      expected,
    );
  }
});

test('a failure of an edit that was undone does not outweigh the pass', async (t) => {
  const dir = repository(t, gate('run'));
  const caller = callerIn(dir);
  const pass = await caller.job('run');
  writeFiles(dir, { 'app/main.c': 'broken' });
  await caller.job('run', { verdict: 'crashed' }, { status: 'failed' });
  writeFiles(dir, { 'app/main.c': '' });
  assert.equal(await caller.tryGate(pass), 'open');
});

test('the status says which phases have a gate, and how each stands', async (t) => {
  const dir = repository(t, {
    'bringup.yaml': 'gates: { implementation: build, verification: [tests, run] }',
  });
  const caller = callerIn(dir);
  const id = await caller.start();
  const phases = async () => (await caller.status(id)).pipelines[0].phases;
  const states = async () => (await phases()).map(({ gate }) => gate?.state);
  await caller.move(id);
  assert.deepEqual(await states(), [undefined, 'closed', 'closed']);
  assert.deepEqual((await phases())[2].gate.needs, ['tests', 'run']);

  const build_id = await caller.job('build');
  await caller.move(id, [build_id], 'complete_phase');
  assert.deepEqual(await states(), [undefined, 'open', 'closed']);
  const [{ kind, verdict }] = (await phases())[1].evidence_jobs;
  assert.deepEqual([kind, verdict], ['build', 'passed']);
  writeFiles(dir, { 'app/main.c': 'edited' });
  assert.deepEqual(await states(), [undefined, 'stale', 'closed']);
  assert.match((await phases())[1].gate.reason, /main\.c changed/);

  await caller.move(id, [await caller.job('build')]);
  await caller.apply();
  writeFiles(dir, { 'bringup.yaml': 'gates: { design: run, implementation: build }' });
  assert.deepEqual(await states(), ['bypassed', 'passed', undefined]);
  writeFiles(dir, { 'bringup.yaml': 'gates: { design: rnu }' });
  assert.equal((await caller.status(id)).problems[0].code, 'CONFIG_INVALID');
});

test('a cycle that is completed early has passed the gates that lay ahead', async (t) => {
  const caller = callerIn(repository(t, { 'bringup.yaml': 'gates: { check: build }' }));
  const cycle_id = await caller.start({ kind: 'pdca', preset: undefined });
  const state = async () =>
    (await pdcaStatus({ cycle_id, offset: 0 }, caller.project, gatekeeper)).data.cycles[0].timeline[2].gate
      .state;
  assert.equal(await state(), 'closed');
  const evidence = [await caller.job('build')];
  await pdcaUpdate({ cycle_id, status: 'completed', evidence }, caller.context, gatekeeper);
  assert.equal(await state(), 'passed');
});

test('old jobs go once they fill 1 GiB, except evidence and the failure that refutes it', async (t) => {
  const caller = callerIn(repository(t, gate('run')));
  const { project } = caller;
  const [run, unused, pass] = [await caller.start(), await caller.job('run'), await caller.job('run')];
  await caller.move(run, [pass], 'complete_phase');
  const crash = () => caller.job('run', { verdict: 'crashed' }, { status: 'failed' });
  const crashes = [await crash(), await crash()];
  await caller.job('run', { verdict: null }, { status: 'failed', code: 'CANCELLED' });
  for (let count = 0; count < 20; count++) {
    const log = jobFile(project, await caller.job('build'), 'log');
    writeFileSync(log, '');
    truncateSync(log, LIMITS.jobLogBytes);
  }
  pruneJobs(project);
  assert.deepEqual(
    [unused, pass, ...crashes].map((id) => existsSync(jobFile(project, id))),
    [false, true, false, true],
  );
  assert.equal(jobIds(project).length, 3 + 14);
  assert.match(await caller.move(run), /failed on the same sources/);
});

test('evidence is kept with the builds inside its parts', async (t) => {
  const caller = callerIn(repository(t, gate('tests')));
  const [run, build] = [await caller.start(), await caller.job('build')];
  const twister = await caller.job('tests', {}, { parts: [build] });
  await caller.move(run, [await caller.job('tests', {}, { parts: [twister] })], 'complete_phase');
  const log = jobFile(caller.project, await caller.job('build'), 'log');
  writeFileSync(log, '');
  truncateSync(log, LIMITS.finishedJobsBytes);
  pruneJobs(caller.project);
  assert.equal(await caller.move(run), 'open');
});

test(
  'a config that another user left in a shared folder is not read',
  unless(process.getuid?.() !== 0 && 'only root can give a file away'),
  async (t) => {
    const shared = tempFolder(t, { ...gate('run'), 'mine/app/main.c': '' });
    const stateDir = () => callerIn(join(shared, 'mine')).project.stateDir;
    chownSync(join(shared, 'bringup.yaml'), 54_321, 54_321);
    assert.equal(stateDir(), join(shared, '.bringup'));
    chmodSync(shared, 0o1777);
    assert.notEqual(stateDir(), join(shared, '.bringup'));
    assert.equal(await callerIn(join(shared, 'mine')).tryGate(), 'open');
  },
);
