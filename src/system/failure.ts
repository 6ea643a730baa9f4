import type { FailureCode } from './failure-codes';

/** An expected failure. Its message names the cause and the next step; `details` join the result. */
export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
    readonly details: object = {},
  ) {
    super(message);
  }
}

const STORAGE_ADVICE: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space',
  EDQUOT: 'The disk quota is used up. Free some space',
  EFBIG: 'The file size limit is reached. Raise it',
  EROFS: 'The file system is read-only. Make it writable or use another --project',
  EACCES: 'Permission denied. Fix the permissions',
  EPERM: 'Permission denied. Fix the permissions',
  ENOTDIR: 'A file stands where a folder is needed. Move it away',
  EEXIST: 'A file stands where a folder is needed. Move it away',
  EISDIR: 'A folder stands where a file is needed. Move it away',
  ELOOP: 'Symbolic links form a loop. Fix them',
  ENAMETOOLONG: 'The path is too long. Shorten it',
  EMFILE: 'Too many files are open. Raise the limit',
  EIO: 'The disk reports an error. Check it',
};

/** The system's error code, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export const errorMessage = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** What the program that failed has printed. */
export function outputOf(error: unknown): string | undefined {
  const { details } = toFailure(error);
  return 'output' in details && details.output ? String(details.output) : undefined;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof Error && error.name === 'AbortError') {
    return error.cause instanceof Failure ? error.cause : new Failure('CANCELLED', 'The call was cancelled.');
  }
  const advice = STORAGE_ADVICE[errorCode(error) ?? ''];
  if (advice) return new Failure('STORAGE_ERROR', `${advice}, then try again (${errorMessage(error)}).`);
  const message = `Unexpected error: ${errorMessage(error)}. Please report it.`;
  return Object.assign(new Failure('INTERNAL_ERROR', message), { cause: error });
}
