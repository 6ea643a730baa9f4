// Changes that neither CMake nor ninja notices. The stand-in for west is used where Zephyr itself has to change.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { startServer } from '../support/client';
import { fakeWorkspace } from '../support/fake-zephyr';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { hasModule, nrf52840dk, realProject } from '../support/real-zephyr';
import { writeFiles } from '../support/sandbox';

const HELLO = { app: 'hello', board: 'qemu_cortex_m3' };

const git = (cwd, words) =>
  execFileSync('git', `-c user.name=T -c user.email=t@t ${words}`.split(' '), { cwd, stdio: 'pipe' });

/** Gives a function that makes a change, builds, and says what became of the folder. */
async function standIn(t, files = {}) {
  const { dir, script, calls } = fakeWorkspace(t, {
    'zephyr/dts/bindings/gpio/led.yaml': 'old',
    'zephyr/Kconfig.older': 'older',
    'zephyr/drivers/Kconfig': '',
    'zephyr/include/zephyr/kernel.h': '',
    'zephyr/tests/a/main.c': '',
    'hal/include/hal.h': '',
    'hal/zephyr/module.yml': 'old',
    'boot/prj.conf': '',
    'logo.bin': 'old',
    'dts/outer.dtsi': '/include/ "inner.dtsi"',
    'dts/inner.dtsi': '/ { key = /incbin/("key.bin"); };',
    'dts/key.bin': 'old',
    'older.overlay': '',
    'sdk/cc1': 'one',
    'sdk/libc.a': 'one',
    ...files,
  });
  writeFiles(dir, { 'sdk/gcc': `#!/bin/sh\necho ${dir}/sdk/cc1\n` });
  script({
    files: {
      'CMakeCache.txt': `ZEPHYR_BASE:PATH=${dir}/zephyr\nCMAKE_C_COMPILER:STRING=${dir}/sdk/gcc\nAPPLICATION_SOURCE_DIR:PATH=${dir}/boot\n`,
      'zephyr/zephyr.dts.pre': `/ { logo = /incbin/("${dir}/logo.bin"); }; /include/ "${dir}/dts/outer.dtsi"`,
      'build.ninja': `build build.ninja: RERUN_CMAKE | ${dir}/zephyr/drivers/Kconfig\n`,
      'zephyr_modules.txt': `"hal":"${dir}/hal":"${dir}/hal"\n`,
      'zephyr/zephyr.map': `LOAD app/libapp.a\nLOAD ${dir}/sdk/libc.a\n`,
    },
  });
  const server = startServer(t, dir);
  const folder = join(dir, 'apps/hello/build/qemu_cortex_m3');
  const after = async (change) => {
    if (existsSync(folder)) writeFiles(folder, { 'main.o': '', 'tfm/CMakeCache.txt': '' });
    if (typeof change === 'function') change();
    else writeFiles(dir, change);
    const { success, error } = await server.call('build', { ...HELLO, extra_args: '-DX=1' });
    assert.ok(success, error);
    const isConfigured = calls().at(-1).args.includes('-DX=1');
    assert.equal(existsSync(join(folder, 'tfm')), !isConfigured, "TF-M's cache");
    return !existsSync(join(folder, 'main.o')) ? 'emptied' : isConfigured ? 'configured' : 'reused';
  };
  await after({});
  return { dir, after };
}

test("a change in Zephyr's tree or a module configures anew, TF-M too", async (t) => {
  const { dir, after } = await standIn(t);
  const move = (from, to) => () => renameSync(join(dir, from), join(dir, to));
  for (const change of [
    { 'zephyr/dts/bindings/gpio/led.yaml': 'new' },
    { 'zephyr/dts/bindings/new/new.yaml': '' },
    { 'hal/zephyr/module.yml': 'new' },
    { 'logo.bin': 'new' },
    { 'dts/key.bin': 'new' },
    { 'boot/boards/qemu_cortex_m3.conf': '' },
    move('zephyr/Kconfig.older', 'zephyr/drivers/Kconfig'),
    move('older.overlay', 'hal/include/older.overlay'),
  ]) {
    assert.equal(await after(() => appendFileSync(join(dir, 'apps/hello/prj.conf'), '#\n')), 'configured');
    assert.equal(await after(change), 'configured', JSON.stringify(change) ?? String(change));
    assert.equal(await after({}), 'reused');
  }
  assert.equal(
    await after({ 'zephyr/tests/a/new.c': '', 'zephyr/.cache/x': '', 'hal/README.md': '' }),
    'reused',
  );
});

test('a compiler or a C library that is upgraded in place empties the folder', async (t) => {
  const { after } = await standIn(t);
  for (const file of ['sdk/cc1', 'sdk/libc.a', 'sdk/gcc']) {
    assert.equal(await after({ [file]: '#!/bin/sh\n' }), 'emptied', file);
    assert.equal(await after({}), 'reused');
  }
});

