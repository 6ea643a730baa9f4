import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { tempFolder, writeFiles } from '../support/sandbox';

const prints = (text) => `#!${process.execPath}\nconsole.log(${JSON.stringify(text)});\n`;

async function examine(server) {
  const { checks } = await server.call('doctor');
  return Object.fromEntries(checks.map((check) => [check.name, check]));
}

test('on a bare machine every lack has its fix, and nothing is created', async (t) => {
  const dir = tempFolder(t);
  const checks = await examine(
    openTools(t, dir, { env: { PATH: dir, ZEPHYR_TOOLCHAIN_VARIANT: '', ZEPHYR_SDK_INSTALL_DIR: dir } }),
  );
  const failing = Object.values(checks).filter(({ ok, fix }) => !ok && fix.length > 10);
  assert.deepEqual(
    failing.map(({ name }) => name),
    ['workspace', 'west', 'python_packages', 'cmake', 'ninja', 'toolchain', 'dtc', 'qemu'],
  );
  assert.deepEqual([checks.node.ok, checks.config.ok, readdirSync(dir)], [true, true, []]);
});

test('programs are found as a build finds them, and judged by version', async (t) => {
  const { dir } = fakeWorkspace(t, {
    '.venv/bin/cmake': prints('cmake version 3.9.6'),
    '.venv/bin/python3': prints('elftools yaml'),
    'sdks/zephyr-sdk-0.17.0/sdk_version': '0.17.0\n',
  });
  const checks = await examine(
    openTools(t, dir, { env: { ZEPHYR_TOOLCHAIN_VARIANT: '', ZEPHYR_SDK_INSTALL_DIR: join(dir, 'sdks') } }),
  );
  assert.equal(checks.workspace.detail, `Zephyr 4.1.0, ${dir}`);
  assert.equal(checks.west.detail, `1.5.0, ${join(dir, '.venv/bin/west')}`);
  assert.match(checks.cmake.detail, /is 3\.9\.6; 3\.20 is needed/);
  assert.match(checks.python_packages.fix, /\.venv\/bin\/python3 -m pip install pyelftools PyYAML$/);
  assert.match(checks.toolchain.detail, /^Zephyr SDK 0\.17\.0/);
});

test("the SDK's own QEMU counts, in each layout, and a Zephyr newer than any known is named", async (t) => {
  for (const [folder, minor, patch, isNewer] of [
    ['sysroots/x86_64-pokysdk-linux/usr/bin', 5, 1, false],
    ['hosttools/sysroots/x86_64-pokysdk-linux/usr/bin', 5, 99, true],
    ['hosttools/usr/bin', 10, 0, true],
  ]) {
    const qemu = `sdk/${folder}/qemu-system-arm`;
    const { dir } = fakeWorkspace(t, {
      [qemu]: prints('QEMU emulator version 10.0.2'),
      'sdk/sdk_version': '1.0.1',
      'zephyr/VERSION': `VERSION_MAJOR = 4\nVERSION_MINOR = ${minor}\nPATCHLEVEL = ${patch}\n`,
    });
    const env = { PATH: dir, ZEPHYR_SDK_INSTALL_DIR: join(dir, 'sdk') };
    const checks = await examine(openTools(t, dir, { env }));
    assert.equal(checks.qemu.detail, `10.0.2, ${join(dir, qemu)}`);
    assert.equal(/newer than 4\.5/.test(checks.workspace.detail), isNewer);
  }
});

test("CMake, Python and its packages are held to what this Zephyr's own files ask for", async (t) => {
  const python = (version) =>
    `#!${process.execPath}\nconsole.log(process.argv[2] === '--version' ? 'Python ${version}' : process.argv.find((word) => word === 'jsonschema'));\n`;
  const { dir } = fakeWorkspace(t, {
    '.venv/bin/cmake': prints('cmake version 3.22.1'),
    '.venv/bin/python3': python('3.10.12'),
    'zephyr/cmake/modules/zephyr_default.cmake': 'cmake_minimum_required(VERSION 3.28.0)\n',
    'zephyr/cmake/modules/python.cmake': 'set(PYTHON_MINIMUM_REQUIRED 3.12)\n',
    'zephyr/scripts/requirements-base.txt': 'PyYAML>=6.0\njsonschema\n',
  });
  const server = openTools(t, dir);
  const { cmake, python_packages } = await examine(server);
  assert.match(cmake.detail, /is 3\.22\.1; 3\.28 is needed/);
  assert.match(python_packages.detail, /is 3\.10\.12; 3\.12 is needed/);
  writeFiles(dir, { '.venv/bin/python3': python('3.12.3') });
  assert.match((await examine(server)).python_packages.fix, /pip install jsonschema$/);
});

test('a mistake in any section of the config is named with its line', async (t) => {
  const dir = tempFolder(t);
  const server = openTools(t, dir, { env: { PATH: dir } });
  const mistakes = [
    'colour: red',
    'stations: { a: { gdb: { prot: 1 } } }',
    'locking: { max_timeout: soon }',
    'audit: 3',
    'server: { prot: 1 }',
    'modules: { a: { path: absent } }',
    'gates: { design: magic }',
    'jobs: { max_parallel: 0 }',
  ];
  for (const mistake of mistakes) {
    writeFiles(dir, { 'bringup.yaml': `x-anchors: {}\n${mistake}\n` });
    assert.match((await examine(server)).config.detail, /bringup\.yaml:2: /, mistake);
  }
});

test('a toolchain setting that cannot build is refused', async (t) => {
  const { dir } = fakeWorkspace(t, { 'zephyr/cmake/toolchain/gnuarmemb/generic.cmake': '' });
  for (const [env, fix] of [
    [{ ZEPHYR_TOOLCHAIN_VARIANT: 'gnuarm' }, /Did you mean gnuarmemb/],
    [{ ZEPHYR_TOOLCHAIN_VARIANT: 'cross-compile', CROSS_COMPILE: 'arm-none-eabi-' }, /whole prefix/],
  ])
    assert.match((await examine(openTools(t, dir, { env }))).toolchain.fix, fix);
});
