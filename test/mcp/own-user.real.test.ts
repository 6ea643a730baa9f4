import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { isFromOwnUser } from '../../src/system/socket-owner';
import { afterTest, tempFolder } from '../support/sandbox';
import { bearer, send, startHttp } from './support/http';
import { initialize } from './support/messages';

const NOBODY = 65534;
const onLinux = { skip: process.platform !== 'linux' && 'only Linux names the owner of a socket' };
const asRoot = { skip: onLinux.skip || (process.getuid() !== 0 && 'only root can act as another user') };

/** Runs a script as that user, and gives what it prints. */
const runAs = async (uid, script) =>
  (await promisify(execFile)(process.execPath, ['-e', script], { uid, cwd: '/', env: {} })).stdout;

test("plain `bringup http` lets in its own user, and none of the machine's others", asRoot, async (t) => {
  const { url, call } = await startHttp(t);
  const greet = async (uid, path) => {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(initialize()),
    };
    const fetched = `fetch('${url}${path}', ${path === '/sse' ? '{}' : JSON.stringify(request)})`;
    return runAs(
      uid,
      `${fetched}.then(async (reply) => console.log(String(reply.status), await reply.text()))`,
    );
  };
  assert.match(await greet(0, '/mcp'), /^200 .*serverInfo/);
  for (const path of ['/mcp', '/sse', '/messages'])
    assert.match(await greet(NOBODY, path), /^403 .*only the user who started it.*--token-file/);
  assert.deepEqual((await call('server_info')).caller, { name: 'anonymous', role: 'operate' });
});

test('a socket that another user has closed does not pass for one of root', asRoot, async (t) => {
  const server = createServer({ allowHalfOpen: true }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const accepted = once(server, 'connection');
  await runAs(NOBODY, `require('net').connect(${server.address().port}, '127.0.0.1', () => process.exit())`);
  const [socket] = await accepted;
  afterTest(t, () => server.close() && socket.destroy());
  assert.ok(socket.remotePort);
  assert.equal(await isFromOwnUser(socket), false);
});

test('the own user is known on many connections at once, also from an IPv6 socket', onLinux, async (t) => {
  const { url } = await startHttp(t);
  const greet = (options) => send(`${url}/mcp`, { body: initialize(), agent: false, ...options });
  const replies = await Promise.all([
    ...Array.from({ length: 100 }, () => greet()),
    greet({ localAddress: '127.0.0.2' }),
    greet({ hostname: '::ffff:127.0.0.1', headers: { host: 'localhost' } }),
  ]);
  assert.deepEqual(new Set(replies.map(({ status }) => status)), new Set([200]));
});

test('where the system cannot tell who calls, a private token does, and outlasts a restart', async (t) => {
  const HOME = tempFolder(t);
  const env = {
    HOME,
    NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, 'support/no-socket-owners.js'))}`,
  };
  const file = join(HOME, '.bringup-token');
  const { post, call, log } = await startHttp(t, { env });
  const token = readFileSync(file, 'utf8').trim();
  assert.equal(statSync(file).mode & 0o777, 0o600);
  assert.ok(log().includes(file) && log().includes('Authorization: Bearer') && !log().includes(token));
  for (const headers of [{}, bearer('0'.repeat(64))])
    assert.equal((await post(initialize(), headers)).status, 401);
  assert.deepEqual((await call('server_info', {}, bearer(token))).caller, {
    name: 'anonymous',
    role: 'operate',
  });

  const statusAfterRestart = async () =>
    (await (await startHttp(t, { env })).post(initialize(), bearer(token))).status;
  assert.equal(await statusAfterRestart(), 200);
  // Others may have read it, so it is replaced.
  chmodSync(file, 0o644);
  assert.equal(await statusAfterRestart(), 401);
  assert.equal(statSync(file).mode & 0o777, 0o600);
});
