"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.FORMAT = void 0;
exports.writeRecord = writeRecord;
exports.readRecord = readRecord;
exports.readCache = readCache;
const value_1 = require("../formats/json/value");
const failure_1 = require("./failure");
const files_1 = require("./files");
exports.FORMAT = 1;
function writeRecord(path, record, options) {
    (0, files_1.writeAtomically)(path, `${JSON.stringify({ format: exports.FORMAT, ...record })}\n`, options);
}
function readRecord(path, isWhole, maxBytes) {
    const text = (0, files_1.readText)(path, maxBytes);
    if (text === undefined)
        return undefined;
    const record = (0, value_1.tryParseJson)(text);
    if ((0, value_1.isObject)(record) && typeof record.format === 'number' && record.format > exports.FORMAT) {
        throw new failure_1.Failure('STATE_TOO_NEW', `${path} was written by a newer bringup. Upgrade this one.`);
    }
    if ((0, value_1.isObject)(record) && record.format === exports.FORMAT && isWhole(record))
        return record;
    throw new failure_1.Failure('STATE_DAMAGED', `${path} is damaged. Move it away, then try again.`);
}
function readCache(path, isWhole, maxBytes) {
    try {
        return readRecord(path, isWhole, maxBytes);
    }
    catch {
        return undefined;
    }
}
