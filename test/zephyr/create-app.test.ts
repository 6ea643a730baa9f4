import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readYamlFile } from '../../src/system/yaml-file';
import { needs } from '../support/needs';
import { writeFiles } from '../support/sandbox';
import { madeUpZephyr } from './lookup/made-up-zephyr';

const scenarioOf = (app) => readYamlFile(join(app, 'scenarios/starts.yaml')).value();

test("a new app uses the board's LED and button, and its scenario checks them", needs('gcc'), async (t) => {
  const { call } = madeUpZephyr(t);
  const { path, files } = await call('create_app', { path: 'apps/my "app"', board: 'kit' });
  assert.deepEqual(files, [
    'CMakeLists.txt',
    'prj.conf',
    'src/main.c',
    'scenarios/starts.yaml',
    '.gitignore',
  ]);
  assert.deepEqual(scenarioOf(path), {
    board: 'kit',
    simulate: true,
    steps: [
      { expect: 'my_app_ is ready' },
      { pulses: 'led0', period: ['990ms', '1010ms'] },
      { press: 'sw0' },
      { expect: 'press 1' },
    ],
  });
  assert.ok((await call('list_apps')).apps.some((app) => app.path === path));
});

test("a sample is copied, with a scenario of the lines that the sample's own test waits for", async (t) => {
  const { call } = madeUpZephyr(t);
  const { path } = await call('create_app', { path: 'apps/mine', from: 'count' });
  assert.equal(readFileSync(join(path, 'src/main.c'), 'utf8'), 'int main(void) {}\n');
  assert.ok(!existsSync(join(path, 'sample.yaml')));
  assert.deepEqual(scenarioOf(path), {
    board: 'native_sim',
    steps: [{ match: "it's \\d+" }, { expect: 'done' }],
  });
});

test('nothing is written if anything is in the way, or if the board or sample is unknown', async (t) => {
  const { dir, call } = madeUpZephyr(t);
  writeFiles(dir, { 'a/scenarios/starts.yaml': 'mine', 'b/src': 'mine', 'c/notes': '' });
  symlinkSync(join(dir, 'elsewhere'), join(dir, 'c/prj.conf'));
  for (const path of ['a', 'b', 'c', 'b/src'])
    assert.equal((await call('create_app', { path })).code, 'APP_EXISTS');
  assert.deepEqual(
    ['a', 'b', 'c'].map((name) => readdirSync(join(dir, name))),
    [['scenarios'], ['src'], ['notes', 'prj.conf']],
  );
  assert.match((await call('create_app', { path: 'd', board: 'kitt' })).error, /Did you mean kit\?/);
  assert.match(
    (await call('create_app', { path: 'd', from: 'basic/cuont' })).error,
    /Did you mean basic\/count\?/,
  );
  assert.ok(!existsSync(join(dir, 'd')) && !existsSync(join(dir, 'elsewhere')));
});
