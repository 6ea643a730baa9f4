import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bearer, startHttp, TOKEN_LINES, TOKENS } from '../mcp/support/http';
import { endKeepersAfter } from '../stations/support/lab';
import { startServer } from '../support/client';
import { allEnded, fakeWorkspace } from '../support/fake-zephyr';
import { needs } from '../support/needs';
import { eventually, FIXTURES, tempFolder, writeFiles } from '../support/sandbox';

/** A host program that prints its pid, runs `code`, and then idles for a minute. */
const program = (code) =>
  `#!${process.execPath}\nconsole.log('pid', process.pid); ${code}; setTimeout(() => {}, 60000);\n`;
const pidIn = (text) => Number(/pid (\d+)/.exec(text)[1]);
const TWO_HOSTS =
  'stations:\n  first: { host: {}, idle_timeout: 0.2 }\n  second: { host: {}, idle_timeout: 0.2 }\n';

function setUp(t, files = {}) {
  const dir = tempFolder(t, {
    'firmware.exe': program("console.log('one'); console.log('two: FAIL'); console.log('three')"),
    ...files,
  });
  endKeepersAfter(t, dir);
  const server = startServer(t, dir);
  const run = (args) => server.call('run_firmware', { firmware_path: 'firmware.exe', ...args });
  const holders = async () => (await server.call('list_stations')).stations.map(({ locked_by }) => locked_by);
  /** Starts a run that never matches, and gives its id and its firmware's pid. */
  const startEndless = async () => {
    const { build_id } = await run({ expect: ['never'], background: true });
    const log = await eventually(
      async () => (await server.call('build_log', { build_id, contains: 'pid ' })).text,
    );
    return { build_id, pid: pidIn(log) };
  };
  return { dir, server, run, holders, startEndless };
}

test('texts that appear in order pass, and the station is left free and idle', async (t) => {
  const { run, holders } = setUp(t);
  const result = await run({ expect: ['one', 'three'] });
  assert.deepEqual(
    [result.success, result.verdict, result.station, result.fault],
    [true, 'passed', 'host', null],
  );
  assert.deepEqual(Object.keys(result.timings), ['build_ms', 'wait_ms', 'flash_ms', 'run_ms']);
  assert.deepEqual(await holders(), [null, null]);
  assert.ok(allEnded([pidIn(result.console)]));
});

