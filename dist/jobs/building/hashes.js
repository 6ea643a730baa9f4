"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readFileRecord = void 0;
exports.isUntouched = isUntouched;
exports.hashFile = hashFile;
const node_crypto_1 = require("node:crypto");
const node_fs_1 = require("node:fs");
const file_names_1 = require("../../formats/build-tools/file-names");
const value_1 = require("../../formats/json/value");
const digest_1 = require("../../system/digest");
const limits_1 = require("../../system/limits");
const records_1 = require("../../system/records");
const listings_1 = require("./listings");
const walk_1 = require("./walk");
const ABSENT = 'absent';
const UNREADABLE = 'unreadable';
const TIME_STEP_MS = 2000;
const MAX_RECORD_BYTES = 500 * limits_1.MiB;
async function hashContent(file, size) {
    const hash = (0, node_crypto_1.createHash)('sha256');
    if (size < limits_1.MiB)
        hash.update((0, node_fs_1.readFileSync)((0, file_names_1.encodeName)(file)));
    else
        for await (const chunk of (0, node_fs_1.createReadStream)((0, file_names_1.encodeName)(file)))
            hash.update(chunk);
    return hash.digest('base64url').slice(0, 16);
}
const hashNames = (names) => (0, digest_1.digest)(names.sort().join('\0').replaceAll('\\', '/'));
function isUntouched(file, [, inode, changedMs]) {
    const stats = (0, walk_1.statFile)((0, listings_1.isListing)(file) ? (0, listings_1.folderOfListing)(file) : file);
    return stats !== undefined && inode === stats.ino && changedMs === stats.ctimeMs;
}
async function hashFile(file, known) {
    if (known && isUntouched(file, known))
        return known;
    const folder = (0, listings_1.isListing)(file) ? (0, listings_1.folderOfListing)(file) : undefined;
    const stats = (0, walk_1.statFile)(folder ?? file);
    const isSettled = stats !== undefined && Date.now() - stats.ctimeMs > TIME_STEP_MS;
    if (!stats)
        return [(0, listings_1.isPattern)(file) ? hashNames((0, listings_1.matchesOf)(file).names) : ABSENT];
    if (!stats.isFile() && !folder)
        return [UNREADABLE];
    const hash = folder
        ? hashNames(Object.values((0, listings_1.listedIn)(folder)).flat())
        : await hashContent(file, stats.size).catch(() => UNREADABLE);
    return isSettled ? [hash, stats.ino, stats.ctimeMs] : [hash];
}
const readFileRecord = (path) => (0, records_1.readCache)(path, ({ files }) => (0, value_1.isObject)(files), MAX_RECORD_BYTES);
exports.readFileRecord = readFileRecord;
