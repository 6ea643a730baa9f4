import { execFile } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { readOrEmpty } from '../../src/system/files';
import { findWest, westEnvironment } from '../../src/zephyr/west';
import { findWorkspace } from '../../src/zephyr/workspace';
import { FIXTURES, MAIN, ROOT } from '../support/sandbox';
import { ENV, interleaved, launch, ms, row, timeCall, timed } from './measure';

const BOARD = 'qemu_cortex_m3';
const HELLO = { app: 'hello', board: BOARD };
const RUN = { ...HELLO, expect: ['hello from'] };
const OPTION = '-DCONFIG_BOOT_BANNER=n';
/** A warning in Zephyr's own code, which some compilers give, must not stop the tests. */
const LENIENT = '--disable-warnings-as-errors';
/** Longer than a server keeps a supervisor ready. */
const PAUSE_MS = 21_000;

/** Gives `measure` a project for bringup, and a copy of its apps for the typed commands. */
const inProject = (measure) => async (dir) => {
  if (!ENV.ZEPHYR_WORKSPACE) return 'ZEPHYR_WORKSPACE is not set';
  for (const side of ['apps', 'typed']) cpSync(join(FIXTURES, 'apps'), join(dir, side), { recursive: true });
  const project = { dir, workspace: ENV.ZEPHYR_WORKSPACE };
  const workspace = findWorkspace({ project });
  const program = findWest(project, workspace);
  // With the user's ccache, one run would find the edits of the last.
  const ownCache = { CCACHE_DIR: join(dir, 'ccache') };
  const env = { ...ENV, ...ownCache, PATH: westEnvironment(program, workspace).PATH };
  const run = (file, args, cwd) => timed(() => promisify(execFile)(file, args, { cwd, env }));
  const west =
    (...args) =>
    () =>
      run(program, args, workspace.dir);
  const server = launch([MAIN], dir, ownCache);
  const originals = new Map();
  let edits = 0;
  try {
    return await measure({
      dir,
      workspace,
      west,
      westBuild: (...more) =>
        west('build', '-b', BOARD, '-d', join(dir, 'typed/out'), join(dir, 'typed/hello'), ...more),
      // The pause keeps the start of the server's spare supervisor out of the peer's time.
      call: (name, args) => () => timeCall(server, name, args).finally(() => sleep(400)),
      command:
        (...words) =>
        () =>
          run(process.execPath, [MAIN, ...words], dir),
      /** Each edit gives a content that no cache has seen. */
      afterEdit: (file, line, work) => () => {
        if (!originals.has(file)) originals.set(file, readOrEmpty(join(dir, file)));
        writeFileSync(join(dir, file), `${originals.get(file)}${line(++edits, Date.now())}\n`);
        return work();
      },
    });
  } finally {
    await server.stop();
  }
};

const newCode = (_count, time) => `const long long edited = ${time};`;
const afterPause = (work) => () => sleep(PAUSE_MS).then(work);

/** Our time over the peer's. */
async function share(work, target, rounds, ours, peerName, peer) {
  const [own, other] = await interleaved(rounds, ours, peer);
  return row(work, ms(own), `${peerName}: ${ms(other)}`, ['at most', target], own / other);
}

/** The peer's time over ours. */
async function gain(work, target, rounds, ours, peerName, peer) {
  const [own, other] = await interleaved(rounds, ours, peer);
  return row(work, ms(own), `${peerName}: ${ms(other)}`, ['at least', target], other / own);
}

export const idle = inProject(async ({ call, command, west, westBuild }) => {
  const [build, typed] = [call('build', HELLO), ['west build', westBuild()]];
  return [
    await share('A build with nothing to do', 0.6, 21, build, ...typed),
    await share('The same, as the first call after a pause', 0.8, 5, afterPause(build), ...typed),
    await share('The same, from a terminal', 1, 21, command('build', 'hello', BOARD), ...typed),
    await gain(
      'The same, with a repeated -D',
      8,
      5,
      call('build', { ...HELLO, extra_args: [OPTION] }),
      'typed',
      westBuild('--', OPTION),
    ),
    await gain(
      'All boards, second call',
      20,
      15,
      call('list_boards', { include_all: true }),
      'west boards',
      west('boards'),
    ),
  ];
});

