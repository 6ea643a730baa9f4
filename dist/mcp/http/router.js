"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Router = void 0;
const failure_1 = require("../../system/failure");
const json_rpc_1 = require("../json-rpc");
const exchange_1 = require("./exchange");
const guards_1 = require("./guards");
const refusal_1 = require("./refusal");
const routes_1 = require("./routes");
const sockets_1 = require("./sockets");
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
        (0, exchange_1.sendJson)(response, status, (0, json_rpc_1.encodeMessage)((0, json_rpc_1.errorResponse)(id, reason)), headers);
}
class Router {
    site;
    authenticator;
    accounts;
    sockets;
    routes;
    active = 0;
    stopping;
    constructor(site, authenticator, accounts, sockets) {
        this.site = site;
        this.authenticator = authenticator;
        this.accounts = accounts;
        this.sockets = sockets;
        this.routes = (0, routes_1.routeTable)(site, authenticator);
    }
    async handle(request, response) {
        let exchange;
        const connection = this.sockets.entryOf(request.socket);
        this.active++;
        try {
            const [path = '', query = ''] = (request.url ?? '').split('?', 2);
            const route = this.find(path);
            for (const guard of route.guards)
                guard(request, response, this.site);
            this.refuseWhenStopping();
            if ((0, guards_1.isPreflight)(request))
                return (0, guards_1.answerPreflight)(request, response);
            if ('send' in route)
                return route.send(response, query);
            const resource = (0, routes_1.resourceAt)(route.endpoint, query);
            const caller = await this.authenticator.identify(request, resource);
            this.refuseWhenStopping();
            exchange = new exchange_1.Exchange(request, response, caller, this.accounts.of(caller, performance.now()));
            connection.requests++;
            await route.serve(exchange, query);
        }
        catch (error) {
            refuse(response, error, exchange?.incoming);
        }
        finally {
            if (exchange) {
                await (0, sockets_1.drained)(request.socket);
                connection.requests--;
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
    find(path) {
        const bare = path.endsWith('/') ? path.slice(0, -1) : path;
        return this.routes.get(bare) ?? this.routes.get(this.site.withoutPrefix(bare)) ?? routes_1.NO_ROUTE;
    }
}
exports.Router = Router;
