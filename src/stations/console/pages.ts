// A station's console as pages of clean text, each with the cursor from which to read on.
import { type ConsoleLine, consoleLines } from '../../formats/console/text';
import { KiB } from '../../system/limits';
import { bytesOfShare, fitInAnswer } from '../../tool/budget';
import type { Station } from '../station';
import { consoleEnd, readConsole } from './log';

const PAGE_SHARE = 0.8;
export const PAGE_BYTES = bytesOfShare(PAGE_SHARE);
/** Enough for a full page, also of output that is mostly colours. */
const LOOK_BACK_BYTES = 64 * KiB;
const LINE_BYTES = KiB;

export interface ConsolePage {
  output: string;
  cursor: number;
  /** Bytes between the cursor that was asked for and `output`. */
  skipped?: number;
  /** Bytes after `cursor`. */
  unread?: number;
}

/** Their ends count from `start`. */
interface Lines {
  start: number;
  lines: ConsoleLine[];
}

function readLines(station: Station, cursor: number, length: number): Lines {
  const { start, bytes } = readConsole(station, cursor, length);
  return { start, lines: consoleLines(bytes, LINE_BYTES) };
}

const textsOf = (lines: ConsoleLine[]): string[] => lines.map(({ text }) => text);

function pageOf(
  station: Station,
  asked: number,
  { start, lines }: Lines,
  from: number,
  to: number,
): ConsolePage {
  const cursor = start + (lines[to - 1]?.end ?? 0);
  return {
    output: textsOf(lines.slice(from, to)).join(''),
    cursor,
    skipped: start + (lines[from - 1]?.end ?? 0) - asked || undefined,
    unread: Math.max(0, consoleEnd(station) - cursor) || undefined,
  };
}

export function pageFrom(station: Station, cursor: number): ConsolePage {
  const read = readLines(station, cursor, PAGE_BYTES);
  return pageOf(station, cursor, read, 0, fitInAnswer(textsOf(read.lines), PAGE_SHARE).length);
}

/** As much as fits of what lies between `cursor` and the end of the line that `end` is in. */
export function pageUpTo(station: Station, cursor: number, end: number): ConsolePage {
  const from = Math.max(cursor, end - LOOK_BACK_BYTES);
  const read = readLines(station, from, end - from + LINE_BYTES);
  const to = read.lines.findIndex((line) => read.start + line.end >= end) + 1 || read.lines.length;
  const fitting = fitInAnswer(textsOf(read.lines.slice(0, to)).reverse(), PAGE_SHARE);
  return pageOf(station, cursor, read, to - fitting.length, to);
}

/** The last line of what was printed before the cursor. */
export function lineBefore(station: Station, cursor: number): string {
  const from = Math.max(0, cursor - LINE_BYTES);
  return readLines(station, from, cursor - from).lines.at(-1)?.text ?? '';
}
