"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.poll = poll;
const promises_1 = require("node:timers/promises");
const core_1 = require("./core");
const evidence_1 = require("./evidence");
const LIVE_POLL_MS = 500;
const HALTING_POLL_MS = 2000;
const REPORT_MS = 50;
async function isSuspect(rig) {
    const { driver } = rig;
    if (driver.process)
        return true;
    if (!driver.cpu || Date.now() - rig.polledAt < LIVE_POLL_MS)
        return false;
    try {
        const cpu = await driver.cpu();
        if (!cpu.readsLive && Date.now() - rig.polledAt < HALTING_POLL_MS)
            return false;
        rig.polledAt = Date.now();
        const isInHandler = async () => (await (0, core_1.exceptionNow)(cpu)) !== 0;
        return (await driver.architecture?.()) === 'arm' && (await isInHandler()) && (await isInHandler());
    }
    catch {
        rig.polledAt = Date.now();
        return false;
    }
}
async function poll(rig, { since }) {
    rig.log.check();
    const isReporting = (0, evidence_1.readReports)(rig, since).length > 0;
    if (isReporting)
        await (0, promises_1.setTimeout)(REPORT_MS);
    else if (!(await isSuspect(rig)))
        return {};
    const { state, report } = await (0, evidence_1.gather)(rig, since);
    if (report || state === 'crashed')
        return { ended: 'crashed' };
    if (state === 'off')
        throw rig.driver.process?.off();
    return state === 'exited' ? { ended: 'exited' } : {};
}
