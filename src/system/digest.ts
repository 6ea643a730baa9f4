import { createHash } from 'node:crypto';

export const sha256 = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex');

/** A short name for any text, safe in a path. */
export const digest = (text: string): string => sha256(text).slice(0, 16);
