"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.vetJlink = vetJlink;
exports.serverCommand = serverCommand;
const node_path_1 = require("node:path");
const failure_1 = require("../../../system/failure");
const programs_1 = require("../../../system/programs");
const run_command_1 = require("../run-command");
const flashers_1 = require("../runners/flashers");
const protection_1 = require("../runners/protection");
const servers_1 = require("../runners/servers");
const wiring_1 = require("../runners/wiring");
async function vetJlink(device, unit, { env, signal }) {
    const hasNrfutil = (0, flashers_1.isInstalled)('nrfutil', {}, env);
    if (hasNrfutil) {
        await (0, protection_1.checkUnprotected)(device, unit.find().serial, async ([program = '', ...args]) => {
            const { stdout, stderr } = await (0, programs_1.captureOutput)(program, args, { env, signal });
            return stdout + stderr;
        });
    }
    return (0, protection_1.jlinkObjection)(device, { isChosen: unit.settings.runner === 'jlink', hasNrfutil });
}
async function serverCommand(station, unit, start, call) {
    const { vendor } = unit.findProbe();
    const env = (0, run_command_1.withWest)(call.env, unit.settings.west);
    const plans = (0, wiring_1.readWiring)(station)?.servers;
    if (!plans)
        throw new failure_1.Failure('STATION_UNREACHABLE', `Only a build tells which chip station ${station.name} has. Flash it once.`);
    let objection;
    for (const plan of plans) {
        const { server, programs } = plan;
        const [program] = programs.flatMap((name) => (0, node_path_1.isAbsolute)(name) ? [name].filter(programs_1.isExecutable) : ((0, programs_1.findProgram)(name, (0, flashers_1.foldersOf)(server, env)) ?? []));
        if (!program)
            continue;
        objection = await vetJlink((0, servers_1.jlinkDeviceOf)(plan), unit, { ...call, env });
        if (!objection)
            return { server, words: [program, ...(0, servers_1.serverArguments)(plan, start)], env, vendor };
    }
    const advice = plans.length > 0
        ? `Install one of these: ${(0, flashers_1.describeSources)(plans.map(({ server }) => server))}`
        : "Its board names none that reaches the image's core through this probe";
    throw new failure_1.Failure('STATION_UNREACHABLE', `Station ${station.name} has no debug server. ${objection ?? advice}.`);
}
