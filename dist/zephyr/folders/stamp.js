"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.stampTime = exports.writeStamp = exports.UNCONFIGURED = exports.STAMP_NAME = exports.OWN_PREFIX = void 0;
exports.readStamp = readStamp;
const node_path_1 = require("node:path");
const files_1 = require("../../system/files");
const records_1 = require("../../system/records");
exports.OWN_PREFIX = 'bringup-';
exports.STAMP_NAME = `${exports.OWN_PREFIX}build.json`;
exports.UNCONFIGURED = 'unconfigured';
function readStamp(dir) {
    const isWhole = ({ board, warnings, fragments }) => typeof board === 'string' && Array.isArray(warnings) && Array.isArray(fragments);
    return (0, records_1.readCache)((0, node_path_1.join)(dir, exports.STAMP_NAME), isWhole);
}
const writeStamp = (dir, stamp) => (0, records_1.writeRecord)((0, node_path_1.join)(dir, exports.STAMP_NAME), stamp, { durable: false });
exports.writeStamp = writeStamp;
const stampTime = (dir) => (0, files_1.statOf)((0, node_path_1.join)(dir, exports.STAMP_NAME))?.mtimeMs ?? 0;
exports.stampTime = stampTime;
