import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, pathFolders } from '../../src/system/programs';
import { needs, unless } from '../support/needs';
import { ROOT, tempFolder } from '../support/sandbox';
import { MAIN_C, moduleProject } from './project';

const BROKEN_C = 'int main(void)\n{\n\treturn missing;\n}\n';
const where = ({ diagnostics: [first] }) => [first.file, first.line];

const MAKEFILE = `OUT := out
all: $(OUT)/fw.hex
$(OUT)/fw.elf: main.o
\tmkdir -p $(OUT) && $(CC) -o $@ $^
%.hex: %.elf
\techo :00000001FF > $@
clean:
\trm -rf $(OUT) main.o
.PHONY: all clean
`;

test('make: outputs are listed also when someone else built them', needs('make', 'cc'), async (t) => {
  const module = moduleProject(t, { Makefile: MAKEFILE, 'main.c': MAIN_C });
  const outputs = module.paths('out/fw.hex', 'out/fw.elf');
  execFileSync('make', { cwd: module.dir });
  assert.deepEqual((await module.build()).artifacts_produced, outputs);
  assert.match(await module.log(), /Remaking everything, since it is not known how/);
  const builtAt = statSync(outputs[1]).mtimeMs;

  const idle = await module.build();
  assert.deepEqual(
    [idle.status, idle.artifacts_produced, idle.artifact_path],
    ['succeeded', outputs, outputs[1]],
  );
  assert.equal(statSync(outputs[1]).mtimeMs, builtAt);
  assert.deepEqual((await module.build({ build_target: 'out/fw.elf' })).artifacts_produced, [outputs[1]]);

  module.write({ 'out/leftover': '' });
  assert.deepEqual((await module.build({ clean_build: true })).artifacts_produced, outputs);
  assert.equal(existsSync(join(module.dir, 'out/leftover')), false);
  for (const build_target of ['nope', 'main.c'])
    assert.equal((await module.build({ build_target })).code, 'BUILD_CONFIG_INVALID');
});

test(
  'make: what a sub-make wrote is remembered, until the Makefile changes',
  needs('make', 'cc'),
  async (t) => {
    const module = moduleProject(t, {
      Makefile: 'all:\n\t$(MAKE) -C src one\n',
      'src/one.c': MAIN_C,
      'src/two.c': BROKEN_C,
    });
    for (const _ of [1, 2])
      assert.deepEqual((await module.build()).artifacts_produced, module.paths('src/one'));
    await module.build({ clean_build: true });
    assert.match(await module.log(), /--always-make.*one\.c/s);

    module.write({ Makefile: 'all:\n\t$(MAKE) -C src two\n' });
    assert.deepEqual(where(await module.build()), [...module.paths('src/two.c'), 3]);
    module.write({ 'src/two.c': MAIN_C });
    assert.deepEqual((await module.build()).artifacts_produced, module.paths('src/two'));
  },
);

test("make: outputs of make's built-in rules are listed too", needs('make', 'cc'), async (t) => {
  const Makefile = 'all: one two\ntwo: two.o\n';
  const module = moduleProject(t, { Makefile, 'one.c': MAIN_C, 'two.c': MAIN_C });
  assert.equal(spawnSync('make', { cwd: module.dir }).status, 0);
  assert.deepEqual((await module.build()).artifacts_produced, module.paths('one', 'two'));
});

const DECLARED = {
  'bringup.json': {
    modules: { demo: { targets: { default: { command: 'make -j2', artifacts: ['app'] } } } },
  },
};

