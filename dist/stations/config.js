"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.builtInStations = builtInStations;
exports.findStation = findStation;
exports.readStations = readStations;
exports.readLocking = readLocking;
exports.readAudit = readAudit;
const node_path_1 = require("node:path");
const elf_1 = require("../formats/images/elf");
const nearest_1 = require("../formats/text/nearest");
const text_1 = require("../formats/text/text");
const config_1 = require("../system/config");
const failure_1 = require("../system/failure");
const all_1 = require("./drivers/all");
const settings_1 = require("./drivers/settings");
const station_1 = require("./station");
const DEFAULTS = { idleTimeoutS: 300, startTimeoutS: 10 };
const OWN_KEYS = [
    'description',
    'board',
    'arch',
    'jlink',
    'idle_timeout',
    'start_timeout',
    'halt_to_watch',
    'trust_flash',
    'svd',
];
const TARGETS = all_1.DRIVERS.filter(({ isTarget }) => isTarget);
function readDrivers(project, station) {
    const [target, second] = TARGETS.filter(({ key }) => station.get(key).isWritten);
    if (second)
        station.get(second.key).refuse(`cannot stand beside ${target?.key}. Keep one of them`);
    const used = all_1.DRIVERS.filter((driver) => driver === target || (!driver.isTarget && station.get(driver.key).optional));
    if (used.length === 0)
        station.refuse(`needs one of ${TARGETS.map(({ key }) => key).join(', ')} or commands`);
    const settings = used.map((driver) => [driver.key, driver.read(station.get(driver.key), project, station)]);
    return { driver: target?.key ?? 'commands', settings: Object.fromEntries(settings) };
}
function checkPartsFit(station, setting) {
    for (const [{ key, conflict }, settings] of (0, all_1.driversOf)(station)) {
        const reason = conflict?.(settings, (0, all_1.partsOf)(station));
        if (reason)
            setting.get(key).refuse(reason);
    }
}
function readStation(project, name, setting) {
    if (name === '' || name.length > 48)
        setting.refuse('needs a name of 1 to 48 characters');
    setting.withKeys(...OWN_KEYS, ...new Set(all_1.DRIVERS.flatMap(({ key, companionKeys = [] }) => [key, ...companionKeys])));
    setting.get('jlink').withKeys('serial', 'device', 'interface', 'speed');
    const drivers = readDrivers(project, setting);
    const [driver, settings] = (0, all_1.driversOf)(drivers)[0] ?? [];
    const station = {
        name,
        description: setting.get('description').text(''),
        source: driver?.source ?? 'config',
        board: setting.get('board').optional?.text() ?? driver?.board?.(settings),
        arch: setting.get('arch').optional?.choice(elf_1.ARCHITECTURES),
        ...drivers,
        idleTimeoutS: (0, settings_1.readSeconds)(setting.get('idle_timeout'), DEFAULTS.idleTimeoutS),
        startTimeoutS: (0, settings_1.readSeconds)(setting.get('start_timeout'), DEFAULTS.startTimeoutS, 0),
        haltToWatch: setting.get('halt_to_watch').optional?.flag(),
        trustFlash: setting.get('trust_flash').optional?.flag(),
        svd: setting.get('svd').optional?.path(),
        folder: (0, station_1.stationFolder)(project.stateDir, name),
    };
    checkPartsFit(station, setting);
    return station;
}
function fromOffer(project, driver, { settings, ...offer }) {
    return {
        ...offer,
        board: driver.board?.(settings),
        driver: driver.key,
        settings: { [driver.key]: settings },
        ...DEFAULTS,
        folder: (0, station_1.stationFolder)(project.stateDir, offer.name),
    };
}
function configured(project) {
    const imported = all_1.DRIVERS.flatMap((driver) => (driver.imports?.(project) ?? []).map((offer) => [offer.name, () => fromOffer(project, driver, offer)]));
    const written = (0, config_1.configSection)(project, 'stations')
        .entries()
        .map(([name, entry]) => [name, () => readStation(project, name, entry)]);
    return new Map([...written, ...imported]);
}
function offered({ project, caller }, which = () => true) {
    const wish = (0, config_1.configSection)(project, 'builtin_stations').optional?.flag();
    if (!(wish ?? !(0, config_1.configSection)(project, 'stations').optional))
        return [];
    const taken = (0, config_1.configSection)(project, 'stations').entries();
    return all_1.DRIVERS.filter((driver) => which(driver) && (wish || !caller?.remote || !driver.offersHardware)).flatMap((driver) => (driver.offers?.(project, taken.map(([, station]) => station)) ?? [])
        .filter(({ name }) => !taken.some(([other]) => other === name))
        .map((offer) => fromOffer(project, driver, offer)));
}
function builtInStations(asker) {
    const { project, caller } = asker;
    const isSoftware = ({ offersHardware }) => !offersHardware;
    if (caller?.remote)
        return offered(asker, isSoftware);
    return all_1.DRIVERS.filter(isSoftware).flatMap((driver) => driver.offers?.(project, []).map((offer) => fromOffer(project, driver, offer)) ?? []);
}
function findStation(asker, name) {
    const readers = configured(asker.project);
    const found = readers.get(name)?.() ??
        offered(asker, ({ key }) => name.startsWith(key)).find((station) => station.name === name);
    if (found)
        return found;
    const names = [...readers.keys(), ...offered(asker).map((station) => station.name)];
    const isLeftOut = all_1.DRIVERS.some(({ key, offers }) => offers && key === name);
    const keep = isLeftOut ? ' To keep the built-in stations, add "builtin_stations: true" to the config.' : '';
    throw new failure_1.Failure('UNKNOWN_STATION', `There is no station "${(0, text_1.clip)(name, 60)}". ${(0, nearest_1.suggest)(name, names)}${keep}`);
}
function readStations(asker) {
    const stations = [];
    const problems = [];
    for (const read of configured(asker.project).values()) {
        try {
            stations.push(read());
        }
        catch (error) {
            problems.push((0, failure_1.toFailure)(error));
        }
    }
    return { stations: [...stations, ...offered(asker)], problems };
}
function readLocking(project) {
    const locking = (0, config_1.configSection)(project, 'locking').withKeys('default_timeout', 'max_timeout');
    const written = locking.get('default_timeout');
    const maxS = (0, settings_1.readSeconds)(locking.get('max_timeout'), Math.max(3600, (0, settings_1.readSeconds)(written, 0)));
    const defaultS = (0, settings_1.readSeconds)(written, Math.min(300, maxS));
    return defaultS > maxS ? written.refuse(`must be at most max_timeout, ${maxS}`) : { defaultS, maxS };
}
function readAudit(project) {
    const audit = (0, config_1.configSection)(project, 'audit').withKeys('enabled', 'log_dir', 'retention_days');
    return {
        enabled: audit.get('enabled').flag(true),
        folder: audit.get('log_dir').path((0, node_path_1.join)(project.stateDir, 'audit')),
        retentionDays: audit.get('retention_days').number({ fallback: 30, min: 1, max: 36_500, integer: true }),
    };
}
