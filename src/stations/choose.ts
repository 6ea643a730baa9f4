// Which stations may run a piece of firmware.

import { IDENTITY_BYTES, identifyElf } from '../formats/images/elf';
import type { BuildDescription } from '../jobs/built/description';
import { Failure } from '../system/failure';
import { readRange } from '../system/files';
import { invalidArgument } from '../tool/validate';
import { isSameBoard } from './board-name';
import { capabilitiesOf, isSimulated, runsPrograms } from './capabilities';
import { builtInStations, findStation, readStations, type StationAsker } from './config';
import { driversOf, partsOf } from './drivers/all';
import type { Candidate } from './drivers/driver';
import { type Station, stationFolder } from './station';

/** A board on USB that the config ties to a board is no longer open to others. */
const takesAnyBoard = (station: Station): boolean =>
  (!station.board || isSimulated(station)) &&
  driversOf(station).some(([driver, settings]) => driver.takesAnyBoard?.(settings));

const accepts = (station: Station, image: Candidate): boolean =>
  driversOf(station).some(([driver, settings]) => driver.accepts?.(settings, image, station));

const mayAccept = (station: Station, image: Candidate): boolean =>
  driversOf(station).some(([driver, settings]) => driver.mayAccept?.(settings, image, station));

/** Where the config has a mistake, the station that was meant is likely the one with it. */
function noStation(asker: StationAsker, problem: string, advice: string): Failure {
  const { stations, problems } = readStations(asker);
  const known = stations.map(
    ({ name, board, description, source }) =>
      `${name} (${board ?? (source === 'usb' ? description : 'no board')})`,
  );
  return (
    problems[0] ??
    new Failure(
      'UNKNOWN_STATION',
      `${problem} The stations are: ${known.slice(0, 12).join(', ') || 'none'}. ${advice}`,
    )
  );
}

function noStationForBoard(asker: StationAsker, board: string): Failure {
  const hasBuiltIn = readStations(asker).stations.some(({ source }) => source === 'built_in');
  const advice = hasBuiltIn
    ? `Plug the board in, or add to the config: stations: { desk: { board: "${board}", usb: { serial: "SERIAL" } } }`
    : 'For emulated boards and those on USB, add to the config: builtin_stations: true';
  return noStation(asker, `No station has the board ${board}.`, advice);
}

function withConsole(stations: Station[]): Station[] {
  const able = stations.filter((station) =>
    (['flash', 'console'] as const).every((need) => capabilitiesOf(station).includes(need)),
  );
  if (able.length > 0) return able;
  throw new Failure(
    'UNSUPPORTED',
    `A run must flash and read a console, and station ${stations[0]?.name} cannot do both. Give it a console: in the config.`,
  );
}

/** Those that are tied to a board, in the config's order. */
export const stationsForBoard = (asker: StationAsker, board: string): Station[] =>
  readStations(asker).stations.filter((station) => station.board && isSameBoard(station.board, board));

export interface Wish {
  station?: string;
  board?: string;
  /** Whether the board's own files say that QEMU can run it. */
  isEmulated?(): boolean;
}

/** Checked before a build, so that none is wasted. Undefined when only the image can tell. */
export function stationsFor(
  asker: StationAsker,
  { station: name, board, isEmulated }: Wish,
): Station[] | undefined {
  if (name !== undefined) {
    const station = findStation(asker, name);
    const isOpenToIt = (): unknown =>
      takesAnyBoard(station) && (partsOf(station).simulator?.kind !== 'emulator' || isEmulated?.());
    if (!board || !station.board || isSameBoard(station.board, board) || isOpenToIt())
      return withConsole([station]);
    throw invalidArgument(
      'station',
      `names ${name}, which has the board ${station.board}, not ${board}. Change one of them.`,
    );
  }
  if (board === undefined) return undefined;
  const { stations } = readStations(asker);
  const fitting = stations.filter((station) => station.board && isSameBoard(station.board, board));
  if (fitting.length > 0) return withConsole(fitting);
  if (stations.some((station) => takesAnyBoard(station) && (!isSimulated(station) || isEmulated?.())))
    return undefined;
  throw noStationForBoard(asker, board);
}

