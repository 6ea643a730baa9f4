import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { parseElf } from '../../src/formats/images/elf';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { nrf52840dk, realProject } from '../support/real-zephyr';
import { writeFiles } from '../support/sandbox';

const HELLO = { app: 'hello', board: 'qemu_cortex_m3' };
const loaded = (file) => Buffer.concat(parseElf(readFileSync(file)).segments.map(({ data }) => data));

test('real Zephyr: three boards build, and memory agrees with the linker', needsZephyr, async (t) => {
  const { server } = realProject(t);
  assert.equal((await server.call('doctor')).healthy, true);
  for (const board of ['qemu_cortex_m3', await nrf52840dk(server)]) {
    const { memory, artifacts, build_id } = await server.call('build', { app: 'hello', board });
    const { text } = await server.call('build_log', { build_id, contains: '%' });
    const printed = ['FLASH', 'RAM'].map((region) =>
      Number(new RegExp(`${region}: +(\\d+) B`).exec(text)[1]),
    );
    assert.deepEqual(
      memory.map(({ used }) => used),
      printed,
    );
    assert.ok(artifacts.every(existsSync));
  }
  const { artifact_path, memory } = await server.call('build', { app: 'hello', board: 'native_sim' });
  assert.match(execFileSync(artifact_path, ['-stop_at=0.05'], { encoding: 'utf8' }), /hello from native_sim/);
  const [text, data, bss] = execFileSync('size', [artifact_path], { encoding: 'utf8' })
    .split('\n')[1]
    .trim()
    .split(/\s+/)
    .map(Number);
  assert.deepEqual(
    memory.map(({ used }) => used),
    [text, data, bss],
  );
});

test('real Zephyr: after each change the image equals a pristine one', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const app = join(dir, 'apps/hello');
  let previous = Buffer.alloc(0);
  const check = (name, change, request = {}) =>
    t.test(name, async () => {
      change();
      const built = await server.call('build', { ...HELLO, ...request });
      assert.ok(built.success, built.error);
      const image = loaded(built.artifact_path);
      assert.ok(!image.equals(previous), 'the change had no effect');
      previous = loaded((await server.call('build', { ...HELLO, ...request, pristine: true })).artifact_path);
      assert.ok(image.equals(previous), 'the image is stale');
      assert.match((await server.call('build', { ...HELLO, ...request })).output, /^ninja: no work to do/);
    });
  const write = (files) => () => writeFiles(app, files);
  const remove = (name) => () => rmSync(join(app, name));

  writeFiles(app, { 'src/main.c.bak': 'int main(void) { return 0; }\n' });
  await check('an option', () => {}, { extra_args: '-DCONFIG_BOOT_BANNER=n' });
  await check('the option dropped', () => {});
  await check('a new overlay', write({ 'app.overlay': '&uart1 { status = "disabled"; };\n' }));
  await check('a new board .conf', write({ 'boards/qemu_cortex_m3.conf': 'CONFIG_MAIN_STACK_SIZE=2048\n' }));
  await check('a cache variable that follows an option', () => {
    const code = `set(STACK \${CONFIG_ISR_STACK_SIZE} CACHE STRING "")\ntarget_compile_definitions(app PRIVATE STACK=\${STACK})\n`;
    appendFileSync(join(app, 'CMakeLists.txt'), code);
    writeFiles(app, { 'src/main.c': 'int main(void) { return STACK; }\n' });
  });
  await check('that option edited', () =>
    appendFileSync(join(app, 'prj.conf'), 'CONFIG_ISR_STACK_SIZE=3072\n'),
  );
  await check('an older source moved into place', () =>
    renameSync(join(app, 'src/main.c.bak'), join(app, 'src/main.c')),
  );
  await check(
    'an overlay with a header',
    write({
      'app.overlay': '#include "pins.h"\n&uart1 { status = STATE; };\n',
      'pins.h': '#define STATE "okay"\n',
    }),
  );
  await check('that header edited', write({ 'pins.h': '#define STATE "disabled"\n' }));
  await check('the overlay removed', remove('app.overlay'));
  await check('the board .conf removed', remove('boards/qemu_cortex_m3.conf'));
});

