import * as v2 from '@modelcontextprotocol/client';
import { StdioClientTransport as V2Stdio } from '@modelcontextprotocol/client/stdio';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const INFO = { name: 'interop', version: '1' };

const version2 = (options) => ({
  create: () => new v2.Client(INFO, options),
  call: (client, params, callOptions = {}) => client.callTool(params, callOptions),
  stdio: V2Stdio,
  http: v2.StreamableHTTPClientTransport,
  sse: v2.SSEClientTransport,
  Unauthorized: v2.UnauthorizedError,
});

/** The official clients, behind one face. */
export const CLIENTS = {
  v1: {
    create: () => new Client(INFO),
    call: (client, params, callOptions = {}) => client.callTool(params, undefined, callOptions),
    stdio: StdioClientTransport,
    http: StreamableHTTPClientTransport,
    sse: SSEClientTransport,
    Unauthorized: UnauthorizedError,
  },
  v2: version2({}),
  'v2 negotiating': version2({ versionNegotiation: { mode: 'auto' } }),
  'v2 stateless': version2({ versionNegotiation: { mode: { pin: '2026-07-28' } } }),
};
