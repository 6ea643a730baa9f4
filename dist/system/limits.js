"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.LIMITS = exports.MiB = exports.KiB = void 0;
exports.describeBytes = describeBytes;
exports.KiB = 1024;
exports.MiB = 1024 * exports.KiB;
exports.LIMITS = {
    messageBytes: 8 * exports.MiB,
    messageDepth: 100,
    requestsInFlight: 256,
    resultBytes: 16 * exports.KiB,
    jobLogBytes: 64 * exports.MiB,
    finishedJobs: 500,
    finishedJobsBytes: 1024 * exports.MiB,
    memoryAccessBytes: 4 * exports.KiB,
    firmwareBytes: 256 * exports.MiB,
    fileBytes: 8 * exports.MiB,
    blueprintQueue: 10_000,
};
function describeBytes(bytes) {
    if (bytes % exports.MiB === 0)
        return `${bytes / exports.MiB} MiB`;
    return bytes % exports.KiB === 0 ? `${bytes / exports.KiB} KiB` : `${bytes} bytes`;
}
