"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.valuesOf = exports.jlinkSerial = exports.adapterOf = exports.ADAPTERS = void 0;
exports.openocdScripts = openocdScripts;
exports.runnersThrough = runnersThrough;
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
        usb: /^(10c4:ea[67]0|1a86:(7523|55d[34])|0403:60(01|1[145]))/,
        runners: ['esp32'],
    },
    { name: 'serial bridge', usb: /^0403:6010/, runners: ['esp32'], consolePort: -1 },
    {
        name: "ESP32's own USB port",
        usb: /^303a:1001/,
        runners: ['esp32'],
        carries: {
            compatible: 'espressif,esp32-usb-serial',
            advice: "Use the board's UART socket, or enable &usb_serial and make it zephyr,console",
        },
    },
    { name: 'UF2 bootloader', usb: /^2e8a:0003/, runners: ['uf2'], isBootloader: true, chip: 'rp2040' },
    { name: 'UF2 bootloader', usb: /^2e8a:000f/, runners: ['uf2'], isBootloader: true, chip: 'rp2350' },
];
const adapterOf = ({ vendor, product, name, }) => exports.ADAPTERS.find(({ usb }) => usb.test(`${vendor}:${product} ${name}`));
exports.adapterOf = adapterOf;
const jlinkSerial = (serial) => serial.replace(/^0+(?=\d+$)/, '');
exports.jlinkSerial = jlinkSerial;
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
function adaptersInScripts(runners) {
    const text = [...(runners.args.openocd ?? []), ...openocdScripts(runners).map(files_1.readOrEmpty)].join('\n');
    const commands = text.replace(/^\s*#.*/gm, '');
    return exports.ADAPTERS.filter(({ inScripts }) => inScripts?.test(commands));
}
function runnersThrough(adapter, runners, first) {
    const all = [...new Set([first ?? [], Object.keys(runners.args)].flat())];
    if (!adapter)
        return all;
    const named = adaptersInScripts(runners);
    const isForOther = named.length > 0 && !named.includes(adapter);
    return all.filter((name) => adapter.runners.includes(name) && !(name === 'openocd' && isForOther));
}
function isMadeFor(adapter, runners) {
    const { flashDefault = '', args } = runners;
    if (adapter.isBootloader)
        return adapter.runners.some((runner) => runner in args);
    if (flashDefault === 'pyocd')
        return adapter.name === 'CMSIS-DAP';
    if (flashDefault === 'openocd')
        return adaptersInScripts(runners).includes(adapter);
    return adapter.runners.includes(flashDefault);
}
