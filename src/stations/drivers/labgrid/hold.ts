import { Failure } from '../../../system/failure';
import { currentHold } from '../../booking-record';
import type { Hold } from '../../parts/pool';
import type { Station } from '../../station';
import type { Endpoint } from '../dial';
import type { Resource } from './messages';

/** Which places will do. */
export interface PlaceRequest {
  coordinator: Endpoint;
  /** A name or an alias. */
  place?: string;
  tags: Record<string, string>;
}

export interface PlaceHold extends Hold {
  coordinator: Endpoint;
  /** `host/user`, and no other hold's, so that a release under it can free nobody else's place. */
  holder: string;
  token: string;
  resources: Resource[];
}

export const SERIAL_PORT = /^NetworkSerialPort$/;
export const DEBUG_PROBE = /^NetworkUSBDebugger$/;
/** The classes that `labgrid-client power` can switch. */
export const POWER_SWITCH = /PowerPort$|^PDUDaemonPort$|^NetworkSysfsGPIO$/;

/** True also while no place is held, since the next one may have it. */
export const mayHave = (station: Station, kind: RegExp): boolean =>
  currentHold<PlaceHold>(station)?.resources.some((resource) => kind.test(resource.kind)) ?? true;

/** The held place's first such resource. It is looked up at each use, since an exporter may move it to another port. */
export function resourceOfPlace(station: Station, kind: RegExp, what: string, advice: string): Resource {
  const hold = currentHold<PlaceHold>(station);
  const resource = hold?.resources.find((other) => kind.test(other.kind));
  if (resource?.isAvailable) return resource;
  const place = hold ? `Place ${hold.place}` : `Station ${station.name} holds no place, and so`;
  const problem = resource ? `has its ${what} unplugged` : `has no ${what}. ${advice}`;
  throw new Failure('STATION_UNREACHABLE', `${place} ${problem}.`);
}
