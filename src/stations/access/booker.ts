// The program that holds a pool's place for one lease. It outlives its caller, so that it can give
// the place back however the lease ends: by release, by expiry, or with the death of a run.
import { setTimeout as sleep } from 'node:timers/promises';
import { steadyNow } from '../../system/clock';
import {
  type FailureMessage,
  frame,
  nextMessage,
  toLoggedFailure,
  toMessage,
} from '../../system/helper-process';
import { thisHolder } from '../../system/holder';
import { withLock } from '../../system/lock';
import { type Booking, readBooking, saveBooking } from '../booking-record';
import { poolOf } from '../capabilities';
import { consoleEnd } from '../console/log';
import { stopKeeper } from '../keeper/client';
import { keeperLog } from '../keeper/wire';
import { currentLease } from '../lease';
import { type Station, stateDirOf } from '../station';
import { updateTargetRecord } from '../target-record';
import { bookingLock, endAbandonedBooking, endBooking, sweepBooking } from './booking';

/** The caller closes the booker's input once it has stored this lease, or no longer wants to. */
export interface BookingOrder {
  station: Station;
  leaseId: string;
}

export type BookingNews = { kind: 'held' } | { kind: 'queued' | 'failed'; failure: FailureMessage };

const TICK_MS = 50;
/** A caller that is stopped must not keep a place from the lab. */
const PICK_UP_MS = 10_000;
const RETRY_MS = 2000;
const RETRIES = 1800;

const tell = (news: BookingNews): void => void process.stdout.write(frame(news));

class Booker {
  private readonly stop = new AbortController();
  private heldAt = Infinity;

  constructor(private readonly order: BookingOrder) {}

  async run(): Promise<void> {
    const { station, leaseId } = this.order;
    const { signal } = this.stop;
    const timer = setInterval(() => this.isWanted() || this.stop.abort(), TICK_MS);
    for (const event of ['SIGTERM', 'SIGINT']) process.on(event, () => this.stop.abort());
    await withLock(bookingLock(station), () => this.book(), { signal }).catch((error) => this.fail(error));
    clearInterval(timer);
    process.stdout.end();
    const isOwed = (booking = readBooking(station)): unknown => booking?.lease_id === leaseId && booking.hold;
    for (let tries = 0; tries < RETRIES && isOwed(); tries++) {
      await sleep(RETRY_MS);
      await sweepBooking(station);
    }
  }

  private isWanted(): boolean {
    if (!process.stdin.readableEnded && steadyNow() - this.heldAt < PICK_UP_MS) return true;
    try {
      return currentLease(this.order.station)?.id === this.order.leaseId;
    } catch {
      // A damaged lease holds nothing.
      return false;
    }
  }

  private fail(error: unknown): FailureMessage {
    const failure = toMessage(toLoggedFailure(error, keeperLog(this.order.station)));
    tell({ kind: 'failed', failure });
    return failure;
  }

  private async book(): Promise<void> {
    const { station, leaseId } = this.order;
    await endAbandonedBooking(station);
    await stopKeeper(station);
    // The next place may be another board, or have been flashed by someone else since.
    const unknown = { image: undefined, images: undefined, halted: false };
    updateTargetRecord(station, { ...unknown, boot_cursor: consoleEnd(station) });
    const holder = thisHolder(stateDirOf(station));
    const booking: Booking = { lease_id: leaseId, state: 'queued', process: holder, folder: station.folder };
    const save = (change: Partial<Booking>): void => saveBooking(station, Object.assign(booking, change));
    try {
      await poolOf(station)?.hold(
        {
          save: (hold) => save({ hold }),
          onQueued: (refusal) => tell({ kind: 'queued', failure: toMessage(refusal) }),
          onHeld: () => {
            save({ state: 'held' });
            this.heldAt = steadyNow();
            tell({ kind: 'held' });
          },
        },
        this.stop.signal,
      );
    } catch (error) {
      const failure = this.fail(error);
      if (booking.state === 'held') booking.loss = failure;
    }
    // What cannot be given back now stays in the record, and is tried again.
    await endBooking(station, booking).catch(() => {});
  }
}

async function main(): Promise<void> {
  process.stdout.on('error', () => {});
  const order = await nextMessage<BookingOrder>(process.stdin);
  if (order) await new Booker(order).run();
}

void main().finally(() => process.exit(0));
