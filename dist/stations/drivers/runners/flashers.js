"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.udevAdvice = exports.describeSources = exports.foldersOf = exports.runnerNamed = void 0;
exports.isInstalled = isInstalled;
exports.westFlashWords = westFlashWords;
exports.knownTrouble = knownTrouble;
const node_os_1 = require("node:os");
const node_path_1 = require("node:path");
const description_1 = require("../../../jobs/built/description");
const programs_1 = require("../../../system/programs");
const adapters_1 = require("./adapters");
const protection_1 = require("./protection");
const byDeviceId = ({ serial }) => (serial ? ['--dev-id', serial] : []);
const byJlinkId = ({ serial }) => (serial ? ['--dev-id', (0, adapters_1.jlinkSerial)(serial)] : []);
const CUBE = 'STMicroelectronics/STM32Cube/STM32CubeProgrammer';
const RUNNERS = {
    nrfutil: {
        programs: ['nrfutil'],
        source: "Nordic's nRF Util, with `nrfutil install device`",
        options: byJlinkId,
    },
    nrfjprog: { programs: ['nrfjprog'], source: "Nordic's nRF Command Line Tools", options: byJlinkId },
    jlink: {
        programs: ['JLinkExe', 'JLinkGDBServerCL'],
        folders: () => (0, programs_1.installFolders)('HKCU\\Software\\SEGGER\\J-Link'),
        source: "SEGGER's J-Link software",
        options: byJlinkId,
    },
    pyocd: {
        programs: ['pyocd'],
        source: 'pip install pyocd',
        options: ({ serial, port }) => [
            ...byDeviceId({ serial: serial && (0, adapters_1.jlinkSerial)(serial), port }),
            `--tool-opt=${protection_1.PYOCD_NO_ERASE}`,
        ],
    },
    openocd: {
        programs: ['openocd'],
        source: "the Zephyr SDK's host tools, or the package openocd",
        options: ({ serial }) => [
            ...(serial ? [`adapter serial ${serial}`] : []),
            'gdb_port disabled',
            'tcl_port disabled',
            'telnet_port disabled',
        ].flatMap((line) => ['--cmd-pre-init', line]),
    },
    stm32cubeprogrammer: {
        programs: ['STM32_Programmer_CLI'],
        folders: () => [
            (0, node_path_1.join)((0, node_os_1.homedir)(), CUBE, 'bin'),
            (0, node_path_1.join)('/Applications', CUBE, 'STM32CubeProgrammer.app/Contents/MacOs/bin'),
            (0, node_path_1.join)(process.env.ProgramW6432 ?? '/', CUBE, 'bin'),
        ],
        source: "ST's STM32CubeProgrammer",
        options: ({ serial }) => (serial ? [`--tool-opt=sn=${serial}`] : []),
    },
    linkserver: {
        programs: ['LinkServer'],
        source: "NXP's LinkServer",
        options: ({ serial }) => (serial ? ['--probe', serial] : []),
    },
    esp32: {
        programs: ['esptool', 'esptool.py'],
        source: 'pip install esptool',
        options: ({ port }) => (port ? ['--esp-device', port] : []),
        usesConsole: true,
    },
    uf2: { programs: [], source: '', options: () => [] },
};
const runnerNamed = (name) => RUNNERS[name] ?? { programs: [], source: '', options: byDeviceId };
exports.runnerNamed = runnerNamed;
const foldersOf = (name, env) => [
    ...((0, exports.runnerNamed)(name).folders?.() ?? []),
    ...(0, programs_1.pathFolders)(env),
];
exports.foldersOf = foldersOf;
function isInstalled(name, { openocd }, env) {
    const { programs } = (0, exports.runnerNamed)(name);
    if (programs.length === 0 || (name === 'openocd' && openocd))
        return true;
    return programs.some((program) => (0, programs_1.findProgram)(program, (0, exports.foldersOf)(name, env)));
}
function westFlashWords(buildDir, runner, facts, unit) {
    const noErase = facts.runners?.args[runner]?.includes('--erase') ? ['--no-erase'] : [];
    return [
        'west',
        'flash',
        (0, description_1.noRebuildOption)(facts),
        '-d',
        buildDir,
        '-r',
        runner,
        ...noErase,
        ...(0, exports.runnerNamed)(runner).options(unit),
    ];
}
const describeSources = (names) => names.map((name) => `${name} (${(0, exports.runnerNamed)(name).source})`).join(', ');
exports.describeSources = describeSources;
const FORBIDDEN = /LIBUSB_ERROR_ACCESS|Permission denied|Access denied|insufficient permissions/i;
const udevAdvice = (vendor) => `Put SUBSYSTEMS=="usb", ATTRS{idVendor}=="${vendor}", TAG+="uaccess" in /etc/udev/rules.d/60-probe.rules, and plug the board in again`;
exports.udevAdvice = udevAdvice;
function knownTrouble(output, vendor) {
    if ((0, protection_1.saysProtected)(output))
        return { isLocked: true, advice: protection_1.UNLOCK_ADVICE };
    return vendor && FORBIDDEN.test(output)
        ? { isLocked: false, advice: `You may not use the probe. ${(0, exports.udevAdvice)(vendor)}` }
        : undefined;
}
