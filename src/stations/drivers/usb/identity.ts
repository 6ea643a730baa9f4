// Which board hangs on a probe or bridge. USB names only the adapter, and a guess would overwrite another board's firmware.
// Nothing here touches the target.
import { execFileSync } from 'node:child_process';
import { isObject, tryParseJson } from '../../../formats/json/value';
import type { BuildFacts } from '../../../jobs/built/description';
import { findProgram, pathFolders } from '../../../system/programs';
import { readCache, writeRecord } from '../../../system/records';
import { type Station, stationPath } from '../../station';
import { jlinkSerial } from '../runners/adapters';
import { NORDIC_KITS } from '../runners/known-boards';
import type { Attached } from './unit';

const ASK_MS = 10_000;

export interface BoardIdentity {
  /** The board's name, or the chip's where only that is known. */
  name: string;
  /** Completes "known by …". */
  source: string;
  fits(target: string): boolean;
}

/** The stored record, `board.json`: the board that the station was last flashed as. */
interface Remembered {
  board: string;
  device: string;
}

const boardName = (target: string): string => target.replace(/[/@].*/, '');

/** Before Zephyr 3.7, the SoC was part of the name: `nrf52840dk_nrf52840`. */
const startingWith = (name: string, source: string): BoardIdentity => ({
  name,
  source,
  fits: (target) => target.startsWith(name),
});

/** Cheap bridges share one serial number, so for them the socket counts too. */
const fingerprint = ({ vendor, product, serial, location, adapter }: Attached): string =>
  [vendor, product, serial, adapter?.isProbe && serial ? '' : location].join(' ');

export function rememberBoard(station: Station, device: Attached, { target }: BuildFacts): void {
  if (!target) return;
  const record: Remembered = { board: boardName(target), device: fingerprint(device) };
  writeRecord(stationPath(station, 'board.json'), record, { durable: false });
}

function remembered(station: Station, device: Attached): BoardIdentity | undefined {
  const record = readCache<Remembered>(
    stationPath(station, 'board.json'),
    (stored) => typeof stored.board === 'string' && stored.device === fingerprint(device),
  );
  const name = record?.board;
  return name ? { name, source: 'its last flash', fits: (target) => boardName(target) === name } : undefined;
}

/** The number on the Nordic kit that has this J-Link, as `nrfutil device list` gives it. */
function kitNumber(serial: string, env: NodeJS.ProcessEnv): unknown {
  const nrfutil = findProgram('nrfutil', pathFolders(env));
  if (!nrfutil) return undefined;
  try {
    const options = { env, encoding: 'utf8', stdio: 'pipe', timeout: ASK_MS, windowsHide: true } as const;
    const devices = execFileSync(nrfutil, ['--json', 'device', 'list'], options)
      .split('\n')
      .map(tryParseJson)
      .flatMap((line) => (isObject(line) && isObject(line.data) ? [line.data, line.data.data] : []))
      .flatMap((data) => (isObject(data) && Array.isArray(data.devices) ? data.devices : []))
      .filter(isObject);
    const { devkit } = devices.find(({ serialNumber }) => jlinkSerial(String(serialNumber)) === serial) ?? {};
    return isObject(devkit) ? devkit.boardVersion : undefined;
  } catch {
    return undefined;
  }
}

function nordicKit({ vendor, serial }: Attached, env: NodeJS.ProcessEnv): BoardIdentity | undefined {
  if (vendor !== '1366' || !serial) return undefined;
  const bySerial = NORDIC_KITS.find(({ serials }) => serials?.test(jlinkSerial(serial)));
  if (bySerial) return startingWith(bySerial.board, 'its serial number');
  const found = kitNumber(jlinkSerial(serial), env);
  const kit = NORDIC_KITS.find(({ number }) => number === found);
  return kit && startingWith(kit.board, 'nrfutil');
}

/** A Nucleo's drive is named after its chip: `NOD_F411RE`, or `NOD_H743ZI2` for a later edition. */
function nucleo({ driveLabel = '' }: Attached): BoardIdentity | undefined {
  const [, chip] = /^NODE?_(\w{6})/.exec(driveLabel) ?? [];
  return chip ? startingWith(`nucleo_${chip.toLowerCase()}`, "its drive's name") : undefined;
}

function bootRom({ adapter }: Attached): BoardIdentity | undefined {
  const name = adapter?.chip;
  return name ? { name, source: 'its USB id', fits: (target) => target.includes(`/${name}`) } : undefined;
}

/** The last flash counts first, since a kit's probe may be wired to a board of the user's own. */
export const identifyBoard = (
  station: Station,
  device: Attached,
  env: NodeJS.ProcessEnv,
): BoardIdentity | undefined =>
  remembered(station, device) ?? nucleo(device) ?? bootRom(device) ?? nordicKit(device, env);
