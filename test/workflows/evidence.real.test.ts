// A gate opens only on what was really built.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { MAIN_C } from '../modules/project';
import { startServer } from '../support/client';
import { appFiles, fakeWorkspace } from '../support/fake-zephyr';
import { needs } from '../support/needs';
import { eventually, tempFolder, writeFiles } from '../support/sandbox';

const HELLO = { app: 'hello', board: 'b' };
const PASSES = { report: { testsuites: [{ status: 'passed', testcases: [{ status: 'passed' }] }] } };
const gate = (demand = 'build') => ({ 'bringup.yaml': `gates: { design: ${demand} }` });

/** `tryGate` gives 'open', or why a new run cannot leave its first phase on a job's evidence. */
function gatesIn(t, dir, options = {}) {
  const { call } = startServer(t, dir, options);
  const tryGate = async ({ build_id }, subject = {}) => {
    const { data } = await call('blueprint_start', {
      kind: 'pipeline',
      title: 'T',
      preset: 'minimal',
      ...subject,
    });
    const answer = await call('pipeline_advance', {
      run_id: data.id,
      action: 'advance',
      evidence: [build_id],
    });
    return answer.success ? 'open' : answer.error;
  };
  return { call, tryGate, buildModule: () => call('start_module_build', { module_name: 'demo' }) };
}

test('what ninja lists outside the app counts, also outside the project', async (t) => {
  const outside = tempFolder(t, { 'driver.h': '', '.cargo/stdio.h': '' });
  const listed = { 'my lib/led.c': '', 'lib/Kconfig': '', '.git/index': '' };
  const { dir, script } = fakeWorkspace(t, { ...gate(), ...listed, 'lib/unused.c': '' });
  const plan = `build led.o: C ${dir}/my$ lib/led.c | ${outside}/driver.h ${outside}/.cargo/stdio.h\nbuild build.ninja: RERUN | ${dir}/lib/Kconfig ${dir}/.git/index\n`;
  script({ files: { 'build.ninja': plan } });
  const { call, tryGate } = gatesIn(t, dir);
  const jobs = [await call('build', HELLO), await call('build', HELLO)];
  jobs.push(await call('build_matrix', { app: 'hello', boards: ['b', 'c'] }));
  writeFiles(dir, { 'lib/unused.c': 'broken', '.git/index': 'staged' });
  writeFiles(outside, { '.cargo/stdio.h': 'upgraded' });
  for (const job of jobs) assert.equal(await tryGate(job), 'open');
  writeFiles(outside, { 'driver.h': 'broken' });
  for (const job of jobs) assert.match(await tryGate(job), /stale: \S+driver\.h changed/);
  writeFiles(outside, { 'driver.h': '' });
  writeFiles(dir, { 'my lib/led.c': 'broken', 'lib/Kconfig': 'broken' });
  for (const job of jobs)
    assert.match(await tryGate(job), /stale: \S+my lib\/led\.c, \S+lib\/Kconfig changed/);
  assert.match(await tryGate(await call('build', { ...HELLO, extra_args: '--cmake-only' })), /built nothing/);
});

test('a listed file that is saved during the build closes the gate', async (t) => {
  const { dir, script, held, release } = fakeWorkspace(t, { ...gate(), 'lib/led.c': '' });
  script({ hold: join(dir, 'released'), files: { 'build.ninja': `build led.o: C ${dir}/lib/led.c\n` } });
  const { call, tryGate } = gatesIn(t, dir);
  const building = call('build', HELLO);
  await held();
  writeFiles(dir, { 'lib/led.c': 'broken' });
  release();
  assert.match(await tryGate(await building), /led\.c changed since it began/);
  assert.equal(await tryGate(await call('build', HELLO)), 'open');
});

const MAKEFILE = `app: $(wildcard *.c) ../../lib/util.c version.h
\ttouch ../../started; while test -e ../../hold; do sleep 0.02; done
\t$(CC) -o $@ $(filter %.c,$^)
version.h: Makefile ; date +//%N > $@
`;
const makeProject = (t) =>
  tempFolder(t, {
    ...gate(),
    'modules/demo/Makefile': MAKEFILE,
    'modules/demo/main.c': MAIN_C,
    'lib/util.c': '',
  });

test('in a copy of the project, the copy is judged', needs('make', 'cc'), async (t) => {
  const original = makeProject(t);
  const built = await gatesIn(t, original).buildModule();
  for (const name of ['modules/demo/main.c', 'lib/util.c']) {
    const copy = join(tempFolder(t), 'deeper');
    cpSync(original, copy, { recursive: true, preserveTimestamps: true });
    const { tryGate } = gatesIn(t, copy);
    assert.equal(await tryGate(built), 'open');
    writeFiles(copy, { [name]: 'broken' });
    assert.ok((await tryGate(built)).includes(`stale: ${join(copy, name)} changed`));

    // The last release stored the original's own path.
    const record = `.bringup/jobs/${built.build_id}/sources.json`;
    const { files } = JSON.parse(readFileSync(join(copy, record), 'utf8'));
    writeFiles(copy, { [record]: { format: 1, dir: join(original, 'modules/demo'), files } });
    assert.match(await tryGate(built), /no part of this project/);
  }
});

