// What a run on a simulated board adds to its result.
import { writeFileSync } from 'node:fs';
import { formatVcd } from '../../formats/simulation/trace';
import { toSeconds } from '../../formats/text/duration';
import { clip } from '../../formats/text/text';
import type { JobControl } from '../../jobs/control';
import type { Diagnostic } from '../../jobs/diagnosis/report';
import { type Frame, isOwnCode, type SimulationReport } from '../../stations/api';

/** A page draws no more than this of each signal. The VCD file has more. */
const DRAWN_CHANGES = 2000;
const WRAP_MS = 2 ** 32;

/** A console line, after its time in milliseconds. */
export type TimedLine = [number, string];

function save(job: JobControl, name: string, content: string | Buffer): string {
  writeFileSync(job.file(name), content);
  return job.file(name);
}

const warning = (message: string, place: Frame | undefined): Diagnostic => ({
  severity: 'warning',
  kind: 'simulation',
  message,
  ...(place?.file && { file: place.file, line: place.line ?? undefined }),
});

function warningsOf(report: SimulationReport, hasPassed: boolean): Diagnostic[] {
  const wrappedAt = toSeconds(WRAP_MS - (report.uptimeMs - report.end / 1000));
  const wrap = `k_uptime_get_32() wrapped to 0 at ${wrappedAt} s of the run, and this line read it afterwards. Compare differences of times, or use k_uptime_get().`;
  return [
    ...(hasPassed ? [] : report.readsAfterWrap.map((place) => warning(wrap, place))),
    ...report.warnings.map(({ text, place }) => warning(text, place)),
  ];
}

export function reportSimulation(
  job: JobControl,
  report: SimulationReport,
  { screenshots, lines, hasPassed }: { screenshots: string[]; lines: TimedLine[]; hasPassed: boolean },
): void {
  const { end, uptimeMs, signals, restarts, defaults } = report;
  const console = lines.map(([at, line]) => [Math.round(at * 1000), clip(line.trimEnd(), 100)]);
  const drawn = Object.entries(signals).map(([name, changes]) => [name, changes.slice(-DRAWN_CHANGES)]);
  save(job, 'pins.json', JSON.stringify({ end_us: end, signals: Object.fromEntries(drawn), console }));
  const pictures = screenshots.map((png, index) =>
    save(job, `screenshot-${index + 1}.png`, Buffer.from(png, 'base64')),
  );
  const ofDefaults =
    defaults.length > 0
      ? [
          warning(
            `The firmware read default values, which no step set: ${clip(defaults.join(', '), 300)}.`,
            undefined,
          ),
        ]
      : [];
  const ofBuild = job.reported.diagnostics?.filter(({ kind }) => kind !== 'simulation') ?? [];
  job.report({
    diagnostics: [...warningsOf(report, hasPassed), ...ofDefaults, ...ofBuild],
    uptime_s: toSeconds(uptimeMs),
    vcd: save(job, 'pins.vcd', formatVcd(signals, end)),
    screenshots: pictures.length > 0 ? pictures : undefined,
    restarts: restarts.length > 0 ? restarts : undefined,
  });
}

/** What may explain a failure. It begins with a space, unless it is empty. */
export function describeWarnings(report: SimulationReport | undefined): string {
  const [first] = report ? warningsOf(report, false) : [];
  if (!first) return '';
  return ` Note${first.file ? ` ${first.file}:${first.line}` : ''}: ${first.message}`;
}

/** A sentence about the last restart of which more is known than its time. */
export function describeRestart({ restarts }: SimulationReport): string {
  const restart = restarts.findLast(({ thread, threads }) => thread ?? threads) ?? restarts.at(-1);
  if (!restart) return '';
  const { at_s, watchdog, file, line, thread, threads = [] } = restart;
  const place = file ? ` at ${file}:${line}` : '';
  if (!watchdog) return `It rebooted itself at ${at_s} s${place}.`;
  const waiting = threads
    .filter(({ file }) => file && isOwnCode(file, { appDir: undefined, imagePath: file }))
    .slice(0, 3);
  const stands = thread
    ? [`${thread} ran${place}`]
    : waiting.map(({ thread, waits_in, file, line }) => `${thread} waited in ${waits_in} at ${file}:${line}`);
  return `The watchdog ${watchdog} restarted it at ${at_s} s${stands.length > 0 ? `, while thread ${stands.join(' and ')}` : ''}. See restarts.`;
}
