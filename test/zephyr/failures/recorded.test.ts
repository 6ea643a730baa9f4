import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { LogReader } from '../../../src/formats/diagnostics/log-reader';
import { rootCauseFirst } from '../../../src/formats/diagnostics/root-cause';
import { findProgram } from '../../../src/system/programs';
import { explainBuild } from '../../../src/zephyr/explain/build';
import { howToAdd } from '../../../src/zephyr/explain/manifest';
import { adviseRename } from '../../../src/zephyr/explain/renames';
import { filesUnder } from '../../../src/zephyr/folders/app-files';
import { fakeWorkspace } from '../../support/fake-zephyr';
import { rounds, seeded } from '../../support/fuzz';
import { needs } from '../../support/needs';
import { FIXTURES, tempFolder, writeFiles } from '../../support/sandbox';
import { CASES, filesOf } from './cases';
import { assertCause } from './check';
import { imageFiles, under, workspaceFiles } from './made-up-workspace';

const LOGS = join(FIXTURES, 'failures');
const APP = 'apps/app';
const BUILD = `${APP}/build/b`;
const ARM_GCC = 'arm-none-eabi-gcc';

const config = (...options) => ({ 'zephyr/.config': options.map((option) => `CONFIG_${option}\n`).join('') });
const ordinals = (rows) => ({
  'zephyr/include/generated/zephyr/devicetree_generated.h': rows.map((row) => ` *   ${row}\n`).join(''),
});
const compiled = (dir, sources) => ({
  'compile_commands.json': Object.entries(sources).map(([library, source]) => ({
    command: `cc -o CMakeFiles/${library}.dir/${basename(source)}.obj -c ${source}`,
    file: join(dir, source),
  })),
});

/** Runs the app's overlay through the real preprocessor, between a board's nodes and Zephyr's empty last file. */
function preprocess(dir, board = '') {
  writeFiles(dir, { 'zephyr/board.dts': `${board}\n`, 'zephyr/misc/empty_file.c': '' });
  const files = ['zephyr/board.dts', `${APP}/app.overlay`].flatMap((file) => ['-include', join(dir, file)]);
  const flags = ['-x', 'assembler-with-cpp', '-nostdinc', '-undef', '-E', `-I${dir}/zephyr/include`];
  return {
    'zephyr/zephyr.dts.pre': execFileSync('gcc', [...flags, ...files, join(dir, 'zephyr/misc/empty_file.c')]),
  };
}

/** Compiles the app's own main.c against a header of inline wrappers, as Zephyr's system calls are. */
function compileWith(dir, header, optimization) {
  const object = join(dir, BUILD, 'CMakeFiles/app.dir/main.c.obj');
  writeFiles(dir, {
    'zephyr/include/zephyr/kernel.h': header,
    [`${BUILD}/CMakeFiles/app.dir/main.c.obj`]: '',
  });
  const flags = ['-w', '-g', optimization, '-ffunction-sections', `-I${dir}/zephyr/include`, '-c'];
  execFileSync(ARM_GCC, [...flags, '-o', object, join(dir, APP, 'src/main.c')]);
  const tools = ['objdump', 'addr2line'].map(
    (tool) => `CMAKE_${tool.toUpperCase()}:FILEPATH=${findProgram(`arm-none-eabi-${tool}`)}\n`,
  );
  return { 'CMakeCache.txt': tools.join(''), ...compiled(dir, { app: `${APP}/src/main.c` }) };
}

