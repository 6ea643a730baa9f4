"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.markBootDuring = markBootDuring;
const promises_1 = require("node:timers/promises");
const boots_1 = require("../../formats/console/boots");
const limits_1 = require("../../system/limits");
const log_1 = require("../console/log");
const target_record_1 = require("../target-record");
const SAMPLE_MS = 10;
const RESTART_MS = 500;
const LINGER_MS = 1000;
const FEW_BURSTS = 3;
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
const longestOf = (silences) => silences.toSorted((a, b) => b.ms - a.ms)[0];
function possibleRestarts(silences) {
    const inner = silences.slice(0, -1);
    const longest = longestOf(inner)?.ms ?? 0;
    const isRestart = ({ ms }) => ms >= LINGER_MS || (inner.length > FEW_BURSTS && ms > longest);
    return [
        ...inner.filter(({ ms }) => ms >= Math.min(RESTART_MS, longest)),
        ...silences.slice(-1).filter(isRestart),
    ];
}
async function markBootDuring(held, call, command) {
    const { console } = held.parts;
    if (console?.isShared) {
        await console.close?.();
        await held.markBoot();
        return void (await command().finally(() => held.consoleTrouble(call)));
    }
    if (!console?.needsProbe)
        await held.consoleTrouble(call);
    await held.markBoot();
    const restarts = possibleRestarts(await silencesDuring(held, command));
    const leadsToBanner = ({ cursor }, index) => {
        const length = Math.min(BANNER_BYTES, (restarts[index + 1]?.cursor ?? Infinity) - cursor);
        return (0, log_1.readConsole)(held.station, cursor, length).bytes.includes(boots_1.BANNER);
    };
    const likeliest = () => longestOf(restarts.filter(leadsToBanner)) ?? restarts.at(-1);
    if (likeliest() !== restarts.at(-1))
        await (0, promises_1.setTimeout)(RESTART_MS);
    const boot = likeliest();
    if (boot)
        (0, target_record_1.updateTargetRecord)(held.station, { boot_cursor: boot.cursor });
}
