"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.revive = revive;
const promises_1 = require("node:timers/promises");
const failure_1 = require("../../system/failure");
const capabilities_1 = require("../capabilities");
const boot_cursor_1 = require("./boot-cursor");
const target_control_1 = require("./target-control");
const POWER_UP_TRIES = 10;
const POWER_UP_MS = 500;
async function awaitReturn(identify, { signal }) {
    for (let tries = 1;; tries++) {
        await (0, promises_1.setTimeout)(POWER_UP_MS, undefined, { signal });
        try {
            await identify();
            return;
        }
        catch (error) {
            if (tries === POWER_UP_TRIES || (0, failure_1.toFailure)(error).code === 'STATION_TIMEOUT')
                throw error;
        }
    }
}
async function revive(held, call) {
    const { power, probe, simulator, remedies } = held.parts;
    if (!power && (remedies?.power || (!probe && !simulator)))
        throw (0, capabilities_1.unsupported)(held.station, 'power');
    await probe?.close?.();
    if (power?.isCommand) {
        await (0, boot_cursor_1.markBootDuring)(held, call, () => power.cycle(call));
        await awaitReturn(() => (0, target_control_1.controlOf)(held).identify(call), call);
    }
    else if (power) {
        await held.consoleTrouble(call);
        await held.markBoot();
        await power.cycle(call);
    }
    else
        await (0, target_control_1.controlOf)(held).restart({ keepsMemory: false }, call);
    return power || simulator ? 'power_cycle' : 'reset';
}
