import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fetchKeys } from '../../src/mcp/http/auth/discovery';
import { Issuer } from '../../src/mcp/http/auth/issuer';
import { eventually } from '../support/sandbox';
import { bearer, send, startHttp, TOKEN_LINES, TOKENS } from './support/http';
import { makeSigner, startIssuer } from './support/issuer';
import { initialize, resultOf, rpc, toolCall } from './support/messages';

const METADATA = '/.well-known/oauth-protected-resource';

async function startGuarded(t, { args = [], tokens = '', operators = ['first'] } = {}) {
  const issuer = await startIssuer(t);
  const named = operators.flatMap((name) => ['--oauth-operators', name]);
  const server = await startHttp(t, { args: ['--oauth-issuer', issuer.url, ...named, ...args], tokens });
  const claims = { iss: issuer.url, aud: `${server.url}/mcp`, sub: 'first', exp: Date.now() / 1000 + 3600 };
  const as = (changes = {}, signer = issuer.signer, header = {}) =>
    bearer(signer.sign({ ...claims, scope: 'bringup:operate', ...changes }, header));
  return { ...server, issuer, as };
}

test('a refusal points to metadata that names the resource and its issuer', async (t) => {
  const { url, issuer, post, as } = await startGuarded(t, {
    args: ['--public-url', 'https://lab.example/bench-1'],
  });
  for (const endpoint of ['/mcp', '/sse']) {
    const { status, headers } = await send(url + endpoint);
    assert.equal(status, 401);
    assert.equal(
      headers['www-authenticate'],
      `Bearer realm="bringup", scope="bringup:read bringup:operate", resource_metadata="https://lab.example${METADATA}/bench-1${endpoint}"`,
    );
    assert.deepEqual((await send(`${url}${METADATA}/bench-1${endpoint}`)).answer, {
      resource: `https://lab.example/bench-1${endpoint}`,
      authorization_servers: [issuer.url],
      scopes_supported: ['bringup:read', 'bringup:operate'],
      bearer_methods_supported: ['header'],
    });
  }
  assert.equal((await post(initialize(), as())).status, 401);
  assert.equal((await post(initialize(), as({ aud: 'https://lab.example/bench-1/mcp' }))).status, 200);
});

test('scopes map to roles, and a bad token is told what is wrong, as is the log', async (t) => {
  const { call, post, session, as, log, issuer } = await startGuarded(t);
  for (const [changes, role] of [
    [{ scope: 'openid bringup:read bringup:operate' }, 'operate'],
    [{ scope: 'bringup:read' }, 'read'],
    [{ scope: undefined, scp: ['bringup:read'] }, 'read'],
    [{ scope: undefined, roles: ['bringup:operate'] }, 'operate'],
    [{ scope: undefined, scp: 'bringup:read bringup:operate', roles: ['bringup:read'] }, 'read'],
    [{ scope: 'bringup:read', roles: ['bringup:operate'] }, 'read'],
    [{ roles: ['sales'], typ: 'Bearer' }, 'operate'],
  ])
    assert.deepEqual((await call('server_info', {}, as(changes))).caller, { name: 'oauth:first', role });

  for (const [headers, status, reason] of [
    [as({ scope: 'bringup:operator read' }), 403, /needs the scope/],
    [
      as({ aud: 'https://other.example/mcp' }),
      401,
      /is 'https:..other.example.mcp', not 'http:.*--oauth-audience\.$/,
    ],
    [as({ aud: ['"\r\n\x1b[2J\u009b'] }), 401, /audience is '\?{4}\[2J\?',/],
    [as({}, issuer.signer, { typ: 'logout+jwt' }), 401, /type is 'logout\+jwt'. Send an access token/],
    [as({}, issuer.signer, { typ: ['JWT'] }), 401, /its type/],
    [as({ typ: 'ID' }), 401, /type is 'ID'/],
    [as({ iss: 'https://other.example' }), 401, /issuer/],
    [as({ exp: 1 }), 401, /expired. Get a new one/],
    [as({ sub: undefined }), 401, /subject/],
    [as({ sub: 'first\nsecond' }), 401, /subject/],
    [as({}, makeSigner()), 401, /signature/],
    [bearer('opaque'), 401, /not a signed JWT/],
  ]) {
    const reply = await post(initialize(), headers);
    assert.equal(reply.status, status);
    assert.match(reply.answer.error.message, reason);
    assert.match(reply.headers['www-authenticate'], status === 403 ? /insufficient_scope/ : /invalid_token/);
    assert.ok(
      reply.headers['www-authenticate'].includes(`error_description="${reply.answer.error.message}"`),
    );
    await eventually(() =>
      log().includes(reply.answer.error.message.replace('The token is refused', 'refused a token')),
    );
  }
  for (const typ of ['JWT', 'at+jwt', 'application/AT+JWT'])
    assert.equal((await post(initialize(), as({}, issuer.signer, { typ }))).status, 200);
  assert.equal(log().match(/no usable subject/g).length, 1);
  const narrowed = { ...(await session(as())), ...as({ scope: 'bringup:read' }) };
  assert.equal(resultOf((await post(toolCall(1, 'hold'), narrowed)).answer).code, 'FORBIDDEN');
  assert.doesNotMatch(log(), /eyJ/);
});

