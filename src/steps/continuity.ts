// Judges restarts, and gaps in the console. Whether one is allowed depends on the step at which it comes.
import type { Heard } from './listener';
import type { RunRecord } from './record';

export class Continuity {
  bootedAt = 0;
  /** The kind of boot that a step is waiting for, so that it is no failure. */
  awaitedBoot: 'restart' | 'reset' | undefined;
  /** A loss of the console that no restart has explained. */
  openGap: RunRecord['gap'];
  /** How many characters have been taken since restarts were forbidden. Undefined while they are allowed. */
  private sinceBan: number | undefined;

  constructor(
    private readonly record: RunRecord,
    allowsRestarts: boolean | undefined,
  ) {
    this.sinceBan = allowsRestarts ? undefined : Infinity;
  }

  get forbidsRestarts(): boolean {
    return this.sinceBan !== undefined;
  }

  forbidRestarts(): void {
    this.sinceBan ??= 0;
  }

  /** For characters that are going to be taken again. */
  putBack(count: number): void {
    if (this.sinceBan) this.sinceBan -= count;
  }

  /** `isConsoleUsed` says whether anything was printed or typed since the last boot. */
  judge(heard: Heard, isConsoleUsed: boolean): void {
    const { record } = this;
    if (heard.kind === 'restart' || heard.kind === 'reset')
      [this.bootedAt, this.openGap] = [heard.at, undefined];
    // A USB console goes away at each restart, before the firmware has said anything.
    if (heard.kind === 'gap' && !this.awaitedBoot && isConsoleUsed) this.openGap = heard.failure;
    if (this.sinceBan === undefined || heard.kind === this.awaitedBoot) return;
    if (heard.kind === 'reset') record.hasRestarted = true;
    if (heard.kind === 'text') this.sinceBan += heard.text.length;
    // A banner that began before the ban belongs to the boot that met the steps.
    if (heard.kind === 'restart' && heard.banner.length <= this.sinceBan) record.hasRestarted = true;
    if (heard.kind === 'gap') record.gap ??= this.openGap;
  }
}
