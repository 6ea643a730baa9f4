"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.commands = void 0;
exports.readCommand = readCommand;
exports.checkCommand = checkCommand;
const node_path_1 = require("node:path");
const segments_1 = require("../../formats/images/segments");
const nearest_1 = require("../../formats/text/nearest");
const check_1 = require("../../system/check");
const programs_1 = require("../../system/programs");
const image_1 = require("../images/image");
const run_command_1 = require("./run-command");
const settings_1 = require("./settings");
const PLACEHOLDER = /\{(\w+)\}/g;
const FLASH_PLACEHOLDERS = ['firmware_path', 'build_dir', 'address', 'board', 'console'];
function readCommand(setting, placeholders) {
    if (!setting.optional)
        return undefined;
    const words = setting.texts();
    if (!words[0])
        setting.refuse('must start with a program');
    for (const [, name = ''] of words.join(' ').matchAll(PLACEHOLDER)) {
        if (!placeholders.includes(name))
            setting.refuse(`cannot use {${name}}. ${(0, nearest_1.suggest)(name, placeholders)}`);
    }
    return words;
}
async function run(words, { cwd, timeoutS, west }, { signal, env }) {
    const advise = (output, timedOut) => timedOut
        ? 'See its output, or raise commands.timeout'
        : `See ${output ? 'its output, and ' : ''}commands: in the config`;
    await (0, run_command_1.runStationCommand)({ words, cwd, timeoutS, advise }, { signal, env: west ? (0, run_command_1.withWest)(env, west) : env });
}
function fillIn(command, image, ofStation) {
    const values = {
        ...ofStation,
        firmware_path: [image.path, ''],
        build_dir: [image.build_dir, 'Flash by build_id, or from a CMake build folder'],
        address: [image.isPlaced ? (0, segments_1.hexWord)(image.segments[0]?.address ?? 0) : undefined, 'Pass address'],
    };
    const fill = (_all, name) => {
        const [value, remedy] = values[name] ?? [];
        if (value === undefined)
            throw (0, image_1.refuseImage)(image.path, `gives commands.flash no {${name}}`, remedy);
        return value;
    };
    return command.map((word) => word.replace(PLACEHOLDER, fill));
}
function flasherOf(command, settings, ofStation) {
    const isForEachImage = command.some((word) => word.includes('{firmware_path}'));
    const commandsFor = ({ main, images }) => (isForEachImage ? images : [main]).map((image) => fillIn(command, image, ofStation));
    return {
        isCommand: true,
        check: async (firmware) => void commandsFor(firmware),
        async flash(firmware, _options, call) {
            for (const words of commandsFor(firmware))
                await run(words, settings, call);
            return {};
        },
    };
}
function checkCommand(name, [program] = [], { cwd, west }) {
    if (!program)
        return [];
    const path = /[\\/]/.test(program)
        ? [(0, node_path_1.resolve)(cwd, program)].find(programs_1.isExecutable)
        : (0, programs_1.findProgram)(program, (0, programs_1.pathFolders)(west && (0, run_command_1.withWest)(process.env, west)));
    if (path)
        return [(0, check_1.passed)(name, `${path}, which was not run`)];
    return [(0, check_1.failed)(name, `${program} was not found.`, 'Install it, or correct the command in the config.')];
}
exports.commands = {
    key: 'commands',
    read(setting, project) {
        setting.withKeys('flash', 'power_cycle', 'timeout');
        const flash = readCommand(setting.get('flash'), FLASH_PLACEHOLDERS);
        return {
            flash,
            powerCycle: readCommand(setting.get('power_cycle'), ['board']),
            cwd: (0, node_path_1.dirname)(setting.file),
            west: flash?.[0] === 'west' ? (0, run_command_1.westSettings)(project) : undefined,
            timeoutS: (0, settings_1.readSeconds)(setting.get('timeout'), 120),
        };
    },
    examine: (settings) => [
        ...checkCommand('flash_command', settings.flash, settings),
        ...checkCommand('power_command', settings.powerCycle, settings),
    ],
    parts(settings, { board }, { console }) {
        const ofStation = {
            board: [board, 'Add board: to the station'],
            console: [console?.device, 'Give the station a console with a device'],
        };
        const powerCycle = settings.powerCycle?.map((word) => word.replace(PLACEHOLDER, () => board ?? ''));
        return {
            ...(settings.flash && { flasher: flasherOf(settings.flash, settings, ofStation) }),
            ...(powerCycle && { power: { isCommand: true, cycle: (call) => run(powerCycle, settings, call) } }),
        };
    },
};
