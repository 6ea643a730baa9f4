import { plural } from '../../formats/text/text';
import { describeBytes, LIMITS } from '../../system/limits';
import { HTTP_LIMITS } from './limits';
import { tryLater } from './refusal';

/** Something of which a caller may hold only so much at once. */
class Allowance {
  used = 0;

  constructor(
    private readonly limit: number,
    private readonly described: string,
  ) {}

  take(amount: number): void {
    if (this.used + amount > this.limit)
      throw tryLater(429, `The limit is ${this.described} for each caller. Wait for some to end.`);
    this.used += amount;
  }

  giveBack(amount: number): void {
    this.used -= amount;
  }
}

const SLOW_MS = 5;
/** After a slow call, its caller pauses for this share of the time that it took. */
const REST = 0.25;

/** Starts one caller's calls one at a time, so that other callers wait for one and not for hundreds. */
class CallStarter {
  private readonly waiting: (() => void)[] = [];
  private isBusy = false;

  readonly take = (): Promise<void> =>
    new Promise((start) => {
      this.waiting.push(start);
      if (!this.isBusy) this.startNext();
    });

  private readonly startNext = (): void => {
    const start = this.waiting.shift();
    this.isBusy = start !== undefined;
    if (!start) return;
    let since = 0;
    setImmediate(() => {
      since = performance.now();
      start();
    });
    // This runs once the call first waits. Node accepts one connection in each round of its loop, so it needs idle rounds.
    setImmediate(() => {
      const spent = performance.now() - since;
      if (spent > SLOW_MS) setTimeout(this.startNext, spent * REST);
      else this.startNext();
    });
  };
}

const { openRequests, heldBytes, resourceReads, burstSeconds } = HTTP_LIMITS;

/** One caller's share of the server. */
export class Quota {
  readonly exchanges = new Allowance(openRequests, `${openRequests} open HTTP requests`);
  readonly bytes = new Allowance(heldBytes, `${describeBytes(heldBytes)} of unanswered requests`);
  /** Counted apart from `exchanges`, so that a cancellation still gets through at this limit. */
  readonly calls = new Allowance(LIMITS.requestsInFlight, `${LIMITS.requestsInFlight} requests in flight`);
  readonly resourceReads = new Allowance(resourceReads, `${resourceReads} resource reads at once`);
  readonly turns = new CallStarter();
  private credit = Infinity;
  private creditAt = 0;

  constructor(private readonly perSecond: number) {}

  /** A token bucket. */
  pace(requests: number, now: number): void {
    const { perSecond } = this;
    if (perSecond === 0) return;
    this.credit = Math.min(
      this.credit + ((now - this.creditAt) / 1000) * perSecond,
      perSecond * burstSeconds,
    );
    this.creditAt = now;
    if (this.credit < 1)
      throw tryLater(
        429,
        `The limit is ${plural(perSecond, 'request')} a second for each caller. Slow down.`,
      );
    // A batch may overdraw, or one larger than the bucket could never pass.
    this.credit -= requests;
  }
}
