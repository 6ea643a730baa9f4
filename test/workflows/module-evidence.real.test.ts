// A module's old image neither runs nor opens a gate, whatever its Makefile leaves unsaid.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { startServer } from '../support/client';
import { needs } from '../support/needs';
import { eventually, tempFolder, writeFiles } from '../support/sandbox';

const C = needs('make', 'cc');
const RETURNS_N = 'int main(void) { return N; }\n';
const config = (targets) => ({
  'bringup.json': { gates: { design: 'build' }, modules: targets && { m: { targets } } },
});
const inModule = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [join('modules/m', name), text]));

function moduleIn(t, dir, env = {}) {
  const { call } = startServer(t, dir, { env });
  const build = (build_target = 'default') => call('start_module_build', { module_name: 'm', build_target });
  return {
    call,
    build,
    write: (files) => writeFiles(dir, inModule(files)),
    log: async () => (await call('build_log', { build_id: 'last' })).text,
    /** What the program returns that a new build gives, or why that failed. */
    async answer(target = 'default') {
      const { artifact_path, error } = await build(target);
      return error ?? spawnSync(artifact_path).status;
    },
    async tryGate(id = 'last') {
      const { data } = await call('blueprint_start', { kind: 'pipeline', title: 'T', preset: 'minimal' });
      const moved = await call('pipeline_advance', { run_id: data.id, action: 'advance', evidence: [id] });
      return moved.error ?? 'open';
    },
  };
}

function project(t, files, targets = undefined, under = '.') {
  const dir = writeFiles(join(tempFolder(t), under), { ...config(targets), ...inModule(files) });
  return { dir, ...moduleIn(t, dir) };
}

const rule = (compiler) => ({ Makefile: `m.elf: main.c\n\t@${compiler} main.c -o m.elf\n` });
const OUTSIDE_HEADER = {
  'gcc, in a folder with a space': [rule('cc -I../../inc'), undefined, 'my work'],
  clang: [rule('clang -I../../inc')],
  ccache: [rule('CCACHE_DIR=../../cache ccache cc -c -I../../inc main.c && cc main.o -o m.elf #')],
  'a .d file that nothing includes': [rule('cc -MMD -I../../inc')],
  'DWARF 5': [rule('env -i PATH="$$PATH" cc -gdwarf-5 -I../../inc')],
  'DWARF 3': [rule('cc -gdwarf-3 -isystem ../../inc')],
  'a sub-make': [
    {
      Makefile: 'all:\n\t$(MAKE) -C sub\n',
      'sub/Makefile': 'm.elf: ../main.c\n\t@cc -I../../../inc $< -o $@\n',
    },
  ],
  'a script that hides its make': [
    { ...rule('cc -MMD -I../../inc'), 'go.sh': 'make\n' },
    { default: { command: 'sh go.sh', artifacts: 'm.elf' } },
  ],
  'a bare command': [{}, { default: { command: 'cc -I../../inc main.c -o m.elf' } }],
};

for (const [name, [files, targets, under]] of Object.entries(OUTSIDE_HEADER)) {
  const programs = ['clang', 'ccache'].filter((program) => program === name);
  test(`a header outside the module counts: ${name}`, needs('make', 'cc', ...programs), async (t) => {
    const header = (value) => ({ '../../inc/n.h': `static int N = ${value};\n` });
    const module = project(
      t,
      { ...files, ...header(1), 'main.c': `#include "n.h"\n${RETURNS_N}` },
      targets,
      under,
    );
    await module.build();
    // This build compiles nothing, and must still know of the header.
    assert.equal(await module.answer(), 1);
    assert.doesNotMatch(await module.log(), /Remaking/);
    assert.equal(await module.tryGate(), 'open');
    module.write(header(2));
    assert.match(await module.tryGate(), /stale: .*inc.n\.h changed/);
    assert.equal(await module.answer(), 2);
  });
}

