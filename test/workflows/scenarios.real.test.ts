// Scenario files, on a C program that make builds for the host.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { endKeepersAfter } from '../stations/support/lab';
import { fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { needs } from '../support/needs';
import { cleanEnv, MAIN, tempFolder, writeFiles } from '../support/sandbox';

const TOOLS = needs('make', 'gcc');
const DOUBLER = `#include <stdio.h>
int main(void) {
  char line[80];
  int number;
  setbuf(stdout, NULL);
  puts("ready");
  while (fgets(line, sizeof line, stdin))
    if (sscanf(line, "%d", &number) == 1)
      printf("twice=%d\\n", 200 / (100 / number));
}
`;
const doubles = (number, range) =>
  `steps:\n  - expect: ready\n  - send: ${number}\n  - match: 'twice=(?<n>\\d+)'\n    range: { n: ${range} }\n`;
const PROJECT = {
  'bringup.yaml':
    'gates: { design: tests }\nbuiltin_stations: true\nstations:\n  desk: { board: nrf52dk, commands: { flash: [touch, flashed] }, console: { host: 127.0.0.1, port: 1 } }\n',
  'modules/calc/main.c': DOUBLER,
  'modules/calc/Makefile':
    '.PHONY: all\nall: calc.exe\n\t@echo made >> ../../makes\ncalc.exe: main.c\n\tgcc -o $@ $<\n',
  'modules/calc/scenarios/ten.yaml': doubles(10, '[20, 20]'),
  'modules/calc/scenarios/more/greets.yml': '\uFEFFexpect: ready\r\n',
};

function setUp(t, files = {}) {
  const dir = tempFolder(t, { ...PROJECT, ...files });
  endKeepersAfter(t, dir);
  const { call } = openTools(t, dir);
  const tryGate = async ({ build_id }, module_name = undefined) => {
    const { data } = await call('blueprint_start', {
      kind: 'pipeline',
      title: 'T',
      preset: 'minimal',
      module_name,
    });
    const answer = await call('pipeline_advance', {
      run_id: data.id,
      action: 'advance',
      evidence: [build_id],
    });
    return answer.success ? 'open' : answer.error;
  };
  return { dir, call, tryGate };
}

test('run_firmware runs a scenario by name or path, and the call overrides it', TOOLS, async (t) => {
  const { call, dir } = setUp(t, { 'modules/calc/scenarios/wrong.yaml': doubles(10, '[1, 5]') });
  const byName = await call('run_firmware', { scenario: 'ten', expect: [], app: '' });
  assert.deepEqual(
    [byName.verdict, byName.scenario, byName.module_name, byName.captures],
    ['passed', 'ten', 'calc', { n: 20 }],
  );
  const rejecting = await call('run_firmware', {
    scenario: 'modules/calc/scenarios/ten.yaml',
    reject: ['=2'],
  });
  assert.equal(rejecting.verdict, 'failed');

  const { failed_step } = await call('run_firmware', { scenario: 'wrong' });
  assert.deepEqual(
    [failed_step.index, failed_step.file, failed_step.line],
    [2, join(dir, 'modules/calc/scenarios/wrong.yaml'), 4],
  );
  assert.equal((await call('run_firmware', { scenario: 'wrong', expect: ['ready'] })).verdict, 'passed');
});

test('run_tests counts scenarios, builds once, and is evidence until a source changes', TOOLS, async (t) => {
  const { call, dir, tryGate } = setUp(t, {
    'modules/calc/scenarios/board.yaml': 'board: nrf52dk\nexpect: up\n',
  });
  const result = await call('run_tests', { path: '.' });
  assert.deepEqual(
    [result.success, result.passed, result.failed, result.skipped],
    [true, 2, 0, 1],
    result.error,
  );
  assert.match(result.skips[0].reason, /desk is hardware/);
  assert.equal(readFileSync(join(dir, 'makes'), 'utf8'), 'made\n');
  assert.match(readFileSync(result.junit, 'utf8'), /tests="3" failures="0" errors="0" skipped="1"/);
  assert.equal(await tryGate(result), 'open');

  for (const file of ['modules/calc/main.c', 'modules/calc/scenarios/ten.yaml']) {
    writeFiles(dir, { [file]: `${PROJECT[file]}\n` });
    assert.match(await tryGate(result), /is stale/);
    writeFiles(dir, { [file]: PROJECT[file] });
  }
  const filtered = await call('run_tests', { path: 'calc', filter: 'greet' });
  assert.deepEqual([filtered.passed, filtered.skipped], [1, 0]);
  assert.match((await call('run_tests', { path: 'calc', board: 'nrf52dk' })).error, /^No test ran/);
});

test('each failing scenario names its line, and none that proves nothing opens a gate', TOOLS, async (t) => {
  const { call, dir, tryGate } = setUp(t, {
    'modules/calc/scenarios/wrong.yaml': doubles(10, '[1, 5]'),
    'modules/calc/scenarios/idle.yaml': 'steps: [wait: 1ms]',
  });
  assert.match(await tryGate(await call('run_tests', { path: 'calc', filter: 'idle' })), /expected no text/);
  const part = await call('run_tests', { path: 'calc', filter: 'ten' });
  const result = await call('run_tests', { path: 'calc' });
  assert.deepEqual([result.code, result.passed, result.failed], ['TESTS_FAILED', 3, 1]);
  const [{ suite, line, build_id }] = result.failures;
  assert.deepEqual([suite, line], ['scenarios/wrong.yaml', 4]);
  assert.equal((await call('build_status', { build_id })).verdict, 'failed');
  assert.match(await tryGate(part), /failed on the same sources/);

  writeFiles(dir, { 'modules/calc/main.c': DOUBLER.replace('int number;', 'int number') });
  const unbuilt = await call('run_tests', { path: 'calc' });
  assert.deepEqual([unbuilt.passed, unbuilt.failed], [0, 4]);
  assert.ok(unbuilt.failures.every(({ file }) => file.endsWith('main.c')));
});

test("a module's gate takes only scenarios that ran its code, with its present command", TOOLS, async (t) => {
  const config = (flag) => ({
    'bringup.yaml': `gates: { design: tests }\nmodules:\n  rig: { targets: { default: { command: gcc ${flag} ../calc/main.c -o rig.exe } } }\n`,
  });
  const { call, dir, tryGate } = setUp(t, {
    ...config('-g'),
    'modules/rig/scenarios/board.yaml': 'board: nrf52dk\nexpect: ready\n',
    'modules/rig/scenarios/greets.yaml': 'expect: ready',
    'modules/unrelated/Makefile': 'all:\n\tfalse\n',
  });
  const all = await call('run_tests', { path: '.' });
  assert.equal(await tryGate(all, 'calc'), 'open');
  assert.match(await tryGate(all, 'unrelated'), /built from no file of unrelated/);
  const rig = await call('run_tests', { path: 'rig' });
  assert.deepEqual([rig.passed, rig.skipped, await tryGate(rig, 'calc')], [1, 1, 'open']);
  writeFiles(dir, config('-O2'));
  assert.match(await tryGate(rig, 'rig'), /command in the config changed/);
});

test("a flag that is filled in as false leaves a scenario's own check on", TOOLS, async (t) => {
  const { call } = setUp(t, { 'modules/calc/scenarios/clean.yaml': 'sanitize: true\nexpect: ready\n' });
  const { passed, skips } = await call('run_tests', { path: 'calc', filter: 'clean', sanitize: false });
  assert.equal(passed, 0);
  assert.match(skips[0].reason, /sanitize takes a build of its own/);
});

test("twister's tests run beside the scenarios, and its failure is the whole's", TOOLS, async (t) => {
  const { dir } = fakeWorkspace(t, {
    ...PROJECT,
    'modules/calc/scenarios/ten.yaml': `board: native_sim\n${doubles(10, '[20, 20]')}`,
    'modules/calc/tests/testcase.yaml': 'tests: { calc.unit: {} }',
  });
  endKeepersAfter(t, dir);
  const { call } = openTools(t, dir);
  const runWith = (status, args = { board: 'native_sim' }) => {
    const testsuites = [{ name: 'calc.unit', status, testcases: [{ identifier: 'calc.unit.a', status }] }];
    const fake = {
      report: status && { testsuites },
      exit: status === 'passed' || status === 'skipped' ? 0 : 1,
    };
    writeFiles(dir, { 'modules/calc/fake.json': JSON.stringify(fake) });
    return call('run_tests', { path: 'calc', ...args });
  };
  const counts = ({ success, passed, failed, skipped }) => [success, passed, failed, skipped];
  const both = await runWith('passed');
  assert.deepEqual(counts(both), [true, 2, 0, 0], both.error);
  assert.match(readFileSync(both.junit, 'utf8'), /name="ten".*name="calc.unit.a"/s);
  assert.deepEqual(counts(await runWith('failed')), [false, 1, 1, 0]);
  assert.deepEqual(counts(await runWith('skipped')), [true, 1, 0, 1]);
  assert.deepEqual(counts(await runWith(undefined)), [false, 1, 1, 0]);
  assert.deepEqual(counts(await runWith('passed', {})), [true, 2, 0, 1]);
});

test('git bisect run finds the commit that broke a scenario', needs('make', 'gcc', 'git'), (t) => {
  const dir = tempFolder(t, { ...PROJECT, '.gitignore': '*.exe\nmakes\n' });
  endKeepersAfter(t, dir);
  const options = { cwd: dir, env: cleanEnv({}, dir), encoding: 'utf8' };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], options);
  git('init', '-q');
  for (let commit = 0; commit < 6; commit++) {
    writeFiles(dir, {
      'modules/calc/main.c': `${DOUBLER.replace('200', commit < 2 ? '200' : '300')}// ${commit}\n`,
    });
    git('add', '.');
    git('commit', '-qm', `change ${commit}`);
  }
  git('bisect', 'start', 'HEAD', 'HEAD~5');
  const command = [process.execPath, MAIN, 'run_firmware', '--scenario', 'ten'];
  const { stdout } = spawnSync('git', ['bisect', 'run', ...command], options);
  assert.match(stdout, /is the first bad commit.*change 2/s);
});
