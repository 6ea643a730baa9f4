import { type Check, failed, failedWith, passed } from '../../../system/check';
import { errorMessage } from '../../../system/failure';
import type { Project } from '../../../system/project';
import { serialAdvice } from '../../../system/serial';
import { findInSdk } from '../../../system/zephyr-sdk';
import type { Station } from '../../station';
import { westSettings, withWest } from '../run-command';
import { describeSources, isInstalled, udevAdvice } from '../runners/flashers';
import { UsbConsole } from './console';
import { identifyBoard } from './identity';
import { type Attached, attachedDevices, isForbidden, type UsbSettings, UsbUnit } from './unit';

function checkDevice(
  { adapter, name, serial, location, ports, node, vendor }: Attached,
  env: NodeJS.ProcessEnv,
): Check[] {
  if (!adapter) return [];
  const title = `usb ${serial ?? location}`;
  const found = `${name || adapter.name}, ${ports[0] ?? 'with no serial port'}`;
  const port = ports.find(isForbidden);
  if (port) return [failed(title, `${found}: you may not open ${port}.`, `${serialAdvice(port)}.`)];
  if (adapter.isProbe && isForbidden(node))
    return [failed(title, `${found}: you may not use ${node}.`, `${udevAdvice(vendor)}.`)];
  const openocd = findInSdk('openocd', env);
  const installed = adapter.runners.filter((runner) => isInstalled(runner, { openocd }, env));
  if (installed.length > 0) return [passed(title, `${found}; can be flashed by ${installed.join(', ')}`)];
  // A serial bridge may be no board at all.
  if (!adapter.isProbe)
    return [passed(title, `${found}; an ESP32 behind it would need ${describeSources(adapter.runners)}`)];
  return [
    failed(
      title,
      `${found}: no program on PATH can flash through it.`,
      `Install one of these: ${describeSources(adapter.runners)}.`,
    ),
  ];
}

/** One line of `doctor` for each probe or bridge that is plugged in. */
export function checkUsb(project: Project): Check[] {
  const west = westSettings(project);
  return attachedDevices(west).flatMap((device) => checkDevice(device, withWest(process.env, west)));
}

function checkPorts(station: Station, unit: UsbUnit, { ports }: Attached): Check {
  const all = ports.join(', ') || 'None';
  if (Object.hasOwn(station.settings, 'console'))
    return passed('ports', `${all}; the config names the console`);
  try {
    return passed(
      'ports',
      `${all}; the board's console is ${new UsbConsole(station, unit, undefined).locate()}`,
    );
  } catch (error) {
    return failed(
      'ports',
      `${all}; the console cannot be read: ${errorMessage(error)}.`,
      'Check the cable, the build and the config.',
    );
  }
}

export function examineUsb(settings: UsbSettings, station: Station): Check[] {
  const unit = new UsbUnit(settings);
  const env = withWest(process.env, settings.west);
  try {
    const device = unit.findProbe();
    const { vendor, product, adapter, location } = device;
    const identity = identifyBoard(station, device, env);
    return [
      passed('probe', `${adapter?.name ?? 'Unknown kind'}, ${vendor}:${product} in socket ${location}`),
      ...checkDevice(device, env),
      passed('board', identity ? `${identity.name}, known by ${identity.source}` : 'Nothing on USB tells.'),
      checkPorts(station, unit, device),
    ];
  } catch (error) {
    return [failedWith('probe', error)];
  }
}
