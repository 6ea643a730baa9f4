"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.adcModel = adcModel;
const wire_1 = require("../wire");
const model_1 = require("./model");
const CHANNELS = 32;
const SUPPLY_MV = 3300;
const MAX_SUPPLY_MV = 5500;
const INTERNAL = 4;
const GAIN_UNIT = 1e6;
function adcModel({ names, internalMv, channelMv }, world) {
    const millivolts = new Map();
    const usage = new model_1.Usage(names[0]);
    function referenceMv(channel, reference) {
        if (reference === INTERNAL)
            return internalMv;
        const stated = channelMv[channel];
        if (reference > INTERNAL)
            return stated ?? SUPPLY_MV;
        const divisor = reference + 1;
        if (stated === undefined)
            return SUPPLY_MV / divisor;
        if (stated * divisor <= MAX_SUPPLY_MV)
            return stated;
        world.warn(`${names[0]}.${channel}: zephyr,vref-mv must be the supply divided by ${divisor}, not ${stated}. The simulated supply is ${SUPPLY_MV} mV.`);
        return SUPPLY_MV / divisor;
    }
    return {
        hear({ args: [channel, inverseGain, reference, resolution, isDifferential] }) {
            if (world.isSilent(names[0]))
                return { number: wire_1.EIO, holds: true };
            usage.read.set(String(channel), millivolts.get(channel) ?? 0);
            const steps = 2 ** (resolution - isDifferential);
            const fullScaleMv = (referenceMv(channel, reference) * inverseGain) / GAIN_UNIT;
            const reading = Math.round(((millivolts.get(channel) ?? 0) / fullScaleMv) * steps);
            const clipped = Math.max(isDifferential ? -steps : 0, Math.min(steps - 1, reading));
            return { bytes: Buffer.from(Int32Array.of(clipped).buffer), holds: true };
        },
        unread: usage.unread,
        unset: usage.unset,
        signals: [
            {
                names,
                find(rest) {
                    const channel = (0, model_1.indexBelow)(rest, CHANNELS);
                    if (channel === undefined)
                        return undefined;
                    return {
                        isAnalog: true,
                        write(value) {
                            millivolts.set(channel, (0, model_1.asNumber)(value));
                            usage.set.add(String(channel));
                        },
                    };
                },
            },
        ],
    };
}
