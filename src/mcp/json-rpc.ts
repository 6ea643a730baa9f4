import { isObject, type JsonObject, nestsDeeperThan, tryParseJson } from '../formats/json/value';
import { clip } from '../formats/text/text';
import { describeBytes, LIMITS } from '../system/limits';

export type RequestId = string | number;

const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
export const RESOURCE_NOT_FOUND = -32002;
export const HEADER_MISMATCH = -32020;
export const UNSUPPORTED_VERSION = -32022;

export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: object,
  ) {
    super(message);
  }
}

export interface RpcRequest {
  kind: 'request';
  id: RequestId;
  method: string;
  params: JsonObject;
}

export type RpcMessage =
  | RpcRequest
  | { kind: 'notification'; method: string; params: JsonObject }
  | { kind: 'response' }
  | { kind: 'invalid'; id: RequestId | undefined; error: RpcError };

/** What one line or one HTTP body holds. */
export type Incoming = RpcMessage | { kind: 'batch'; messages: RpcMessage[] };

export type RpcResponse =
  | { jsonrpc: '2.0'; id: RequestId; result: object }
  | { jsonrpc: '2.0'; id?: RequestId; error: { code: number; message: string; data?: object } };

export interface RpcNotification {
  jsonrpc: '2.0';
  method: string;
  params: object;
}

export type Outgoing = RpcResponse | RpcResponse[] | RpcNotification;

export const isRequestId = (id: unknown): id is RequestId =>
  typeof id === 'string' || Number.isSafeInteger(id);

export function invalid(code: number, reason: string, id?: unknown): RpcMessage {
  return { kind: 'invalid', id: isRequestId(id) ? id : undefined, error: new RpcError(code, reason) };
}

function classify(value: unknown): RpcMessage {
  if (!isObject(value)) return invalid(INVALID_REQUEST, 'A message must be a JSON object.');
  const { id, method } = value;
  const params = value.params ?? {};
  if (method === undefined && ('result' in value || 'error' in value)) return { kind: 'response' };
  if (value.jsonrpc !== '2.0') return invalid(INVALID_REQUEST, 'A message needs "jsonrpc": "2.0".', id);
  if (typeof method !== 'string') return invalid(INVALID_REQUEST, '"method" must be a string.', id);
  if (id === undefined) return { kind: 'notification', method, params: isObject(params) ? params : {} };
  if (!isRequestId(id)) return invalid(INVALID_REQUEST, '"id" must be a string or an integer.');
  if (!isObject(params)) return invalid(INVALID_PARAMS, '"params" must be an object.', id);
  return { kind: 'request', id, method, params };
}

/** Finds the id of a message that is refused unread, so that its sender need not wait for a timeout. */
function idAtEdges(start: string, end: string): unknown {
  const id = '"id"\\s*:\\s*(-?\\d+|"[^"\\\\]*")';
  const textField = '"\\w+"\\s*:\\s*"[^"\\\\]*"';
  const found =
    new RegExp(`^\\s*\\{\\s*(?:${textField}\\s*,\\s*)*${id}\\s*,`).exec(start.slice(0, 512)) ??
    new RegExp(`,\\s*${id}\\s*(?:,\\s*${textField}\\s*)*\\}\\s*$`).exec(end.slice(-512));
  return tryParseJson(found?.[1] ?? '');
}

export const TOO_LARGE = `The message is larger than the limit of ${describeBytes(LIMITS.messageBytes)}. Send less.`;

export function oversized(start: string, end: string): RpcMessage {
  return invalid(INVALID_REQUEST, TOO_LARGE, idAtEdges(start, end));
}

export function decodeMessage(text: string): Incoming {
  if (nestsDeeperThan(text, LIMITS.messageDepth)) {
    const reason = `The message is nested deeper than the limit of ${LIMITS.messageDepth}.`;
    return invalid(INVALID_REQUEST, reason, idAtEdges(text, text));
  }
  const value = tryParseJson(text.startsWith('\uFEFF') ? text.slice(1) : text);
  if (value === undefined)
    return invalid(PARSE_ERROR, 'Not valid JSON. Send each message as one line of UTF-8 JSON.');
  if (!Array.isArray(value)) return classify(value);
  if (value.length > 0 && value.length <= LIMITS.requestsInFlight)
    return { kind: 'batch', messages: value.map(classify) };
  return invalid(INVALID_REQUEST, `A batch must hold 1 to ${LIMITS.requestsInFlight} messages.`);
}

/** Counts the requests for `method`, or all of them. */
export function countRequests(incoming: Incoming, method?: string): number {
  const messages = incoming.kind === 'batch' ? incoming.messages : [incoming];
  return messages.filter((message) => message.kind === 'request' && (!method || message.method === method))
    .length;
}

/** An unreadable id is left out: the official clients reject `"id": null`. */
export function errorResponse(id: RequestId | undefined, { code, message, data }: RpcError): RpcResponse {
  return { jsonrpc: '2.0', id, error: { code, message, data } };
}

/** One line of JSON. U+2028 and U+2029 are escaped, since some line readers split at them. */
export function encodeMessage(message: Outgoing): string {
  return JSON.stringify(message).replace(/[\u2028\u2029]/g, (char) =>
    char === '\u2028' ? '\\u2028' : '\\u2029',
  );
}

/** The request that a message cancels, if it is a cancellation. */
export function cancelledId(incoming: Incoming): RequestId | undefined {
  if (incoming.kind !== 'notification' || incoming.method !== 'notifications/cancelled') return undefined;
  return isRequestId(incoming.params.requestId) ? incoming.params.requestId : undefined;
}

export const unknownMethod = (method: string): RpcError =>
  new RpcError(METHOD_NOT_FOUND, `Unknown method "${clip(method, 80)}". See the server's capabilities.`);
