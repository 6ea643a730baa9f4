"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.sensorModel = sensorModel;
const format_error_1 = require("../../format-error");
const board_1 = require("../board");
const wire_1 = require("../wire");
const model_1 = require("./model");
const AT_REST = { ambient_temp: 25, die_temp: 25, press: 101.325, humidity: 50, accel_z: 9.80665 };
const MICRO = 1e6;
function sensorValue(value) {
    const micro = Math.round(value * MICRO);
    return [Math.trunc(micro / MICRO), micro % MICRO];
}
function sensorModel(part, world) {
    const { names, channels } = part;
    let present = AT_REST;
    let fetched = {};
    const usage = new model_1.Usage(names[0]);
    function get(channel) {
        const name = Object.keys(channels).find((each) => channels[each] === channel);
        if (!name) {
            world.warn(`${names[0]} was asked for channel ${channel} of enum sensor_channel, which its stand-in does not have.`);
            return { number: wire_1.ENOTSUP, holds: true };
        }
        const axes = (0, board_1.axesOf)(name);
        for (const axis of axes)
            usage.read.set(axis, fetched[axis] ?? 0);
        const values = Int32Array.from(axes.flatMap((axis) => sensorValue(fetched[axis] ?? 0)));
        return { number: axes.length, bytes: Buffer.from(values.buffer), holds: true };
    }
    return {
        hear({ verb, args: [channel] }) {
            if (verb === 'get')
                return get(channel);
            if (world.isSilent(names[0]))
                return { number: wire_1.EIO, holds: true };
            if (verb !== 'fetch' || fetched === present)
                return { holds: true };
            fetched = present;
            return undefined;
        },
        unread: usage.unread,
        unset: usage.unset,
        restart() {
            fetched = {};
        },
        signals: [
            {
                names,
                find(channel) {
                    if (!(0, board_1.inputChannelsOf)(part).includes(channel))
                        return undefined;
                    return {
                        isAnalog: true,
                        write(value) {
                            if (Math.abs((0, model_1.asNumber)(value)) >= 2 ** 31)
                                throw new format_error_1.FormatError(`cannot hold ${value}`);
                            present = { ...present, [channel]: (0, model_1.asNumber)(value) };
                            usage.set.add(channel);
                        },
                    };
                },
            },
        ],
    };
}
