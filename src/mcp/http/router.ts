import type { IncomingMessage, ServerResponse } from 'node:http';
import { Failure } from '../../system/failure';
import { encodeMessage, errorResponse, INTERNAL_ERROR, type Incoming, RpcError } from '../json-rpc';
import type { Accounts } from './accounts';
import type { Authenticator } from './auth/authenticator';
import { Exchange, sendJson } from './exchange';
import { answerPreflight, isPreflight } from './guards';
import { Refusal } from './refusal';
import { type HttpRoute, NO_ROUTE, resourceAt, routeTable } from './routes';
import type { Site } from './site';
import { drained, type Sockets } from './sockets';

function refuse(response: ServerResponse, error: unknown, incoming: Incoming | undefined): void {
  const id = incoming && 'id' in incoming ? incoming.id : undefined;
  const isExpected = error instanceof RpcError;
  if (!isExpected) console.error(error);
  const reason = isExpected ? error : new RpcError(INTERNAL_ERROR, 'Unexpected error. Please report it.');
  const { status, headers } =
    error instanceof Refusal ? error : { status: isExpected ? 400 : 500, headers: {} };
  if (response.headersSent) response.destroy();
  else sendJson(response, status, encodeMessage(errorResponse(id, reason)), headers);
}

/** Takes each request through the guards of its route, then where needed the token and the caller's quota. */
export class Router {
  private readonly routes: Map<string, HttpRoute>;
  private active = 0;
  private stopping: { reason: Failure; done: () => void } | undefined;

  constructor(
    private readonly site: Site,
    private readonly authenticator: Authenticator,
    private readonly accounts: Accounts,
    private readonly sockets: Sockets,
  ) {
    this.routes = routeTable(site, authenticator);
  }

  /** Never rejects. */
  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    let exchange: Exchange | undefined;
    const connection = this.sockets.entryOf(request.socket);
    this.active++;
    try {
      const [path = '', query = ''] = (request.url ?? '').split('?', 2);
      const route = this.find(path);
      for (const guard of route.guards) guard(request, response, this.site);
      this.refuseWhenStopping();
      if (isPreflight(request)) return answerPreflight(request, response);
      if ('send' in route) return route.send(response, query);

      const resource = resourceAt(route.endpoint, query);
      const caller = await this.authenticator.identify(request, resource);
      // Identifying the caller takes time, in which a shutdown may have begun.
      this.refuseWhenStopping();
      exchange = new Exchange(request, response, caller, this.accounts.of(caller, performance.now()));
      connection.requests++;
      await route.serve(exchange, query);
    } catch (error) {
      refuse(response, error, exchange?.incoming);
    } finally {
      if (exchange) {
        // An answer that its caller does not read goes on counting against that caller.
        await drained(request.socket);
        connection.requests--;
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

  private find(path: string): HttpRoute {
    const bare = path.endsWith('/') ? path.slice(0, -1) : path;
    return this.routes.get(bare) ?? this.routes.get(this.site.withoutPrefix(bare)) ?? NO_ROUTE;
  }
}
