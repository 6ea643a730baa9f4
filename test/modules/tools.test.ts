import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkModulesConfig } from '../../src/modules/config';
import { locateProject } from '../../src/system/project';
import { runCli } from '../support/client';
import { appFiles, fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { needs, needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { eventually, FIXTURES, tempFolder, writeFiles } from '../support/sandbox';
import { moduleProject, script } from './project';

const declaring = (targets) => ({ others: { 'bringup.json': { modules: { demo: { targets } } } } });

test('the sample requests build the sample module', needs('make', 'cc'), async (t) => {
  const dir = tempFolder(t, { '.git/keep': '' });
  cpSync(join(FIXTURES, 'modules'), dir, { recursive: true });
  const { stdout } = await runCli(dir, ['--sequential'], {
    input: readFileSync(join(FIXTURES, 'requests/modules.jsonl'), 'utf8'),
  });
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).result.structuredContent);
  assert.deepEqual(results[2].artifacts_produced, [join(dir, 'modules/greeter/out/greeter')]);
});

test('modules are found in both folders and in the config, and listing creates nothing', async (t) => {
  const dir = tempFolder(t, {
    'bringup.yaml': 'modules:\n  blinky:\n    path: firmware/blinky\n  typo:\n    target: {}\n',
    'firmware/blinky/Makefile': 'all:\n',
    'modules/core/Makefile': 'X := $(shell touch ran)\nall lib: x\n',
    'modules/core/Dockerfile': '',
    'modules/notes/README': '',
    'modules/deep/er/Makefile': '',
    'packages/core/pyproject.toml': '',
    'packages/web/package.json': '{',
  });
  const { modules } = await openTools(t, join(dir, 'firmware')).call('list_modules');
  assert.deepEqual(
    modules.map(({ name, targets, error }) => [name, error ? error.replace(dir, '') : targets.join()]),
    [
      ['blinky', 'default,all'],
      ['typo', '/bringup.yaml:5: modules.typo.target is no known key. Did you mean targets?'],
      ['core', 'default,all,lib,docker,docker_image'],
      ['packages/core', 'default,wheel,sdist'],
      ['web', '/packages/web/package.json is not a JSON object. Repair it.'],
    ],
  );
  assert.deepEqual(
    [existsSync(join(dir, '.bringup')), existsSync(join(dir, 'modules/core/ran'))],
    [false, false],
  );
  assert.throws(() => checkModulesConfig(locateProject({ project: dir })), { code: 'CONFIG_INVALID' });
});

test('a name or a target never leaves the project or becomes an option', async (t) => {
  const outside = tempFolder(t, { Makefile: 'all:\n' });
  const others = { Makefile: 'all:\n', 'modules/empty/README': '' };
  const module = moduleProject(t, { Makefile: '%:\n\ttouch ran\n' }, { others });
  symlinkSync(outside, join(module.root, 'modules/link'));
  for (const module_name of ['..', '.', '../modules/demo', outside, module.dir, 'link', '__proto__'])
    assert.equal((await module.build({ module_name })).code, 'MODULE_NOT_FOUND', module_name);
  for (const build_target of [
    '-f/dev/null',
    '--eval=x',
    'CC=sh',
    'a;b',
    '$(id)',
    'a b',
    'a/../../x',
    '/etc/x',
    'a\n',
  ])
    assert.equal((await module.build({ build_target })).code, 'BUILD_CONFIG_INVALID', build_target);
  assert.match((await module.build({ module_name: 'dmeo' })).error, /Did you mean demo/);
  assert.equal((await module.build({ module_name: 'empty' })).code, 'BUILD_CONFIG_INVALID');
  assert.equal((await module.call('build_status')).total, 0);
});

test('a declared target cleans, builds and globs its artifacts', async (t) => {
  const command = script(
    `fs.mkdirSync('out/a', { recursive: true }); for (const name of ['fw.hex', 'a/b.map', 'skip.o']) fs.writeFileSync('out/' + name, '')`,
  );
  const clean = script(`fs.rmSync('out', { recursive: true })`);
  const module = moduleProject(
    t,
    { 'out/old.hex': '' },
    declaring({ default: { command, clean, artifacts: ['out/*.hex', '**/*.map'] } }),
  );
  assert.equal((await module.build()).artifact_path, undefined);
  const { artifacts_produced, artifact_path } = await module.build({ clean_build: true });
  assert.deepEqual(
    [artifact_path, artifacts_produced],
    [...module.paths('out/fw.hex'), module.paths('out/fw.hex', 'out/a/b.map')],
  );
  assert.match((await module.build({ build_target: 'defualt' })).error, /Did you mean default/);
  assert.deepEqual(checkModulesConfig(locateProject({ project: module.root })), ['demo']);
});

