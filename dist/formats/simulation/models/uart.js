"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.uartModel = uartModel;
const wire_1 = require("../wire");
function uartModel(world) {
    let waiting = Buffer.alloc(0);
    return {
        hear() {
            const [byte] = waiting;
            waiting = waiting.subarray(1);
            return byte === undefined ? { number: wire_1.ENODATA, holds: true } : { number: byte };
        },
        restart() {
            waiting = Buffer.alloc(0);
        },
        feed(bytes) {
            waiting = Buffer.concat([waiting, bytes]);
            world.interrupt();
        },
    };
}
