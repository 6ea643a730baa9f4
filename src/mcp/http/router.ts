import type { IncomingMessage, ServerResponse } from 'node:http';
import { Failure } from '../../system/failure';
import type { Authenticator } from '../auth/authenticator';
import { encode, errorResponse, INTERNAL_ERROR, type Incoming, RpcError } from '../json-rpc';
import type { Accounts } from './accounts';
import { Exchange, sendJson } from './exchange';
import { MESSAGES_PATH, serveEvents, serveMessages } from './legacy-sse';
import { Refusal, wrongMethod } from './refusal';
import { METADATA_PATH, type Site } from './site';
import { drained, type Sockets } from './sockets';
import { serveStreamable } from './streamable';

const ENDPOINTS = ['/mcp', '/sse'];
const GUARDED_PATHS = [...ENDPOINTS, MESSAGES_PATH];

function refuse(response: ServerResponse, error: unknown, incoming: Incoming | undefined): void {
  const id = incoming && 'id' in incoming ? incoming.id : undefined;
  const isExpected = error instanceof RpcError;
  if (!isExpected) console.error(error);
  const reason = isExpected ? error : new RpcError(INTERNAL_ERROR, 'Unexpected error. Please report it.');
  const { status, headers } =
    error instanceof Refusal ? error : { status: isExpected ? 400 : 500, headers: {} };
  if (response.headersSent) response.destroy();
  else sendJson(response, status, encode(errorResponse(id, reason)), headers);
}

/** Takes each request through the guards, in order: Host and Origin, the token, the caller's quota. */
export class Router {
  private active = 0;
  private stopping: { reason: Failure; done: () => void } | undefined;

  constructor(
    private readonly site: Site,
    private readonly authenticator: Authenticator,
    private readonly accounts: Accounts,
    private readonly sockets: Sockets,
  ) {}

  /** Never rejects. */
  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    let exchange: Exchange | undefined;
    const seat = this.sockets.seatOf(request.socket);
    this.active++;
    try {
      this.site.check(request.headers);
      const [target = '', query = ''] = (request.url ?? '').split('?', 2);
      const bare = target.endsWith('/') ? target.slice(0, -1) : target;
      const path = GUARDED_PATHS.includes(bare) ? bare : this.site.withoutPrefix(bare);
      if (!GUARDED_PATHS.includes(path)) return this.servePublic(request, response, path);

      const endpoint = path === MESSAGES_PATH ? '/sse' : path;
      const caller = await this.authenticator.identify(request.headers.authorization, endpoint);
      this.refuseWhenStopping();
      exchange = new Exchange(request, response, caller, this.accounts.of(caller, performance.now()));
      seat.requests++;
      if (path === '/mcp') await serveStreamable(exchange);
      else if (path === '/sse') await serveEvents(exchange, this.site.prefix);
      else await serveMessages(exchange, query);
    } catch (error) {
      refuse(response, error, exchange?.incoming);
    } finally {
      if (exchange) {
        // An answer that its caller does not read goes on counting against that caller.
        await drained(request.socket);
        seat.requests--;
        exchange.release();
      }
      if (--this.active === 0) this.stopping?.done();
    }
  }

  /** Forgets what has expired, and stops the calls of callers who have lost their token. */
  tidy(): void {
    this.accounts.expire(performance.now());
    for (const name of this.authenticator.revoked(this.accounts.names))
      this.accounts.close(name, new Failure('CANCELLED', "The token was revoked. Ask the server's owner."));
  }

  /** Interrupts every call, and settles when all have been answered. */
  stop(): Promise<void> {
    const reason = new Failure('CANCELLED', 'The server is shutting down. Try again when it is back.');
    return new Promise((done) => {
      this.stopping = { reason, done };
      for (const name of this.accounts.names) this.accounts.close(name, reason);
      if (this.active === 0) done();
    });
  }

  private refuseWhenStopping(): void {
    if (this.stopping) throw new Refusal(503, this.stopping.reason.message, { connection: 'close' });
  }

  private servePublic({ method }: IncomingMessage, response: ServerResponse, path: string): void {
    this.refuseWhenStopping();
    const document = path === '/healthz' ? { status: 'ok' } : this.metadataAt(path);
    if (!document) throw new Refusal(404, 'Nothing is here. MCP is at /mcp, and for older clients at /sse.');
    if (method !== 'GET' && method !== 'HEAD') throw wrongMethod('GET', 'HEAD');
    sendJson(response, 200, JSON.stringify(document));
  }

  private metadataAt(path: string): object | undefined {
    const endpoint = ['', ...ENDPOINTS].find((name) =>
      [name, this.site.prefix + name].some((suffix) => path === METADATA_PATH + suffix),
    );
    return endpoint === undefined ? undefined : this.authenticator.metadata(endpoint);
  }
}