/** Links a table of interrupts as Zephyr's first link does, from `{ library: [source, irq, handler, argument] }`. */
function linkInterrupts(dir, connections) {
  const cwd = writeFiles(join(dir, BUILD), { 'zephyr/zephyr_pre0.map': '' });
  const run = (tool, ...args) => execFileSync(`arm-none-eabi-${tool}`, args, { cwd });
  const archives = Object.entries(connections).map(([library, [source, irq, handler, argument]]) => {
    const functions = [handler, argument].filter(Boolean).map((name) => `void ${name}(void) {}`);
    const entry = `__attribute__((section(".intList"))) void *${library}[] = { (void *)${irq}, 0, ${handler}, ${argument ?? 0} };`;
    writeFileSync(join(cwd, 'part.c'), [...functions, entry].join('\n'));
    run('gcc', '-mthumb', '-c', '-o', `${basename(source)}.obj`, 'part.c');
    run('ar', 'rc', `lib${library}.a`, `${basename(source)}.obj`);
    return `lib${library}.a`;
  });
  run(
    'ld',
    '-e0',
    '-Map=zephyr/zephyr_pre0.map',
    '-o',
    'zephyr/zephyr_pre0.elf',
    '--whole-archive',
    ...archives,
  );
  return compiled(
    dir,
    Object.fromEntries(Object.entries(connections).map(([library, [source]]) => [library, source])),
  );
}

const initOrder = (dir, priority, library, source) => ({
  ...config('I2C_INIT_PRIORITY=50', 'SENSOR_INIT_PRIORITY=40'),
  ...ordinals(['126 /soc/i2c@40003000', '127 /soc/i2c@40003000/bme280@76']),
  ...compiled(dir, { [library]: source, i2c: 'zephyr/drivers/i2c/bus.c' }),
  'zephyr/zephyr.map':
    ` .z_init_POST_KERNEL_P_${priority}_SUB_00127_\n    0x0000529c  0x8 lib${library}.a(${basename(source)}.obj)\n` +
    ' .z_init_POST_KERNEL_P_50_SUB_00126_\n    0x000052a4  0x8 libi2c.a(bus.c.obj)\n',
});

const boardDir = (dir, board) => ({
  'CMakeCache.txt': `BOARD_DIR:PATH=${join(dir, 'zephyr/boards', board)}\n`,
});

/** For the logs that need more than the workspace: what else the build left in its folder, and the program that makes it. */
const LEFT_BEHIND = {
  'cmsis6-not-in-manifest': [() => config('CPU_CORTEX_M=y')],
  'driver-needs-module': [
    () => ({
      ...ordinals(['127 /imu']),
      'zephyr/zephyr.dts': '/ { imu: imu { compatible = "st,lsm6dso"; }; };',
    }),
  ],
  'random-without-rng': [
    (dir) =>
      compileWith(
        dir,
        'static inline void sys_rand_get(int *to) { z_impl_sys_rand_get(to); }\nstatic inline int sys_rand32_get(void) { int n; sys_rand_get(&n); return n; }\n',
        '-Os',
      ),
    ARM_GCC,
  ],
  'wrapper-not-inlined': [
    (dir) =>
      compileWith(
        dir,
        'typedef int size_t;\nstatic inline void k_thread_stack_space_get() { z_impl_k_thread_stack_space_get(); }\n',
        '-O0',
      ),
    ARM_GCC,
  ],
  'irq-taken-by-driver': [
    (dir) =>
      linkInterrupts(dir, {
        app: [`${APP}/src/main.c`, 6, 'on_edge'],
        clock: ['zephyr/drivers/clock.c', 1, 'on_tick'],
        gpio: ['zephyr/drivers/gpio/gpio_nrfx.c', 6, 'shared_isr', 'gpiote_handler'],
      }),
    ARM_GCC,
  ],
  'irq-out-of-range': [(dir) => linkInterrupts(dir, { app: [`${APP}/src/main.c`, 155, 'on_edge'] }), ARM_GCC],
  'sensor-before-its-bus': [(dir) => initOrder(dir, 40, 'sensor', 'zephyr/drivers/sensor/air.c')],
  'own-driver-too-early': [(dir) => initOrder(dir, 10, 'app', `${APP}/src/main.c`)],
  'board-bad-revision': [(dir) => boardDir(dir, 'nordic/nrf9160dk')],
  'board-no-revisions': [(dir) => boardDir(dir, 'qemu/cortex_m3')],
  'keymap-unknown-macro': [preprocess, 'gcc'],
  'macro-without-include': [preprocess, 'gcc'],
  'overlay-unclosed-brace': [preprocess, 'gcc'],
  'overlay-ends-without-semicolon': [preprocess, 'gcc'],
  'cell-too-many': [
    (dir) => preprocess(dir, '/ { gpio0: port { #gpio-cells = <2>; }; led0: led { }; };'),
    'gcc',
  ],
  'pins-without-sleep-state': [(dir) => preprocess(dir, '/ { soc { uart0: uart@40002000 { }; }; };'), 'gcc'],
};

