"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.OPERATIONS = void 0;
const promises_1 = require("node:timers/promises");
const failure_1 = require("../../system/failure");
const config_1 = require("../config");
const boot_1 = require("../console/boot");
const diagnosis_1 = require("../crash/diagnosis");
const poll_1 = require("../crash/poll");
const commands_1 = require("../drivers/commands");
const station_1 = require("../station");
const target_record_1 = require("../target-record");
const flash_1 = require("./flash");
const memory_1 = require("./memory");
const POWER_UP_TRIES = 10;
const POWER_UP_MS = 500;
async function connect(rig) {
    const { driver, station, link } = rig;
    if (station.target.driver === 'commands') {
        await link?.open();
        const message = `Station ${station.name} has no debug connection${link ? '; its console is open' : ''}.`;
        return { message, core: await driver.connect() };
    }
    const core = await driver.connect();
    const message = `Connected to ${core}. ${driver.process?.off()?.message ?? ''}`.trim();
    return { message, core, warning: await rig.consoleTrouble() };
}
async function awaitReturn({ driver, signal }) {
    for (let tries = 1;; tries++) {
        await (0, promises_1.setTimeout)(POWER_UP_MS, undefined, { signal });
        try {
            await driver.connect();
            return;
        }
        catch (error) {
            if (tries === POWER_UP_TRIES || (0, failure_1.toFailure)(error).code === 'STATION_TIMEOUT')
                throw error;
        }
    }
}
async function revive(rig) {
    const { driver, station } = rig;
    const command = station.commands.power_cycle?.map((word) => word.replace(config_1.PLACEHOLDER, () => station.board ?? ''));
    await driver.disconnect?.();
    if (command) {
        await (0, boot_1.markBootDuring)(rig, () => (0, commands_1.runStationCommand)(rig, command));
        await awaitReturn(rig);
    }
    else if (driver.powerCycle)
        await driver.powerCycle();
    else if (driver.reset) {
        await driver.reset();
        return 'was reset over a new connection; a power cycle needs commands.power_cycle';
    }
    else
        throw (0, station_1.unsupported)(station, 'power');
    return 'was power-cycled';
}
async function recover(rig) {
    const message = `The target ${await revive(rig)}.`;
    return { message, core: await rig.driver.connect() };
}
async function halt(rig) {
    const cpu = await rig.cpu();
    await cpu.halt();
    (0, target_record_1.updateTargetRecord)(rig.station, { halted: true });
    await rig.drain();
    return { message: 'The core is halted.', cursor: rig.log.end };
}
async function reset(rig) {
    const { driver, station } = rig;
    if (!driver.reset)
        throw (0, station_1.unsupported)(station, 'reset');
    await driver.reset();
    const { image, boot_cursor } = (0, target_record_1.readTargetRecord)(station);
    if (driver.process && !image)
        return { message: 'There is no firmware to start. Use station_flash.' };
    return { message: 'The firmware has restarted.', cursor: boot_cursor, warning: await rig.consoleTrouble() };
}
async function go(rig) {
    if (rig.driver.process?.off())
        return reset(rig);
    const cpu = await rig.cpu();
    (0, target_record_1.updateTargetRecord)(rig.station, { halted: false });
    await cpu.go();
    return { message: 'The core is running.' };
}
async function registers(rig) {
    return { registers: await (await rig.cpu()).registers() };
}
async function listen({ driver, link, log }, { send }) {
    const stream = await link?.open();
    log.check();
    const cursor = log.end;
    const off = driver.process?.off();
    if (send === undefined)
        return { cursor, off: off?.message };
    if (off)
        throw off;
    if (stream)
        stream.write(send);
    else
        driver.process?.send(send);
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
    diagnose: diagnosis_1.diagnose,
    poll: poll_1.poll,
};
