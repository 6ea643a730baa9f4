export const KiB = 1024;
export const MiB = 1024 * KiB;

/** The product's published limits; docs/results.md lists them. */
export const LIMITS = {
  messageBytes: 8 * MiB,
  messageDepth: 100,
  requestsInFlight: 256,
  resultBytes: 16 * KiB,
  jobLogBytes: 64 * MiB,
  finishedJobs: 500,
  finishedJobsBytes: 1024 * MiB,
  memoryAccessBytes: 4 * KiB,
  firmwareBytes: 256 * MiB,
  fileBytes: 8 * MiB,
  blueprintQueue: 10_000,
} as const;

export function describeBytes(bytes: number): string {
  if (bytes % MiB === 0) return `${bytes / MiB} MiB`;
  return bytes % KiB === 0 ? `${bytes / KiB} KiB` : `${bytes} bytes`;
}
