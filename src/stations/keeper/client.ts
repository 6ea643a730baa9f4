import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { currentBuildHash } from '../../system/build-hash';
import { waitUntil } from '../../system/clock';
import { digest } from '../../system/digest';
import { errorMessage, Failure } from '../../system/failure';
import { frame, nextMessage, onMessages } from '../../system/helper-process';
import { killHolder, stateOfHolder } from '../../system/holder';
import { isLocalSocket } from '../../system/local-socket';
import type { HolderState } from '../../system/presence';
import { hasDied, isAlive } from '../../system/process-identity';
import type { OperationArguments, OperationResult, Operations } from '../control/operations';
import { type Station, stateDirOf } from '../station';
import { takeKeeperProcess } from './spawn';
import {
  checkTurn,
  type KeeperAnswer,
  type KeeperAssignment,
  type KeeperRecord,
  keeperFile,
  type Request,
  readKeeperRecord,
  resultOf,
  type WatchCall,
} from './wire';

// Whoever calls these has the station's turn, so no two of them start or stop its keeper at once.

export type Ask = <Name extends Exclude<keyof Operations, 'watch'>>(
  operation: Name,
  args: OperationArguments<Name>,
) => Promise<OperationResult<Name>>;

/** How long a keeper gets to close what it holds, and then its watchdogs to end its programs. */
const END_MS = 3000;
/** A keeper may seem stopped for a moment after the machine wakes. */
const STOPPED_MS = 2000;

const stateOfKeeper = (station: Station, record: KeeperRecord): HolderState =>
  stateOfHolder(stateDirOf(station), record.process);

/**
 * Ends the keeper with its emulator or program, and closes its connections. A keeper ends when its record is
 * gone, which reaches it in any container, and does not reach the original's from a copy of the project.
 */
export async function stopKeeper(station: Station): Promise<void> {
  const record = readKeeperRecord(station);
  if (!record) return;
  const state = (): HolderState => stateOfKeeper(station, record);
  rmSync(keeperFile(station), { force: true });
  if (state() === 'active') (await dialKeeper(record.socket).catch(() => undefined))?.destroy();
  await waitUntil(() => state() !== 'active', END_MS);
  if (record.folder === station.folder) {
    killHolder(stateDirOf(station), record.process);
    // The kernel frees a process's lock a moment before the process has ended.
    await waitUntil(() => state() === 'gone' && !isAlive(record.process), END_MS);
  }
  if (hasDied(record.process) && isLocalSocket(record.socket)) rmSync(record.socket, { force: true });
}

async function startKeeper(assignment: KeeperAssignment): Promise<string> {
  const keeper = takeKeeperProcess();
  keeper.stdin.end(frame(assignment));
  const answer = await nextMessage<KeeperAnswer>(keeper.stdout);
  keeper.stdout.destroy();
  return String(resultOf(assignment.station, answer));
}

async function dialKeeper(address: string): Promise<Socket> {
  const socket = connect(address);
  await once(socket, 'connect');
  return socket;
}

async function reachKeeper(station: Station, ticket: string): Promise<Socket> {
  const setup = digest(JSON.stringify([currentBuildHash(), station]));
  const record = readKeeperRecord(station);
  if (record?.setup === setup) {
    await waitUntil(() => stateOfKeeper(station, record) !== 'stopped', STOPPED_MS);
    const socket =
      stateOfKeeper(station, record) === 'active' && (await dialKeeper(record.socket).catch(() => undefined));
    if (socket) return socket;
  }
  checkTurn(ticket);
  await stopKeeper(station);
  return dialKeeper(await startKeeper({ station, setup, ticket })).catch((error) => {
    throw new Failure(
      'STATION_ERROR',
      `Station ${station.name} did not start (${errorMessage(error)}). Try again.`,
    );
  });
}

/** A connection to a station's keeper, which answers each message before it is sent the next. */
export class KeeperLine {
  private deliver = (_answer: KeeperAnswer | undefined): void => {};

  private constructor(
    private readonly station: Station,
    private readonly socket: Socket,
    private readonly signal: AbortSignal,
  ) {
    onMessages<KeeperAnswer>(socket, (answer) => this.deliver(answer));
    socket.on('close', () => this.deliver(undefined));
    signal.addEventListener('abort', this.close);
  }

  /** Gives the line with the answer to its first request. The caller closes it. */
  static async open(
    station: Station,
    request: Omit<Request, 'env'>,
    signal: AbortSignal,
  ): Promise<{ line: KeeperLine; result: unknown }> {
    const line = new KeeperLine(station, await reachKeeper(station, request.ticket), signal);
    try {
      return { line, result: await line.ask({ ...request, env: process.env }) };
    } catch (error) {
      line.close();
      throw error;
    }
  }

  async ask(message: Request | WatchCall): Promise<unknown> {
    const { socket, signal } = this;
    signal.throwIfAborted();
    const answer = await new Promise<KeeperAnswer | undefined>((resolve) => {
      this.deliver = resolve;
      if (socket.destroyed) resolve(undefined);
      else socket.write(frame(message));
    });
    signal.throwIfAborted();
    return resultOf(this.station, answer);
  }

  readonly close = (): void => {
    this.signal.removeEventListener('abort', this.close);
    this.socket.destroy();
  };
}
