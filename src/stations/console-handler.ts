// The handler of station_console.
import { looksLikePrompt } from '../formats/console/echo';
import { clip } from '../formats/text/text';
import { Run, type WaitCondition } from '../steps/run';
import { searchConsole } from '../steps/search';
import { Failure } from '../system/failure';
import { describeBytes, KiB } from '../system/limits';
import { literalPattern, type Pattern, regexPattern } from '../system/pattern';
import type { ToolContext } from '../tool/context';
import { invalidArgument } from '../tool/validate';
import { operate, type StationAccess, type StationCall } from './access/door';
import { withLink } from './access/link';
import { type StationArguments, stationCallOf } from './access/station-call';
import { ConsoleCrashes } from './console/crashes';
import { consoleEnd } from './console/log';
import { type ConsolePage, lineBefore, PAGE_BYTES, pageFrom, pageUpTo } from './console/pages';
import type { Fault } from './diagnosis/fault';
import { describePlace } from './diagnosis/place';
import type { Station } from './station';
import { readTargetRecord } from './target-record';

const MAX_TEXT_BYTES = 4 * KiB;
const EXPECT_S = 10;
/** Long enough for the answer to a shell command. */
const REPLY_S = 0.3;

interface ConsoleArguments extends StationArguments {
  send: string | undefined;
  raw: boolean;
  expect: string | undefined;
  regex: boolean;
  timeout_s: number | undefined;
  cursor: number | undefined;
}

interface Exchanged extends ConsolePage {
  /** Null without `expect`. */
  matched: boolean | null;
  /** The crash that ended a wait without `expect`. */
  fault?: Fault;
}

function checkArguments(args: ConsoleArguments, station: Station): void {
  for (const name of ['send', 'expect'] as const) {
    if (Buffer.byteLength(args[name] ?? '') > MAX_TEXT_BYTES)
      throw invalidArgument(name, `is over the limit of ${describeBytes(MAX_TEXT_BYTES)}. Split it.`);
  }
  if (args.regex && !args.expect) throw invalidArgument('regex', 'needs the expression in expect.');
  if (args.cursor !== undefined && args.cursor > consoleEnd(station))
    throw invalidArgument('cursor', `is past the end of this console, ${consoleEnd(station)}. Leave it out.`);
}

async function patternOf({ expect, regex }: ConsoleArguments): Promise<Pattern | undefined> {
  if (expect === undefined) return undefined;
  return regex ? regexPattern(expect, 'expect') : literalPattern(expect.replaceAll('\r', ''));
}

/** A crash from before the wait counts only until the firmware restarts. */
function crashesFrom(station: Station, cursor: number, end: number): number {
  const from = Math.max(cursor, readTargetRecord(station).boot_cursor);
  const reports = from < end ? new ConsoleCrashes(station).since(from).reports() : [];
  return reports.length > 0 && reports.every(({ rebooted }) => !rebooted) ? from : Math.max(from, end);
}

interface Waited {
  /** Where the match ends. */
  matchEnd?: number;
  fault?: Fault;
}

/** Waits for a match; without a pattern, for a full page. A crash ends the wait. */
async function awaitOutput(
  call: StationCall,
  { ask, check }: StationAccess,
  { cursor, end, typed, timeoutS }: { cursor: number; end: number; typed: string; timeoutS: number },
  pattern: Pattern | undefined,
): Promise<Waited> {
  const since = timeoutS > 0 ? crashesFrom(call.station, cursor, end) : Infinity;
  const timeoutMs = timeoutS * 1000;
  const waited = await withLink(call, check, { cursor }, async (link) => {
    const run = new Run(link, { reject: [], timeoutMs, allowsRestarts: true, crashesFrom: since });
    // Only a shell's echo is passed over. Firmware with no prompt may answer by repeating its input.
    if (looksLikePrompt(lineBefore(call.station, end))) run.listener.expectEchoes(typed);
    const isPageFull: WaitCondition = (heard) => heard?.kind === 'text' && heard.end > cursor + PAGE_BYTES;
    const matchEnd = pattern
      ? await searchConsole(run, pattern, timeoutMs)
      : void (await run.watch(isPageFull, timeoutMs));
    return { matchEnd, hasCrashed: run.record.crash !== undefined };
  });
  if (waited.matchEnd !== undefined || !waited.hasCrashed) return waited;
  return { fault: (await ask('diagnose', { since })).fault ?? undefined };
}

async function explainMiss(
  station: Station,
  { ask }: StationAccess,
  problem: string,
  page: Exchanged,
): Promise<Failure> {
  const { fault } = page;
  if (fault) {
    const crash = `The firmware crashed${describePlace(fault.frames[0], fault.own_frame)}: ${fault.reason}.`;
    return new Failure('TARGET_CRASHED', `${crash} ${problem}. See fault.`, page);
  }
  // A console that went away, or output that could not be stored, is the better explanation.
  const { off } = await ask('listen', {});
  const advice = readTargetRecord(station).halted
    ? 'The core is halted: station_go resumes it.'
    : 'station_diagnose says what the target is doing.';
  return new Failure('TIMEOUT', `${problem}. ${off ?? advice}`, page);
}

export function exchange(args: ConsoleArguments, context: ToolContext): Promise<Exchanged> {
  const call = stationCallOf(args, context);
  const { station } = call;
  const { send, expect } = args;
  return operate(call, 'console', 'console', async (access) => {
    // The text itself stays out of the log: it may be a password.
    Object.assign(access.details, {
      sent_bytes: send && Buffer.byteLength(send),
      expect: expect && clip(expect, 100),
    });
    checkArguments(args, station);
    const pattern = await patternOf(args);
    try {
      const line = send === undefined || args.raw || /[\r\n]$/.test(send) ? send : `${send}\n`;
      const { cursor: end } = await access.ask('listen', { send: line });
      const cursor = args.cursor ?? (send ? end : Math.min(end, readTargetRecord(station).boot_cursor));
      context.leaveLane();
      const timeoutS = args.timeout_s ?? (pattern ? EXPECT_S : send ? REPLY_S : 0);
      const { matchEnd, fault }: Waited =
        pattern || timeoutS > 0
          ? await awaitOutput(call, access, { cursor, end, typed: line ?? '', timeoutS }, pattern)
          : {};
      if (expect === undefined) return { ...pageFrom(station, cursor), matched: null, fault };
      const page = pageUpTo(station, cursor, Math.max(cursor, matchEnd ?? consoleEnd(station)));
      if (matchEnd !== undefined) return { ...page, matched: true };
      const problem = `"${clip(expect, 80)}" did not appear${fault ? '' : ` in ${timeoutS} s`}`;
      throw await explainMiss(station, access, problem, { ...page, matched: false, fault });
    } finally {
      pattern?.close();
    }
  });
}
