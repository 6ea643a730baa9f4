"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.demangle = demangle;
const node_child_process_1 = require("node:child_process");
const limits_1 = require("./limits");
const programs_1 = require("./programs");
const PROGRAMS = ['c++filt', 'llvm-cxxfilt', 'arm-none-eabi-c++filt'];
const isMangled = (symbol) => /^_Z[\w.$]+$/.test(symbol);
function demangle(symbols, addr2line) {
    const mangled = symbols.filter(isMangled);
    if (mangled.length === 0)
        return new Map();
    const own = addr2line?.()?.replace(/addr2line(?=(\.exe)?$)/, 'c++filt');
    const program = [own, ...PROGRAMS.map((name) => (0, programs_1.findProgram)(name))].find((path) => path && /filt(\.exe)?$/.test(path) && (0, programs_1.isExecutable)(path));
    if (!program)
        return new Map();
    const { status, stdout } = (0, node_child_process_1.spawnSync)(program, ['--no-strip-underscore'], {
        input: `${mangled.join('\n')}\n`,
        encoding: 'utf8',
        maxBuffer: 256 * limits_1.MiB,
        timeout: 20_000,
        windowsHide: true,
    });
    const names = status === 0 ? stdout.replaceAll('(anonymous namespace)::', '').split(/\r?\n/) : [];
    return new Map(mangled.map((symbol, index) => [symbol, names[index] || symbol]));
}
