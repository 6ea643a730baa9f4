// run_tests on a station. The images are host programs that replay what real suites printed.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { endKeepersAfter } from '../stations/support/lab';
import { startServer } from '../support/client';
import { appFiles, fakeWorkspace } from '../support/fake-zephyr';
import { eventually, FIXTURES, writeFiles } from '../support/sandbox';

const OWN_REPORT = JSON.parse(readFileSync(join(FIXTURES, 'build-logs/twister-qemu.json'), 'utf8'));
const [OWN] = OWN_REPORT.testsuites;
const FAILING = OWN.log;
const PASSING = FAILING.replace(/\r\n +Assertion failed.*\r\n.*\r\n/, '')
  .replaceAll('FAIL -', 'PASS -')
  .replace('EXECUTION FAILED', 'EXECUTION SUCCESSFUL');
const upTo = (text, last) => text.slice(0, text.indexOf(last) + last.length);
const IN_LATER = upTo(PASSING, 'START - test_later\r\n');
const FAULT =
  'E: >>> ZEPHYR FATAL ERROR 0: CPU exception on CPU 0\r\nE: Current thread: 0x20000000 (test_later)\r\n';
const SURVIVING = PASSING.replace(' SKIP - test_later', `${FAULT} PASS - test_later`).replace(
  '- SKIP - [',
  '- PASS - [',
);

/** As twister 4.3 reports a scenario under --build-only. */
const builtOnly = (name) => ({
  name,
  run_id: OWN.run_id,
  runnable: false,
  status: 'not run',
  testcases: ['bad', 'good', 'later', 'zlast'].map((each) => ({
    identifier: `${name}.${each}`,
    status: 'not run',
  })),
});

function setUp(t, files = {}) {
  const workspace = fakeWorkspace(t, { ...appFiles('tests'), ...files });
  const { dir, script } = workspace;
  endKeepersAfter(t, dir);
  const { call } = startServer(t, dir);
  /** Each scenario has its `console`, the `code` that runs after that (or a whole `image`), its `settings`, and a `built` entry. */
  const prepare = (scenarios, exit = 0) => {
    const all = Object.entries<Record<string, never>>(scenarios);
    const tests = Object.fromEntries(all.map(([name, { settings = {} }]) => [name, settings]));
    writeFiles(dir, { 'tests/testcase.yaml': JSON.stringify({ common: { timeout: 30 }, tests }) });
    const files = all.flatMap(
      ([name, { console = PASSING, code = 'setTimeout(() => {}, 60000)', image }]) => [
        [`native_sim/${name}/CMakeCache.txt`, ''],
        [
          `native_sim/${name}/zephyr/zephyr.exe`,
          image ??
            `#!${process.execPath}\nprocess.stdout.write(${JSON.stringify(console)}, () => { ${code} });\n`,
        ],
      ],
    );
    const testsuites = all.map(([name, { built = {} }]) => ({ ...builtOnly(name), ...built }));
    script({ report: { testsuites }, files: Object.fromEntries(files), exit }, 'tests');
  };
  const again = (args = {}) =>
    call('run_tests', { path: 'tests', board: 'native_sim', station: 'host', ...args });
  const run = (scenarios, args = {}) => {
    prepare(scenarios);
    return again(args);
  };
  const holder = async () =>
    (await call('list_stations')).stations.find(({ name }) => name === 'host').locked_by;
  return { ...workspace, call, prepare, again, run, holder };
}

const counts = ({ passed, failed, skipped }) => [passed, failed, skipped];
const verdicts = ({ failures }) =>
  failures.map((failure) => `${failure.case ?? failure.suite}: ${failure.message}`);

test("a station gives twister's own results, under one lease that the audit log shows", async (t) => {
  const { dir, call, run, script, calls, holder } = setUp(t);
  const result = await run({ 'demo.sums': { console: FAILING, code: 'process.exit(1)' } });
  assert.ok(calls()[0].args.includes('--build-only'));
  script({ report: OWN_REPORT, exit: 1 }, 'tests');
  const own = await call('run_tests', { path: 'tests', board: 'native_sim' });
  for (const field of ['code', 'error', 'passed', 'failed', 'skipped', 'failures'])
    assert.deepEqual(result[field], own[field]);
  const junit = readFileSync(result.junit, 'utf8');
  assert.match(junit, /tests="4" failures="1" errors="0" skipped="1"/);
  assert.match(junit, /name="demo.sums.bad"[^>]*>\s*<failure [^>]*>[^<]*sum is off/);

  const both = await run({ one: {}, two: {} });
  assert.deepEqual([both.success, both.station, counts(both)], [true, 'host', [6, 0, 2]]);
  const folder = join(dir, '.bringup/audit');
  const audit = readdirSync(folder).flatMap((name) =>
    readFileSync(join(folder, name), 'utf8').trim().split('\n'),
  );
  assert.deepEqual(
    audit.slice(-4).map((line) => JSON.parse(line).operation),
    ['acquire', 'flash', 'flash', 'release'],
  );
  assert.equal(await holder(), null);
});

