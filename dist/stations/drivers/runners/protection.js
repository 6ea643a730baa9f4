"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.saysProtected = exports.UNLOCK_ADVICE = exports.PYOCD_NO_ERASE = void 0;
exports.jlinkObjection = jlinkObjection;
exports.checkUnprotected = checkUnprotected;
exports.checkNotErased = checkNotErased;
const text_1 = require("../../../formats/text/text");
const failure_1 = require("../../../system/failure");
const adapters_1 = require("./adapters");
const OUTPUT_KEPT = 1000;
exports.PYOCD_NO_ERASE = '-Oauto_unlock=false';
const UNLOCKED_BY_JLINK = /^(nrf|stm32|mk[elmvw]?\d)/i;
const NORDIC = /^nrf/i;
exports.UNLOCK_ADVICE = 'The chip is read-protected. Unlocking it erases all of it, which bringup never does: run `west flash --recover` for a Nordic chip, or set RDP level 0 for an STM32';
const PROTECTED = /\bAPPROTECT\b|must be recovered|read.?(back|out) protection|device is protected|Security Bit Set|\bRDP level (0\.5|[12])\b/i;
const saysProtected = (output) => PROTECTED.test(output);
exports.saysProtected = saysProtected;
function jlinkObjection(device, { isChosen, hasNrfutil }) {
    if (!device || !UNLOCKED_BY_JLINK.test(device) || isChosen)
        return undefined;
    const isNordic = NORDIC.test(device);
    if (isNordic && hasNrfutil)
        return undefined;
    const cure = isNordic ? 'install nrfutil, which can check that first, or set' : 'to use it anyway, set';
    return `J-Link would erase the ${device} if it is protected; ${cure} runner: jlink in the station's config`;
}
async function checkUnprotected(device, serial, run) {
    if (!device || !NORDIC.test(device))
        return;
    const output = await run([
        ...['nrfutil', 'device', 'protection-get'],
        ...(serial ? ['--serial-number', (0, adapters_1.jlinkSerial)(serial)] : []),
        ...(/_net$/i.test(device) ? ['--core', 'network'] : []),
    ]);
    const details = { output: (0, text_1.lastLines)(output, OUTPUT_KEPT) };
    if (/access is (currently )?disabled/i.test(output))
        throw new failure_1.Failure('TARGET_LOCKED', `${exports.UNLOCK_ADVICE}.`, details);
    if (/access is (currently )?enabled/i.test(output))
        return;
    throw new failure_1.Failure('STATION_UNREACHABLE', 'nrfutil could not tell whether the chip is protected, so J-Link, which would erase it, was not started. See its output; `nrfutil install device` adds the command.', details);
}
function checkNotErased(output) {
    if (!/will be unsecured now/.test(output) || /write protection detected/.test(output))
        return;
    throw new failure_1.Failure('TARGET_LOCKED', 'The chip was read-protected, and J-Link has unlocked it, which erased all of it. Restore what else it held, then flash again.', { output: (0, text_1.lastLines)(output, OUTPUT_KEPT), erased: true });
}
