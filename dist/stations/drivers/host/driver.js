"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.host = void 0;
const elf_1 = require("../../../formats/images/elf");
const board_1 = require("../../../formats/simulation/board");
const files_1 = require("../../../system/files");
const image_1 = require("../../images/image");
const native_sim_1 = require("./native-sim");
const program_1 = require("./program");
const OTHER_PROGRAMS = /^(#!|MZ|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe)/;
const runsHere = (machine) => process.platform === 'linux' && program_1.MACHINES.includes(machine);
function checkRunnable({ path, bytes, elf }) {
    if (!elf) {
        if (OTHER_PROGRAMS.test(bytes.toString('latin1', 0, 4)))
            return;
        throw (0, image_1.refuseImage)(path, 'is no program for this machine', 'Build for native_sim, or use another station');
    }
    if (!runsHere(elf.machine))
        throw (0, image_1.refuseImage)(path, `is built for ${elf.machine}, and this machine is ${process.platform} on ${process.arch}`);
    if (elf.type === 'other')
        throw (0, image_1.refuseImage)(path, 'is not linked', 'For native_sim, flash zephyr.exe');
    const loader = (0, elf_1.loaderOf)(elf);
    if (loader && !(0, files_1.isFile)(loader))
        throw (0, image_1.refuseImage)(path, `needs ${loader}`, 'Install it; native_sim needs the 32-bit C library');
}
exports.host = {
    key: 'host',
    isTarget: true,
    read: (setting) => ({ args: setting.withKeys('args').get('args').texts() }),
    board: () => 'native_sim',
    offers: () => [
        {
            name: 'host',
            description: 'Runs programs on this machine',
            source: 'built_in',
            settings: { args: [] },
        },
    ],
    accepts: (_settings, { path, elf, facts, board }) => board
        ? path.endsWith(facts ? '.exe' : 'zephyr.exe')
        : elf
            ? runsHere(elf.machine) && elf.machine !== 'arm'
            : !/\.(hex|bin)$/i.test(path),
    takesAnyBoard: () => true,
    parts({ args }, station) {
        const program = new program_1.HostProgram(station, args);
        return {
            simulator: program,
            console: program.console,
            flasher: {
                takesPrograms: true,
                check: async ({ main }) => checkRunnable(main),
                takesSeed: ({ main }) => (0, native_sim_1.takesSeed)(main) || (0, board_1.boardInImage)(main.bytes) !== undefined,
                async flash({ main }, options) {
                    await program.replaceWith(main, options);
                    return { verified: true };
                },
            },
        };
    },
};