test('each other ending has its verdict', async (t) => {
  const { run, server } = setUp(t, {
    'exits.exe': program('process.exit(0)'),
    'fails.exe': program('process.exit(3)'),
    'loops.exe': program("console.log('*** Booting Zephyr ***\\n'.repeat(5) + 'up')"),
    'dies.exe': program("process.kill(process.pid, 'SIGSEGV')"),
  });
  for (const [args, verdict, error] of [
    [{ expect: ['three', 'one'], expect_timeout_s: 0.3 }, 'timeout', /did not appear again in 0\.3 s/],
    [{ expect: ['two:'], reject: ['FAIL'] }, 'failed', /rejected text "FAIL"/],
    [{ firmware_path: 'exits.exe' }, 'failed', /ended before it printed "never"/],
    [{ firmware_path: 'loops.exe', expect_timeout_s: 3 }, 'timeout', /keeps restarting \(5 boot/],
    [{ firmware_path: 'fails.exe' }, 'crashed', /code 3/],
    [{ firmware_path: 'dies.exe' }, 'crashed', /SIGSEGV/],
  ]) {
    // The timeout of an hour shows that no verdict but `timeout` waits for it.
    const result = await run({ expect: ['never'], expect_timeout_s: 3600, ...args });
    assert.deepEqual([result.code, result.verdict], ['RUN_FAILED', verdict]);
    assert.match(result.error, error);
  }
  assert.equal((await server.call('build_status', { build_id: 'last' })).verdict, 'crashed');
});

test('a crash wins over the texts that its report happens to hold', async (t) => {
  const report = "console.log('ASSERTION FAIL [is_ready()] @ /app/main.c:6')";
  const { run } = setUp(t, {
    'asserts.exe': program(`${report}; setTimeout(() => process.exit(1), 200)`),
    'quotes.exe': program(report),
  });
  for (const watch of [{ expect: ['ready'] }, { expect: ['done'], reject: ['FAIL'] }]) {
    const { verdict, location } = await run({ firmware_path: 'asserts.exe', ...watch });
    assert.deepEqual([verdict, location.line], ['crashed', 6]);
  }
  assert.equal((await run({ firmware_path: 'quotes.exe', expect: ['ready'] })).verdict, 'passed');
});

test('a crash right after the last text counts, but a plain exit code does not', async (t) => {
  const { run } = setUp(t, {
    'flushes.exe': program("console.log('done\\nZEPHYR FATAL ERROR'); process.kill(process.pid, 'SIGSEGV')"),
    'exits.exe': program("console.log('no ZEPHYR FATAL ERROR; done: FAIL'); process.exit(1)"),
  });
  assert.equal((await run({ firmware_path: 'flushes.exe', expect: ['done'] })).verdict, 'crashed');
  assert.equal((await run({ firmware_path: 'exits.exe', expect: ['done'] })).verdict, 'passed');
  assert.equal(
    (await run({ firmware_path: 'exits.exe', expect: ['done'], reject: ['FAIL'] })).verdict,
    'failed',
  );
});

test("a host program's own report gives its line", needs('cc', 'rustc'), async (t) => {
  const { dir, run } = setUp(t, {
    'checks.c': '#include <assert.h>\nint main(int count, char **words) { assert(count > 5); }\n',
    'overruns.c': 'int table[4];\nint main(int count, char **words) { return table[count + 3]; }\n',
    'panics.rs': 'fn main() {\n    panic!("no sensor");\n}\n',
  });
  for (const [source, compiler, reason] of [
    ['checks.c', ['cc'], 'Assertion failed: count > 5'],
    ['overruns.c', ['cc', '-g', '-fsanitize=address'], 'AddressSanitizer: global-buffer-overflow'],
    ['panics.rs', ['rustc'], 'Panic: no sensor'],
  ]) {
    const file = join(dir, source);
    execFileSync(compiler[0], [...compiler.slice(1), file, '-o', 'program'], { cwd: dir });
    const { fault, location } = await run({ firmware_path: 'program', expect: ['never'] });
    assert.deepEqual([fault.reason, location.file, location.line], [reason, file, 2]);
  }
});

test('errors and output keep their order on the host', async (t) => {
  const numbers = Array.from({ length: 200 }, (_, number) => number);
  // A shell's writes wait for the reader. Node's fail with EAGAIN when it falls behind.
  const writes = numbers.map((number) => `printf '${number} ' >&${1 + (number % 2)}`);
  const { run } = setUp(t, { 'firmware.exe': ['#!/bin/sh', ...writes, 'echo end', 'read -r _'].join('\n') });
  const { console } = await run({ expect: ['end'] });
  assert.equal(console, `${numbers.join(' ')} end\n`);
});

test('a run is never judged on firmware that was flashed over it', async (t) => {
  const { server, startEndless } = setUp(t, { 'other.exe': program("console.log('never')") });
  const { build_id } = await startEndless();
  const session_id = `run-${build_id}`;
  await server.call('station_flash', { station: 'host', session_id, firmware_path: 'other.exe' });
  const { code, verdict } = await server.call('build_status', { build_id, wait_s: 60 });
  assert.deepEqual([code, verdict], ['IMAGE_REPLACED', null]);
});

test('a run whose image is replaced while it waits builds it again, and it can be flashed by hand', async (t) => {
  const { dir, script } = fakeWorkspace(t);
  const server = startServer(t, dir);
  endKeepersAfter(t, dir);
  const station = { station: 'host', session_id: 'other' };
  await startServer(t, dir).call('station_acquire', station);
  script({ files: { 'zephyr/zephyr.exe': program('process.exit(3)') } });
  await server.call('run_firmware', { app: 'hello', station: 'host', expect: 'up', background: true });
  const status = (wait_s) => server.call('build_status', { build_id: 'last', wait_s });
  await eventually(async () => (await status(0)).progress.phase.startsWith('waiting'));
  writeFiles(dir, { 'apps/hello/build/native_sim/zephyr/zephyr.exe': program("console.log('up')") });
  await server.call('station_release', station);
  assert.equal((await status(60)).exit_code, 3);
  assert.equal((await server.call('station_flash', { station: 'host', build_id: 'last' })).success, true);
});

test('over HTTP, a run is cancelled by its own caller only', async (t) => {
  const { dir } = setUp(t);
  const { call } = await startHttp(t, { dir, tokens: TOKEN_LINES });
  const run = { firmware_path: 'firmware.exe', expect: ['never'], background: true };
  const { build_id } = await call('run_firmware', run, bearer(TOKENS.first));
  assert.equal((await call('build_cancel', { build_id }, bearer(TOKENS.second))).code, 'FORBIDDEN');
  assert.equal((await call('build_cancel', { build_id }, bearer(TOKENS.first))).code, 'CANCELLED');
});

test('an app is built and run, or its build failure is the verdict', async (t) => {
  const { dir, script } = fakeWorkspace(t);
  const server = startServer(t, dir);
  const run = () => server.call('run_firmware', { app: 'hello', station: 'host', expect: 'up' });
  script({ files: { 'zephyr/zephyr.exe': program("console.log('up')") } });
  assert.equal((await run()).verdict, 'passed');
  script({ exit: 1, log: 'src/main.c:1:1: error: broken\n' });
  const { code, verdict, station, diagnostics } = await run();
  assert.deepEqual(
    [code, verdict, station, diagnostics[0].file],
    ['RUN_FAILED', 'build_failed', null, join(dir, 'apps/hello/src/main.c')],
  );
});

test('a request that cannot work is refused before any build', async (t) => {
  const { dir, calls } = fakeWorkspace(t);
  const server = startServer(t, dir);
  for (const [args, code] of [
    [{}, 'INVALID_ARGUMENTS'],
    [{ app: 'hello' }, 'INVALID_ARGUMENTS'],
    [{ app: 'hello', board: 'native_sim', expect: [] }, 'INVALID_ARGUMENTS'],
    [{ app: 'hello', board: 'native_sim', firmware_path: 'x' }, 'INVALID_ARGUMENTS'],
    [{ app: 'hello', board: 'nrf52840dk/nrf52840', station: 'qemu' }, 'INVALID_ARGUMENTS'],
    [{ app: 'hello', board: 'nrf52840dk/nrf52840' }, 'UNKNOWN_STATION'],
    [{ firmware_path: 'absent.elf' }, 'FIRMWARE_NOT_FOUND'],
    [{ module_name: 'absent' }, 'MODULE_NOT_FOUND'],
  ]) {
    assert.equal(
      (await server.call('run_firmware', { expect: ['x'], ...args })).code,
      code,
      JSON.stringify(args),
    );
  }
  writeFiles(dir, { 'bringup.yaml': 'stations:\n  deaf: { board: b, gdb: { port: 1 } }\n' });
  assert.equal(
    (await server.call('run_firmware', { app: 'hello', board: 'b', expect: ['x'] })).code,
    'UNSUPPORTED',
  );
  assert.deepEqual(calls(), []);
});

test('a run takes a free station, or waits for one', async (t) => {
  const { dir, server, run } = setUp(t, { 'bringup.yaml': TWO_HOSTS });
  const other = startServer(t, dir);
  await other.call('station_acquire', { station: 'first', session_id: 'other' });
  assert.equal((await run({ expect: ['one'] })).station, 'second');
  await other.call('station_acquire', { station: 'second', session_id: 'other' });
  await run({ expect: ['one'], background: true });
  await eventually(async () =>
    (await server.call('build_status', { build_id: 'last' })).progress.phase.startsWith(
      'waiting for station first (leased as "other"',
    ),
  );
  await other.call('station_release', { station: 'first', session_id: 'other' });
  const { verdict, station } = await server.call('build_status', { build_id: 'last', wait_s: 60 });
  assert.deepEqual([verdict, station], ['passed', 'first']);
});

test('a lease that the caller held is used and kept', async (t) => {
  const { server, run, holders } = setUp(t, { 'bringup.yaml': TWO_HOSTS });
  const [, result] = await Promise.all([
    server.call('station_acquire', { station: 'second', session_id: 'mine' }),
    run({ expect: ['one'] }),
  ]);
  assert.deepEqual([result.verdict, result.station, await holders()], ['passed', 'second', [null, 'mine']]);
  await server.call('station_release', { station: 'second', session_id: 'mine' });
  await eventually(() => allEnded([pidIn(result.console)]));
});

test('a cancelled run frees its station at once', async (t) => {
  const { server, holders, startEndless } = setUp(t);
  const { build_id, pid } = await startEndless();
  assert.deepEqual(await holders(), [null, `run-${build_id}`]);
  assert.equal((await server.call('build_cancel', { build_id })).code, 'CANCELLED');
  assert.deepEqual([await holders(), allEnded([pid])], [[null, null], true]);
});

test('so does one whose supervisor is killed, or whose image is refused', async (t) => {
  const { dir, server, run, holders, startEndless } = setUp(t, {
    'bringup.yaml': TWO_HOSTS,
    'junk.exe': 'not a program',
  });
  const { build_id, pid } = await startEndless();
  process.kill(
    JSON.parse(readFileSync(join(dir, '.bringup/jobs', build_id, 'job.json'), 'utf8')).supervisor.pid,
    'SIGKILL',
  );
  assert.equal((await server.call('build_status', { build_id, wait_s: 60 })).code, 'RUN_FAILED');
  assert.deepEqual(await holders(), [null, null]);
  await eventually(() => allEnded([pid]));
  assert.match((await run({ firmware_path: 'junk.exe', expect: ['x'] })).error, /junk\.exe/);
  assert.deepEqual(await holders(), [null, null]);
});

test(
  'bare-metal firmware on QEMU: a silent crash and a hang get their line',
  needs('arm-none-eabi-gcc', 'qemu-system-arm'),
  async (t) => {
    const { dir, server } = setUp(t);
    cpSync(join(FIXTURES, 'demo'), dir, { recursive: true });
    const source = join(dir, 'fan/main.c');
    const run = (args) =>
      server.call('run_firmware', { module_name: 'fan', expect: ['fan: stopped'], ...args });
    const { verdict, fault } = await run({ expect_timeout_s: 3600 });
    assert.deepEqual(
      [verdict, fault.frames.map((frame) => [frame.function, frame.file, frame.line])],
      [
        'crashed',
        [
          ['fan_rpm', source, 18],
          ['reset', source, 25],
        ],
      ],
    );

    writeFiles(dir, {
      'fan/main.c': readFileSync(source, 'utf8').replace(
        'return 60000',
        'CCR = 0;\ndo {} while (!pulse_ms);\nreturn 60000',
      ),
    });
    const hung = await run({ expect_timeout_s: 1 });
    assert.deepEqual(
      [hung.verdict, hung.fault, hung.location.function, hung.location.line],
      ['timeout', null, 'fan_rpm', 19],
    );
  },
);
