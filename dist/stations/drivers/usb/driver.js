"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.usb = void 0;
const run_command_1 = require("../run-command");
const adapters_1 = require("../runners/adapters");
const owned_server_1 = require("../runners/owned-server");
const checks_1 = require("./checks");
const console_1 = require("./console");
const flasher_1 = require("./flasher");
const hardware_map_1 = require("./hardware-map");
const identity_1 = require("./identity");
const server_1 = require("./server");
const unit_1 = require("./unit");
const namingOf = (setting) => ({
    serial: setting.get('serial').optional?.text(),
    location: setting.get('location').optional?.text(),
});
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
function fitOf(settings, { facts }, station) {
    const [device] = new unit_1.UsbUnit(settings).matches();
    if (!facts?.runners || !device)
        return 'no';
    const identity = (0, identity_1.identifyBoard)(station, device, (0, run_command_1.withWest)(process.env, settings.west));
    if (identity?.fits(facts.target ?? ''))
        return 'yes';
    return !identity && device.adapter && (0, adapters_1.isMadeFor)(device.adapter, facts.runners) ? 'unknown' : 'no';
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
    examine: checks_1.examineUsb,
    configFor: ({ serial, location }) => `usb: { ${serial ? `serial: "${serial}"` : `location: "${location}"`} }`,
    takesAnyBoard: () => true,
    accepts: (...asked) => fitOf(...asked) === 'yes',
    mayAccept: (...asked) => fitOf(...asked) === 'unknown',
    parts(settings, station) {
        const unit = new unit_1.UsbUnit(settings);
        const [device] = unit.matches();
        const hasProbe = !device || device.adapter?.isProbe;
        const probe = hasProbe
            ? new owned_server_1.OwnedProbe(station, (start, call) => (0, server_1.serverCommand)(station, unit, start, call))
            : undefined;
        const console = new console_1.UsbConsole(station, unit, probe);
        return {
            probe,
            console,
            flasher: new flasher_1.WestFlasher(station, unit, console, probe),
            checkPresent: device?.adapter?.isBootloader ? undefined : () => unit.checkPresent(),
        };
    },
};
