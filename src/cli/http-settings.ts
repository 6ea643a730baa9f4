import { isConfidential, isLoopback } from '../formats/access/host-name';
import { HTTP_LIMITS } from '../mcp/http/limits';
import type { HttpSettings, OAuthSettings } from '../mcp/http/settings';
import { MAX_PORT, readAddress } from '../system/listen-address';
import type { Project } from '../system/project';
import { HTTP_OPTIONS, type Options, UsageError } from './options';

const MAX_RATE = 1_000_000;

function wholeNumber(options: Options, name: keyof Options, max: number): number | undefined {
  const text = options[name];
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
  throw new UsageError(`--${name} needs a whole number from 0 to ${max}, not "${text}".`);
}

function listOf(options: Options, name: keyof Options): string[] | undefined {
  const items = options[name]?.split(',').map((item) => item.trim());
  if (items?.includes('')) throw new UsageError(`--${name} has an empty item. Fill it in, or leave it out.`);
  return items;
}

function webUrl(name: keyof Options, text: string): URL {
  if (/^https?:\/\/[^\s?#@"*]+$/.test(text) && URL.canParse(text)) return new URL(text);
  throw new UsageError(`--${name} needs a URL such as https://lab.example, with no query or user name.`);
}

function scopePrefix({ 'oauth-scope-prefix': prefix = '' }: Options): string {
  if (/[^!-~]|["\\]/.test(prefix))
    throw new UsageError('--oauth-scope-prefix must be ASCII, with no space, quote or backslash.');
  // Issuers show an API's name without the slash that joins it to a scope.
  return /\w$/.test(prefix) ? `${prefix}/` : prefix;
}

function oauthSettings(options: Options): OAuthSettings | undefined {
  const issuer = options['oauth-issuer'];
  if (issuer === undefined) {
    const stray = Object.keys(options).find((name) => name.startsWith('oauth-'));
    if (stray) throw new UsageError(`--${stray} needs --oauth-issuer.`);
    return undefined;
  }
  if (!isConfidential(webUrl('oauth-issuer', issuer)))
    throw new UsageError('--oauth-issuer needs an https URL, unless it is on this machine.');
  return {
    issuer,
    audience: options['oauth-audience'],
    operators: listOf(options, 'oauth-operators') ?? [],
    scopePrefix: scopePrefix(options),
  };
}

function tlsFiles({ 'tls-cert': certFile, 'tls-key': keyFile }: Options): HttpSettings['tls'] {
  if (certFile && keyFile) return { certFile, keyFile };
  if (certFile || keyFile) throw new UsageError('--tls-cert and --tls-key go together. Give both.');
  return undefined;
}

function checkSafety(settings: HttpSettings, options: Options): void {
  const { host, publicUrl, exposedAs, tls, tokenFile, oauth, allowedOrigins } = settings;
  if (exposedAs && !tokenFile && !oauth) {
    throw new UsageError(
      `Serving at ${exposedAs} needs authentication, since a caller can run builds on this machine. Add --token-file or --oauth-issuer.`,
    );
  }
  if (oauth && !publicUrl && /^[0.:]+$/.test(host))
    throw new UsageError(`--oauth-issuer on ${host} needs --public-url: tokens are issued for that URL.`);
  // A page calls through the owner's own browser, so the check of the calling user would let it in.
  if (allowedOrigins.length > 0 && !tokenFile && !oauth)
    throw new UsageError(
      '--allow-origin needs authentication, or those pages could run programs on this machine. Add --token-file.',
    );
  if (!tls && !isLoopback(host) && options['no-tls'] === undefined)
    throw new UsageError(
      `At ${host}, tokens would cross the network unencrypted. Add --tls-cert and --tls-key, or --no-tls if a VPN protects them.`,
    );
}

/** From the options, then from the config's `server:` section. */
export function httpSettings(project: Project, options: Options): HttpSettings {
  // An unset shell variable must not turn TLS off, or widen the address to all of them.
  const [empty] =
    Object.entries(HTTP_OPTIONS).find(([name, [value]]) => value && options[name as keyof Options] === '') ??
    [];
  if (empty) throw new UsageError(`--${empty} is empty. Give it a value, or leave it out.`);
  const oauth = oauthSettings(options);
  const publicUrl =
    options['public-url'] === undefined ? undefined : webUrl('public-url', options['public-url']);

  const config = readAddress(project);
  // Without authentication there is only one caller, so no rate limit is needed.
  const defaultRate = options['token-file'] || oauth ? HTTP_LIMITS.requestsPerSecond : 0;
  const host = (options.host ?? config.host).replace(/^\[(.*)\]$/, '$1') || '127.0.0.1';
  const settings = {
    host,
    port: wholeNumber(options, 'port', MAX_PORT) ?? config.port,
    tls: tlsFiles(options),
    tokenFile: options['token-file'],
    oauth,
    publicUrl,
    exposedAs: [host, publicUrl?.hostname].find((name) => name && !isLoopback(name)),
    allowedOrigins: (listOf(options, 'allow-origin') ?? []).map((url) => webUrl('allow-origin', url).origin),
    rateLimit: wholeNumber(options, 'rate-limit', MAX_RATE) ?? defaultRate,
  };
  checkSafety(settings, options);
  return settings;
}
