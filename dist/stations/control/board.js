"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.blameSleep = blameSleep;
exports.boardControl = boardControl;
const failure_1 = require("../../system/failure");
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
const LINK_FAILURES = ['STATION_UNREACHABLE', 'STATION_TIMEOUT', 'STATION_ERROR', 'MEMORY_ERROR'];
function blameSleep(error, firmware) {
    const failure = (0, failure_1.toFailure)(error);
    const { code, message, details } = failure;
    const option = firmware?.main.facts?.sleepDebugOption;
    if (!option || !LINK_FAILURES.includes(code))
        return failure;
    const advice = `This chip drops its debugger when it sleeps, unless the build has ${option}=y.`;
    return new failure_1.Failure(code, `${message} ${advice}`, details);
}
function boardControl(held) {
    const { probe, flasher } = held.parts;
    const rethrow = (error, firmware = held.firmware()) => {
        throw blameSleep(error, firmware);
    };
    return {
        load: (...args) => (0, boot_1.loadThroughCore)(held, ...args),
        async followCommand(firmware, request, call) {
            if (!probe)
                return undefined;
            try {
                await probe.attach(call);
            }
            catch (error) {
                if (call.signal.aborted || 'erased' in (0, failure_1.toFailure)(error).details)
                    throw error;
                return blameSleep(error, firmware);
            }
            return (0, boot_1.startOnCore)(held, firmware, {}, request, call).catch((error) => rethrow(error, firmware));
        },
        async restart({ staysHalted }, call) {
            if (!probe)
                throw (0, capabilities_1.unsupported)(held.station, 'reset');
            const image = held.symbols() && held.firmware()?.main;
            await (0, boot_1.restartCore)(held, { image, isLoadable: !flasher?.isCommand, rewritesRam: true, staysHalted }, call);
            return true;
        },
        identify: async (call) => (probe ? (0, boot_1.identifyCore)(probe, call).catch(rethrow) : 'unknown'),
        sight: async (call) => probe ? (0, observe_1.sightCore)(held, call).catch(rethrow) : { source: 'none', state: 'unknown' },
        deservesLook: (look, call) => deservesLook(held, look, call),
        isIdle: async () => false,
    };
}
