import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { TOOLSETS } from '../../src/catalog';
import { parseToolArguments } from '../../src/cli/tool-arguments';
import { joinWords } from '../../src/formats/text/words';
import { runCli } from '../support/client';
import { allEnded, fakeWorkspace } from '../support/fake-zephyr';
import { needs } from '../support/needs';
import { afterTest, cleanEnv, MAIN, tempFolder } from '../support/sandbox';

const BUILD = ['build', 'hello', '--board', 'native_sim'];
const tools = [...new Set(Object.values(TOOLSETS).flat())];

test('flags take dashes or underscores, and required arguments may be positional', () => {
  const parse = (name, line) =>
    parseToolArguments(
      tools.find((tool) => tool.name === name),
      line.split(' '),
    ).given;
  assert.deepEqual(parse('build', '--pristine hello --board=b --wait_s 3 --timeout-s 4 --no-sysbuild'), {
    app: 'hello',
    board: 'b',
    pristine: 'true',
    wait_s: '3',
    timeout_s: '4',
    sysbuild: false,
  });
  assert.deepEqual(parse('run_firmware', '--no-expect --watch x'), { expect: [], watch: 'x' });
  assert.deepEqual(parse('build', 'a b --shields x --shields y --extra-args -DA=1 -- -DB=2'), {
    app: 'a',
    board: 'b',
    shields: ['x', 'y'],
    extra_args: '-DA=1 -- -DB=2',
  });
  assert.deepEqual(parse('build', '-p -b b a'), { app: 'a', board: 'b', pristine: 'true' });
  assert.deepEqual(parse('add', '-1 --b -2'), { a: '-1', b: '-2' });
  assert.deepEqual(parse('run_tests', 'tests b'), { path: 'tests', board: 'b' });
  assert.deepEqual(parse('build_status', 'last'), { build_id: 'last' });
});

test('the exit code is 0 on success, 1 on failure and 2 on bad usage', async (t) => {
  const dir = tempFolder(t);
  assert.deepEqual(await runCli(dir, ['add', '1', '2', '--json']), {
    status: 0,
    stdout: '{"success":true,"sum":3}\n',
    stderr: '',
  });
  assert.deepEqual(await runCli(dir, ['echo', 'hi']), { status: 0, stdout: 'Echo: hi\n', stderr: '' });
  for (const [args, status, complaint] of [
    [['list-apps'], 1, /^WORKSPACE_NOT_FOUND: /],
    [['biuld'], 2, /Did you mean build\b/],
    [['build', 'hello'], 2, /"board" is required/],
    [['build', 'hello', '--bord', 'x'], 2, /Did you mean --board\?/],
    [['build', 'hello', '--board'], 2, /needs a value/],
    [['echo', 'two', 'words'], 2, /Unexpected "words"/],
    [['add', '1', 'x'], 2, /must be a number/],
    [['--read-only', 'clean', 'hello'], 2, /Unknown command/],
    [['--projetc', '.'], 2, /Did you mean --project\?/],
  ]) {
    const result = await runCli(dir, args);
    assert.equal(result.status, status, args.join(' '));
    assert.match(result.stderr, complaint);
  }
});

test('the help lists every tool, and a tool its flags', async (t) => {
  const dir = tempFolder(t);
  const { stdout } = await runCli(dir, ['--help']);
  for (const { name } of tools) assert.match(stdout, new RegExp(`^  ${name} `, 'm'));
  assert.match(
    (await runCli(dir, ['build', '-h'])).stdout,
    /^Usage: bringup build APP --board BOARD[\s\S]*--timeout-s N .*Default: 3600/,
  );
});

test('people get tables and file:line:column, and "last" is the latest job of all', async (t) => {
  const { dir, script } = fakeWorkspace(t);
  script({ exit: 1, log: 'src/main.c:1:5: error: no\x07 good\n' });
  const line = `${join(dir, 'apps/hello/src/main.c')}:1:5: error: no good\n`;
  for (const args of [BUILD, ['build_status', 'last']]) {
    const { status, stdout } = await runCli(dir, args);
    assert.ok(status === 1 && stdout.endsWith(line), stdout);
  }
  assert.match(
    (await runCli(dir, ['list_boards', 'sim'])).stdout,
    /NAME {8}ARCH {3}VENDOR\n +native_sim {2}posix {2}Zephyr\n/,
  );
});

test('a terminal gets a progress bar, and colour unless NO_COLOR is set', needs('script'), (t) => {
  const { dir, script } = fakeWorkspace(t);
  script({ exit: 1 });
  const command = joinWords([process.execPath, MAIN, ...BUILD]);
  const onTerminal = (NO_COLOR) =>
    spawnSync('script', ['-qec', command, '/dev/null'], {
      cwd: dir,
      env: cleanEnv({ TERM: 'xterm', NO_COLOR }),
      encoding: 'utf8',
    }).stdout;
  assert.ok(onTerminal('').includes('\x1b[31mBUILD_FAILED:'));
  const plain = onTerminal('1');
  assert.ok(plain.includes('\r\x1b[Kqueued') && !plain.includes('\x1b[0m'), plain);
});

test('Ctrl-C cancels the build before the command ends', async (t) => {
  const { dir, hold, held } = fakeWorkspace(t);
  hold();
  const child = spawn(process.execPath, [MAIN, ...BUILD], {
    cwd: dir,
    env: cleanEnv({}, dir),
    stdio: 'ignore',
  });
  afterTest(t, () => child.kill());
  const pids = await held();
  child.kill('SIGINT');
  assert.deepEqual([await once(child, 'exit'), allEnded(pids)], [[1, null], true]);
  assert.equal(JSON.parse((await runCli(dir, ['build_status', 'last', '--json'])).stdout).code, 'CANCELLED');
});

test('a background build goes on after the command has ended', async (t) => {
  const { dir, hold, release } = fakeWorkspace(t);
  hold();
  assert.match((await runCli(dir, [...BUILD, '--background'])).stdout, /status: running/);
  release();
  assert.match((await runCli(dir, ['build_status', 'last', '--wait-s', '60'])).stdout, /status: complete/);
});
