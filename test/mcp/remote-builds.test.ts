import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { allEnded, appFiles, fakeWorkspace } from '../support/fake-zephyr';
import { eventually, tempFolder } from '../support/sandbox';
import { bearer, mirrored, open, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { stateless, toolCall } from './support/messages';

const HELLO = { app: 'hello', board: 'native_sim' };
const [first, second] = Object.values(TOKENS).map(bearer);

test('a build streams its progress, and a disconnect ends its processes', async (t) => {
  const workspace = fakeWorkspace(t);
  const { url, call } = await startHttp(t, { dir: workspace.dir });
  workspace.hold();
  const body = stateless(toolCall(1, 'build', HELLO, { progressToken: 'build' }));
  const reply = await open(`${url}/mcp`, { body, headers: mirrored(body) });
  const pids = await workspace.held();
  await eventually(() => reply.messages.some(({ params }) => params.progressToken === 'build'));
  reply.response.destroy();
  await eventually(() => allEnded(pids));
  assert.equal((await call('build_status', { build_id: 'last', wait_s: 60 })).code, 'CANCELLED');
});

test('"last" is the caller\'s own job, and a background build outlives the server', async (t) => {
  const workspace = fakeWorkspace(t);
  const { call, child, exited } = await startHttp(t, { dir: workspace.dir, tokens: TOKEN_LINES });
  workspace.hold();
  const { build_id } = await call('build', { ...HELLO, background: true }, first);
  const seenBy = (caller) => call('build_status', { build_id: 'last' }, caller);
  const [own, others] = [await seenBy(first), await seenBy(second)];
  child.kill();
  await exited;
  workspace.release();

  const next = await startHttp(t, { dir: workspace.dir });
  assert.equal((await next.call('build_status', { build_id, wait_s: 60 })).status, 'complete');
  assert.deepEqual([own.build_id, others.code], [build_id, 'JOB_NOT_FOUND']);
});

test('no path argument of the Zephyr tools leads outside, also through a link', async (t) => {
  const workspace = fakeWorkspace(t);
  const outside = tempFolder(t, appFiles('app'));
  symlinkSync(join(outside, 'app'), join(workspace.dir, 'apps/linked'));
  const { call } = await startHttp(t, { dir: workspace.dir });
  const { board } = HELLO;
  for (const path of [join(outside, 'app'), 'apps/linked', 'linked']) {
    for (const tool of ['build', 'clean', 'build_size', 'build_config'])
      assert.match(
        (await call(tool, { app: path, board })).code,
        /PATH_NOT_ALLOWED|APP_NOT_FOUND/,
        `${tool} ${path}`,
      );
  }
  assert.equal((await call('run_tests', { path: 'apps/linked', board })).code, 'PATH_NOT_ALLOWED');
  assert.equal((await call('list_apps', { workspace_path: outside })).code, 'PATH_NOT_ALLOWED');
  assert.deepEqual(workspace.calls(), []);
});