test('a case that crashes, hangs, restarts or leaves never passes, and the next scenario still runs', async (t) => {
  const result = await setUp(t).run({
    killed: { console: IN_LATER, code: "process.kill(process.pid, 'SIGSEGV')" },
    hung: { console: IN_LATER, settings: { timeout: 3 } },
    left: { console: IN_LATER, code: '' },
    restarted: { console: IN_LATER + PASSING },
    survived: { console: SURVIVING },
    late: { console: `${PASSING}${FAULT}` },
    fine: {},
  });
  const expected = [
    /^killed.later: Crashed.*SIGSEGV/,
    /^hung.later: Timeout: the scenario did not end in 3 s/,
    /^left.later: The firmware ended before ztest did/,
    /^restarted.later: The firmware restarted/,
    /^survived.later: Crashed/,
    /^late: Crashed/,
  ];
  assert.equal(result.failed, expected.length, verdicts(result).join('\n'));
  for (const [index, pattern] of expected.entries()) assert.match(verdicts(result)[index], pattern);
  assert.deepEqual(counts(result), [18, 6, 5]);
  assert.match(readFileSync(result.junit, 'utf8'), /name="late"[^>]*>\s*<failure/);
});

test('faults and restarts that a scenario announces are no failures', async (t) => {
  const [before, after] = [upTo(SURVIVING, FAULT), SURVIVING.split(FAULT)[1]];
  const result = await setUp(t).run({
    faults: {
      console: before,
      code: `setTimeout(() => console.log(${JSON.stringify(after)}), 400)`,
      settings: { ignore_faults: true },
    },
    reboots: { console: IN_LATER + PASSING, settings: { expect_reboot: true } },
  });
  assert.deepEqual([result.success, counts(result)], [true, [7, 0, 1]], result.error);
});

test("ignore_faults does not excuse a sanitizer's report", async (t) => {
  const finding = 'src/main.c:7:3: runtime error: signed integer overflow\r\n';
  const result = await setUp(t).run({
    faults: { console: SURVIVING.replace(FAULT, FAULT + finding), settings: { ignore_faults: true } },
  });
  assert.deepEqual([result.success, result.failed], [false, 1]);
  assert.match(verdicts(result)[0], /Crashed.*signed integer overflow/);
});

test("twister's breakdown in the second pass of sanitize is a failure beside scenarios too", async (t) => {
  const { dir, run } = setUp(t, {
    'tests/scenarios/up.yaml': 'board: native_sim\nfirmware_path: up.yaml\nexpect: up',
  });
  const breakTwister = `require('fs').writeFileSync(${JSON.stringify(join(dir, 'tests/fake.json'))}, '{"exit":1}')`;
  const result = await run({ first: { code: breakTwister } }, { sanitize: true });
  assert.deepEqual(
    [result.success, result.failures.map(({ suite }) => suite)],
    [false, ['twister']],
    result.error,
  );
});

test("another image's results do not count, nor does a case that never reported", async (t) => {
  const { run } = setUp(t);
  const other = await run({ other: { built: { run_id: 'abc' } } });
  assert.deepEqual(counts(other), [0, 1, 4]);
  assert.match(other.failures[0].message, /other firmware may be running/);
  const unheard = await run({ unheard: { console: PASSING.replace(/.*test_zlast.*\r\n/g, '') } });
  assert.deepEqual(counts(unheard), [2, 0, 2]);
  const mute = await run({ mute: { console: PASSING.slice(PASSING.indexOf('RunID')) } });
  assert.deepEqual([mute.code, counts(mute)], ['TESTS_FAILED', [0, 0, 4]]);
});

test('what a station cannot run is only built, with the reason', async (t) => {
  const { run, again, call } = setUp(t);
  const none = await run({
    talks: { settings: { harness: 'pytest' } },
    // Twister 3.4 calls what it has only built passed.
    compiles: { settings: { build_only: true }, built: { status: 'passed' } },
    slow: { settings: { slow: true } },
    wired: { settings: { harness_config: { fixture: 'loop' } } },
  });
  assert.deepEqual([none.code, counts(none), none.built_only], ['TESTS_FAILED', [0, 0, 16], 4]);
  assert.match(none.error, /No test ran on station host.*its harness is pytest/);
  assert.match((await call('build_log', { build_id: none.build_id })).text, /wired .*--fixture loop/);
  const some = await again({ extra_args: '-vS --fixture=loop:1' });
  assert.deepEqual([some.success, counts(some), some.built_only], [true, [6, 0, 10], 2]);
  assert.match(some.message, /^2 scenarios did not run/);
});

test('a scenario that does not build fails beside one that runs', async (t) => {
  const { prepare, again } = setUp(t);
  const log = 'src/main.c:1:1: error: no\n';
  prepare({ broken: { built: { status: 'error', reason: 'Build failure', log } }, fine: {} }, 1);
  const { code, passed, failures } = await again();
  assert.deepEqual([code, passed, failures.map(({ suite }) => suite)], ['TESTS_FAILED', 3, ['broken']]);
});

