"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.examine = examine;
const segments_1 = require("../../formats/images/segments");
const check_1 = require("../../system/check");
const core_1 = require("../parts/core");
const chip_id_1 = require("../target/chip-id");
const board_1 = require("./board");
const boot_1 = require("./boot");
const TRIALS = {
    async debug_server(held, call) {
        const { core } = await held.target(call);
        return `It answers, and the core ${(await core.stopped()) ? 'is halted' : 'runs'}.`;
    },
    async chip(held, call, probe) {
        const name = await (0, boot_1.identifyCore)(probe, call);
        return [name, await (0, chip_id_1.identifyChip)((await held.target(call)).core)].filter(Boolean).join(', ');
    },
    async read(held, call) {
        const { core } = await held.target(call);
        const pc = await core.paused(() => (0, core_1.programCounter)(core));
        const address = pc - (pc % 4);
        return `PC is ${(0, segments_1.hexWord)(pc)}, and ${(0, segments_1.hexWord)(address)} holds ${(0, segments_1.hexWord)((await core.read(address, 4)).readUInt32LE())}.`;
    },
};
async function examine(held, _args, call) {
    const { probe } = held.parts;
    if (!probe)
        return { checks: [] };
    const wasConnected = probe.inUse;
    const checks = [];
    for (const [name, trial] of Object.entries(TRIALS)) {
        if (name === 'debug_server' && probe.identify)
            continue;
        try {
            checks.push((0, check_1.passed)(name, await trial(held, call, probe)));
        }
        catch (error) {
            call.signal.throwIfAborted();
            checks.push((0, check_1.failedWith)(name, (0, board_1.blameSleep)(error, held.firmware())));
            break;
        }
    }
    if (!wasConnected)
        await probe.close?.();
    return { checks };
}
