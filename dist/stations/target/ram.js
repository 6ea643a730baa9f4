"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.isInRam = isInRam;
const limits_1 = require("../../system/limits");
function isInFlashOfBuild({ symbols }, address) {
    const [start, sizeKib] = ['BASE_ADDRESS', 'SIZE'].map((name) => symbols?.constant(`CONFIG_FLASH_${name}`));
    if (start === undefined || !sizeKib || !symbols?.find('CONFIG_XIP'))
        return false;
    return address >= start && address < start + sizeKib * limits_1.KiB;
}
async function isInRam(target, address) {
    if (!target.arch.boot?.isRamRegion(address) || isInFlashOfBuild(target, address))
        return false;
    const map = (await target.core.memoryMap?.()) ?? [];
    return !map.some(({ type, start, length }) => type !== 'ram' && address >= start && address < start + length);
}
