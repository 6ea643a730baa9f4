"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.serveStreamable = serveStreamable;
const text_1 = require("../../formats/text/text");
const failure_1 = require("../../system/failure");
const json_rpc_1 = require("../json-rpc");
const revisions_1 = require("../revisions");
const event_stream_1 = require("./event-stream");
const exchange_1 = require("./exchange");
const refusal_1 = require("./refusal");
const SESSION_HEADER = 'mcp-session-id';
const ignore = () => { };
function statusOf(answer, stateless) {
    if (Array.isArray(answer) || !('error' in answer))
        return 200;
    if (answer.id === undefined)
        return 400;
    return stateless && answer.error.code === json_rpc_1.METHOD_NOT_FOUND ? 404 : 200;
}
async function respond(exchange, session, incoming, stateless) {
    const { response } = exchange;
    const mayStream = (0, json_rpc_1.countRequests)(incoming) > 0 && exchange.accepts('text/event-stream');
    const stream = mayStream ? new event_stream_1.EventStream(response) : undefined;
    const answering = exchange.dispatch(session, incoming, stream?.notify ?? ignore);
    if (stateless)
        exchange.onDisconnect(() => session.cancelAll());
    const answer = await answering;
    stream?.release();
    const status = answer ? statusOf(answer, stateless) : 202;
    if (stream &&
        (!answer || response.headersSent || (status === 200 && !exchange.accepts('application/json')))) {
        if (answer)
            stream.send(answer);
        stream.end();
    }
    else if (answer)
        (0, exchange_1.sendJson)(response, status, (0, json_rpc_1.encodeMessage)(answer));
    else
        (0, exchange_1.sendNothing)(response, status);
}
function revisionInHeader(exchange) {
    const revision = exchange.header('mcp-protocol-version');
    if (revision === undefined || revisions_1.REVISIONS.includes(revision))
        return revision;
    throw (0, revisions_1.unsupportedRevision)(revision);
}
function findSession(exchange) {
    const id = exchange.header(SESSION_HEADER);
    if (id !== undefined)
        return exchange.account.findSession(id, 'http');
    throw new refusal_1.Refusal(400, 'The Mcp-Session-Id header is missing. Send initialize first; its answer has one.');
}
function asksForStateless(incoming) {
    const revision = incoming.kind === 'request' ? (0, revisions_1.metaOf)(incoming.params)[revisions_1.META_VERSION] : undefined;
    return revision !== undefined && !revisions_1.HANDSHAKE_REVISIONS.some((known) => known === revision);
}
const NAMED_BY = new Map([
    ['tools/call', 'name'],
    ['prompts/get', 'name'],
    ['resources/read', 'uri'],
]);
function decodeName(value) {
    const encoded = /^=\?base64\?(.*)\?=$/.exec(value ?? '')?.[1];
    if (encoded === undefined)
        return value;
    const bytes = Buffer.from(encoded, 'base64');
    if (bytes.toString('base64') === encoded)
        return bytes.toString();
    throw new json_rpc_1.RpcError(json_rpc_1.HEADER_MISMATCH, 'The Mcp-Name header is not valid Base64.');
}
function expectHeader(name, value, inBody) {
    if (value === inBody || typeof inBody !== 'string')
        return;
    const found = value === undefined ? 'is missing' : 'differs from the body';
    throw new json_rpc_1.RpcError(json_rpc_1.HEADER_MISMATCH, `The ${name} header ${found}. Send "${name}: ${(0, text_1.clip)(inBody, 80)}".`);
}
function checkMirroredHeaders(exchange, { method, params }) {
    expectHeader('MCP-Protocol-Version', exchange.header('mcp-protocol-version'), (0, revisions_1.metaOf)(params)[revisions_1.META_VERSION]);
    if (!(0, revisions_1.isStateless)(params))
        throw new json_rpc_1.RpcError(json_rpc_1.INVALID_PARAMS, `_meta["${revisions_1.META_VERSION}"] is required.`);
    expectHeader('Mcp-Method', exchange.header('mcp-method'), method);
    const named = NAMED_BY.get(method);
    if (named)
        expectHeader('Mcp-Name', decodeName(exchange.header('mcp-name')), params[named]);
}
async function post(exchange) {
    if (!exchange.accepts('application/json') && !exchange.accepts('text/event-stream'))
        throw new refusal_1.Refusal(406, 'Send the header "Accept: application/json, text/event-stream".');
    const incoming = await exchange.read();
    if (incoming.kind === 'invalid')
        throw incoming.error;
    const { account, caller } = exchange;
    const wantsStateless = asksForStateless(incoming);
    if (!wantsStateless && incoming.kind === 'request' && incoming.method === 'initialize') {
        const { id, session } = account.openSession(caller);
        exchange.response.setHeader(SESSION_HEADER, id);
        return respond(exchange, session, incoming, false);
    }
    if (wantsStateless || revisionInHeader(exchange) === revisions_1.STATELESS_REVISION) {
        if (incoming.kind === 'request')
            checkMirroredHeaders(exchange, incoming);
        return respond(exchange, account.statelessSession(caller), incoming, true);
    }
    return respond(exchange, findSession(exchange).session, incoming, false);
}
async function serveStreamable(exchange) {
    const { method } = exchange.request;
    if (method === 'POST')
        return post(exchange);
    const stateless = revisionInHeader(exchange) === revisions_1.STATELESS_REVISION;
    if (stateless || exchange.header(SESSION_HEADER) === undefined)
        throw (0, refusal_1.wrongMethod)('POST');
    const session = findSession(exchange);
    if (method !== 'DELETE')
        throw (0, refusal_1.wrongMethod)('POST', 'DELETE');
    exchange.account.endSession(session, new failure_1.Failure('CANCELLED', 'The call was cancelled: its session ended.'));
    (0, exchange_1.sendNothing)(exchange.response, 200);
}
