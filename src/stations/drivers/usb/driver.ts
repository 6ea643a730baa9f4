import { isAbsolute } from 'node:path';
import { Failure } from '../../../system/failure';
import { findProgram, isExecutable, pathFolders } from '../../../system/programs';
import type { Project } from '../../../system/project';
import type { Setting } from '../../../system/yaml-file';
import type { Call } from '../../parts/parts';
import type { Station } from '../../station';
import type { Driver, OfferedStation } from '../driver';
import { westSettings, withWest } from '../run-command';
import { isMadeFor } from '../runners/adapters';
import { describeSources } from '../runners/flashers';
import { OwnedProbe, type ServerCommand } from '../runners/owned-server';
import { type Ports, withPorts } from '../runners/servers';
import { readWiring } from '../runners/wiring';
import { checkUsb } from './checks';
import { UsbConsole } from './console';
import { WestFlasher } from './flasher';
import { mappedStations } from './hardware-map';
import { attachedDevices, isNamedBy, type UsbSettings, UsbUnit } from './unit';

const namingOf = (setting: Setting): Pick<UsbSettings, 'serial' | 'location'> => ({
  serial: setting.get('serial').optional?.text(),
  location: setting.get('location').optional?.text(),
});

function serverCommand(station: Station, unit: UsbUnit, ports: Ports, call: Call): ServerCommand {
  const { vendor } = unit.findProbe();
  const env = withWest(call.env, unit.settings.west);
  const plans = readWiring(station)?.servers;
  if (!plans)
    throw new Failure(
      'STATION_UNREACHABLE',
      `Only a build tells which chip station ${station.name} has. Flash it once.`,
    );
  for (const { server, programs, args } of plans) {
    const [program] = programs.flatMap((name) =>
      isAbsolute(name) ? [name].filter(isExecutable) : (findProgram(name, pathFolders(env)) ?? []),
    );
    if (program) return { server, words: [program, ...withPorts(args, ports)], env, vendor };
  }
  const advice =
    plans.length > 0
      ? `Install one of these: ${describeSources(plans.map(({ server }) => server))}`
      : 'Its board names none for this probe';
  throw new Failure('STATION_UNREACHABLE', `Station ${station.name} has no debug server. ${advice}.`);
}

function offers(project: Project, configured: Setting[]): OfferedStation<UsbSettings>[] {
  const west = westSettings(project);
  const claims = [
    ...configured
      .filter((station) => station.kind === 'map' && station.get('usb').kind === 'map')
      .map((station) => namingOf(station.get('usb'))),
    ...mappedStations(project).map(({ settings }) => settings),
  ];
  const devices = attachedDevices(west).filter(({ adapter }) => adapter);
  return devices
    .filter((device) => !claims.some((claim) => isNamedBy(claim, device)))
    .map(({ adapter, name, serial, location }) => {
      // Cheap bridges all have one serial number, and a bootloader's goes away with it.
      const isUnique =
        serial !== undefined &&
        !adapter?.isBootloader &&
        devices.filter((other) => isNamedBy({ serial }, other)).length === 1;
      return {
        name: `usb-${isUnique ? serial : location}`.slice(0, 48),
        description: name || (adapter?.name ?? ''),
        source: 'usb',
        settings: { ...(isUnique ? { serial } : { location }), west },
      };
    });
}

/** A board on this machine's USB. Its build says how to flash it, how to debug it and where its console is. */
export const usb: Driver<UsbSettings> = {
  key: 'usb',
  isTarget: true,
  companionKeys: ['runner'],
  read(setting, project, station) {
    const naming = namingOf(setting.withKeys('serial', 'location'));
    if (!naming.serial === !naming.location)
      setting.refuse('needs either serial or location. list_stations and doctor show what is plugged in');
    return { ...naming, runner: station.get('runner').optional?.text(), west: westSettings(project) };
  },
  board: ({ board }) => board,
  offers,
  offersHardware: true,
  imports: mappedStations,
  checks: checkUsb,
  configFor: ({ serial, location }) =>
    `usb: { ${serial ? `serial: "${serial}"` : `location: "${location}"`} }`,
  takesAnyBoard: () => true,
  accepts(settings, { facts }) {
    const adapter = new UsbUnit(settings).matches()[0]?.adapter;
    return Boolean(facts?.runners && adapter && isMadeFor(adapter, facts.runners));
  },
  parts(settings, station) {
    const unit = new UsbUnit(settings);
    const [device] = unit.matches();
    const hasProbe = !device || device.adapter?.isProbe;
    const probe = hasProbe
      ? new OwnedProbe(station, (ports, call) => serverCommand(station, unit, ports, call))
      : undefined;
    const console = new UsbConsole(station, unit, probe);
    return {
      probe,
      console,
      flasher: new WestFlasher(station, unit, console),
      checkPresent: device?.adapter?.isBootloader ? undefined : () => unit.checkPresent(),
    };
  },
};
