"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.boardControl = boardControl;
const capabilities_1 = require("../capabilities");
const rtos_1 = require("../target/rtos");
const boot_1 = require("./boot");
const observe_1 = require("./observe");
const LIVE_LOOK_MS = 500;
const HALTING_LOOK_MS = 2000;
async function staysInHandler({ core, arch }, mayBeInterrupt) {
    const first = await arch.faults?.activeHandler?.(core);
    if (!first || (first.kind === 'interrupt' && !mayBeInterrupt))
        return false;
    return first.name === (await arch.faults?.activeHandler?.(core))?.name;
}
async function deservesLook(held, look, call) {
    const { probe } = held.parts;
    const waited = look === 'last' ? Infinity : Date.now() - (held.boot.lookedAt ?? 0);
    if (!probe || waited < LIVE_LOOK_MS || (look === 'incidental' && !probe.inUse))
        return false;
    try {
        const target = await held.target(call);
        const mayHalt = look === 'last' || (0, rtos_1.mayHaltToWatch)(held.station.haltToWatch, target.symbols);
        const canAskLive = target.core.readsLive && target.arch.faults?.activeHandler;
        if (!canAskLive && (!mayHalt || waited < HALTING_LOOK_MS))
            return false;
        held.boot.lookedAt = Date.now();
        return target.arch.faults?.activeHandler ? await staysInHandler(target, mayHalt) : true;
    }
    catch {
        held.boot.lookedAt = Date.now();
        return false;
    }
}
function boardControl(held) {
    const { probe, flasher } = held.parts;
    return {
        load: (...args) => (0, boot_1.loadThroughCore)(held, ...args),
        async followCommand(firmware, request, call) {
            const core = await probe?.attach(call).catch(() => undefined);
            return core && (0, boot_1.startOnCore)(held, firmware, {}, request, call);
        },
        async restart({ staysHalted }, call) {
            if (!probe)
                throw (0, capabilities_1.unsupported)(held.station, 'reset');
            const image = held.symbols() && held.firmware()?.main;
            await (0, boot_1.restartCore)(held, { image, isLoadable: !flasher?.isCommand, rewritesRam: true, staysHalted }, call);
            return true;
        },
        identify: async (call) => (probe ? (0, boot_1.identifyCore)(probe, call) : 'unknown'),
        sight: async (call) => (probe ? (0, observe_1.sightCore)(held, call) : { source: 'none', state: 'unknown' }),
        deservesLook: (look, call) => deservesLook(held, look, call),
        isIdle: async () => false,
    };
}
