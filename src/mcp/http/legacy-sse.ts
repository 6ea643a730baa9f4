import { Failure } from '../../system/failure';
import { describeBytes } from '../../system/limits';
import { countRequests } from '../json-rpc';
import { EventStream } from './event-stream';
import { type Exchange, sendNothing } from './exchange';
import { HTTP_LIMITS } from './limits';
import { tryLater, wrongMethod } from './refusal';

export const MESSAGES_PATH = '/messages';

/** The HTTP+SSE transport of 2024-11-05. A session lasts as long as this stream, which carries all answers. */
export async function serveEvents(exchange: Exchange, prefix: string): Promise<void> {
  const { request, response, account, caller } = exchange;
  if (request.method !== 'GET') throw wrongMethod('GET');
  const stream = new EventStream(response);
  try {
    const opened = account.openSession(caller, stream);
    stream.announce('endpoint', `${prefix}${MESSAGES_PATH}?sessionId=${opened.id}`);
    await new Promise<void>((resolve) => {
      response.once('close', resolve);
      exchange.onDisconnect(resolve);
    });
    account.endSession(opened, new Failure('CANCELLED', 'The call was cancelled: its client went away.'));
  } finally {
    stream.release();
  }
}

export async function serveMessages(exchange: Exchange, query: string): Promise<void> {
  if (exchange.request.method !== 'POST') throw wrongMethod('POST');
  const incoming = await exchange.read();
  const id = new URLSearchParams(query).get('sessionId') ?? '';
  const { session, stream } = exchange.account.findSession(id, 'sse');
  if (incoming.kind === 'invalid') throw incoming.error;
  if (stream.unreadBytes > HTTP_LIMITS.unreadStreamBytes && countRequests(incoming) > 0) {
    const limit = describeBytes(HTTP_LIMITS.unreadStreamBytes);
    throw tryLater(429, `The limit is ${limit} of unread answers. Read the event stream.`);
  }
  sendNothing(exchange.response, 202);
  await stream.deliver(exchange.dispatch(session, incoming, stream.notify));
}
