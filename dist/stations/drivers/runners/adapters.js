"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.valuesOf = exports.adapterOf = exports.ADAPTERS = void 0;
exports.openocdScripts = openocdScripts;
exports.isMadeFor = isMadeFor;
const node_path_1 = require("node:path");
const files_1 = require("../../../system/files");
exports.ADAPTERS = [
    {
        name: 'J-Link',
        usb: /^1366:/,
        runners: ['nrfutil', 'nrfjprog', 'jlink', 'pyocd', 'openocd'],
        inScripts: /jlink/,
        isProbe: true,
    },
    {
        name: 'ST-LINK',
        usb: /^0483:37(4[48bdef]|5[2347])/,
        runners: ['stm32cubeprogrammer', 'openocd', 'pyocd'],
        inScripts: /stlink|board\/(st_|stm32)/,
        isProbe: true,
    },
    {
        name: 'CMSIS-DAP',
        usb: /^(0d28:0204|2e8a:000[4c]|1fc9:(0090|0143))|CMSIS-DAP/,
        runners: ['linkserver', 'pyocd', 'openocd'],
        inScripts: /cmsis.dap|picoprobe/,
        isProbe: true,
    },
    {
        name: 'serial bridge',
        usb: /^(10c4:ea[67]0|1a86:(7523|55d[34])|0403:60(01|1[0145])|303a:1001)/,
        runners: ['esp32'],
    },
    { name: 'UF2 bootloader', usb: /^2e8a:000[3f]/, runners: ['uf2'], isBootloader: true },
];
const adapterOf = ({ vendor, product, name, }) => exports.ADAPTERS.find(({ usb }) => usb.test(`${vendor}:${product} ${name}`));
exports.adapterOf = adapterOf;
const valuesOf = (args, option) => args.flatMap((word, index) => word === option
    ? (args[index + 1] ?? [])
    : word.startsWith(`${option}=`)
        ? word.slice(option.length + 1)
        : []);
exports.valuesOf = valuesOf;
function openocdScripts({ args, boardDir = '' }) {
    const named = (0, exports.valuesOf)(args.openocd ?? [], '--config');
    return named.length > 0 ? named : [(0, node_path_1.join)(boardDir, 'support/openocd.cfg')].filter(files_1.readOrEmpty);
}
function isMadeFor(adapter, runners) {
    const { flashDefault = '', args } = runners;
    if (adapter.isBootloader)
        return adapter.runners.some((runner) => runner in args);
    if (flashDefault === 'pyocd')
        return adapter.name === 'CMSIS-DAP';
    if (flashDefault !== 'openocd')
        return adapter === exports.ADAPTERS.find((other) => other.runners.includes(flashDefault));
    return (adapter.inScripts?.test([...(args.openocd ?? []), ...openocdScripts(runners).map(files_1.readOrEmpty)].join('\n')) ?? false);
}