test('a linker script and a build script outside the module count', C, async (t) => {
  const module = project(
    t,
    {
      Makefile: 'TOP = ../..\nm.elf: main.c\n\tcc main.c -Wl,$(TOP)/extra.ld -o $@\n',
      'main.c': 'int main(void) { return 0; }\n',
      '../../extra.ld': 'a = 1;\n',
      '../../go': 'make\n',
    },
    { default: { command: 'sh ../../go' } },
  );
  for (const [name, text] of Object.entries({ 'extra.ld': 'broken', go: 'false' })) {
    module.write({ '../../extra.ld': 'a = 1;\n' });
    await module.build();
    module.write({ [`../../${name}`]: text });
    assert.ok((await module.tryGate()).includes(`stale: ${join(module.dir, name)}`), name);
    assert.equal((await module.build()).code, 'BUILD_TOOL_ERROR');
  }
});

const cmakeLinking = (options) => ({
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)\nproject(m C)\nadd_executable(m main.c)\ntarget_link_libraries(m ${options})\n`,
});
const LINKING = {
  'make, -l': { Makefile: 'LDFLAGS = -L../../lib\nm.elf: main.c\n\t@cc $< $(LDFLAGS) -ln -o $@\n' },
  'CMake, -l': cmakeLinking(`-L\${CMAKE_SOURCE_DIR}/../../lib n`),
  'CMake, -T': cmakeLinking(`-Wl,-T,\${CMAKE_SOURCE_DIR}/../../lib/n.ld`),
};
for (const [name, files] of Object.entries(LINKING))
  test(`what the linker finds counts: ${name}`, needs('cmake', 'make', 'cc', 'ar'), async (t) => {
    const module = project(t, { ...files, 'main.c': 'extern int n;\nint main(void) { return n; }\n' });
    const provide = (n) => {
      const script = `SECTIONS { .n : { n = .; LONG(${n}) } } INSERT AFTER .data;\n`;
      writeFiles(module.dir, { 'lib/n.c': `int n = ${n};\n`, 'lib/n.ld': script });
      execFileSync('sh', ['-c', 'cc -c n.c && ar rcs libn.a n.o'], { cwd: join(module.dir, 'lib') });
    };
    provide(1);
    assert.deepEqual([await module.answer(), await module.tryGate()], [1, 'open']);
    provide(2);
    assert.match(await module.tryGate(), /stale: .*(libn\.a|n\.ld) changed/);
    assert.equal(await module.answer(), 2);
  });

const INCLUDING = {
  make: rule('cc -Iinc'),
  cmake: {
    'CMakeLists.txt': `${cmakeLinking('')['CMakeLists.txt']}target_include_directories(m PRIVATE inc)\n`,
  },
};
for (const [tool, rules] of Object.entries(INCLUDING))
  test(`a new header that hides another is compiled: ${tool}`, needs(tool, 'make', 'cc'), async (t) => {
    const files = { 'main.c': `#include "n.h"\n${RETURNS_N}`, 'inc/n.h': '#define N 1\n' };
    const module = project(t, { ...rules, ...files });
    assert.equal(await module.answer(), 1);
    module.write({ 'n.h': '#define N 2\n' });
    assert.equal(await module.answer(), 2);
    await module.build();
    assert.doesNotMatch(await module.log(), /Building C object|Remaking/);
  });