for (const [kind, others] of Object.entries({ make: {}, 'a declared make': DECLARED })) {
  test(`${kind}: a change that no rule names is built all the same`, needs('make', 'cc'), async (t) => {
    const rules = 'app: $(patsubst %.c,%.o,$(wildcard *.c))\n\t$(CC) -o $@ $^\n';
    const main = '#include "n.h"\nint more;\nint main(void) { return N + STEP + more; }\n';
    const files = {
      Makefile: `CFLAGS = -DSTEP=0 -fcommon\n${rules}`,
      'main.c': main,
      'n.h': '#define N 1\n',
      'README.md': '',
    };
    const module = moduleProject(t, { ...files, 'more.c': 'int more = 100;\n' }, { others });
    const exitCodeAfter = async (edits) => {
      await sleep(20);
      module.write(edits);
      return (await module.build()).success && spawnSync(join(module.dir, 'app')).status;
    };
    execFileSync('make', { cwd: module.dir });
    assert.equal(await exitCodeAfter({ 'n.h': '#define N 2\n' }), 102);
    assert.equal(await exitCodeAfter({ 'n.h': '#error broken\n' }), false);
    assert.equal(await exitCodeAfter({}), false);
    assert.equal(await exitCodeAfter({ 'n.h': '#define N 3\n' }), 103);
    assert.equal(await exitCodeAfter({ Makefile: files.Makefile.replace('STEP=0', 'STEP=10') }), 113);

    assert.equal(await exitCodeAfter({ 'more.c': 'int more = 200;\n', 'README.md': 'new' }), 213);
    assert.doesNotMatch(await module.log(), /Remaking|main\.c/);
    rmSync(join(module.dir, 'more.c'));
    assert.equal(await exitCodeAfter({}), 13);
  });
}

test('make: a failure names its cause', needs('make', 'cc'), async (t) => {
  const module = moduleProject(t, { 'main.c': BROKEN_C });
  const cases = [
    ['all:\n    cc main.c\n', 'Makefile', 2, /missing separator/],
    ['all:\n\tabsent-gcc main.c\n', 'Makefile', 2, /absent-gcc was not found/],
    ['REV := $(shell absent-git describe)\nall:\n\tcc main.c\n', 'main.c', 3, /missing/],
    ['all: gone.c\n', undefined, undefined, /No rule to make target 'gone.c'/],
  ];
  for (const [Makefile, file, line, cause] of cases) {
    module.write({ Makefile });
    const result = await module.build();
    assert.deepEqual(
      [result.code, result.status, result.artifacts_produced],
      ['BUILD_TOOL_ERROR', 'failed', []],
    );
    assert.deepEqual(where(result), [file && join(module.dir, file), line]);
    assert.match(result.error, cause);
  }
});

test(
  'make: sub-makes give their outputs and warnings, with nothing to do too',
  needs('make', 'cc'),
  async (t) => {
    const inner = 'app: main.c\n\t$(CC) -Wall -o $@ $<\n';
    const module = moduleProject(t, {
      Makefile: 'all:\n\t$(MAKE) -C a\n\t$(MAKE) -C b app\n',
      'a/Makefile': inner,
      'a/main.c': `static int unused;\n${MAIN_C}`,
      'b/Makefile': `selftest:\n\ttouch $@\n${inner}`,
      'b/main.c': MAIN_C,
    });
    execFileSync('make', ['-C', 'b', 'selftest', 'app'], { cwd: module.dir });
    for (const edit of [{}, {}, { 'b/main.c': `\n${MAIN_C}` }]) {
      module.write(edit);
      const built = await module.build();
      assert.deepEqual(built.artifacts_produced.sort(), module.paths('a/app', 'b/app'));
      assert.deepEqual([built.diagnostics.length, ...where(built)], [1, ...module.paths('a/main.c'), 1]);
    }
    module.write({ 'a/main.c': MAIN_C });
    assert.deepEqual((await module.build()).diagnostics, []);
  },
);

test('make: an older source that was moved into place is built', needs('make', 'cc'), async (t) => {
  const module = moduleProject(t, { Makefile: MAKEFILE, 'main.c': MAIN_C, 'older.c': BROKEN_C });
  await module.build();
  await sleep(20);
  renameSync(...module.paths('older.c', 'main.c'));
  module.write({ 'vendor.y': '' });
  utimesSync(join(module.dir, 'vendor.y'), 1, 1);
  assert.deepEqual(where(await module.build()), [...module.paths('main.c'), 3]);
  assert.equal(statSync(join(module.dir, 'vendor.y')).mtimeMs, 1000);
});

