// Decides when each line is typed. Firmware that is not listening yet would lose it.
import { LOADER_STARTS, REBOOT_NOTICE } from '../formats/console/boots';
import { looksLikePrompt } from '../formats/console/echo';
import { withPiece } from '../formats/console/terminal';
import type { Heard } from './listener';

/** A console that is silent this long has finished speaking. */
export const QUIET_MS = 200;
/** Firmware that never falls silent, or never speaks, is typed to after this long. */
export const PATIENCE_MS = 2000;
/** A gap this long is no longer one inside a line or a frame. */
const PAUSE_MS = 30;
const PROMPT_LENGTH = 200;
const SENT_LENGTH = 8192;

export interface Keys {
  /** The bytes, one character each. */
  raw: string;
  /** When they go out: after a silence; after that or a prompt; or after a short pause in the output. */
  after: 'quiet' | 'prompt' | 'pause';
}

/** What has followed the last keys that were sent in this boot. */
interface Exchange {
  /** The prompt at which they were typed, if any. */
  prompt: string | undefined;
  /** Whether a line has ended since, so that a prompt is a new one. */
  hasMovedOn: boolean;
  hasAnswer: boolean;
}

export class Typist {
  /** How many times keys have gone out. */
  sent = 0;
  /** The last bytes that went out, as long as no step has been met by what followed them. */
  unanswered = '';
  /** The end of all that has gone out. */
  sentText = '';
  last: Exchange | undefined;
  private readonly queue: Keys[] = [];
  private isSending = false;
  private turnBeganAt = 0;
  private spokeAt: number | undefined;
  /** When the last byte came, printable or not. */
  private heardAt = 0;
  private line = '';
  /** MCUboot is silent while it checks an image, and the image is not listening yet. */
  private isInBootloader = false;

  get isDone(): boolean {
    return this.queue.length === 0;
  }

  /** Whether the firmware has printed anything since it started or was last typed to. */
  get hasSpoken(): boolean {
    return this.spokeAt !== undefined;
  }

  /** Whether the prompt at which the last keys were typed has come again. */
  get isBackAtPrompt(): boolean {
    return this.last?.hasMovedOn === true && this.line === this.last.prompt;
  }

  /** When the next keys are to go out, unless more output changes that. */
  get dueAt(): number {
    const [keys] = this.queue;
    if (!keys || this.isSending || this.isInBootloader) return Infinity;
    if (keys.after !== 'quiet' && this.isBackAtPrompt) return 0;
    const pausesAt = this.heardAt + PAUSE_MS;
    if (keys.after === 'pause') return Math.min(pausesAt, this.turnBeganAt + QUIET_MS);
    // For a moment, the start of `<inf> main` or of `item #2` looks like a prompt too.
    if (keys.after === 'prompt' && looksLikePrompt(this.line) && this.last?.hasMovedOn !== false)
      return Math.min(pausesAt, this.turnBeganAt + PATIENCE_MS);
    return Math.min((this.spokeAt ?? Infinity) + QUIET_MS, this.turnBeganAt + PATIENCE_MS);
  }

  enqueue(keys: Keys, now: number): void {
    if (this.queue.push(keys) === 1) this.turnBeganAt = now;
  }

  /** The bytes to send now. The next are not due before the station has said that these went out. */
  take(): string {
    this.isSending = true;
    return this.queue[0]?.raw ?? '';
  }

  hear(heard: Heard): void {
    if (heard.kind === 'sent') {
      this.unanswered = this.queue.shift()?.raw ?? '';
      const prompt = looksLikePrompt(this.line) ? this.line : undefined;
      this.last = { prompt, hasMovedOn: false, hasAnswer: false };
      [this.isSending, this.turnBeganAt, this.spokeAt] = [false, heard.at, undefined];
      this.sentText = (this.sentText + this.unanswered).slice(-SENT_LENGTH);
      this.sent++;
    } else if (heard.kind === 'restart' || heard.kind === 'reset') {
      [this.last, this.line, this.turnBeganAt] = [undefined, '', heard.at];
      // A notice of a reboot is the old boot's last word.
      const isOwnBanner = heard.kind === 'restart' && heard.banner && !REBOOT_NOTICE.test(heard.banner);
      this.spokeAt = isOwnBanner ? heard.at : undefined;
    } else if (heard.kind === 'text') {
      this.line = withPiece(this.line, heard).slice(-PROMPT_LENGTH);
      this.heardAt = heard.at;
      if (heard.text.trim()) this.spokeAt = heard.at;
      if (this.last && heard.text.trim()) this.last.hasAnswer = true;
      if (heard.text.endsWith('\n')) this.endLine(heard.at);
    }
  }

  private endLine(at: number): void {
    if (this.last) this.last.hasMovedOn = true;
    if (LOADER_STARTS.test(this.line)) this.isInBootloader = true;
    if (this.line.includes('Jumping to')) [this.isInBootloader, this.turnBeganAt] = [false, at];
    this.line = '';
  }
}
