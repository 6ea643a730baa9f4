"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.startGdb = startGdb;
const failure_1 = require("../../system/failure");
const programs_1 = require("../../system/programs");
const process_1 = require("../gdb/mi/process");
const all_1 = require("../target/arch/all");
const GDB_NAMES = { x86: 'i386', x86_64: 'i386:x86-64' };
function candidatesFor(symbols, env) {
    const ofBuild = ['CMAKE_GDB_NO_PY', 'CMAKE_GDB'].map((name) => symbols.buildSetting(name));
    const prefixed = (0, all_1.architectureOf)(symbols.elf.machine).toolPrefixes.map((prefix) => `${prefix}gdb`);
    const onPath = [...prefixed, 'gdb-multiarch', 'gdb'].map((name) => (0, programs_1.findProgram)(name, (0, programs_1.pathFolders)(env)));
    return [
        ...new Set([...ofBuild, ...onPath].flatMap((path) => path && /gdb[^\\/]*$/.test(path) && (0, programs_1.isExecutable)(path) ? path : [])),
    ];
}
async function knows(gdb, machine) {
    return (await gdb.console(`complete set architecture ${GDB_NAMES[machine] ?? machine}`)) !== '';
}
async function startGdb(station, symbols, env) {
    const { machine } = symbols.elf;
    const candidates = candidatesFor(symbols, env);
    for (const program of candidates) {
        const gdb = new process_1.GdbProcess(station, program, env);
        if (await knows(gdb, machine).catch(() => false))
            return { gdb, program };
        await gdb.close();
    }
    const tried = candidates.length > 0 ? ` Tried: ${candidates.join(', ')}.` : '';
    throw new failure_1.Failure('GDB_NOT_FOUND', `No gdb for ${machine} was found. Install gdb-multiarch (apt), gdb (Homebrew, dnf) or the Zephyr SDK's toolchain.${tried}`);
}
