// The handler of list_stations.

import { Failure, toFailure } from '../../system/failure';
import { fitInAnswer, pageOf } from '../../tool/budget';
import type { ToolContext } from '../../tool/context';
import { currentHold } from '../booking-record';
import { capabilitiesOf, poolOf } from '../capabilities';
import { readStations } from '../config';
import { currentLease, isBusy, type Lease } from '../lease';
import type { Capability } from '../parts/parts';
import type { PoolPlace } from '../parts/pool';
import type { Station } from '../station';
import { sweepBooking } from './booking';
import { waitingFor } from './queue';

/** More than fit in a page. */
const MOST_SHOWN = 150;
const PLACES_SHOWN = 8;

export interface StationRow extends Pick<Station, 'name' | 'description' | 'driver' | 'source'> {
  board: string | null;
  capabilities: Capability[];
  locked_by: string | null;
  caller?: string;
  expires_at: string | null;
  /** Set while the lease cannot expire: a run holds it, or its holder's call is at work. */
  held_by?: 'run' | 'call';
  waiting: number;
  /** The place of a shared lab that the lease holds, and those that fit the station, free ones first. */
  place?: string;
  places?: PoolPlace[];
}

export interface StationList {
  stations: StationRow[];
  total: number;
  next_offset?: number;
  problems?: string[];
}

function heldBy(station: Station, { owner, id }: Lease): StationRow['held_by'] {
  if (owner) return 'run';
  return isBusy(station, id) ? 'call' : undefined;
}

export async function listStations(
  { offset }: { offset: number },
  context: ToolContext,
): Promise<StationList> {
  const { stations, problems } = readStations(context);
  if (problems[0] && stations.length === 0) throw problems[0];
  const leaseOf = (station: Station): Lease | undefined => {
    try {
      return currentLease(station);
    } catch (error) {
      problems.push(toFailure(error));
      return undefined;
    }
  };
  const placesOf = async (station: Station): Promise<PoolPlace[] | undefined> => {
    try {
      await sweepBooking(station);
      const places = await poolOf(station)?.places();
      return places
        ?.sort((a, b) => Number(a.holder !== null) - Number(b.holder !== null))
        .slice(0, PLACES_SHOWN);
    } catch (error) {
      const { code, message } = toFailure(error);
      problems.push(new Failure(code, `Station ${station.name}: ${message}`));
      return undefined;
    }
  };
  const shown = stations.slice(offset, offset + MOST_SHOWN);
  const placesOfEach = await Promise.all(shown.map(placesOf));
  const rows = shown.map((station, index): StationRow => {
    const [lease, places] = [leaseOf(station), placesOfEach[index]];
    return {
      name: station.name,
      description: station.description,
      driver: station.driver,
      source: station.source,
      board: station.board ?? null,
      capabilities: capabilitiesOf(station),
      locked_by: lease?.session_id ?? places?.[0]?.holder ?? null,
      caller: lease?.caller,
      expires_at: lease?.expires_at ?? null,
      held_by: lease && heldBy(station, lease),
      waiting: waitingFor(station),
      place: lease && currentHold(station)?.place,
      places,
    };
  });
  const messages = problems.map(({ message }) => message);
  const { page, ...position } = pageOf(rows, offset, stations.length, messages.length > 0 ? 0.75 : 1);
  return {
    stations: page,
    ...position,
    problems: messages.length > 0 ? fitInAnswer(messages, 0.25) : undefined,
  };
}
