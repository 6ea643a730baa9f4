"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.framesAt = framesAt;
exports.sourcePath = sourcePath;
const node_path_1 = require("node:path");
const firmware_1 = require("../../formats/firmware");
const files_1 = require("../../system/files");
const paths_1 = require("../../system/paths");
const programs_1 = require("../../system/programs");
const TOOL_PREFIXES = {
    arm: ['arm-zephyr-eabi-', 'arm-none-eabi-'],
    aarch64: ['aarch64-zephyr-elf-', 'aarch64-none-elf-'],
    riscv: ['riscv64-zephyr-elf-', 'riscv64-unknown-elf-', 'riscv32-esp-elf-'],
};
function cacheValue({ buildDir }, name) {
    const cache = buildDir && (0, files_1.readText)((0, node_path_1.join)(buildDir, 'CMakeCache.txt'));
    return new RegExp(`^${name}:\\w+=(.+?)\r?$`, 'm').exec(cache ?? '')?.[1];
}
function addr2linePrograms(symbols, env) {
    const prefixes = [...(TOOL_PREFIXES[symbols.elf.machine] ?? []), 'llvm-', ''];
    const onPath = prefixes.map((prefix) => (0, programs_1.findProgram)(`${prefix}addr2line`, (0, programs_1.pathFolders)(env)));
    const all = [cacheValue(symbols, 'CMAKE_ADDR2LINE'), ...onPath];
    return all.filter((path) => path !== undefined && /addr2line/.test(path) && (0, programs_1.isExecutable)(path));
}
function parseAddr2line(output) {
    const answers = output.split(/^0x[0-9a-f]+\r?\n/m).slice(1);
    return answers.map((answer) => [...answer.matchAll(/^(.*?)\r?\n(.*):(\d+|\?).*\r?\n/gm)].map(([, name, file = '??', line]) => ({
        function: name === '??' ? null : (name ?? null),
        file: file.startsWith('??') || !Number(line) ? null : (0, node_path_1.normalize)(file),
        line: Number(line) || null,
    })));
}
async function askAddr2line(symbols, addresses, env) {
    const args = ['-a', '-f', '-i', '-C', '-e', symbols.path, ...addresses.map(firmware_1.hexWord)];
    for (const program of addr2linePrograms(symbols, env)) {
        const { ok, stdout } = await (0, programs_1.captureOutput)(program, args, { env, timeoutMs: 20_000 });
        if (ok)
            return stdout;
    }
    return '';
}
async function framesAt(places, symbols, env) {
    const addresses = places.map(({ within }) => within);
    const lines = symbols && places.length > 0 ? parseAddr2line(await askAddr2line(symbols, addresses, env)) : [];
    return places.flatMap((place, index) => {
        const address = (0, firmware_1.hexWord)(place.address);
        const names = symbols?.functionNames(place.within) ?? [];
        const found = lines[index] ?? [];
        if (names.length === 0 || !found[0]?.file)
            return [{ address, function: names[0] ?? null, file: null, line: null }];
        return found.map((frame) => ({ address, ...frame, function: frame.function ?? names[0] ?? null }));
    });
}
function sourcePath(printed, symbols) {
    if ((0, node_path_1.isAbsolute)(printed) || !symbols)
        return printed;
    const rest = printed.replace(/^(WEST_TOPDIR|ZEPHYR_BASE|CMAKE_SOURCE_DIR)\//, '');
    const roots = ['APPLICATION_SOURCE_DIR', 'ZEPHYR_BASE'].flatMap((name) => cacheValue(symbols, name) ?? []);
    if (printed.startsWith('ZEPHYR_BASE'))
        roots.reverse();
    const candidates = roots.flatMap(paths_1.foldersUpward).map((root) => (0, node_path_1.join)(root, rest));
    return candidates.find(files_1.isFile) ?? printed;
}
