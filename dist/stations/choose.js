"use strict";
Object.defineProperty(exports, "__esModule", { value: true });
exports.stationsForBoard = void 0;
exports.stationsFor = stationsFor;
exports.stationsForSimulation = stationsForSimulation;
exports.unlistedStationFor = unlistedStationFor;
exports.stationsForImage = stationsForImage;
const elf_1 = require("../formats/images/elf");
const failure_1 = require("../system/failure");
const files_1 = require("../system/files");
const validate_1 = require("../tool/validate");
const board_name_1 = require("./board-name");
const capabilities_1 = require("./capabilities");
const config_1 = require("./config");
const all_1 = require("./drivers/all");
const station_1 = require("./station");
const takesAnyBoard = (station) => (!station.board || (0, capabilities_1.isSimulated)(station)) &&
    (0, all_1.driversOf)(station).some(([driver, settings]) => driver.takesAnyBoard?.(settings));
const accepts = (station, image) => (0, all_1.driversOf)(station).some(([driver, settings]) => driver.accepts?.(settings, image, station));
const mayAccept = (station, image) => (0, all_1.driversOf)(station).some(([driver, settings]) => driver.mayAccept?.(settings, image, station));
function noStation(asker, problem, advice) {
    const { stations, problems } = (0, config_1.readStations)(asker);
    const known = stations.map(({ name, board, description, source }) => `${name} (${board ?? (source === 'usb' ? description : 'no board')})`);
    return (problems[0] ??
        new failure_1.Failure('UNKNOWN_STATION', `${problem} The stations are: ${known.slice(0, 12).join(', ') || 'none'}. ${advice}`));
}
function noStationForBoard(asker, board) {
    const hasBuiltIn = (0, config_1.readStations)(asker).stations.some(({ source }) => source === 'built_in');
    const advice = hasBuiltIn
        ? `Plug the board in, or add to the config: stations: { desk: { board: "${board}", usb: { serial: "SERIAL" } } }`
        : 'For emulated boards and those on USB, add to the config: builtin_stations: true';
    return noStation(asker, `No station has the board ${board}.`, advice);
}
function withConsole(stations) {
    const able = stations.filter((station) => ['flash', 'console'].every((need) => (0, capabilities_1.capabilitiesOf)(station).includes(need)));
    if (able.length > 0)
        return able;
    throw new failure_1.Failure('UNSUPPORTED', `A run must flash and read a console, and station ${stations[0]?.name} cannot do both. Give it a console: in the config.`);
}
const stationsForBoard = (asker, board) => (0, config_1.readStations)(asker).stations.filter((station) => station.board && (0, board_name_1.isSameBoard)(station.board, board));
exports.stationsForBoard = stationsForBoard;
function stationsFor(asker, { station: name, board, isEmulated }) {
    if (name !== undefined) {
        const station = (0, config_1.findStation)(asker, name);
        const isOpenToIt = () => takesAnyBoard(station) && ((0, all_1.partsOf)(station).simulator?.kind !== 'emulator' || isEmulated?.());
        if (!board || !station.board || (0, board_name_1.isSameBoard)(station.board, board) || isOpenToIt())
            return withConsole([station]);
        throw (0, validate_1.invalidArgument)('station', `names ${name}, which has the board ${station.board}, not ${board}. Change one of them.`);
    }
    if (board === undefined)
        return undefined;
    const { stations } = (0, config_1.readStations)(asker);
    const fitting = stations.filter((station) => station.board && (0, board_name_1.isSameBoard)(station.board, board));
    if (fitting.length > 0)
        return withConsole(fitting);
    if (stations.some((station) => takesAnyBoard(station) && (!(0, capabilities_1.isSimulated)(station) || isEmulated?.())))
        return undefined;
    throw noStationForBoard(asker, board);
}
function stationsForSimulation(asker, name) {
    const { stations } = (0, config_1.readStations)(asker);
    const unlisted = (0, config_1.builtInStations)(asker).filter((own) => !stations.some((each) => each.name === own.name));
    const hosts = [...stations, ...unlisted].filter(capabilities_1.runsPrograms);
    const chosen = hosts.filter((station) => name === undefined || station.name === name);
    if (chosen.length > 0)
        return chosen;
    if (name === undefined)
        throw new failure_1.Failure('UNKNOWN_STATION', 'A simulation needs a station that runs programs. Add to the config: stations: { sim: { host: {} } }');
    throw (0, validate_1.invalidArgument)('station', `names ${(0, config_1.findStation)(asker, name).name}, which runs no simulation. Leave out station or simulate.`);
}
function askWhich(candidates, board, problem) {
    const lines = candidates.slice(0, 8).map((station) => {
        const [driver, settings] = (0, all_1.driversOf)(station)[0] ?? [];
        return `${station.name} (${station.description}): desk: { board: "${board}", ${driver?.configFor?.(settings)} }`;
    });
    return new failure_1.Failure('UNKNOWN_STATION', `${problem} Pass one as station, or put its line under stations: in the config. ${lines.join('; ')}`, {
        candidates: candidates.map(({ name }) => name),
    });
}
function candidateOf({ path, facts }, board) {
    return { path, elf: (0, elf_1.identifyElf)((0, files_1.readRange)(path, 0, elf_1.IDENTITY_BYTES)), facts, board };
}
function unlistedStationFor(asker, image) {
    const candidate = candidateOf(image, image.facts?.board);
    const original = (0, config_1.builtInStations)(asker).find((station) => accepts(station, candidate));
    const name = `${original?.name} for tests`;
    return original && { ...original, name, folder: (0, station_1.stationFolder)(asker.project.stateDir, name) };
}
function stationsForImage(asker, description, wishedBoard) {
    const { path, facts } = description;
    const board = wishedBoard ?? facts?.board;
    const { stations } = (0, config_1.readStations)(asker);
    const image = candidateOf(description, board);
    if (board) {
        const tied = stations.filter((station) => station.board && (0, board_name_1.isSameBoard)(station.board, board));
        if (tied.length > 0)
            return withConsole(tied);
        const open = stations.filter(takesAnyBoard);
        const willing = open.filter((station) => accepts(station, image));
        const hardware = willing.filter((station) => !(0, capabilities_1.isSimulated)(station));
        if (hardware.length > 1)
            throw askWhich(hardware, board, `Several stations are a ${board}.`);
        if (willing.length > 0)
            return withConsole(hardware.length > 0 ? hardware : willing);
        const unknown = open.filter((station) => mayAccept(station, image));
        if (unknown.length === 0)
            throw noStationForBoard(asker, board);
        throw askWhich(unknown, board, `Nothing shows that a ${board} is plugged in, so nothing was flashed. A station that you name once is remembered.`);
    }
    const fitting = stations.length === 1 ? stations : stations.filter((station) => accepts(station, image));
    if (new Set(fitting.map((station) => station.board)).size === 1)
        return withConsole(fitting);
    throw noStation(asker, `${path} does not say which station it is for.`, 'Pass station or board.');
}
