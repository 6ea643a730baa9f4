"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.programControl = programControl;
const observe_1 = require("./observe");
function programControl(held, program) {
    const trap = (error) => {
        held.boot.fatalError ??= error;
        return held.noteFault();
    };
    const launch = async (staysHalted, call) => {
        await held.markBoot();
        await program.launch?.(call, staysHalted, held.isTrapping ? trap : undefined);
    };
    return {
        async load(flasher, firmware, request, call) {
            const { verified = false } = await flasher.flash(firmware, request, call);
            await launch(request.staysHalted, call);
            await held.setFirmware(firmware);
            return { verified, image_checked: true };
        },
        async restart({ staysHalted }, call) {
            const firmware = held.firmware();
            if (!firmware)
                return false;
            await held.consoleTrouble(call);
            await held.parts.flasher?.flash(firmware, { verify: false, storage: held.storage, seed: held.seed, isRestart: true }, call);
            await launch(staysHalted, call);
            return true;
        },
        identify: async () => program.machine ?? 'unknown',
        sight: async () => (await (0, observe_1.sightEnd)(held, program)) ?? { source: 'none', state: program.isHalted ? 'halted' : 'running' },
        deservesLook: async () => true,
        isIdle: async () => (await program.isIdle?.()) === true,
    };
}
