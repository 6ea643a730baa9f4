"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.readRunners = readRunners;
exports.readFacts = readFacts;
const node_path_1 = require("node:path");
const words_1 = require("../../formats/text/words");
const devicetree_1 = require("../../formats/zephyr/devicetree");
const cmake_cache_1 = require("../../system/cmake-cache");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const yaml_file_1 = require("../../system/yaml-file");
const zephyr_version_1 = require("../../system/zephyr-version");
const description_1 = require("./description");
const generated_1 = require("./generated");
const layout_1 = require("./layout");
const ZEPHYR_USB_VENDOR = '0x2fe3';
const STM32_SLEEP_DEBUG = 'STM32_ENABLE_DEBUG_SLEEP_STOP';
function readRunners(imageDir) {
    const root = (0, yaml_file_1.readYamlFile)((0, node_path_1.join)(imageDir, 'zephyr/runners.yaml')).optional;
    if (!root)
        return undefined;
    const config = root.get('config');
    const existing = (key) => [(0, node_path_1.resolve)(imageDir, 'zephyr', config.get(key).text(''))].find(files_1.isFile);
    const argumentsOf = (runner) => root
        .get('args')
        .get(runner)
        .items()
        .flatMap((word) => (word.kind === 'scalar' ? word.text() : []));
    const names = root.get('runners').texts();
    return {
        files: { elf: existing('elf_file'), hex: existing('hex_file'), bin: existing('bin_file') },
        args: Object.fromEntries(names.map((name) => [name, argumentsOf(name)])),
        flashDefault: root.get('flash-runner').optional?.text(),
        debugDefault: root.get('debug-runner').optional?.text(),
        boardDir: config.get('board_dir').optional?.text(),
        openocd: existing('openocd'),
        openocdSearch: config.get('openocd_search').texts(),
    };
}
function printsByRtt(config) {
    const isOn = (name) => config.get(name) === 'y';
    if (!isOn('UART_CONSOLE'))
        return ['RTT_CONSOLE', 'LOG_BACKEND_RTT', 'SHELL_BACKEND_RTT'].some(isOn);
    return (['LOG_PRINTK', 'LOG_BACKEND_RTT'].every(isOn) && !['LOG_BACKEND_UART', 'SHELL_BACKEND_SERIAL'].some(isOn));
}
function readConsoleKind(imageDir, config) {
    if (printsByRtt(config))
        return { kind: 'rtt' };
    const node = (0, devicetree_1.chosenNode)((0, generated_1.readDevicetree)((0, node_path_1.join)(imageDir, 'zephyr/zephyr.dts')), 'zephyr,console');
    const compatible = node && (0, devicetree_1.stringsOf)(node, 'compatible');
    if (compatible?.includes('zephyr,cdc-acm-uart')) {
        const vendor = config.get('CDC_ACM_SERIAL_VID') ?? config.get('USB_DEVICE_VID') ?? ZEPHYR_USB_VENDOR;
        return { kind: 'usb', vendor: Number(vendor).toString(16).padStart(4, '0') };
    }
    return {
        kind: 'uart',
        baud: Number(node?.properties.get('current-speed')?.value.replace(/[<> ]/g, '')) || description_1.DEFAULT_BAUD,
        labels: node?.labels,
        compatible,
    };
}
function readEmulator(imageDir, madeIn = imageDir) {
    const rule = /^build zephyr.CMakeFiles.run_qemu .*\n\s+COMMAND = (.*)/m.exec((0, files_1.readOrEmpty)((0, node_path_1.join)(imageDir, 'build.ninja')));
    const words = (0, words_1.splitWords)(rule?.[1]?.replaceAll('$$', '$').replaceAll('\\', process.platform === 'win32' ? '/' : '\\') ?? '');
    const start = words.findIndex((word) => /qemu-system-[\w-]+(\.exe)?$|^QEMU-NOTFOUND$/.test(word));
    if (start < 0)
        return undefined;
    const end = words.indexOf('&&', start);
    const [program = '', ...options] = words.slice(start, end < 0 ? undefined : end);
    return {
        program: (0, node_path_1.basename)(program) === 'QEMU-NOTFOUND' ? undefined : program,
        options: options.map((word) => word.replaceAll(`${madeIn}/`, () => `${imageDir}/`)),
    };
}
function readFacts(buildDir) {
    const { folders, madeIn } = (0, layout_1.domainsOf)(buildDir);
    const [imageDir] = folders;
    const cache = (0, cmake_cache_1.readCMakeCache)(imageDir);
    const zephyrBase = cache.get('ZEPHYR_BASE');
    const config = (0, generated_1.finalValues)(imageDir);
    const board = cache.get('CACHED_BOARD');
    const console = readConsoleKind(imageDir, config);
    const logFormat = `LOG_BACKEND_${console.kind === 'rtt' ? 'RTT' : 'UART'}_OUTPUT`;
    const isCoded = ['DICTIONARY', 'SYST'].some((format) => config.get(`${logFormat}_${format}`) === 'y');
    return {
        board,
        target: config.get('BOARD_TARGET') ?? (config.has('SOC') ? `${board}/${config.get('SOC')}` : board),
        zephyrVersion: zephyrBase ? (0, zephyr_version_1.releaseOf)(zephyrBase) : undefined,
        settings: Object.fromEntries(description_1.BUILD_SETTINGS.map((name) => [name, cache.get(name) || undefined])),
        runners: readRunners(imageDir),
        console,
        textLogOption: isCoded ? `CONFIG_${logFormat}_TEXT` : undefined,
        sleepDebugOption: config.get(STM32_SLEEP_DEBUG) === 'n' ? `CONFIG_${STM32_SLEEP_DEBUG}` : undefined,
        emulator: cache.has('QEMU') ? readEmulator(imageDir, cache.get('CMAKE_CACHEFILE_DIR')) : undefined,
        movedFrom: madeIn && (0, paths_1.realPath)(madeIn) !== (0, paths_1.realPath)(buildDir) ? madeIn : undefined,
    };
}
