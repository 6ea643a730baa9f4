import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runCli, startServer } from '../support/client';
import { fakeWorkspace } from '../support/fake-zephyr';
import { faultAt } from '../support/faults';
import { rounds, seeded } from '../support/fuzz';
import { writeFiles } from '../support/sandbox';

const HELLO = { app: 'hello', board: 'native_sim' };
const BUILD = ['build', 'hello', '--board', 'native_sim', '--json'];

/** Lets the fault strike at each step of a build in turn, until a build gets through. */
async function atEveryStep(t, fault, program, check) {
  const { dir } = fakeWorkspace(t);
  const healthy = startServer(t, dir);
  for (let step = 1; ; step++) {
    writeFiles(dir, { 'apps/hello/src/main.c': `version ${step}` });
    const { status, stdout } = await runCli(dir, BUILD, { env: faultAt(fault, step, program) });
    if (status !== 0) check(stdout, `step ${step}: ${stdout}`);

    const next = await healthy.call('build', HELLO);
    assert.equal(readFileSync(next.artifact_path, 'utf8'), `version ${step}`);
    const { jobs } = await healthy.call('build_status');
    for (const { build_id } of jobs)
      assert.notEqual((await healthy.call('build_status', { build_id, wait_s: 60 })).status, 'running');
    assert.deepEqual(
      jobs.filter(({ code }) => code === 'JOB_NOT_FOUND'),
      [],
    );
    if (status === 0) return assert.ok(step > 2);
  }
}

test('kill -9 of the supervisor at each step fails that job, and nothing else', (t) =>
  atEveryStep(t, 'kill', 'supervisor.js', (stdout, context) =>
    assert.match(JSON.parse(stdout).error, /supervisor died/, context),
  ));

test('kill -9 of the server at each step leaves nothing running or locked', (t) =>
  atEveryStep(t, 'kill', 'main.js', (stdout) => assert.equal(stdout, '')));

for (const [fault, cause] of [
  ['ENOSPC', /disk is full/],
  ['EROFS', /read-only/],
]) {
  for (const program of ['main.js', 'supervisor.js']) {
    test(`${fault} in ${program} at each step is named as the cause`, (t) =>
      atEveryStep(t, fault, program, (stdout, context) =>
        assert.match(JSON.parse(stdout).error, cause, context),
      ));
  }
}

test('whichever stored file is damaged, the next build is right', async (t) => {
  const { dir } = fakeWorkspace(t);
  const { call } = startServer(t, dir);
  const { pick, mutate } = seeded();
  for (let round = 0; round < rounds(8); round++) {
    writeFiles(dir, { 'apps/hello/src/main.c': `version ${round}` });
    assert.equal(readFileSync((await call('build', HELLO)).artifact_path, 'utf8'), `version ${round}`);
    for (const name of ['build_status', 'list_apps']) assert.equal((await call(name)).success, true);
    const stored = ['.bringup', 'apps/hello/build'].flatMap((folder) =>
      readdirSync(join(dir, folder), { recursive: true }).map((name) => join(dir, folder, name)),
    );
    for (const file of stored.filter((path) => path.endsWith('.json') && statSync(path).isFile())) {
      writeFileSync(file, pick(['', 'null', '{"format":1}', mutate(readFileSync(file))]));
    }
  }
});
