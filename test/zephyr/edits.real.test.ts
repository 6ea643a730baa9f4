// A seeded series of edits. After each, bringup's image must be that of a pristine build by west alone.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { parseElf } from '../../src/formats/images/elf';
import { imagesOf } from '../../src/jobs/built/layout';
import { findWest, westEnvironment } from '../../src/zephyr/west';
import { findWorkspace } from '../../src/zephyr/workspace';
import { rounds, seeded } from '../support/fuzz';
import { needs, needsZephyr, ZEPHYR_WORKSPACE } from '../support/needs';
import { hasModule, nrf52840dk, realProject } from '../support/real-zephyr';
import { tempFolder, writeFiles } from '../support/sandbox';

/** Each is a source file of its own, so that no use of a symbol makes up for a missed one. */
const USES = {
  plain: 'CONFIG_MIX_PLAIN_SIZE',
  pasted: 'SIZE_OF(PASTED)',
  split: 'UTIL_CAT(UTIL_CAT(CON, FIG_MIX_SP), LIT_SIZE)',
  numbered: 'UTIL_CAT(CONFIG_MIX_SLOT_, UTIL_INC(1))',
  by_option: 'UTIL_CAT(CONFIG_MIX_, FROM_CMAKE)',
  enabled: 'IS_ENABLED(UTIL_CAT(CONFIG_MIX_, FLAG))',
  linked: '({ extern char mix_linked[]; (int)mix_linked; })',
  header: 'FROM_HEADER',
  property: 'DT_PROP_OR(DT_PATH(zephyr_user), level, 0)',
  present: 'DT_NODE_HAS_PROP(DT_PATH(zephyr_user), extra)',
  speed: 'DT_PROP(DT_CHOSEN(zephyr_console), current_speed)',
};
const NUMBERS = ['PLAIN_SIZE', 'PASTED_SIZE', 'SPLIT_SIZE', 'SLOT_2', 'OPTION_SIZE', 'LINKED_SIZE'];

const APP = {
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)
find_package(Zephyr REQUIRED HINTS $ENV{ZEPHYR_BASE})
project(mix)
target_sources(app PRIVATE main.c ${Object.keys(USES)
    .map((name) => `${name}.c`)
    .join(' ')})
target_compile_definitions(app PRIVATE FROM_CMAKE=OPTION_SIZE)
zephyr_linker_sources(SECTIONS mix.ld)
`,
  Kconfig: `${NUMBERS.map((name) => `config MIX_${name}\n\tint "${name}"\n\tdefault 1\n`).join('')}config MIX_FLAG\n\tbool "Flag"\nsource "Kconfig.zephyr"\n`,
  'mix.ld': 'mix_linked = CONFIG_MIX_LINKED_SIZE;\n',
  'main.c': `#include <zephyr/kernel.h>\nint main(void) {\n${Object.keys(USES)
    .map((name) => `\textern int ${name}(void);\n\tprintk("%d", ${name}());\n`)
    .join('')}\treturn 0;\n}\n`,
  ...Object.fromEntries(
    Object.entries(USES).map(([name, use]) => [
      `${name}.c`,
      `#include <zephyr/kernel.h>\n${name === 'header' ? '#include "mix.h"\n' : ''}#define SIZE_OF(part) CONFIG_MIX_##part##_SIZE\nint ${name}(void) { return ${use}; }\n`,
    ]),
  ),
};

/** What an edit may change, and to what. The first value is the one at the start; undefined leaves the setting out. */
const SETTINGS = {
  ...Object.fromEntries(NUMBERS.map((name) => [`CONFIG_MIX_${name}`, [undefined, 20, 300, 4000]])),
  CONFIG_MIX_FLAG: [undefined, 'y'],
  CONFIG_MAIN_STACK_SIZE: [undefined, 2048, 3072],
  CONFIG_HEAP_MEM_POOL_SIZE: [undefined, 1024, 2048],
  CONFIG_SYS_CLOCK_TICKS_PER_SEC: [undefined, 128, 1024],
  CONFIG_BOOT_BANNER: [undefined, 'n'],
  // These two change the layout of a thread, and the next two which files are compiled.
  CONFIG_THREAD_NAME: [undefined, 'y'],
  CONFIG_THREAD_CUSTOM_DATA: [undefined, 'y'],
  CONFIG_LOG: [undefined, 'y'],
  CONFIG_SHELL: [undefined, 'y'],
  level: [undefined, 5, 6],
  extra: [undefined, true],
  speed: [115200, 9600, 57600],
  header: ['7', 'CONFIG_MIX_PLAIN_SIZE', 'SIZE_OF(SPLIT)'],
  option: [undefined, '-DCONFIG_MIX_PASTED_SIZE=50000', '-DCONFIG_ASSERT=y'],
};
const names = Object.keys(SETTINGS);
const KINDS = [
  names.filter((name) => name.startsWith('CONFIG_MIX')),
  names.filter((name) => /^CONFIG_(?!MIX)/.test(name)),
  ['level', 'extra', 'speed'],
  ['header', 'option'],
];

const filesOf = (state) => ({
  'prj.conf': names
    .flatMap((name) => (name.startsWith('CONFIG_') && state[name] ? `${name}=${state[name]}\n` : []))
    .join(''),
  'app.overlay': `/ { zephyr,user { ${state.level ? `level = <${state.level}>;` : ''} ${state.extra ? 'extra = <1>;' : ''} }; };
&uart0 { current-speed = <${state.speed}>; };\n`,
  'mix.h': `#define FROM_HEADER ${state.header}\n`,
});