function madeUpBuild(t, { without, sysbuild, board = 'b', ...failure }, leftBehind = () => ({})) {
  const { dir } = fakeWorkspace(t, { ...workspaceFiles(without), ...under(APP, filesOf(failure)) });
  const sources = sysbuild
    ? {
        '.': 'zephyr/share/sysbuild',
        app: APP,
        mcuboot: 'bootloader/mcuboot/boot/zephyr',
        blinker: 'zephyr/samples/basic/blinky',
      }
    : { '.': APP };
  for (const [image, source] of Object.entries(sources))
    writeFiles(join(dir, BUILD, image), imageFiles(dir, source, without));
  writeFiles(dir, { 'bootloader/mcuboot/boot/zephyr/Kconfig': 'source "Kconfig.zephyr"\n' });
  writeFiles(join(dir, BUILD), leftBehind(dir));
  const [manifestDir, app] = [join(dir, 'manifest'), join(dir, APP)];
  return {
    workspace: {
      dir,
      zephyrBase: join(dir, 'zephyr'),
      manifestDir,
      manifestFile: join(manifestDir, 'west.yml'),
    },
    west: join(dir, '.venv/bin/west'),
    app: { path: app },
    board,
    dir: join(dir, BUILD),
    appFiles: filesUnder(app),
    fragments: [],
  };
}

async function replay(name, build, { passed = false, spoil = (text) => text } = {}) {
  const text = readFileSync(join(LOGS, `${name}.log`), 'utf8').replaceAll(
    '/home/dev/ws',
    build.workspace.dir,
  );
  const log = new LogReader();
  for (const line of spoil(text).split('\n')) log.read(line);
  const fragments = [...text.matchAll(/^(?:Loaded|Merged) configuration '(.+(?<!\.config))'$/gm)].map(
    ([, file]) => file,
  );
  const findings = passed ? log.finish() : rootCauseFirst(log.finish(), log.tellingLines());
  return (await explainBuild(findings, { ...build, fragments, mapFile: log.mapFile })).diagnostics;
}

const recorded = readdirSync(LOGS).map((file) => basename(file, '.log'));

for (const [name, failure] of Object.entries(CASES).filter(([each]) => recorded.includes(each))) {
  const [leftBehind, ...programs] = LEFT_BEHIND[name] ?? [];
  test(`the recorded failure ${name} is led to its cause`, needs(...programs), async (t) => {
    const build = madeUpBuild(t, failure, leftBehind);
    assertCause(await replay(name, build), failure.is, build.app.path);
  });
}

const summary = (diagnostics, { app }) =>
  diagnostics
    .map(({ file = '', line, hint }) => `${file}:${line} ${hint}`.replaceAll(`${app.path}/`, ''))
    .join('\n');

const OVERRIDDEN = {
  files: {
    'prj.conf': [
      'MINIMAL_LIBC=y',
      'SHELL=y',
      'SERIAL=n',
      'LOG=y',
      'LOG_MODE_IMMEDIATE=y',
      'LOG_MODE_DEFERRED=y',
      'FPU=y',
    ]
      .map((option) => `CONFIG_${option}\n`)
      .join(''),
  },
};
const overriddenValues = () =>
  config('SHELL=y', 'SERIAL=y', 'LOG=y', 'LOG_MODE_IMMEDIATE=n', 'LOG_MODE_DEFERRED=y');

