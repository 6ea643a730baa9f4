"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.identifyBoard = void 0;
exports.rememberBoard = rememberBoard;
const node_child_process_1 = require("node:child_process");
const value_1 = require("../../../formats/json/value");
const programs_1 = require("../../../system/programs");
const records_1 = require("../../../system/records");
const station_1 = require("../../station");
const adapters_1 = require("../runners/adapters");
const known_boards_1 = require("../runners/known-boards");
const ASK_MS = 10_000;
const boardName = (target) => target.replace(/[/@].*/, '');
const startingWith = (name, source) => ({
    name,
    source,
    fits: (target) => target.startsWith(name),
});
const fingerprint = ({ vendor, product, serial, location, adapter }) => [vendor, product, serial, adapter?.isProbe && serial ? '' : location].join(' ');
function rememberBoard(station, device, { target }) {
    if (!target)
        return;
    const record = { board: boardName(target), device: fingerprint(device) };
    (0, records_1.writeRecord)((0, station_1.stationPath)(station, 'board.json'), record, { durable: false });
}
function remembered(station, device) {
    const record = (0, records_1.readCache)((0, station_1.stationPath)(station, 'board.json'), (stored) => typeof stored.board === 'string' && stored.device === fingerprint(device));
    const name = record?.board;
    return name ? { name, source: 'its last flash', fits: (target) => boardName(target) === name } : undefined;
}
function kitNumber(serial, env) {
    const nrfutil = (0, programs_1.findProgram)('nrfutil', (0, programs_1.pathFolders)(env));
    if (!nrfutil)
        return undefined;
    try {
        const options = { env, encoding: 'utf8', stdio: 'pipe', timeout: ASK_MS, windowsHide: true };
        const devices = (0, node_child_process_1.execFileSync)(nrfutil, ['--json', 'device', 'list'], options)
            .split('\n')
            .map(value_1.tryParseJson)
            .flatMap((line) => ((0, value_1.isObject)(line) && (0, value_1.isObject)(line.data) ? [line.data, line.data.data] : []))
            .flatMap((data) => ((0, value_1.isObject)(data) && Array.isArray(data.devices) ? data.devices : []))
            .filter(value_1.isObject);
        const { devkit } = devices.find(({ serialNumber }) => (0, adapters_1.jlinkSerial)(String(serialNumber)) === serial) ?? {};
        return (0, value_1.isObject)(devkit) ? devkit.boardVersion : undefined;
    }
    catch {
        return undefined;
    }
}
function nordicKit({ vendor, serial }, env) {
    if (vendor !== '1366' || !serial)
        return undefined;
    const bySerial = known_boards_1.NORDIC_KITS.find(({ serials }) => serials?.test((0, adapters_1.jlinkSerial)(serial)));
    if (bySerial)
        return startingWith(bySerial.board, 'its serial number');
    const found = kitNumber((0, adapters_1.jlinkSerial)(serial), env);
    const kit = known_boards_1.NORDIC_KITS.find(({ number }) => number === found);
    return kit && startingWith(kit.board, 'nrfutil');
}
function nucleo({ driveLabel = '' }) {
    const [, chip] = /^NODE?_(\w{6})/.exec(driveLabel) ?? [];
    return chip ? startingWith(`nucleo_${chip.toLowerCase()}`, "its drive's name") : undefined;
}
function bootRom({ adapter }) {
    const name = adapter?.chip;
    return name ? { name, source: 'its USB id', fits: (target) => target.includes(`/${name}`) } : undefined;
}
const identifyBoard = (station, device, env) => remembered(station, device) ?? nucleo(device) ?? bootRom(device) ?? nordicKit(device, env);
exports.identifyBoard = identifyBoard;
