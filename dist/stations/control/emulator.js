"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.emulatorControl = emulatorControl;
const limits_1 = require("../../system/limits");
const core_state_1 = require("../diagnosis/core-state");
const core_1 = require("../parts/core");
const boot_1 = require("./boot");
const observe_1 = require("./observe");
const CARRIED_BYTES = 4 * limits_1.MiB;
function memoryOf({ core }, { elf }) {
    const sections = elf?.sections.filter(({ allocated, size }) => allocated && size > 0 && size <= CARRIED_BYTES);
    const kept = (sections ?? []).filter(({ writable, data, address, loadAddress }) => !writable || data.length === 0 || address !== loadAddress);
    return core.paused(async () => {
        const segments = [];
        for (const { address, size } of kept)
            segments.push({ address, data: (await (0, core_1.readIfMapped)(core, address, size)) ?? Buffer.of() });
        return segments;
    });
}
async function isAsleep(target) {
    const look = await (0, core_state_1.lookAt)(target);
    const [innermost] = look.frames;
    if (target.rtos?.idleStack || !innermost || innermost.handler)
        return (0, core_state_1.isIdle)(target, look);
    return target.symbols !== undefined && target.arch.followsSleep?.(target.symbols, innermost.pc) === true;
}
function emulatorControl(held, emulator, probe) {
    return {
        load: (...args) => (0, boot_1.loadThroughCore)(held, ...args),
        async restart({ keepsMemory = true, staysHalted }, call) {
            const firmware = held.firmware();
            if (!firmware)
                return false;
            const image = firmware.main;
            const carried = keepsMemory && !emulator.off() ? await memoryOf(await held.target(call), image) : [];
            await held.consoleTrouble(call);
            const written = await held.parts.flasher?.flash(firmware, { verify: false }, call);
            const core = await probe.attach(call);
            for (const { address, data } of carried)
                await core.write?.(address, data).catch(core_1.unlessUnmapped);
            await (0, boot_1.restartCore)(held, { image, isLoadable: written?.segments !== undefined, staysHalted }, call);
            return true;
        },
        identify: (call) => (0, boot_1.identifyCore)(probe, call),
        async sight(call) {
            try {
                return (await (0, observe_1.sightEnd)(held, emulator)) ?? (await (0, observe_1.sightCore)(held, call));
            }
            catch (error) {
                return (await (0, observe_1.sightEnd)(held, emulator)) ?? Promise.reject(error);
            }
        },
        deservesLook: async () => true,
        isIdle: (call) => held
            .target(call)
            .then(isAsleep)
            .catch(() => false),
    };
}
