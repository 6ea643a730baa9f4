// Watches on after the last step, until the firmware has finished what it was doing.
import { looksLikePrompt } from '../formats/console/echo';
import { never, REPORT_MS, type Run } from './run';

/** After the last step, firmware is watched at least this long, and at most this long unless it is idle sooner. */
const SETTLE_MS = { least: 60, most: 500 };
const ASK_IF_IDLE_MS = 20;
/** How long the rest of the last line or of the log may take, since it could hold a rejected text. */
const REST_MS = 3000;
/** How long a sanitizer may take to look up its frames. */
const SANITIZER_MS = 10_000;

/** A line that looks like a prompt ends the wait too, but only once it has stopped growing. */
async function awaitLineEnd(run: Run, limit: number): Promise<void> {
  const { listener } = run;
  const hasEnded = (): boolean => run.isSpoilt || listener.line === '';
  while (!hasEnded() && run.now < limit) {
    const { line } = listener;
    await run.watch(hasEnded, run.now + SETTLE_MS.least / 2);
    if (listener.line === line && looksLikePrompt(line)) return;
  }
}

async function awaitIdle(run: Run, since: number): Promise<void> {
  await run.watch(never, since + SETTLE_MS.least);
  while (!run.isOver && run.now < since + SETTLE_MS.most && !(await run.link.isIdle()))
    await run.watch(never, run.now + ASK_IF_IDLE_MS);
}

/** Firmware with deferred logging is idle while its messages wait to be printed. */
async function awaitLog(run: Run): Promise<void> {
  const delayMs = run.isSpoilt ? 0 : await run.link.logDelayMs();
  if (delayMs === 0) return;
  const limit = run.now + Math.min(delayMs, REST_MS);
  do await run.watch(never, run.now + ASK_IF_IDLE_MS);
  while (!run.isSpoilt && run.now < limit && (await run.link.logDelayMs()) > 0);
  await awaitIdle(run, run.now);
}

/** Goes on watching, since the text that decided may be the firmware's last act before a crash. */
export async function settle(run: Run, since: number): Promise<void> {
  const { listener } = run;
  const rejects = run.rules.reject.length > 0;
  if (rejects) await awaitLineEnd(run, since + REST_MS);
  await awaitIdle(run, since);
  if (rejects) await awaitLog(run);
  await run.watch(never, listener.reportBeganAt + (listener.showsFinding ? SANITIZER_MS : REPORT_MS));
}
