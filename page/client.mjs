// The page's only way to the server: stateless MCP calls, like any other client's.
const REVISION = '2026-07-28';
const META = {
  'io.modelcontextprotocol/protocolVersion': REVISION,
  'io.modelcontextprotocol/clientCapabilities': {},
};
const TOKEN_KEY = `bringup token ${document.baseURI}`;
/** The Date header counts in whole seconds, so a smaller difference says nothing. */
const CLOCK_TOLERANCE_MS = 3000;

let clockOffset = 0;

/** The server's time. A lease ends by its clock, not by this device's. */
export const now = () => Date.now() + clockOffset;

export const token = {
  get: () => sessionStorage.getItem(TOKEN_KEY),
  set: (text) => sessionStorage.setItem(TOKEN_KEY, text),
  forget: () => sessionStorage.removeItem(TOKEN_KEY),
};

/** The server's own words, unlike the error of a request that got no answer. */
export class Refusal extends Error {}
export class NeedsToken extends Refusal {}

export async function request(method, params = {}, timeoutMs = 30_000) {
  const name = params.name ?? params.uri;
  const response = await fetch('mcp', {
    method: 'POST',
    signal: AbortSignal.timeout(timeoutMs),
    headers: {
      'content-type': 'application/json',
      accept: 'application/json',
      'mcp-protocol-version': REVISION,
      'mcp-method': method,
      ...(name && { 'mcp-name': name }),
      ...(token.get() && { authorization: `Bearer ${token.get()}` }),
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta: META } }),
  });
  const offset = Date.parse(response.headers.get('date')) - Date.now();
  clockOffset = Math.abs(offset) > CLOCK_TOLERANCE_MS ? offset : 0;
  const { result, error } = await response.json();
  if (response.headers.has('www-authenticate')) throw new NeedsToken(error.message);
  if (error) throw new Refusal(error.message);
  return result;
}

/** A failed job is a result to show. Any other failure is thrown. */
export async function call(name, args = {}) {
  const result = (await request('tools/call', { name, arguments: args })).structuredContent;
  if (result.success || result.build_id) return result;
  throw new Refusal(result.error);
}

/** A file that a run left in its folder, as Base64. */
export async function runFile(build_id, path) {
  const uri = `bringup://jobs/${build_id}/files/${path.split(/[\\/]/).at(-1)}`;
  return (await request('resources/read', { uri })).contents[0].blob;
}
