import { Failure } from '../../system/failure';
import { countRequests, encode, type Incoming, METHOD_NOT_FOUND, type Response } from '../json-rpc';
import {
  HANDSHAKE_REVISIONS,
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
import { checkMirroredHeaders } from './mirrored-headers';
import { Refusal, wrongMethod } from './refusal';

const SESSION_HEADER = 'mcp-session-id';

const ignore = (): void => {};

function statusOf(answer: Response | Response[], stateless: boolean): number {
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
  } else if (answer) sendJson(response, status, encode(answer));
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

/** Streamable HTTP, in both eras. GET has no stream to give: this server never speaks unasked. */
export async function serveStreamable(exchange: Exchange): Promise<void> {
  const { method } = exchange.request;
  if (method === 'POST') return post(exchange);
  const isStateless = revisionInHeader(exchange) === STATELESS_REVISION;
  if (isStateless || exchange.header(SESSION_HEADER) === undefined) throw wrongMethod('POST');
  const session = findSession(exchange);
  if (method !== 'DELETE') throw wrongMethod('POST', 'DELETE');
  exchange.account.endSession(
    session,
    new Failure('CANCELLED', 'The call was cancelled: its session ended.'),
  );
  sendNothing(exchange.response, 200);
}
