"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.errorMessage = exports.Failure = void 0;
exports.errorCode = errorCode;
exports.outputOf = outputOf;
exports.toFailure = toFailure;
class Failure extends Error {
    code;
    details;
    constructor(code, message, details = {}) {
        super(message);
        this.code = code;
        this.details = details;
    }
}
exports.Failure = Failure;
const STORAGE_ADVICE = {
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
function errorCode(error) {
    return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
const errorMessage = (error) => error instanceof Error ? error.message : String(error);
exports.errorMessage = errorMessage;
function outputOf(error) {
    const { details } = toFailure(error);
    return 'output' in details && details.output ? String(details.output) : undefined;
}
function toFailure(error) {
    if (error instanceof Failure)
        return error;
    if (error instanceof Error && error.name === 'AbortError') {
        return error.cause instanceof Failure ? error.cause : new Failure('CANCELLED', 'The call was cancelled.');
    }
    const advice = STORAGE_ADVICE[errorCode(error) ?? ''];
    if (advice)
        return new Failure('STORAGE_ERROR', `${advice}, then try again (${(0, exports.errorMessage)(error)}).`);
    const message = `Unexpected error: ${(0, exports.errorMessage)(error)}. Please report it.`;
    return Object.assign(new Failure('INTERNAL_ERROR', message), { cause: error });
}
