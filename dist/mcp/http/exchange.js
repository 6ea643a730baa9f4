"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.Exchange = void 0;
exports.sendJson = sendJson;
exports.sendNothing = sendNothing;
const limits_1 = require("../../system/limits");
const json_rpc_1 = require("../json-rpc");
const refusal_1 = require("./refusal");
const MAX_PIECES = 4096;
function sendJson(response, status, json, headers) {
    const length = Buffer.byteLength(json);
    response.writeHead(status, { 'content-type': 'application/json', 'content-length': length, ...headers });
    response.end(json);
}
function sendNothing(response, status) {
    response.statusCode = status;
    response.end();
}
class Exchange {
    request;
    response;
    caller;
    account;
    incoming;
    heldBytes = 0;
    heldCalls = 0;
    heldReads = 0;
    onClose;
    constructor(request, response, caller, account) {
        this.request = request;
        this.response = response;
        this.caller = caller;
        this.account = account;
        account.quota.pace(1, account.usedAt);
        account.quota.exchanges.take(1);
    }
    header(name) {
        return this.request.headers[name]?.toString();
    }
    accepts(type) {
        const accepted = this.request.headers.accept?.toLowerCase() ?? '*/*';
        return (accepted.includes(type) || accepted.includes('*/*') || accepted.includes(type.replace(/\/.*/, '/*')));
    }
    onDisconnect(listener) {
        const { socket } = this.request;
        this.onClose = listener;
        if (socket.destroyed)
            listener();
        else
            socket.setMaxListeners(0).on('close', listener);
    }
    async read() {
        if (!/^application\/json\s*(;|$)/i.test(this.header('content-type') ?? ''))
            throw new refusal_1.Refusal(415, 'Send the header "Content-Type: application/json".');
        if ((this.header('content-encoding') ?? 'identity') !== 'identity')
            throw new refusal_1.Refusal(415, 'Send the body uncompressed.');
        if (Number(this.header('content-length')) > limits_1.LIMITS.messageBytes)
            throw new refusal_1.Refusal(413, json_rpc_1.TOO_LARGE);
        this.incoming = (0, json_rpc_1.decodeMessage)(await this.readBody());
        const { quota, closedBy } = this.account;
        if (closedBy)
            throw new refusal_1.Refusal(503, closedBy.message);
        const calls = (0, json_rpc_1.countRequests)(this.incoming);
        if (calls > 1)
            quota.pace(calls - 1, this.account.usedAt);
        quota.calls.take(calls);
        this.heldCalls = calls;
        const reads = (0, json_rpc_1.countRequests)(this.incoming, 'resources/read');
        quota.resourceReads.take(reads);
        this.heldReads = reads;
        return this.incoming;
    }
    async dispatch(session, incoming, notify) {
        const work = { session };
        session.caller = this.caller;
        session.takeTurn = this.account.quota.turns.take;
        this.account.working.add(work);
        const answer = await session.handle(incoming, notify);
        this.account.working.delete(work);
        return answer;
    }
    release() {
        const { exchanges, bytes, calls, resourceReads } = this.account.quota;
        exchanges.giveBack(1);
        bytes.giveBack(this.heldBytes);
        calls.giveBack(this.heldCalls);
        resourceReads.giveBack(this.heldReads);
        if (this.onClose)
            this.request.socket.off('close', this.onClose);
    }
    readBody() {
        const { request } = this;
        return new Promise((resolve, reject) => {
            const pieces = [];
            const keep = (piece) => {
                try {
                    if (this.heldBytes + piece.length > limits_1.LIMITS.messageBytes)
                        throw new refusal_1.Refusal(413, json_rpc_1.TOO_LARGE);
                    this.account.quota.bytes.take(piece.length);
                    this.heldBytes += piece.length;
                    pieces.push(piece);
                    if (pieces.length > MAX_PIECES)
                        pieces.push(Buffer.concat(pieces.splice(0)));
                }
                catch (refusal) {
                    request.off('data', keep);
                    pieces.length = 0;
                    reject(refusal);
                }
            };
            const cutOff = () => reject(new refusal_1.Refusal(400, 'The request was cut off.'));
            if (request.destroyed)
                cutOff();
            request.on('data', keep).on('error', cutOff);
            request.on('end', () => resolve(Buffer.concat(pieces.splice(0)).toString()));
        });
    }
}
exports.Exchange = Exchange;
