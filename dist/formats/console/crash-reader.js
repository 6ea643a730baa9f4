"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.CrashReader = exports.REPORT_START = void 0;
exports.findCrashes = findCrashes;
const boots_1 = require("./boots");
const esp_idf_report_1 = require("./esp-idf-report");
const host_report_1 = require("./host-report");
const race_report_1 = require("./race-report");
const zephyr_report_1 = require("./zephyr-report");
const mcubootRefusal = {
    announcement: /Unable to find bootable image/,
    read: ({ before }) => ({
        cause: { kind: 'image_refused', hasImage: before.some((line) => /primary slot is not valid/.test(line)) },
        isFatal: true,
    }),
};
const FORMATS = [zephyr_report_1.zephyrReport, esp_idf_report_1.espIdfReport, mcubootRefusal, race_report_1.raceReport, ...host_report_1.hostReports];
exports.REPORT_START = /ASSERTION FAIL|FAULT \*{5}|FATAL E(?:RROR|XCEPTION)|mcause:|r0\/a1:|[Aa]ssertion [`"]|panicked at|(?:ERROR|WARNING): \w+Sanitizer:|Exiting due to fatal|slot is not valid/;
const REPORT_LINES = 60;
const LINE_LENGTH = 1000;
const MAX_KEPT = 20;
class CrashReader {
    bootMarks = 0;
    recent = [];
    open = [];
    closed = [];
    read(text) {
        const line = text.slice(-LINE_LENGTH).trimEnd();
        if ((0, boots_1.bootMarkIn)(line)) {
            this.close(() => true);
            this.recent = [];
            this.bootMarks++;
            return;
        }
        for (const { after } of this.open)
            after.push(line);
        this.close(({ after }) => after.length >= REPORT_LINES);
        const format = FORMATS.find(({ announcement }) => announcement.test(line));
        if (format)
            this.open.push({ format, boot: this.bootMarks, before: [...this.recent], line, after: [] });
        if (this.recent.push(line) > REPORT_LINES)
            this.recent.shift();
    }
    reports() {
        const pending = this.open.map((lines) => ({ crash: lines.format.read(lines), boot: lines.boot }));
        return [...this.closed, ...pending].flatMap(({ crash, boot }) => crash ? { ...crash, rebooted: boot < this.bootMarks } : []);
    }
    close(isWhole) {
        for (let first = this.open[0]; first && isWhole(first); first = this.open[0]) {
            this.open.shift();
            const crash = first.format.read(first);
            if (crash && this.closed.push({ crash, boot: first.boot }) > MAX_KEPT)
                this.dropOne();
        }
    }
    dropOne() {
        const harmless = this.closed.findIndex(({ crash }, index) => index > 0 && !crash.isFatal);
        this.closed.splice(harmless < 0 ? MAX_KEPT - 1 : harmless, 1);
    }
}
exports.CrashReader = CrashReader;
function findCrashes(text) {
    const reader = new CrashReader();
    for (const line of text.split('\n'))
        reader.read(line);
    return reader.reports();
}
