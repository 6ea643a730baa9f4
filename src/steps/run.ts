// A run as a step sees it: it takes what the firmware does piece by piece, in order, up to a time.
import { textOfRaw } from '../formats/console/terminal';
import { toMicrosecond, toSeconds } from '../formats/text/duration';
import { Continuity } from './continuity';
import { Inbox } from './inbox';
import { type Heard, type HeardOutput, type Input, Listener, type Rules } from './listener';
import type { Miss, RunRecord } from './record';
import type { StationLink, Stimulus } from './station-link';
import type { Limits, Step } from './step';
import { Typist } from './typist';

/** A crash report is whole once the console has been silent this long. */
const REPORT_PAUSE_MS = 200;
/** How long firmware may take from the first words of a crash report to its end. */
export const REPORT_MS = 1000;
/** How long firmware gets to react to an action, before an output that has not changed is believed. */
const REACTION_MS = 200;
const SEEN_LENGTH = 200;
/** When a wait first asks whether it can still end well. It waits twice as long for each further asking. */
const FIRST_DOUBT_MS = 500;
/** How long the firmware's last words may be on their way. */
const LAST_WORDS_MS = 100;

/** Thrown through a step when the run cannot go on. The record says why. */
export class Stopped extends Error {}

/** Gets each thing that is heard, and undefined once at the start. It says whether the wait is over. */
export type WaitCondition = (heard: Heard | undefined) => boolean;

/** For a wait that only its time limit ends. */
export const never: WaitCondition = () => false;

export interface RunRules extends Rules {
  /** The limit of a step that has none of its own. */
  timeoutMs: number;
  /** Whether that limit counts from the run's start, and not from each step's. */
  hasOneLimit?: boolean;
  /** Until a step calls `forbidRestarts`. */
  allowsRestarts?: boolean;
}

/** Letting go of a button only ends its press. */
const isStimulus = (heard: Heard | undefined): boolean =>
  heard?.kind === 'applied' && !('inputs' in heard.stimulus && heard.stimulus.isRelease);

const isAction = (heard: Heard): boolean =>
  isStimulus(heard) || ['sent', 'reset', 'restart', 'entry'].includes(heard.kind);

export class Run {
  readonly listener: Listener;
  readonly inbox: Inbox;
  readonly record: RunRecord;
  readonly typist = new Typist();
  /** The time up to which the run has been followed. The station may be further on. */
  now = 0;
  /** When the step before was met. */
  startedAt = 0;
  /** The end of what was printed since then. */
  seen = '';
  /** Whether the step before was met by something that the firmware did. */
  followsLook = false;
  /** When the last action or boot was over, which after a press is later than `now`. */
  actedAt = 0;
  followsPress = false;
  /** Whether the firmware has been heard to react to that action. */
  hasReacted = false;
  /** The next step's hook, until this step acts. */
  beforeAction: Step['beforeAction'];
  private readonly continuity: Continuity;
  private isIdleForGood = false;
  /** What the listener has heard, and no step has taken yet. */
  private readonly untaken: Heard[] = [];

  constructor(
    readonly link: StationLink,
    readonly rules: RunRules,
  ) {
    this.listener = new Listener(rules);
    this.inbox = new Inbox(link, this.listener);
    this.record = this.listener.record;
    this.continuity = new Continuity(this.record, rules.allowsRestarts);
  }

  /** Whether the firmware has come to an end, or is out of sight. */
  get isOver(): boolean {
    const { crash, exit, lost, hasStalled } = this.record;
    return Boolean(crash ?? exit ?? lost ?? hasStalled);
  }

  /** Whether no further step can be met. */
  get isSpoilt(): boolean {
    const { rejected, hasRestarted, gap, miss } = this.record;
    return this.isOver || [rejected, hasRestarted, gap, miss].some((trouble) => trouble !== undefined);
  }

  /** Whether all that the station has told so far has been taken. */
  get isCaughtUp(): boolean {
    return this.untaken.length === 0 && this.inbox.isEmpty;
  }

  /** Until this time, an output may still be as it was before the last action. */
  get reactionEnd(): number {
    return this.hasReacted ? this.now : Math.max(this.now, this.actedAt + REACTION_MS);
  }

  /** What keeps the last bytes that were sent to a UART, or without one to the console. */
  senderTo(uart: string | undefined): { unanswered: string } {
    return uart === undefined ? this.typist : this.listener.uart(uart);
  }

