import type { JsonObject } from '../../formats/json/value';
import { clip } from '../../formats/text/text';
import { toFailure } from '../../system/failure';
import { expectManyLocks } from '../../system/holder';
import { type Lock, withLock } from '../../system/lock';
import { type Project, statePathForWriting } from '../../system/project';
import { capabilitiesOf, poolOf, unsupported } from '../capabilities';
import { readAudit } from '../config';
import type { OperationResult } from '../control/operations';
import { type Ask, KeeperLine } from '../keeper/client';
import { TurnLost } from '../keeper/wire';
import type { Requester } from '../lease';
import type { Capability } from '../parts/parts';
import { type Station, stationPath } from '../station';
import { beginActivity } from './activity';
import { type AuditEntry, appendAudit, prepareAudit } from './audit';

/** Someone's dealings with one station. */
export interface StationCall extends Requester {
  project: Project;
  station: Station;
  signal: AbortSignal;
}

/** What an operation is handed once it has been let in. */
export interface StationAccess {
  /** Reaches the hardware, when the operations before it are done. */
  ask: Ask;
  /** Throws once the station is no longer the caller's. */
  check(): void;
  /** Goes into the audit entry. */
  details: JsonObject;
}

/** Gives a warning when the entry could not be written. */
export function record(
  { project, station, caller, sessionId }: Omit<StationCall, 'signal'>,
  entry: Pick<AuditEntry, 'operation' | 'result' | 'details'>,
  since: number,
): string | undefined {
  const settings = readAudit(project);
  try {
    appendAudit(settings, {
      timestamp: new Date().toISOString(),
      station: station.name,
      operation: entry.operation,
      session_id: sessionId ?? null,
      caller: caller.name,
      result: entry.result,
      duration_ms: Math.max(0, Date.now() - since),
      details: entry.details,
    });
    return undefined;
  } catch (error) {
    return `This is missing from the audit log in ${settings.folder}. ${toFailure(error).message}`;
  }
}

export function recordFailure(
  call: Omit<StationCall, 'signal'>,
  operation: string,
  error: unknown,
  since: number,
  details: JsonObject = {},
): void {
  const { code, message } = toFailure(error);
  const result = code === 'STATION_LOCKED' || code === 'FORBIDDEN' ? 'refused' : 'error';
  record(call, { operation, result, details: { ...details, code, error: clip(message, 300) } }, since);
}

/** Makes the state folder, and refuses to go on where the audit log cannot be opened. */
export function prepare(project: Project): void {
  expectManyLocks(statePathForWriting(project));
  prepareAudit(readAudit(project));
}

/** Runs `work` and writes its audit entry, however it ends. */
export async function audited<T extends object>(
  call: StationCall,
  operation: string,
  work: (details: JsonObject) => Promise<T>,
): Promise<T & { warning?: string }> {
  const since = Date.now();
  const details: JsonObject = {};
  try {
    const result = await work(details);
    const warning = record(call, { operation, result: 'success', details }, since);
    return warning ? { ...result, warning } : result;
  } catch (error) {
    recordFailure(call, operation, error, since, details);
    throw error;
  }
}

/** One operation at a time reaches a station, in order of arrival. A caller that lost its turn while stopped lines up again. */
export async function inTurn<T>(
  station: Station,
  work: (turn: Lock) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  for (;;) {
    try {
      return await withLock(stationPath(station, 'turn'), work, { signal, overtakes: true });
    } catch (error) {
      if (!(error instanceof TurnLost)) throw error;
    }
  }
}

/** The lease is checked again at the turn, since it may change hands during the wait. */
export function callKeeper(
  { station, signal }: StationCall,
  check: () => void,
  request: { operation: string; args: unknown },
): ReturnType<typeof KeeperLine.open> {
  const inItsTurn = ({ ticket }: Lock): ReturnType<typeof KeeperLine.open> => {
    check();
    return KeeperLine.open(station, { ...request, ticket }, signal).catch((error) => {
      // Losing a pool's place ends the keeper, and is the cause to name.
      if (poolOf(station)) check();
      throw error;
    });
  };
  return inTurn(station, inItsTurn, signal);
}

export function askInTurn(call: StationCall, check: () => void): Ask {
  return async (operation, args) => {
    const { line, result } = await callKeeper(call, check, { operation, args });
    line.close();
    return result as OperationResult<typeof operation>;
  };
}

/** The one door to hardware: it checks the lease, takes turns and writes the audit entry. */
export function operate<T extends object>(
  call: StationCall,
  operation: string,
  needs: Capability | undefined,
  work: (access: StationAccess) => Promise<T>,
): Promise<T> {
  const { project, station } = call;
  prepare(project);
  return audited(call, operation, async (details) => {
    const { check, end } = await beginActivity(station, call);
    try {
      if (needs && !capabilitiesOf(station).includes(needs)) throw unsupported(station, needs);
      return await work({ ask: askInTurn(call, check), check, details });
    } finally {
      await end();
    }
  });
}