test('a declaration that cannot work says why', async (t) => {
  const module = moduleProject(t, { README: '' });
  const cases = [
    [{ command: 'make && make install' }, /no shell runs/],
    [{ command: 'make "all' }, /never closed/],
    [{ command: [] }, /must name a program/],
    [{ command: ['make'] }, /clean_build needs a command/],
  ];
  for (const [target, cause] of cases) {
    writeFiles(module.root, declaring({ default: target }).others);
    const { code, error } = await module.build({ clean_build: true });
    assert.equal(code, 'BUILD_CONFIG_INVALID');
    assert.match(error, cause);
  }
});

test('a build in the background is pending, running, then done, under every name', async (t) => {
  const held = {
    command: script(`const wait = setInterval(() => fs.existsSync('../go') && clearInterval(wait), 10)`),
  };
  const module = moduleProject(
    t,
    { README: '' },
    declaring({ default: held, fails: { command: script('process.exit(4)') } }),
  );
  const start = (tool, build_target) =>
    module.call(tool, { module_name: 'demo', build_target, async_execution: true });
  const status = (build_id, wait_s = 0) => module.call('build.get_build_status', { build_id, wait_s });
  const first = await start('build_synthesis.start_module_build', 'default');
  await eventually(async () => (await status(first.build_id)).status === 'running');
  const second = await start('build.start_module_build', 'fails');
  assert.equal((await status(second.build_id, 0.3)).status, 'pending');

  writeFiles(module.root, { 'modules/go': '' });
  assert.equal((await status(first.build_id, 60)).status, 'succeeded');
  const failed = await status('last', 60);
  assert.deepEqual([failed.success, failed.status, failed.code], [false, 'failed', 'BUILD_TOOL_ERROR']);
  assert.match(failed.error, /exited with code 4/);
  assert.equal((await status('none')).code, 'JOB_NOT_FOUND');
});

test('a build that hangs is stopped at its timeout', async (t) => {
  const module = moduleProject(
    t,
    { README: '' },
    declaring({ default: { command: script('setInterval(() => {}, 1000)') } }),
  );
  assert.equal((await module.build({ timeout_s: 0.3 })).code, 'TIMEOUT');
});

test('a thousand artifacts give a short answer, and the rest is in the log', async (t) => {
  const command = script(`for (let n = 0; n < 1000; n++) fs.writeFileSync('page' + n + '.html', '')`);
  const module = moduleProject(t, { README: '' }, declaring({ default: { command } }));
  const { artifacts_produced, more_artifacts, truncated } = await module.build();
  assert.deepEqual(
    [artifacts_produced.length + Number.parseInt(more_artifacts, 10), truncated],
    [1000, undefined],
  );
  assert.match(
    (await module.call('build_log', { build_id: 'last', contains: 'page999' })).text,
    /artifact: /,
  );
});

test('a Zephyr app is a module, with a board as its target', async (t) => {
  const workspace = fakeWorkspace(t, appFiles('modules/sensor'));
  const { call } = openTools(t, workspace.dir);
  const build = (args) => call('start_module_build', { module_name: 'hello', ...args });
  for (const build_target of ['default', '--help'])
    assert.equal((await build({ build_target })).code, 'BUILD_CONFIG_INVALID');
  const built = await build({ build_target: 'qemu_cortex_m3' });
  assert.ok(
    built.artifacts_produced.includes(
      join(workspace.dir, 'apps/hello/build/qemu_cortex_m3/zephyr/zephyr.elf'),
    ),
  );
  assert.equal((await build({ clean_build: true })).build_target, 'qemu_cortex_m3');
  assert.ok(workspace.calls().at(-1).args.includes('--pristine=always'));
  assert.deepEqual(
    (await call('list_modules')).modules.map(({ name, targets, zephyr_app }) => [name, targets, zephyr_app]),
    [
      ['sensor', [], true],
      ['hello', ['qemu_cortex_m3'], true],
    ],
  );
});

test('a real Zephyr app builds as a module', needsZephyr, async (t) => {
  const lists =
    'cmake_minimum_required(VERSION 3.20)\nfind_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})\nproject(demo)\ntarget_sources(app PRIVATE main.c)\n';
  const module = moduleProject(
    t,
    { 'CMakeLists.txt': lists, 'prj.conf': '', 'main.c': 'int main(void) { return missing; }\n' },
    { env: { ZEPHYR_WORKSPACE } },
  );
  assert.equal((await module.build({ build_target: 'no_such_board' })).code, 'BUILD_CONFIG_INVALID');
  const failed = await module.build({ build_target: 'qemu_cortex_m3' });
  assert.deepEqual(
    [failed.code, failed.diagnostics[0].file],
    ['BUILD_TOOL_ERROR', join(module.dir, 'main.c')],
  );
  module.write({ 'main.c': 'int main(void) { return 0; }\n' });
  assert.equal(
    (await module.build()).artifacts_produced[0],
    join(module.dir, 'build/qemu_cortex_m3/zephyr/zephyr.elf'),
  );
});
