// `bringup setup` with the real west and git, on small repositories in the shape of Zephyr's.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { findProgram } from '../../src/system/programs';
import { runCli } from '../support/client';
import { needs } from '../support/needs';
import { tempFolder, writeFiles } from '../support/sandbox';

const needsWest = needs('west', 'git');
const MODULES = ['cmsis_6', 'hal_nordic', 'hal_stm32', 'hal_st', 'lvgl'];

/** `west boards` as Zephyr's prints it, and a `west sdk` that only notes its arguments. */
const COMMANDS = `import sys
from pathlib import Path
from west.commands import WestCommand

class Command(WestCommand):
    def __init__(self):
        super().__init__(type(self).__name__.lower(), '', 'A stand-in.', accepts_unknown_args=True)
    def do_add_parser(self, adder):
        return adder.add_parser(self.name)

class Boards(Command):
    def do_run(self, args, words):
        for name, soc in [('dk', 'nrf52840'), ('nucleo', 'stm32f411xe')]:
            print(name, Path(__file__).parents[1] / 'boards/acme' / name, soc, sep='|')

class Sdk(Command):
    def do_run(self, args, words):
        Path('sdk-call').write_text(' '.join(words))
`;

function repository(dir, files) {
  const git = (...args) =>
    execFileSync(
      'git',
      [
        '-c',
        'user.name=test',
        '-c',
        'user.email=test@example.invalid',
        '-c',
        'commit.gpgsign=false',
        ...args,
      ],
      {
        cwd: dir,
        encoding: 'utf8',
        stdio: 'pipe',
      },
    ).trim();
  writeFiles(dir, files);
  for (const args of [
    ['init', '-b', 'main'],
    ['add', '.'],
    ['commit', '-m', 'First'],
    ['tag', 'v4.3.0'],
  ])
    git(...args);
  return git;
}

const board = (name, soc, vendor) => ({
  [`boards/acme/${name}/board.yml`]: `board: { name: ${name}, socs: [{ name: ${soc} }] }\n`,
  [`boards/acme/${name}/${name}.yaml`]: `identifier: ${name}\narch: arm\n`,
  [`soc/${vendor}/soc.yml`]: `socs:\n  - name: ${soc}\n`,
});

function servers(t) {
  const dir = tempFolder(t);
  const url = (name) => pathToFileURL(join(dir, name)).href;
  const projects = MODULES.map((name) => {
    const git = repository(join(dir, name), { 'zephyr/module.yml': `name: ${name}\n` });
    git('commit', '--allow-empty', '-m', 'Pinned');
    const revision = git('rev-parse', 'HEAD');
    git('commit', '--allow-empty', '-m', 'Later');
    return { name, url: url(name), revision, path: `modules/${name}` };
  });
  const commands = ['Boards', 'Sdk'].map(
    (name) => `      - name: ${name.toLowerCase()}\n        class: ${name}\n`,
  );
  repository(join(dir, 'zephyr'), {
    'west.yml': {
      manifest: { projects, self: { path: 'zephyr', 'west-commands': 'scripts/west-commands.yml' } },
    },
    VERSION: 'VERSION_MAJOR = 4\nVERSION_MINOR = 3\nPATCHLEVEL = 0\n',
    'arch/archs.yml': '',
    'scripts/commands.py': COMMANDS,
    'scripts/west-commands.yml': `west-commands:\n  - file: scripts/commands.py\n    commands:\n${commands.join('')}`,
    ...board('dk', 'nrf52840', 'nordic'),
    ...board('nucleo', 'stm32f411xe', 'st'),
  });
  const workspace = join(dir, 'my workspace');
  const setup = (args, env = {}, from = 'zephyr') =>
    runCli(dir, ['setup', workspace, '--west', findProgram('west'), '--manifest-url', url(from), ...args], {
      env: { ZEPHYR_TOOLCHAIN_VARIANT: '', ...env },
    });
  return { dir, url, workspace, setup, fetched: () => readdirSync(join(workspace, 'modules')) };
}

test('it shows its plan, fetches only what a board needs, and adds another later', needsWest, async (t) => {
  const { dir, workspace, setup, fetched } = servers(t);
  const plan = await setup(['--board', 'dk', '--zephyr', '4.3', '--dry-run']);
  assert.match(plan.stderr, /1\. Fetch file:.*zephyr at v4\.3\.0\n.*modules for dk\n.*compilers for dk/);
  assert.ok(!existsSync(workspace));

  const made = await setup(['--board', 'dk', '--zephyr', '4.3'], { ZEPHYR_BASE: join(dir, 'zephyr') });
  assert.equal(made.status, 0, made.stderr);
  assert.deepEqual(fetched(), ['cmsis_6', 'hal_nordic']);
  assert.equal(readFileSync(join(workspace, 'sdk-call'), 'utf8'), 'install --toolchains arm-zephyr-eabi');

  assert.equal((await setup(['--board', 'nucleo/stm32f411xe', '--no-sdk'])).status, 0);
  execFileSync('west', ['update'], { cwd: workspace, stdio: 'pipe' });
  assert.deepEqual(fetched(), ['cmsis_6', 'hal_nordic', 'hal_stm32']);
  assert.match((await setup(['--board', 'dk', '--zephyr', '4.2.0'])).stderr, /has Zephyr 4\.3\.0 already/);
  assert.match(
    (await runCli(workspace, ['setup', 'inner', '--board', 'dk'])).stderr,
    /is inside the workspace/,
  );
});

test('after each kind of failure, the same command goes on', needsWest, async (t) => {
  const { dir, setup, fetched } = servers(t);
  for (const name of ['zephyr', 'hal_nordic']) {
    renameSync(join(dir, name), join(dir, 'away'));
    const { status, stderr } = await setup(['--board', 'dk']);
    assert.equal(status, 1);
    assert.match(stderr, /SETUP_FAILED: That step failed/);
    renameSync(join(dir, 'away'), join(dir, name));
  }
  assert.match((await setup(['--board', 'nucloe'])).stderr, /Did you mean nucleo\?/);
  // With this protocol, a server refuses to give out a bare commit.
  const old = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'protocol.version', GIT_CONFIG_VALUE_0: '0' };
  const { status, stderr } = await setup(['--board', 'dk'], old);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /\$ west update hal_nordic/);
  assert.deepEqual(fetched(), ['cmsis_6', 'hal_nordic']);
});

test("a manifest of the user's gets what it lists", needsWest, async (t) => {
  const { dir, url, setup, fetched } = servers(t);
  const zephyr = {
    name: 'zephyr',
    url: url('zephyr'),
    revision: 'v4.3.0',
    import: { 'name-allowlist': ['lvgl'] },
  };
  repository(join(dir, 'product'), { 'west.yml': { manifest: { projects: [zephyr] } } });
  const { status, stderr } = await setup(['--board', 'dk'], {}, 'product');
  assert.equal(status, 0, stderr);
  assert.deepEqual(fetched(), ['lvgl']);
});
