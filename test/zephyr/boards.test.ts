import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { CORPUS, needsCorpus } from '../support/needs';
import { tempFolder, writeFiles } from '../support/sandbox';

function workspaceWith(t, boards, files = {}) {
  const workspace = fakeWorkspace(t, files);
  writeFiles(workspace.dir, { 'boards.json': { boards: boards(join(workspace.dir, 'zephyr/boards')) } });
  const all = async (args = {}) =>
    (await openTools(t, workspace.dir).call('list_boards', { include_all: true, ...args })).boards;
  return { ...workspace, all };
}

const V2_FILES = {
  'zephyr/soc/acme/soc.yml': '',
  'zephyr/boards/acme/duo/board.yml':
    'boards:\n- {name: other, vendor: nobody}\n- name: duo\n  vendor: acme\n',
  'zephyr/boards/acme/duo/twister.yaml': 'arch: arm\nvariants:\n  duo/soc/small:\n    arch: riscv\n',
  'zephyr/boards/acme/solo/board.yml': 'board:\n  name: solo\n  vendor: acme\n',
  'zephyr/boards/acme/solo/solo.yaml': 'identifier: solo@1.0.0\narch: xtensa\n',
  'zephyr/boards/acme/solo/solo_ns.yaml': 'identifier: solo//ns\narch: xtensa\n',
  'zephyr/boards/acme/solo/broken.yaml': 'identifier: [',
};
// No `arch` field: like Zephyr 4.x, this west crashes when asked for it.
const v2Boards = (root) => [
  { name: 'solo', dir: join(root, 'acme/solo'), qualifiers: 'chip,chip/ns,chip/odd' },
  { name: 'duo', dir: join(root, 'acme/duo'), qualifiers: 'soc/big,soc/small' },
];

test('the common boards need no workspace, and the filter ignores case', async (t) => {
  const server = openTools(t, tempFolder(t));
  assert.equal((await server.call('list_boards')).total, 9);
  const names = async (filter) =>
    (await server.call('list_boards', { filter })).boards.map(({ name }) => name);
  assert.deepEqual(await names('NRF53'), ['nrf5340dk/nrf5340/cpuapp']);
  assert.deepEqual(await names('riscV'), ['esp32c3_devkitc']);
});

test('hardware model v2 gives full targets with arch and vendor', async (t) => {
  assert.deepEqual((await workspaceWith(t, v2Boards, V2_FILES).all()).map(Object.values), [
    ['duo/soc/big', 'arm', 'acme'],
    ['duo/soc/small', 'riscv', 'acme'],
    ['solo/chip', 'xtensa', 'acme'],
    ['solo/chip/ns', 'xtensa', 'acme'],
    ['solo/chip/odd', null, 'acme'],
  ]);
});

test('hardware model v1, whose west knows no qualifiers, works too', async (t) => {
  const files = { 'zephyr/boards/arm/old/old.dts': '/ { compatible = "acme,old"; };' };
  const { all } = workspaceWith(t, (root) => [{ name: 'old', dir: join(root, 'arm/old') }], files);
  assert.deepEqual(await all(), [{ name: 'old', arch: 'arm', vendor: 'acme' }]);
});

test('the list is cached across servers until a board changes', async (t) => {
  const { dir, all, calls } = workspaceWith(t, v2Boards, V2_FILES);
  await all();
  await all();
  assert.equal(calls().length, 1);
  writeFiles(dir, { 'zephyr/boards/acme/solo/board.yml': 'board: {name: solo, vendor: renamed}' });
  assert.equal((await all({ filter: 'RENAMED' })).length, 3);
  writeFiles(dir, { 'zephyr/boards/acme/new/board.yml': '' });
  await all();
  writeFiles(dir, { 'zephyr/soc/acme/soc.yml': 'socs: []' });
  await all();
  assert.equal(calls().length, 4);
});

test('a board that is not listed is still passed to west', async (t) => {
  const { dir, all } = workspaceWith(t, () => []);
  assert.deepEqual(await all(), []);
  assert.equal(
    (await openTools(t, dir).call('build', { app: 'hello', board: 'from_a_module' })).status,
    'complete',
  );
});

test("a board beside an app is listed with its root, unless the manifest's module.yml names that", async (t) => {
  const files = {
    '.west/config': '[manifest]\npath = product\n',
    'product/app/CMakeLists.txt': '',
    'product/boards/acme/plank/board.yml': 'board:\n  name: plank\n  vendor: acme\n',
  };
  const listed = (root) => [
    { name: 'plank', dir: join(root, '../../product/boards/acme/plank'), qualifiers: 'chip' },
  ];
  const { dir, all, calls } = workspaceWith(t, listed, files);
  const root = join(dir, 'product');
  assert.deepEqual(await all(), [{ name: 'plank/chip', arch: null, vendor: 'acme', board_root: root }]);
  assert.equal(calls()[0].args.at(-1), `--board-root=${root}`);

  writeFiles(root, { 'zephyr/module.yml': 'build:\n  settings:\n    board_root: .\n' });
  assert.deepEqual(await all(), [{ name: 'plank/chip', arch: null, vendor: 'acme' }]);
});

test('real boards of Zephyr 3.7 to 4.x get the right arch and vendor', needsCorpus, async (t) => {
  for (const set of ['in-tree', 'modules']) {
    const expected = Object.entries(
      JSON.parse(readFileSync(join(CORPUS, 'boards', set, 'expected-targets.json'), 'utf8')).boards,
    );
    const listed = expected.map(([name, { dir, qualifiers }]) => ({
      name,
      dir: join(CORPUS, 'boards', dir.startsWith('boards/') ? 'in-tree' : set, dir),
      qualifiers: qualifiers.join(','),
    }));
    const targets = expected.flatMap(([, { arch, vendor }]) =>
      Object.entries(arch).map(([name, value]) => ({ name, arch: value, vendor })),
    );
    assert.deepEqual(
      await workspaceWith(t, () => listed).all(),
      targets.sort((a, b) => (a.name < b.name ? -1 : 1)),
    );
  }
});
