// The commonest build, the one after an edit, runs ninja without west. Here CMake, ninja and the compiler are real,
// and each image is run to see what it was built from. Only west and Zephyr's CMake package are stand-ins.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fakeWorkspace } from '../support/fake-zephyr';
import { openTools } from '../support/in-process';
import { needs } from '../support/needs';
import { writeFiles } from '../support/sandbox';

const REAL = needs('python3', 'cmake', 'ninja', 'cc');

/** As pip installs it. Any other script counts as a wrapper, which is never left out. */
const LAUNCHER = `#!/usr/bin/env python3
import sys
from west.app.main import main
if __name__ == '__main__':
    sys.exit(main())
`;

/** Like `west build`, it configures if there is no whole cache or CMake gets arguments, and then has CMake build. */
const WEST = `import json, os, subprocess, sys
def main():
    args = sys.argv[1:]
    print(json.dumps({'args': args}), file=open('west-calls.jsonl', 'a'), flush=True)
    end = args.index('--') if '--' in args else len(args)
    app, options, folder = args[end - 1], args[end + 1:], args[args.index('-d') + 1]
    cache = folder + '/CMakeCache.txt'
    if options or not (os.path.exists(cache) and 'CMAKE_PROJECT_NAME' in open(cache).read()):
        board = '-DCACHED_BOARD=' + args[args.index('-b') + 1]
        if subprocess.call(['cmake', '-GNinja', '-B', folder, '-S', app, board, *options]): return 1
    return 0 if '--cmake-only' in args else subprocess.call(['cmake', '--build', folder])
`;

const ZEPHYR = `project(app C)
set(ZEPHYR_BASE $ENV{ZEPHYR_BASE} CACHE PATH "")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS prj.conf)
execute_process(COMMAND python3 \${ZEPHYR_BASE}/gen_defines.py --dts \${CMAKE_SOURCE_DIR}/app.overlay
  --header-out \${CMAKE_BINARY_DIR}/node.h COMMAND_ERROR_IS_FATAL ANY)
file(READ \${CMAKE_BINARY_DIR}/node.h node)
file(REMOVE \${CMAKE_BINARY_DIR}/node.h)
file(READ prj.conf options)
string(REGEX REPLACE "(CONFIG_[A-Z_]+)=" "#define \\\\1 " macros "\${options}")
set(autoconf \${CMAKE_BINARY_DIR}/zephyr/include/generated/autoconf.h)
file(CONFIGURE OUTPUT \${autoconf} CONTENT "\${macros}\${node}")
add_executable(app)
target_compile_options(app PRIVATE -imacros \${autoconf})
target_include_directories(app PRIVATE \${ZEPHYR_BASE}/include)
set_target_properties(app PROPERTIES OUTPUT_NAME zephyr.elf RUNTIME_OUTPUT_DIRECTORY zephyr)
`;

/** It counts its runs beside itself, and warns of an overlay that says so. */
const GEN_DEFINES = `import sys
def read(file):
    text = open(file).read()
    return read(text.split('"')[1]) if '/include/' in text else text
node = read(sys.argv[2])
if 'old' in node: print('deprecated', file=sys.stderr)
open(sys.argv[4], 'w').write('#define NODE "%s"' % node)
open(sys.argv[0] + '.runs', 'a').write('.')
`;

const MAIN_C = `#include <stdio.h>
#include <kernel.h>
const char *word(void);
int main(void) { printf("%s %d %d", word(), KERNEL, CONFIG_SIZE); }
`;

const wordSource = (word) => `const char *word(void) { return "${word}"; }\n`;

