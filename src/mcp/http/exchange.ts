import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { LIMITS } from '../../system/limits';
import type { Caller } from '../../tool/context';
import type { Notify } from '../call';
import { countRequests, decodeMessage, type Incoming, type RpcResponse, TOO_LARGE } from '../json-rpc';
import type { Session } from '../session';
import type { Account } from './accounts';
import { Refusal } from './refusal';

const MAX_PIECES = 4096;

export function sendJson(
  response: ServerResponse,
  status: number,
  json: string,
  headers?: OutgoingHttpHeaders,
): void {
  const length = Buffer.byteLength(json);
  response.writeHead(status, { 'content-type': 'application/json', 'content-length': length, ...headers });
  response.end(json);
}

export function sendNothing(response: ServerResponse, status: number): void {
  response.statusCode = status;
  response.end();
}

/** One HTTP request of a known caller, and what it holds of that caller's quota. */
export class Exchange {
  /** The body, once it has been read. */
  incoming: Incoming | undefined;
  private heldBytes = 0;
  private heldCalls = 0;
  private heldReads = 0;
  private onClose: (() => void) | undefined;

  constructor(
    readonly request: IncomingMessage,
    readonly response: ServerResponse,
    readonly caller: Caller,
    readonly account: Account,
  ) {
    account.quota.pace(1, account.usedAt);
    account.quota.exchanges.take(1);
  }

  header(name: string): string | undefined {
    return this.request.headers[name]?.toString();
  }

  accepts(type: 'application/json' | 'text/event-stream'): boolean {
    const accepted = this.request.headers.accept?.toLowerCase() ?? '*/*';
    return (
      accepted.includes(type) || accepted.includes('*/*') || accepted.includes(type.replace(/\/.*/, '/*'))
    );
  }

  /** Listens on the socket: a response that is queued behind another gets no `close` event. */
  onDisconnect(listener: () => void): void {
    const { socket } = this.request;
    this.onClose = listener;
    if (socket.destroyed) listener();
    else socket.setMaxListeners(0).on('close', listener);
  }

  async read(): Promise<Incoming> {
    // A browser sends this type to another origin only after a CORS preflight, which the guards refuse.
    if (!/^application\/json\s*(;|$)/i.test(this.header('content-type') ?? ''))
      throw new Refusal(415, 'Send the header "Content-Type: application/json".');
    if ((this.header('content-encoding') ?? 'identity') !== 'identity')
      throw new Refusal(415, 'Send the body uncompressed.');
    if (Number(this.header('content-length')) > LIMITS.messageBytes) throw new Refusal(413, TOO_LARGE);

    this.incoming = decodeMessage(await this.readBody());
    const { quota, closedBy } = this.account;
    if (closedBy) throw new Refusal(503, closedBy.message);
    const calls = countRequests(this.incoming);
    if (calls > 1) quota.pace(calls - 1, this.account.usedAt);
    quota.calls.take(calls);
    this.heldCalls = calls;
    const reads = countRequests(this.incoming, 'resources/read');
    quota.resourceReads.take(reads);
    this.heldReads = reads;
    return this.incoming;
  }

  async dispatch(
    session: Session,
    incoming: Incoming,
    notify: Notify,
  ): Promise<RpcResponse | RpcResponse[] | undefined> {
    const work = { session };
    // The role is that of this request's token, not of the one that opened the session.
    session.caller = this.caller;
    session.takeTurn = this.account.quota.turns.take;
    this.account.working.add(work);
    const answer = await session.handle(incoming, notify);
    this.account.working.delete(work);
    return answer;
  }

  release(): void {
    const { exchanges, bytes, calls, resourceReads } = this.account.quota;
    exchanges.giveBack(1);
    bytes.giveBack(this.heldBytes);
    calls.giveBack(this.heldCalls);
    resourceReads.giveBack(this.heldReads);
    if (this.onClose) this.request.socket.off('close', this.onClose);
  }

  /** After a refusal the rest of the body is discarded, so that its sender gets to read the answer. */
  private readBody(): Promise<string> {
    const { request } = this;
    return new Promise((resolve, reject) => {
      const pieces: Buffer[] = [];
      const keep = (piece: Buffer): void => {
        try {
          if (this.heldBytes + piece.length > LIMITS.messageBytes) throw new Refusal(413, TOO_LARGE);
          this.account.quota.bytes.take(piece.length);
          this.heldBytes += piece.length;
          pieces.push(piece);
          // Each piece costs far more memory than its bytes, and a sender chooses their number.
          if (pieces.length > MAX_PIECES) pieces.push(Buffer.concat(pieces.splice(0)));
        } catch (refusal) {
          request.off('data', keep);
          pieces.length = 0;
          reject(refusal);
        }
      };
      const cutOff = (): void => reject(new Refusal(400, 'The request was cut off.'));
      if (request.destroyed) cutOff();
      request.on('data', keep).on('error', cutOff);
      request.on('end', () => resolve(Buffer.concat(pieces.splice(0)).toString()));
    });
  }
}