test("a station's own error ends the job, and what did not run has not passed", async (t) => {
  const { run, holder } = setUp(t);
  const result = await run({ one: {}, two: { image: 'no program' }, three: {} });
  assert.deepEqual([result.code, counts(result), await holder()], ['IMAGE_INVALID', [3, 2, 9], null]);
});

test('a run waits for a leased station, builds again if its images went meanwhile, and keeps a held lease', async (t) => {
  const { dir, call, run, holder } = setUp(t);
  const other = startServer(t, dir);
  const lease = { station: 'host', session_id: 'mine' };
  await other.call('station_acquire', lease);
  const { build_id } = await run({ one: {} }, { background: true });
  await eventually(async () => /waiting/.test(JSON.stringify(await call('build_status', { build_id }))));
  const own = await run({ one: { console: FAILING } }, lease);
  assert.deepEqual([counts(own), await holder()], [[2, 1, 1], 'mine']);
  await other.call('station_release', lease);
  assert.deepEqual(counts(await call('build_status', { build_id, wait_s: 60 })), [2, 1, 1]);
});

test('a gate takes a pass on a station until the sources change, and nothing less', async (t) => {
  const { dir, call, run } = setUp(t, { 'bringup.yaml': 'gates: { design: tests }' });
  const tryGate = async ({ build_id }) => {
    const { data } = await call('blueprint_start', { kind: 'pipeline', title: 'T', preset: 'minimal' });
    const advance = { run_id: data.id, action: 'advance', evidence: [build_id] };
    return (await call('pipeline_advance', advance)).error ?? 'open';
  };
  assert.match(await tryGate(await run({ one: { settings: { harness: 'console' } } })), /failed/);
  assert.match(await tryGate(await run({ one: { console: IN_LATER, code: '' } })), /failed/);
  const passed = await run({ one: {} });
  assert.equal(await tryGate(passed), 'open');
  writeFiles(dir, { 'tests/src/main.c': 'changed' });
  assert.match(await tryGate(passed), /stale/);
});

test('what cannot go with a station is refused before any build', async (t) => {
  const { run, calls } = setUp(t);
  for (const [args, code] of [
    [{ station: undefined, session_id: 'a' }, 'INVALID_ARGUMENTS'],
    [{ extra_args: '--coverage' }, 'INVALID_ARGUMENTS'],
    [{ board: 'nucleo_f411re', station: 'qemu' }, 'INVALID_ARGUMENTS'],
    [{ station: 'nowhere' }, 'UNKNOWN_STATION'],
  ] as const)
    assert.equal((await run({ one: {} }, args)).code, code);
  assert.deepEqual(calls(), []);
});

test('a server without the station tools reaches no station for tests', async (t) => {
  const { dir } = setUp(t);
  const { call } = startServer(t, dir, { args: ['--toolsets', 'zephyr'] });
  const { code, error } = await call('run_tests', { path: 'tests', board: 'native_sim', station: 'host' });
  assert.deepEqual([code, /toolset "stations"/.test(error)], ['INVALID_ARGUMENTS', true]);
});

test('a restart between cases, or a case that starts and never reports, is a failure', async (t) => {
  const result = await setUp(t).run({
    between: { console: `${upTo(PASSING, ' PASS - test_good in ')}0.001 seconds\r\n${PASSING}` },
    mute: { console: PASSING.replace(/ PASS - test_good.*\r\n/, '') },
  });
  assert.deepEqual(verdicts(result), [
    'between: The firmware restarted. A scenario that does so on purpose needs expect_reboot.',
    'mute.good: It started, and gave no result.',
  ]);
});

test("twister's console and shell harnesses run as steps", async (t) => {
  const sample = (harness, harness_config, more = {}) => ({
    console: 'one 1\r\ntwo 2\r\nuart:~$ ',
    settings: { harness, harness_config, timeout: 3 },
    built: { testcases: [{ identifier: 'sample', status: 'not run' }] },
    ...more,
  });
  const lines = (regex, ordered = true) => sample('console', { type: 'multi_line', regex, ordered });
  const code =
    "process.stdin.on('data', (line) => process.stdout.write(line + 'Uptime: 5 ms\\r\\nuart:~$ '))";
  const shell = (expected) =>
    sample('shell', { shell_commands: [{ command: 'kernel uptime', expected }] }, { code });
  const result = await setUp(t).run({
    ordered: lines(['one (?P<n>\\d)', 'two']),
    unordered: lines(['two', 'one'], false),
    reversed: lines(['two', 'one']),
    answered: shell('Uptime: \\d+'),
    echoed: shell('.*kernel uptime'),
  });
  assert.deepEqual(counts(result), [3, 2, 0]);
  assert.deepEqual(
    result.failures.map(({ suite }) => suite),
    ['reversed', 'echoed'],
  );
  assert.match(result.failures[0].message, /came early/);
});
