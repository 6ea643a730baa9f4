"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.startOnCore = startOnCore;
exports.loadThroughCore = loadThroughCore;
exports.restartCore = restartCore;
exports.identifyCore = identifyCore;
const core_1 = require("../parts/core");
const entry_1 = require("../target/entry");
const ram_1 = require("../target/ram");
const target_1 = require("../target/target");
const target_record_1 = require("../target-record");
const start_check_1 = require("./start-check");
const traps_1 = require("./traps");
async function needsDebugger(target, { pc }, isLoadable) {
    const { core, arch } = target;
    if (!core.control)
        return false;
    if (await (0, ram_1.isInRam)(target, pc))
        return true;
    if (!isLoadable || core.isEmulated)
        return isLoadable && !arch.boot;
    const flash = ((await core.memoryMap?.()) ?? []).filter(({ type }) => type === 'flash');
    return flash.length > 0 && !flash.some(({ start, length }) => pc >= start && pc < start + length);
}
async function routeTo(target, { image, stored, isLoadable }) {
    const resetPc = await (0, core_1.programCounter)(target.core);
    const entry = (0, entry_1.entryOf)(image, stored, target.arch);
    if ((0, entry_1.contains)((0, entry_1.codeOf)(image, stored), resetPc))
        return { by: 'reset', entry };
    if (entry && (await needsDebugger(target, entry, isLoadable)))
        return { by: 'debugger', entry };
    return { by: 'other_code', entry, resetPc };
}
async function enterByDebugger({ core, arch }, { pc, table }) {
    if (table)
        await arch.boot?.useTable(core, table);
    await core.control?.setRegister('PC', BigInt(pc));
}
async function prepareConsole(held, { core }, call) {
    await held.parts.console?.beforeBoot?.(core);
    await held.consoleTrouble(call);
    await held.markBoot();
}
async function startOnCore(held, firmware, written, request, call) {
    const { main: image } = firmware;
    const blind = await held.target(call);
    await blind.core.resetAndHalt();
    const verified = request.verify && (await (0, start_check_1.readBack)(blind, written, call));
    await held.setFirmware(firmware);
    const target = (0, target_1.targetOf)(blind.core, held.symbols());
    const { core } = target;
    const placed = {
        image,
        stored: image.isPlaced ? image.segments : (written.segments ?? []),
        isLoadable: written.segments !== undefined,
    };
    const route = await routeTo(target, placed);
    if (route.by === 'debugger') {
        for (const { address, data } of placed.isLoadable ? [] : placed.stored)
            await core.write?.(address, data);
        await enterByDebugger(target, route.entry);
    }
    await prepareConsole(held, target, call);
    const canTell = placed.stored.length > 0 && held.station.startTimeoutS > 0;
    let isChecked = route.by !== 'other_code' && verified;
    if (route.by === 'other_code' && canTell) {
        isChecked = (await (0, start_check_1.awaitEntry)(held, target, placed, route, call))
            ? await (0, start_check_1.confirmContent)(target, placed, call)
            : verified;
    }
    else if (route.by !== 'other_code' && request.verify && !verified)
        isChecked = await (0, start_check_1.confirmContent)(target, placed, call);
    const isAhead = route.by === 'other_code' ? !canTell : request.staysHalted === true;
    await (0, traps_1.setTraps)(held, target, route.entry && { pc: route.entry.pc, isAhead });
    if (request.staysHalted)
        await core.halt().then(() => (0, target_record_1.updateTargetRecord)(held.station, { halted: true }));
    else
        await core.resume();
    return { verified, image_checked: isChecked };
}
async function loadThroughCore(held, flasher, firmware, request, call) {
    (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
    return startOnCore(held, firmware, await flasher.flash(firmware, request, call), request, call);
}
async function restartCore(held, restart, call) {
    const { image, isLoadable, rewritesRam, staysHalted } = restart;
    const target = await held.target(call);
    await target.core.resetAndHalt();
    const route = image?.isPlaced
        ? await routeTo(target, { image, stored: image.segments, isLoadable })
        : undefined;
    if (image && route?.by === 'debugger') {
        for (const { address, data } of rewritesRam ? image.segments : [])
            await target.core.write?.(address, data);
        await enterByDebugger(target, route.entry);
    }
    await prepareConsole(held, target, call);
    await (0, traps_1.setTraps)(held, target, route?.entry && { pc: route.entry.pc, isAhead: route.by === 'other_code' });
    if (staysHalted)
        (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
    else
        await target.core.resume();
}
async function identifyCore(probe, call) {
    if (probe.identify)
        return probe.identify(call);
    const { core, arch } = (0, target_1.targetOf)(await probe.attach(call), undefined);
    return (await arch.nameCore?.(core)) ?? arch.machine;
}