  forbidRestarts(): void {
    this.continuity.forbidRestarts();
    if (!this.listener.line.includes('***')) this.listener.boots.assumeBanner();
  }

  /** Follows the run until `isMet`, or says that the time `limit` came first. Whatever spoils the run stops the step. */
  async until(isMet: WaitCondition, limit: number): Promise<boolean> {
    for (let heard: Heard | undefined; !isMet(heard); ) {
      heard = this.isSpoilt ? undefined : await this.take(limit);
      if (!heard && this.isSpoilt) throw new Stopped();
      if (!heard) return false;
    }
    return true;
  }

  /** Like `until`, for something that the firmware must print. It gives up once the firmware can never run again. */
  async untilPrinted(isMet: WaitCondition, limit: number): Promise<boolean> {
    for (let patience = FIRST_DOUBT_MS; this.now + patience < limit; patience *= 2) {
      if (await this.until(isMet, this.now + patience)) return true;
      if (!this.typist.isDone || !(await this.link.isIdleForGood())) continue;
      await this.inbox.fetch(0);
      if (await this.until(isMet, Math.min(limit, this.inbox.toldUntil + LAST_WORDS_MS))) return true;
      this.isIdleForGood = this.now < limit;
      return false;
    }
    return this.until(isMet, limit);
  }

  /** Like `until`, but it stops nothing: it gives false also when the firmware has come to an end. */
  async watch(isDone: WaitCondition, limit: number): Promise<boolean> {
    for (let heard: Heard | undefined; !isDone(heard); ) {
      heard = await this.take(limit);
      if (!heard) return false;
    }
    return true;
  }

  /** Like `until`, for the firmware's own restart or for bringup's reset, which would otherwise spoil the run. */
  async untilBoot(kind: 'restart' | 'reset', limit: number): Promise<boolean> {
    const isBoot: WaitCondition = (heard) => {
      // The banner belongs to the new boot, and so to the next step.
      for (const text of heard?.kind === 'restart' ? heard.banner.split(/(?=\n)/).reverse() : [])
        this.putBack({ kind: 'text', text, raw: text, at: this.now, end: 0 }, text.length);
      return heard?.kind === kind;
    };
    this.continuity.awaitedBoot = kind;
    return this.until(isBoot, limit).finally(() => {
      this.continuity.awaitedBoot = undefined;
    });
  }

  /** The time by which a step with these limits must be met. */
  deadline({ within }: Limits): number {
    const { timeoutMs, hasOneLimit } = this.rules;
    return within === undefined && hasOneLimit
      ? timeoutMs
      : toMicrosecond(this.startedAt + (within ?? timeoutMs));
  }

  /** That limit in words, such as `in 1.5 s`. */
  inTime({ within }: Limits): string {
    if (this.isIdleForGood) return 'before the firmware stopped for good';
    return `in ${toSeconds(within ?? this.rules.timeoutMs)} s`;
  }

  /** For a step that has just been met. `event` says what happened, such as `"ready" appeared`. */
  checkNotEarly({ notBefore = 0 }: Limits, event: string): void {
    const after = toMicrosecond(this.now - this.startedAt);
    if (after >= notBefore) return;
    const problem = `${event} after ${toSeconds(after)} s, and not_before is ${toSeconds(notBefore)} s.`;
    throw this.miss({ verdict: 'failed', problem });
  }

  /** For a step to throw. */
  miss(miss: Miss): Stopped {
    const { history, cursor, spokeAt } = this.listener;
    const [waitedS, quietS] = [toSeconds(this.now - this.startedAt), toSeconds(this.now - spokeAt)];
    this.record.miss = miss;
    if (miss.verdict === 'timeout')
      this.record.wait = { console: history, cursor, awaited: miss.awaited, waitedS, quietS };
    return new Stopped();
  }

  /** Leaves the last `count` characters of a text for the next step. */
  putBack(heard: HeardOutput, count: number): void {
    if (count === 0) return;
    this.untaken.unshift({ ...heard, text: heard.text.slice(-count), raw: heard.raw.slice(-count) });
    if (heard.kind === 'text') this.continuity.putBack(count);
  }

  /** Lets the station's time pass until `time`, and leaves what happens meanwhile in the inbox. Gives the time reached. */
  async pause(time: number): Promise<number> {
    while (this.inbox.toldUntil < time) await this.inbox.fetch(time, true);
    return this.inbox.toldUntil;
  }

