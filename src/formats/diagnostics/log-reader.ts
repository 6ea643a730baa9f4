import { clip } from '../text/text';
import { cmakeReader } from './cmake';
import { compilerReader } from './compiler';
import { devicetreeReader } from './devicetree';
import type { Finding, LineReader, ReaderFactory } from './finding';
import { imageCheckReader } from './image-checks';
import { kconfigReader } from './kconfig';
import { linkerReader } from './linker';
import { pythonReader } from './python';
import { SysbuildImages } from './sysbuild-images';
import { twisterReader } from './twister';
import { westReader } from './west';

/** In order of precedence: the first to claim a line has it. */
const READERS = [
  westReader,
  twisterReader,
  kconfigReader,
  devicetreeReader,
  cmakeReader,
  pythonReader,
  imageCheckReader,
  linkerReader,
  compilerReader,
];

const MAX_OF_EACH_SEVERITY = 200;
const TELLING_LINES = 5;
export const NINJA_STATUS = /^\[(\d+)\/(\d+)\] (.*)$/;
const TELLING =
  /error|fatal|fail|cannot|can't|unable|not found|no such|denied|invalid|missing|killed|abort|no space/i;
/** What every failed build says. */
const ROUTINE =
  /^(FAILED: |ninja: build stopped|FATAL ERROR: command exited|-- |make(\[\d+\])?: (Entering|Leaving)|compilation terminated|Call Stack|CMake Generate step|\d+ (errors?|warnings?).* generated)/;

export interface NinjaStatus {
  done: number;
  total: number;
}

/** Reads a build's output line by line, in flat memory, and collects what went wrong. */
export class LogReader {
  ninja: NinjaStatus | undefined;
  /** The linker map of the link that failed. */
  mapFile: string | undefined;
  /** The last lines that no reader claimed: the ones that sound like trouble, and any after those. */
  private readonly unclaimed = { telling: [] as string[], last: [] as string[] };
  private readonly readers: LineReader[];
  private readonly kept = new Map<string, Finding>();
  private readonly counts = { error: 0, warning: 0 };
  private latest: Finding | undefined;
  private step: string | undefined;
  private readonly images = new SysbuildImages();

  /** `onStep` hears of each ninja step that ran. `extraReaders` come before the built-in ones. */
  constructor(
    private readonly options: { onStep?: (step: string) => void; extraReaders?: ReaderFactory[] } = {},
  ) {
    this.readers = [...(options.extraReaders ?? []), ...READERS].map((create) =>
      create((finding) => this.add(finding)),
    );
  }

  readonly read = (line: string): void => {
    const status = NINJA_STATUS.exec(line);
    if (status) {
      this.ninja = { done: Number(status[1]), total: Number(status[2]) };
      this.step = status[3] ?? '';
      this.images.readStep(this.step);
      this.options.onStep?.(this.step);
      return;
    }
    if (line.includes('-Map')) this.mapFile = /-Map[=,]"?([^\s",]+)/.exec(line)?.[1] ?? this.mapFile;
    const owner = this.readers.findIndex((reader) => reader(line));
    this.images.readLine(line);
    if (owner >= 0 || line === '' || line.length > 600 || ROUTINE.test(line)) return;
    const { telling, last } = this.unclaimed;
    const lines = TELLING.test(line) ? telling : last;
    if (lines === telling) last.length = 0;
    if (!lines.includes(line) && lines.push(line) > TELLING_LINES) lines.shift();
  };

  /** The findings in the log's order, without repeats. */
  finish(): Finding[] {
    // Readers finish a message when they meet a line that is not part of it.
    for (const reader of this.readers) reader('-- end of log');
    this.add(undefined);
    return [...this.kept.values()];
  }

  /** For a failure that no reader understood. */
  tellingLines(): string {
    const { telling, last } = this.unclaimed;
    return [...telling, ...last.slice(telling.length > 0 ? -2 : 0)]
      .map((line) => clip(line.trim(), 200))
      .join('\n');
  }

  /** A finding is stored only when the next one comes, since its reader may still add to it. */
  private add(next: Finding | undefined): void {
    const finding = this.latest;
    this.latest = next && Object.assign(next, { step: this.step, image: this.images.current });
    if (!finding || this.counts[finding.severity] >= MAX_OF_EACH_SEVERITY) return;
    const key = JSON.stringify([
      finding.message,
      finding.places,
      finding.image,
      finding.severity === 'warning' && finding.step,
    ]);
    if (this.kept.has(key)) return;
    this.kept.set(key, finding);
    this.counts[finding.severity]++;
  }
}