test('without --oauth-operators, whoever logs in may only read', async (t) => {
  const { call, as, log } = await startGuarded(t, { operators: [] });
  for (const token of [as(), as({ roles: ['bringup:operate'] })]) {
    assert.equal((await call('server_info', {}, token)).caller.role, 'read');
    assert.equal((await call('hold', {}, token)).code, 'FORBIDDEN');
  }
  assert.match(log(), /every login gets the role read.*--oauth-operators/);
});

test('--oauth-operators leaves operate to the named subjects, roles and groups', async (t) => {
  const { call, post, as, log } = await startGuarded(t, { operators: ['ada, Lab Admins', 'flasher'] });
  for (const [changes, role] of [
    [{ sub: 'ada' }, 'operate'],
    [{ groups: ['staff', 'Lab Admins'] }, 'operate'],
    [{ roles: 'flasher' }, 'operate'],
    [{ realm_access: { roles: ['flasher'] } }, 'operate'],
    [{ sub: 'ada', scope: 'bringup:read' }, 'read'],
    [{ sub: 'Ada', groups: ['Lab'], email: 'ada', scope: 'bringup:operate flasher' }, 'read'],
    [{ roles: ['bringup:operate'] }, 'read'],
  ])
    assert.equal((await call('server_info', {}, as(changes))).caller.role, role, JSON.stringify(changes));
  assert.equal((await post(initialize(), as({ sub: 'ada', scope: 'openid' }))).status, 403);
  assert.doesNotMatch(log(), /--oauth-operators/);
});

test('scopes are asked for with their prefix, or one alone, and count with the prefix or without', async (t) => {
  const { url, call, post, as } = await startGuarded(t, { args: ['--oauth-scope-prefix', 'api://lab'] });
  for (const [path, scopes] of [
    ['/mcp', ['api://lab/bringup:read', 'api://lab/bringup:operate']],
    ['/mcp?scope=read', ['api://lab/bringup:read']],
  ]) {
    const challenge = (await send(url + path)).headers['www-authenticate'];
    assert.ok(challenge.includes(`scope="${scopes.join(' ')}"`), challenge);
    // A page of any origin may read the metadata.
    const metadataUrl = /resource_metadata="(.*?)"/.exec(challenge)[1];
    const { answer, headers } = await send(metadataUrl, { headers: { origin: 'https://claude.ai' } });
    assert.deepEqual(
      [answer.resource, answer.scopes_supported, headers['access-control-allow-origin']],
      [url + path, scopes, '*'],
    );
    assert.equal((await post(initialize(), as({ aud: answer.resource }))).status, 200);
  }
  for (const scope of ['bringup:operate', 'api://lab/bringup:operate'])
    assert.equal((await call('server_info', {}, as({ scope }))).caller.role, 'operate');
  assert.equal((await post(initialize(), as({ scope: 'api://other/bringup:operate' }))).status, 403);
});

