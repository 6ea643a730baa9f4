import { join } from 'node:path';
import { ARCHITECTURES } from '../formats/images/elf';
import { suggest } from '../formats/text/nearest';
import { clip } from '../formats/text/text';
import { configSection } from '../system/config';
import { Failure, toFailure } from '../system/failure';
import type { Project } from '../system/project';
import type { Setting } from '../system/yaml-file';
import { DRIVERS, driversOf, partsOf } from './drivers/all';
import type { Driver, OfferedStation } from './drivers/driver';
import { readSeconds } from './drivers/settings';
import type { Station } from './station';
import { stationFolder } from './station';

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
const TARGETS = DRIVERS.filter(({ isTarget }) => isTarget);

/** Whom the stations are for. A remote caller gets the boards on this machine's USB only if the config says so. */
export interface StationAsker {
  project: Project;
  caller?: { remote: boolean };
}

function readDrivers(project: Project, station: Setting): Pick<Station, 'driver' | 'settings'> {
  const [target, second] = TARGETS.filter(({ key }) => station.get(key).isWritten);
  if (second) station.get(second.key).refuse(`cannot stand beside ${target?.key}. Keep one of them`);
  const used = DRIVERS.filter(
    (driver) => driver === target || (!driver.isTarget && station.get(driver.key).optional),
  );
  if (used.length === 0)
    station.refuse(`needs one of ${TARGETS.map(({ key }) => key).join(', ')} or commands`);
  const settings = used.map((driver) => [driver.key, driver.read(station.get(driver.key), project, station)]);
  return { driver: target?.key ?? 'commands', settings: Object.fromEntries(settings) };
}

function checkPartsFit(station: Station, setting: Setting): void {
  for (const [{ key, conflict }, settings] of driversOf(station)) {
    const reason = conflict?.(settings, partsOf(station));
    if (reason) setting.get(key).refuse(reason);
  }
}

function readStation(project: Project, name: string, setting: Setting): Station {
  if (name === '' || name.length > 48) setting.refuse('needs a name of 1 to 48 characters');
  setting.withKeys(
    ...OWN_KEYS,
    ...new Set(DRIVERS.flatMap(({ key, companionKeys = [] }) => [key, ...companionKeys])),
  );
  // The lab controller is set up with its own probe, so these only document it.
  setting.get('jlink').withKeys('serial', 'device', 'interface', 'speed');
  const drivers = readDrivers(project, setting);
  const [driver, settings] = driversOf(drivers)[0] ?? [];
  const station: Station = {
    name,
    description: setting.get('description').text(''),
    source: driver?.source ?? 'config',
    board: setting.get('board').optional?.text() ?? driver?.board?.(settings),
    arch: setting.get('arch').optional?.choice(ARCHITECTURES),
    ...drivers,
    idleTimeoutS: readSeconds(setting.get('idle_timeout'), DEFAULTS.idleTimeoutS),
    startTimeoutS: readSeconds(setting.get('start_timeout'), DEFAULTS.startTimeoutS, 0),
    haltToWatch: setting.get('halt_to_watch').optional?.flag(),
    trustFlash: setting.get('trust_flash').optional?.flag(),
    svd: setting.get('svd').optional?.path(),
    folder: stationFolder(project.stateDir, name),
  };
  checkPartsFit(station, setting);
  return station;
}

function fromOffer(
  project: Project,
  driver: Driver,
  { settings, ...offer }: OfferedStation<unknown>,
): Station {
  return {
    ...offer,
    board: driver.board?.(settings),
    driver: driver.key,
    settings: { [driver.key]: settings },
    ...DEFAULTS,
    folder: stationFolder(project.stateDir, offer.name),
  };
}

/** Each is read on demand, so that a mistake in one station leaves the others usable. */
function configured(project: Project): Map<string, () => Station> {
  const imported = DRIVERS.flatMap((driver) =>
    (driver.imports?.(project) ?? []).map(
      (offer) => [offer.name, () => fromOffer(project, driver, offer)] as const,
    ),
  );
  const written = configSection(project, 'stations')
    .entries()
    .map(([name, entry]) => [name, () => readStation(project, name, entry)] as const);
  return new Map([...written, ...imported]);
}

/** The stations that need no config, as far as they are wanted. Finding some takes a while, so `which` may leave drivers out. */
function offered(
  { project, caller }: StationAsker,
  which: (driver: Driver) => boolean = () => true,
): Station[] {
  const wish = configSection(project, 'builtin_stations').optional?.flag();
  if (!(wish ?? !configSection(project, 'stations').optional)) return [];
  const taken = configSection(project, 'stations').entries();
  return DRIVERS.filter(
    (driver) => which(driver) && (wish || !caller?.remote || !driver.offersHardware),
  ).flatMap((driver) =>
    (
      driver.offers?.(
        project,
        taken.map(([, station]) => station),
      ) ?? []
    )
      .filter(({ name }) => !taken.some(([other]) => other === name))
      .map((offer) => fromOffer(project, driver, offer)),
  );
}

/** The built-in stations that are no devices. A local caller has these even if the config lists only its own. */
export function builtInStations(asker: StationAsker): Station[] {
  const { project, caller } = asker;
  const isSoftware = ({ offersHardware }: Driver): boolean => !offersHardware;
  if (caller?.remote) return offered(asker, isSoftware);
  return DRIVERS.filter(isSoftware).flatMap(
    (driver) => driver.offers?.(project, []).map((offer) => fromOffer(project, driver, offer)) ?? [],
  );
}

export function findStation(asker: StationAsker, name: string): Station {
  const readers = configured(asker.project);
  const found =
    readers.get(name)?.() ??
    offered(asker, ({ key }) => name.startsWith(key)).find((station) => station.name === name);
  if (found) return found;
  const names = [...readers.keys(), ...offered(asker).map((station) => station.name)];
  const isLeftOut = DRIVERS.some(({ key, offers }) => offers && key === name);
  const keep = isLeftOut ? ' To keep the built-in stations, add "builtin_stations: true" to the config.' : '';
  throw new Failure(
    'UNKNOWN_STATION',
    `There is no station "${clip(name, 60)}". ${suggest(name, names)}${keep}`,
  );
}

/** The usable stations, and what is wrong with each of the others. */
export function readStations(asker: StationAsker): { stations: Station[]; problems: Failure[] } {
  const stations: Station[] = [];
  const problems: Failure[] = [];
  for (const read of configured(asker.project).values()) {
    try {
      stations.push(read());
    } catch (error) {
      problems.push(toFailure(error));
    }
  }
  return { stations: [...stations, ...offered(asker)], problems };
}

export function readLocking(project: Project): { defaultS: number; maxS: number } {
  const locking = configSection(project, 'locking').withKeys('default_timeout', 'max_timeout');
  const written = locking.get('default_timeout');
  const maxS = readSeconds(locking.get('max_timeout'), Math.max(3600, readSeconds(written, 0)));
  const defaultS = readSeconds(written, Math.min(300, maxS));
  return defaultS > maxS ? written.refuse(`must be at most max_timeout, ${maxS}`) : { defaultS, maxS };
}

export interface AuditSettings {
  enabled: boolean;
  folder: string;
  retentionDays: number;
}

export function readAudit(project: Project): AuditSettings {
  const audit = configSection(project, 'audit').withKeys('enabled', 'log_dir', 'retention_days');
  return {
    enabled: audit.get('enabled').flag(true),
    folder: audit.get('log_dir').path(join(project.stateDir, 'audit')),
    retentionDays: audit.get('retention_days').number({ fallback: 30, min: 1, max: 36_500, integer: true }),
  };
}
