import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { requestDigest } from '../../src/zephyr/builds/digests';
import { sideFolderOf, switchFolder } from '../../src/zephyr/builds/shelf';
import { asVariant } from '../../src/zephyr/builds/variant';
import { builtBoards } from '../../src/zephyr/folders/folder';
import { readStamp, STAMP_NAME, UNCONFIGURED, writeStamp } from '../../src/zephyr/folders/stamp';
import { startServer } from '../support/client';
import { fakeWorkspace } from '../support/fake-zephyr';
import { tempFolder, writeFiles } from '../support/sandbox';

const STAMP = { board: 'b', inputs: 'configured', succeeded: true, warnings: [], fragments: [] };

/** Gives a function that stands for a build, and says whether it found its own last one in the folder. */
function builder(dir) {
  let clock = 0;
  return (request, stamp = {}) => {
    switchFolder(dir, request);
    const isKept = readStamp(dir)?.request === request;
    writeStamp(dir, { ...STAMP, request, ...stamp });
    utimesSync(join(dir, STAMP_NAME), ++clock, clock);
    return isKept;
  };
}

test('four sets of options keep their builds, and the one unused for longest goes first', (t) => {
  const build = builder(join(tempFolder(t), 'b'));
  const keptOf = (requests) => [...requests].filter((request) => build(request)).join('');
  assert.equal(keptOf('abcd'), '');
  assert.equal(keptOf('bacd'), 'bacd');
  assert.equal(keptOf('eacdb'), 'acd');
});

test('options that could not be configured push no build out', (t) => {
  const build = builder(join(tempFolder(t), 'b'));
  build('good');
  for (const typo of 'abcde') build(typo, { inputs: UNCONFIGURED });
  assert.equal(build('good'), true);
});

test('nothing is moved or removed through a link', (t) => {
  const dir = join(tempFolder(t), 'b');
  const outside = tempFolder(t, Object.fromEntries([...'abcde'].map((name) => [`options-${name}/x`, ''])));
  symlinkSync(outside, sideFolderOf(dir));
  for (const request of 'xy') builder(dir)(request);
  assert.equal(readdirSync(outside).length, 5);
});

test("going back to earlier options configures nothing, and the board's folder has the latest", async (t) => {
  const { dir, calls } = fakeWorkspace(t);
  const server = startServer(t, dir);
  const app = join(dir, 'apps/hello');
  const configures = async (option) => {
    const { build_dir } = await server.call('build', { app: 'hello', board: 'b', extra_args: option });
    assert.equal(build_dir, join(app, 'build/b'));
    return calls().at(-1).args.includes(option);
  };
  assert.equal(await configures('-DA=1'), true);
  writeFiles(app, { 'build/b/mark': 'of A' });
  assert.deepEqual([await configures('-DB=1'), existsSync(join(app, 'build/b/mark'))], [true, false]);
  assert.equal(await configures('-DA=1'), false);
  assert.equal(readFileSync(join(app, 'build/b/mark'), 'utf8'), 'of A');
  writeFiles(app, { 'prj.conf': 'CONFIG_X=y' });
  assert.equal(await configures('-DB=1'), true);

  for (const name of ['b.simulated', 'b.1.simulated'])
    writeStamp(join(app, 'build', name), { ...STAMP, board: 'native_sim', is_variant: true });
  assert.deepEqual(builtBoards(app), ['b']);
  await server.call('clean', { app: 'hello', board: 'b' });
  assert.deepEqual(readdirSync(join(app, 'build')), ['b.1.simulated']);
});

test('variants combine, each in a folder of its own', () => {
  const plain = { dir: '/app/build/a_b', args: { cmake: ['-DA=1'] } };
  const simulated = asVariant(plain, 'simulated', ['-DB=1']);
  const { dir, args } = asVariant(simulated, 'coverage', ['-DC=1']);
  assert.deepEqual(
    [dir, args.cmake, plain.args.cmake],
    ['/app/build/a_b.simulated.coverage', ['-DA=1', '-DB=1', '-DC=1'], ['-DA=1']],
  );
});

test("each variable that steers Zephyr's own build makes another request", (t) => {
  const plain = requestDigest([]);
  const { env } = process;
  t.after(() => void Object.assign(process, { env }));
  for (const name of [
    'DTS_EXTRA_CPPFLAGS',
    'MODULE_EXT_ROOT',
    'APP_VERSION_CUSTOMIZATION',
    'IMGTOOL',
    'EDITOR',
  ]) {
    process.env = { ...env, [name]: 'other' };
    assert.equal(requestDigest([]) === plain, name === 'EDITOR', name);
  }
});
