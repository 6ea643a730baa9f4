import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { hashSources } from '../../src/jobs/building/source-files';
import { recordSources } from '../../src/jobs/sources';
import { createJob, finishJob, jobFile, newJobId } from '../../src/jobs/store';
import { thisHolder } from '../../src/system/holder';
import { locateProject } from '../../src/system/project';
import { readGates } from '../../src/workflows/gates-config';
import { blueprintProject, cycle, pluginEntry, QUEUE, run } from '../blueprint/project';
import { script } from '../modules/project';
import { fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { needs } from '../support/needs';
import { tempFolder, writeFiles } from '../support/sandbox';

const targets = {
  default: { command: script(`fs.writeFileSync('app.bin', String(Math.random()))`) },
  broken: { command: script('process.exit(1)') },
  clean: { command: script('') },
  help: { command: script('') },
};

const SUCCESS = {
  module: { artifacts: ['app.bin'] },
  tests: { passed: 1 },
  run: { verdict: 'passed', looked: true, station: 'desk', image_checked: true },
};

function gatedProject(t, gates, files = run('r', { current_phase: 2 })) {
  const project = blueprintProject(t, files, {
    'bringup.json': { gates, modules: { app: { path: 'app', targets } } },
    'app/main.c': '',
  });
  const located = locateProject({ project: project.dir });
  return {
    ...project,
    located,
    edit: () => writeFiles(project.dir, { 'app/main.c': String(Math.random()) }),
    advance: (args = {}) => project.call('pipeline_advance', { run_id: 'r', action: 'advance', ...args }),
    build: async (build_target = 'default') =>
      (await project.call('start_module_build', { module_name: 'app', build_target })).build_id,
    /** Stores a job, for the kinds and states that need more than Node. */
    async job(kind, { status = 'complete', result = {} } = {}) {
      const job = {
        id: newJobId(),
        kind,
        status,
        result: { ...SUCCESS[kind], ...result },
        subject: {},
        progress: {},
        supervisor: thisHolder(located.stateDir),
      };
      createJob(located, job);
      const dir = join(project.dir, 'app');
      const file = (name) => jobFile(located, job.id, name);
      recordSources({ project: located, file }, { dir }, await hashSources(dir));
      if (status !== 'running') finishJob(located, job);
      return job.id;
    },
  };
}

async function assertClosed(answer, cause = /needs a successful/) {
  const { code, error } = await answer;
  assert.equal(code, 'GATE_CLOSED');
  assert.match(error, cause);
}

test('a build gate opens on a fresh, successful build, and records it', async (t) => {
  const project = gatedProject(t, { implementation: 'build' });
  await assertClosed(project.advance(), /Call build or start_module_build/);
  await assertClosed(project.advance({ evidence: [await project.build('broken')] }), /failed/);
  await assertClosed(project.advance({ evidence: [await project.build('clean')] }), /built nothing/);
  const stale = await project.build();
  project.edit();
  await assertClosed(project.advance({ evidence: [stale] }), /is stale: .*app\/main\.c changed/);

  const fresh = await project.build();
  const { data } = await project.advance({ evidence: [stale, 'last'] });
  assert.deepEqual(data.evidence[1], {
    build_id: fresh,
    kind: 'module',
    status: 'complete',
    module_name: 'app',
    build_target: 'default',
    opened: ['build'],
  });
  project.edit();
  assert.equal((await project.apply()).applied, 1);
  assert.deepEqual(project.json('pipeline/runs/r.json').phases[1].evidence, data.evidence);
  assert.deepEqual((await project.run('r')).phases[1].evidence, [stale, fresh]);
});

test('a target that produces nothing is no build', async (t) => {
  const project = gatedProject(t, { implementation: 'build' });
  await assertClosed(project.advance({ evidence: [await project.build('help')] }), /produced no artifact/);
});

test('a move names the gate that lies ahead', async (t) => {
  const { advance } = gatedProject(t, { implementation: 'build' }, run('r', { current_phase: 1 }));
  assert.deepEqual((await advance()).data.now.needs_evidence, ['build']);
});

test("a Zephyr app's build is evidence", async (t) => {
  const { dir } = fakeWorkspace(t, { 'bringup.yaml': 'gates: { design: build, implementation: build }' });
  writeFiles(join(dir, '.blueprint'), run('r'));
  const { call } = openTools(t, dir);
  const advance = () => call('pipeline_advance', { run_id: 'r', action: 'advance', evidence: ['last'] });
  await call('build', { app: 'hello', board: 'native_sim' });
  assert.equal((await advance()).success, true);
  writeFiles(dir, { 'apps/hello/prj.conf': 'CONFIG_LOG=y\n' });
  await assertClosed(advance(), /prj\.conf changed/);
});

test('a run gate opens on a passed run of the current sources', needs('cc'), async (t) => {
  const source = '#include <stdio.h>\nint main(void) { return puts("ready") < 0; }\n';
  const command = ['cc', 'main.c', '-o', 'app.elf'];
  const { call, dir } = blueprintProject(t, run('r', { current_phase: 3 }), {
    'bringup.json': {
      gates: { verification: 'run' },
      modules: { app: { path: 'app', targets: { default: { command } } } },
    },
    'app/main.c': source,
  });
  const advance = ({ build_id }) =>
    call('pipeline_advance', { run_id: 'r', action: 'advance', evidence: [build_id] });
  const runFirmware = (args) => call('run_firmware', { expect: ['ready'], ...args });

  const passed = await runFirmware({ module_name: 'app' });
  await assertClosed(advance(await call('start_module_build', { module_name: 'app' })), /is a module job/);
  await assertClosed(advance(await runFirmware({ module_name: 'app', expect: ['never'] })), /failed/);
  await assertClosed(advance(await runFirmware({ module_name: 'app', expect: ['\n'] })), /expected no text/);
  await assertClosed(
    advance(await runFirmware({ firmware_path: join(dir, 'app/app.elf') })),
    /built nothing from sources/,
  );
  writeFiles(dir, { 'app/main.c': `${source}\n` });
  await assertClosed(advance(passed), /is stale: \S*app\/main\.c changed/);
  writeFiles(dir, { 'app/main.c': source });
  assert.equal((await advance(passed)).data.now.status, 'completed');
});

test('each gate takes only its kinds of job', async (t) => {
  const accepted = { build: ['build', 'module', 'run'], tests: ['tests'], run: ['run'] };
  for (const [demand, kinds] of Object.entries(accepted)) {
    const project = gatedProject(t, { implementation: demand });
    for (const kind of ['build', 'module', 'tests', 'run']) {
      project.write({ [QUEUE]: [] });
      const { success } = await project.advance({ evidence: [await project.job(kind)] });
      assert.equal(success, kinds.includes(kind), `${kind} at a ${demand} gate`);
    }
  }
});

test('a gate may demand several jobs, each finished and with something to show', async (t) => {
  const project = gatedProject(t, { implementation: ['tests', 'run'] });
  const tests = await project.job('tests', { result: { passed: 3 } });
  const tryWith = async (...job) => project.advance({ evidence: [await project.job(...job), tests] });
  await assertClosed(tryWith('run', { status: 'running' }), /still running/);
  await assertClosed(
    project.advance({ evidence: [await project.job('tests', { result: { passed: 0 } })] }),
    /passed no test/,
  );
  await assertClosed(tryWith('run', { result: { looked: false, matched: 1 } }), /expected no text/);
  await assertClosed(tryWith('run', { result: { looked: undefined, matched: 0 } }), /expected no text/);
  assert.equal((await tryWith('run')).success, true);
});

test('evidence given to complete_phase is judged again when the phase is left', async (t) => {
  const project = gatedProject(t, { implementation: 'build', verification: 'build' });
  await assertClosed(project.advance({ action: 'complete_phase' }));
  await assertClosed(project.advance({ action: null, next_phase: 'verification' }));
  await project.advance({ action: 'complete_phase', evidence: [await project.build()] });
  project.edit();
  await assertClosed(project.advance(), /is stale/);
  await project.advance({ action: 'complete_phase', evidence: [await project.build()] });
  assert.equal((await project.advance()).data.now.phase, 'verification');
  await assertClosed(project.advance());
});

test('a gated phase is never skipped, however it is spelled or marked', async (t) => {
  for (const [gate, name] of [
    ['unit-test', 'unit-tests'],
    ['Unit_Tests', 'unit-test'],
  ]) {
    const phases = [{ name, retries: 2, status: 'completed' }, { name: 'verification' }];
    const project = gatedProject(t, { [gate]: 'tests' }, run('r', { on_error: 'skip', phases }));
    await assertClosed(project.advance());
    assert.deepEqual((await project.advance({ action: 'fail_phase' })).data.now, {
      phase: name,
      status: 'paused',
      needs_evidence: ['tests'],
    });
    await project.advance({ action: 'resume' });
    await assertClosed(project.advance());
  }
});

test('a cycle passes no gate by its phase or its status', async (t) => {
  const project = gatedProject(
    t,
    { check: 'build' },
    { ...cycle('early'), ...cycle('c', { current_phase: 'check' }) },
  );
  const update = (args, cycle_id = 'c') => project.call('pdca_update', { cycle_id, ...args });
  await assertClosed(update({ status: 'completed' }, 'early'), /Leaving check/);
  for (const args of [{ phase: 'act' }, { status: 'completed' }, { phase: 'act', status: 'paused' }])
    await assertClosed(update(args));
  assert.equal((await update({ status: 'cancelled' }, 'early')).success, true);

  await update({ evidence: [await project.build()] });
  for (const phase of ['act', 'plan', 'do', 'check']) assert.equal((await update({ phase })).success, true);
  await assertClosed(update({ phase: 'act' }));
});

test("an entry of the plugin's server passes no gate", async (t) => {
  const project = gatedProject(
    t,
    { implementation: 'build', check: 'tests' },
    {
      ...run('r', { current_phase: 2 }),
      ...cycle('c'),
      [QUEUE]: [
        pluginEntry({ run_id: 'r', action: 'complete_phase' }),
        pluginEntry({ run_id: 'r', action: 'advance', evidence: ['any'] }),
        pluginEntry({ cycle_id: 'c', status: 'completed' }),
      ],
    },
  );
  assert.equal((await project.run('r')).current_phase, 'implementation');
  const { applied, set_aside } = await project.apply();
  assert.deepEqual([applied, ...set_aside.map(({ code }) => code)], [0, ...Array(3).fill('GATE_CLOSED')]);
});

test('a mistake in the gates keeps them shut, and stops nothing else', async (t) => {
  const project = gatedProject(t, {}, { ...run('r'), ...run('own', { phases: ['design-review'] }) });
  const mistakes = [
    'gates: { implementaton: build }',
    'gates: { design: biuld }',
    'gate: { design: build }',
    'gates: [design]',
  ];
  for (const config of mistakes) {
    writeFiles(project.dir, { 'bringup.yaml': config });
    assert.match((await project.advance()).error, /bringup\.yaml:1: gate/, config);
  }
  const misindented = [
    'gates:\ndesign: build',
    'gates:\nsoak: biuld',
    'gates:\n  check: run\nsoak: [tests, run]',
    'stations:\n  host:\n  gates:\n    design: build',
    'stations:\n  host:\n    driver: host\n    gates:\n      soak: run',
    'x-shared:\n  gates: { design: build }',
    'gates: { check: run }\njobs:\n  design: build',
  ];
  for (const config of misindented) {
    writeFiles(project.dir, { 'bringup.yaml': config });
    assert.match(
      (await project.advance()).error,
      /bringup\.yaml:\d: .* (looks like a gate|sets no gate)/,
      config,
    );
  }
  project.write({ [QUEUE]: [pluginEntry({ run_id: 'r', action: 'advance' })] });
  const { code, pending } = await project.apply();
  assert.deepEqual([code, pending], ['CONFIG_INVALID', 1]);
  assert.equal((await project.run('r')).current_phase, 'design');
  assert.equal((await project.advance({ run_id: 'own', action: 'pause' })).success, true);

  writeFiles(project.dir, {
    'bringup.yaml':
      'gates: { design-review: build, soak: run }\nmodules: { gates: { path: build }, design: { path: run } }\nowner: me',
  });
  assert.deepEqual(
    [...readGates(project.located)],
    [
      ['design-review', ['build']],
      ['soak', ['run']],
    ],
  );
});

test('a record that names no existing module is started with a warning', async (t) => {
  const { call } = openTools(t, tempFolder(t, { '.git/HEAD': '', 'modules/blinky/Makefile': 'all:\n' }));
  const warningFor = async (module_name) =>
    (await call('blueprint_start', { kind: 'pdca', title: 'T', module_name })).data.warning;
  assert.equal(await warningFor('blinky'), undefined);
  assert.match(await warningFor('blinki'), /No gate can open.*no module "blinki"/);
});
