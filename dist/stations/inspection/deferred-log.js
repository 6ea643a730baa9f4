"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.logDelayMs = logDelayMs;
const rtos_1 = require("../target/rtos");
const UNBOUNDED_MS = Number.MAX_VALUE;
async function logDelayMs(held, uptimeMs, call) {
    const { delayMs = 0, startMs = 0, counter } = (0, rtos_1.rtosOf)(held.symbols())?.deferredLog ?? {};
    const { simulator } = held.parts;
    const guessMs = Math.max(delayMs, startMs - uptimeMs);
    if (!counter || !simulator)
        return guessMs;
    const { address, size } = counter;
    const read = async () => simulator.peek?.(address, size) ?? (await held.target(call)).core.read(address, size);
    const count = await read().catch(() => undefined);
    if (count?.length !== size)
        return guessMs;
    return count.some(Boolean) ? UNBOUNDED_MS : 0;
}
