import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { buildsAsCMakeWould } from '../../src/zephyr/west';
import { appFiles, fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { tempFolder, writeFiles } from '../support/sandbox';

const HELLO = { app: 'hello', board: 'native_sim' };

function setUp(t, files = {}, options = {}) {
  const workspace = fakeWorkspace(t, files);
  const server = openTools(t, workspace.dir, options);
  const build = (args = {}) => server.call('build', { ...HELLO, ...args });
  return {
    ...workspace,
    server,
    build,
    app: join(workspace.dir, 'apps/hello'),
    lastArgs: () => workspace.calls().at(-1).args,
  };
}

test('a build runs west in one flat folder for each board, and offers what exists', async (t) => {
  const { dir, app, build, calls } = setUp(t);
  const result = await build({ board: 'nrf5340dk/nrf5340/cpuapp' });
  const folder = join(app, 'build/nrf5340dk_nrf5340_cpuapp');
  const elf = join(folder, 'zephyr/zephyr.elf');
  assert.deepEqual(
    [result.success, result.status, result.artifact_path, result.artifacts],
    [true, 'complete', elf, [elf]],
  );
  const [{ args, env }] = calls();
  assert.deepEqual(args, ['build', '-b', 'nrf5340dk/nrf5340/cpuapp', '-d', folder, app]);
  assert.equal(env.ZEPHYR_BASE, join(dir, 'zephyr'));
  assert.equal(readFileSync(join(dir, '.bringup/.gitignore'), 'utf8'), '*\n');
});

test("west in the workspace's .venv is used, and its folder leads PATH", async (t) => {
  const { dir, build, calls } = setUp(t);
  await build();
  assert.equal(calls()[0].env.PATH.split(delimiter)[0], join(dir, '.venv/bin'));
});

test('a missing west, workspace or app says where it looked', async (t) => {
  const { dir, build } = setUp(t, {}, { env: { PATH: '/nowhere' } });
  const app = await build({ app: 'helo' });
  assert.equal(app.code, 'APP_NOT_FOUND');
  assert.ok(app.error.includes('Did you mean hello?') && app.error.includes(join(dir, 'apps')), app.error);

  rmSync(join(dir, '.venv'), { recursive: true });
  const west = await build();
  assert.equal(west.code, 'WEST_NOT_FOUND');
  assert.ok(west.error.includes(join(dir, '.venv/bin')) && west.error.includes('/nowhere'), west.error);

  const empty = tempFolder(t);
  const workspace = await openTools(t, empty).call('list_apps');
  assert.equal(workspace.code, 'WORKSPACE_NOT_FOUND');
  assert.ok(workspace.error.includes(empty) && workspace.error.includes('ZEPHYR_WORKSPACE'), workspace.error);
});

test("a call's workspace wins over the option, which wins over the environment", async (t) => {
  const [first, second, third] = ['a', 'b', 'c'].map((name) => tempFolder(t, appFiles(`apps/${name}`)));
  const names = async (server, args = {}) =>
    (await server.call('list_apps', args)).apps.map(({ name }) => name);
  const env = { ZEPHYR_WORKSPACE: third };
  const server = openTools(t, tempFolder(t), { args: ['--workspace', second], env });
  assert.deepEqual(await names(server, { workspace_path: first }), ['a']);
  assert.deepEqual(await names(server), ['b']);
  assert.deepEqual(await names(openTools(t, tempFolder(t), { env })), ['c']);
});

test('arguments reach west as they are, with no shell', async (t) => {
  const { dir, app, build, lastArgs } = setUp(t);
  await build({
    extra_args: `-o -j2 -DNAME="a b" '-DX=$(touch pwned); y'`,
    snippets: ['rtt'],
    shields: ['one', 'two'],
    sysbuild: true,
    pristine: true,
  });
  assert.deepEqual(lastArgs().slice(5), [
    ...['--pristine=always', '-o=-j2', '--sysbuild', '-S', 'rtt', app],
    ...['--', '-DNAME=a b', '-DX=$(touch pwned); y', '-DSHIELD=one;two'],
  ]);
  assert.ok(!existsSync(join(dir, 'pwned')));
});

test('arguments that would move the build elsewhere are refused', async (t) => {
  const { build, calls } = setUp(t);
  const extras = [
    '-d /tmp/x',
    '-d/tmp/x',
    '--build-d=/tmp/x',
    '-b other',
    '-- -B/tmp/x',
    '-DBOARD=other',
    'stray',
    '-fd /tmp/x',
    '"open',
  ];
  const requests = [
    ...extras.map((extra_args) => ({ extra_args })),
    ...['../x', '-p', '.', 'a/../../b', 'a b'].map((board) => ({ board })),
    { snippets: ['--x'] },
  ];
  for (const request of requests)
    assert.equal((await build(request)).code, 'INVALID_ARGUMENTS', JSON.stringify(request));
  assert.deepEqual(calls(), []);
});

test('a revision after the qualifiers is refused with the right order', async (t) => {
  const { error } = await setUp(t).build({ board: 'nrf9160dk/nrf9160@0.7.0' });
  assert.match(error, /Write nrf9160dk@0\.7\.0\/nrf9160\./);
});

test("under sysbuild, unasked, the default domain's image is offered", async (t) => {
  const { app, build, script } = setUp(t);
  script({ sysbuild: true });
  const { artifact_path, artifacts } = await build();
  assert.deepEqual(
    artifacts,
    ['hello', 'mcuboot'].map((name) => join(app, 'build/native_sim', name, 'zephyr/zephyr.elf')),
  );
  assert.equal(artifact_path, artifacts[0]);
});

test('a path with a space is one argument, and is named when the build fails', async (t) => {
  const { dir, build, script, lastArgs } = setUp(t, appFiles('my work/app'));
  script(
    { exit: 1, log: 'CMake Error at /z/kconfig.cmake:1 (message):\n  File not found: /my\n' },
    'my work/app',
  );
  const { diagnostics } = await build({ app: 'my work/app' });
  assert.equal(lastArgs().at(-1), join(dir, 'my work/app'));
  assert.match(diagnostics[1].message, /has a space, a likely cause/);
});

test('a failed build offers no artifact, though the old one is still there', async (t) => {
  const { build, script, server } = setUp(t);
  const { artifact_path } = await build();
  script({ exit: 1, log: 'the disk caught fire\n' });
  const failed = await build();
  assert.ok(existsSync(artifact_path));
  assert.deepEqual(
    [failed.code, failed.status, failed.artifact_path, failed.artifacts],
    ['BUILD_FAILED', 'failed', null, []],
  );
  assert.equal(failed.diagnostics[0].message, 'the disk caught fire');
  assert.equal((await server.call('build_size', HELLO)).code, 'IMAGE_NOT_FOUND');
  assert.equal((await server.call('build_status', { build_id: 'last' })).code, 'BUILD_FAILED');
});

test('a repeated request is not configured again, and anything that CMake would miss is', async (t) => {
  const { app, build, lastArgs } = setUp(t);
  const request = { extra_args: ['-DCONFIG_X=y'], snippets: ['rtt'] };
  const reconfigures = async (files = {}) => {
    writeFiles(app, files);
    await build(request);
    return lastArgs().includes('-DCONFIG_X=y');
  };
  assert.equal(await reconfigures(), true);
  assert.equal(await reconfigures(), false);
  assert.deepEqual(lastArgs().slice(5), ['--pristine=never', app]);
  assert.equal(await reconfigures({ 'src/main.c': 'edited', 'src/new.c': '', 'README.md': '' }), false);
  for (const name of [
    'app.overlay',
    'boards/native_sim.conf',
    'sysbuild/mcuboot.conf',
    'Kconfig',
    'build/native_sim/zephyr/.config',
    '../../.west/config',
  ]) {
    assert.equal(await reconfigures({ [name]: '# new' }), true, name);
    assert.equal(await reconfigures(), false, name);
  }
  rmSync(join(app, 'app.overlay'));
  assert.equal(await reconfigures(), true);
  await reconfigures({ 'CMakeLists.txt': 'file(GLOB sources src/*.c)' });
  assert.equal(await reconfigures({ 'src/globbed.c': '' }), true);
});

test("CMake's searches are kept after an edit to Kconfig fragments, and after no other", async (t) => {
  const { app, build, script } = setUp(t);
  const searches = 'BOARD_DIR:PATH=/nowhere\n_Python3_EXECUTABLE:INTERNAL=/bin/python\n';
  script({ files: { 'CMakeCache.txt': `CONF_FILE:STRING=prj.conf\n${searches}MINE:STRING=1024\n` } });
  const found = join((await build()).build_dir, 'cache-found');
  const keptAfter = async (files) => {
    writeFiles(app, files);
    rmSync(found, { force: true });
    assert.ok((await build()).success);
    return existsSync(found) ? readFileSync(found, 'utf8') : '';
  };
  assert.equal(await keptAfter({ 'prj.conf': 'CONFIG_A=y' }), searches);
  await keptAfter({ 'src/main.c': 'edited' });
  assert.equal(await keptAfter({ 'boards/native_sim.conf': 'CONFIG_B=y' }), searches);
  for (const other of ['CMakeLists.txt', '../../.west/config', 'build/native_sim/CMakeCache.txt'])
    assert.equal(await keptAfter({ 'prj.conf': `# ${other}`, [other]: '# new' }), '', other);
});

test('an edit to anything that the devicetree includes reconfigures', async (t) => {
  const { dir, app, build, script, lastArgs } = setUp(t, { 'common/my pins.h': '#define PIN 5' });
  script({
    files: {
      'zephyr/zephyr.dts.d': `empty.o: /z/empty.c \\\n ${app}/app.overlay ${dir}/common/my\\ pins.h\n`,
    },
  });
  const reconfigures = async () => (await build({ extra_args: '-DX=1' })) && lastArgs().includes('-DX=1');
  assert.deepEqual([await reconfigures(), await reconfigures()], [true, false]);
  writeFiles(dir, { 'common/my pins.h': '#define PIN 6' });
  assert.equal(await reconfigures(), true);
});

test('a build that failed before ninja began is configured again', async (t) => {
  const { build, script, lastArgs } = setUp(t);
  const reconfiguresAfter = async (log) => {
    script({ exit: 1, log });
    await build({ extra_args: '-DX=1' });
    await build({ extra_args: '-DX=1' });
    return lastArgs().includes('-DX=1');
  };
  assert.equal(
    await reconfiguresAfter("-- Build files have been written\nninja: error: loading 'build.ninja'\n"),
    true,
  );
  assert.equal(
    await reconfiguresAfter('[1/2] Building C object main.c.obj\nmain.c:1:1: error: typo\n'),
    false,
  );
});

test("a sysbuild that failed to configure keeps no image's cache", async (t) => {
  const { app, build, script } = setUp(t);
  script({
    exit: 1,
    log: 'failed\n',
    files: { 'CMakeCache.txt': 'APP_DIR:PATH=/app\n', 'hello/CMakeCache.txt': '' },
  });
  await build();
  script({});
  await build();
  assert.ok(!existsSync(join(app, 'build/native_sim/hello')));
});

test('a sysbuild that is configured anew keeps its objects, and nothing of its settings or images', async (t) => {
  const { dir, app, build, script } = setUp(t);
  const folder = join(app, 'build/native_sim');
  script({ sysbuild: true });
  await build();
  const files = ['mcuboot/main.o', 'mcuboot/tfm/CMakeCache.txt', 'mcuboot/zephyr/zephyr.elf'];
  writeFiles(folder, Object.fromEntries(files.map((file) => [file, ''])));
  script({});
  appendFileSync(join(dir, '.west/config'), '[build]\nsysbuild = false\n');
  assert.equal((await build()).artifact_path, join(folder, 'zephyr/zephyr.elf'));
  assert.deepEqual(
    files.filter((file) => existsSync(join(folder, file))),
    ['mcuboot/main.o'],
  );
});

test('a dropped option, or another spelling of the board, empties the folder', async (t) => {
  const { app, build } = setUp(t);
  const leftOver = 'build/a_b/left-over';
  for (const next of [{ board: 'a/b' }, { board: 'a_b', extra_args: '-DX=1' }]) {
    await build({ board: 'a/b', extra_args: '-DX=1' });
    writeFiles(app, { [leftOver]: '' });
    await build(next);
    assert.ok(!existsSync(join(app, leftOver)));
  }
});

/** Whether ninja, which goes by times, would take a file for newer than the outputs of the last build. */
const isNewer = (file, { artifact_path }) => {
  const builtAt = statSync(artifact_path).mtimeMs;
  return () => statSync(file).mtimeMs > builtAt;
};

test('an older source moved into place, which ninja would miss, is made newer', async (t) => {
  const { dir, app, build, script } = setUp(t, {
    'apps/hello/src/main.c.bak': 'older',
    'lib/a.c': '',
    'lib/a.bak': 'older',
  });
  script({ files: { 'build.ninja': `build a.o: C ${dir}/lib/a.c\n` } });
  const built = await build();
  const checks = [join(app, 'src/main.c'), join(dir, 'lib/a.c')].map((file) => isNewer(file, built));
  renameSync(join(app, 'src/main.c.bak'), join(app, 'src/main.c'));
  renameSync(join(dir, 'lib/a.bak'), join(dir, 'lib/a.c'));
  assert.deepEqual(
    checks.map((check) => check()),
    [false, false],
  );
  await build();
  assert.deepEqual(
    checks.map((check) => check()),
    [true, true],
  );
});

test('so is a source saved during a build, and the other objects are kept', async (t) => {
  const { app, build, hold, held, release } = setUp(t);
  hold();
  const first = build();
  await held();
  writeFiles(app, { 'src/main.c': 'saved meanwhile', 'build/native_sim/other.o': '' });
  release();
  const check = isNewer(join(app, 'src/main.c'), await first);
  await build();
  assert.deepEqual([check(), existsSync(join(app, 'build/native_sim/other.o'))], [true, true]);
});

test('a file that the build itself writes into the app is no reason to start again', async (t) => {
  const { app, build, script, lastArgs } = setUp(t);
  writeFiles(app, { 'CMakeLists.txt': 'find_package(Zephyr)\nfile(WRITE info.txt now)\n' });
  script({ files: { '../../info.txt': 'written' } });
  for (let count = 0; count < 2; count++) await build({ extra_args: '-DA=1' });
  assert.equal(lastArgs().includes('-DA=1'), false);
});

test('when ninja configures on top of old values, the build is configured anew', async (t) => {
  const { build, script, calls } = setUp(t);
  script({ log: '[0/1] Re-running CMake...\n' });
  await build({ extra_args: '-DA=1' });
  assert.equal((await build({ extra_args: '-DA=1' })).success, true);
  assert.deepEqual(
    calls().map(({ args }) => args.includes('-DA=1')),
    [true, false, true],
  );
});

test('a mistyped board does not count as built', async (t) => {
  const { server, build, script } = setUp(t);
  await build();
  script({ exit: 1, log: "No board named 'nativ_sim' found.\n" });
  await build({ board: 'nativ_sim' });
  const [{ last_board, built_boards }] = (await server.call('list_apps')).apps;
  assert.deepEqual([last_board, built_boards], ['native_sim', ['native_sim']]);
});

test('a folder that holds something else, or is a link, is never emptied', async (t) => {
  const { app, build } = setUp(t, { 'apps/hello/build/notes/keep.txt': 'mine' });
  const outside = tempFolder(t, { 'CMakeCache.txt': '', 'keep.txt': 'mine' });
  symlinkSync(outside, join(app, 'build/linked'));
  for (const board of ['notes', 'linked']) {
    assert.equal((await build({ board })).code, 'BUILD_FOLDER_IN_USE');
    assert.equal(readFileSync(join(app, 'build', board, 'keep.txt'), 'utf8'), 'mine');
  }
});

test('warnings stand until their step runs again', async (t) => {
  const { app, build, script } = setUp(t, { 'apps/hello/prj.conf': '\nCONFIG_LOG_BUFFER_SIZE=2048\n' });
  const step = '[1/2] Building C object main.c.obj\n';
  const kconfig =
    "warning: LOG_BUFFER_SIZE (defined at Kconfig:1) was assigned the value '2048' but got\nthe value ''.\n\n";
  const places = async (log) => {
    script({ log });
    return (await build()).diagnostics.map(({ file, line }) => `${file}:${line}`);
  };
  const both = [join(app, 'prj.conf:2'), join(app, 'src/main.c:1')];
  assert.deepEqual(
    await places(`${kconfig}${step}${app}/src/main.c:1:5: warning: unused variable 'x'\n`),
    both,
  );
  assert.deepEqual(await places('ninja: no work to do.\n'), both);
  assert.deepEqual(await places(step), both.slice(0, 1));
});

test('an earlier warning comes with a failure only if it names the missing symbol', async (t) => {
  const { dir, build, script } = setUp(t);
  const warning = `${dir}/zephyr/sched.c:9:1: warning: implicit declaration of function 'move_thread'`;
  script({ log: `[1/2] Building C object sched.c.obj\n${warning}\n` });
  assert.equal((await build()).diagnostics.length, 1);
  const kindsAfter = async (log) => {
    script({ exit: 1, log: `[1/1] Linking zephyr.elf\n${log}\n` });
    return (await build()).diagnostics.map(({ kind }) => kind);
  };
  assert.deepEqual(await kindsAfter('main.c:1:1: error: typo'), ['compile']);
  assert.deepEqual(await kindsAfter("main.c:1: undefined reference to `other'"), ['link_undefined']);
  assert.deepEqual(await kindsAfter("main.c:1: undefined reference to `move_thread'"), [
    'link_undefined',
    'compile_warning',
  ]);
});

test('build folders share ccache hits, unless the user has decided otherwise', async (t) => {
  const HOME = tempFolder(t);
  const baseDir = async (env) => {
    const { build, calls } = setUp(t, {}, { env: { HOME, XDG_CONFIG_HOME: HOME, CCACHE_DIR: HOME, ...env } });
    const { build_dir } = await build();
    return calls()[0].env.CCACHE_BASEDIR?.replace(build_dir, 'the build folder');
  };
  assert.equal(await baseDir({}), 'the build folder');
  assert.equal(await baseDir({ CCACHE_BASEDIR: '/mine' }), '/mine');
  writeFiles(HOME, { 'ccache.conf': 'hash_dir = true\n' });
  assert.equal(await baseDir({}), undefined);
});

test('ccache skips its preprocessing only where a few sources are all that is left to compile', async (t) => {
  const { app, build, calls, script } = setUp(t);
  const sources = ['src/main.c', 'src/b.cpp', 'src/c.c', 'src/d.c'];
  let edits = 0;
  const skipsAfter = async (...files) => {
    writeFiles(app, Object.fromEntries(files.map((file) => [file, `#${++edits}\n`])));
    await build();
    return calls().at(-1).env.CCACHE_READONLY_DIRECT === '1';
  };
  script({});
  assert.equal(await skipsAfter(...sources, 'src/all.h'), false, 'the first build');
  assert.equal(await skipsAfter(...sources.slice(0, 3)), true);
  assert.equal(await skipsAfter(...sources), false, 'many sources');
  assert.equal(await skipsAfter('src/main.c', 'src/all.h'), false, 'a header');
  assert.equal(await skipsAfter('src/main.c', 'prj.conf'), false, 'a setting');
  script({ exit: 1 });
  await build();
  assert.equal(await skipsAfter('src/main.c'), false, 'after a build that stopped halfway');
});

test('west is left out of a rebuild only if it is the plain program, with no setting for that step', (t) => {
  const launcher = `#!/usr/bin/python3
import sys
from west.app.main import main
if __name__ == '__main__':
    sys.argv[0] = sys.argv[0].removesuffix('.exe')
    sys.exit(main())
`;
  const isLeftOut = (west, config = '') => {
    const dir = tempFolder(t, { west, '.west/config': config });
    return buildsAsCMakeWould(join(dir, 'west'), { dir, settingsFiles: [] });
  };
  assert.equal(isLeftOut(launcher, '[build]\npristine = auto\n'), true);
  assert.equal(isLeftOut('#!/bin/sh\nexec nice west "$@"\n'), false);
  assert.equal(isLeftOut(launcher.replace('import sys', "import sys, os\nos.environ['CC'] = 'x'")), false);
  assert.equal(isLeftOut(launcher, '[alias]\nbuild = build -o=-j1\n'), false);
  assert.equal(isLeftOut(launcher, '[build]\npristine = always\n'), false);
});
