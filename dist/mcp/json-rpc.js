"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.unknownMethod = exports.TOO_LARGE = exports.isRequestId = exports.RpcError = exports.UNSUPPORTED_VERSION = exports.HEADER_MISMATCH = exports.RESOURCE_NOT_FOUND = exports.INTERNAL_ERROR = exports.INVALID_PARAMS = exports.METHOD_NOT_FOUND = exports.INVALID_REQUEST = void 0;
exports.invalid = invalid;
exports.oversized = oversized;
exports.decodeMessage = decodeMessage;
exports.countRequests = countRequests;
exports.errorResponse = errorResponse;
exports.encodeMessage = encodeMessage;
exports.cancelledId = cancelledId;
const value_1 = require("../formats/json/value");
const text_1 = require("../formats/text/text");
const limits_1 = require("../system/limits");
const PARSE_ERROR = -32700;
exports.INVALID_REQUEST = -32600;
exports.METHOD_NOT_FOUND = -32601;
exports.INVALID_PARAMS = -32602;
exports.INTERNAL_ERROR = -32603;
exports.RESOURCE_NOT_FOUND = -32002;
exports.HEADER_MISMATCH = -32020;
exports.UNSUPPORTED_VERSION = -32022;
class RpcError extends Error {
    code;
    data;
    constructor(code, message, data) {
        super(message);
        this.code = code;
        this.data = data;
    }
}
exports.RpcError = RpcError;
const isRequestId = (id) => typeof id === 'string' || Number.isSafeInteger(id);
exports.isRequestId = isRequestId;
function invalid(code, reason, id) {
    return { kind: 'invalid', id: (0, exports.isRequestId)(id) ? id : undefined, error: new RpcError(code, reason) };
}
function classify(value) {
    if (!(0, value_1.isObject)(value))
        return invalid(exports.INVALID_REQUEST, 'A message must be a JSON object.');
    const { id, method } = value;
    const params = value.params ?? {};
    if (method === undefined && ('result' in value || 'error' in value))
        return { kind: 'response' };
    if (value.jsonrpc !== '2.0')
        return invalid(exports.INVALID_REQUEST, 'A message needs "jsonrpc": "2.0".', id);
    if (typeof method !== 'string')
        return invalid(exports.INVALID_REQUEST, '"method" must be a string.', id);
    if (id === undefined)
        return { kind: 'notification', method, params: (0, value_1.isObject)(params) ? params : {} };
    if (!(0, exports.isRequestId)(id))
        return invalid(exports.INVALID_REQUEST, '"id" must be a string or an integer.');
    if (!(0, value_1.isObject)(params))
        return invalid(exports.INVALID_PARAMS, '"params" must be an object.', id);
    return { kind: 'request', id, method, params };
}
function idAtEdges(start, end) {
    const id = '"id"\\s*:\\s*(-?\\d+|"[^"\\\\]*")';
    const textField = '"\\w+"\\s*:\\s*"[^"\\\\]*"';
    const found = new RegExp(`^\\s*\\{\\s*(?:${textField}\\s*,\\s*)*${id}\\s*,`).exec(start.slice(0, 512)) ??
        new RegExp(`,\\s*${id}\\s*(?:,\\s*${textField}\\s*)*\\}\\s*$`).exec(end.slice(-512));
    return (0, value_1.tryParseJson)(found?.[1] ?? '');
}
exports.TOO_LARGE = `The message is larger than the limit of ${(0, limits_1.describeBytes)(limits_1.LIMITS.messageBytes)}. Send less.`;
function oversized(start, end) {
    return invalid(exports.INVALID_REQUEST, exports.TOO_LARGE, idAtEdges(start, end));
}
function decodeMessage(text) {
    if ((0, value_1.nestsDeeperThan)(text, limits_1.LIMITS.messageDepth)) {
        const reason = `The message is nested deeper than the limit of ${limits_1.LIMITS.messageDepth}.`;
        return invalid(exports.INVALID_REQUEST, reason, idAtEdges(text, text));
    }
    const value = (0, value_1.tryParseJson)(text.startsWith('\uFEFF') ? text.slice(1) : text);
    if (value === undefined)
        return invalid(PARSE_ERROR, 'Not valid JSON. Send each message as one line of UTF-8 JSON.');
    if (!Array.isArray(value))
        return classify(value);
    if (value.length > 0 && value.length <= limits_1.LIMITS.requestsInFlight)
        return { kind: 'batch', messages: value.map(classify) };
    return invalid(exports.INVALID_REQUEST, `A batch must hold 1 to ${limits_1.LIMITS.requestsInFlight} messages.`);
}
function countRequests(incoming, method) {
    const messages = incoming.kind === 'batch' ? incoming.messages : [incoming];
    return messages.filter((message) => message.kind === 'request' && (!method || message.method === method))
        .length;
}
function errorResponse(id, { code, message, data }) {
    return { jsonrpc: '2.0', id, error: { code, message, data } };
}
function encodeMessage(message) {
    return JSON.stringify(message).replace(/[\u2028\u2029]/g, (char) => char === '\u2028' ? '\\u2028' : '\\u2029');
}
function cancelledId(incoming) {
    if (incoming.kind !== 'notification' || incoming.method !== 'notifications/cancelled')
        return undefined;
    return (0, exports.isRequestId)(incoming.params.requestId) ? incoming.params.requestId : undefined;
}
const unknownMethod = (method) => new RpcError(exports.METHOD_NOT_FOUND, `Unknown method "${(0, text_1.clip)(method, 80)}". See the server's capabilities.`);
exports.unknownMethod = unknownMethod;
