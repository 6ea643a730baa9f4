"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readTable = readTable;
exports.readTablesAhead = readTablesAhead;
exports.writeTable = writeTable;
const files_1 = require("../../system/files");
const records_1 = require("../../system/records");
const sources_1 = require("../sources");
const hashes_1 = require("./hashes");
const readAhead = new Map();
function versionOf(file) {
    const stats = (0, files_1.statOf)(file);
    return `${file} ${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
}
function readTable(file) {
    const known = readAhead.get(versionOf(file));
    const record = known ? undefined : (0, hashes_1.readFileRecord)(file);
    return record ? new Map(Object.entries(record.files)) : known;
}
function readTablesAhead(memory) {
    for (const file of [memory + sources_1.INPUTS, memory + sources_1.READ_ONCE])
        readAhead.set(versionOf(file), readTable(file));
}
function writeTable(file, table) {
    const record = { files: Object.fromEntries(table) };
    (0, records_1.writeRecord)(file, record, { durable: false });
}
