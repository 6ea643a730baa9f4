import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { configSection } from '../../src/system/config';
import { realPath } from '../../src/system/paths';
import { locateProject } from '../../src/system/project';
import { openTools } from '../support/in-process';
import { tempFolder, writeFiles } from '../support/sandbox';

const CONFIG = '# Café\nserver:\n  name: lab\n  version: 1.10\n  port: "8100"\n';
const sectionOf = (t, files, name = 'server') =>
  configSection(locateProject({ project: tempFolder(t, files) }, {}), name);

test('a config reads the same however it was saved', (t) => {
  const utf16 = Buffer.from(`\uFEFF${CONFIG}`, 'utf16le');
  const saved = [
    CONFIG,
    `\uFEFF${CONFIG}`,
    CONFIG.replaceAll('\n', '\r\n'),
    CONFIG.replaceAll('\n', '  \n\n'),
    CONFIG.trim(),
    utf16,
    Buffer.from(utf16).swap16(),
    Buffer.from(CONFIG, 'latin1'),
  ];
  const json = '{\n\t"server": {"name": "lab", "version": "1.10", "port": 8100}\n}';
  for (const files of [...saved.map((text) => ({ 'bringup.yaml': text })), { 'bringup.json': json }]) {
    const server = sectionOf(t, files);
    assert.deepEqual(
      [server.get('name').text(), server.get('version').text(), server.get('port').number()],
      ['lab', '1.10', 8100],
    );
  }
});

test('a mistake names the file, line and key', (t) => {
  const server = sectionOf(t, { 'bringup.yaml': 'server:\n  port: eighty\n  hots: x\n' });
  assert.throws(() => server.get('port').number(), {
    code: 'CONFIG_INVALID',
    message: /bringup\.yaml:2: server\.port must be a number, not "eighty"/,
  });
  assert.throws(() => server.withKeys('port', 'host'), {
    message: /:3: server\.hots is no known key\. Did you mean host\?/,
  });
  assert.throws(() => sectionOf(t, { 'bringup.yaml': '\ngate: {}\n' }, 'gates'), {
    message: /:2: gate is no known section\. Did you mean gates\?/,
  });
  assert.throws(() => sectionOf(t, { 'bringup.yaml': 'a: 1\n\tb: 2' }), {
    message: /bringup\.yaml:2: a tab/,
  });
  assert.throws(() => sectionOf(t, { 'bringup.yaml': '#'.repeat(8 * 2 ** 20 + 1) }), {
    message: /limit of 8 MiB/,
  });
});

test('a broken config fails no tool that does not need it, and start-up creates nothing', async (t) => {
  const dir = tempFolder(t, { 'bringup.yaml': 'stations: [' });
  const server = openTools(t, dir);
  assert.equal((await server.call('server_info')).name, 'bringup');
  assert.equal((await server.call('list_boards')).success, true);
  assert.deepEqual(readdirSync(dir), ['bringup.yaml']);
});

test('state sits beside the config, else at the nearest root, else in the project', (t) => {
  const dir = tempFolder(t, { 'repo/app/src/main.c': '' });
  const stateDir = () => locateProject({}, { CLAUDE_PROJECT_DIR: join(dir, 'repo/app') }).stateDir;
  assert.equal(stateDir(), join(dir, 'repo/app/.bringup'));
  writeFiles(dir, { 'repo/.git': '' });
  assert.equal(stateDir(), join(dir, 'repo/.bringup'));
  writeFiles(dir, { 'bringup.yaml': '' });
  assert.equal(stateDir(), join(dir, '.bringup'));
});

test('a link is followed also to a target that does not exist yet, and a loop ends', (t) => {
  const [inside, outside] = [tempFolder(t), tempFolder(t)];
  symlinkSync(join(outside, 'later'), join(inside, 'link'));
  symlinkSync('loop', join(inside, 'loop'));
  assert.equal(realPath(join(inside, 'link/file')), join(outside, 'later/file'));
  assert.equal(realPath(join(inside, 'loop')), join(inside, 'loop'));
});
