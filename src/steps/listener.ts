// Reads a station's events in order. It notes what holds for a whole run, and passes the rest on to the steps.
import { Boots, bootMarkIn } from '../formats/console/boots';
import { CrashReader, type CrashReport, REPORT_START } from '../formats/console/crash-reader';
import { Echoes } from '../formats/console/echo';
import { isFoundBySanitizing } from '../formats/console/fault-cause';
import { type Piece, Terminal, textOfRaw, withPiece } from '../formats/console/terminal';
import { toSeconds } from '../formats/text/duration';
import { clip, lastLines } from '../formats/text/text';
import type { RunRecord } from './record';
import { describeSignals, type Signals } from './signals';
import type { StationEvent, Stimulus } from './station-link';

const LINE_LENGTH = 8192;
const HISTORY_LENGTH = 128 * 1024;
const SIDE_HISTORY_LENGTH = 8192;
const TIMELINE_ENTRIES = 10;

/** Output without the echo of what was typed. `end` is the cursor after it, in the station's log. */
export type HeardText = Piece & { kind: 'text'; at: number; end: number };

/** Output of a UART other than the console's. */
type HeardOnUart = Piece & { kind: 'uart'; at: number; uart: string };
export type HeardOutput = HeardText | HeardOnUart;

/** Whether this is output of the UART. An undefined `uart` is the console. */
export const isOutputOf = (uart: string | undefined, heard: Heard | undefined): heard is HeardOutput =>
  uart === undefined ? heard?.kind === 'text' : heard?.kind === 'uart' && heard.uart === uart;

export type Heard =
  | HeardOutput
  /** `banner` is the output that gave it away, which has been heard already. Empty if a debugger saw it. */
  | { kind: 'restart'; at: number; banner: string }
  | Exclude<StationEvent, { kind: 'text' | 'uart' | 'fault' | 'lost' }>;

/** An event, or one piece of a text event. */
export type Input = HeardOutput | Exclude<StationEvent, { kind: 'text' | 'uart' }>;

export interface Rules {
  reject: string[];
  /** A crash that is printed before this cursor does not count. With Infinity, none does. */
  crashesFrom?: number;
  /** For tests that fault on purpose. What a sanitizer finds in them still counts. */
  toleratesFaults?: boolean;
  /** Gets each line as a person would read it, echoes included. */
  onLine?(line: string, at: number): void;
}

/** A UART other than the console's. */
class SideUart {
  /** The latest output, without echoes. */
  history = '';
  /** The last bytes that were sent to it, as long as no step has been met by what followed them. */
  unanswered = '';
  readonly terminal = new Terminal();
  readonly echoes = new Echoes();

  /** Gives the piece without any echo. */
  hear(piece: Piece): Piece {
    const heard = this.echoes.filter(piece);
    this.history = withPiece(this.history, heard).slice(-SIDE_HISTORY_LENGTH);
    return heard;
  }
}

export class Listener {
  readonly record: RunRecord = {
    metAt: [],
    boots: 1,
    stops: 0,
    captures: {},
    screenshots: [],
    timeline: [],
    watchedMs: 0,
  };
  /** The line that is still being printed. */
  line = '';
  /** The latest output, without echoes. */
  history = '';
  /** Where that ends, in the station's log. */
  cursor = 0;
  /** When it last grew. */
  spokeAt = 0;
  /** When the first words of a crash report were last printed. They may have been a quotation. */
  reportBeganAt = -Infinity;
  hasAllStops = false;
  outputs: Signals = {};
  /** Those that have changed since the last action or boot began. */
  readonly changedOutputs = new Set<string>();
  private readonly uarts = new Map<string, SideUart>();
  private readonly echoes = new Echoes();
  private readonly terminal = new Terminal();
  readonly boots = new Boots();
  private crashes = new CrashReader();
  /** As much of the latest output as a rejected text could still begin in. */
  private recent = '';
  private readonly longestReject: number;

  constructor(private readonly rules: Rules) {
    this.longestReject = Math.max(0, ...rules.reject.map(({ length }) => length));
  }

  /** An echo is a whole line, so typed text with no line end is left out. */
  expectEchoes(typed: string, echoes = this.echoes): void {
    for (const line of typed.split(/[\r\n]/).slice(0, -1)) echoes.expect(line);
  }

  uart(name: string): SideUart {
    const uart = this.uarts.get(name) ?? new SideUart();
    this.uarts.set(name, uart);
    return uart;
  }

  historyOf(uart: string | undefined): string {
    return uart === undefined ? this.history : this.uart(uart).history;
  }

  /** Cuts a text into pieces, so that a step can be met, and the next begin, in the middle of it. */
  inputsOf(event: StationEvent): Input[] {
    const { at } = event;
    if (event.kind === 'uart')
      return this.uart(event.uart)
        .terminal.read(event.raw)
        .map((piece) => ({ ...event, ...piece }));
    const isBreak = ['reset', 'entry', 'exit', 'end'].includes(event.kind);
    const pieces =
      event.kind === 'text' ? this.terminal.read(event.raw) : isBreak ? this.terminal.flush() : [];
    let end = event.kind === 'text' ? event.cursor : 0;
    const texts = pieces.map((piece): Input => {
      end += piece.raw.length;
      return { ...piece, kind: 'text', at, end };
    });
    return event.kind === 'text' ? texts : [...texts, event];
  }