test(
  'CMake: a preset, a copied folder, and a target outside all',
  needs('cmake', 'make', 'cc'),
  async (t) => {
    const preset = { name: 'board', generator: 'Unix Makefiles', inherits: 'base' };
    const module = moduleProject(t, {
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.21)
project(demo C)
add_executable(\${NAME} main.c)
add_executable(extra EXCLUDE_FROM_ALL main.c)
`,
      'CMakePresets.json': {
        version: 3,
        configurePresets: [{ name: 'base', hidden: true, toolchainFile: 'board.cmake' }, preset],
      },
      'board.cmake': 'set(NAME crossed)\n',
      'main.c': MAIN_C,
    });
    await module.build({ build_target: 'extra' });
    assert.deepEqual((await module.build()).artifacts_produced, module.paths('build/crossed'));
    const copy = join(module.root, 'modules/copy');
    cpSync(module.dir, copy, { recursive: true });
    assert.equal((await module.build({ module_name: 'copy' })).artifact_path, join(copy, 'build/crossed'));
  },
);

test(
  'CMake: presets bring their includes, folder and environment',
  needs('cmake', 'make', 'cc'),
  async (t) => {
    const preset = (name, more = {}) => ({ name, inherits: 'base', binaryDir: `out/${name}`, ...more });
    const module = moduleProject(t, {
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.23)
project(demo NONE)
add_custom_target(show ALL COMMAND sh -c "echo \${NAME} $SIDE > shown.txt" VERBATIM)
`,
      'CMakePresets.json': {
        version: 4,
        include: ['cmake/base.json'],
        configurePresets: [
          preset('never', { condition: { type: 'const', value: false } }),
          preset('left'),
          preset('right'),
        ],
        buildPresets: [
          { name: 'right', configurePreset: 'right', environment: { SIDE: 'of the build preset' } },
        ],
      },
      'cmake/base.json': {
        version: 4,
        configurePresets: [
          {
            name: 'base',
            hidden: true,
            toolchainFile: 'board.cmake',
            environment: { SIDE: `of \${presetName}` },
          },
        ],
      },
      'board.cmake': 'set(NAME crossed)\n',
    });
    const shown = async (build_target) => {
      const { artifacts_produced, error } = await module.build({ build_target });
      assert.equal(artifacts_produced.length, 1, error);
      return [relative(module.dir, artifacts_produced[0]), readFileSync(artifacts_produced[0], 'utf8')];
    };
    execFileSync('cmake', ['-B', 'out/left'], { cwd: module.dir });
    assert.deepEqual(await shown('default'), ['out/left/shown.txt', 'crossed of left\n']);
    assert.deepEqual(await shown('right'), ['out/right/shown.txt', 'crossed of the build preset\n']);
    module.write({ 'cmake/base.json': '{' });
    assert.match((await module.build()).error, /presets/);
  },
);

test('make: finding the outputs runs no recipe, not even a catch-all', needs('make'), async (t) => {
  const Makefile = 'out.txt: ; echo made > $@\n-include absent.mk\n%::\n\t+echo $@ >> caught.log\n';
  const module = moduleProject(t, { Makefile });
  const caught = () => readFileSync(join(module.dir, 'caught.log'), 'utf8');
  execFileSync('make', { cwd: module.dir });
  const byHand = caught();
  assert.equal((await module.build()).artifacts_produced[0], join(module.dir, 'out.txt'));
  assert.equal(caught(), byHand.repeat(2));
});

