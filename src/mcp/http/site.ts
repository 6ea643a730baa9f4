import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { hostOf, isLoopback } from '../../formats/access/host-name';
import { Refusal } from './refusal';
import type { HttpSettings } from './settings';
import type { Certificate } from './tls';

export const METADATA_PATH = '/.well-known/oauth-protected-resource';

/** The names under which this server is known. */
export class Site {
  /** Where this process listens. */
  readonly localUrl: string;
  /** Where clients find it; `/mcp` and `/sse` follow. */
  readonly url: string;
  /** The path under which a proxy offers this server, or ''. */
  readonly prefix: string;
  private readonly origin: string;
  private readonly scheme: string;
  private readonly hosts: Set<string | undefined>;
  private readonly origins: Set<string>;

  constructor(
    private readonly settings: HttpSettings,
    port: number,
    private readonly certificate: Certificate | undefined,
  ) {
    const { host, publicUrl } = settings;
    this.scheme = certificate ? 'https' : 'http';
    const at = (name: string): string =>
      `${this.scheme}://${name.includes(':') ? `[${name}]` : name}:${port}`;
    this.localUrl = at(host);
    const url = publicUrl ?? new URL(at(host.replace(/%.*/, '')));
    this.origin = url.origin;
    this.prefix = url.pathname.replace(/(\/mcp|\/sse)?\/*$/, '');
    this.url = this.origin + this.prefix;
    this.hosts = new Set([host.toLowerCase(), hostOf(url.host)]);
    this.origins = new Set([this.origin, ...['localhost', '127.0.0.1', '::1'].map(at)]);
  }

  metadataUrl(endpoint: string): string {
    return this.origin + METADATA_PATH + this.prefix + endpoint;
  }

  /** A proxy may pass its prefix on, or strip it. */
  withoutPrefix(path: string): string {
    const hasPrefix = this.prefix !== '' && `${path}/`.startsWith(`${this.prefix}/`);
    return hasPrefix ? path.slice(this.prefix.length) : path;
  }

  /** Throws for a request that came under a foreign name, or through a proxy that nothing guards. */
  checkHost(headers: IncomingHttpHeaders): void {
    if (!this.isOwnHost(hostOf(headers.host ?? '')))
      throw new Refusal(403, 'The Host header does not name this server. Its owner can set --public-url.');
    const { tokenFile, oauth } = this.settings;
    if (!tokenFile && !oauth && (headers.forwarded || headers['x-forwarded-for']))
      throw new Refusal(403, 'Behind a proxy or tunnel, this server needs --token-file or --oauth-issuer.');
  }

  /** `host` is the request's own, and has passed `checkHost`. */
  isOwnOrigin(origin: string, host: string | undefined): boolean {
    return this.origins.has(origin) || origin === `${this.scheme}://${host}`;
  }

  allowsOrigin(origin: string): boolean {
    return this.settings.allowedOrigins.includes(origin);
  }

  /** Any port will do, since forwarding changes it. */
  private isOwnHost(host: string | undefined): boolean {
    if (host === undefined) return false;
    if (this.hosts.has(host) || isLoopback(host) || this.certificate?.names(host)) return true;
    // DNS rebinding needs a name, so any IP address is safe. Behind NAT this machine does not know all of its own.
    return !isLoopback(this.settings.host) && (isIP(host) !== 0 || host === hostname().toLowerCase());
  }
}
