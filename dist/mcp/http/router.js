"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Router = void 0;
const failure_1 = require("../../system/failure");
const json_rpc_1 = require("../json-rpc");
const exchange_1 = require("./exchange");
const legacy_sse_1 = require("./legacy-sse");
const refusal_1 = require("./refusal");
const site_1 = require("./site");
const sockets_1 = require("./sockets");
const streamable_1 = require("./streamable");
const ENDPOINTS = ['/mcp', '/sse'];
const GUARDED_PATHS = [...ENDPOINTS, legacy_sse_1.MESSAGES_PATH];
function refuse(response, error, incoming) {
    const id = incoming && 'id' in incoming ? incoming.id : undefined;
    const isExpected = error instanceof json_rpc_1.RpcError;
    if (!isExpected)
        console.error(error);
    const reason = isExpected ? error : new json_rpc_1.RpcError(json_rpc_1.INTERNAL_ERROR, 'Unexpected error. Please report it.');
    const { status, headers } = error instanceof refusal_1.Refusal ? error : { status: isExpected ? 400 : 500, headers: {} };
    if (response.headersSent)
        response.destroy();
    else
        (0, exchange_1.sendJson)(response, status, (0, json_rpc_1.encode)((0, json_rpc_1.errorResponse)(id, reason)), headers);
}
class Router {
    site;
    authenticator;
    accounts;
    sockets;
    active = 0;
    stopping;
    constructor(site, authenticator, accounts, sockets) {
        this.site = site;
        this.authenticator = authenticator;
        this.accounts = accounts;
        this.sockets = sockets;
    }
    async handle(request, response) {
        let exchange;
        const seat = this.sockets.seatOf(request.socket);
        this.active++;
        try {
            this.site.check(request.headers);
            const [target = '', query = ''] = (request.url ?? '').split('?', 2);
            const bare = target.endsWith('/') ? target.slice(0, -1) : target;
            const path = GUARDED_PATHS.includes(bare) ? bare : this.site.withoutPrefix(bare);
            if (!GUARDED_PATHS.includes(path))
                return this.servePublic(request, response, path);
            const endpoint = path === legacy_sse_1.MESSAGES_PATH ? '/sse' : path;
            const caller = await this.authenticator.identify(request.headers.authorization, endpoint);
            this.refuseWhenStopping();
            exchange = new exchange_1.Exchange(request, response, caller, this.accounts.of(caller, performance.now()));
            seat.requests++;
            if (path === '/mcp')
                await (0, streamable_1.serveStreamable)(exchange);
            else if (path === '/sse')
                await (0, legacy_sse_1.serveEvents)(exchange, this.site.prefix);
            else
                await (0, legacy_sse_1.serveMessages)(exchange, query);
        }
        catch (error) {
            refuse(response, error, exchange?.incoming);
        }
        finally {
            if (exchange) {
                await (0, sockets_1.drained)(request.socket);
                seat.requests--;
                exchange.release();
            }
            if (--this.active === 0)
                this.stopping?.done();
        }
    }
    tidy() {
        this.accounts.expire(performance.now());
        for (const name of this.authenticator.revoked(this.accounts.names))
            this.accounts.close(name, new failure_1.Failure('CANCELLED', "The token was revoked. Ask the server's owner."));
    }
    stop() {
        const reason = new failure_1.Failure('CANCELLED', 'The server is shutting down. Try again when it is back.');
        return new Promise((done) => {
            this.stopping = { reason, done };
            for (const name of this.accounts.names)
                this.accounts.close(name, reason);
            if (this.active === 0)
                done();
        });
    }
    refuseWhenStopping() {
        if (this.stopping)
            throw new refusal_1.Refusal(503, this.stopping.reason.message, { connection: 'close' });
    }
    servePublic({ method }, response, path) {
        this.refuseWhenStopping();
        const document = path === '/healthz' ? { status: 'ok' } : this.metadataAt(path);
        if (!document)
            throw new refusal_1.Refusal(404, 'Nothing is here. MCP is at /mcp, and for older clients at /sse.');
        if (method !== 'GET' && method !== 'HEAD')
            throw (0, refusal_1.wrongMethod)('GET', 'HEAD');
        (0, exchange_1.sendJson)(response, 200, JSON.stringify(document));
    }
    metadataAt(path) {
        const endpoint = ['', ...ENDPOINTS].find((name) => [name, this.site.prefix + name].some((suffix) => path === site_1.METADATA_PATH + suffix));
        return endpoint === undefined ? undefined : this.authenticator.metadata(endpoint);
    }
}
exports.Router = Router;
