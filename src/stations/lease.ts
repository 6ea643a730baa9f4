import { type ClockSetting, clockSetting, clockStepSince } from '../system/clock';
import { Failure } from '../system/failure';
import { type Holder, holderLives } from '../system/holder';
import { liveMarks } from '../system/marks';
import { readRecord } from '../system/records';
import type { Caller } from '../tool/context';
import { provenName } from '../tool/proven-name';
import { type Station, stateDirOf, stationPath } from './station';

/** Who is asking. */
export interface Requester {
  caller: Caller;
  sessionId: string | undefined;
}

/** The stored record, `lease.json`. */
export interface Lease {
  /** Tells this lease from a later one of the same holder. */
  id: string;
  session_id: string;
  caller: string;
  remote: boolean;
  timeout_s: number;
  expires_at: string;
  /** The lease lasts exactly as long as this process. */
  owner?: Holder;
  /** How the clock was set when `expires_at` was written. Release 0.1 did not store it. */
  clock?: ClockSetting;
}

export const leaseFile = (station: Station): string => stationPath(station, 'lease.json');
export const busyFolder = (station: Station): string => stationPath(station, 'busy');
export const queueFolder = (station: Station): string => stationPath(station, 'queue');

/** The record, whether or not it still holds. */
export function storedLease(station: Station): Lease | undefined {
  return readRecord<Lease>(
    leaseFile(station),
    ({ id, session_id, caller, timeout_s, expires_at, owner }) =>
      [id, session_id, caller].every((field) => typeof field === 'string') &&
      Number(timeout_s) > 0 &&
      Number(timeout_s) < 1e9 &&
      Date.parse(String(expires_at)) > 0 &&
      (owner === undefined || Number.isInteger(owner?.pid)),
  );
}

/** The work of a process that is stopped does not count. */
export const isBusy = (station: Station, leaseId = ''): boolean =>
  liveMarks(busyFolder(station), leaseId).length > 0;

export const renewed = (lease: Lease): Lease => ({
  ...lease,
  expires_at: new Date(Date.now() + lease.timeout_s * 1000).toISOString(),
  clock: clockSetting(),
});

export const ownerHasDied = (station: Station, { owner }: Lease): boolean =>
  owner !== undefined && !holderLives(stateDirOf(station), owner);

/** The lease that holds now. Changes nothing. */
export function currentLease(station: Station): Lease | undefined {
  const lease = storedLease(station);
  if (!lease) return undefined;
  if (lease.owner) return ownerHasDied(station, lease) ? undefined : renewed(lease);
  const end = Date.parse(lease.expires_at) + clockStepSince(lease.clock);
  if (end > Date.now()) return { ...lease, expires_at: new Date(end).toISOString() };
  if (isBusy(station, lease.id)) return renewed(lease);
  // An operation may have renewed it and ended between the two looks.
  const latest = storedLease(station);
  return latest?.expires_at === lease.expires_at ? undefined : latest;
}

const isCallerOf = (lease: Lease, caller: Caller): boolean =>
  provenName(caller) === provenName({ name: lease.caller, remote: lease.remote });

export const holds = ({ caller, sessionId }: Requester, lease: Lease): boolean =>
  lease.session_id === sessionId && isCallerOf(lease, caller);

export const mayBeOwn = (lease: Lease, caller: Caller): boolean => !lease.owner && isCallerOf(lease, caller);

export function lockedBy(station: Station, lease: Lease, requester: Requester, advice: string): Failure {
  const { session_id, caller, expires_at, owner } = lease;
  const until = owner ? 'its run ends' : expires_at;
  const hint = mayBeOwn(lease, requester.caller) ? 'If that lease is yours, pass its session_id. ' : '';
  return new Failure(
    'STATION_LOCKED',
    `Station ${station.name} is leased by "${session_id}" (${caller}) until ${until}. ${hint}${advice}`,
    { locked_by: session_id, expires_at },
  );
}
