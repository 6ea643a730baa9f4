"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.markBootDuring = markBootDuring;
const promises_1 = require("node:timers/promises");
const fatal_error_1 = require("../../formats/fatal-error");
const limits_1 = require("../../system/limits");
const target_record_1 = require("../target-record");
const log_1 = require("./log");
const SAMPLE_MS = 10;
const RESTART_MS = 500;
const BANNER_BYTES = 4 * limits_1.KiB;
async function silencesDuring({ log }, work) {
    const silences = new Map();
    let last = Date.now();
    const sample = () => {
        const [cursor, now] = [log.end, Date.now()];
        const earlier = silences.get(cursor);
        silences.set(cursor, { cursor, ms: earlier ? earlier.ms + now - last : 0 });
        last = now;
    };
    sample();
    const timer = setInterval(sample, SAMPLE_MS);
    await work().finally(() => clearInterval(timer));
    return [...silences.values()];
}
async function markBootDuring(rig, command) {
    await rig.markBoot();
    const silences = await silencesDuring(rig, command);
    const long = Math.min(RESTART_MS, silences.reduce((longest, { ms }) => Math.max(longest, ms), 0));
    const starts = silences.filter(({ ms }) => ms >= long).map(({ cursor }) => cursor);
    const withBanner = () => starts.findLast((cursor) => (0, log_1.readConsole)(rig.station, cursor, BANNER_BYTES).bytes.includes(fatal_error_1.BANNER));
    if ((withBanner() ?? starts.at(-1)) !== starts.at(-1))
        await (0, promises_1.setTimeout)(RESTART_MS);
    (0, target_record_1.updateTargetRecord)(rig.station, { boot_cursor: withBanner() ?? starts.at(-1) ?? rig.log.end });
}