test('a flood of bad tokens does not flood the log', async (t) => {
  const { post, as, log, child, exited } = await startGuarded(t);
  for (let aud = 0; aud < 30; aud++) await post(initialize(), as({ aud }));
  await eventually(() => log().includes("audience is '19'"));
  child.kill();
  await exited;
  assert.equal(log().match(/refused a token/g).length, 20);
});

test("a subject cannot pass for a token's name, nor the other way", async (t) => {
  const { post, session, as } = await startGuarded(t, { tokens: TOKEN_LINES });
  for (const [owner, other] of [
    [as(), bearer(TOKENS.first)],
    [bearer(TOKENS.first), as()],
  ]) {
    const headers = await session(owner);
    assert.equal((await post(rpc(1, 'ping'), headers)).status, 200);
    assert.equal((await post(rpc(1, 'ping'), { ...headers, ...other })).status, 404);
  }
});

test('--oauth-audience replaces the URL as the audience', async (t) => {
  const { post, as } = await startGuarded(t, { args: ['--oauth-audience', 'api://lab'] });
  assert.equal((await post(initialize(), as({ aud: 'api://lab' }))).status, 200);
  assert.equal((await post(initialize(), as())).status, 401);
});

test('while the issuer is down, its tokens get 503 and named tokens work', async (t) => {
  const issuer = Object.assign(await startIssuer(t), { isDown: true });
  const { url, post, log } = await startHttp(t, {
    args: ['--oauth-issuer', issuer.url],
    tokens: TOKEN_LINES,
  });
  const token = issuer.signer.sign({ iss: issuer.url, aud: url, exp: 2 ** 40 });
  assert.equal((await post(initialize(), bearer(token))).status, 503);
  assert.equal((await post(initialize(), bearer(TOKENS.first))).status, 200);
  await eventually(() => log().includes(`cannot fetch the keys of ${issuer.url}`));
});

test('keys rotate, unknown ones cause few fetches, and an outage is bridged for an hour', async (t) => {
  t.mock.method(console, 'error', () => {});
  const published = await startIssuer(t);
  let now = 0;
  const issuer = new Issuer(published.url, ['lab'], () => now);
  const verify = (signer) => issuer.verify(signer.sign({ iss: published.url, aud: 'lab', exp: 2 ** 40 }));
  const [old, next] = [published.signer, makeSigner('ES256', 'next')];

  await Promise.all([verify(old), verify(old)]);
  for (let tries = 0; tries < 20; tries++) await assert.rejects(verify(next), /signature/);
  assert.equal(published.keyFetches, 1);

  published.keys.push(next.jwk);
  now += 5000;
  await verify(next);
  published.keys.shift();
  now += 5 * 60_000 + 1;
  await assert.rejects(verify(old), /signature/);

  published.isDown = true;
  now += 59 * 60_000;
  await verify(next);
  now += 2 * 60_000;
  await assert.rejects(verify(next), { code: 'ISSUER_UNREACHABLE' });
});

test("an issuer's metadata is found in each usual place, and must be its own", async (t) => {
  for (const metadataPath of [
    '/.well-known/oauth-authorization-server/lab',
    '/.well-known/openid-configuration/lab',
    '/lab/.well-known/openid-configuration',
  ])
    assert.equal((await fetchKeys((await startIssuer(t, { path: '/lab', metadataPath })).url)).length, 1);

  const issuer = await startIssuer(t);
  await assert.rejects(fetchKeys(`${issuer.url}/`), /must match that exactly/);
  await assert.rejects(fetchKeys(`${issuer.url}/other`), /no metadata/);
  issuer.metadata = { jwks_uri: 'file:///keys' };
  await assert.rejects(fetchKeys(issuer.url), /not https/);
  issuer.metadata = { padding: 'x'.repeat(1024 * 1024) };
  await assert.rejects(fetchKeys(issuer.url), /over 1 MiB/);
  issuer.isDown = true;
  await assert.rejects(fetchKeys(issuer.url), /other side closed|ECONNRESET/);
});
