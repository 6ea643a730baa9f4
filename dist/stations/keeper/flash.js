"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.flash = flash;
const segments_1 = require("../../formats/images/segments");
const failure_1 = require("../../system/failure");
const capabilities_1 = require("../capabilities");
const copies_1 = require("../images/copies");
const image_1 = require("../images/image");
const target_1 = require("../target/target");
const target_record_1 = require("../target-record");
const boot_1 = require("./boot");
const boot_cursor_1 = require("./boot-cursor");
const start_check_1 = require("./start-check");
const unlessServerIsOff = () => undefined;
async function checkMachineOfCommand({ parts: { probe }, station }, { main }, call) {
    const core = probe?.isOwned ? undefined : await probe?.attach(call).catch(unlessServerIsOff);
    (0, image_1.checkMachine)(main, core?.description.architecture ?? station.arch);
}
async function flashByCommand(held, flasher, firmware, call) {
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
    throw new failure_1.Failure('IMAGE_REPLACED', `The flash command rebuilt ${rebuilt.path}, so the target has another image than was asked for. Build again, and give west flash --skip-rebuild.`);
}
async function readBack({ core }, { segments, verified = false }, call) {
    if (!segments)
        return verified;
    const at = await (0, start_check_1.firstDifference)(core, segments, call);
    if (at === undefined)
        return true;
    throw new failure_1.Failure('VERIFY_FAILED', `The target holds other data than the image at ${(0, segments_1.hexWord)(at)}, and stays halted. Check that the flash is not protected, and that the server knows the chip.`);
}
async function startOnCore(held, firmware, written, request, call) {
    const { main: image } = firmware;
    const blind = await held.target(call);
    await blind.core.resetAndHalt();
    const verified = request.verify && (await readBack(blind, written, call));
    await held.setFirmware(firmware);
    const target = (0, target_1.targetOf)(blind.core, held.symbols());
    const { core } = target;
    const placed = {
        image,
        stored: image.isPlaced ? image.segments : (written.segments ?? []),
        isLoadable: written.segments !== undefined,
    };
    const route = await (0, boot_1.routeTo)(target, placed);
    if (route.by === 'debugger') {
        for (const { address, data } of placed.isLoadable ? [] : placed.stored)
            await core.write?.(address, data);
        await (0, boot_1.enterByDebugger)(target, route.entry);
    }
    await (0, boot_1.prepareConsole)(held, target, call);
    const canTell = placed.stored.length > 0 && held.station.startTimeoutS > 0;
    let isChecked = route.by !== 'other_code' && verified;
    if (route.by === 'other_code' && canTell) {
        isChecked = (await (0, start_check_1.awaitEntry)(held, target, placed, route, call))
            ? await (0, start_check_1.confirmContent)(target, placed, call)
            : verified;
    }
    else if (route.by !== 'other_code' && request.verify && !verified)
        isChecked = await (0, start_check_1.confirmContent)(target, placed, call);
    await (0, boot_1.trapFirstFault)(held, target);
    if (request.staysHalted)
        await core.halt().then(() => (0, target_record_1.updateTargetRecord)(held.station, { halted: true }));
    else
        await core.resume();
    return { verified, image_checked: isChecked };
}
async function write(held, flasher, firmware, request, call) {
    const { probe, simulator } = held.parts;
    if (flasher.isCommand) {
        await flashByCommand(held, flasher, firmware, call);
        const core = simulator ? undefined : await probe?.attach(call).catch(unlessServerIsOff);
        if (core)
            return startOnCore(held, firmware, {}, request, call);
        await held.setFirmware(firmware);
        (0, target_record_1.updateTargetRecord)(held.station, { halted: false });
        await flasher.replayBoot?.(() => held.markBoot(), call);
        return { verified: false, image_checked: false };
    }
    if (probe)
        (0, target_record_1.updateTargetRecord)(held.station, { halted: true });
    const written = await flasher.flash(firmware, request, call);
    if (probe)
        return startOnCore(held, firmware, written, request, call);
    await held.markBoot();
    await simulator?.launch?.(call, request.staysHalted);
    await held.setFirmware(firmware);
    return { verified: written.verified === true, image_checked: simulator !== undefined };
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
        const checks = await write(held, flasher, firmware, request, call).catch(async (error) => {
            await held.setFirmware(undefined);
            throw error;
        });
        const { main, images } = firmware;
        return {
            bytes: (0, segments_1.totalBytes)(images.flatMap(({ segments }) => segments)),
            ...checks,
            sha256: main.sha256,
            images: images.length > 1 ? images.map(({ path }) => path) : undefined,
            cursor: (0, target_record_1.readTargetRecord)(station).boot_cursor,
            warning: await held.consoleTrouble(call),
        };
    }
    finally {
        (0, copies_1.removeOtherCopies)(station);
    }
}
