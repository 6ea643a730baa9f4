"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.serveHttp = serveHttp;
const node_events_1 = require("node:events");
const node_http_1 = require("node:http");
const node_https_1 = require("node:https");
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const promises_1 = require("node:timers/promises");
const failure_1 = require("../../system/failure");
const log_1 = require("../log");
const server_1 = require("../server");
const accounts_1 = require("./accounts");
const authenticator_1 = require("./auth/authenticator");
const owner_1 = require("./auth/owner");
const token_file_1 = require("./auth/token-file");
const limits_1 = require("./limits");
const router_1 = require("./router");
const site_1 = require("./site");
const sockets_1 = require("./sockets");
const tls_1 = require("./tls");
const TICK_MS = 1000;
const LINGER_MS = 200;
const LISTEN_ADVICE = {
    EADDRINUSE: 'The port is in use. Choose another with --port; 0 picks a free one',
    EACCES: 'The port needs privileges. Choose one above 1023 with --port',
    EADDRNOTAVAIL: 'This machine has no such address. Check --host',
    ENOTFOUND: 'The name is unknown. Check --host',
};
function createListener(certificate) {
    const options = {
        headersTimeout: limits_1.HTTP_LIMITS.headersMs,
        requestTimeout: limits_1.HTTP_LIMITS.requestMs,
        keepAliveTimeout: limits_1.HTTP_LIMITS.idleConnectionMs,
        connectionsCheckingInterval: TICK_MS,
        noDelay: true,
    };
    return certificate
        ? new node_https_1.Server({ ...options, ...certificate.pem, handshakeTimeout: limits_1.HTTP_LIMITS.headersMs })
        : (0, node_http_1.createServer)(options);
}
async function listen(listener, { host, port }) {
    try {
        await (0, node_events_1.once)(listener.listen({ host, port, backlog: limits_1.HTTP_LIMITS.connections }), 'listening');
        return listener.address().port;
    }
    catch (error) {
        const advice = LISTEN_ADVICE[(0, failure_1.errorCode)(error) ?? ''] ?? (0, failure_1.errorMessage)(error);
        throw new failure_1.Failure('LISTEN_FAILED', `Cannot listen on ${host}, port ${port}. ${advice}.`);
    }
}
function announce({ publicUrl, oauth }, { localUrl, url }) {
    (0, log_1.log)(`listening on ${localUrl}/mcp (legacy SSE: ${localUrl}/sse)`);
    if (publicUrl)
        (0, log_1.log)(`clients connect to ${url}/mcp`);
    (0, log_1.log)(`the status page is at ${url.replace(/(?<=\/\/)(0\.0\.0\.0|\[::\])/, (0, node_os_1.hostname)())}/`);
    if (oauth?.operators.length === 0)
        (0, log_1.log)('every login gets the role read. Name those who may operate with --oauth-operators.');
}
async function serveHttp(server, settings) {
    const { tokenFile, oauth, tls, exposedAs } = settings;
    const tokens = tokenFile === undefined ? undefined : new token_file_1.TokenFile(tokenFile, exposedAs !== undefined);
    const certificate = tls && new tls_1.Certificate(tls.certFile, tls.keyFile);
    const owner = tokens || oauth ? undefined : await (0, owner_1.chooseOwnerProof)();
    server.project.secrets = [tokenFile, tls?.keyFile].flatMap((path) => (path ? (0, node_path_1.resolve)(path) : []));
    const listener = createListener(certificate);
    const site = new site_1.Site(settings, await listen(listener, settings), certificate);
    const sockets = new sockets_1.Sockets(limits_1.HTTP_LIMITS.connections);
    const authenticator = new authenticator_1.Authenticator(site, tokens, oauth, owner);
    const router = new router_1.Router(site, authenticator, new accounts_1.Accounts(server, settings.rateLimit), sockets);
    listener.on('connection', (socket) => sockets.add(socket));
    listener.on('request', (request, response) => router.handle(request, response));
    listener.on('error', (error) => (0, log_1.log)(`cannot accept a connection: ${error.message}.`));
    process.stderr.on('error', () => { });
    const ticker = setInterval(() => {
        router.tidy();
        if (listener instanceof node_https_1.Server)
            certificate?.renew(listener);
    }, TICK_MS);
    await new Promise((stop) => {
        for (const signal of server_1.STOP_SIGNALS)
            process.on(signal, stop);
        announce(settings, site);
    });
    clearInterval(ticker);
    const closed = new Promise((done) => listener.close(done));
    await Promise.race([router.stop(), (0, promises_1.setTimeout)(server_1.SHUTDOWN_GRACE_MS)]);
    await Promise.race([closed, (0, promises_1.setTimeout)(LINGER_MS)]);
}