test('an overridden option names the one that won, or what the board lacks', async (t) => {
  const build = madeUpBuild(t, OVERRIDDEN, overriddenValues);
  const told = summary(await replay('overridden', build, { passed: true }), build);
  assert.match(told, /^prj\.conf:3 CONFIG_SHELL selects it .*because of CONFIG_SHELL=y at prj\.conf:2/m);
  assert.match(told, /^prj\.conf:5 CONFIG_LOG_MODE_DEFERRED won, set at prj\.conf:6/m);
  assert.match(told, /^prj\.conf:7 It needs CPU_HAS_FPU, and no option was found/m);
});

test("a build that passed keeps its warnings' answers until its configuration changes", async (t) => {
  const build = madeUpBuild(t, OVERRIDDEN, overriddenValues);
  const first = await replay('overridden', build, { passed: true });
  writeFiles(build.workspace.dir, { 'zephyr/Kconfig.zephyr': '' });
  assert.equal(JSON.stringify(await replay('overridden', build, { passed: true })), JSON.stringify(first));
  writeFiles(build.dir, overriddenValues());
  assert.doesNotMatch(summary(await replay('overridden', build, { passed: true }), build), /selects it/);
});

test('the warnings that the last release stored, with no facts, are still explained', async (t) => {
  const build = madeUpBuild(t, OVERRIDDEN, overriddenValues);
  const message = "SERIAL was assigned the value 'n' but got the value 'y'.";
  const stored = { severity: 'warning', kind: 'kconfig_warning', message, places: [], subject: 'SERIAL' };
  const { diagnostics } = await explainBuild([stored], build);
  assert.match(summary(diagnostics, build), /^prj\.conf:3 CONFIG_SHELL selects it/m);
});

test("another image's warning stays in that image's file, and what sysbuild overrules is told", async (t) => {
  const key = (file) => `CONFIG_MCUBOOT_SIGNATURE_KEY_FILE="${file}"\n`;
  const files = { ...CASES['mcuboot-without-mbedtls'].files, 'prj.conf': key('own.pem') };
  const forced = () => ({
    'app/zephyr/.config': key('root.pem'),
    'app/zephyr/.config.sysbuild': key('root.pem'),
  });
  const build = madeUpBuild(t, { sysbuild: true, files }, forced);
  const diagnostics = await replay('sysbuild-overrules', build, { passed: true });
  const { file, line, image } = diagnostics.find(({ message }) =>
    message.includes('default MCUboot signing key'),
  );
  const lists = join(build.workspace.dir, 'bootloader/mcuboot/boot/zephyr/CMakeLists.txt');
  assert.deepEqual([file, line, image], [lists, 377, 'mcuboot']);
  assert.match(summary(diagnostics, build), /^prj\.conf:1 Sysbuild sets it/m);
});

test('a module that is there but lacks a file is not taken for another that is missing', async (t) => {
  const build = madeUpBuild(t, { ...CASES['hal-not-in-manifest'], without: [] });
  const [{ message, hint }] = await replay('hal-not-in-manifest', build);
  assert.match(`${message} ${hint}`, /No such file.* The module hal_stm32 lacks this file.*west update/);
});

test("a header of the user's is not taken for a module's", async (t) => {
  const build = madeUpBuild(t, { files: { 'inc/lvgl_glue/pins.h': '' } });
  writeFiles(build.workspace.dir, { 'zephyr/modules/lvgl/config.h': '' });
  const hintFor = async (subject) => {
    const places = [{ file: 'src/main.c', line: 1 }];
    const finding = {
      severity: 'error',
      kind: 'compile',
      problem: 'missing_header',
      subject,
      message: '',
      places,
    };
    return (await explainBuild([finding], build)).diagnostics[0].hint;
  };
  assert.equal(
    await hintFor('lvgl_glue/pins.h'),
    'Add target_include_directories(app PRIVATE inc) to CMakeLists.txt.',
  );
  assert.deepEqual([await hintFor('config.h'), await hintFor('st_sensor.h')], [undefined, undefined]);
});

