import { constants, generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterTest } from '../../support/sandbox';

export const base64url = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

function keyPairFor(alg, modulusLength) {
  if (alg.startsWith('Ed')) return generateKeyPairSync('ed25519');
  if (alg.startsWith('ES'))
    return generateKeyPairSync('ec', { namedCurve: `P-${alg.slice(2).replace('512', '521')}` });
  return generateKeyPairSync('rsa', { modulusLength });
}

export function makeSigner(alg = 'ES256', kid = alg, bits = 2048) {
  const { publicKey, privateKey } = keyPairFor(alg, bits);
  const padding = alg.startsWith('PS') && {
    padding: constants.RSA_PKCS1_PSS_PADDING,
    saltLength: Number(alg.slice(2)) / 8,
  };
  return {
    jwk: { ...publicKey.export({ format: 'jwk' }), kid },
    sign(claims, header = {}) {
      const signed = `${base64url({ alg, kid, ...header })}.${base64url(claims)}`;
      const hash = alg.startsWith('Ed') ? null : `sha${alg.slice(2)}`;
      const signature = sign(hash, Buffer.from(signed), {
        key: privateKey,
        dsaEncoding: 'ieee-p1363',
        ...padding,
      });
      return `${signed}.${signature.toString('base64url')}`;
    },
  };
}

/** Listens on a free loopback port until the test ends, and gives the origin. */
export async function listenOnLoopback(t, server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterTest(t, () => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A stand-in authorization server that publishes `keys`. A test may change any field. */
export async function startIssuer(
  t,
  { path = '', metadataPath = '/.well-known/oauth-authorization-server' } = {},
) {
  const signer = makeSigner();
  const issuer = { url: '', signer, keys: [signer.jwk], metadata: {}, isDown: false, keyFetches: 0 };
  const server = createServer(({ url }, response) => {
    if (issuer.isDown) response.destroy();
    else if (url === metadataPath)
      response.end(JSON.stringify({ issuer: issuer.url, jwks_uri: `${origin}/keys`, ...issuer.metadata }));
    else if (url === '/keys' && ++issuer.keyFetches) response.end(JSON.stringify({ keys: issuer.keys }));
    else response.writeHead(404).end();
  });
  const origin = await listenOnLoopback(t, server);
  issuer.url = origin + path;
  return issuer;
}
