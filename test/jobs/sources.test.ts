import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { hashSources } from '../../src/jobs/source-files';
import { recordOutputs, recordSources, sourcesChangedSince } from '../../src/jobs/sources';
import { jobFile } from '../../src/jobs/store';
import { needs } from '../support/needs';
import { tempFolder, writeFiles } from '../support/sandbox';

const sourcesIn = async (dir) => [...(await hashSources(dir)).keys()];

function folder(t, files) {
  const dir = tempFolder(t, files);
  const project = { dir, stateDir: join(dir, '.bringup') };
  return {
    dir,
    write: (more) => writeFiles(dir, more),
    changed: async (id) => (await sourcesChangedSince(project, id))?.map((path) => relative(dir, path)),
    /** A job during which `written` appears. */
    async build(id, written = {}, artifacts = []) {
      const job = { project, file: (name) => jobFile(project, id, name) };
      const before = await recordSources(job, dir);
      writeFiles(dir, written);
      await recordOutputs(
        job,
        dir,
        before,
        artifacts.map((name) => join(dir, name)),
      );
    },
  };
}

test('content decides: an edit, a new file and a removal count, a touch and an undo do not', async (t) => {
  const { dir, build, write, changed } = folder(t, {
    'a.c': 'a',
    'b.c': 'b',
    'big.bin': Buffer.alloc(2 << 20),
  });
  await build('job');
  utimesSync(join(dir, 'a.c'), 1, 1);
  assert.deepEqual(await changed('job'), []);
  write({ 'a.c': 'x', 'sub/new.h': '', 'big.bin': Buffer.alloc(2 << 20).fill(1, -1 + (2 << 20)) });
  rmSync(join(dir, 'b.c'));
  assert.deepEqual(await changed('job'), ['a.c', 'b.c', 'big.bin', 'sub/new.h']);
  write({ 'a.c': 'a' });
  assert.equal((await changed('job')).includes('a.c'), false);
  assert.equal(await changed('other'), undefined);
});

test("build folders and tools' folders are no sources", async (t) => {
  const left = [
    'build/a',
    'twister-out.1/a',
    'target/CACHEDIR.TAG',
    'debug/CMakeCache.txt',
    'x/node_modules/a',
    'x.egg-info/a',
    '.blueprint/a',
    '.main.c.swp',
    'main.c~',
    'logs/audit-2026-01-31.jsonl',
  ];
  const kept = ['CMakeCache.txt', 'lib/CMakeCache.txt', 'lib/CMakeLists.txt', 'src/build/a.c'];
  const dir = tempFolder(t, Object.fromEntries([...left, ...kept].map((name) => [name, ''])));
  assert.deepEqual(await sourcesIn(dir), kept);
});

test('links are followed, and loops and dead ones do no harm', async (t) => {
  const dir = tempFolder(t, { 'app/main.c': '', 'shared/util.c': '' });
  const links = { shared: '../shared', up: '..', self: 'self', dead: 'nowhere' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(dir, 'app', name));
  assert.deepEqual(await sourcesIn(join(dir, 'app')), ['main.c', 'shared/util.c']);
});

test('what git ignores does not count, unless that is the whole folder', needs('git'), async (t) => {
  const files = [
    'app/main.c',
    'app/run.log',
    'app/kept.log',
    'app/µ logs/a.log',
    'vendor/main.c',
    'vendor/app/main.c',
  ];
  const dir = tempFolder(t, {
    '.gitignore': '*.log\nvendor/\n',
    ...Object.fromEntries(files.map((name) => [name, ''])),
  });
  for (const args of [
    ['init', '-q'],
    ['add', '-f', 'app/kept.log'],
  ])
    execFileSync('git', args, { cwd: dir, stdio: 'ignore' });
  assert.deepEqual(await sourcesIn(join(dir, 'app')), ['kept.log', 'main.c']);
  assert.deepEqual(await sourcesIn(join(dir, 'vendor')), ['app/main.c', 'main.c']);
  assert.deepEqual(await sourcesIn(join(dir, 'vendor/app')), ['main.c']);
});

test('what git tracks in a folder named build counts', needs('git'), async (t) => {
  const dir = tempFolder(t, { 'build/link.ld': '', 'build/app.o': '' });
  for (const args of [
    ['init', '-q'],
    ['add', 'build/link.ld'],
  ])
    execFileSync('git', args, { cwd: dir });
  assert.deepEqual(await sourcesIn(dir), ['build/link.ld']);
});

test('a text that a build once seeded is a source when it is edited', async (t) => {
  const { build, write, changed } = folder(t, { 'main.c': '' });
  await build('first', { sdkconfig: 'seed' }, ['sdkconfig']);
  write({ sdkconfig: 'edited' });
  assert.deepEqual(await changed('first'), ['sdkconfig']);
});

test("a job's outputs do not count, for it or for later jobs", async (t) => {
  const { dir, build, write, changed } = folder(t, {
    'main.c': '',
    'main.o': '\0old',
    'fw.map': 'old',
    'report.txt': 'old',
  });
  await build(
    'first',
    { 'main.o': '\0new', 'fw.map': 'new', 'report.txt': 'new', 'version.h': '1', app: '\0' },
    ['report.txt'],
  );
  await build('second', { 'version.h': '2' });
  write({ 'main.o': '\0by hand' });
  rmSync(join(dir, 'app'));
  assert.deepEqual([await changed('first'), await changed('second')], [[], []]);
});

test('a source saved during a build stays a source', async (t) => {
  const { build, write, changed } = folder(t, { 'main.c': 'old' });
  await build('first', { 'main.c': 'edited', 'new.c': 'one' });
  assert.deepEqual(await changed('first'), ['main.c']);
  await build('second');
  write({ 'new.c': 'two' });
  assert.deepEqual(await changed('second'), ['new.c']);
  await build('third');
  write({ 'new.c': 'one' });
  assert.deepEqual(await changed('third'), ['new.c']);
});
