"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.decodeLog = decodeLog;
const boots_1 = require("../../formats/console/boots");
const crash_reader_1 = require("../../formats/console/crash-reader");
const format_error_1 = require("../../formats/format-error");
const elf_1 = require("../../formats/images/elf");
const core_dump_1 = require("../../formats/zephyr/core-dump");
const describe_1 = require("../../jobs/built/describe");
const failure_1 = require("../../system/failure");
const fault_1 = require("../diagnosis/fault");
const frames_1 = require("../target/frames");
const symbols_1 = require("../target/symbols");
const elf_fit_1 = require("./elf-fit");
const pasted_log_1 = require("./pasted-log");
const snapshot_1 = require("./snapshot");
const DROPPED = /--- \d+ messages dropped ---/;
function readElf(file) {
    const path = file.elf ?? file.path;
    const bytes = (0, describe_1.readFirmware)(path);
    try {
        return { symbols: new symbols_1.Symbols(path, (0, elf_1.parseElf)(bytes), file), bytes };
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
        throw new failure_1.Failure('IMAGE_INVALID', `${path} gives no symbols: ${error.message}. Pass the firmware's ELF.`);
    }
}
function bootsOf(lines) {
    const starts = [0, ...lines.flatMap((line, index) => (index > 0 && (0, boots_1.bootMarkIn)(line) ? index : []))];
    return starts.map((start, index) => lines.slice(start, starts[index + 1]));
}
function crashesOf(lines) {
    const start = (0, core_dump_1.coreDumpStart)(lines);
    const reports = (0, crash_reader_1.findCrashes)((start < 0 ? lines : lines.slice(0, start)).join('\n'));
    if (start < 0)
        return reports.map((report) => ({ lines, report }));
    const found = { lines, report: reports.at(-1) };
    try {
        return [{ ...found, dump: (0, core_dump_1.parseCoreDump)(lines.slice(start)) }];
    }
    catch (error) {
        if (!(error instanceof format_error_1.FormatError))
            throw error;
        return [{ ...found, damage: error.message }];
    }
}
function noCrash(damage) {
    return new failure_1.Failure('CRASH_NOT_FOUND', damage
        ? `The log has no crash report, and its core dump cannot be used: ${damage}. Pass all from #CD:BEGIN# to #CD:END#.`
        : 'The log has no crash that bringup knows. Include the whole report, with its "ZEPHYR FATAL ERROR", "Guru Meditation" or #CD:BEGIN# line. Zephyr prints one with CONFIG_LOG=y.');
}
async function decodeLog(log, firmware) {
    const crashes = bootsOf((0, pasted_log_1.printedLines)(log)).flatMap(crashesOf);
    const { symbols, bytes } = readElf(firmware);
    const chosen = crashes.find(({ dump }) => dump) ?? crashes.find(({ report }) => report?.isFatal) ?? crashes[0];
    if (!chosen)
        throw noCrash(undefined);
    const { lines, report, dump, damage } = chosen;
    const examined = dump?.machine === symbols.elf.machine ? await (0, snapshot_1.examineDump)(dump, symbols) : undefined;
    const fault = await (0, fault_1.faultOf)(examined
        ? { source: 'core', state: 'crashed', ...examined, report }
        : { source: 'none', state: 'crashed', report }, { symbols, reader: new frames_1.FrameReader(symbols, process.env) });
    const unusable = damage ??
        (dump && !examined
            ? `it has no registers and stack of a Cortex-M or RISC-V that fit the ${symbols.elf.machine} ELF`
            : undefined);
    if (!fault)
        throw noCrash(unusable);
    const { PC, LR, RA } = dump?.registers ?? {};
    const crash = report ?? { pc: PC, link: LR ?? RA, cause: examined?.look.fault?.cause };
    const fit = (0, elf_fit_1.fitOf)({ lines, crash, machine: dump?.machine }, symbols, bytes);
    const warnings = [
        fit.fits === false &&
            `The ELF seems not to be the firmware that crashed: ${fit.sign}. Names and lines may be wrong; pass the ELF of that very build.`,
        lines.some((line) => DROPPED.test(line)) &&
            'The firmware dropped log messages, which may have named the cause. CONFIG_LOG_MODE_IMMEDIATE=y keeps them.',
        unusable && `The core dump was not used: ${unusable}.`,
        examined && !dump?.isWhole && 'The core dump is cut off, so callers may be missing.',
    ];
    return {
        fault,
        core_dump: examined && true,
        crashes: crashes.length > 1 ? crashes.length : undefined,
        elf_fits: fit.fits,
        warning: warnings.filter(Boolean).join(' ') || undefined,
    };
}