test(
  'real Zephyr: what CMake globs or reads beside the app outdates a build and its evidence',
  needsZephyr,
  async (t) => {
    const { dir, server } = realProject(t);
    const word = (name) =>
      `#include <zephyr/kernel.h>\nstatic int say(void) { printk("${name}"); return 0; }\nSYS_INIT(say, APPLICATION, 0);\n`;
    writeFiles(dir, {
      'bringup.yaml': 'gates: { design: build }',
      'lib/serial.conf': 'old_serial',
      'module/zephyr/module.yml': 'name: own\n',
      'module/first/README': '',
      'module/second/word.h': '#define WORD "old_header"\n',
      'older.h': '#define WORD "new_header"\n',
      'apps/hello/src/main.c':
        '#include <zephyr/kernel.h>\n#include <word.h>\nint main(void) { printk(SERIAL WORD); return 0; }\n',
    });
    appendFileSync(
      join(dir, 'apps/hello/CMakeLists.txt'),
      `set(TOP \${CMAKE_CURRENT_SOURCE_DIR}/../..)
file(GLOB shared \${TOP}/lib/*.c)
file(READ \${TOP}/lib/serial.conf SERIAL)
target_sources(app PRIVATE \${shared})
target_include_directories(app PRIVATE \${TOP}/module/first \${TOP}/module/second)
target_compile_definitions(app PRIVATE SERIAL="\${SERIAL}")
`,
    );
    const build = () =>
      server.call('build', { ...HELLO, extra_args: [`-DEXTRA_ZEPHYR_MODULES=${dir}/module`] });
    const { data } = await server.call('blueprint_start', {
      kind: 'pipeline',
      title: 'T',
      preset: 'minimal',
      app: 'hello',
    });
    const complete = ({ build_id }) =>
      server.call('pipeline_advance', { run_id: data.id, action: 'complete_phase', evidence: [build_id] });
    let built = await build();
    for (const [text, change] of Object.entries({
      new_source: () => writeFiles(dir, { 'lib/new.c': word('new_source') }),
      new_serial: () => writeFiles(dir, { 'lib/serial.conf': 'new_serial' }),
      new_header: () => renameSync(join(dir, 'older.h'), join(dir, 'module/first/word.h')),
    })) {
      change();
      assert.match((await complete(built)).error, /stale/, text);
      built = await build();
      assert.ok(built.success, built.error);
      assert.ok(readFileSync(built.artifact_path).includes(text), text);
      assert.match((await build()).output, /^ninja: no work to do/);
    }
    assert.equal((await complete(built)).success, true);
  },
);

test('real Zephyr: what no build tool watches reaches the image', needsZephyr, async (t) => {
  let { dir, server } = realProject(t);
  const app = join(dir, 'apps/hello');
  writeFiles(dir, {
    'common.cmake': `execute_process(COMMAND git describe --tags WORKING_DIRECTORY ${dir} OUTPUT_VARIABLE TAG OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND sh ${dir}/word.sh OUTPUT_VARIABLE WORD)
target_compile_definitions(app PRIVATE TEXT="\${TAG}\${WORD}$ENV{NETWORK}")
`,
    'word.sh': 'printf old_word',
    'seal.sh': 'printf old_seal >> $1',
    'boards/shields/own/Kconfig.shield': '',
    'boards/shields/own/own.overlay': '',
    '.gitignore': '*.bin',
    'apps/hello/logo.bin': 'old_logo',
    'apps/hello/src/main.c': `#include <zephyr/kernel.h>
int main(void) { printk(TEXT); __asm__(".incbin \\"${app}/logo.bin\\""); return 0; }
`,
  });
  const script = readFileSync(join(app, 'CMakeLists.txt'), 'utf8');
  writeFiles(app, {
    'CMakeLists.txt': `list(APPEND BOARD_ROOT ${dir})
set(SHIELD own)
set_property(GLOBAL APPEND PROPERTY extra_post_build_commands COMMAND sh ${dir}/seal.sh zephyr.elf)
${script}
include(../../common.cmake)
`,
  });
  for (const words of ['init', 'commit --allow-empty -m one', 'tag old_tag']) git(dir, words);
  const build = () => server.call('build', HELLO);
  assert.ifError((await build()).error);
  for (const [text, change] of Object.entries({
    new_word: () => writeFiles(dir, { 'word.sh': 'printf new_word' }),
    new_seal: () => writeFiles(dir, { 'seal.sh': 'printf new_seal >> $1' }),
    new_tag: () => ['commit --allow-empty -m two', 'tag new_tag'].map((words) => git(dir, words)),
    new_banner: () =>
      writeFiles(dir, { 'boards/shields/own/own.conf': 'CONFIG_BOOT_BANNER_STRING="new_banner"\n' }),
    new_logo: () => writeFiles(app, { 'logo.bin': 'new_logo' }),
    new_network: () => {
      server = startServer(t, dir, { env: { ZEPHYR_WORKSPACE, NETWORK: 'new_network' } });
    },
  }))
    await t.test(text, async () => {
      change();
      const { success, error, artifact_path } = await build();
      assert.ok(success, error);
      assert.ok(readFileSync(artifact_path).includes(text));
      assert.match((await build()).output, /^ninja: no work to do/);
    });
});

