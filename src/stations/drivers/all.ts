import type { Parts } from '../parts/parts';
import type { Station } from '../station';
import { commands } from './commands';
import { consoleDriver } from './console/driver';
import type { Driver } from './driver';
import { fpga } from './fpga/driver';
import { gdbServer } from './gdb-server';
import { host } from './host/driver';
import { labgrid } from './labgrid/driver';
import { qemu } from './qemu/driver';
import { usb } from './usb/driver';
import { inputs, outputs } from './wires';

/** A later driver's part replaces an earlier one's. */
export const DRIVERS: Driver[] = [
  fpga,
  gdbServer,
  qemu,
  host,
  usb,
  labgrid,
  consoleDriver,
  commands,
  inputs,
  outputs,
];

/** Those that a station uses, each with its settings. */
export const driversOf = ({ settings }: Pick<Station, 'settings'>): [Driver, unknown][] =>
  DRIVERS.filter(({ key }) => Object.hasOwn(settings, key)).map((driver) => [driver, settings[driver.key]]);

export function partsOf(station: Station): Parts {
  const parts: Parts = {};
  for (const [driver, settings] of driversOf(station))
    Object.assign(parts, driver.parts(settings, station, { ...parts }));
  for (const [driver, settings] of driversOf(station))
    Object.assign(parts, driver.amend?.(settings, station, { ...parts }));
  return parts;
}
