"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.flash = flash;
const segments_1 = require("../../formats/images/segments");
const board_1 = require("../../formats/simulation/board");
const description_1 = require("../../jobs/built/description");
const failure_1 = require("../../system/failure");
const capabilities_1 = require("../capabilities");
const copies_1 = require("../images/copies");
const image_1 = require("../images/image");
const target_record_1 = require("../target-record");
const boot_cursor_1 = require("./boot-cursor");
const target_control_1 = require("./target-control");
const unlessServerIsOff = () => undefined;
async function checkMachineOfCommand({ parts: { probe }, station }, { main }, call) {
    const core = probe?.isOwned ? undefined : await probe?.attach(call).catch(unlessServerIsOff);
    (0, image_1.checkMachine)(main, core?.description.architecture ?? station.arch);
}
async function runFlashCommand(held, flasher, firmware, call) {
    const { probe } = held.parts;
    await probe?.close?.();
    try {
        await (0, boot_cursor_1.markBootDuring)(held, call, () => {
            if (probe)
                (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
            return flasher.flash(firmware, { verify: false }, call);
        });
    }
    catch (error) {
        if (!probe?.isOwned)
            await probe
                ?.attach(call)
                .then((core) => core.halt())
                .catch(unlessServerIsOff);
        throw error;
    }
    const rebuilt = firmware.images.find(image_1.isReplaced);
    if (!rebuilt)
        return;
    throw new failure_1.Failure('IMAGE_REPLACED', `The flash command rebuilt ${rebuilt.path}, so the target has another image than was asked for. Build again, and give west flash ${(0, description_1.noRebuildOption)(firmware.main.facts)}.`);
}
async function loadByCommand(held, flasher, firmware, request, call) {
    await runFlashCommand(held, flasher, firmware, call);
    const followed = await (0, target_control_1.controlOf)(held).followCommand?.(firmware, request, call);
    if (followed && !(followed instanceof failure_1.Failure))
        return followed;
    await held.setFirmware(firmware);
    (0, target_record_1.updateTargetRecord)(held.station, { halted: false });
    await flasher.replayBoot?.(() => held.markBoot(), call);
    const trouble = followed && { debugger_error: followed.message, debugger_output: (0, failure_1.outputOf)(followed) };
    return { verified: false, image_checked: false, ...trouble };
}
async function flash(held, request, call) {
    const { station } = held;
    const { flasher } = held.parts;
    if (!flasher)
        throw (0, capabilities_1.unsupported)(station, 'flash');
    try {
        const firmware = (0, copies_1.stageFirmware)(station, request.file, flasher.takesPrograms === true);
        if (flasher.isCommand)
            await checkMachineOfCommand(held, firmware, call);
        await flasher.check?.(firmware, call);
        call.signal.throwIfAborted();
        await held.setFirmware(undefined);
        await held.consoleTrouble(call);
        held.isTrapping = request.isTrapping === true;
        held.storage = request.storage && { ...request.storage, isErased: false };
        held.seed = request.seed;
        const loading = flasher.isCommand
            ? loadByCommand(held, flasher, firmware, request, call)
            : (0, target_control_1.controlOf)(held).load(flasher, firmware, request, call);
        const checks = await loading.catch(async (error) => {
            await held.setFirmware(undefined);
            throw error;
        });
        held.startedAt = performance.now();
        const { main, images } = firmware;
        const board = held.parts.simulator?.runningBoard?.simulation.circuit.board;
        return {
            bytes: (0, segments_1.totalBytes)(images.flatMap(({ segments }) => segments)),
            ...checks,
            sha256: main.sha256,
            images: images.length > 1 ? images.map(({ path }) => path) : undefined,
            cursor: (0, target_record_1.readTargetRecord)(station).boot_cursor,
            seed: flasher.takesSeed?.(firmware) ? request.seed : undefined,
            simulated: board && (0, board_1.summaryOf)(board),
            warning: await held.consoleTrouble(call),
        };
    }
    finally {
        (0, copies_1.removeOtherCopies)(station);
    }
}
