"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.confirmContent = confirmContent;
exports.awaitEntry = awaitEntry;
exports.readBack = readBack;
const promises_1 = require("node:timers/promises");
const fault_cause_1 = require("../../formats/console/fault-cause");
const segments_1 = require("../../formats/images/segments");
const failure_1 = require("../../system/failure");
const limits_1 = require("../../system/limits");
const image_1 = require("../images/image");
const core_1 = require("../parts/core");
const entry_1 = require("../target/entry");
const target_record_1 = require("../target-record");
const STRIDE_BYTES = 32 * limits_1.KiB;
const LOOK_MS = 20;
const SAMPLE_MS = 100;
async function firstDifference(core, segments, { signal }) {
    for (const { address, data } of segments.flatMap((segment) => [...(0, segments_1.piecesOf)(segment, STRIDE_BYTES)])) {
        signal.throwIfAborted();
        const found = await core.read(address, data.length);
        if (!found.equals(data))
            return address + data.findIndex((byte, index) => byte !== found[index]);
    }
    return undefined;
}
function notStarted({ image }, why) {
    return new failure_1.Failure('IMAGE_NOT_STARTED', `${image.path} was flashed, but ${why}.`);
}
async function confirmContent({ core }, placed, call) {
    const { image, stored } = placed;
    if (!(0, entry_1.contains)(stored, await (0, core_1.programCounter)(core)))
        return false;
    const at = await firstDifference(core, image.format === 'elf' ? stored.map(image_1.withoutPadding) : stored, call).then((address) => ({ address }), core_1.unlessUnmapped);
    if (at?.address === undefined)
        return at !== undefined;
    throw notStarted(placed, `the target starts other firmware, which differs from it at ${(0, segments_1.hexWord)(at.address)}. Check that the flash command reaches this board, and that no bootloader puts another image back`);
}
function whyOutside({ stored }, resetPc) {
    const [first, last] = [stored[0], stored.at(-1)];
    const range = first && last ? ` (${(0, segments_1.hexWord)(first.address)} to ${(0, segments_1.hexWord)((0, segments_1.endOf)(last))})` : '';
    return `a reset starts the core at ${(0, segments_1.hexWord)(resetPc)}, outside the image${range}`;
}
const REMEDY = "Link it for the boot address, or flash its bootloader too (sysbuild does), and sign it with that bootloader's key";
async function isCaughtInImage({ core, arch }, { image, stored }) {
    const registers = await core.paused(() => core.registers());
    const link = arch.stacks?.registers[arch.stacks.link]?.map((name) => registers[name]) ?? [];
    return [registers.PC, ...link].some((value) => (0, entry_1.contains)((0, entry_1.codeOf)(image, stored), Number(value)));
}
async function awaitEntry(held, target, placed, { entry, resetPc }, call) {
    const { core, arch } = target;
    const code = arch.boot && (await (0, core_1.readIfMapped)(core, resetPc, 4));
    if (arch.boot && (!code || code.every((byte) => byte === code[0]) || resetPc === 0))
        throw notStarted(placed, `${whyOutside(placed, resetPc)}, where there is no firmware. ${REMEDY}`);
    const remove = entry &&
        (await core.control?.addBreakpoint({ kind: 'code', address: entry.pc, length: arch.breakpointBytes }));
    const { startTimeoutS } = held.station;
    try {
        await core.resume();
        for (const deadline = Date.now() + startTimeoutS * 1000; Date.now() < deadline;) {
            const pause = AbortSignal.timeout(remove ? LOOK_MS : SAMPLE_MS);
            await (remove ? core.control?.waitForStop(pause).catch(() => { }) : (0, promises_1.setTimeout)(SAMPLE_MS));
            call.signal.throwIfAborted();
            if (await held.parts.simulator?.exit())
                break;
            if (remove
                ? (await core.stopped()) && (await (0, core_1.programCounter)(core)) === entry?.pc
                : await isCaughtInImage(target, placed))
                return remove !== undefined;
            if (remove && (await core.stopped()))
                break;
            const refusal = held.crashes
                .since((0, target_record_1.readTargetRecord)(held.station).boot_cursor)
                .reports()
                .find(({ cause }) => cause.kind === 'image_refused');
            if (refusal)
                throw notStarted(placed, `it does not run. ${(0, fault_cause_1.describeCause)(refusal.cause)}`);
        }
    }
    finally {
        await remove?.().catch(() => { });
    }
    throw notStarted(placed, `${whyOutside(placed, resetPc)}, and that code did not start it in ${startTimeoutS} s. ${REMEDY}. A slow bootloader needs a longer start_timeout`);
}
async function readBack({ core }, { segments, verified = false }, call) {
    if (!segments)
        return verified;
    const at = await firstDifference(core, segments, call);
    if (at === undefined)
        return true;
    throw new failure_1.Failure('VERIFY_FAILED', `The target holds other data than the image at ${(0, segments_1.hexWord)(at)}, and stays halted. Check that the flash is not protected, and that the server knows the chip.`);
}
