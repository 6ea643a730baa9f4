import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bearer, makeCertificate, startHttp, TOKEN_LINES, TOKENS } from '../../mcp/support/http';
import { needs } from '../../support/needs';
import { ROOT, tempFolder } from '../../support/sandbox';

export const MCP_JSON = join(ROOT, '.mcp.json');
export const STDIO_ENTRY = JSON.parse(readFileSync(MCP_JSON, 'utf8')).mcpServers.bringup;

export const binOf = (name) => join(__dirname, '../node_modules/.bin', name);

/** Every way to reach the server. Those with TLS also need a token. */
export const ROUTES = [
  { name: 'stdio', transport: 'stdio', options: {} },
  ...['http', 'sse'].flatMap((transport) => [
    { name: transport, transport, options: {} },
    { name: `${transport} with TLS`, transport, hasTls: true, options: needs('openssl') },
  ]),
];

/** Starts what a route needs, and gives what a client process must know. On stdio, the client starts the server. */
export async function prepare(t, { transport, hasTls }) {
  if (transport === 'stdio') return { dir: tempFolder(t), headers: {}, env: {} };
  const tls = hasTls ? makeCertificate(t) : undefined;
  const { url, dir } = await startHttp(t, { tls, tokens: tls && TOKEN_LINES });
  return {
    dir,
    url: `${url}/${transport === 'sse' ? 'sse' : 'mcp'}`,
    headers: tls ? bearer(TOKENS.first) : {},
    env: tls ? { NODE_EXTRA_CA_CERTS: tls.cert } : {},
  };
}
