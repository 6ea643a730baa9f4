// The program that holds one station between calls and across processes: its emulator or host program,
// its debug connection and its console. It ends by itself once the station is unleased and idle.

import { rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { steadyNow } from '../../system/clock';
import { Failure } from '../../system/failure';
import { frame, nextMessage, onMessages, toLoggedFailure } from '../../system/helper-process';
import { thisHolder } from '../../system/holder';
import { listenLocally } from '../../system/local-socket';
import { type Lock, tryLock } from '../../system/lock';
import { writeRecord } from '../../system/records';
import { currentHold } from '../booking-record';
import { HeldStation } from '../control/held-station';
import { OPERATIONS, type Operations } from '../control/operations';
import { Watch } from '../control/watch';
import { currentLease, isBusy, ownerHasDied, storedLease } from '../lease';
import type { Call } from '../parts/parts';
import { stateDirOf, stationPath } from '../station';
import { HeadStart } from './head-start';
import {
  answerOf,
  checkTurn,
  type Forecast,
  type KeeperAssignment,
  type KeeperRecord,
  keeperFile,
  keeperLog,
  type Request,
  readKeeperRecord,
  type WatchCall,
} from './wire';

const TICK_MS = 200;
/** How long to stay for the next call when nothing would be lost by leaving. */
const LINGER_MS = 1000;
/** How long a cancelled operation gets to let the target run again. */
const WIND_DOWN_MS = 1000;

class Keeper {
  private readonly server = createServer((socket) => this.serve(socket));
  private readonly calls = new Set<AbortController>();
  private activeAt = steadyNow();
  private isEnding = false;
  private mark: string | undefined;

  constructor(private readonly held: HeldStation) {}

  async start({ station, setup, ticket }: KeeperAssignment): Promise<string> {
    const socket = await listenLocally(this.server);
    try {
      const holder = thisHolder(stateDirOf(station));
      const record: KeeperRecord = { process: holder, socket, folder: station.folder, setup };
      // Whoever has passed the caller may have started a keeper too.
      writeRecord(keeperFile(station), record, { durable: false, via: ticket });
      this.mark = holder.mark;
    } catch (error) {
      this.server.close();
      checkTurn(ticket);
      throw error;
    }
    setInterval(() => this.tick(), TICK_MS);
    for (const event of ['SIGTERM', 'SIGINT']) process.on(event, () => this.end());
    process.on('uncaughtException', (error) => {
      toLoggedFailure(error, keeperLog(this.held.station));
      void this.end();
    });
    // The console is captured from the first contact on.
    if (!this.held.parts.console?.needsProbe)
      void this.held.consoleTrouble({ signal: new AbortController().signal, env: process.env });
    return socket;
  }

  private async serve(socket: Socket): Promise<void> {
    // Whoever has removed the record connects, so as not to wait for the next tick.
    if (!this.isRegistered) void this.end();
    const call = new AbortController();
    socket.on('close', () => call.abort(new Failure('CANCELLED', 'The call was cancelled.')));
    this.calls.add(call);
    const request = await nextMessage<Request>(socket);
    if (request && !this.isEnding) {
      const { held } = this;
      // A cancelled operation may still be winding down when the next caller has the turn.
      const answer = await held.turns.takeAnew(() =>
        answerOf(held.station, () => this.perform(request, call.signal)),
      );
      if ('result' in answer && answer.result instanceof Watch) await this.serveWatch(socket, answer.result);
      else socket.end(frame(answer));
    }
    this.calls.delete(call);
    this.activeAt = steadyNow();
  }

  /** The connection stays open, and each further line calls one of the watch's methods. */
  private async serveWatch(socket: Socket, watch: Watch): Promise<void> {
    onMessages<WatchCall>(socket, async ({ method, args }) => {
      const work = (): Promise<unknown> => Reflect.apply(watch[method], watch, args);
      socket.write(frame(await answerOf(this.held.station, work)));
    });
    socket.write(frame({ result: null }));
    if (!socket.closed) await new Promise((resolve) => socket.on('close', resolve));
  }

  private perform({ operation, args, env, ticket }: Request, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    checkTurn(ticket);
    const run = OPERATIONS[operation as keyof Operations] as (
      held: HeldStation,
      args: unknown,
      call: Call,
    ) => Promise<unknown>;
    const hold = this.held.parts.pool && currentHold(this.held.station);
    return run(this.held, args, { signal, env: { ...env, ...hold?.env } });
  }

  private get isRegistered(): boolean {
    return readKeeperRecord(this.held.station)?.process.mark === this.mark;
  }

  private isWanted(): boolean {
    const { station, inUse } = this.held;
    try {
      const lease = storedLease(station);
      if (lease && ownerHasDied(station, lease)) return false;
      if (isBusy(station) || (inUse && currentLease(station))) this.activeAt = steadyNow();
    } catch {
      // A damaged lease holds nothing.
    }
    const patienceMs = inUse ? station.idleTimeoutS * 1000 : LINGER_MS;
    return this.calls.size > 0 || steadyNow() - this.activeAt < patienceMs;
  }

  private tick(): void {
    if (this.isEnding) return;
    // Nobody can find us once the record is gone, perhaps with the whole project.
    if (!this.isRegistered) void this.end();
    else if (!this.isWanted()) this.leave();
  }

  /** With the turn, so that no caller meets a keeper that is half gone. */
  private leave(): void {
    try {
      const turn = tryLock(stationPath(this.held.station, 'turn'), { overtakes: true });
      if (turn) void this.end(turn);
    } catch {
      // The state folder cannot be written, so no caller can take the turn either.
      void this.end();
    }
  }

  private async end(turn?: Lock): Promise<void> {
    if (this.isEnding) return;
    this.isEnding = true;
    try {
      this.server.close();
      for (const call of this.calls) call.abort();
      await Promise.race([this.held.turns.takeAnew(async () => {}), sleep(WIND_DOWN_MS)]);
      await this.held.close();
      if (this.isRegistered) rmSync(keeperFile(this.held.station));
      turn?.release();
    } finally {
      process.exit(0);
    }
  }
}

async function main(): Promise<void> {
  let headStart: HeadStart | undefined;
  const assignment = await new Promise<KeeperAssignment | undefined>((resolve) => {
    onMessages<Forecast | KeeperAssignment>(process.stdin, (message) => {
      if ('likely' in message) headStart ??= new HeadStart(message.likely);
      else resolve(message);
    });
    process.stdin.on('close', () => resolve(undefined));
  });
  const parts = await headStart?.partsFor(assignment?.station);
  if (!assignment) return;
  const answer = await answerOf(assignment.station, async () =>
    new Keeper(new HeldStation(assignment.station, parts)).start(assignment),
  );
  if (!('result' in answer)) await parts?.simulator?.close?.();
  process.stdout.on('error', () => {}).write(frame(answer));
}

void main();