/** All of each image but its debug data, which names the build folder. */
const imagesIn = (dir) =>
  imagesOf(dir).map(({ name, main }) => {
    const elf = parseElf(readFileSync(main));
    return {
      name,
      loaded: elf.segments.map(({ loadAddress, data }) => [loadAddress, data.toString('hex')]),
      symbols: elf.symbols().map((symbol) => `${symbol.name} ${symbol.address} ${symbol.size}`),
    };
  });

async function checkSeries(t, { count, boardOf, sysbuild = false, files = {} }) {
  const { dir, server } = realProject(t);
  const [app, board, reference] = [join(dir, 'apps/mix'), await boardOf(server), join(dir, 'reference')];
  const project = { dir, workspace: ZEPHYR_WORKSPACE };
  const workspace = findWorkspace({ project });
  const program = findWest(project, workspace);
  const env = { ...westEnvironment(program, workspace), CCACHE_BASEDIR: reference, CCACHE_NOHASHDIR: '1' };
  const west = (...args) => promisify(execFile)(program, ['build', ...args], { cwd: workspace.dir, env });
  const { below, pick } = seeded();
  const state = Object.fromEntries(names.map((name) => [name, SETTINGS[name][0]]));
  const build = async () => {
    const isEdited = ([name, text]) =>
      !existsSync(join(app, name)) || readFileSync(join(app, name), 'utf8') !== text;
    writeFiles(app, Object.fromEntries(Object.entries(filesOf(state)).filter(isEdited)));
    const built = await server.call('build', { app: 'mix', board, sysbuild, extra_args: state.option ?? [] });
    assert.ok(built.success, built.error);
    return built;
  };

  writeFiles(app, { ...APP, ...files });
  let built = await build();
  let sparing = 0;
  for (let round = 0; round < count; round++) {
    // Each kind of edit has its turn, together with some of the first kind, which rebuild too little to hide a miss.
    const more = Array.from({ length: 1 + below(3) }, () => pick(KINDS[0]));
    const edited = [...new Set([pick(KINDS[round % KINDS.length]), ...more])];
    for (const name of edited) state[name] = pick(SETTINGS[name].filter((value) => value !== state[name]));
    built = await build();
    const { text } = await server.call('build_log', {
      build_id: built.build_id,
      contains: 'of the macros in',
    });
    sparing += Number(text.includes('of the macros in'));
    const what = `round ${round}: ${edited.map((name) => `${name}=${state[name]}`).join(', ')}`;
    t.diagnostic(`${what}. ${text.replaceAll('\n', ' ')}`);
    rmSync(reference, { recursive: true, force: true });
    await west(
      '-b',
      board,
      '-d',
      reference,
      sysbuild ? '--sysbuild' : '--no-sysbuild',
      app,
      ...(state.option ? ['--', state.option] : []),
    );
    assert.ok(
      JSON.stringify(imagesIn(built.build_dir)) === JSON.stringify(imagesIn(reference)),
      `stale after ${what}`,
    );
  }
  assert.ok(sparing > 0, 'no build took the faster path');
  const { stdout } = await west('-d', built.build_dir);
  assert.doesNotMatch(stdout, /Building C|Re-running CMake/, "a user's own west finds the folder up to date");
}

test('real Zephyr: after random edits the image is that of a pristine build', needsZephyr, (t) =>
  checkSeries(t, { count: rounds(4), boardOf: () => 'qemu_cortex_m3' }),
);

test('real Zephyr: so are the images of a sysbuild', hasModule('bootloader/mcuboot'), (t) =>
  checkSeries(t, {
    count: rounds(1),
    boardOf: nrf52840dk,
    sysbuild: true,
    files: {
      'sysbuild.conf': 'SB_CONFIG_BOOTLOADER_MCUBOOT=y\nSB_CONFIG_BOOT_SIGNATURE_TYPE_ECDSA_P256=y\n',
      'sysbuild/mcuboot.conf': 'CONFIG_MINIMAL_LIBC=y\n',
    },
  }),
);

test('real Zephyr: with no locale set, ninja alone finds in ccache what west has stored', {
  skip: needsZephyr.skip || needs('ccache').skip,
}, async (t) => {
  const env = { CCACHE_DIR: tempFolder(t), LANG: '', LC_ALL: '', LC_CTYPE: '' };
  const { dir, server } = realProject(t, { env });
  const build = () => server.call('build', { app: 'hello', board: 'qemu_cortex_m3' });
  const hits = async () => {
    const { stdout } = await promisify(execFile)('ccache', ['--print-stats'], {
      env: { ...process.env, ...env },
    });
    return Number(/^direct_cache_hit\t(\d+)/m.exec(stdout)[1]);
  };
  appendFileSync(join(dir, 'apps/hello/prj.conf'), '# grüße\nCONFIG_BOOT_BANNER_STRING="grüße"\n');
  const first = await build();
  assert.ok(first.success, first.error);
  const before = await hits();
  appendFileSync(join(dir, 'apps/hello/src/main.c'), 'const int unused = 1;\n');
  assert.ok((await build()).success);
  // The interrupt table is generated again, and is the same.
  assert.equal((await hits()) - before, 1);
});