  /** Returns at the place where the stimulus took effect, so that nothing before it meets a later step. */
  async apply(stimulus: Stimulus): Promise<void> {
    if (this.isSpoilt) throw new Stopped();
    await this.announceAction();
    await this.link.apply(stimulus);
    await this.until(isStimulus, Infinity);
    // A station's command takes a while.
    this.actedAt = Math.max(this.actedAt, this.inbox.toldUntil);
  }

  /** Pauses until the firmware shows that it has started up, by printing, or until it has run for `ms`. */
  async awaitStart(ms: number): Promise<void> {
    const { typist } = this;
    const limit = this.continuity.bootedAt + ms;
    const hasPrinted = (): boolean => this.inbox.waiting.some(({ kind }) => kind === 'text');
    while (!typist.hasSpoken && !typist.last && !hasPrinted() && this.inbox.toldUntil < limit)
      await this.inbox.fetch(limit);
  }

  /** Has the station take its last look, and judges all that happened up to that. */
  async finish(onHeard?: (heard: Heard) => void): Promise<void> {
    const { listener, record, untaken } = this;
    await this.link.finish();
    for (let heard: Heard | undefined; heard?.kind !== 'end'; ) {
      const input = untaken.length === 0 ? await this.inbox.take(Infinity) : undefined;
      if (input) untaken.push(...this.hear(input));
      heard = untaken.shift();
      if (!heard) continue;
      this.now = Math.max(this.now, heard.at);
      this.judge(heard);
      onHeard?.(heard);
      // Silence proves nothing if the console is gone.
      if (heard.kind === 'gap' && (record.miss || this.continuity.forbidsRestarts))
        record.gap ??= heard.failure;
    }
    if (this.rules.reject.length > 0) record.gap ??= this.continuity.openGap;
    if (listener.showsCrash || listener.showsFinding) listener.blameReport();
  }

  /** Reads the rest of a crash report, or the line that takes it back. The steps get those lines later. */
  async hearOutReport(): Promise<void> {
    const { listener, record } = this;
    const limit = this.now + REPORT_MS;
    for (let spokeAt = this.now; !record.exit && !record.lost && (listener.showsCrash || record.crash); ) {
      const input = await this.inbox.take(Math.min(limit, spokeAt + REPORT_PAUSE_MS));
      if (!input) break;
      this.untaken.push(...this.hear(input));
      spokeAt = input.at;
    }
    if (listener.showsCrash) listener.blameReport();
  }

  /** Undefined at the `limit`, and once the firmware has come to an end. It types what is due on the way. */
  private async take(limit: number): Promise<Heard | undefined> {
    const { typist } = this;
    while (this.untaken.length === 0) {
      if (this.isOver) return undefined;
      const typesAt = this.isSpoilt ? Infinity : Math.max(this.now, typist.dueAt);
      const input = await this.inbox.take(Math.min(limit, typesAt));
      this.now = Math.max(this.now, input?.at ?? Math.min(limit, typesAt));
      if (input) {
        this.untaken.push(...this.hear(input));
        if (input.kind === 'text' && input.text === '\n' && this.listener.showsCrash)
          await this.hearOutReport();
      } else if (typesAt <= limit) {
        await this.announceAction();
        await this.link.send(typist.take());
      } else return undefined;
    }
    const heard = this.untaken.shift();
    if (heard) this.judge(heard);
    return heard;
  }

  private async announceAction(): Promise<void> {
    const { beforeAction } = this;
    this.beforeAction = undefined;
    await beforeAction?.(this);
  }

  private hear(input: Input): Heard[] {
    const { listener, typist } = this;
    const heard = listener.hear(input);
    for (const each of heard) typist.hear(each);
    if (heard.some(isAction)) this.noteAction(input.at);
    if (input.kind === 'sent') listener.expectEchoes(textOfRaw(typist.unanswered));
    return heard;
  }

  private noteAction(at: number): void {
    [this.actedAt, this.hasReacted] = [Math.max(this.actedAt, at), false];
    this.listener.changedOutputs.clear();
  }

  private noteStall(at: number): void {
    const problem = `The firmware has stopped the simulated clock at ${toSeconds(at)} s: it runs on and never sleeps or waits.`;
    Object.assign(this.record, { hasStalled: true, miss: { verdict: 'timeout', problem } });
  }

  private judge(heard: Heard): void {
    if (heard.kind === 'text') this.seen = (this.seen + heard.text).slice(-SEEN_LENGTH);
    if (heard.kind === 'stalled') this.noteStall(heard.at);
    this.continuity.judge(heard, this.typist.hasSpoken || Boolean(this.typist.last));
  }
}