export const edit = inProject(async ({ call, command, westBuild, afterEdit }) => {
  const edited = (work) => afterEdit('apps/hello/src/main.c', newCode, work);
  const typed = ['west build alone', afterEdit('typed/hello/src/main.c', newCode, westBuild())];
  const run = edited(call('run_firmware', RUN));
  const fromTerminal = edited(command('run_firmware', 'hello', BOARD, '--expect', RUN.expect[0]));
  return [
    await share('Edit one file, through to the verdict', 0.9, 21, run, ...typed),
    await share('The same, as the first call after a pause', 1.15, 5, afterPause(run), ...typed),
    await share('The same, from a terminal', 1.2, 15, fromTerminal, ...typed),
  ];
});

const newStack = (count) => `CONFIG_MAIN_STACK_SIZE=${2048 + 8 * count}`;
const newBanner = (count) => `CONFIG_BOOT_BANNER_STRING="edit ${count}"`;
const newBaudRate = (count) => `&uart0 { current-speed = <${9600 + count}>; };`;

/** Our build of an app, and the typed one of its copy. */
function buildsOf({ dir, call, west }, app, { board = BOARD, sysbuild = false, cmake = [] } = {}) {
  const copy = join(dir, 'typed', app);
  const words = ['-b', board, '-d', join(copy, 'build'), ...(sysbuild ? ['--sysbuild'] : []), copy];
  return {
    ours: call('build', { app, board, sysbuild, extra_args: cmake }),
    typed: west('build', ...words, ...(cmake.length > 0 ? ['--', ...cmake] : [])),
  };
}

async function shareAfterEdit({ afterEdit }, work, target, { ours, typed }, file, line) {
  const [edited, editedTyped] = [
    afterEdit(`apps/${file}`, line, ours),
    afterEdit(`typed/${file}`, line, typed),
  ];
  return share(work, target, 3, edited, 'west build', editedTyped);
}

/** Takes each of `works` in turn. */
function alternately(...works) {
  let turn = 0;
  return () => works[turn++ % works.length]();
}

export const configure = inProject(async (project) => {
  const { dir, afterEdit } = project;
  // CMake does not notice an overlay that comes later.
  for (const side of ['apps', 'typed']) writeFileSync(join(dir, side, 'hello/app.overlay'), '');
  const hello = buildsOf(project, 'hello');
  for (const build of [hello.ours, hello.typed]) await build();
  const rows = [
    await shareAfterEdit(project, 'Change a value in prj.conf', 0.5, hello, 'hello/prj.conf', newStack),
    await shareAfterEdit(
      project,
      'The same, for a value that one file uses',
      0.5,
      hello,
      'hello/prj.conf',
      newBanner,
    ),
    await shareAfterEdit(
      project,
      'Change a property in an overlay',
      0.6,
      hello,
      'hello/app.overlay',
      newBaudRate,
    ),
  ];

  const [on, off] = ['y', 'n'].map((value) =>
    buildsOf(project, 'hello', { cmake: [`-DCONFIG_BOOT_BANNER=${value}`] }),
  );
  // The round that warms up builds the other two.
  for (const build of [off.ours, off.typed]) await build();
  const [ours, typed] = [alternately(on.ours, off.ours), alternately(on.typed, off.typed)];
  rows.push(await share('Go back to options that were built before', 0.1, 3, ours, 'west build', typed));

  let apps = 0;
  const newApp = (side, who) => () => {
    const app = `app${++apps}`;
    cpSync(join(FIXTURES, 'apps/hello'), join(dir, side, app), { recursive: true });
    return afterEdit(`${side}/${app}/prj.conf`, newStack, buildsOf(project, app)[who])();
  };
  rows.push(
    await share(
      'A second app for the same board',
      0.6,
      3,
      newApp('apps', 'ours'),
      'west build',
      newApp('typed', 'typed'),
    ),
  );
  return rows;
});

/** Zephyr's own, which nothing was tuned to. */
const SAMPLES = [
  ['a shell', 'subsys/shell/shell_module'],
  ['Bluetooth', 'bluetooth/peripheral_hr'],
  ['a sysbuild with MCUboot', 'sysbuild/with_mcuboot', true],
];

