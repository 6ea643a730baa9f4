// The official clients' whole flow against a real authorization server: discovery, registration,
// login with PKCE, a token for this resource, and its renewal.
import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { send, startHttp } from '../mcp/support/http';
import { listenOnLoopback } from '../mcp/support/issuer';
import { afterTest } from '../support/sandbox';
import { CLIENTS } from './support/official';

const SCOPES = 'bringup:read bringup:operate';

/** Logs in `account` without a form, and lets it have the scopes in `granted`. */
async function startProvider(t, account, granted) {
  const { default: Provider } = await import('oidc-provider');
  const server = createServer();
  const url = await listenOnLoopback(t, server);
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const provider = new Provider(url, {
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['made for this test'] },
    scopes: ['openid', 'offline_access', ...SCOPES.split(' ')],
    ttl: { AccessToken: 600, RefreshToken: 600, Interaction: 600, Session: 600, Grant: 600 },
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    issueRefreshToken: () => true,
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

for (const [name, transport, granted, role] of [
  ['v1', 'http', SCOPES, 'operate'],
  ['v1', 'sse', 'bringup:read', 'read'],
  ['v2', 'http', 'bringup:read', 'read'],
  ['v2', 'sse', SCOPES, 'operate'],
  ['v2 stateless', 'http', SCOPES, 'operate'],
]) {
  test(`the ${name} client logs in over ${transport}, gets the ${role} role, and renews its token`, async (t) => {
    const issuer = await startProvider(t, 'bench-1', granted);
    const { url } = await startHttp(t, { args: ['--oauth-issuer', issuer] });
    const kind = CLIENTS[name];
    const authProvider = credentialStore(`${issuer}/callback`);
    const { kept } = authProvider;
    const dial = () =>
      new kind[transport](new URL(`${url}/${transport === 'sse' ? 'sse' : 'mcp'}`), { authProvider });

    const refused = dial();
    await assert.rejects(kind.create().connect(refused), kind.Unauthorized);
    const callback = await logIn(kept.loginUrl, authProvider.redirectUrl);
    await refused.finishAuth(name === 'v1' ? callback.get('code') : callback);
    await refused.close();

    const client = kind.create();
    afterTest(t, () => client.close());
    await client.connect(dial());
    const whoAmI = async () => (await kind.call(client, { name: 'server_info' })).structuredContent.caller;
    assert.deepEqual(await whoAmI(), { name: 'oauth:bench-1', role });

    kept.tokens = { ...kept.tokens, access_token: 'no-longer-valid' };
    assert.deepEqual(await whoAmI(), { name: 'oauth:bench-1', role });
    assert.match(kept.tokens.access_token, /^eyJ/);
  });
}
