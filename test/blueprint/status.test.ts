import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pdcaStatus } from '../../src/blueprint/status';
import { locateProject } from '../../src/system/project';
import { runCli } from '../support/client';
import { openTools } from '../support/in-process';
import { FIXTURES, tempFolder } from '../support/sandbox';
import { blueprintProject, cycle, QUEUE, run, sampleProject, snapshot } from './project';

test('the three reads describe the sample, and change nothing', async (t) => {
  const project = sampleProject(t);
  const before = snapshot(project.dir);

  const shown = await project.cycle('sleep-current');
  assert.deepEqual(
    [shown.phase, shown.iteration, shown.max_iterations, shown.status, shown.progress, shown.pending_updates],
    ['check', 2, 4, 'active', 50, 1],
  );
  assert.deepEqual(
    shown.timeline.map(({ status }) => status),
    ['completed', 'completed', 'running', 'pending'],
  );
  assert.equal(shown.notes[0].text, 'Measured 7 µA');

  const pipeline = await project.run('sensor-driver');
  assert.deepEqual(
    [pipeline.current_phase, pipeline.gates_passed, pipeline.completion, pipeline.eta_s],
    ['implementation', 1, 33.33, 1200],
  );

  const [analysis] = (await project.call('gap_measure')).data.analyses;
  assert.deepEqual(analysis.by_severity, { critical: 1, high: 2, medium: 1, low: 1 });
  assert.deepEqual([analysis.total_gaps, analysis.closure_rate], [5, 40]);
  assert.deepEqual(analysis.recommendations, [
    'Close: Watchdog is off (high, quality, high impact, low effort)',
    'Close: No rollback (high, features, high impact, high effort)',
    'Close: No changelog (low, quality, low impact, low effort)',
  ]);
  assert.deepEqual(snapshot(project.dir), before);
});

test('the sample requests succeed, in order of arrival', async (t) => {
  const input = readFileSync(join(FIXTURES, 'requests/blueprint.jsonl'), 'utf8');
  const { stdout } = await runCli(sampleProject(t).dir, [], { input });
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).result.structuredContent);
  assert.deepEqual(
    results.map(({ success }) => success),
    Array(6).fill(true),
  );
  assert.equal(results[4].data.pipelines[0].current_phase, 'verification');
});

test('every spelling of a phase, a position and a time is read', async (t) => {
  const positions = [
    { current_phase: 4 },
    { current_phase: '4' },
    { current_phase: 'Unit_Test' },
    { current_phase: undefined, current_phase_index: 3 },
    { current_phase: undefined, currentPhase: 'unit-tests' },
  ];
  const project = blueprintProject(t, {
    ...cycle('snake', { current_phase: 'check', updated_at: 1770733822.5 }),
    ...cycle('camel', {
      current_phase: undefined,
      currentPhase: 'check',
      updatedAt: '2026-02-10T15:30:22.5+01:00',
    }),
    ...cycle('bare', { current_phase: undefined, phase: 'Check', updated_at: '2026-02-10 14:30:22.5' }),
    ...cycle('both', { current_phase: 'check', updated_at: 1, updatedAt: '2026-02-10T14:30:22.500Z' }),
    ...Object.assign(
      {},
      ...positions.map((position, n) => run(`r${n}`, { preset: 'standard', ...position })),
    ),
  });
  const { cycles } = (await project.call('pdca_status')).data;
  assert.deepEqual(
    cycles.map(({ phase, updated_at }) => [phase, updated_at]),
    Array(4).fill(['check', '2026-02-10T14:30:22.500Z']),
  );
  const { pipelines } = (await project.call('pipeline_progress')).data;
  assert.deepEqual(
    pipelines.map(({ current_phase, completion, eta_s }) => [current_phase, completion, eta_s]),
    Array(5).fill(['unit-test', 50, null]),
  );
});

test("a run's own phases win over its preset", async (t) => {
  const phases = [{ name: 'schematic', status: 'skipped' }, { name: 'layout' }];
  const project = blueprintProject(t, run('board', { preset: 'full', current_phase: 2, phases }));
  const { current_phase, completion, gates_passed } = await project.run('board');
  assert.deepEqual([current_phase, completion, gates_passed], ['layout', 50, 0]);
});

test('files read the same however an editor saved them', async (t) => {
  const project = sampleProject(t);
  const clean = await project.cycle('sleep-current');
  const names = ['pdca/cycles/sleep-current.json', QUEUE];
  const texts = names.map(project.text);
  const savers = [
    (text) => `\ufeff${text}`,
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => text.replace(/"(pdca|active|check)",/g, (word) => word.toUpperCase()),
    (text) => text.replace(/: (\d)/g, ': "$1"'),
  ];
  for (const save of savers) {
    project.write(Object.fromEntries(names.map((name, n) => [name, save(texts[n])])));
    assert.deepEqual(await project.cycle('sleep-current'), clean, String(save));
  }
});

test('an archived record is found by its id only, in its newest copy', async (t) => {
  const project = blueprintProject(t, {
    'pdca/history/old-20260210-143022.json': { id: 'old', status: 'cancelled' },
    'pdca/history/old-2026-02-11T08-00-00-000Z.json': { id: 'old', status: 'completed' },
    'pdca/history/old-2-20260212-143022.json': { id: 'old-2', status: 'failed' },
    'pipeline/history/first-20260210-143022.json': { status: 'completed', preset: 'minimal' },
    'pipeline/phases/second-2026-02-11T08-00-00-000Z.json': { id: 'second', status: 'failed' },
  });
  const { status, archived } = await project.cycle('old');
  assert.deepEqual([status, archived], ['completed', true]);
  assert.equal((await project.run('first')).completion, 100);
  assert.equal((await project.run('second')).status, 'failed');
  assert.deepEqual((await project.call('pdca_status')).data.cycles, []);
});

