"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.forgetTraces = exports.heapLedgerPath = exports.newLogPath = exports.probesPath = void 0;
exports.readTrace = readTrace;
const node_fs_1 = require("node:fs");
const node_path_1 = require("node:path");
const traces_1 = require("../formats/coverage/traces");
const files_1 = require("../system/files");
const limits_1 = require("../system/limits");
const station_1 = require("./station");
const PROBES = 'probes';
const folderOf = (station, { sha256 }) => (0, station_1.stationPath)(station, 'trace', sha256);
function pathFor(station, image, name) {
    if (!image.bytes.includes('CONFIG_BRINGUP_COVERAGE\0'))
        return undefined;
    (0, files_1.makeFolder)(folderOf(station, image));
    return (0, node_path_1.join)(folderOf(station, image), name);
}
const probesPath = (station, image) => pathFor(station, image, PROBES);
exports.probesPath = probesPath;
const newLogPath = (station, image) => pathFor(station, image, `${(0, files_1.listFolder)(folderOf(station, image)).length}.log`);
exports.newLogPath = newLogPath;
const heapLedgerPath = (station) => (0, station_1.stationPath)(station, 'heaps');
exports.heapLedgerPath = heapLedgerPath;
const forgetTraces = (station) => (0, node_fs_1.rmSync)((0, station_1.stationPath)(station, 'trace'), { recursive: true, force: true });
exports.forgetTraces = forgetTraces;
function readTrace(station, image) {
    const read = (name) => (0, files_1.readBytes)((0, node_path_1.join)(folderOf(station, image), name), limits_1.LIMITS.firmwareBytes);
    const marks = read(PROBES);
    if (marks)
        return image.elf && (0, traces_1.traceOfProbes)(image.elf, marks);
    const logs = (0, files_1.listFolder)(folderOf(station, image)).flatMap(({ name }) => read(name)?.toString('latin1') || []);
    return logs.length > 0 ? (0, traces_1.traceOfLogs)(logs) : undefined;
}
