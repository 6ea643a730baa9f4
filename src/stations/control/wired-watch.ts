// A run on a station whose config has commands for the board's inputs and outputs.
import type { Signals } from '../../steps/signals';
import type { Batch, Stimulus } from '../../steps/station-link';
import type { Call } from '../parts/parts';
import type { HeldStation } from './held-station';
import { Watch, type WatchRequest } from './watch';

/** The pause between two readings of the outputs. */
const POLL_MS = 5;

export class WiredWatch extends Watch {
  private readonly outputs: string[];
  private readonly pressed = new Set<string>();

  constructor(held: HeldStation, request: WatchRequest, call: Call) {
    super(held, request, call);
    this.outputs = [...new Set(request.uses?.flatMap(({ outputs = [] }) => outputs))];
    call.signal.addEventListener('abort', () => void this.inTurn(() => this.letGo()).catch(() => {}));
  }

  /** Each batch ends with a reading, and reaches only to where that began. */
  override async next(until: number, isPassive = false): Promise<Batch> {
    if (this.outputs.length === 0 || this.isOver) return super.next(until);
    const earlier = await super.next(Math.min(until, this.now + (isPassive ? 4 : 1) * POLL_MS));
    const values: Signals = {};
    const note = this.held.stamp({ kind: 'outputs', values, isPolled: true });
    const { now } = this;
    const place = this.notes.length;
    await Promise.all(
      this.outputs.map(async (name) =>
        Object.assign(values, { [name]: await this.held.parts.outputs?.read(name, this.call) }),
      ),
    );
    this.notes.splice(place, 0, note);
    const later = await super.next(0);
    return { events: [...earlier.events, ...later.events], now: Math.min(later.now, now - POLL_MS) };
  }

  override apply(stimulus: Stimulus): Promise<void> {
    if (!('inputs' in stimulus)) return super.apply(stimulus);
    return this.inTurn(async () => {
      await this.held.drain();
      this.add({ kind: 'applied', stimulus });
      for (const [name, value] of Object.entries(stimulus.inputs)) {
        if (stimulus.isPress) this.pressed.add(name);
        await this.held.parts.inputs?.write(name, value, this.call);
        if (stimulus.isRelease) this.pressed.delete(name);
      }
    });
  }

  /** A run that is cancelled must not leave a button held down. */
  private async letGo(): Promise<void> {
    const call = { env: this.call.env, signal: new AbortController().signal };
    for (const name of this.pressed) await this.held.parts.inputs?.write(name, 0, call);
  }
}
