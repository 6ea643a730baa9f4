"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.clockSetting = exports.steadyNow = void 0;
exports.bootId = bootId;
exports.clockStepSince = clockStepSince;
exports.waitUntil = waitUntil;
const node_fs_1 = require("node:fs");
const promises_1 = require("node:timers/promises");
const steadyNow = () => Number(process.hrtime.bigint() / 1000000n);
exports.steadyNow = steadyNow;
let boot;
function bootId() {
    try {
        boot ??= (0, node_fs_1.readFileSync)('/proc/sys/kernel/random/boot_id', 'latin1').slice(0, 8);
    }
    catch {
        boot = '';
    }
    return boot;
}
const clockSetting = () => ({ boot: bootId(), offset_ms: Date.now() - (0, exports.steadyNow)() });
exports.clockSetting = clockSetting;
const SMALLEST_STEP_MS = 250;
function clockStepSince(then) {
    if (then?.boot !== bootId())
        return 0;
    const step = (0, exports.clockSetting)().offset_ms - then.offset_ms;
    return step < -SMALLEST_STEP_MS || (step > SMALLEST_STEP_MS && then.boot !== '') ? step : 0;
}
async function waitUntil(condition, limitMs) {
    const start = (0, exports.steadyNow)();
    const pauseMs = () => ((0, exports.steadyNow)() - start < 50 ? 1 : 5);
    for (const deadline = start + limitMs; !condition(); await (0, promises_1.setTimeout)(pauseMs())) {
        if ((0, exports.steadyNow)() >= deadline)
            return false;
    }
    return true;
}
