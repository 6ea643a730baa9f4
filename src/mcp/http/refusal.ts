import type { OutgoingHttpHeaders } from 'node:http';
import { INVALID_REQUEST, RpcError } from '../json-rpc';

/** Ends a request with an HTTP error status, and a JSON-RPC error as its body. */
export class Refusal extends RpcError {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: OutgoingHttpHeaders = {},
  ) {
    super(INVALID_REQUEST, message);
  }
}

export const tryLater = (status: 429 | 503, message: string): Refusal =>
  new Refusal(status, message, { 'retry-after': '1' });

export const wrongMethod = (...allowed: string[]): Refusal =>
  new Refusal(405, `This path takes ${allowed.join(' and ')} only.`, { allow: allowed.join(', ') });
