import { isObject, type JsonObject } from '../formats/json/value';
import { clip } from '../formats/text/text';
import {
  INVALID_PARAMS,
  INVALID_REQUEST,
  invalid,
  RpcError,
  type RpcMessage,
  UNSUPPORTED_VERSION,
} from './json-rpc';

export const STATELESS_REVISION = '2026-07-28';
export const NEWEST_HANDSHAKE_REVISION = '2025-11-25';
/** The first whose results may link to resources. */
export const LINK_REVISION = '2025-06-18';
export const BATCH_REVISION = '2025-03-26';
export const HANDSHAKE_REVISIONS = [NEWEST_HANDSHAKE_REVISION, LINK_REVISION, BATCH_REVISION, '2024-11-05'];
export const REVISIONS = [STATELESS_REVISION, ...HANDSHAKE_REVISIONS];

export const META_VERSION = 'io.modelcontextprotocol/protocolVersion';
const META_CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';
export const META_SERVER_INFO = 'io.modelcontextprotocol/serverInfo';

export const metaOf = (params: JsonObject): JsonObject => (isObject(params._meta) ? params._meta : {});

export function unsupportedRevision(requested: string): RpcError {
  const message = `Unsupported protocol version. Use one of ${REVISIONS.join(', ')}.`;
  return new RpcError(UNSUPPORTED_VERSION, message, {
    supported: REVISIONS,
    requested: clip(requested, 100),
  });
}

/** Whether a request chose the stateless era through its `_meta`. Throws when it did so wrongly. */
export function isStateless(params: JsonObject): boolean {
  const meta = metaOf(params);
  const version = meta[META_VERSION];
  if (version === undefined) return false;
  if (typeof version !== 'string')
    throw new RpcError(INVALID_PARAMS, `_meta["${META_VERSION}"] must be a string.`);
  if (!REVISIONS.includes(version)) throw unsupportedRevision(version);
  if (version !== STATELESS_REVISION) return false;
  if (isObject(meta[META_CAPABILITIES])) return true;
  throw new RpcError(INVALID_PARAMS, `_meta["${META_CAPABILITIES}"] is required; {} will do.`);
}

export function asBatchMember(message: RpcMessage): RpcMessage {
  if (message.kind !== 'request') return message;
  const standsAlone =
    message.method === 'initialize' || metaOf(message.params)[META_VERSION] === STATELESS_REVISION;
  return standsAlone
    ? invalid(INVALID_REQUEST, 'This request cannot be in a batch. Send it alone.', message.id)
    : message;
}