test("cargo: cleaning a member keeps the other members' programs", needs('cargo', 'cc'), async (t) => {
  const member = (name) => ({
    [`modules/${name}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "0.1.0"\n`,
    [`modules/${name}/src/main.rs`]: 'fn main() {}\n',
  });
  const others = {
    'Cargo.toml': '[workspace]\nmembers = ["modules/*"]\n',
    ...member('demo'),
    ...member('other'),
  };
  const module = moduleProject(
    t,
    {},
    { env: { CARGO_NET_OFFLINE: 'true', CARGO_TARGET_DIR: undefined }, others },
  );
  const { artifact_path } = await module.build({ module_name: 'other' });
  await module.build();
  assert.equal(
    (await module.build({ clean_build: true })).artifact_path,
    join(module.root, 'target/debug/demo'),
  );
  assert.match(await module.log(), /Compiling demo/);
  assert.ok(existsSync(artifact_path));
});

test('npm: a rewritten main file is the output', needs('npm'), async (t) => {
  const scripts = { build: "node -e \"fs.writeFileSync('lib/index.js', 'new')\"" };
  const module = moduleProject(t, {
    'package.json': { main: 'lib/index.js', scripts },
    'lib/index.js': 'old',
  });
  assert.deepEqual((await module.build()).artifacts_produced, module.paths('lib/index.js'));
});

test('CMake: targets, outputs, cleaning and errors', needs('cmake', 'make', 'cc'), async (t) => {
  const lists = `cmake_minimum_required(VERSION 3.16)
project(demo C)
add_library(util util.c)
add_executable(app main.c)
add_custom_command(TARGET app POST_BUILD COMMAND \${CMAKE_COMMAND} -E touch app.bin)
`;
  const module = moduleProject(t, { 'CMakeLists.txt': lists, 'main.c': MAIN_C, 'util.c': 'int util;\n' });
  assert.deepEqual((await module.call('list_modules')).modules[0].targets, ['default', 'util', 'app']);
  assert.deepEqual(
    (await module.build({ build_target: 'util' })).artifacts_produced,
    module.paths('build/libutil.a'),
  );
  for (const clean_build of [false, false, true]) {
    const { artifacts_produced, artifact_path } = await module.build({ clean_build });
    assert.deepEqual(
      artifacts_produced.sort(),
      module.paths('build/app', 'build/app.bin', 'build/libutil.a'),
    );
    assert.equal(artifact_path, join(module.dir, 'build/app'));
  }
  assert.match(await module.log(), /Building C object.*util/);
  assert.match((await module.build({ build_target: 'ap' })).error, /no target "ap". Did you mean app/);

  module.write({ 'main.c': BROKEN_C });
  assert.deepEqual(where(await module.build()), [...module.paths('main.c'), 3]);
  module.write({ 'CMakeLists.txt': `${lists}no_such_command()\n` });
  assert.deepEqual(where(await module.build()), [...module.paths('CMakeLists.txt'), 6]);
});

test('npm: an incremental tsc build', needs('npm'), async (t) => {
  const tsc = JSON.stringify(join(ROOT, 'node_modules/typescript/bin/tsc'));
  const module = moduleProject(t, {
    'package.json': { name: 'demo', scripts: { build: `node ${tsc}`, 'build:docs': 'node -e 0' } },
    'tsconfig.json': {
      compilerOptions: { outDir: 'dist', rootDir: 'src', incremental: true, lib: ['es5'], types: [] },
    },
    'src/index.ts': 'export const one: number = 1;\n',
  });
  assert.deepEqual((await module.call('list_modules')).modules[0].targets, [
    'default',
    'build',
    'build:docs',
  ]);
  const [output] = module.paths('dist/index.js');
  for (const _ of [1, 2]) assert.deepEqual((await module.build()).artifacts_produced, [output]);
  module.write({ 'dist/index.js': 'spoilt' });
  await module.build({ clean_build: true });
  assert.match(readFileSync(output, 'utf8'), /one = 1/);

  module.write({ 'src/index.ts': '\nexport const one: number = "1";\n' });
  const failed = await module.build();
  assert.deepEqual(where(failed), [...module.paths('src/index.ts'), 2]);
  assert.match(failed.error, /TS2322/);
});

test('cargo: outputs, warnings and errors', needs('cargo', 'cc'), async (t) => {
  const files = {
    'Cargo.toml': '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/main.rs': 'fn main() {\n    let unused = 1;\n}\n',
  };
  const module = moduleProject(t, files, { env: { CARGO_NET_OFFLINE: 'true', CARGO_TARGET_DIR: undefined } });
  for (const clean_build of [false, false, true]) {
    const built = await module.build({ clean_build });
    assert.deepEqual(built.artifacts_produced, module.paths('target/debug/demo'));
    assert.deepEqual(
      [built.diagnostics.length, built.diagnostics[0].severity, built.diagnostics[0].line],
      [1, 'warning', 2],
    );
  }
  assert.match(await module.log(), /cargo clean.*Compiling/s);
  assert.doesNotMatch(await module.log(), /compiler-artifact|cargo build.*cargo build/s);
  assert.equal(
    (await module.build({ build_target: 'release' })).artifact_path,
    join(module.dir, 'target/release/demo'),
  );

  module.write({ 'src/main.rs': 'fn main() {\n    let _byte: u8 = "a";\n}\n' });
  const { diagnostics } = await module.build();
  assert.deepEqual(diagnostics, [
    {
      severity: 'error',
      kind: 'compile',
      message: 'mismatched types [E0308]',
      file: join(module.dir, 'src/main.rs'),
      line: 2,
      column: 21,
      hint: 'expected `u8`, found `&str`',
    },
  ]);
});

const canBuildWheels = pathFolders().some((folder) => {
  const python = findProgram('python3', [folder]);
  return python && spawnSync(python, ['-c', 'import build.__main__, setuptools, wheel']).status === 0;
});

test(
  'Python: a wheel, with no network',
  unless(!canBuildWheels && 'python3-build is not installed'),
  async (t) => {
    const pyproject = (backend) =>
      `[build-system]\nrequires = ["setuptools"]\nbuild-backend = "${backend}"\n[project]\nname = "demo"\nversion = "1.0"\n[tool.setuptools]\npy-modules = ["demo"]\n`;
    const files = {
      'pyproject.toml': pyproject('setuptools.build_meta'),
      'demo.py': '',
      'build.py': 'raise SystemExit(3)\n',
      'dist/demo-0.9-py3-none-any.whl': '',
    };
    const module = moduleProject(t, files, { env: { PIP_NO_INDEX: '1' } });
    const wheel = module.paths('dist/demo-1.0-py3-none-any.whl');
    assert.deepEqual((await module.build({ build_target: 'wheel' })).artifacts_produced, wheel);
    module.write({ 'build/lib/deleted.py': '' });
    await module.build();
    assert.equal(readFileSync(wheel[0]).includes('deleted.py'), false);
    assert.deepEqual((await module.build({ clean_build: true })).artifacts_produced, wheel);
    assert.equal(existsSync(join(module.dir, 'dist/demo-0.9-py3-none-any.whl')), false);

    module.write({ 'pyproject.toml': '[' });
    const { code, error } = await module.build();
    assert.equal(code, 'BUILD_TOOL_ERROR');
    assert.match(error, /Failed to parse.*pyproject\.toml/);
  },
);

test('Python: the isolated build comes first, as by hand, and its failure is the one that is told', async (t) => {
  const python3 = `#!/bin/sh
for word; do test -d "$word" && cd "$word"; done
case "$*" in
  *--version) ;;
  *--no-isolation) echo "ERROR the installed backend is too old"; exit 1;;
  *) test -e broken && echo "ERROR no such file" && exit 1; echo new > dist/demo-2.whl;;
esac\n`;
  const module = moduleProject(t, {
    'pyproject.toml': '',
    '.venv/bin/python3': python3,
    'dist/demo-1.whl': '',
  });
  const { artifacts_produced, diagnostics } = await module.build();
  assert.deepEqual([artifacts_produced, diagnostics], [module.paths('dist/demo-2.whl'), []]);
  module.write({ broken: '' });
  assert.match((await module.build()).error, /no such file/);
});

test('Docker: the command line, against a stand-in', async (t) => {
  const bin = tempFolder(t, { docker: '#!/bin/sh\necho "in $PWD: $*"\n' });
  const others = { 'packages/My.Host_API/Dockerfile': 'FROM scratch\n' };
  const { call, root } = moduleProject(t, {}, { env: { PATH: bin }, others });
  for (const [build_target, clean_build, flags] of [
    ['docker', false, ''],
    ['docker_image', true, ' --no-cache'],
  ]) {
    const built = await call('start_module_build', { module_name: 'My.Host_API', build_target, clean_build });
    assert.deepEqual(built.artifacts_produced, ['my-host-api:latest']);
    assert.equal(built.output, `in ${root}/packages/My.Host_API: build${flags} --tag my-host-api:latest .\n`);
  }
});

test('Docker: a stand-in for a client without an engine', async (t) => {
  const docker =
    '#!/bin/sh\necho "Cannot connect to the Docker daemon at unix:///absent.sock." >&2\nexit 1\n';
  const env = { PATH: tempFolder(t, { docker }) };
  const { code, diagnostics } = await moduleProject(t, { Dockerfile: 'FROM scratch\n' }, { env }).build();
  assert.equal(code, 'BUILD_TOOL_ERROR');
  assert.match(diagnostics[0].message, /absent\.sock/);
});

test('a missing tool is named', async (t) => {
  const module = moduleProject(
    t,
    { Makefile: 'all:\n', 'pyproject.toml': '' },
    { env: { PATH: tempFolder(t) } },
  );
  for (const [build_target, cause] of [
    ['default', /^make was not found/],
    ['wheel', /Install python3-build/],
  ]) {
    const { code, error } = await module.build({ build_target });
    assert.equal(code, 'BUILD_TOOL_ERROR');
    assert.match(error, cause);
  }
});
