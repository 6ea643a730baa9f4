// The handlers of station_acquire and station_release.

import { statePathForWriting } from '../../system/project';
import type { ToolContext } from '../../tool/context';
import { invalidArgument } from '../../tool/validate';
import { readLocking } from '../config';
import { holds, lockedBy } from '../lease';
import { audited, prepare } from './door';
import { endLease } from './lease-change';
import { letGoOfDevice } from './let-go';
import { takeLease } from './queue';
import { type StationArguments, stationCallOf } from './station-call';

interface AcquireArguments extends StationArguments {
  session_id: string;
  timeout: number | undefined;
  wait_s: number | undefined;
}

export interface Acquired {
  station: string;
  session_id: string;
  expires_at: string;
  message?: string;
}

export function acquire(args: AcquireArguments, context: ToolContext): Promise<Acquired> {
  const call = stationCallOf(args, context);
  const { project, station } = call;
  const { defaultS, maxS } = readLocking(project);
  const timeoutS = args.timeout ?? defaultS;
  prepare(project);
  return audited(call, 'acquire', async (details) => {
    details.timeout_s = timeoutS;
    if (timeoutS > maxS)
      throw invalidArgument(
        'timeout',
        `must be at most ${maxS} (locking.max_timeout). Activity renews a lease.`,
      );
    const onWait = (): void => {
      context.leaveLane();
      context.progress({ message: `Waiting for station ${station.name}`, isWaiting: true });
    };
    const request = { ...call, sessionId: args.session_id, timeoutS, waitS: args.wait_s ?? 0, onWait };
    const { lease } = await takeLease([station], request);
    const { session_id, expires_at } = lease;
    const { isShared, leases } = context.connection;
    if (!isShared) leases.set(station.name, session_id);
    const message = isShared ? 'Pass this session_id with each call on the station.' : undefined;
    return { station: station.name, session_id, expires_at, message };
  });
}

export function release(
  args: StationArguments & { force: boolean },
  context: ToolContext,
): Promise<{ message: string; warning?: string }> {
  const call = stationCallOf(args, context);
  const { station } = call;
  statePathForWriting(call.project);
  return audited(call, 'release', async (details) => {
    const ended = await endLease(station, (lease) => {
      if (holds(call, lease) || args.force) return true;
      throw lockedBy(station, lease, call, 'force ends it whoever holds it.');
    });
    const { leases } = context.connection;
    if (leases.get(station.name) === call.sessionId) leases.delete(station.name);
    const warning = await letGoOfDevice(station);
    if (!ended) return { message: `Station ${station.name} was not leased.`, warning };
    if (holds(call, ended)) return { message: `Station ${station.name} is released.`, warning };
    Object.assign(details, { forced: true, holder: ended.session_id, holder_caller: ended.caller });
    return {
      message: `The lease of "${ended.session_id}" on station ${station.name} was ended by force.`,
      warning,
    };
  });
}
