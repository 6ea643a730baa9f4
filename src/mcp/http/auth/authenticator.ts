import type { IncomingMessage } from 'node:http';
import { BadToken, type TokenFault } from '../../../formats/access/token-fault';
import { ANONYMOUS } from '../../../formats/access/token-list';
import { clip } from '../../../formats/text/text';
import { Failure } from '../../../system/failure';
import type { Caller } from '../../../tool/context';
import { sparingLog } from '../../log';
import { Refusal, tryLater } from '../refusal';
import type { OAuthSettings } from '../settings';
import type { Site } from '../site';
import { Grants, ROLES, type Role, tokenSubject } from './grants';
import { Issuer } from './issuer';
import type { OwnerProof } from './owner';
import type { TokenFile } from './token-file';

const OAUTH_PREFIX = 'oauth:';
const OWN_USER: Caller = { name: ANONYMOUS, role: 'operate', remote: true };

export const ENDPOINTS = ['/mcp', '/sse'];

/** What a client connects to: an endpoint, or with '' the whole server. */
export interface ProtectedResource {
  endpoint: string;
  /** From `?scope=`. The client is then told to ask for this role alone, since some issuers refuse both. */
  only?: Role;
}

const pathOf = ({ endpoint, only }: ProtectedResource): string => endpoint + (only ? `?scope=${only}` : '');

/** RFC 9728. */
interface ResourceMetadata {
  resource: string;
  authorization_servers: string[];
  scopes_supported: string[];
  bearer_methods_supported: string[];
}

interface OAuth {
  issuer: Issuer;
  grants: Grants;
}

/** Plain ASCII without double quotes, so that a sender's text is safe in a header and in the log. */
function quote(found: unknown): string {
  if (found === undefined) return 'missing';
  const text = [found].flat().map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));
  return `'${clip(text.join(', '), 120).replace(/[^ -~]|["\\]/g, '?')}'`;
}

/** The cause and the next step. A new token helps only where the old one has expired. */
function describeFault(fault: TokenFault): string {
  switch (fault.kind) {
    case 'not_a_jwt':
      return 'it is not a signed JWT. Set the issuer to give JWT access tokens for this server';
    case 'algorithm':
      return `its algorithm is ${quote(fault.found)}. Set the issuer to sign with RSA, ECDSA or EdDSA`;
    case 'extension':
      return 'it needs an extension of JWT. Set the issuer to leave out the crit header';
    case 'type':
      return `its type is ${quote(fault.found)}. Send an access token`;
    case 'issuer':
      return `its issuer is ${quote(fault.found)}, not ${quote(fault.expected)}. Log in there, or have the server's owner correct --oauth-issuer`;
    case 'audience':
      return `its audience is ${quote(fault.found)}, not ${quote(fault.expected)}. The server's owner must set that audience at the issuer, or name the issuer's own with --oauth-audience`;
    case 'no_expiry':
      return 'it has no expiry. Set the issuer to give tokens a lifetime';
    case 'expired':
      return 'it has expired. Get a new one';
    case 'early':
      return 'it is not valid yet. Compare the clocks of the issuer and this server';
    case 'signature':
      return "its signature fits none of the issuer's keys. Log in again";
    case 'no_subject':
      return 'it has no usable subject. Set the issuer to include the sub claim';
  }
}

function trustIssuer(settings: OAuthSettings, site: Site): OAuth {
  const ownUrls = [...ENDPOINTS, '', '/'].flatMap((endpoint) =>
    [undefined, ...ROLES].map((only) => site.url + pathOf({ endpoint, only })),
  );
  const issuer = new Issuer(settings.issuer, settings.audience === undefined ? ownUrls : [settings.audience]);
  // A mistake in the issuer's URL shows in the log now, not at the first login.
  void issuer.refreshKeys();
  return { issuer, grants: new Grants(settings) };
}

/** Tells who sent a request, from a token file, an OAuth issuer, or both. With neither, `owner` does. */
export class Authenticator {
  private readonly oauth: OAuth | undefined;
  private readonly log = sparingLog();

  constructor(
    private readonly site: Site,
    private readonly tokens: TokenFile | undefined,
    oauth: OAuthSettings | undefined,
    private readonly owner: OwnerProof | undefined,
  ) {
    this.oauth = oauth && trustIssuer(oauth, site);
  }

  async identify({ headers, socket }: IncomingMessage, resource: ProtectedResource): Promise<Caller> {
    if (this.owner?.by === 'system') {
      if (await this.owner.holds(socket)) return OWN_USER;
      throw new Refusal(
        403,
        'This server lets in only the user who started it. To share it, start it with --token-file.',
      );
    }
    const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    if (!token) {
      const advice = 'Send a token, as the header "Authorization: Bearer TOKEN".';
      throw new Refusal(401, advice, this.challenge(resource));
    }
    if (this.owner?.holds(token)) return OWN_USER;
    const named = this.tokens?.find(token);
    if (named) return named;
    if (this.oauth) return this.identifySubject(this.oauth, token, resource);
    throw this.refuse(resource, 'invalid_token', "it is unknown. Ask the server's owner for one");
  }

  /** Which of these callers no longer have a line in the token file. OAuth callers never had one. */
  revoked(names: string[]): string[] {
    const valid = this.tokens?.settledNames();
    return valid ? names.filter((name) => !valid.has(name) && !name.startsWith(OAUTH_PREFIX)) : [];
  }

  metadata(resource: ProtectedResource): ResourceMetadata | undefined {
    const { oauth } = this;
    return (
      oauth && {
        resource: this.site.url + pathOf(resource),
        authorization_servers: [oauth.issuer.url],
        scopes_supported: (resource.only ? [resource.only] : ROLES).map((role) => oauth.grants.scopeOf(role)),
        bearer_methods_supported: ['header'],
      }
    );
  }

  private async identifySubject(oauth: OAuth, token: string, resource: ProtectedResource): Promise<Caller> {
    try {
      const claims = await oauth.issuer.verify(token);
      const role = oauth.grants.roleOf(claims);
      if (role) return { name: OAUTH_PREFIX + tokenSubject(claims), role, remote: true };
    } catch (error) {
      if (error instanceof BadToken) throw this.refuse(resource, 'invalid_token', describeFault(error.fault));
      throw error instanceof Failure ? tryLater(503, error.message) : error;
    }
    const scopes = ROLES.map((role) => oauth.grants.scopeOf(role)).join(' or ');
    throw this.refuse(resource, 'insufficient_scope', `it needs the scope ${scopes}`);
  }

  /** The owner hears of it too: most causes lie in the server's setup, and most clients show no reason. */
  private refuse(
    resource: ProtectedResource,
    error: 'invalid_token' | 'insufficient_scope',
    why: string,
  ): Refusal {
    this.log(`refused a token: ${why}.`);
    const reason = `The token is refused: ${why}.`;
    const headers = this.challenge(resource, { error, error_description: reason });
    return new Refusal(error === 'insufficient_scope' ? 403 : 401, reason, headers);
  }

  private challenge(
    resource: ProtectedResource,
    details: Record<string, string> = {},
  ): Record<string, string> {
    const fields = Object.entries({
      realm: 'bringup',
      ...details,
      scope: this.metadata(resource)?.scopes_supported.join(' '),
      resource_metadata: this.oauth && this.site.metadataUrl(pathOf(resource)),
    }).flatMap(([name, value]) => (value ? [`${name}="${value}"`] : []));
    return { 'www-authenticate': `Bearer ${fields.join(', ')}` };
  }
}
