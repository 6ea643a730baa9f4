import type { Project } from '../../../system/project';
import type { Setting } from '../../../system/yaml-file';
import type { Station } from '../../station';
import type { Candidate, Driver, OfferedStation } from '../driver';
import { westSettings, withWest } from '../run-command';
import { isMadeFor } from '../runners/adapters';
import { OwnedProbe } from '../runners/owned-server';
import { checkUsb, examineUsb } from './checks';
import { UsbConsole } from './console';
import { WestFlasher } from './flasher';
import { mappedStations } from './hardware-map';
import { identifyBoard } from './identity';
import { serverCommand } from './server';
import { attachedDevices, isNamedBy, type UsbSettings, UsbUnit } from './unit';

const namingOf = (setting: Setting): Pick<UsbSettings, 'serial' | 'location'> => ({
  serial: setting.get('serial').optional?.text(),
  location: setting.get('location').optional?.text(),
});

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

/** `unknown` is a board that could be the image's, going by its adapter. */
function fitOf(settings: UsbSettings, { facts }: Candidate, station: Station): 'yes' | 'no' | 'unknown' {
  const [device] = new UsbUnit(settings).matches();
  if (!facts?.runners || !device) return 'no';
  const identity = identifyBoard(station, device, withWest(process.env, settings.west));
  if (identity?.fits(facts.target ?? '')) return 'yes';
  return !identity && device.adapter && isMadeFor(device.adapter, facts.runners) ? 'unknown' : 'no';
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
  examine: examineUsb,
  configFor: ({ serial, location }) =>
    `usb: { ${serial ? `serial: "${serial}"` : `location: "${location}"`} }`,
  takesAnyBoard: () => true,
  accepts: (...asked) => fitOf(...asked) === 'yes',
  mayAccept: (...asked) => fitOf(...asked) === 'unknown',
  parts(settings, station) {
    const unit = new UsbUnit(settings);
    const [device] = unit.matches();
    const hasProbe = !device || device.adapter?.isProbe;
    const probe = hasProbe
      ? new OwnedProbe(station, (start, call) => serverCommand(station, unit, start, call))
      : undefined;
    const console = new UsbConsole(station, unit, probe);
    return {
      probe,
      console,
      flasher: new WestFlasher(station, unit, console, probe),
      checkPresent: device?.adapter?.isBootloader ? undefined : () => unit.checkPresent(),
    };
  },
};
