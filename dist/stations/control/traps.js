"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.setTraps = setTraps;
exports.removeTraps = removeTraps;
const core_state_1 = require("../diagnosis/core-state");
const core_1 = require("../parts/core");
const rtos_1 = require("../target/rtos");
const MAX_BOOTS = 1000;
async function setTrap(held, target, address, onHit) {
    const { core, arch } = target;
    const remove = await core.control?.addBreakpoint({ kind: 'code', address, length: arch.breakpointBytes }, onHit);
    if (remove)
        held.boot.traps.set(address, remove);
}
async function trapFaults(held, target) {
    const { core, arch, rtos } = target;
    const { boot } = held;
    const remember = async () => {
        const state = boot.firstFault ? undefined : await (0, core_state_1.lookAt)(target);
        if (state?.fault)
            boot.firstFault = { state, overflow: core.isEmulated ? await (0, core_state_1.inspectStacks)(target, state) : undefined };
    };
    const handlers = (await arch.faults?.handlerAddresses?.(core).catch(core_1.unlessUnmapped)) ?? [];
    for (const address of core.isEmulated ? handlers : handlers.slice(0, 1))
        await setTrap(held, target, address, remember);
    const fatalError = held.isTrapping ? rtos?.fatalError : undefined;
    if (fatalError === undefined)
        return;
    await setTrap(held, target, fatalError, async () => {
        await remember();
        if (boot.firstFault)
            await held.noteFault();
    });
}
async function trapEntry(held, target, entry, isBefore) {
    const { core } = target;
    const { boot } = held;
    const arm = () => setTrap(held, target, entry, () => enter(true));
    const enter = async (isAtEntry) => {
        if (boot.firstFault)
            await held.noteFault();
        await held.note({ kind: 'entry' });
        if (isAtEntry)
            await core.control?.step();
        if (held.isTrapping && ++boot.entries < MAX_BOOTS)
            await arm();
    };
    await core.paused(async () => (isBefore ? arm() : enter((await (0, core_1.programCounter)(core)) === entry)));
}
async function setTraps(held, target, entry) {
    if (held.isTrapping && entry && target.core.control)
        await trapEntry(held, target, entry.pc, entry.isAhead);
    if (held.isTrapping || target.core.isEmulated)
        await trapFaults(held, target);
}
async function removeTraps({ boot: { traps }, station }, { core, arch, symbols }) {
    if (core.isEmulated)
        return true;
    const removeAll = async () => {
        for (const remove of traps.values())
            await remove();
        traps.clear();
        return !arch.faults?.activeHandler || (await arch.faults.activeHandler(core)) !== undefined;
    };
    const staysRunning = core.control?.unbreaksLive && !(0, rtos_1.mayHaltToWatch)(station.haltToWatch, symbols);
    return staysRunning ? core.together(removeAll) : core.paused(removeAll);
}