  hear(input: Input): Heard[] {
    const { record } = this;
    const { at } = input;
    switch (input.kind) {
      case 'text':
        return this.hearText(input);
      case 'uart':
        return [{ ...input, ...this.uart(input.uart).hear(input) }];
      case 'applied':
        this.hearStimulus(input.stimulus);
        return [input];
      case 'outputs':
        this.hearOutputs(input.values, at);
        return [input];
      case 'entry':
        return this.boots.enter() ? [this.noteRestart(at, '')] : [input];
      case 'reset':
        this.endLastLine(at);
        if (this.showsCrash || this.showsFinding) this.blameReport();
        this.boots.begin();
        this.crashes = new CrashReader();
        this.note(at, 'reset');
        return [input];
      case 'fault':
        if (this.rules.crashesFrom !== Infinity && !this.rules.toleratesFaults) record.crash ??= {};
        this.note(at, 'fault');
        return [];
      case 'exit': {
        const restarts = this.endLastLine(at);
        record.exit = { code: input.code, signal: input.signal };
        if (input.code !== 0) this.blameReport();
        this.note(at, 'exit');
        return [...restarts, input];
      }
      case 'lost':
        record.lost ??= input.failure;
        return [];
      case 'stops':
        [record.stops, this.hasAllStops] = [input.count, !input.isActive];
        return [input];
      case 'end':
        return [...this.endLastLine(at), input];
      default:
        return [input];
    }
  }

  /** Whether the console shows a fatal error. ztest may still say, a few lines later, that it was expected. */
  get showsCrash(): boolean {
    return this.reports.some(({ isFatal }) => isFatal);
  }

  /** Whether a sanitizer has begun a report. Its frames may be long in coming, but it is never taken back. */
  get showsFinding(): boolean {
    return this.reports.some(({ cause }) => cause.kind === 'sanitizer');
  }

  /** Words that healthy firmware could print too count as a crash only if the firmware then ends or restarts. */
  blameReport(): void {
    const { reports } = this;
    const report = reports.find(({ isFatal }) => isFatal) ?? reports[0];
    if (report) this.record.crash = { cause: report.cause };
  }

  note(at: number, event: string): void {
    const { timeline } = this.record;
    if (timeline.push({ at_s: toSeconds(at), event: clip(event, 100) }) > TIMELINE_ENTRIES) timeline.shift();
  }

  private get reports(): CrashReport[] {
    const all = this.crashes.reports();
    return this.rules.toleratesFaults ? all.filter(({ cause }) => isFoundBySanitizing(cause)) : all;
  }

  private hearStimulus(stimulus: Stimulus): void {
    if (!('uart' in stimulus)) return;
    const uart = this.uart(stimulus.uart);
    uart.unanswered = stimulus.raw;
    this.expectEchoes(textOfRaw(stimulus.raw), uart.echoes);
  }

  private hearOutputs(values: Signals, at: number): void {
    const { outputs } = this;
    this.outputs = values;
    for (const [name, value] of Object.entries(values)) {
      if (!Object.hasOwn(outputs, name) || outputs[name] === value) continue;
      this.changedOutputs.add(name);
      this.note(at, describeSignals({ [name]: value }));
    }
  }

  private hearText(piece: HeardText): Heard[] {
    this.cursor = Math.max(this.cursor, piece.end);
    const heard = { ...piece, ...this.echoes.filter(piece) };
    this.recent = withPiece(this.recent, heard);
    this.record.rejected ??= this.rules.reject.find((text) => this.recent.includes(text));
    this.recent = this.recent.slice(-this.longestReject - this.line.length - heard.text.length);
    this.history = withPiece(this.history, heard);
    if (heard.text) this.spokeAt = piece.at;
    if (this.history.length > 2 * HISTORY_LENGTH) this.history = lastLines(this.history, HISTORY_LENGTH);
    if (piece.text === '\n') return [heard, ...this.endLine(piece.at, '\n')];
    this.line = withPiece(this.line, piece).slice(-LINE_LENGTH);
    return [heard];
  }

  private endLastLine(at: number): Heard[] {
    return this.line ? this.endLine(at, '') : [];
  }

  private endLine(at: number, lineBreak: string): Heard[] {
    const { line } = this;
    this.line = '';
    this.rules.onLine?.(line + lineBreak, at);
    if (line.trim()) this.note(at, `console: ${line.trim()}`);
    if (REPORT_START.test(line)) this.reportBeganAt = at;
    if (this.cursor >= (this.rules.crashesFrom ?? 0)) this.crashes.read(line);
    return this.boots.read(line) ? [this.noteRestart(at, `${bootMarkIn(line)}${lineBreak}`)] : [];
  }

  private noteRestart(at: number, banner: string): Heard {
    this.record.boots++;
    this.blameReport();
    this.note(at, 'restart');
    return { kind: 'restart', at, banner };
  }
}
