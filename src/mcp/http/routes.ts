import type { ServerResponse } from 'node:http';
import { type Authenticator, ENDPOINTS, type ProtectedResource } from './auth/authenticator';
import { ROLES } from './auth/grants';
import { type Exchange, sendJson } from './exchange';
import { anyOrigin, type Guard, knownOrigin, ownHost, readOnly } from './guards';
import { MESSAGES_PATH, serveEvents, serveMessages } from './legacy-sse';
import { Refusal } from './refusal';
import { METADATA_PATH, type Site } from './site';
import { pageFiles } from './status-page';
import { serveStreamable } from './streamable';

/** Needs no token. */
export interface OpenRoute {
  guards: Guard[];
  send(response: ServerResponse, query: string): void;
}

/** After its guards, a request needs a token for `endpoint` and room in its caller's quota. */
export interface CallerRoute {
  guards: Guard[];
  endpoint: string;
  serve(exchange: Exchange, query: string): Promise<void>;
}

export type HttpRoute = OpenRoute | CallerRoute;

const OWN_SITE = [ownHost, knownOrigin];
const OWN_SITE_GET = [...OWN_SITE, readOnly];

export const NO_ROUTE: OpenRoute = {
  guards: OWN_SITE,
  send() {
    throw new Refusal(404, 'Nothing is here. MCP is at /mcp, and for older clients at /sse.');
  },
};

export function resourceAt(endpoint: string, query: string): ProtectedResource {
  const asked = query && new URLSearchParams(query).get('scope');
  return { endpoint, only: ROLES.find((role) => role === asked) };
}

/** Every path that the server answers, without a last slash. */
export function routeTable(site: Site, authenticator: Authenticator): Map<string, HttpRoute> {
  const metadata = (endpoint: string): OpenRoute => ({
    guards: [ownHost, anyOrigin, readOnly],
    send(response, query) {
      const document = authenticator.metadata(resourceAt(endpoint, query));
      if (!document) throw new Refusal(404, 'This server takes no OAuth logins.');
      sendJson(response, 200, JSON.stringify(document));
    },
  });
  const health = (response: ServerResponse): void => sendJson(response, 200, '{"status":"ok"}');
  return new Map<string, HttpRoute>([
    ['/mcp', { guards: OWN_SITE, endpoint: '/mcp', serve: serveStreamable }],
    ['/sse', { guards: OWN_SITE, endpoint: '/sse', serve: (exchange) => serveEvents(exchange, site.prefix) }],
    [MESSAGES_PATH, { guards: OWN_SITE, endpoint: '/sse', serve: serveMessages }],
    ['/healthz', { guards: OWN_SITE_GET, send: health }],
    ...pageFiles(site.prefix).map(({ path, send }) => [path, { guards: OWN_SITE_GET, send }] as const),
    ...['', ...ENDPOINTS].flatMap((endpoint) =>
      ['', site.prefix].map((prefix) => [METADATA_PATH + prefix + endpoint, metadata(endpoint)] as const),
    ),
  ]);
}
