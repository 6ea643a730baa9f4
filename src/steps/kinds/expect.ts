import { withPiece } from '../../formats/console/terminal';
import { clip } from '../../formats/text/text';
import { isOutputOf } from '../listener';
import type { Run } from '../run';
import { onUart, quoted, readWhere, type Step, type StepKind, WHERE_KEYS, type Where } from '../step';

/** What is kept before a possible match, for a shell to erase. */
const ERASABLE_LENGTH = 200;

/** Why no console could ever show this text, if so. It completes the name of the argument. */
export function whyUnprintable(text: string): string | undefined {
  const [found] = /[^\P{Cc}\n\t]/u.exec(text) ?? [];
  if (text === '') return 'is empty';
  if (found === undefined) return undefined;
  const what =
    found === '\r' ? 'a carriage return, as from a file with CRLF line ends' : 'a control character';
  return `holds ${what}, in ${quoted(text)}. Those, and colours, are removed before matching; leave it out`;
}

export const withPlainLineEnds = (text: string): string => text.replaceAll('\r\n', '\n');

function whyMissing(text: string, run: Run, where: Where): string {
  const wanted = `"${clip(text, 80)}"`;
  const inTime = run.inTime(where);
  if (run.listener.historyOf(where.uart).includes(text))
    return `${wanted} came early, before its turn, and did not appear again ${inTime}.`;
  if (run.typist.sentText.includes(text))
    return `${wanted} did not appear ${inTime}; an echo does not count.`;
  return `${wanted} did not appear ${inTime}.`;
}

/** A text counts only while `counts` says so. */
export function expectText(text: string, where: Where, counts = (_run: Run): boolean => true): Step {
  return {
    words: `expect ${quoted(text)}`,
    when: `before it printed "${clip(text, 80)}"`,
    looks: text.trim() !== '',
    async perform(run) {
      let window = '';
      const hasAppeared = await run.untilPrinted((heard) => {
        if (!isOutputOf(where.uart, heard) || !counts(run)) return false;
        window = withPiece(window.slice(-text.length - ERASABLE_LENGTH), heard);
        const at = window.indexOf(text);
        if (at >= 0) run.putBack(heard, window.length - at - text.length);
        return at >= 0;
      }, run.deadline(where));
      if (!hasAppeared)
        throw run.miss({ verdict: 'timeout', problem: whyMissing(text, run, where), awaited: text });
      run.checkNotEarly(where, `"${clip(text, 80)}" appeared`);
    },
  };
}

export const expect: StepKind = {
  key: 'expect',
  options: WHERE_KEYS,
  read(value, step) {
    const text = withPlainLineEnds(value.text());
    const problem = whyUnprintable(text);
    const where = readWhere(step);
    return problem ? value.refuse(problem) : onUart(where.uart, expectText(text, where));
  },
};
