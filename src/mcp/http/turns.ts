const SLOW_MS = 5;
/** The share of a slow call's time that is then left to others. */
const REST = 0.25;

/** Starts one caller's calls one at a time, so that other callers wait for one and not for hundreds. */
export class Turns {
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
    // This runs as soon as the call first waits. Each round of the loop accepts only one connection, hence the rest.
    setImmediate(() => {
      const spent = performance.now() - since;
      if (spent > SLOW_MS) setTimeout(this.startNext, spent * REST);
      else this.startNext();
    });
  };
}
