// The two promises: what a release accepted still works, and what it stored still opens.
// fixtures/released only grows. An entry that is edited or removed there is a broken promise.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { TOOLSETS } from '../src/catalog';
import { COMMON_OPTIONS, HTTP_OPTIONS } from '../src/cli/options';
import { runCli, startServer } from './support/client';
import { FIXTURES, tempFolder } from './support/sandbox';

const RELEASED = join(FIXTURES, 'released');

/** One line for each thing that a program may rely on. */
function currentInterface() {
  const toolLines = ({ name, aliases = [], parameters }) => [
    ...aliases.map((alias) => `alias ${alias} ${name}`),
    `requires ${name} ${
      Object.keys(parameters)
        .filter((argument) => parameters[argument].required)
        .join(',') || '-'
    }`,
    ...Object.entries(parameters).flatMap(([argument, { type, fallback, choices = [] }]) => [
      `argument ${name}.${argument} ${type} ${JSON.stringify(fallback) ?? '-'}`,
      ...choices.map((choice) => `choice ${name}.${argument} ${choice}`),
    ]),
  ];
  return new Set([
    ...Object.keys({ ...COMMON_OPTIONS, ...HTTP_OPTIONS }).map((name) => `option --${name}`),
    ...Object.entries(TOOLSETS).flatMap(([toolset, tools]) =>
      tools.flatMap((tool) => [`tool ${tool.name} ${toolset}`, ...toolLines(tool)]),
    ),
  ]);
}

/** An argument that was required may have become optional, and so have gained a default. */
function isKept(line, current, released) {
  const wordsOfCurrent = (start) => [...current].find((each) => each.startsWith(start))?.split(' ');
  const [kind, name, value] = line.split(' ');
  if (kind === 'requires') {
    const required = wordsOfCurrent(`requires ${name} `)?.[2].split(',');
    return required?.every((argument) => argument === '-' || value.split(',').includes(argument));
  }
  const [tool, argument] = name.split('.');
  const wasRequired = released.some((each) => new RegExp(`^requires ${tool} .*\\b${argument}\\b`).test(each));
  return current.has(line) || (wasRequired && wordsOfCurrent(`argument ${name} ${value} `));
}

test('every released tool, argument and option is as it was, and every new one is recorded', () => {
  const released = readdirSync(RELEASED)
    .filter((name) => /^interface.*\.txt$/.test(name))
    .flatMap((name) => readFileSync(join(RELEASED, name), 'utf8').trim().split('\n'));
  const current = currentInterface();
  assert.deepEqual(
    released.filter((line) => !isKept(line, current, released)),
    [],
    'these would break a program',
  );
  assert.deepEqual(
    [...current].filter((line) => !released.includes(line)),
    [],
    'add these to a new fixtures/released/interface-NAME.txt',
  );
});

function openStored(t, release) {
  const dir = tempFolder(t);
  cpSync(join(RELEASED, release), dir, { recursive: true });
  for (const name of readdirSync(dir, { recursive: true }).filter((file) => /\.jsonl?$/.test(file))) {
    writeFileSync(join(dir, name), readFileSync(join(dir, name), 'utf8').replaceAll('"/project', `"${dir}`));
  }
  return { dir, call: startServer(t, dir).call };
}

test('a project stored in format 1 opens whole', async (t) => {
  const { dir, call } = openStored(t, 'format-1');

  const [run, build] = (await call('build_status')).jobs.map(({ build_id }) => ({ build_id }));
  const passed = await call('build_status', run);
  assert.deepEqual([passed.verdict, passed.station, passed.module_name], ['passed', 'host', 'thermostat']);
  const failed = await call('get_build_status', build);
  assert.deepEqual([failed.code, failed.diagnostics[0].line], ['BUILD_TOOL_ERROR', 6]);
  assert.match((await call('build_log', run)).text, /22 C: heater off/);

  assert.equal((await call('list_stations')).stations[1].locked_by, 'bench-1');
  const { entries } = await call('station_audit_history', { station: 'host' });
  assert.deepEqual(
    entries.map(({ operation }) => operation),
    ['acquire', 'release', 'flash', 'acquire'],
  );

  assert.equal((await call('pdca_status')).data.cycles[0].phase, 'plan');
  const pipeline = async () => {
    const [{ current_phase, pending_updates }] = (await call('pipeline_progress')).data.pipelines;
    return [current_phase, pending_updates];
  };
  assert.deepEqual(await pipeline(), ['verification', 1]);
  assert.equal((await runCli(dir, ['apply-updates'])).status, 0);
  assert.deepEqual(await pipeline(), ['verification', 0]);

  const { data } = await call('blueprint_start', { kind: 'pipeline', title: 'Again', preset: 'minimal' });
  const advance = (evidence) => call('pipeline_advance', { run_id: data.id, action: 'advance', evidence });
  await advance([]);
  assert.equal((await advance([run.build_id])).success, true, "the stored job's sources still open a gate");
});

test("0.1's evidence keeps a gate passed, also in an update that is still queued", async (t) => {
  const { dir, call } = openStored(t, '0.1');
  assert.equal((await call('build_status', { build_id: 'mydkiavn-2e14' })).verdict, 'passed');
  assert.match((await runCli(dir, ['apply-updates', '--json'])).stdout, /"applied":1,"set_aside":\[\]/);
  const [{ phases }] = (await call('pipeline_progress')).data.pipelines;
  assert.deepEqual(
    phases.map(({ gate }) => gate?.state),
    ['passed', 'passed', undefined],
  );
});

test('a record of a later format is refused, not misread', async (t) => {
  const dir = tempFolder(t, { '.bringup/jobs/00000000-0000/job.json': { format: 2 } });
  assert.equal(
    (await startServer(t, dir).call('build_status', { build_id: '00000000-0000' })).code,
    'STATE_TOO_NEW',
  );
});