for (const [generator, tool] of [
  ['Unix Makefiles', 'make'],
  ['Ninja', 'ninja'],
])
  test(`CMake's old program does not pass for the new: ${tool}`, needs('cmake', tool, 'cc'), async (t) => {
    const lists = (option) => ({
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)
project(m C)
add_custom_command(OUTPUT n.h COMMAND cp \${CMAKE_SOURCE_DIR}/n.in n.h)
add_executable(m ${option} main.c n.h)
target_include_directories(m PRIVATE \${CMAKE_BINARY_DIR})
`,
    });
    const files = { ...lists(''), 'main.c': `#include "n.h"\n${RETURNS_N}`, 'n.in': '#define N 1\n' };
    const dir = tempFolder(t, { ...config(), ...inModule(files) });
    const module = moduleIn(t, dir, { CMAKE_GENERATOR: generator });
    assert.equal(await module.answer(), 1);
    module.write({ 'n.in': '#define N 2\n' });
    assert.equal(await module.answer(), 2);
    module.write({ 'scenarios/a.yaml': 'expect: a', 'README.md': '' });
    assert.deepEqual([await module.answer(), await module.tryGate()], [2, 'open']);
    assert.doesNotMatch(await module.log(), /Building C object/);
    module.write({ ...lists('EXCLUDE_FROM_ALL'), 'main.c': 'not C' });
    assert.deepEqual((await module.build()).artifacts_produced, []);
  });

test('a default goal that builds none of the C outside its module opens no gate', C, async (t) => {
  const Makefile = 'docs:\n\techo hi > manual.html\nm.elf: ../../src/main.c\n\tcc $< -o $@\n';
  const module = project(t, { Makefile, '../../src/main.c': 'not C' });
  await module.build();
  assert.match(await module.tryGate(), /not known to make the module's product/);
});

test('a generated header does not make every build start again', C, async (t) => {
  const Makefile =
    'm.elf: main.c build/n.h\n\tcc -Ibuild main.c -o $@\nbuild/n.h:\n\tmkdir -p build; echo "#define N 1" > $@\n';
  const files = { Makefile, 'main.c': `#include "n.h"\n${RETURNS_N}` };
  for (const targets of [undefined, { default: { command: 'make' } }]) {
    const module = project(t, files, targets);
    for (const _ of [1, 2, 3]) {
      assert.equal(await module.answer(), 1);
      assert.doesNotMatch(await module.log(), /Remaking/);
      assert.equal(await module.tryGate(), 'open');
    }
  }
});

const WITH_N = { Makefile: 'N ?= 9\nCFLAGS = -DN=$(N)\nm.elf: main.o\n\tcc $^ -o $@\n', 'main.c': RETURNS_N };
const making = (value) => ({ command: ['make', `N=${value}`], artifacts: ['m.elf'] });

test("a target's command is an input, and targets do not inherit each other's objects", C, async (t) => {
  const module = project(t, WITH_N, { default: making(1), two: making(2) });
  for (const [target, value] of [
    ['default', 1],
    ['two', 2],
    ['default', 1],
  ])
    assert.equal(await module.answer(target), value);
  assert.equal(await module.tryGate(), 'open');
  writeFiles(module.dir, config({ default: making(1), two: making(4) }));
  assert.equal(await module.tryGate(), 'open');
  writeFiles(module.dir, config({ default: making(3) }));
  assert.match(await module.tryGate(), /stale: the target's command/);
  assert.equal(await module.answer(), 3);

  writeFiles(module.dir, config({ default: { command: 'cc -DN=5 main.c -o other', artifacts: ['m.elf'] } }));
  assert.deepEqual((await module.build()).artifacts_produced, []);
  assert.equal(existsSync(join(module.dir, 'modules/m/m.elf')), false);
});

test('objects that were built by hand, or in another environment, are made again', C, async (t) => {
  const module = project(t, WITH_N);
  const byHand = () => execFileSync('make', ['-B', 'N=7'], { cwd: join(module.dir, 'modules/m') });
  for (const _ of [1, 2]) {
    byHand();
    assert.equal(await module.answer(), 9);
  }
  assert.equal(await moduleIn(t, module.dir, { N: '8' }).answer(), 8);
  assert.equal(await module.answer(), 9);
  const unrelated = moduleIn(t, module.dir, { UNRELATED: '1' });
  await unrelated.build();
  assert.doesNotMatch(await unrelated.log(), /Remaking/);
});

test('a compile error that the Makefile hides fails the build', C, async (t) => {
  const Makefile = 'm.elf: main.c\n\tcc -DN=1 main.c -o $@ 2>&1 | cat\n';
  const module = project(t, { Makefile, 'main.c': RETURNS_N });
  assert.equal(await module.answer(), 1);
  module.write({ 'main.c': 'broken' });
  for (const _ of [1, 2]) assert.match(await module.answer(), /hid an error.*main\.c:1/);

  module.write({ Makefile: 'all:\n\tfor p in main good; do $(MAKE) -f /dev/null $$p; done\n' });
  module.write({ 'good.c': 'int main(void) { return 0; }\n' });
  assert.match(await module.answer(), /hid an error.*main\.c:1/);

  module.write({ Makefile: 'lint: good\n\techo "good.c:1:1: error: bad style"\n' });
  for (const _ of [1, 2]) assert.equal(await module.answer(), 0);
});

test(
  "only a target that builds the module's product opens a build gate",
  needs('make', 'cc', 'cmake'),
  async (t) => {
    const sources = {
      'main.c': 'int main(void) { return 0; }\n',
      'tool.c': 'int main(void) { return 0; }\n',
    };
    const docs = 'docs:\n\techo hi > manual.html\n';
    const Makefile = `m.elf: main.c\n\tcc $< -o $@\nsmall.elf: main.c\n\tcc -Os $< -o $@\ntool: tool.c\n${docs}`;
    const lists =
      'cmake_minimum_required(VERSION 3.20)\nproject(m C)\nadd_executable(m main.c)\nadd_library(tool tool.c)\n';
    const writes = "node -e \"require('fs').writeFileSync('out.html', '')\"";
    const declared = {
      default: { command: 'make' },
      small: { command: 'make small.elf' },
      docs: { command: 'make docs', artifacts: ['*.html', '*.elf'] },
    };
    for (const [files, targets, opens] of [
      [{ Makefile }, undefined, { docs: false, tool: false, 'small.elf': true, default: true }],
      [{ Makefile: docs + Makefile.replace(docs, '') }, undefined, { default: false, 'm.elf': true }],
      [{ Makefile }, declared, { small: true, docs: false }],
      [{ 'CMakeLists.txt': lists }, undefined, { tool: false, m: true }],
      [
        { 'package.json': { scripts: { docs: writes, build: writes } } },
        undefined,
        { docs: false, build: true },
      ],
    ]) {
      const module = project(t, { ...sources, ...files }, targets);
      for (const [target, isProduct] of Object.entries(opens)) {
        await module.build(target);
        assert.match(
          await module.tryGate(),
          isProduct ? /^open$/ : /not known to make the module's product/,
          target,
        );
      }
    }
  },
);

test('a header beside the project counts, also with no repository around both', C, async (t) => {
  const files = { ...rule('cc -I../../../sdk'), 'main.c': `#include "n.h"\n${RETURNS_N}` };
  const module = project(t, { ...files, '../../../sdk/n.h': '#define N 1\n' }, undefined, 'fw');
  await module.build();
  module.write({ '../../../sdk/n.h': '#error broken\n' });
  assert.match(await module.tryGate(), /stale: \S+sdk.n\.h/);
});

test('a source that a rule touches, or that artifacts match, stays a source', C, async (t) => {
  const files = {
    Makefile: `${rule('cc -DN=1').Makefile}main.c: n.h\n\ttouch $@\n`,
    'n.h': '',
    'main.c': RETURNS_N,
  };
  for (const targets of [undefined, { default: { command: 'make', artifacts: 'm*' } }]) {
    const module = project(t, files, targets);
    const { build_id } = await module.build();
    module.write({ 'main.c': 'int main(void) { return 2; }\n' });
    assert.equal(await module.answer(), 2);
    assert.match(await module.tryGate(build_id), /stale: \S+main\.c/);
  }
});

test(
  "CMake's cache keeps no old default, but does keep what a person set",
  needs('cmake', 'make', 'cc'),
  async (t) => {
    const lists = (value, more = '') => ({
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)\nproject(m C)\nset(N ${value} CACHE STRING "")\n${more}\nadd_executable(m main.c)\ntarget_compile_definitions(m PRIVATE N=\${N})\n`,
    });
    const module = project(t, { ...lists(1), 'main.c': RETURNS_N });
    assert.equal(await module.answer(), 1);
    module.write(lists(2, 'oops()'));
    assert.match(await module.answer(), /oops/);
    module.write(lists(3));
    assert.equal(await module.answer(), 3);
    execFileSync('cmake', ['-DN=7', 'build'], { cwd: join(module.dir, 'modules/m') });
    for (const value of [4, 5]) {
      module.write(lists(value));
      assert.equal(await module.answer(), 7);
    }
  },
);

test('what an npm package imports from outside its folder counts', needs('npm'), async (t) => {
  const outside = { '../../shared/a.js': "require('./b');", '../../shared/b.js': '', '../lib/index.js': '' };
  const module = project(t, {
    'package.json': { scripts: { build: 'node make.js' }, dependencies: { lib: '*' } },
    'make.js': "require('../../shared/a'); require('lib'); require('fs').writeFileSync('out.txt', '');",
    '../../node_modules/.keep': '',
    ...outside,
  });
  symlinkSync('../modules/lib', join(module.dir, 'node_modules/lib'));
  await module.build();
  for (const [name, text] of Object.entries(outside)) {
    assert.equal(await module.tryGate(), 'open');
    module.write({ [name]: 'broken(' });
    assert.ok((await module.tryGate()).includes(`stale: ${join(module.dir, 'modules/m', name)}`), name);
    module.write({ [name]: text });
  }
});

test('a repeated request does not get the result of a job that read an older header', C, async (t) => {
  const Makefile = `${rule('cc -I../../inc').Makefile}\ttouch ../../compiled; while test -e ../../hold; do sleep 0.02; done\n`;
  const files = { Makefile, 'main.c': `#include "n.h"\n${RETURNS_N}`, '../../hold': '' };
  const module = project(t, { ...files, '../../inc/n.h': '#define N 1\n' });
  await module.call('start_module_build', { module_name: 'm', async_execution: true });
  await eventually(() => existsSync(join(module.dir, 'compiled')));
  module.write({ '../../inc/n.h': '#define N 2\n' });
  const repeat = module.answer();
  // This call shares the repeat's lane, so its answer shows that the repeat has found the first job.
  await module.call('build_status');
  rmSync(join(module.dir, 'hold'));
  assert.equal(await repeat, 2);
});

const linking = (sources) => ({ Makefile: `LIB = ../../lib\nm.elf: main.c ${sources}\n\tcc $^ -o $@\n` });
const GLOBBING = {
  'file(GLOB)': [
    'new.c',
    {
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)\nproject(m C)\nfile(GLOB S ../../lib/*.c)\nadd_executable(m main.c \${S})\n`,
    },
  ],
  'a wildcard behind a variable': ['new.c', linking('$(wildcard $(LIB)/*.c)')],
  'a wildcard that matched nothing': ['more/new.c', linking('$(wildcard ../../lib/more/*.c)')],
  find: ['deep/er/new.c', linking("$(shell find $(LIB) -name '*.c')")],
};
for (const [name, [added, files]] of Object.entries(GLOBBING))
  test(`a new file outside the module counts: ${name}`, needs('cmake', 'make', 'cc'), async (t) => {
    const module = project(t, {
      ...files,
      'main.c': 'int main(void) { return 0; }\n',
      '../../lib/old.c': '',
    });
    await module.build();
    module.write({ '../../lib/notes.txt': '' });
    assert.equal(await module.tryGate(), 'open');
    module.write({ [`../../lib/${added}`]: 'broken' });
    assert.match(await module.tryGate(), /stale: \S+lib/);
    assert.match(await module.answer(), /new\.c:1/);
  });
