"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.routeTo = routeTo;
exports.enterByDebugger = enterByDebugger;
exports.prepareConsole = prepareConsole;
exports.trapFirstFault = trapFirstFault;
const core_state_1 = require("../diagnosis/core-state");
const core_1 = require("../parts/core");
const entry_1 = require("../target/entry");
const ram_1 = require("../target/ram");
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
async function trapFirstFault({ boot }, target) {
    const { core, arch } = target;
    const look = async () => {
        if (boot.firstFault)
            return;
        const state = await (0, core_state_1.lookAt)(target);
        if (state.fault)
            boot.firstFault = { state, overflow: await (0, core_state_1.inspectStacks)(target, state) };
    };
    const handlers = core.isEmulated
        ? await arch.faults?.handlerAddresses?.(core).catch(core_1.unlessUnmapped)
        : undefined;
    for (const address of handlers ?? [])
        await core.control?.addBreakpoint({ kind: 'code', address, length: arch.breakpointBytes }, look);
}