/** A simulated board is a program on this machine, whatever stations the real board has. */
export function stationsForSimulation(asker: StationAsker, name: string | undefined): Station[] {
  const { stations } = readStations(asker);
  const unlisted = builtInStations(asker).filter((own) => !stations.some((each) => each.name === own.name));
  const hosts = [...stations, ...unlisted].filter(runsPrograms);
  const chosen = hosts.filter((station) => name === undefined || station.name === name);
  if (chosen.length > 0) return chosen;
  if (name === undefined)
    throw new Failure(
      'UNKNOWN_STATION',
      'A simulation needs a station that runs programs. Add to the config: stations: { sim: { host: {} } }',
    );
  throw invalidArgument(
    'station',
    `names ${findStation(asker, name).name}, which runs no simulation. Leave out station or simulate.`,
  );
}

/** A guess among these could overwrite another board's firmware. */
function askWhich(candidates: Station[], board: string, problem: string): Failure {
  const lines = candidates.slice(0, 8).map((station) => {
    const [driver, settings] = driversOf(station)[0] ?? [];
    return `${station.name} (${station.description}): desk: { board: "${board}", ${driver?.configFor?.(settings)} }`;
  });
  return new Failure(
    'UNKNOWN_STATION',
    `${problem} Pass one as station, or put its line under stations: in the config. ${lines.join('; ')}`,
    {
      candidates: candidates.map(({ name }) => name),
    },
  );
}

function candidateOf({ path, facts }: BuildDescription, board: string | undefined): Candidate {
  return { path, elf: identifyElf(readRange(path, 0, IDENTITY_BYTES)), facts, board };
}

/** A copy of the built-in emulator or host for an image. It is not listed, so using it takes nothing from anyone. */
export function unlistedStationFor(asker: StationAsker, image: BuildDescription): Station | undefined {
  const candidate = candidateOf(image, image.facts?.board);
  const original = builtInStations(asker).find((station) => accepts(station, candidate));
  const name = `${original?.name} for tests`;
  return original && { ...original, name, folder: stationFolder(asker.project.stateDir, name) };
}

/** Among several stations, real hardware is never picked by a guess. */
export function stationsForImage(
  asker: StationAsker,
  description: BuildDescription,
  wishedBoard: string | undefined,
): Station[] {
  const { path, facts } = description;
  const board = wishedBoard ?? facts?.board;
  const { stations } = readStations(asker);
  const image = candidateOf(description, board);
  if (board) {
    const tied = stations.filter((station) => station.board && isSameBoard(station.board, board));
    if (tied.length > 0) return withConsole(tied);
    const open = stations.filter(takesAnyBoard);
    const willing = open.filter((station) => accepts(station, image));
    // A board that is plugged in was meant sooner than its emulation.
    const hardware = willing.filter((station) => !isSimulated(station));
    if (hardware.length > 1) throw askWhich(hardware, board, `Several stations are a ${board}.`);
    if (willing.length > 0) return withConsole(hardware.length > 0 ? hardware : willing);
    const unknown = open.filter((station) => mayAccept(station, image));
    if (unknown.length === 0) throw noStationForBoard(asker, board);
    throw askWhich(
      unknown,
      board,
      `Nothing shows that a ${board} is plugged in, so nothing was flashed. A station that you name once is remembered.`,
    );
  }
  const fitting = stations.length === 1 ? stations : stations.filter((station) => accepts(station, image));
  if (new Set(fitting.map((station) => station.board)).size === 1) return withConsole(fitting);
  throw noStation(asker, `${path} does not say which station it is for.`, 'Pass station or board.');
}
