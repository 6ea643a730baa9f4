import { MiB } from '../../system/limits';

/** The published limits of the HTTP transports; docs/internals/protocol.md lists them. */
export const HTTP_LIMITS = {
  headersMs: 10_000,
  requestMs: 30_000,
  connections: 4096,
  /** Longer than proxies and clients keep theirs, so that they never reuse one that is closing. */
  idleConnectionMs: 125_000,
  callers: 512,
  sessionIdleMs: 24 * 3600_000,
  unreadStreamBytes: MiB,
  // The rest hold for each caller, so that one cannot use up what the others need.
  requestsPerSecond: 500,
  burstSeconds: 4,
  openRequests: 1024,
  heldBytes: 32 * MiB,
  /** An answer with a resource is hundreds of times as large as a tool's. */
  resourceReads: 8,
  sessions: 512,
} as const;
