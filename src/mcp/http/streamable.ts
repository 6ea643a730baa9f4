import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import {
  countRequests,
  encodeMessage,
  HEADER_MISMATCH,
  INVALID_PARAMS,
  type Incoming,
  METHOD_NOT_FOUND,
  RpcError,
  type RpcRequest,
  type RpcResponse,
} from '../json-rpc';
import {
  HANDSHAKE_REVISIONS,
  isStateless,
  META_VERSION,
  metaOf,
  REVISIONS,
  STATELESS_REVISION,
  unsupportedRevision,
} from '../revisions';
import type { Session } from '../session';
import type { HttpSession } from './accounts';
import { EventStream } from './event-stream';
import { type Exchange, sendJson, sendNothing } from './exchange';
import { Refusal, wrongMethod } from './refusal';

const SESSION_HEADER = 'mcp-session-id';

const ignore = (): void => {};

function statusOf(answer: RpcResponse | RpcResponse[], stateless: boolean): number {
  if (Array.isArray(answer) || !('error' in answer)) return 200;
  if (answer.id === undefined) return 400;
  return stateless && answer.error.code === METHOD_NOT_FOUND ? 404 : 200;
}

/** Answers as JSON, unless progress or a long silence has made the response a stream by then. */
async function respond(
  exchange: Exchange,
  session: Session,
  incoming: Incoming,
  stateless: boolean,
): Promise<void> {
  const { response } = exchange;
  const mayStream = countRequests(incoming) > 0 && exchange.accepts('text/event-stream');
  const stream = mayStream ? new EventStream(response) : undefined;
  const answering = exchange.dispatch(session, incoming, stream?.notify ?? ignore);
  if (stateless) exchange.onDisconnect(() => session.cancelAll());
  const answer = await answering;
  stream?.release();

  const status = answer ? statusOf(answer, stateless) : 202;
  if (
    stream &&
    (!answer || response.headersSent || (status === 200 && !exchange.accepts('application/json')))
  ) {
    if (answer) stream.send(answer);
    stream.end();
  } else if (answer) sendJson(response, status, encodeMessage(answer));
  else sendNothing(response, status);
}

function revisionInHeader(exchange: Exchange): string | undefined {
  const revision = exchange.header('mcp-protocol-version');
  if (revision === undefined || REVISIONS.includes(revision)) return revision;
  throw unsupportedRevision(revision);
}

function findSession(exchange: Exchange): HttpSession {
  const id = exchange.header(SESSION_HEADER);
  if (id !== undefined) return exchange.account.findSession(id, 'http');
  throw new Refusal(400, 'The Mcp-Session-Id header is missing. Send initialize first; its answer has one.');
}

function asksForStateless(incoming: Incoming): boolean {
  const revision = incoming.kind === 'request' ? metaOf(incoming.params)[META_VERSION] : undefined;
  return revision !== undefined && !HANDSHAKE_REVISIONS.some((known) => known === revision);
}

/** The parameter that `Mcp-Name` repeats, by method. */
const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
]);

function decodeName(value: string | undefined): string | undefined {
  const encoded = /^=\?base64\?(.*)\?=$/.exec(value ?? '')?.[1];
  if (encoded === undefined) return value;
  const bytes = Buffer.from(encoded, 'base64');
  if (bytes.toString('base64') === encoded) return bytes.toString();
  throw new RpcError(HEADER_MISMATCH, 'The Mcp-Name header is not valid Base64.');
}

function expectHeader(name: string, value: string | undefined, inBody: unknown): void {
  // The dispatcher refuses a value that is not a string, with a better message.
  if (value === inBody || typeof inBody !== 'string') return;
  const found = value === undefined ? 'is missing' : 'differs from the body';
  throw new RpcError(HEADER_MISMATCH, `The ${name} header ${found}. Send "${name}: ${clip(inBody, 80)}".`);
}

/** A stateless request repeats parts of its body in headers. A proxy may act on those, so both must agree. */
function checkMirroredHeaders(exchange: Exchange, { method, params }: RpcRequest): void {
  expectHeader('MCP-Protocol-Version', exchange.header('mcp-protocol-version'), metaOf(params)[META_VERSION]);
  if (!isStateless(params)) throw new RpcError(INVALID_PARAMS, `_meta["${META_VERSION}"] is required.`);
  expectHeader('Mcp-Method', exchange.header('mcp-method'), method);
  const named = NAMED_BY.get(method);
  if (named) expectHeader('Mcp-Name', decodeName(exchange.header('mcp-name')), params[named]);
}

async function post(exchange: Exchange): Promise<void> {
  if (!exchange.accepts('application/json') && !exchange.accepts('text/event-stream'))
    throw new Refusal(406, 'Send the header "Accept: application/json, text/event-stream".');
  const incoming = await exchange.read();
  if (incoming.kind === 'invalid') throw incoming.error;
  const { account, caller } = exchange;

  const wantsStateless = asksForStateless(incoming);
  if (!wantsStateless && incoming.kind === 'request' && incoming.method === 'initialize') {
    const { id, session } = account.openSession(caller);
    exchange.response.setHeader(SESSION_HEADER, id);
    return respond(exchange, session, incoming, false);
  }
  if (wantsStateless || revisionInHeader(exchange) === STATELESS_REVISION) {
    if (incoming.kind === 'request') checkMirroredHeaders(exchange, incoming);
    return respond(exchange, account.statelessSession(caller), incoming, true);
  }
  return respond(exchange, findSession(exchange).session, incoming, false);
}

/** Streamable HTTP, with a session or stateless. GET is refused, since this server sends nothing but answers. */
export async function serveStreamable(exchange: Exchange): Promise<void> {
  const { method } = exchange.request;
  if (method === 'POST') return post(exchange);
  const stateless = revisionInHeader(exchange) === STATELESS_REVISION;
  if (stateless || exchange.header(SESSION_HEADER) === undefined) throw wrongMethod('POST');
  const session = findSession(exchange);
  if (method !== 'DELETE') throw wrongMethod('POST', 'DELETE');
  exchange.account.endSession(
    session,
    new Failure('CANCELLED', 'The call was cancelled: its session ended.'),
  );
  sendNothing(exchange.response, 200);
}
