import { type Check, failed, passed } from '../../../system/check';
import { errorMessage } from '../../../system/failure';
import { checkSerialDevice, openSerial } from '../../../system/serial';
import type { Console } from '../../parts/parts';
import { describeEndpoint, dial, type Endpoint } from '../dial';
import type { Driver } from '../driver';
import { westSettings } from '../run-command';
import { readEndpoint } from '../settings';
import { RttConsole } from './rtt';
import { StreamConsole } from './stream';

const DIAL_S = 5;

interface SerialSettings {
  device: string;
  baud: number;
  isShared: boolean;
  /** Where to look first for the Python that opens a COM port. */
  pythonFolders?: string[];
}

type Settings = Endpoint | SerialSettings | { rtt: true };

const serialConsole = ({ device, baud, isShared, pythonFolders }: SerialSettings): Console =>
  Object.assign(new StreamConsole(device, () => openSerial(device, baud, pythonFolders)), {
    device,
    isShared,
  });

function examine(settings: Settings): Check[] {
  if (!('device' in settings) || process.platform === 'win32')
    return [
      passed('console', 'Not tried, since opening it can change the target. station_connect opens it.'),
    ];
  try {
    checkSerialDevice(settings.device);
    return [passed('console', `${settings.device} is there, and you may open it.`)];
  } catch (error) {
    return [
      failed('console', `${settings.device}: ${errorMessage(error)}.`, 'Check console: in the config.'),
    ];
  }
}

/** A serial device, a TCP port, or RTT through the station's core. */
export const consoleDriver: Driver<Settings> = {
  key: 'console',
  read(setting, project) {
    if (setting.get('rtt').flag(false)) {
      setting.withKeys('rtt');
      return { rtt: true };
    }
    if (!setting.get('device').isWritten)
      return readEndpoint(setting.withKeys('host', 'port', 'device', 'rtt'), { host: 'localhost' });
    setting.withKeys('device', 'baud', 'shared', 'rtt');
    const device = setting.get('device');
    const [, port] = /^(?:\\\\\.\\)?(COM\d+)$/i.exec(device.text()) ?? [];
    return {
      device: port?.toUpperCase() ?? device.path(),
      pythonFolders: port ? westSettings(project).folders : undefined,
      baud: setting.get('baud').number({ fallback: 115200, min: 1, integer: true }),
      isShared: setting.get('shared').flag(false),
    };
  },
  examine,
  conflict(settings, { probe, simulator, pool }) {
    // Whether a shared lab's place has a probe is no matter of the config.
    if ('rtt' in settings)
      return probe?.canWrite || pool
        ? undefined
        : 'needs a debugger that can write memory, for RTT. Add gdb: to the station';
    return simulator && `is not needed, since the ${simulator.kind} has its own. Remove it`;
  },
  parts(settings, station, { probe }) {
    if ('device' in settings) return { console: serialConsole(settings) };
    if ('port' in settings)
      return { console: new StreamConsole(describeEndpoint(settings), () => dial(settings, DIAL_S)) };
    return { console: probe && new RttConsole(station, probe) };
  },
};
