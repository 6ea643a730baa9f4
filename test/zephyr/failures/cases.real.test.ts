import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { zephyrProjects } from '../../../src/zephyr/explain/manifest';
import { startServer } from '../../support/client';
import { needsZephyr, ZEPHYR_WORKSPACE } from '../../support/needs';
import { tempFolder, writeFiles } from '../../support/sandbox';
import { CASES, filesOf } from './cases';
import { assertCause } from './check';

const MODULES = ['cmsis', 'cmsis_6', 'hal_nordic', 'hal_stm32', 'mbedtls', 'mcuboot', 'segger', 'zcbor'];

/** west goes by real paths, so a workspace with another manifest needs its own copy. Hard links would count as changes in other tests' builds. */
function copyIn(dir, path) {
  mkdirSync(dirname(join(dir, path)), { recursive: true });
  execFileSync('cp', ['-a', join(ZEPHYR_WORKSPACE, path), join(dir, path)]);
}

/** A workspace whose manifest lists its projects itself, so that each case can leave some out. */
function ownWorkspace(t) {
  const dir = tempFolder(t, {
    '.west/config': '[manifest]\npath = manifest\nfile = west.yml\n[zephyr]\nbase = zephyr\n',
  });
  const projects = zephyrProjects(join(ZEPHYR_WORKSPACE, 'zephyr')).filter(
    ({ name, path }) => MODULES.includes(name) && existsSync(join(ZEPHYR_WORKSPACE, path)),
  );
  for (const path of ['zephyr', ...projects.map((project) => project.path)]) copyIn(dir, path);
  if (existsSync(join(ZEPHYR_WORKSPACE, '.venv')))
    symlinkSync(join(ZEPHYR_WORKSPACE, '.venv'), join(dir, '.venv'));
  const server = startServer(t, dir);
  const isOld = !existsSync(join(dir, 'zephyr/boards/Kconfig.v2'));

  // One folder serves every case, so that ccache does too.
  const prepare = ({ without = [], board = 'qemu_cortex_m3', sysbuild, ...failure }) => {
    const entries = [
      { name: 'zephyr', path: 'zephyr', 'west-commands': 'scripts/west-commands.yml' },
      ...projects,
    ]
      .filter((project) => !without.includes(project.name))
      .map(
        ({ isOptional, ...project }) =>
          `    - ${JSON.stringify({ url: 'https://example.invalid/x', ...project })}\n`,
      );
    writeFiles(dir, { 'manifest/west.yml': `manifest:\n  projects:\n${entries.join('')}` });
    rmSync(join(dir, 'apps'), { recursive: true, force: true });
    const app = writeFiles(join(dir, 'apps/app'), filesOf(failure));
    const build = (more = {}) =>
      server.call('build', {
        app: 'app',
        board: isOld ? board.replaceAll('/', '_') : board,
        sysbuild,
        ...more,
      });
    return { app, build };
  };
  return { prepare, server, isOld };
}

test(
  'real Zephyr: reported failures are explained, and following the hint cures them',
  needsZephyr,
  async (t) => {
    const { prepare, server, isOld } = ownWorkspace(t);
    const onlyOn4 = { skip: isOld && 'Zephyr 3.4 does not fail like this' };

    for (const [name, failure] of Object.entries(CASES)) {
      await t.test(name, failure.on3 ? {} : onlyOn4, async (one) => {
        const { app, build } = prepare(failure);
        const { code, diagnostics } = await build();
        assert.equal(code, 'BUILD_FAILED');
        assertCause(diagnostics, failure.is, app);

        const next = failure.follow(diagnostics[0], app) ?? {};
        if (next === 'unfollowed') return one.skip('Explained, but the workspace lacks the module to add');
        const extra_args = `${failure.stage === 'cmake' ? '--cmake-only' : ''} ${next.extra_args ?? ''}`;
        const cured = await build({ ...next, extra_args });
        assert.ok(cured.success, JSON.stringify(cured.diagnostics));
      });
    }

    const warningsOf = async (failure) => {
      const { app, build } = prepare(failure);
      const { diagnostics } = await build({ extra_args: '--cmake-only' });
      return diagnostics
        .map(
          ({ file = '', line, message, hint }) => `${file.replace(`${app}/`, '')}:${line} ${message} ${hint}`,
        )
        .join('\n');
    };

    await t.test('an overridden option names the one that won', async () => {
      const options = ['SHELL=y', 'SERIAL=n', 'LOG=y', 'LOG_MODE_IMMEDIATE=y', 'LOG_MODE_DEFERRED=y'];
      const warnings = await warningsOf({
        files: { 'prj.conf': options.map((each) => `CONFIG_${each}\n`).join('') },
      });
      assert.match(warnings, /^prj\.conf:2 .*CONFIG_SHELL_BACKEND_SERIAL selects it/m);
      assert.match(warnings, /^prj\.conf:4 .*CONFIG_LOG_MODE_DEFERRED won, set at .*prj\.conf:5/m);
    });

    await t.test(
      "MCUboot's warning is in MCUboot's file, and an option that sysbuild overrules is told",
      onlyOn4,
      async () => {
        const { board, files } = CASES['mcuboot-without-mbedtls'];
        const own = { ...files, 'prj.conf': 'CONFIG_MCUBOOT_SIGNATURE_KEY_FILE="own.pem"\n' };
        const warnings = await warningsOf({ board, sysbuild: true, files: own });
        assert.match(warnings, /^prj\.conf:1 .*has no effect.*Sysbuild sets it/m);
        assert.doesNotMatch(warnings, /^CMakeLists\.txt/m);
      },
    );

    await t.test("list_boards shows a board of the app's own", async () => {
      const files = isOld
        ? { 'boards/arm/plank/Kconfig.board': '', 'boards/arm/plank/plank_defconfig': '' }
        : CASES['board-in-app'].files;
      const { app } = prepare({ files });
      const { boards } = await server.call('list_boards', { include_all: true, filter: 'plank' });
      assert.deepEqual(
        boards.map(({ name, board_root }) => [name, board_root]),
        [[isOld ? 'plank' : 'plank/ti_lm3s6965', app]],
      );
    });
  },
);
