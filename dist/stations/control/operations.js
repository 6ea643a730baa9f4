"use strict";
var __createBinding = (this && this.__createBinding) || (Object.create ? (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    var desc = Object.getOwnPropertyDescriptor(m, k);
    if (!desc || ("get" in desc ? !m.__esModule : desc.writable || desc.configurable)) {
      desc = { enumerable: true, get: function() { return m[k]; } };
    }
    Object.defineProperty(o, k2, desc);
}) : (function(o, m, k, k2) {
    if (k2 === undefined) k2 = k;
    o[k2] = m[k];
}));
var __setModuleDefault = (this && this.__setModuleDefault) || (Object.create ? (function(o, v) {
    Object.defineProperty(o, "default", { enumerable: true, value: v });
}) : function(o, v) {
    o["default"] = v;
});
var __importStar = (this && this.__importStar) || (function () {
    var ownKeys = function(o) {
        ownKeys = Object.getOwnPropertyNames || function (o) {
            var ar = [];
            for (var k in o) if (Object.prototype.hasOwnProperty.call(o, k)) ar[ar.length] = k;
            return ar;
        };
        return ownKeys(o);
    };
    return function (mod) {
        if (mod && mod.__esModule) return mod;
        var result = {};
        if (mod != null) for (var k = ownKeys(mod), i = 0; i < k.length; i++) if (k[i] !== "default") __createBinding(result, mod, k[i]);
        __setModuleDefault(result, mod);
        return result;
    };
})();
Object.defineProperty(exports, "__esModule", { value: true });
exports.OPERATIONS = void 0;
const segments_1 = require("../../formats/images/segments");
const operations_1 = require("../inspection/operations");
const target_record_1 = require("../target-record");
const debugging_1 = require("./debugging");
const examine_1 = require("./examine");
const flash_1 = require("./flash");
const memory_1 = require("./memory");
const observe_1 = require("./observe");
const revive_1 = require("./revive");
const target_control_1 = require("./target-control");
const watch_1 = require("./watch");
async function connect(held, _args, call) {
    const { console, probe, simulator } = held.parts;
    if (!probe && !simulator) {
        await held.openConsole(call);
        const message = `Station ${held.station.name} has no debug connection${console ? '; its console is open' : ''}.`;
        return { message, core: await (0, target_control_1.controlOf)(held).identify(call) };
    }
    const warning = await held.consoleTrouble(call);
    const core = await (0, target_control_1.controlOf)(held).identify(call);
    return { message: `Connected to ${core}. ${held.off()?.message ?? ''}`.trim(), core, warning };
}
async function recover(held, _args, call) {
    const how = await (0, revive_1.revive)(held, call);
    const message = how === 'reset'
        ? 'The target was reset over a new connection; a power cycle needs commands.power_cycle.'
        : 'The target was power-cycled.';
    return { message, core: await (0, target_control_1.controlOf)(held).identify(call) };
}
async function halt(held, _args, call) {
    await (await held.target(call)).core.halt();
    (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
    await held.drain();
    return { message: 'The core is halted.', cursor: held.log.end };
}
async function reset(held, _args, call) {
    if (!(await (0, target_control_1.controlOf)(held).restart({}, call)))
        return { message: 'There is no firmware to start. Use station_flash.' };
    const cursor = (0, target_record_1.readTargetRecord)(held.station).boot_cursor;
    return { message: 'The firmware has restarted.', cursor, warning: await held.consoleTrouble(call) };
}
async function go(held, args, call) {
    if (held.parts.probe && held.off())
        return reset(held, args, call);
    if (held.parts.simulator?.isHalted) {
        await (await (await held.debugger.debuggee(call)).control()).release('running');
        return { message: 'The program is running.' };
    }
    const { core } = await held.target(call);
    (0, target_record_1.updateTargetRecord)(held.station, { halted: false });
    await core.resume();
    return { message: 'The core is running.' };
}
async function registers(held, _args, call) {
    const { core, arch } = await held.target(call);
    const values = Object.entries(await core.registers(arch.specialRegisters));
    return { registers: Object.fromEntries(values.map(([name, value]) => [name, (0, segments_1.hexWord)(value)])) };
}
async function listen(held, { send }, call) {
    await held.checkConsole(call);
    const cursor = held.log.end;
    if (send !== undefined)
        await held.type(Buffer.from(send));
    return { cursor, off: held.off()?.message };
}
async function explainSilence(held, { since }) {
    return { advice: held.log.end === since ? held.parts.console?.silenceAdvice?.() : undefined };
}
async function watch(held, request, call) {
    const { simulator, inputs, outputs } = held.parts;
    const runningBoard = request.sha256 === undefined ? undefined : simulator?.runningBoard;
    if (runningBoard)
        return new (await Promise.resolve().then(() => __importStar(require('./simulated-watch')))).SimulatedWatch(held, runningBoard, request, call);
    if (inputs ?? outputs)
        return new (await Promise.resolve().then(() => __importStar(require('./wired-watch')))).WiredWatch(held, request, call);
    return new watch_1.Watch(held, request, call);
}
exports.OPERATIONS = {
    connect,
    examine: examine_1.examine,
    recover,
    halt,
    go,
    reset,
    registers,
    read: memory_1.read,
    write: memory_1.write,
    flash: flash_1.flash,
    listen,
    watch,
    explainSilence,
    diagnose: observe_1.diagnose,
    ...debugging_1.DEBUGGER_OPERATIONS,
    ...operations_1.INSPECTION_OPERATIONS,
};
