import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { appFiles, fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { FIXTURES, writeFiles } from '../support/sandbox';

const recorded = (name) => readFileSync(join(FIXTURES, 'build-logs', name), 'utf8');

function setUp(t) {
  const workspace = fakeWorkspace(t, {
    ...appFiles('tests/sums'),
    'tests/sums/testcase.yaml': 'tests:\n  demo.sums: {}\n  demo.other: {}\n',
  });
  const server = openTools(t, workspace.dir);
  const run = (behaviour, args = {}) => {
    workspace.script(behaviour, 'tests');
    return server.call('run_tests', { path: 'tests', board: 'native_sim', ...args });
  };
  const runSuite = (suite, args = {}) =>
    run({ report: { testsuites: [{ name: 'demo.sums', ...suite }] } }, args);
  return { ...workspace, server, run, runSuite };
}

test('a failing case has its file, line and message', async (t) => {
  const { dir, run } = setUp(t);
  const { code, passed, failed, skipped, failures } = await run({
    report: JSON.parse(recorded('twister-qemu.json')),
    exit: 1,
  });
  assert.deepEqual([code, passed, failed, skipped], ['TESTS_FAILED', 2, 1, 1]);
  const message = 'sums_test_bad: (2 + 2 not equal to 5): sum is off';
  assert.deepEqual(failures, [
    {
      suite: 'demo.sums',
      case: 'demo.sums.bad',
      message,
      file: join(dir, 'apps/a_ztest/src/main.c'),
      line: 4,
    },
  ]);
});

test('so have a failed expectation, and a case that never ended', async (t) => {
  const { dir, runSuite } = setUp(t);
  const file = join(dir, 'tests/sums/src/main.c');
  writeFiles(dir, { 'tests/sums/src/main.c': '\nZTEST(sums, test_wild)\n' });
  const testcases = [
    {
      identifier: 'demo.sums.soft',
      status: 'failed',
      log: 'Expectation failed at src/main.c:6: soft: (1 not equal to 2)\n',
    },
    { identifier: 'demo.sums.wild', status: 'started' },
  ];
  const { failures } = await runSuite({ status: 'failed', reason: 'Failed', testcases });
  assert.deepEqual(
    failures.map((failure) => [failure.file, failure.line]),
    [
      [file, 6],
      [file, 2],
    ],
  );
  assert.match(failures[1].message, /crashed or hung/);
});

const WRONG_SCENARIOS = `common:
  integration_platforms:
    - native_sim
    - native_posix
tests:
  demo.sums:
    tags: platform
    filter: CONFIG_A
    platform_allow: native_sim nrf52840dk_nrf52840
  demo.other:
    platform: native_sim
    harness: console
    filter: CONFIG_A and and
    levels:
      - smoke
      - nope
    required_snippets: [rtt-consol]
`;

test("twister's complaint about a scenario is put at its line", async (t) => {
  const { dir, run, runSuite } = setUp(t);
  const folder = join(dir, 'tests/sums');
  writeFiles(dir, {
    'tests/sums/testcase.yaml': WRONG_SCENARIOS,
    'zephyr/doc/releases/migration-guide-4.0.rst': '* ``native_posix`` is replaced by ``native_sim``.\n',
    'boards.json': {
      boards: [
        { name: 'nrf52840dk', dir: 'any', qualifiers: 'nrf52840' },
        { name: 'native_sim', dir: 'any', qualifiers: 'native' },
      ],
    },
  });
  const unloaded = (error) => `ERROR   - ${folder}: can't load (skipping): ${error}`;
  const schema = (detail) => unloaded(`SchemaError(msg='Schema validation failed:\n - ${detail}.')`);
  for (const [log, line, text] of [
    [
      schema("Key 'platform' was not defined. Path: '/tests/demo.other'"),
      11,
      /^Key 'platform' was not defined /,
    ],
    [
      schema("Enum 'nope' does not exist. Path: '/tests/demo.other/levels/1' Enum: ['smoke', 'unit']"),
      16,
      /Use one of: smoke, unit\./,
    ],
    [
      schema("Value 'b'x'' is not a list. Value path: '/tests/demo.sums/tags'"),
      7,
      /^Value 'x' is not a list/,
    ],
    [
      unloaded("Exception('Harness config error: console harness defined without a configuration.')"),
      12,
      /^Harness/,
    ],
    [
      unloaded(`TwisterRuntimeError("Duplicate test suite 'demo.other' in 'a' is already added")`),
      10,
      /^Duplicate/,
    ],
    [`Failed processing ${folder}\nSyntaxError: Unexpected token 'and'`, 13, /^In a filter/],
    [
      'ERROR   - integration_platforms in demo.sums - unrecognized platform - native_posix',
      4,
      /Use native_sim\./,
    ],
    [
      'ERROR   - tests/sums/demo.sums - platform_allow - unrecognized platform - nrf52840dk_nrf52840',
      9,
      /Use nrf52840dk\/nrf52840/,
    ],
  ]) {
    const [found] = (await run({ log: `${log}\n`, exit: 1 })).diagnostics;
    assert.deepEqual([found.file, found.line], [join(folder, 'testcase.yaml'), line], log);
    assert.match(`${found.message} ${found.hint}`, text);
  }
  const testcases = [{ status: 'blocked' }, { status: 'blocked' }];
  const snippet = { name: 'demo.other', status: 'error', reason: 'Snippet rtt-consol not found', testcases };
  assert.equal((await runSuite(snippet)).failures[0].line, 17);
  const { failed, skipped } = await runSuite({
    status: 'error',
    reason: 'Build failure',
    log: '',
    testcases,
  });
  assert.deepEqual([failed, skipped], [1, 0]);
});

test('a scenario that is no map is refused at its line, before twister starts', async (t) => {
  const { dir, run, calls } = setUp(t);
  writeFiles(dir, { 'tests/sums/testcase.yaml': 'tests:\n  demo.empty:\n  demo.sums: native_sim\n' });
  const { code, error } = await run({});
  assert.equal(code, 'YAML_INVALID');
  assert.match(error, /testcase\.yaml:3\b.*demo\.sums/);
  assert.deepEqual(calls(), []);
});

test('no test found, or none run, is a failure, also after a run that passed', async (t) => {
  const { run, runSuite, server } = setUp(t);
  assert.equal((await runSuite({ status: 'passed', testcases: [{ status: 'passed' }] })).success, true);
  assert.equal((await run({})).code, 'TESTS_FAILED');
  assert.match((await run({ report: { testsuites: [] } })).error, /No test ran/);
  assert.match(
    (await runSuite({ status: 'not run', testcases: [{ status: 'not run' }] })).error,
    /skipped or only built/,
  );
  assert.match(
    (await server.call('run_tests', { path: 'hello', board: 'native_sim' })).error,
    /No test was found/,
  );
});

test('a test that does not build is explained like any build', async (t) => {
  const { dir, runSuite } = setUp(t);
  const log = recorded('link_undefined.log').replaceAll(
    '/home/dev/ws/apps/link_undefined',
    join(dir, 'tests/sums'),
  );
  const { failed, failures } = await runSuite({
    status: 'error',
    reason: 'Build failure',
    log,
    testcases: [{ status: 'blocked' }],
  });
  const message = "undefined reference to 'valve_open'";
  assert.deepEqual(
    [failed, failures],
    [1, [{ suite: 'demo.sums', case: null, message, file: join(dir, 'tests/sums/src/main.c'), line: 6 }]],
  );
});

test('a filter picks scenarios by any part of their name', async (t) => {
  const { runSuite, calls } = setUp(t);
  await runSuite({}, { filter: 'OTHER' });
  assert.deepEqual(calls()[0].args.slice(-4), ['-s', 'demo.other', '-s', 'sums/demo.other']);
  assert.match((await runSuite({}, { filter: 'demo.smus' })).error, /Did you mean demo\.sums\?/);
});

const PASSED = { name: 'demo.sums', status: 'passed', testcases: [{ status: 'passed' }] };

test("twister's options are passed on, unless they would spoil the result", async (t) => {
  const { runSuite, calls } = setUp(t);
  await runSuite(PASSED, { extra_args: '--tag fast -DCONFIG_LOG=y -vi -- -DX=1' });
  assert.deepEqual(calls()[0].args.slice(-6), ['--tag', 'fast', '-x=CONFIG_LOG=y', '-vi', '--', '-DX=1']);
  for (const extra_args of [
    '--test-only',
    '-O /tmp',
    '--outdir=/tmp',
    '-vn',
    '-pother',
    '--device-testing',
    '+file',
  ])
    assert.equal((await runSuite(PASSED, { extra_args })).code, 'INVALID_ARGUMENTS', extra_args);
  assert.equal(calls().length, 1);
});

test('building only is a success when that was asked for', async (t) => {
  const { runSuite } = setUp(t);
  const built = { status: 'not run', testcases: [{ status: 'not run' }] };
  assert.match((await runSuite(built)).error, /--build-only/);
  const { success, passed, built_only } = await runSuite(built, { extra_args: '-b' });
  assert.deepEqual([success, passed, built_only], [true, 0, 1]);
});

test("a job keeps its own JUnit file, and never gets an earlier run's", async (t) => {
  const { run } = setUp(t);
  const report = { testsuites: [PASSED] };
  const first = await run({ report, files: { 'twister_report.xml': '<first/>' } });
  const second = await run({ report, files: { 'twister_report.xml': '<second/>' } });
  assert.deepEqual(
    [first, second].map(({ junit }) => readFileSync(junit, 'utf8')),
    ['<first/>', '<second/>'],
  );
  assert.equal((await run({ exit: 1 })).junit, null);
});