/** An app that has been built once. */
async function builtApp(t, env = {}) {
  const { dir, calls } = fakeWorkspace(t, {
    '.venv/bin/west': LAUNCHER,
    // Without this file, a real west that Python has would win.
    '.venv/lib/west/__init__.py': '',
    '.venv/lib/west/app/main.py': WEST,
    'zephyr/ZephyrConfig.cmake': ZEPHYR,
    'zephyr/gen_defines.py': GEN_DEFINES,
    'apps/hello/app.overlay': 'one',
    'zephyr/include/kernel.h': '#define KERNEL 1\n',
    'apps/hello/CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
target_sources(app PRIVATE src/main.c src/word.c)
`,
    'apps/hello/prj.conf': 'CONFIG_SIZE=8\n',
    'apps/hello/src/main.c': MAIN_C,
    'apps/hello/src/word.c': wordSource('first'),
  });
  const { call } = openTools(t, dir, { env: { PYTHONPATH: join(dir, '.venv/lib'), ...env } });
  const app = join(dir, 'apps/hello');
  const elf = join(app, 'build/native_sim/zephyr/zephyr.elf');
  const build = () => call('build', { app: 'hello', board: 'native_sim' });
  /** Builds, and says what the image prints, which files were compiled, and whether west ran. */
  const rebuild = async () => {
    const before = calls().length;
    const result = await build();
    assert.equal(result.success, true, JSON.stringify(result));
    const log = readFileSync(join(dir, '.bringup/jobs', result.build_id, 'log'), 'utf8');
    return {
      prints: execFileSync(elf, { encoding: 'utf8' }),
      compiled: [...log.matchAll(/Building C object .*\/(\w+\.c)\.o/g)].map(([, name]) => name).sort(),
      west: calls().length > before,
    };
  };
  assert.deepEqual(await rebuild(), { prints: 'first 1 8', compiled: ['main.c', 'word.c'], west: true });
  return { dir, app, elf, build, rebuild, edit: (files) => writeFiles(app, files) };
}

test(
  'ninja alone compiles what an edit touches, and with no edit leaves the image as it is',
  REAL,
  async (t) => {
    const { dir, elf, edit, rebuild } = await builtApp(t);
    const linkedAt = statSync(elf).mtimeMs;
    assert.deepEqual(await rebuild(), { prints: 'first 1 8', compiled: [], west: false });
    assert.equal(statSync(elf).mtimeMs, linkedAt);

    edit({ 'src/word.c': wordSource('second') });
    assert.deepEqual(await rebuild(), { prints: 'second 1 8', compiled: ['word.c'], west: false });
    writeFiles(dir, { 'zephyr/include/kernel.h': '#define KERNEL 2\n' });
    assert.deepEqual(await rebuild(), { prints: 'second 2 8', compiled: ['main.c'], west: false });
  },
);

test('an older file that is moved into place is compiled, though ninja would miss it', REAL, async (t) => {
  const { dir, app, rebuild } = await builtApp(t);
  for (const [file, text, prints] of [
    [join(app, 'src/word.c'), wordSource('older'), 'older 1 8'],
    [join(dir, 'zephyr/include/kernel.h'), '#define KERNEL 0\n', 'older 0 8'],
  ]) {
    const backup = join(writeFiles(dir, { backup: text }), 'backup');
    utimesSync(backup, 1e9, 1e9);
    renameSync(backup, file);
    assert.equal((await rebuild()).prints, prints);
  }
});

test(
  'a rebuild that fails names the line and offers no image, and the fix needs no west',
  REAL,
  async (t) => {
    const { app, edit, build, rebuild } = await builtApp(t);
    edit({ 'src/word.c': '\nconst char *word(void) { return missing; }\n' });
    const { code, diagnostics, artifact_path } = await build();
    assert.deepEqual(
      [code, diagnostics[0].file, diagnostics[0].line, artifact_path],
      ['BUILD_FAILED', join(app, 'src/word.c'), 2, null],
    );
    edit({ 'src/word.c': wordSource('fixed') });
    assert.deepEqual(await rebuild(), { prints: 'fixed 1 8', compiled: ['word.c'], west: false });
  },
);

test('an edit to the configuration goes through west, and the next rebuild does not', REAL, async (t) => {
  const { edit, rebuild } = await builtApp(t);
  edit({ 'prj.conf': 'CONFIG_SIZE=16\n' });
  assert.deepEqual(await rebuild(), { prints: 'first 1 16', compiled: ['main.c'], west: true });
  assert.deepEqual(await rebuild(), { prints: 'first 1 16', compiled: [], west: false });
});

test('a setting reaches the source that pastes its name together, and no other', REAL, async (t) => {
  const { edit, rebuild } = await builtApp(t);
  edit({
    'src/word.c':
      '#define OF(part) CONFIG_##part\n#ifdef CONFIG_NEW\n#endif\nconst char *word(void) { return OF(WORD); }\n',
  });
  for (const [settings, prints, compiled] of [
    ['CONFIG_WORD="a"', 'a 1 8', ['word.c']],
    ['CONFIG_WORD="b"', 'b 1 8', ['word.c']],
    ['CONFIG_WORD="b"\nCONFIG_UNUSED=1', 'b 1 8', []],
    ['CONFIG_WORD="b"\nCONFIG_NEW=1', 'b 1 8', ['word.c']],
  ]) {
    edit({ 'prj.conf': `CONFIG_SIZE=8\n${settings}\n` });
    assert.deepEqual(await rebuild(), { prints, compiled, west: true }, settings);
  }
});

test("Zephyr's scripts are replayed until their input or the tree changes, or they warn", REAL, async (t) => {
  const { dir, app, edit, rebuild } = await builtApp(t);
  const runs = () => readFileSync(join(dir, 'zephyr/gen_defines.py.runs'), 'utf8').length;
  let size = 8;
  const after = async (files) => {
    const before = runs();
    edit({ ...files, 'prj.conf': `CONFIG_SIZE=${++size}\n` });
    const { prints } = await rebuild();
    return `${prints.split(' ')[0]} ${runs() > before ? 'ran' : 'replayed'}`;
  };
  assert.equal(await after({ 'src/word.c': 'const char *word(void) { return NODE; }\n' }), 'one ran');
  assert.equal(await after({}), 'one replayed');
  assert.equal(await after({ 'app.overlay': 'two' }), 'two ran');
  assert.equal(await after({ '../../zephyr/soc.yml': '' }), 'two ran');
  assert.equal(await after({ 'app.overlay': 'old' }), 'old ran');
  assert.equal(await after({}), 'old ran');
  const including = `/include/ "${join(app, 'more.overlay')}"`;
  assert.equal(await after({ 'app.overlay': including, 'more.overlay': 'three' }), 'three ran');
  assert.equal(await after({ 'more.overlay': 'four' }), 'four ran');
});

test("a sitecustomize of the user's still runs while Zephyr is configured", REAL, async (t) => {
  const { dir, edit, rebuild } = await builtApp(t);
  const seen = join(dir, 'seen');
  writeFiles(dir, {
    '.venv/lib/sitecustomize.py': `import sys\nprint(sys.argv[0], file=open(${JSON.stringify(seen)}, 'a'), flush=True)\n`,
  });
  edit({ 'prj.conf': 'CONFIG_SIZE=16\n' });
  await rebuild();
  assert.match(readFileSync(seen, 'utf8'), /gen_defines\.py/);
});

test('with a variable that only `cmake --build` reads, a rebuild still needs no west', REAL, async (t) => {
  const { edit, rebuild } = await builtApp(t, { CMAKE_BUILD_PARALLEL_LEVEL: '1' });
  edit({ 'src/word.c': wordSource('second') });
  assert.deepEqual(await rebuild(), { prints: 'second 1 8', compiled: ['word.c'], west: false });
});
