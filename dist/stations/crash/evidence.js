"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readReports = readReports;
exports.gather = gather;
const console_text_1 = require("../../formats/console-text");
const fatal_error_1 = require("../../formats/fatal-error");
const limits_1 = require("../../system/limits");
const log_1 = require("../console/log");
const target_record_1 = require("../target-record");
const core_1 = require("./core");
const CONSOLE_BYTES = 64 * limits_1.KiB;
async function askTarget(rig) {
    const { driver } = rig;
    const ended = async () => {
        const exit = await driver.process?.exit();
        if (exit)
            return { state: exit.code === 0 ? 'exited' : 'crashed', exit };
        return driver.process?.off() ? { state: 'off' } : undefined;
    };
    const inspect = async () => {
        if (!driver.cpu)
            return { state: driver.process ? 'running' : 'unknown' };
        const cpu = await driver.cpu();
        const core = await (0, core_1.inspectCore)(cpu, rig.symbols(), (await driver.architecture?.()) === 'arm');
        return { core, state: core.fault ? 'crashed' : (await cpu.isRunning()) ? 'running' : 'halted' };
    };
    try {
        return (await ended()) ?? (await inspect());
    }
    catch (error) {
        const fallback = (await ended()) ?? (readReports(rig).length > 0 && { state: 'unknown' });
        if (fallback)
            return fallback;
        throw error;
    }
}
function readReports({ station, log }, since = (0, target_record_1.readTargetRecord)(station).boot_cursor) {
    const { bytes } = (0, log_1.readConsole)(station, Math.max(since, log.end - CONSOLE_BYTES), CONSOLE_BYTES);
    return (0, fatal_error_1.findFatalErrors)((0, console_text_1.cleanConsole)(bytes));
}
async function gather(rig, since) {
    const evidence = await askTarget(rig);
    const isAlive = ['running', 'halted', 'exited'].includes(evidence.state);
    if (!isAlive)
        await rig.drain();
    const reports = readReports(rig, since).filter(({ rebooted, code }) => rebooted ? since !== undefined : code !== undefined || !isAlive);
    return {
        ...evidence,
        report: evidence.core?.fault ? reports.findLast(({ rebooted }) => !rebooted) : reports[0],
    };
}
