// Holds what a station has told, until the run gets to it.
import type { Input, Listener } from './listener';
import type { StationLink } from './station-link';

export class Inbox {
  /** The time up to which the station has told all that happened. */
  toldUntil = -1;
  /** Whether the current step only lets time pass, so that the station need not stop at each event. */
  isPassive = false;
  private inputs: Input[] = [];
  private taken = 0;

  constructor(
    private readonly link: StationLink,
    private readonly listener: Listener,
  ) {}

  get isEmpty(): boolean {
    return this.taken === this.inputs.length;
  }

  get waiting(): Input[] {
    return this.inputs.slice(this.taken);
  }

  /** The next input, unless the time `limit` comes first. */
  async take(limit: number): Promise<Input | undefined> {
    while (this.isEmpty && this.toldUntil < limit) await this.fetch(limit);
    const input = this.inputs[this.taken];
    if (!input || input.at > limit) return undefined;
    this.taken++;
    return input;
  }

  /** Asks the station for its next batch. */
  async fetch(until: number, isPassive = this.isPassive): Promise<void> {
    const { events, now } = await this.link.next(until, isPassive);
    this.inputs = this.waiting.concat(events.flatMap((event) => this.listener.inputsOf(event)));
    [this.taken, this.toldUntil] = [0, now];
  }
}
