import assert from 'node:assert/strict';
import { copyFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { hostOf, isLoopback } from '../../src/formats/access/host-name';
import { Site } from '../../src/mcp/http/site';
import { runCli } from '../support/client';
import { rounds, seeded } from '../support/fuzz';
import { needs } from '../support/needs';
import { eventually, tempFolder } from '../support/sandbox';
import { bearer, makeCertificate, send, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { listenOnLoopback } from './support/issuer';
import { initialize } from './support/messages';

test('unsafe or mistaken options stop the start, with the next step', async (t) => {
  const dir = tempFolder(t, {
    empty: '# none\n',
    short: 'ci operate s3cret',
    roleless: 'ci secret',
    'open.yaml': 'server: { host: "::" }',
  });
  // The port is taken, so even a check that failed could not start a server.
  const { origin, port } = new URL(await listenOnLoopback(t, createServer()));
  for (const [args, status, advice] of [
    ['--host 0.0.0.0', 2, /needs authentication.*--token-file/],
    ['--config open.yaml', 2, /Serving at :: needs authentication/],
    ['--public-url https://lab.example', 2, /needs authentication/],
    ['--host=', 2, /--host is empty/],
    ['--token-file=', 2, /--token-file is empty/],
    ['--port 65536', 2, /from 0 to 65535/],
    ['--public-url lab.example', 2, /needs a URL/],
    ['--oauth-issuer http://login.example', 2, /needs an https URL/],
    [`--oauth-issuer ${origin} --host 0.0.0.0`, 2, /needs --public-url/],
    ['--oauth-audience lab', 2, /needs --oauth-issuer/],
    ['--oauth-operators ada', 2, /--oauth-operators needs --oauth-issuer/],
    [`--oauth-issuer ${origin} --oauth-operators ada,`, 2, /has an empty item/],
    [`--oauth-issuer ${origin} --oauth-scope-prefix "api"`, 2, /no space, quote or backslash/],
    ['--allow-origin https://claude.ai', 2, /--allow-origin needs authentication/],
    ['--host 0.0.0.0 --token-file short', 2, /unencrypted. Add --tls-cert.*--no-tls/],
    ['--host 0.0.0.0 --token-file short --no-tls', 1, /short enough to guess/],
    ['--public-url https://lab.example --token-file short', 1, /short enough to guess/],
    ['--allow-origin *', 2, /needs a URL/],
    ['--allow-origin https://*.example', 2, /needs a URL/],
    ['--tls-cert empty', 2, /go together/],
    ['--tls-cert empty --tls-key absent', 1, /absent does not exist. Check --tls-key/],
    ['--tls-cert empty --tls-key empty', 1, /must be a PEM certificate/],
    ['--token-file absent', 1, /does not exist/],
    ['--token-file empty', 1, /holds no token/],
    ['--token-file roleless', 1, /roleless:1: a line must be NAME ROLE TOKEN/],
    [`--port ${port}`, 1, /in use. Choose another/],
  ]) {
    const run = await runCli(dir, ['http', '--port', port, ...args.split(' ')]);
    assert.equal(run.status, status, args);
    assert.match(run.stderr, advice);
    assert.doesNotMatch(run.stderr, /s3cret|\n +at /);
  }
});

test("the config's server section gives the default host and port", async (t) => {
  const { port } = new URL(await listenOnLoopback(t, createServer()));
  const dir = tempFolder(t, { 'bringup.yaml': `server: { host: 127.0.0.1, port: "${port}" }` });
  assert.match((await runCli(dir, ['http'])).stderr, new RegExp(`Cannot listen on 127.0.0.1, port ${port}`));
  assert.notEqual(new URL((await startHttp(t, { dir })).url).port, port);
});

test('a foreign Origin or Host is refused on every path', async (t) => {
  const { url, post } = await startHttp(t);
  assert.equal(new URL(url).hostname, '127.0.0.1');
  for (const headers of [
    { origin: 'https://foreign.example' },
    { origin: 'null' },
    { origin: 'http://localhost:1' },
    { host: 'foreign.example', origin: 'http://foreign.example' },
    { host: '127.0.0.1.foreign.example' },
    { host: 'foreign.example@localhost' },
    { host: '192.0.2.1' },
    { 'x-forwarded-for': '192.0.2.1' },
  ]) {
    for (const path of ['/mcp', '/sse', '/messages', '/healthz'])
      assert.equal((await send(url + path, { headers })).status, 403, JSON.stringify(headers));
  }
  for (const headers of [
    { origin: url },
    { host: 'LOCALHOST:9' },
    { host: '[::1]:9', origin: 'http://[::1]:9' },
  ])
    assert.equal((await post(initialize(), headers)).status, 200);
});

test('--allow-origin lets the pages of each named origin call, and no others', async (t) => {
  const args = ['--allow-origin', 'https://claude.ai/', '--allow-origin=http://localhost:6274'];
  const { url, post } = await startHttp(t, { args, tokens: TOKEN_LINES });
  const preflight = (origin) =>
    send(`${url}/mcp`, {
      method: 'OPTIONS',
      headers: {
        origin,
        'access-control-request-method': 'POST',
        'access-control-request-headers': 'authorization',
      },
    });
  for (const origin of ['https://claude.ai', 'http://localhost:6274']) {
    const replies = [
      await preflight(origin),
      await post(initialize(), { origin }),
      await post(initialize(), { origin, ...bearer(TOKENS.first) }),
    ];
    assert.deepEqual(
      replies.map(({ status, headers }) => [status, headers['access-control-allow-origin']]),
      [204, 401, 200].map((status) => [status, origin]),
    );
    assert.equal(replies[0].headers['access-control-allow-headers'], 'authorization');
    assert.match(replies[2].headers['access-control-expose-headers'], /mcp-session-id/);
  }
  for (const origin of ['http://claude.ai', 'https://claude.ai.foreign.example', 'http://localhost:6275']) {
    const { status, headers, answer } = await preflight(origin);
    assert.deepEqual([status, headers['access-control-allow-origin']], [403, undefined]);
    assert.match(answer.error.message, /--allow-origin/);
  }
});

test('a server on all addresses answers to any address, but to no foreign name', () => {
  const site = new Site({ host: '0.0.0.0', tokenFile: 'tokens' }, 8000, undefined);
  for (const host of ['192.0.2.1:8000', '[2001:db8::1]']) assert.doesNotThrow(() => site.checkHost({ host }));
  for (const host of ['foreign.example', undefined])
    assert.throws(() => site.checkHost({ host }), { status: 403 });
});

test('a Host header counts as loopback only where a URL parser agrees', () => {
  const { pick, mutate } = seeded();
  for (let round = 0; round < rounds(5000); round++) {
    const header = mutate(pick(['localhost:80', '127.0.0.1', '[::1]:8']), [
      '.',
      '@',
      '/',
      ':',
      '#',
      'a',
    ]).toString();
    if (!isLoopback(hostOf(header) ?? '') || !URL.canParse(`http://${header}`)) continue;
    assert.match(new URL(`http://${header}`).hostname, /^(localhost|127(\.\d+){3}|\[::1\])$/);
  }
});

test('behind a proxy, the public name and path work, stripped or not', async (t) => {
  const args = ['--public-url', 'https://lab.example/bench-1/mcp'];
  const { url, events, log } = await startHttp(t, { args, tokens: TOKEN_LINES });
  const headers = {
    ...bearer(TOKENS.first),
    host: 'lab.example',
    origin: 'https://lab.example',
    forwarded: 'for=x',
  };
  for (const path of ['/mcp', '/bench-1/mcp'])
    assert.equal((await send(url + path, { body: initialize(), headers })).status, 200);
  const { path, post } = await events(headers);
  assert.match(path, /^\/bench-1\/messages\?/);
  assert.equal((await post(initialize())).status, 202);
  assert.match(log(), /clients connect to https:\/\/lab.example\/bench-1\/mcp/);
});

test('paths stay inside the project and the workspace, also through links', async (t) => {
  const [workspace, outside] = [tempFolder(t), tempFolder(t)];
  const { call, dir } = await startHttp(t, { args: ['--project', '.', '--workspace', workspace] });
  symlinkSync(outside, join(dir, 'link'));
  for (const path of ['app', join(workspace, 'app')]) assert.ok((await call('remember', { path })).success);
  for (const path of ['..', outside, 'link', 'link/absent', `${dir}-next-door`])
    assert.equal((await call('remember', { path })).code, 'PATH_NOT_ALLOWED', path);
});

test('TLS serves the names of its certificate, and takes a renewed one', needs('openssl'), async (t) => {
  const [tls, renewed] = [makeCertificate(t), makeCertificate(t)];
  const { url, call, log, dir } = await startHttp(t, { tls });
  const health = (ca, headers = {}) => send(`${url}/healthz`, { ca, headers, agent: false });
  assert.match(url, /^https:/);
  await assert.rejects(send(`${url.replace('https', 'http')}/healthz`));
  assert.equal((await call('add', { a: 1, b: 2 })).sum, 3);
  assert.equal((await health(tls.ca, { host: 'bench-1.example' })).status, 200);
  const mismatched = await runCli(dir, ['http', '--tls-cert', tls.cert, '--tls-key', renewed.key]);
  assert.match(mismatched.stderr, /must be a PEM certificate and its key/);

  writeFileSync(tls.cert, renewed.ca);
  await eventually(() => log().includes('The former certificate stays in use'));
  assert.equal((await health(tls.ca)).status, 200);
  copyFileSync(renewed.key, tls.key);
  await eventually(() => health(renewed.ca).catch(() => undefined));
});
