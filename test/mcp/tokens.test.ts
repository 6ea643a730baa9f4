import assert from 'node:assert/strict';
import { rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parseTokenList } from '../../src/formats/access/token-list';
import { rounds, seeded } from '../support/fuzz';
import { eventually, tempFolder } from '../support/sandbox';
import { bearer, send, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { cancellation, initialize, resultOf, rpc, toolCall } from './support/messages';

const [first, second, viewer] = Object.values(TOKENS).map(bearer);

test('only a listed token, in the Authorization header, lets a request in', async (t) => {
  const { url, post, call, log } = await startHttp(t, { tokens: TOKEN_LINES });
  const near = [TOKENS.first.slice(0, -1), `${TOKENS.first}x`, TOKENS.first.toUpperCase(), 'first', ''];
  for (const headers of [{}, { authorization: `Basic ${TOKENS.first}` }, ...near.map(bearer)]) {
    for (const path of ['/mcp', '/sse', '/messages', `/mcp?access_token=${TOKENS.first}`]) {
      const reply = await send(url + path, { headers });
      assert.equal(reply.status, 401);
      assert.match(reply.headers['www-authenticate'], /^Bearer realm="bringup"/);
    }
  }
  assert.equal((await post(initialize(), { authorization: `bearer ${TOKENS.first}` })).status, 200);
  assert.deepEqual((await call('server_info', {}, second)).caller, { name: 'second', role: 'operate' });
  assert.equal((await send(`${url}/healthz`)).status, 200);
  assert.doesNotMatch(log(), /token-of/i);
});

test('the read role is offered, and can call, only what changes nothing', async (t) => {
  const { ask, call } = await startHttp(t, { tokens: TOKEN_LINES });
  const list = async (headers) => (await ask(rpc(1, 'tools/list'), headers)).answer.result.tools;
  const offered = await list(viewer);
  assert.ok(offered.every(({ annotations }) => annotations.readOnlyHint));
  const withheld = (await list(first)).filter(({ name }) => !offered.some((tool) => tool.name === name));
  assert.ok(withheld.length > 0);
  for (const { name } of withheld) assert.equal((await call(name, {}, viewer)).code, 'FORBIDDEN', name);
  assert.equal((await call('add', { a: 1, b: 2 }, viewer)).sum, 3);
});

test("another caller's session id gives nothing", async (t) => {
  const server = await startHttp(t, { tokens: TOKEN_LINES });
  const own = await server.session(first);
  const held = server.post(toolCall(1, 'hold'), own);
  await server.holds.seen('started it');
  const headers = { ...own, ...second };
  assert.equal((await server.post(cancellation(1), headers)).status, 404);
  assert.equal((await send(`${server.url}/mcp`, { method: 'DELETE', headers })).status, 404);
  assert.equal((await (await server.events(first)).post(rpc(1, 'ping'), second)).status, 404);
  server.holds.release();
  assert.ok(resultOf((await held).answer).success);
});

test("stateless calls remember their own caller's calls, and sessions their own", async (t) => {
  const { call, post, session, dir } = await startHttp(t, { tokens: TOKEN_LINES });
  const remember = async (path, headers) => (await call('remember', { path }, headers)).before;
  assert.equal(await remember('a', first), null);
  assert.equal(await remember('b', second), null);
  const inSession = await post(toolCall(1, 'remember', { path: 'c' }), await session(first));
  assert.equal(resultOf(inSession.answer).before, null);
  assert.equal(await remember('d', first), join(dir, 'a'));
});

test('an edit of the file counts at once, and a revoked caller loses its calls and streams', async (t) => {
  const { tokenFile, post, call, session, events, holds, log } = await startHttp(t, { tokens: TOKEN_LINES });
  const { stream } = await events(first);
  const held = call('hold', {}, first);
  const secondSession = await session(second);
  await holds.seen('started it');

  writeFileSync(tokenFile, `second read ${TOKENS.second}\n${TOKENS.viewer} viewer read\n`);
  assert.equal((await post(initialize(), first)).status, 401);
  assert.equal((await post(initialize(), viewer)).status, 401);
  assert.equal(resultOf((await post(toolCall(1, 'hold'), secondSession)).answer).code, 'FORBIDDEN');
  assert.match((await held).error, /revoked/);
  await stream.ended;

  rmSync(tokenFile);
  assert.equal((await post(initialize(), second)).status, 401);
  await eventually(() => /tokens:2: the role must be.*does not exist/s.test(log()));
  assert.doesNotMatch(log(), /token-of/);
  writeFileSync(tokenFile, TOKEN_LINES);
  assert.equal((await post(initialize(), first)).status, 200);
});

test('a token file inside the project is made private, and no caller can name it', async (t) => {
  const dir = tempFolder(t, { tokens: TOKEN_LINES });
  symlinkSync('tokens', join(dir, 'console.log'));
  const { call, log } = await startHttp(t, { dir, args: ['--token-file', 'tokens'] });
  assert.equal(statSync(join(dir, 'tokens')).mode & 0o777, 0o600);
  assert.match(log(), /made private/);
  for (const log_path of ['tokens', 'console.log'])
    assert.equal((await call('decode_crash', { log_path }, viewer)).code, 'PATH_NOT_ALLOWED');
});

test('on loopback a short token works, with a warning that does not quote it', async (t) => {
  const { call, log } = await startHttp(t, { tokens: 'ci read s3cr3t' });
  assert.equal((await call('server_info', {}, bearer('s3cr3t'))).caller.name, 'ci');
  assert.match(log(), /short enough to guess/);
  assert.doesNotMatch(log(), /s3cr3t/);
});

test('a token list takes comments and two tokens for a name, and skips each bad line', () => {
  const token = (letter) => letter.repeat(16);
  const { tokens, mistakes } = parseTokenList(
    [
      '# the lab',
      `  ci\toperate ${token('a')}#b  # until May`,
      `ci operate ${token('b')}`,
      `ci read ${token('c')}`,
      `other read ${token('b')}`,
      `oauth:ci read ${token('d')}`,
      `anonymous read ${token('e')}`,
      `other admin ${token('f')}`,
      `other read ${token('é')}`,
      'other read',
    ].join('\r\n'),
  );
  assert.deepEqual(tokens, [
    { name: 'ci', role: 'operate', token: `${token('a')}#b` },
    { name: 'ci', role: 'operate', token: token('b') },
  ]);
  assert.deepEqual(
    mistakes.map(({ line }) => line),
    [4, 5, 6, 7, 8, 9, 10],
  );
});

test('a damaged token list grants only what it says, and its errors quote nothing', () => {
  const { mutate } = seeded();
  for (let round = 0; round < rounds(3000); round++) {
    const text = mutate(TOKEN_LINES, ['\n', ' ', '#', ':', '\r']).toString();
    const { tokens, mistakes } = parseTokenList(text);
    for (const { name, role, token } of tokens) {
      assert.ok(text.replace(/\s+/g, ' ').includes(`${name} ${role} ${token}`));
      assert.ok(!name.includes(':'));
    }
    for (const { message } of mistakes) assert.doesNotMatch(message, /token-|-of-/);
  }
});