test(
  "real Zephyr: the app's version follows git, and other includes than cpp's are followed",
  needsZephyr,
  async (t) => {
    const { dir, server } = realProject(t);
    const app = join(dir, 'apps/hello');
    const release = (name) =>
      ['init', `commit --allow-empty -m ${name}`, `tag -am ${name} ${name}`].map((words) => git(dir, words));
    const word = (text) => writeFiles(app, { 'word.overlay': `/ { zephyr,user { word = "${text}"; }; };\n` });
    writeFiles(app, {
      VERSION: 'VERSION_MAJOR = 1\nVERSION_MINOR = 0\nPATCHLEVEL = 0\nVERSION_TWEAK = 0\nEXTRAVERSION =\n',
      'app.overlay': `/include/ "${app}/word.overlay"\n`,
      'src/main.c': `#include <zephyr/kernel.h>
#if __has_include(<zephyr/app_version.h>)
#include <zephyr/app_version.h>
#else
#include <app_version.h>
#endif
int main(void) { printk(STRINGIFY(APP_BUILD_VERSION) DT_PROP(DT_PATH(zephyr_user), word)); return 0; }
`,
    });
    word('first');
    release('old_tag');
    assert.ifError((await server.call('build', HELLO)).error);
    for (const [text, change] of Object.entries({ new_tag: release, old_word: word, new_word: word }))
      await t.test(text, async () => {
        change(text);
        const { error, artifact_path } = await server.call('build', HELLO);
        assert.ifError(error);
        assert.ok(readFileSync(artifact_path).includes(text));
        assert.match((await server.call('build', HELLO)).output, /^ninja: no work to do/);
      });
  },
);

test('real Zephyr: an edit by menuconfig is traced, and then kept as a fragment', needsZephyr, async (t) => {
  const { dir, server } = realProject(t);
  const { build_dir } = await server.call('build', HELLO);
  const symbol = async (name) => (await server.call('build_config', { ...HELLO, symbol: name })).symbols[0];
  const { file, line } = await symbol('NUM_IRQS');
  assert.match(readFileSync(file, 'utf8').split('\n')[line - 1], /default 43/);

  const config = join(build_dir, 'zephyr/.config');
  const edited = readFileSync(config, 'utf8')
    .replace('CONFIG_ISR_STACK_SIZE=2048', 'CONFIG_ISR_STACK_SIZE=3072')
    .replace('CONFIG_BOOT_BANNER=y', '# CONFIG_BOOT_BANNER is not set')
    .concat('CONFIG_ARCH_HAS_NOCACHE_MEMORY_SUPPORT=y\n');
  writeFileSync(config, edited);
  const traced = await symbol('ISR_STACK_SIZE');
  assert.deepEqual([traced.value, traced.set_by, traced.file], ['3072', 'menuconfig', config]);

  const [warning] = (await server.call('build', HELLO)).diagnostics;
  assert.match(warning.message, /CONFIG_ISR_STACK_SIZE=3072, CONFIG_BOOT_BANNER=n\.$/);
  assert.equal((await symbol('ISR_STACK_SIZE')).value, '2048');
  appendFileSync(join(dir, 'apps/hello/prj.conf'), readFileSync(warning.file));
  const { success, diagnostics } = await server.call('build', HELLO);
  assert.deepEqual([success, diagnostics.filter(({ kind }) => kind === 'kconfig_warning')], [true, []]);
  assert.deepEqual(
    [(await symbol('ISR_STACK_SIZE')).value, (await symbol('BOOT_BANNER')).value],
    ['3072', 'n'],
  );
});

test(
  'real Zephyr: a bootloader that is linked into the slot fails the build',
  hasModule('bootloader/mcuboot'),
  async (t) => {
    const { dir, server } = realProject(t);
    const overlay = join(dir, 'apps/hello/sysbuild/mcuboot.overlay');
    writeFiles(join(dir, 'apps/hello'), {
      'sysbuild.conf': 'SB_CONFIG_BOOTLOADER_MCUBOOT=y\nSB_CONFIG_BOOT_SIGNATURE_TYPE_ECDSA_P256=y\n',
      'sysbuild/mcuboot.conf': 'CONFIG_MINIMAL_LIBC=y\n',
      'sysbuild/mcuboot.overlay': '&uart0 { current-speed = <230400>; };\n',
    });
    const request = { app: 'hello', board: await nrf52840dk(server), sysbuild: true };
    const { code, artifact_path, diagnostics } = await server.call('build', request);
    assert.deepEqual([code, artifact_path, diagnostics[0].file], ['BUILD_FAILED', null, overlay]);
    assert.match(diagnostics[0].message, /linked for 0x0000C000 .* outside boot_partition/);
    assert.match(diagnostics[1].message, /hello .* and mcuboot .* overlap/);

    appendFileSync(overlay, /\/ \{.*/.exec(diagnostics[0].hint)[0]);
    const mended = await server.call('build', request);
    assert.ok(mended.success, mended.error);
  },
);