test('an unknown id is an error, and no id leaves its folder', async (t) => {
  const project = blueprintProject(t, { ...cycle('sleep'), 'secret.json': { phase: 'do' } });
  assert.match((await project.call('pdca_status', { cycle_id: 'slep' })).error, /Did you mean sleep/);
  for (const [tool, name] of [
    ['pdca_status', 'cycle_id'],
    ['gap_measure', 'analysis_id'],
    ['pipeline_progress', 'run_id'],
  ]) {
    for (const id of ['none', '../../secret', 'index', 'x'.repeat(4000)])
      assert.equal((await project.call(tool, { [name]: id })).code, 'NOT_FOUND');
  }
});

test('a damaged file is named, and hides no other', async (t) => {
  const damaged = {
    'pdca/cycles/cut.json': '{\n "id": "cut",\n oops',
    'pdca/cycles/empty.json': '',
    'pdca/cycles/nan.json': '{"iteration": NaN}',
    'pdca/cycles/list.json': [],
    'pdca/cycles/deep.json': `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
    'pdca/cycles/huge.json': `{${' '.repeat(8 << 20)}}`,
    'pdca/cycles/good copy.json': { id: 'good' },
    ...cycle('lost', { current_phase: 'ship' }),
    [QUEUE]: '[{',
  };
  const project = blueprintProject(t, {
    ...cycle('good'),
    ...damaged,
    'gaps/analyses/index.json': { items: [] },
  });
  const { cycles, problems } = (await project.call('pdca_status')).data;
  assert.deepEqual(
    cycles.map(({ id }) => id),
    ['good'],
  );
  assert.deepEqual(
    problems.map(({ file }) => file).sort(),
    Object.keys(damaged)
      .map((name) => join(project.root, name))
      .sort(),
  );
  const { code, error } = await project.call('pdca_status', { cycle_id: 'cut' });
  assert.equal(code, 'STATE_DAMAGED');
  assert.match(error, /cut\.json:3 is damaged/);
  assert.match((await project.call('pdca_status', { cycle_id: 'nan' })).error, /not JSON near .*NaN/);
  assert.deepEqual((await project.call('gap_measure')).data, { analyses: [], total: 0, problems: [] });
});

test('the folder is the nearest upward, and the search stops at a repository', async (t) => {
  const dir = tempFolder(t, {
    '.blueprint/pdca/cycles/outer.json': {},
    'sub/keep': '',
    'repo/.git/keep': '',
  });
  assert.equal((await openTools(t, join(dir, 'sub')).call('pdca_status')).data.total, 1);
  const inner = openTools(t, join(dir, 'repo'));
  assert.equal((await inner.call('pdca_status')).data.total, 0);
  assert.equal((await inner.call('pdca_update', { cycle_id: 'outer', notes: 'x' })).code, 'NOT_FOUND');
  assert.equal(existsSync(join(dir, 'repo/.blueprint')), false);
});

test('a long listing is paged, with unfinished records first', async (t) => {
  const records = Array.from({ length: 200 }, (_, n) =>
    cycle(`c${n}`, { status: n === 7 ? 'active' : 'completed' }),
  );
  const damaged = Array.from({ length: 100 }, (_, n) => ({ [`pdca/cycles/bad${n}.json`]: '{' }));
  const project = blueprintProject(t, Object.assign({}, ...records, ...damaged));
  const ids = [];
  for (let offset = 0; offset !== undefined; ) {
    const { data, truncated } = await project.call('pdca_status', { offset });
    assert.equal(truncated, undefined);
    assert.equal(data.problems.length + data.more_problems, 100);
    ids.push(...data.cycles.map(({ id }) => id));
    offset = data.next_offset;
  }
  assert.deepEqual([ids[0], ids.length, new Set(ids).size], ['c7', 200, 200]);
});

test('an archived record is found under any form of time, and only by its own id', async (t) => {
  const times = [
    '20260101',
    '2026-01-01',
    '2026-01-01_12-00-00',
    '1770000000.123456',
    '2026-01-01T12:00:00+01:00',
  ];
  const ids = times.map((_, index) => `pdca-20260210-14302${index}`);
  const files = ids.map((id, index) => [
    `pdca/history/${id}-${times[index]}.json`,
    { id, status: 'completed' },
  ]);
  const project = blueprintProject(t, Object.fromEntries(files));
  for (const id of ids) assert.equal((await project.cycle(id)).archived, true);
  for (const cycle_id of ['pdca', 'pdca-20260210'])
    assert.equal((await project.call('pdca_status', { cycle_id })).code, 'NOT_FOUND');
});

test('a long listing lets other requests through', async (t) => {
  const project = blueprintProject(
    t,
    Object.assign({}, ...Array.from({ length: 3000 }, (_, id) => cycle(`c${id}`))),
  );
  let turns = 0;
  const ticker = setInterval(() => turns++, 0).unref();
  const { data } = await pdcaStatus({ offset: 0 }, locateProject({ project: project.dir }), {
    gatesOf: () => () => [],
  });
  clearInterval(ticker);
  assert.equal(data.total, 3000);
  assert.ok(turns > 0);
});

test('a phase written as an empty name is named as damage', async (t) => {
  const project = blueprintProject(t, run('nameless', { phases: ['', 'design'] }));
  assert.match(
    (await project.call('pipeline_progress', { run_id: 'nameless' })).error,
    /phase 1 has no name/,
  );
});
