"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.MESSAGES_PATH = void 0;
exports.serveEvents = serveEvents;
exports.serveMessages = serveMessages;
const failure_1 = require("../../system/failure");
const limits_1 = require("../../system/limits");
const json_rpc_1 = require("../json-rpc");
const event_stream_1 = require("./event-stream");
const exchange_1 = require("./exchange");
const limits_2 = require("./limits");
const refusal_1 = require("./refusal");
exports.MESSAGES_PATH = '/messages';
async function serveEvents(exchange, prefix) {
    const { request, response, account, caller } = exchange;
    if (request.method !== 'GET')
        throw (0, refusal_1.wrongMethod)('GET');
    const stream = new event_stream_1.EventStream(response);
    try {
        const opened = account.openSession(caller, stream);
        stream.announce('endpoint', `${prefix}${exports.MESSAGES_PATH}?sessionId=${opened.id}`);
        await new Promise((resolve) => {
            response.once('close', resolve);
            exchange.onDisconnect(resolve);
        });
        account.endSession(opened, new failure_1.Failure('CANCELLED', 'The call was cancelled: its client went away.'));
    }
    finally {
        stream.release();
    }
}
async function serveMessages(exchange, query) {
    if (exchange.request.method !== 'POST')
        throw (0, refusal_1.wrongMethod)('POST');
    const incoming = await exchange.read();
    const id = new URLSearchParams(query).get('sessionId') ?? '';
    const { session, stream } = exchange.account.findSession(id, 'sse');
    if (incoming.kind === 'invalid')
        throw incoming.error;
    if (stream.unreadBytes > limits_2.HTTP_LIMITS.unreadStreamBytes && (0, json_rpc_1.countRequests)(incoming) > 0) {
        const limit = (0, limits_1.describeBytes)(limits_2.HTTP_LIMITS.unreadStreamBytes);
        throw (0, refusal_1.tryLater)(429, `The limit is ${limit} of unread answers. Read the event stream.`);
    }
    (0, exchange_1.sendNothing)(exchange.response, 202);
    await stream.deliver(exchange.dispatch(session, incoming, stream.notify));
}
