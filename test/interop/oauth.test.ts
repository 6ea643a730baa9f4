// The official clients' whole flow against a real authorization server: discovery, registration,
// login with PKCE, a token for this resource, and its renewal.
import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { send, startHttp } from '../mcp/support/http';
import { listenOnLoopback } from '../mcp/support/issuer';
import { afterTest, eventually } from '../support/sandbox';
import { CLIENTS } from './support/official';

const SCOPES = 'bringup:read bringup:operate';

/**
 * Logs in `account` without a form, and lets it have the scopes in `granted`. If `isStrict`, a request
 * for any other scope fails as a whole, as Okta documents. `token` is merged into its access tokens.
 */
async function startProvider(t, account, granted, { isStrict = false, token = {} } = {}) {
  const { default: Provider } = await import('oidc-provider');
  const server = createServer();
  const url = await listenOnLoopback(t, server);
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const provider = new Provider(url, {
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['made for this test'] },
    scopes: [
      'openid',
      'offline_access',
      ...SCOPES.split(' ').flatMap((scope) => [scope, `api://lab/${scope}`]),
    ],
    ttl: { AccessToken: 600, RefreshToken: 600, Interaction: 600, Session: 600, Grant: 600 },
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    issueRefreshToken: () => true,
    formats: {
      customizers: {
        jwt(_context, _token, jwt) {
          jwt.header = token.header;
          Object.assign(jwt.payload, token.claims);
        },
      },
    },
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      resourceIndicators: {
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({ scope: granted, accessTokenFormat: 'jwt' }),
      },
    },
  });
  const serveProvider = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return serveProvider(request, response);
    const { params } = await provider.interactionDetails(request, response);
    if (
      isStrict &&
      params.scope.split(' ').some((scope) => /bringup/.test(scope) && !granted.includes(scope))
    )
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: account, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grant.addResourceScope(params.resource, granted);
    const outcome = { login: { accountId: account }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, outcome);
  });
  return url;
}

/** Follows the login's redirects as a browser would, and gives the query of the last. */
async function logIn(start, redirectUrl) {
  const cookies = [];
  let url = start;
  while (!url.href.startsWith(redirectUrl)) {
    assert.equal(url.origin, start.origin);
    const { headers, text } = await send(url.href, { headers: { cookie: cookies.join('; ') } });
    cookies.unshift(...(headers['set-cookie'] ?? []).map((cookie) => cookie.split(';')[0]));
    assert.ok(headers.location, text);
    url = new URL(headers.location, url);
  }
  assert.ok(url.searchParams.has('code'), url.search);
  return url.searchParams;
}

/** What an application gives the client to keep its credentials in. */
function credentialStore(redirectUrl) {
  const kept = {};
  const slots = ['clientInformation', 'tokens', 'codeVerifier', 'discoveryState'].flatMap((name) => [
    [name, () => kept[name]],
    [`save${name[0].toUpperCase()}${name.slice(1)}`, (value) => void Object.assign(kept, { [name]: value })],
  ]);
  return {
    ...Object.fromEntries(slots),
    kept,
    redirectUrl,
    clientMetadata: {
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      token_endpoint_auth_method: 'none',
    },
    redirectToAuthorization: (loginUrl) => void Object.assign(kept, { loginUrl }),
  };
}

/** Logs a client in at `url`, and gives what the server then says of its caller. */
async function connectAs(t, name, url, issuer) {
  const kind = CLIENTS[name];
  const authProvider = credentialStore(`${issuer}/callback`);
  const { kept } = authProvider;
  const dial = () => new kind[url.endsWith('/sse') ? 'sse' : 'http'](new URL(url), { authProvider });

  const refused = dial();
  afterTest(t, () => refused.close());
  await assert.rejects(kind.create().connect(refused), kind.Unauthorized);
  const callback = await logIn(kept.loginUrl, authProvider.redirectUrl);
  await refused.finishAuth(name === 'v1' ? callback.get('code') : callback);

  const client = kind.create();
  afterTest(t, () => client.close());
  await client.connect(dial());
  return {
    kept,
    whoAmI: async () => (await kind.call(client, { name: 'server_info' })).structuredContent.caller,
  };
}

async function startBoth(t, granted, { args = [], operators = 'bench-1', ...options } = {}) {
  const issuer = await startProvider(t, 'bench-1', granted, options);
  const { url, log } = await startHttp(t, {
    args: ['--oauth-issuer', issuer, '--oauth-operators', operators, ...args],
  });
  return { log, connect: (name, path = '/mcp') => connectAs(t, name, url + path, issuer) };
}

for (const [name, path, granted, role] of [
  ['v1', '/mcp', SCOPES, 'operate'],
  ['v1', '/sse', 'bringup:read', 'read'],
  ['v2', '/mcp', 'bringup:read', 'read'],
  ['v2', '/sse', SCOPES, 'operate'],
  ['v2 stateless', '/mcp', SCOPES, 'operate'],
]) {
  test(`the ${name} client logs in at ${path}, gets the ${role} role, and renews its token`, async (t) => {
    const { kept, whoAmI } = await (await startBoth(t, granted)).connect(name, path);
    assert.deepEqual(await whoAmI(), { name: 'oauth:bench-1', role });

    kept.tokens = { ...kept.tokens, access_token: 'no-longer-valid' };
    assert.deepEqual(await whoAmI(), { name: 'oauth:bench-1', role });
    assert.match(kept.tokens.access_token, /^eyJ/);
  });
}

const roleAfter = async (login) => (await (await login).whoAmI()).role;

test('of those whom the issuer grants both scopes, only operators may operate', async (t) => {
  for (const [operators, claims, role] of [
    ['bench-2', {}, 'read'],
    ['bench-1', {}, 'operate'],
    ['lab', { groups: ['lab'] }, 'operate'],
    ['bench-1', { roles: ['bringup:read'] }, 'read'],
  ]) {
    const { connect } = await startBoth(t, SCOPES, {
      operators,
      token: { claims },
    });
    assert.equal(await roleAfter(connect('v2')), role, operators);
  }
});

for (const name of ['v1', 'v2']) {
  test(`the ${name} client logs in with qualified scopes`, async (t) => {
    const args = ['--oauth-scope-prefix', 'api://lab/'];
    const { connect } = await startBoth(t, 'api://lab/bringup:operate', { args });
    assert.equal(await roleAfter(connect(name)), 'operate');
  });

  test(`the ${name} client asks for one scope where the issuer refuses both`, async (t) => {
    const { connect } = await startBoth(t, 'bringup:read', { isStrict: true });
    await assert.rejects(connect(name), /access_denied/);
    assert.equal(await roleAfter(connect(name, '/mcp?scope=read')), 'read');
  });
}

test('a token for another audience, or of another type, is refused with the reason in the log', async (t) => {
  for (const [token, reason] of [
    [{ claims: { aud: 'api://other' } }, "its audience is 'api://other'"],
    [{ header: { typ: 'logout+jwt' } }, "its type is 'logout+jwt'"],
  ]) {
    const { connect, log } = await startBoth(t, SCOPES, { token });
    await assert.rejects(connect('v2'));
    await eventually(() => log().includes(reason));
  }
});