test('a new source that is saved while make runs is no output', needs('make', 'cc'), async (t) => {
  const dir = writeFiles(makeProject(t), { hold: '' });
  const { tryGate, buildModule } = gatesIn(t, dir);
  const building = buildModule();
  await eventually(() => existsSync(join(dir, 'started')));
  writeFiles(dir, { 'modules/demo/new.c': 'broken' });
  rmSync(join(dir, 'hold'));
  const built = await building;
  assert.deepEqual(
    built.artifacts_produced,
    ['app', 'version.h'].map((name) => join(dir, 'modules/demo', name)),
  );
  assert.match(await tryGate(built), /stale: \S+new\.c changed/);
});

for (const [tool, files, inputs] of [
  [
    'cmake',
    {
      'modules/demo/CMakeLists.txt':
        'cmake_minimum_required(VERSION 3.20)\nproject(demo C)\ninclude(../../lib/flags.cmake)\nadd_executable(app main.c)\n',
      'modules/demo/main.c': `#include "../../lib/util.h"\n${MAIN_C}`,
    },
    { 'lib/flags.cmake': '', 'lib/util.h': '' },
  ],
  [
    'cargo',
    {
      'modules/demo/Cargo.toml':
        '[package]\nname = "demo"\nversion = "0.1.0"\n[dependencies]\nutil = { path = "../../lib" }\n',
      'modules/demo/src/main.rs': 'fn main() {}\n',
    },
    { 'lib/Cargo.toml': '[package]\nname = "util"\nversion = "0.1.0"\n', 'lib/src/lib.rs': '' },
  ],
]) {
  test(`what ${tool} reads outside the module counts`, needs(tool, 'make', 'cc'), async (t) => {
    const dir = tempFolder(t, { ...gate(), ...files, ...inputs });
    const { tryGate, buildModule } = gatesIn(t, dir, {
      env: { CARGO_NET_OFFLINE: 'true', CARGO_TARGET_DIR: undefined },
    });
    const built = await buildModule();
    assert.equal(await tryGate(built), 'open');
    for (const name of Object.keys(inputs)) {
      writeFiles(dir, { [name]: 'broken' });
      assert.ok((await tryGate(built)).includes(join(dir, name)), name);
    }
  });
}

test("a gate takes only the project's apps, or the one that its record names", async (t) => {
  const elsewhere = tempFolder(t, appFiles('.'));
  const { dir } = fakeWorkspace(t, {
    ...gate(),
    ...appFiles('apps/other'),
    ...appFiles('zephyr/samples/blinky'),
  });
  const { call, tryGate } = gatesIn(t, dir);
  const [hello, foreign, sample] = await Promise.all(
    ['hello', elsewhere, 'zephyr/samples/blinky'].map((app) => call('build', { ...HELLO, app })),
  );
  for (const job of [foreign, sample]) assert.match(await tryGate(job), /no part of this project/);
  assert.equal(await tryGate(foreign, { app: elsewhere }), 'open');
  for (const subject of [{ app: 'hello' }, { app: 'apps/hello' }, { module_name: 'hello' }])
    assert.equal(await tryGate(hello, subject), 'open');
  assert.match(await tryGate(hello, { app: 'other' }), /is of \S+hello, not of other/);
  assert.match(await tryGate(hello, { module_name: 'gone' }), /no module "gone"/);
});

test("a named app's tests are those in its folder or its repository", async (t) => {
  const folders = ['apps/hello/tests/unit', 'tests/lib', 'vendor/tests', 'zephyr/tests/kernel'];
  const files = Object.fromEntries(folders.map((folder) => [`${folder}/fake.json`, PASSES]));
  const { dir } = fakeWorkspace(t, { ...gate('tests'), ...files, 'vendor/.git/HEAD': '' });
  const { call, tryGate } = gatesIn(t, dir);
  const jobs = await Promise.all(folders.map((path) => call('run_tests', { path, board: 'b' })));
  const opened = async () => {
    const answers = [];
    for (const job of jobs) answers.push((await tryGate(job, { app: 'hello' })) === 'open');
    return answers;
  };
  assert.deepEqual(await opened(), [true, false, false, false]);
  writeFiles(dir, { '.git/HEAD': '' });
  assert.deepEqual(await opened(), [true, true, false, false]);
});
