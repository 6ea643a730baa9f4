"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readTargetRecord = readTargetRecord;
exports.updateTargetRecord = updateTargetRecord;
const facts_1 = require("../jobs/built/facts");
const records_1 = require("../system/records");
const station_1 = require("./station");
const isWhole = (image) => typeof image?.path === 'string' && /^[0-9a-f]{64}$/.test(image.sha256);
function withFacts(image) {
    try {
        return image.facts || !image.build_dir ? image : { ...image, facts: (0, facts_1.readFacts)(image.build_dir) };
    }
    catch {
        return image;
    }
}
function readTargetRecord(station) {
    const stored = (0, records_1.readCache)((0, station_1.stationPath)(station, 'target.json'), ({ boot_cursor, image, images = [] }) => Number.isSafeInteger(boot_cursor) && (image === undefined || isWhole(image)) && images.every(isWhole));
    if (!stored)
        return { boot_cursor: 0, halted: false };
    return stored.image ? { ...stored, image: withFacts(stored.image) } : stored;
}
function updateTargetRecord(station, change) {
    const record = { ...readTargetRecord(station), ...change };
    (0, records_1.writeRecord)((0, station_1.stationPath)(station, 'target.json'), record, { durable: false });
}
