"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.OPERATIONS = void 0;
const segments_1 = require("../../formats/images/segments");
const operations_1 = require("../inspection/operations");
const target_1 = require("../target/target");
const target_record_1 = require("../target-record");
const debugging_1 = require("./debugging");
const flash_1 = require("./flash");
const memory_1 = require("./memory");
const observe_1 = require("./observe");
const poll_1 = require("./poll");
const restart_1 = require("./restart");
async function identify({ parts: { probe, simulator } }, call) {
    if (!probe)
        return simulator?.machine ?? 'unknown';
    if (probe.identify)
        return probe.identify(call);
    const { core, arch } = (0, target_1.targetOf)(await probe.attach(call), undefined);
    return (await arch.nameCore?.(core)) ?? arch.machine;
}
async function connect(held, _args, call) {
    const { console, probe, simulator } = held.parts;
    if (!probe && !simulator) {
        await held.openConsole(call);
        const message = `Station ${held.station.name} has no debug connection${console ? '; its console is open' : ''}.`;
        return { message, core: await identify(held, call) };
    }
    const warning = await held.consoleTrouble(call);
    const core = await identify(held, call);
    return { message: `Connected to ${core}. ${simulator?.off()?.message ?? ''}`.trim(), core, warning };
}
async function recover(held, _args, call) {
    const how = await (0, restart_1.revive)(held, () => identify(held, call), call);
    const message = how === 'reset'
        ? 'The target was reset over a new connection; a power cycle needs commands.power_cycle.'
        : 'The target was power-cycled.';
    return { message, core: await identify(held, call) };
}
async function halt(held, _args, call) {
    await (await held.target(call)).core.halt();
    (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
    await held.drain();
    return { message: 'The core is halted.', cursor: held.log.end };
}
async function reset(held, _args, call) {
    if (!(await (0, restart_1.restart)(held, {}, call)))
        return { message: 'There is no firmware to start. Use station_flash.' };
    const cursor = (0, target_record_1.readTargetRecord)(held.station).boot_cursor;
    return { message: 'The firmware has restarted.', cursor, warning: await held.consoleTrouble(call) };
}
async function go(held, args, call) {
    if (held.parts.probe && held.parts.simulator?.off())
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
    const { console, simulator } = held.parts;
    const off = simulator?.off();
    if (!off)
        await held.openConsole(call);
    held.log.check();
    const cursor = held.log.end;
    if (send === undefined)
        return { cursor, off: off?.message };
    if (off)
        throw off;
    await console?.send(send);
    return { cursor };
}
exports.OPERATIONS = {
    connect,
    recover,
    halt,
    go,
    reset,
    registers,
    read: memory_1.read,
    write: memory_1.write,
    flash: flash_1.flash,
    listen,
    diagnose: observe_1.diagnose,
    poll: poll_1.poll,
    crashDuringWait: poll_1.crashDuringWait,
    watchForRestart: poll_1.watchForRestart,
    ...debugging_1.DEBUGGER_OPERATIONS,
    ...operations_1.INSPECTION_OPERATIONS,
};
