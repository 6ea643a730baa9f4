import assert from 'node:assert/strict';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { appFiles, fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { tempFolder } from '../support/sandbox';

const cache = (board) => `CACHED_BOARD:STRING=${board}\n`;

test("nested apps and the manifest repository's own are listed, and parts of an app are not", async (t) => {
  const { dir } = fakeWorkspace(t, {
    '.west/config': '[manifest]\r\npath = product\r\n',
    ...appFiles('apps/sensors/probe'),
    ...appFiles('apps/hello/tests/unit'),
    ...appFiles('product/app'),
    'apps/hello/src/CMakeLists.txt': 'target_sources(app PRIVATE main.c)',
    'apps/notes/README.md': '',
    'product/CMakeLists.txt': 'add_subdirectory(drivers)',
    'product/zephyr/module.yml': '',
  });
  symlinkSync(join(dir, 'apps'), join(dir, 'apps/sensors/loop'));
  const server = openTools(t, dir);
  const { apps } = await server.call('list_apps');
  assert.deepEqual(
    apps.map(({ name }) => name),
    ['hello', 'hello/tests/unit', 'sensors/probe', 'app'],
  );
  for (const app of ['sensors/probe', 'probe', 'apps/sensors/probe', join(dir, 'apps/sensors/probe')]) {
    assert.equal((await server.call('build', { app, board: 'native_sim' })).app, 'sensors/probe');
  }
});

test('an app shows the boards it was built for, a direct build included', async (t) => {
  const { dir } = fakeWorkspace(t, { 'apps/hello/build/CMakeCache.txt': cache('by_hand') });
  const server = openTools(t, dir);
  for (const board of ['z/soc', 'native_sim']) await server.call('build', { app: 'hello', board });
  assert.deepEqual((await server.call('list_apps')).apps, [
    {
      name: 'hello',
      path: join(dir, 'apps/hello'),
      has_build: true,
      last_board: 'native_sim',
      built_boards: ['by_hand', 'native_sim', 'z/soc'],
    },
  ]);
});

test('a long list of apps comes in pages', async (t) => {
  const files = Object.fromEntries(
    Array.from({ length: 300 }, (_, index) => [`apps/app${index}/CMakeLists.txt`, '']),
  );
  const server = openTools(t, fakeWorkspace(t, files).dir);
  const names = new Set();
  for (let offset = 0; offset !== undefined; ) {
    const page = await server.call('list_apps', { offset });
    for (const { name } of page.apps) names.add(name);
    offset = page.next_offset;
  }
  assert.equal(names.size, 301);
});

test('clean removes one board or all, and says when there was nothing', async (t) => {
  const { dir } = fakeWorkspace(t);
  const server = openTools(t, dir);
  const root = join(dir, 'apps/hello/build');
  const removed = async (board = undefined) => (await server.call('clean', { app: 'hello', board })).removed;
  assert.deepEqual(await removed(), []);
  for (const board of ['a/b', 'c']) await server.call('build', { app: 'hello', board });
  assert.deepEqual(await removed('a/b'), [join(root, 'a_b')]);
  assert.deepEqual(await removed(), [join(root, 'c')]);
  assert.ok(!existsSync(root));
});

test("cleaning a direct build keeps the other boards' folders", async (t) => {
  const { dir } = fakeWorkspace(t, {
    'apps/hello/build/CMakeCache.txt': cache('by_hand'),
    'apps/hello/build/zephyr/zephyr.elf': '',
    'apps/hello/build/release/CMakeCache.txt': cache('third'),
  });
  const server = openTools(t, dir);
  const root = join(dir, 'apps/hello/build');
  await server.call('build', { app: 'hello', board: 'other' });
  assert.deepEqual((await server.call('clean', { app: 'hello', board: 'by_hand' })).removed, [root]);
  assert.deepEqual(readdirSync(root), ['other', 'release']);
});

test('clean removes nothing but build folders, and follows no link', async (t) => {
  const { dir } = fakeWorkspace(t, {
    'apps/hello/build/scripts/sign.sh': '',
    'apps/hello/build/notes.txt': '',
    ...appFiles('apps/linked'),
  });
  const outside = tempFolder(t, { 'CMakeCache.txt': cache('far'), 'far/CMakeCache.txt': cache('far') });
  symlinkSync(outside, join(dir, 'apps/hello/build/far'));
  symlinkSync(outside, join(dir, 'apps/linked/build'));
  const server = openTools(t, dir);
  for (const board of [undefined, 'scripts', 'far'])
    assert.deepEqual((await server.call('clean', { app: 'hello', board })).removed, []);
  for (const board of ['..', '../src', '/'])
    assert.equal((await server.call('clean', { app: 'hello', board })).code, 'INVALID_ARGUMENTS');
  assert.equal((await server.call('clean', { app: 'linked' })).code, 'PATH_NOT_ALLOWED');
  assert.deepEqual(readdirSync(join(dir, 'apps/hello/build')), ['far', 'notes.txt', 'scripts']);
  assert.deepEqual(readdirSync(outside), ['CMakeCache.txt', 'far']);
});

test('clean refuses while a build runs, and removes nothing', async (t) => {
  const workspace = fakeWorkspace(t);
  const server = openTools(t, workspace.dir);
  const { artifact_path } = await server.call('build', { app: 'hello', board: 'done' });
  workspace.hold();
  const building = server.call('build', { app: 'hello', board: 'busy' });
  await workspace.held();
  assert.equal((await server.call('clean', { app: 'hello' })).code, 'BUILD_RUNNING');
  assert.ok(existsSync(artifact_path));
  workspace.release();
  assert.equal((await building).status, 'complete');
});
