// The wait of station_console, which searches across lines and leaves the firmware as it is.
import { withPiece } from '../formats/console/terminal';
import { KiB } from '../system/limits';
import type { Pattern } from '../system/pattern';
import type { Heard } from './listener';
import type { Run } from './run';

const WINDOW_LENGTH = 64 * KiB;
/** What the next window keeps of the last, and so the longest match that is sure to be found. */
const OVERLAP_LENGTH = 16 * KiB;
/** How long the rest of a matched line may take. */
const LINE_END_MS = 60;

/** Gives the cursor at which the first match ends. What was printed before a crash, or in time, is searched in full. */
export async function searchConsole(
  run: Run,
  pattern: Pattern,
  deadline: number,
): Promise<number | undefined> {
  let [text, lastRaw] = ['', ''];
  /** For each piece, the length of `text` and the cursor after it. */
  let ends: { length: number; cursor: number }[] = [];
  const gather = (heard: Heard | undefined): boolean => {
    if (heard?.kind === 'text') {
      [text, lastRaw] = [withPiece(text, heard), heard.raw];
      while ((ends.at(-1)?.length ?? 0) > text.length) ends.pop();
      ends.push({ length: text.length, cursor: heard.end });
    }
    return heard !== undefined && (run.isCaughtUp || text.length >= WINDOW_LENGTH);
  };
  for (let isLast = false; !isLast; ) {
    isLast = !(await run.watch(gather, deadline));
    if (isLast && run.isOver) await run.finish(gather);
    const index = await pattern.endOfMatch(text);
    if (index !== undefined) {
      const { cursor = 0 } = ends.find(({ length }) => length >= index) ?? {};
      const isWhole = text.slice(index - 1, -1).includes('\n') || lastRaw === '\n';
      const hasEnded = (heard?: Heard): boolean => heard?.kind === 'text' && heard.raw === '\n';
      if (!isWhole) await run.watch(hasEnded, run.now + LINE_END_MS);
      return cursor;
    }
    const dropped =
      text.lastIndexOf('\n', text.length - OVERLAP_LENGTH) + 1 ||
      text.length - WINDOW_LENGTH + OVERLAP_LENGTH;
    if (text.length <= OVERLAP_LENGTH || dropped <= 0) continue;
    text = text.slice(dropped);
    ends = ends.flatMap(({ length, cursor }) =>
      length > dropped ? { length: length - dropped, cursor } : [],
    );
  }
  return undefined;
}
