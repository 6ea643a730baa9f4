"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.NO_ROUTE = void 0;
exports.resourceAt = resourceAt;
exports.routeTable = routeTable;
const authenticator_1 = require("./auth/authenticator");
const grants_1 = require("./auth/grants");
const exchange_1 = require("./exchange");
const guards_1 = require("./guards");
const legacy_sse_1 = require("./legacy-sse");
const refusal_1 = require("./refusal");
const site_1 = require("./site");
const status_page_1 = require("./status-page");
const streamable_1 = require("./streamable");
const OWN_SITE = [guards_1.ownHost, guards_1.knownOrigin];
const OWN_SITE_GET = [...OWN_SITE, guards_1.readOnly];
exports.NO_ROUTE = {
    guards: OWN_SITE,
    send() {
        throw new refusal_1.Refusal(404, 'Nothing is here. MCP is at /mcp, and for older clients at /sse.');
    },
};
function resourceAt(endpoint, query) {
    const asked = query && new URLSearchParams(query).get('scope');
    return { endpoint, only: grants_1.ROLES.find((role) => role === asked) };
}
function routeTable(site, authenticator) {
    const metadata = (endpoint) => ({
        guards: [guards_1.ownHost, guards_1.anyOrigin, guards_1.readOnly],
        send(response, query) {
            const document = authenticator.metadata(resourceAt(endpoint, query));
            if (!document)
                throw new refusal_1.Refusal(404, 'This server takes no OAuth logins.');
            (0, exchange_1.sendJson)(response, 200, JSON.stringify(document));
        },
    });
    const health = (response) => (0, exchange_1.sendJson)(response, 200, '{"status":"ok"}');
    return new Map([
        ['/mcp', { guards: OWN_SITE, endpoint: '/mcp', serve: streamable_1.serveStreamable }],
        ['/sse', { guards: OWN_SITE, endpoint: '/sse', serve: (exchange) => (0, legacy_sse_1.serveEvents)(exchange, site.prefix) }],
        [legacy_sse_1.MESSAGES_PATH, { guards: OWN_SITE, endpoint: '/sse', serve: legacy_sse_1.serveMessages }],
        ['/healthz', { guards: OWN_SITE_GET, send: health }],
        ...(0, status_page_1.pageFiles)(site.prefix).map(({ path, send }) => [path, { guards: OWN_SITE_GET, send }]),
        ...['', ...authenticator_1.ENDPOINTS].flatMap((endpoint) => ['', site.prefix].map((prefix) => [site_1.METADATA_PATH + prefix + endpoint, metadata(endpoint)])),
    ]);
}
