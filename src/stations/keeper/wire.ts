// Between a keeper and its callers: one JSON line each way, on a connection of its own. Closing it cancels.
// A watch keeps its connection, and goes on with a line each way for each of its calls.

import { Failure } from '../../system/failure';
import { type FailureMessage, fromMessage, toLoggedFailure, toMessage } from '../../system/helper-process';
import type { Holder } from '../../system/holder';
import { isStillHeld } from '../../system/lock';
import { readCache } from '../../system/records';
import type { WatchLink } from '../control/watch';
import { type Station, stationPath } from '../station';

/** The stored record, `keeper.json`. */
export interface KeeperRecord {
  process: Holder;
  socket: string;
  /** The station's, as the keeper knows it. It tells a copy of the project from the original. */
  folder: string;
  /** A digest of the station's config and of this build of bringup. A keeper with another is replaced. */
  setup: string;
}

interface InTurn {
  /** The ticket of the caller's turn. It is void if the caller was stopped, and another has passed it. */
  ticket: string;
}

/** May come before the assignment. */
export interface Forecast {
  likely: Station;
}

export interface KeeperAssignment extends InTurn {
  station: Station;
  setup: string;
}

export interface Request extends InTurn {
  operation: string;
  args: unknown;
  /** The caller's, so that a command or an emulator finds what the caller would. */
  env: NodeJS.ProcessEnv;
}

export interface WatchCall {
  method: keyof WatchLink;
  args: unknown[];
}

export type KeeperAnswer = { result: unknown } | { turnLost: true } | FailureMessage;

/** Nothing was done, so the caller may ask again in a new turn. */
export class TurnLost extends Error {}

export function checkTurn(ticket: string): void {
  if (!isStillHeld(ticket)) throw new TurnLost();
}

export const keeperFile = (station: Station): string => stationPath(station, 'keeper.json');
export const keeperLog = (station: Station): string => stationPath(station, 'errors.log');

export function readKeeperRecord(station: Station): KeeperRecord | undefined {
  return readCache<KeeperRecord>(
    keeperFile(station),
    (record) => Number.isInteger(record.process?.pid) && typeof record.socket === 'string',
  );
}

export async function answerOf(station: Station, work: () => Promise<unknown>): Promise<KeeperAnswer> {
  try {
    return { result: await work() };
  } catch (error) {
    return error instanceof TurnLost
      ? { turnLost: true }
      : toMessage(toLoggedFailure(error, keeperLog(station)));
  }
}

export function resultOf(station: Station, answer: KeeperAnswer | undefined): unknown {
  if (!answer) {
    throw new Failure(
      'STATION_ERROR',
      `The process that holds station ${station.name} ended during the operation. Try again; a flash must be repeated. An unexpected error would be in ${keeperLog(station)}.`,
    );
  }
  if ('turnLost' in answer) throw new TurnLost();
  if ('code' in answer) throw fromMessage(answer);
  return answer.result;
}
