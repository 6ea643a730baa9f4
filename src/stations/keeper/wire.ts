// Between a keeper and its callers: one JSON line each way, on a connection of its own. Closing it cancels.
import type { Readable } from 'node:stream';
import { tryParseJson } from '../../formats/json';
import { Failure, toFailure } from '../../system/failure';
import type { ProcessIdentity } from '../../system/process-identity';
import { readCache } from '../../system/records';
import { type Station, stationPath } from '../station';

/** The stored record, `keeper.json`. */
export interface KeeperRecord {
  process: ProcessIdentity;
  socket: string;
  /** A digest of the station's config and our version. A keeper with another is replaced. */
  setup: string;
}

export interface Assignment {
  station: Station;
  setup: string;
}

export interface Request {
  operation: string;
  args: unknown;
  /** The caller's, so that a command or an emulator finds what the caller would. */
  env: NodeJS.ProcessEnv;
}

export type Answer = { result: unknown } | { code: string; message: string; details: object };

export const keeperFile = (station: Station): string => stationPath(station, 'keeper.json');

export function readKeeperRecord(station: Station): KeeperRecord | undefined {
  return readCache<KeeperRecord>(
    keeperFile(station),
    (record) => Number.isInteger(record.process?.pid) && typeof record.socket === 'string',
  );
}

export const toLine = (message: Assignment | Request | Answer): string => `${JSON.stringify(message)}\n`;

/** Undefined when the stream closes before a whole line. */
export function readLine<T>(stream: Readable): Promise<T | undefined> {
  return new Promise((resolve) => {
    let text = '';
    stream.setEncoding('utf8').on('error', () => {});
    stream.on('close', () => resolve(undefined));
    stream.on('data', (chunk: string) => {
      text += chunk;
      if (chunk.endsWith('\n')) resolve(tryParseJson(text) as T | undefined);
    });
  });
}

export async function answerOf(work: () => Promise<unknown>): Promise<Answer> {
  try {
    return { result: await work() };
  } catch (error) {
    const { code, message, details } = toFailure(error);
    return { code, message, details };
  }
}

export function resultOf(station: Station, answer: Answer | undefined): unknown {
  if (!answer) {
    throw new Failure(
      'STATION_ERROR',
      `The process that holds station ${station.name} ended during the operation. Try again; a flash must be repeated.`,
    );
  }
  if ('code' in answer) throw new Failure(answer.code, answer.message, answer.details);
  return answer.result;
}