test('real Zephyr: so it does after a change that neither CMake nor ninja sees', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const binding = (word) =>
    `description: A\ncompatible: zephyr,word\nproperties:\n  word: { type: string, default: ${word} }\n`;
  const kconfig = (word) => `config WORD\n\tstring "Word"\n\tdefault "${word}"\n`;
  const scenario = (word) => `tests:\n  words.all: { extra_args: SCENARIO=${word} }\n`;
  writeFiles(dir, {
    'apps/words/CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)
set(DTS_ROOT ${dir}/common)
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(words)
file(READ serial.txt SERIAL)
target_sources(app PRIVATE main.c ../../common/shared.c)
target_include_directories(app PRIVATE first second)
target_compile_definitions(app PRIVATE SERIAL="\${SERIAL}" SCENARIO="\${SCENARIO}")
`,
    'apps/words/main.c': `#include <zephyr/kernel.h>
#include <word.h>
extern const char shared[];
int main(void) { printk("%s %s", shared, CONFIG_WORD SERIAL SCENARIO HEADER DT_PROP(DT_PATH(word), word)); return 0; }
`,
    'apps/words/prj.conf': '',
    'apps/words/app.overlay': '/ { word { compatible = "zephyr,word"; }; };\n',
    'apps/words/Kconfig': 'rsource "../../common/Kconfig"\nsource "Kconfig.zephyr"\n',
    'apps/words/sample.yaml': scenario('old'),
    'apps/words/serial.txt': 'old',
    'apps/words/second/word.h': '#define HEADER "old"\n',
    'common/Kconfig': kconfig('old'),
    'common/dts/bindings/zephyr,word.yaml': binding('old'),
    'common/shared.c': 'const char shared[] = "old";\n',
    'common/shared.next': 'const char shared[] = "new_source";\n',
  });
  const build = () =>
    server.call('build', { app: 'words', board: 'qemu_cortex_m3', extra_args: '-T words.all' });
  const write = (files) => () => writeFiles(dir, files);
  await build();
  for (const [word, change] of Object.entries({
    new_default: write({ 'common/Kconfig': kconfig('new_default') }),
    new_binding: write({ 'common/dts/bindings/zephyr,word.yaml': binding('new_binding') }),
    new_scenario: write({ 'apps/words/sample.yaml': scenario('new_scenario') }),
    new_serial: write({ 'apps/words/serial.txt': 'new_serial' }),
    new_header: write({ 'apps/words/first/word.h': '#define HEADER "new_header"\n' }),
    new_source: () => renameSync(join(dir, 'common/shared.next'), join(dir, 'common/shared.c')),
  })) {
    await t.test(word, async () => {
      change();
      const built = await build();
      assert.ok(built.success, built.error);
      assert.ok(loaded(built.artifact_path).includes(word));
      assert.match((await build()).output, /^ninja: no work to do/);
    });
  }
});

test(
  "real Zephyr: a header that is only named like one of Zephyr's rebuilds nothing",
  needsZephyr,
  async (t) => {
    const { dir, server } = realProject(t);
    await server.call('build', HELLO);
    writeFiles(dir, { 'apps/hello/src/util.h': '' });
    assert.match((await server.call('build', HELLO)).output, /^ninja: no work to do/);
  },
);

test('real Zephyr: a new sysbuild file takes effect', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const request = { ...HELLO, sysbuild: true };
  const stack = async () => {
    const { artifact_path, error } = await server.call('build', request);
    assert.equal(artifact_path, join(dir, 'apps/hello/build/qemu_cortex_m3/hello/zephyr/zephyr.elf'), error);
    return (await server.call('build_config', { ...HELLO, symbol: 'MAIN_STACK_SIZE' })).symbols[0].value;
  };
  assert.equal(await stack(), '1536');
  writeFiles(dir, { 'apps/hello/sysbuild/hello.conf': 'CONFIG_MAIN_STACK_SIZE=2048\n' });
  assert.equal(await stack(), '2048');
  assert.doesNotMatch(
    (await server.call('build_log', { build_id: (await server.call('build', request)).build_id })).text,
    /Configuring done/,
  );
});

test('real Zephyr: warnings stand, and sizes and settings are traced', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const app = join(dir, 'apps/hello');
  const conf = join(app, 'prj.conf');
  const warnings = async () =>
    (await server.call('build', HELLO)).diagnostics
      .filter(({ file }) => file?.startsWith(app))
      .map(({ kind, line }) => [kind, line]);
  const config = (args) => server.call('build_config', { ...HELLO, ...args });

  await server.call('build', HELLO);
  writeFiles(app, {
    'prj.conf': 'CONFIG_MAIN_STACK_SIZE=2560\nCONFIG_LOG_BUFFER_SIZE=2048\n',
    'app.overlay': '&uart1 {\n\tstatus = "disabled";\n};\n',
  });
  appendFileSync(join(app, 'src/main.c'), 'static int spare;\n');
  const both = [
    ['kconfig_warning', 2],
    ['compile_warning', 14],
  ];
  assert.deepEqual(await warnings(), both);
  assert.deepEqual(await warnings(), both);

  const size = await server.call('build_size', { ...HELLO, top: 30 });
  assert.deepEqual(size.symbols[0], { name: 'z_main_stack', region: 'RAM', size: 2560, change: 1024 });
  const nm = /^CMAKE_NM:\w+=(.*)$/m.exec(
    readFileSync(join(dirname(size.artifact_path), '../CMakeCache.txt'), 'utf8'),
  )[1];
  const listed = execFileSync(nm, ['-S', '-t', 'd', size.artifact_path], { encoding: 'utf8' });
  for (const symbol of size.symbols)
    assert.match(listed, new RegExp(` 0*${symbol.size} \\w ${symbol.name}$`, 'm'));

  const { symbols } = await config({});
  assert.deepEqual(symbols[0], {
    name: 'CONFIG_MAIN_STACK_SIZE',
    value: '2560',
    set_by: 'assignment',
    file: conf,
    line: 1,
  });
  assert.deepEqual(
    [symbols[1].value, symbols[1].not_applied],
    [null, { value: '2048', file: conf, line: 2 }],
  );
  const [selected] = (await config({ symbol: 'CONFIG_CPU_CORTEX_M' })).symbols;
  assert.equal(selected.selected_by, 'CONFIG_CPU_CORTEX_M3');
  assert.match(readFileSync(selected.file, 'utf8').split('\n')[selected.line - 1], /select CPU_CORTEX_M\s*$/);
  assert.equal((await config({ symbol: 'log' })).symbols[0].value, 'n');
  for (const node of ['uart1', '&uart1', 'uart-1', '/soc/uart@4000d000']) {
    const [{ path, status, file, line }] = (await config({ node })).nodes;
    assert.deepEqual(
      [path, status, file, line],
      ['/soc/uart@4000d000', 'disabled', join(app, 'app.overlay'), 2],
    );
  }
  assert.equal((await config({ node: 'ti,stellaris-uart' })).nodes.length, 3);
});

test('real Zephyr: native_sim needs no toolchain setting', needsZephyr, async (t) => {
  const { dir, server } = realProject(t, {
    env: { ZEPHYR_TOOLCHAIN_VARIANT: undefined, CROSS_COMPILE: undefined },
  });
  const request = { app: 'hello', board: 'native_sim' };
  const { success, error } = await server.call('build', request);
  assert.ok(success, error);
  appendFileSync(join(dir, 'apps/hello/prj.conf'), 'CONFIG_LOG=y\n');
  assert.match(
    (await server.call('build_config', { ...request, symbol: 'LOG' })).message,
    /prj.conf has changed/,
  );
});

test(
  'real Zephyr: a rebuild leaves west out, and a gate sees what it read beside the app',
  needsZephyr,
  async (t) => {
    const { dir, server } = realProject(t);
    writeFiles(dir, {
      'bringup.yaml': 'gates: { design: build }',
      'lib/led.c': '#include "led.h"\n',
      'lib/led.h': '',
      'lib/new.h': '',
    });
    appendFileSync(join(dir, 'apps/hello/CMakeLists.txt'), 'target_sources(app PRIVATE ../../lib/led.c)\n');
    const { data } = await server.call('blueprint_start', {
      kind: 'pipeline',
      title: 'T',
      preset: 'minimal',
      app: 'hello',
    });
    const complete = ({ build_id }) =>
      server.call('pipeline_advance', { run_id: data.id, action: 'complete_phase', evidence: [build_id] });
    const first = await server.call('build', HELLO);
    writeFiles(dir, { 'lib/led.h': '#include "new.h"\n' });
    assert.match((await complete(first)).error, /stale: \S+lib\/led\.h changed/);

    const second = await server.call('build', HELLO);
    const { text } = await server.call('build_log', { build_id: second.build_id });
    assert.match(text, /^\$ \S*ninja\n.*led\.c/s);
    writeFiles(dir, { 'lib/new.h': 'broken' });
    assert.match((await complete(second)).error, /stale: \S+lib\/new\.h changed/);
    writeFiles(dir, { 'lib/new.h': '' });
    assert.equal((await complete(second)).success, true);
  },
);

const hasMcuboot = existsSync(join(ZEPHYR_WORKSPACE ?? '', 'bootloader/mcuboot'));

test('real Zephyr: MCUboot has its own settings, sizes and budget', {
  skip: needsZephyr.skip || (!hasMcuboot && 'the workspace has no MCUboot'),
}, async (t) => {
  const { dir, server } = realProject(t);
  const fragment = join(dir, 'apps/hello/sysbuild/mcuboot.conf');
  writeFiles(dir, {
    'apps/hello/sysbuild.conf':
      'SB_CONFIG_BOOTLOADER_MCUBOOT=y\nSB_CONFIG_MCUBOOT_MODE_OVERWRITE_ONLY=y\nSB_CONFIG_BOOT_SIGNATURE_TYPE_ECDSA_P256=y\n',
    'apps/hello/sysbuild/mcuboot.conf': 'CONFIG_MCUBOOT_DOWNGRADE_PREVENTION=y\n',
  });
  const build = { app: 'hello', board: await nrf52840dk(server) };
  const { code, error, memory } = await server.call('build', {
    ...build,
    sysbuild: true,
    budget: ['FLASH=90%', 'mcuboot:FLASH=1K'],
  });
  assert.equal(code, 'BUDGET_EXCEEDED', error);
  const flash = memory.filter(({ region }) => region === 'FLASH');
  assert.deepEqual(
    flash.map(({ image }) => image),
    ['hello', 'mcuboot'],
  );
  const size = await server.call('build_size', { ...build, image: 'mcuboot', by: 'file', top: 100 });
  assert.equal(size.memory[0].used, flash[1].used);
  assert.ok(size.files.some(({ file }) => file.endsWith('bootutil/src/loader.c')));

  const config = await server.call('build_config', { ...build, symbol: 'MCUBOOT_DOWNGRADE_PREVENTION' });
  assert.match(config.symbols[0].help, /^Prevent downgrades/);
  assert.deepEqual(
    [config.image, config.symbols.map(({ help, prompt, ...origin }) => origin)],
    [
      'mcuboot',
      [
        {
          name: 'CONFIG_MCUBOOT_DOWNGRADE_PREVENTION',
          value: 'y',
          set_by: 'assignment',
          file: fragment,
          line: 1,
        },
      ],
    ],
  );
  const [own] = (await server.call('build_config', { ...build, image: 'sysbuild' })).symbols;
  assert.deepEqual([own.name, own.value, own.line], ['SB_CONFIG_BOOTLOADER_MCUBOOT', 'y', 1]);
  const again = await server.call('build', { ...build, sysbuild: true });
  assert.doesNotMatch(
    (await server.call('build_log', { build_id: again.build_id })).text,
    /Configuring done|Building C/,
  );
});
