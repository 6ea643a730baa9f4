"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.usb = void 0;
const node_path_1 = require("node:path");
const failure_1 = require("../../../system/failure");
const programs_1 = require("../../../system/programs");
const run_command_1 = require("../run-command");
const adapters_1 = require("../runners/adapters");
const flashers_1 = require("../runners/flashers");
const owned_server_1 = require("../runners/owned-server");
const servers_1 = require("../runners/servers");
const wiring_1 = require("../runners/wiring");
const checks_1 = require("./checks");
const console_1 = require("./console");
const flasher_1 = require("./flasher");
const hardware_map_1 = require("./hardware-map");
const unit_1 = require("./unit");
const namingOf = (setting) => ({
    serial: setting.get('serial').optional?.text(),
    location: setting.get('location').optional?.text(),
});
function serverCommand(station, unit, ports, call) {
    const { vendor } = unit.findProbe();
    const env = (0, run_command_1.withWest)(call.env, unit.settings.west);
    const plans = (0, wiring_1.readWiring)(station)?.servers;
    if (!plans)
        throw new failure_1.Failure('STATION_UNREACHABLE', `Only a build tells which chip station ${station.name} has. Flash it once.`);
    for (const { server, programs, args } of plans) {
        const [program] = programs.flatMap((name) => (0, node_path_1.isAbsolute)(name) ? [name].filter(programs_1.isExecutable) : ((0, programs_1.findProgram)(name, (0, programs_1.pathFolders)(env)) ?? []));
        if (program)
            return { server, words: [program, ...(0, servers_1.withPorts)(args, ports)], env, vendor };
    }
    const advice = plans.length > 0
        ? `Install one of these: ${(0, flashers_1.describeSources)(plans.map(({ server }) => server))}`
        : 'Its board names none for this probe';
    throw new failure_1.Failure('STATION_UNREACHABLE', `Station ${station.name} has no debug server. ${advice}.`);
}
function offers(project, configured) {
    const west = (0, run_command_1.westSettings)(project);
    const claims = [
        ...configured
            .filter((station) => station.kind === 'map' && station.get('usb').kind === 'map')
            .map((station) => namingOf(station.get('usb'))),
        ...(0, hardware_map_1.mappedStations)(project).map(({ settings }) => settings),
    ];
    const devices = (0, unit_1.attachedDevices)(west).filter(({ adapter }) => adapter);
    return devices
        .filter((device) => !claims.some((claim) => (0, unit_1.isNamedBy)(claim, device)))
        .map(({ adapter, name, serial, location }) => {
        const isUnique = serial !== undefined &&
            !adapter?.isBootloader &&
            devices.filter((other) => (0, unit_1.isNamedBy)({ serial }, other)).length === 1;
        return {
            name: `usb-${isUnique ? serial : location}`.slice(0, 48),
            description: name || (adapter?.name ?? ''),
            source: 'usb',
            settings: { ...(isUnique ? { serial } : { location }), west },
        };
    });
}
exports.usb = {
    key: 'usb',
    isTarget: true,
    companionKeys: ['runner'],
    read(setting, project, station) {
        const naming = namingOf(setting.withKeys('serial', 'location'));
        if (!naming.serial === !naming.location)
            setting.refuse('needs either serial or location. list_stations and doctor show what is plugged in');
        return { ...naming, runner: station.get('runner').optional?.text(), west: (0, run_command_1.westSettings)(project) };
    },
    board: ({ board }) => board,
    offers,
    offersHardware: true,
    imports: hardware_map_1.mappedStations,
    checks: checks_1.checkUsb,
    configFor: ({ serial, location }) => `usb: { ${serial ? `serial: "${serial}"` : `location: "${location}"`} }`,
    takesAnyBoard: () => true,
    accepts(settings, { facts }) {
        const adapter = new unit_1.UsbUnit(settings).matches()[0]?.adapter;
        return Boolean(facts?.runners && adapter && (0, adapters_1.isMadeFor)(adapter, facts.runners));
    },
    parts(settings, station) {
        const unit = new unit_1.UsbUnit(settings);
        const [device] = unit.matches();
        const hasProbe = !device || device.adapter?.isProbe;
        const probe = hasProbe
            ? new owned_server_1.OwnedProbe(station, (ports, call) => serverCommand(station, unit, ports, call))
            : undefined;
        const console = new console_1.UsbConsole(station, unit, probe);
        return {
            probe,
            console,
            flasher: new flasher_1.WestFlasher(station, unit, console),
            checkPresent: device?.adapter?.isBootloader ? undefined : () => unit.checkPresent(),
        };
    },
};
