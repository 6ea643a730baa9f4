import { randomUUID } from 'node:crypto';
import type { Failure } from '../../system/failure';
import { type Caller, Connection } from '../../tool/context';
import type { Server } from '../server';
import { Session } from '../session';
import type { EventStream } from './event-stream';
import { HTTP_LIMITS } from './limits';
import { Quota } from './quota';
import { Refusal, tryLater } from './refusal';

export interface HttpSession {
  id: string;
  session: Session;
  /** Carries every answer of the legacy SSE transport. */
  stream: EventStream | undefined;
  usedAt: number;
}

const isIdle = ({ session, stream }: HttpSession): boolean => !stream && !session.isBusy;

function leastRecent<T extends { usedAt: number }>(items: T[]): T | undefined {
  return items.sort((a, b) => a.usedAt - b.usedAt)[0];
}

/** All that the server holds for one caller. Sessions are found only here, so another's id opens nothing. */
export class Account {
  usedAt = 0;
  /** Set once the account has been closed. */
  closedBy: Failure | undefined;
  /** The dispatchers that are answering a request. */
  readonly working = new Set<{ session: Session }>();
  private readonly sessions = new Map<string, HttpSession>();
  /** Stateless calls have no connection of their own; they share their caller's. */
  private readonly statelessConnection = new Connection('http', true);

  constructor(
    private readonly server: Server,
    readonly name: string,
    readonly quota: Quota,
  ) {}

  /** One for each request, since two clients of one caller may use the same request id. */
  statelessSession(caller: Caller): Session {
    return new Session(this.server, caller, this.statelessConnection);
  }

  openSession(caller: Caller, stream?: EventStream): HttpSession {
    if (this.sessions.size >= HTTP_LIMITS.sessions) {
      // Most clients never end a session, so refusing here would lock the caller out for a day.
      const oldest = leastRecent([...this.sessions.values()].filter(isIdle));
      if (!oldest)
        throw tryLater(429, `The limit is ${HTTP_LIMITS.sessions} sessions for each caller. End one.`);
      this.sessions.delete(oldest.id);
    }
    const session = new Session(this.server, caller, new Connection(stream ? 'sse' : 'http'));
    const opened = { id: randomUUID(), session, stream, usedAt: this.usedAt };
    this.sessions.set(opened.id, opened);
    return opened;
  }

  findSession(id: string, transport: 'sse'): HttpSession & { stream: EventStream };
  findSession(id: string, transport: 'http'): HttpSession;
  findSession(id: string, transport: 'http' | 'sse'): HttpSession {
    const found = this.sessions.get(id);
    if (!found || (found.stream ? 'sse' : 'http') !== transport)
      throw new Refusal(404, 'The session is unknown or has ended. Start a new one.');
    found.usedAt = this.usedAt;
    return found;
  }

  endSession({ id, session }: HttpSession, reason: Failure): void {
    this.sessions.delete(id);
    session.interruptAll(reason);
  }

  expireSessions(usedBefore: number): void {
    for (const held of this.sessions.values()) {
      if (held.usedAt < usedBefore && isIdle(held)) this.sessions.delete(held.id);
    }
  }

  close(reason: Failure): void {
    this.closedBy = reason;
    for (const { session } of this.working) session.interruptAll(reason);
    for (const { stream } of this.sessions.values()) stream?.endWhenAnswered();
    this.sessions.clear();
  }
}

const isUnused = (account: Account): boolean => account.quota.exchanges.used === 0;

export class Accounts {
  private readonly byName = new Map<string, Account>();

  constructor(
    private readonly server: Server,
    private readonly rateLimit: number,
  ) {}

  get names(): string[] {
    return [...this.byName.keys()];
  }

  of({ name }: Caller, now: number): Account {
    const account = this.byName.get(name) ?? this.open(name);
    account.usedAt = now;
    return account;
  }

  close(name: string, reason: Failure): void {
    this.byName.get(name)?.close(reason);
    this.byName.delete(name);
  }

  expire(now: number): void {
    const usedBefore = now - HTTP_LIMITS.sessionIdleMs;
    for (const account of this.byName.values()) {
      if (account.usedAt < usedBefore && isUnused(account)) this.byName.delete(account.name);
      else account.expireSessions(usedBefore);
    }
  }

  private open(name: string): Account {
    if (this.byName.size >= HTTP_LIMITS.callers) {
      const oldest = leastRecent([...this.byName.values()].filter(isUnused));
      if (!oldest)
        throw tryLater(503, `The limit is ${HTTP_LIMITS.callers} callers at once. Try again soon.`);
      this.byName.delete(oldest.name);
    }
    const account = new Account(this.server, name, new Quota(this.rateLimit));
    this.byName.set(name, account);
    return account;
  }
}