export const samples = inProject(async (project) => {
  const { dir, workspace } = project;
  const rows = [];
  for (const [what, path, sysbuild] of SAMPLES) {
    const app = basename(path);
    for (const side of ['apps', 'typed'])
      cpSync(join(workspace.zephyrBase, 'samples', path), join(dir, side, app), { recursive: true });
    const builds = buildsOf(project, app, { board: 'nrf52840dk/nrf52840', sysbuild });
    for (const build of [builds.ours, builds.typed]) await build();
    rows.push(
      await shareAfterEdit(project, `Change a value in ${what}`, 0.5, builds, `${app}/prj.conf`, newStack),
    );
  }
  return rows;
});

export const twister = inProject(async ({ dir, call, west, afterEdit }) => {
  const ours = call('run_tests', { path: 'sums', board: BOARD, filter: 'right', extra_args: [LENIENT] });
  const typed = west(
    ...['twister', '-T', join(dir, 'typed/sums'), '-p', BOARD, '-O', join(dir, 'typed/twister-out')],
    ...['--clobber-output', '--force-toolchain', '-s', 'sums.right', LENIENT],
  );
  const [edited, editedTyped] = [
    afterEdit('apps/sums/src/main.c', newCode, ours),
    afterEdit('typed/sums/src/main.c', newCode, typed),
  ];
  return [await share('Edit one test, and run it again', 0.12, 3, edited, 'west twister', editedTyped)];
});

export const run = inProject(async ({ call }) => {
  const rows = [];
  for (const board of [BOARD, 'native_sim']) {
    const [ran, built] = await interleaved(
      9,
      call('run_firmware', { ...RUN, board }),
      call('build', { ...HELLO, board }),
    );
    rows.push(
      row(
        `run_firmware on ${board}`,
        ms(ran),
        `build: ${ms(built)}`,
        ['at most', 0.5],
        (ran - built) / 1000,
        ' s more',
      ),
    );
  }
  return rows;
});

export const simulation = inProject(async ({ dir, call }) => {
  cpSync(join(ROOT, 'examples/logger'), join(dir, 'apps/logger'), { recursive: true });
  const lasting = (wait) =>
    call('run_firmware', { scenario: 'everything', steps: [{ expect: 'boot 1' }, { wait }] });
  const [day, second] = await interleaved(3, lasting('24h'), lasting('1s'));
  const work = 'A simulated day of an app that wakes twice a second';
  return [row(work, ms(day), `a second: ${ms(second)}`, ['at most', 20], day / 1000, ' s')];
});

const METER = { app: 'flow_meter', expect: ['status 1'] };

/** What each measure adds to the loop from an edit to a verdict. */
export const measures = inProject(async ({ dir, call, west, afterEdit }) => {
  const rows = [];
  const edited = (args) =>
    afterEdit('apps/flow_meter/src/report.c', newCode, call('run_firmware', { ...METER, ...args }));
  for (const [name, target, board, args] of [
    ['coverage', 1.5, BOARD, { measure: ['coverage'] }],
    ['coverage', 1.5, 'native_sim', { measure: ['coverage'] }],
    ['stacks', 1.2, BOARD, { measure: ['stacks'] }],
    ['heap', 1.2, BOARD, { measure: ['heap'] }],
    ['heap', 1.2, 'native_sim', { measure: ['heap'] }],
    ['sanitize', 3, 'native_sim', { sanitize: true }],
    ['repeat 10', 6, 'native_sim', { repeat: 10 }],
  ]) {
    const work = `Edit and run on ${board}, with ${name}`;
    rows.push(await share(work, target, 5, edited({ board, ...args }), 'without', edited({ board })));
  }
  for (const board of ['native_sim', BOARD]) {
    const tests = { path: 'sums', board, filter: 'right', extra_args: [LENIENT], measure: ['coverage'] };
    const gcov = board === BOARD && ENV.CROSS_COMPILE ? `${ENV.CROSS_COMPILE}gcov` : 'gcov';
    const typed = west(
      ...['twister', '-T', join(dir, 'typed/sums'), '-p', board, '-O', join(dir, 'typed/twister-out')],
      ...['--clobber-output', '--force-toolchain', '-s', 'sums.right', LENIENT, '--coverage'],
      ...['--coverage-basedir', join(dir, 'typed/sums'), '--coverage-formats', 'txt', '--gcov-tool', gcov],
    );
    const ours = afterEdit('apps/sums/src/main.c', newCode, call('run_tests', tests));
    const peer = ['twister --coverage', afterEdit('typed/sums/src/main.c', newCode, typed)];
    rows.push(await share(`Coverage of an edited test on ${board}`, 0.5, 3, ours, ...peer));
  }
  return rows;
});
