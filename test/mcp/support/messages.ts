import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../../support/sandbox';

export const STATELESS = '2026-07-28';
export const HANDSHAKES = ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'];
export const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';
export const META = { [VERSION_KEY]: STATELESS, 'io.modelcontextprotocol/clientCapabilities': {} };

export const rpc = (id, method, params = undefined) => ({ jsonrpc: '2.0', id, method, params });
export const toolCall = (id, name, args = {}, _meta = undefined) =>
  rpc(id, 'tools/call', { name, arguments: args, _meta });
export const cancellation = (requestId) => rpc(undefined, 'notifications/cancelled', { requestId });
export const initialize = (protocolVersion = '2025-11-25') =>
  rpc('hello', 'initialize', {
    protocolVersion,
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
export const stateless = (message) => ({
  ...message,
  params: { ...message.params, _meta: { ...META, ...message.params?._meta } },
});
export const resultOf = (answer) => answer.result.structuredContent;

/** The environment of a server that has the tools of hold-tool.js. */
export const WITH_HOLD = { NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, 'hold-tool.js'))}` };

/** The test's side of the `hold` tool, in the server's folder. */
export function holdsIn(dir) {
  const file = join(dir, 'events');
  const events = () => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []);
  return {
    events,
    seen: (event, times = 1) => eventually(() => events().filter((line) => line === event).length >= times),
    release: () => writeFileSync(join(dir, 'release'), ''),
  };
}