test('a name that was dropped together with others is not said to be replaced by one of them', (t) => {
  const dir = tempFolder(t, {
    'doc/releases/release-notes-4.1.rst': '* Other news. Removed ``OLD_A``, ``OLD_B`` and ``OLD_C``.\n',
  });
  assert.match(
    adviseRename('OLD_A', (name) => name === 'OLD_C', dir),
    /^This Zephyr no longer has it\. .*4\.1\.rst:1 says: "Removed OLD_A, OLD_B and OLD_C\."$/,
  );
});

test('an option that is gone leads to the migration guide, also one that it does not name', async (t) => {
  const build = madeUpBuild(t, {});
  writeFiles(build.workspace.zephyrBase, {
    VERSION: 'VERSION_MAJOR = 4\nVERSION_MINOR = 1\n',
    'doc/releases/migration-guide-4.1.rst': '* ``OLD_RADIO`` is renamed to ``BT``.\n',
    'doc/releases/migration-guide-4.2.rst': '',
  });
  const hintFor = async (subject) => {
    const places = [{ file: 'prj.conf', line: 1 }];
    const finding = {
      severity: 'error',
      kind: 'kconfig',
      problem: 'undefined_symbol',
      subject,
      message: '',
      places,
    };
    return (await explainBuild([finding], build)).diagnostics[0].hint;
  };
  assert.match(await hintFor('OLD_RADIO'), /^Use CONFIG_BT\. \S+guide-4\.1\.rst:1 says/);
  assert.match(await hintFor('NEVER_NAMED'), /see \S+migration-guide-4\.1\.rst/);
});

test('damaged logs and build files are explained without an exception', async (t) => {
  const { pick, mutate } = seeded();
  const build = madeUpBuild(t, CASES['keymap-unknown-macro']);
  const spoil = (text) => mutate(text, ['\n', '(', '*', "'", '{', '$(', '/']).toString();
  for (let round = 0; round < rounds(100); round++) {
    const name = pick(recorded.filter((each) => !/^(board|README)/.test(each)));
    const overlay = join(build.app.path, 'app.overlay');
    writeFiles(build.dir, {
      'zephyr/zephyr.dts.pre': spoil(`# 1 "${overlay}"\n/ { a = <(1 + X)>; };\n`),
      'zephyr/zephyr_pre0.elf': '\x7fELF',
    });
    assert.ok((await replay(name, build, { spoil })).length > 0);
  }
});

test('how to add a module depends on how the manifest leaves it out', (t) => {
  const dir = tempFolder(t);
  const manifestFile = join(dir, 'app/west.yml');
  const advice = (zephyrEntry, { project = {}, ...workspace } = {}) => {
    writeFiles(dir, { 'app/west.yml': `manifest:\n  projects:\n    - name: zephyr\n${zephyrEntry}` });
    const all = { dir, zephyrBase: join(dir, 'zephyr'), manifestFile, ...workspace };
    return howToAdd({ name: 'lvgl', path: 'modules/lvgl', ...project }, all).advice.replace(
      manifestFile,
      'west.yml',
    );
  };
  const importing = (filter) => `      import:\n        ${filter}\n`;
  const filtering = (filter) => `Run west config manifest.project-filter -- '${filter}', then west update.`;
  assert.equal(
    advice(importing('name-allowlist: [cmsis]')),
    'Add lvgl to name-allowlist at west.yml:5, and run west update.',
  );
  assert.equal(
    advice(importing('path-blocklist: modules/lvgl')),
    'Remove modules/lvgl from path-blocklist at west.yml:5, and run west update.',
  );
  assert.equal(advice(importing('name-allowlist: [lvgl]')), 'Run west update.');
  assert.equal(advice('      import: true\n', { project: { isOptional: true } }), filtering('+lvgl'));
  assert.equal(
    advice('      import: true\n', { projectFilter: '-.*,+cmsis' }),
    filtering('-.*,+cmsis,+lvgl'),
  );
  assert.equal(advice('', { manifestFile: join(dir, 'zephyr/west.yml') }), 'Run west update lvgl.');
});
