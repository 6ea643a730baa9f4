import { bootMarkIn } from './boots';
import { espIdfReport } from './esp-idf-report';
import { hostReports } from './host-report';
import { raceReport } from './race-report';
import type { PrintedCrash, ReportFormat, ReportLines } from './report';
import { zephyrReport } from './zephyr-report';

const mcubootRefusal: ReportFormat = {
  announcement: /Unable to find bootable image/,
  read: ({ before }) => ({
    cause: { kind: 'image_refused', hasImage: before.some((line) => /primary slot is not valid/.test(line)) },
    isFatal: true,
  }),
};

const FORMATS = [zephyrReport, espIdfReport, mcubootRefusal, raceReport, ...hostReports];

/** How crash reports begin. Some are announced only many lines later. */
export const REPORT_START =
  /ASSERTION FAIL|FAULT \*{5}|FATAL E(?:RROR|XCEPTION)|mcause:|r0\/a1:|[Aa]ssertion [`"]|panicked at|(?:ERROR|WARNING): \w+Sanitizer:|Exiting due to fatal|slot is not valid/;

/** The most lines that one report spans, with floating-point registers. */
const REPORT_LINES = 60;
const LINE_LENGTH = 1000;
const MAX_KEPT = 20;

export interface CrashReport extends PrintedCrash {
  /** Whether the firmware booted again afterwards. */
  rebooted: boolean;
}

interface Announced extends ReportLines {
  format: ReportFormat;
  boot: number;
}

/** Finds the crashes in a console's lines, however many there are, in bounded memory. */
export class CrashReader {
  /** Rises with every line that marks a boot. One boot may have several. */
  private bootMarks = 0;
  private recent: string[] = [];
  private open: Announced[] = [];
  private readonly closed: { crash: PrintedCrash; boot: number }[] = [];

  /** Takes one line of clean text. */
  read(text: string): void {
    const line = text.slice(-LINE_LENGTH).trimEnd();
    if (bootMarkIn(line)) {
      this.close(() => true);
      this.recent = [];
      this.bootMarks++;
      return;
    }
    for (const { after } of this.open) after.push(line);
    this.close(({ after }) => after.length >= REPORT_LINES);
    const format = FORMATS.find(({ announcement }) => announcement.test(line));
    if (format) this.open.push({ format, boot: this.bootMarks, before: [...this.recent], line, after: [] });
    if (this.recent.push(line) > REPORT_LINES) this.recent.shift();
  }

  /** Oldest first. */
  reports(): CrashReport[] {
    const pending = this.open.map((lines) => ({ crash: lines.format.read(lines), boot: lines.boot }));
    return [...this.closed, ...pending].flatMap(({ crash, boot }) =>
      crash ? { ...crash, rebooted: boot < this.bootMarks } : [],
    );
  }

  private close(isWhole: (lines: Announced) => boolean): void {
    for (let first = this.open[0]; first && isWhole(first); first = this.open[0]) {
      this.open.shift();
      const crash = first.format.read(first);
      if (crash && this.closed.push({ crash, boot: first.boot }) > MAX_KEPT) this.dropOne();
    }
  }

  /** The first fatal report decides a run, and the latest tells of the present. */
  private dropOne(): void {
    const harmless = this.closed.findIndex(({ crash }, index) => index > 0 && !crash.isFatal);
    this.closed.splice(harmless < 0 ? MAX_KEPT - 1 : harmless, 1);
  }
}

/** The crashes in a whole text, oldest first. */
export function findCrashes(text: string): CrashReport[] {
  const reader = new CrashReader();
  for (const line of text.split('\n')) reader.read(line);
  return reader.reports();
}
