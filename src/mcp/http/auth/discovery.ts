import { isConfidential } from '../../../formats/access/host-name';
import { parseKeySet, type SigningKey } from '../../../formats/access/jwt';
import { isObject, tryParseJson } from '../../../formats/json/value';
import { clip } from '../../../formats/text/text';
import { describeBytes, MiB } from '../../../system/limits';

const TIMEOUT_MS = 5000;
const DOCUMENT_BYTES = MiB;

/** Undefined for any answer but 200 with JSON. Redirects are not followed. */
async function fetchJson(url: URL, signal: AbortSignal): Promise<unknown> {
  const options = { signal, redirect: 'manual', headers: { accept: 'application/json' } } as const;
  // Every network fault reads "fetch failed", and has the real reason as its cause.
  const response = await fetch(url, options).catch((error) => Promise.reject(error.cause ?? error));
  let text = '';
  for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += piece;
    if (text.length > DOCUMENT_BYTES) throw new Error(`${url} is over ${describeBytes(DOCUMENT_BYTES)}`);
  }
  return response.status === 200 ? tryParseJson(text) : undefined;
}

/** Where RFC 8414 and OpenID Connect put an issuer's metadata, in the order that MCP tries them. */
function metadataUrls(issuer: string): Set<string> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, '');
  return new Set([
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ]);
}

async function findKeysUrl(issuer: string, signal: AbortSignal): Promise<URL> {
  const candidates = metadataUrls(issuer);
  for (const candidate of candidates) {
    const metadata = await fetchJson(new URL(candidate), signal);
    if (!isObject(metadata) || typeof metadata.jwks_uri !== 'string') continue;
    if (metadata.issuer !== issuer) {
      const named = clip(JSON.stringify(metadata.issuer ?? ''), 200);
      throw new Error(`it calls itself ${named}, and --oauth-issuer must match that exactly`);
    }
    const url = new URL(metadata.jwks_uri);
    if (url.protocol === 'https:' || (issuer.startsWith('http:') && isConfidential(url))) return url;
    throw new Error('its jwks_uri is not https');
  }
  throw new Error(`no metadata with a jwks_uri is at ${[...candidates].join(' or ')}`);
}

export async function fetchKeys(issuer: string): Promise<SigningKey[]> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const url = await findKeysUrl(issuer, signal);
  const set = await fetchJson(url, signal);
  if (set === undefined) throw new Error(`${url} gives no JSON`);
  return parseKeySet(set);
}
