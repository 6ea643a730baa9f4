"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Accounts = exports.Account = void 0;
const node_crypto_1 = require("node:crypto");
const context_1 = require("../../tool/context");
const session_1 = require("../session");
const limits_1 = require("./limits");
const quota_1 = require("./quota");
const refusal_1 = require("./refusal");
const isIdle = ({ session, stream }) => !stream && !session.isBusy;
function leastRecent(items) {
    return items.sort((a, b) => a.usedAt - b.usedAt)[0];
}
class Account {
    server;
    name;
    quota;
    usedAt = 0;
    closedBy;
    working = new Set();
    sessions = new Map();
    statelessConnection = new context_1.Connection('http', true);
    constructor(server, name, quota) {
        this.server = server;
        this.name = name;
        this.quota = quota;
    }
    statelessSession(caller) {
        return new session_1.Session(this.server, caller, this.statelessConnection);
    }
    openSession(caller, stream) {
        if (this.sessions.size >= limits_1.HTTP_LIMITS.sessions) {
            const oldest = leastRecent([...this.sessions.values()].filter(isIdle));
            if (!oldest)
                throw (0, refusal_1.tryLater)(429, `The limit is ${limits_1.HTTP_LIMITS.sessions} sessions for each caller. End one.`);
            this.sessions.delete(oldest.id);
        }
        const session = new session_1.Session(this.server, caller, new context_1.Connection(stream ? 'sse' : 'http'));
        const opened = { id: (0, node_crypto_1.randomUUID)(), session, stream, usedAt: this.usedAt };
        this.sessions.set(opened.id, opened);
        return opened;
    }
    findSession(id, transport) {
        const found = this.sessions.get(id);
        if (!found || (found.stream ? 'sse' : 'http') !== transport)
            throw new refusal_1.Refusal(404, 'The session is unknown or has ended. Start a new one.');
        found.usedAt = this.usedAt;
        return found;
    }
    endSession({ id, session }, reason) {
        this.sessions.delete(id);
        session.interruptAll(reason);
    }
    expireSessions(usedBefore) {
        for (const held of this.sessions.values()) {
            if (held.usedAt < usedBefore && isIdle(held))
                this.sessions.delete(held.id);
        }
    }
    close(reason) {
        this.closedBy = reason;
        for (const { session } of this.working)
            session.interruptAll(reason);
        for (const { stream } of this.sessions.values())
            stream?.endWhenAnswered();
        this.sessions.clear();
    }
}
exports.Account = Account;
const isUnused = (account) => account.quota.exchanges.used === 0;
class Accounts {
    server;
    rateLimit;
    byName = new Map();
    constructor(server, rateLimit) {
        this.server = server;
        this.rateLimit = rateLimit;
    }
    get names() {
        return [...this.byName.keys()];
    }
    of({ name }, now) {
        const account = this.byName.get(name) ?? this.open(name);
        account.usedAt = now;
        return account;
    }
    close(name, reason) {
        this.byName.get(name)?.close(reason);
        this.byName.delete(name);
    }
    expire(now) {
        const usedBefore = now - limits_1.HTTP_LIMITS.sessionIdleMs;
        for (const account of this.byName.values()) {
            if (account.usedAt < usedBefore && isUnused(account))
                this.byName.delete(account.name);
            else
                account.expireSessions(usedBefore);
        }
    }
    open(name) {
        if (this.byName.size >= limits_1.HTTP_LIMITS.callers) {
            const oldest = leastRecent([...this.byName.values()].filter(isUnused));
            if (!oldest)
                throw (0, refusal_1.tryLater)(503, `The limit is ${limits_1.HTTP_LIMITS.callers} callers at once. Try again soon.`);
            this.byName.delete(oldest.name);
        }
        const account = new Account(this.server, name, new quota_1.Quota(this.rateLimit));
        this.byName.set(name, account);
        return account;
    }
}
exports.Accounts = Accounts;
