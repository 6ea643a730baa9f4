// Bytes in place of text.
import { clip } from '../../formats/text/text';
import type { Setting } from '../../system/yaml-file';
import { type HeardOutput, isOutputOf } from '../listener';
import type { Run } from '../run';
import { onUart, readUart, readWhere, type StepKind, WHERE_KEYS, type Where } from '../step';
import { QUIET_MS } from '../typist';
import { type } from './send';

const SEEN_BYTES = 32;

const toHex = (raw: string): string =>
  clip(
    Buffer.from(raw, 'latin1')
      .toString('hex')
      .replace(/..(?!$)/g, '$& '),
    3 * SEEN_BYTES,
  );

export function readHex(value: Setting): string {
  const groups = value
    .text()
    .trim()
    .split(/[\s,:]+/);
  const digits = groups.map((group) => group.replace(/^0x(?=..$)/i, ''));
  if (!digits.every((group) => /^(?:[0-9a-f]{2})+$/i.test(group)))
    value.refuse(`must be pairs of hex digits, such as "a5 01 02", not "${clip(value.text(), 40)}"`);
  return Buffer.from(digits.join(''), 'hex').toString('latin1');
}

/** Where an echo begins, or one that `mayGoOn` past the end. */
function startOfEcho(window: string, echoes: string[], mayGoOn: boolean): number {
  const isEchoAt = (at: number, echo: string): boolean =>
    window.startsWith(echo, at) || (mayGoOn && echo.startsWith(window.slice(at)));
  for (let at = 0; at < window.length; at++) if (echoes.some((echo) => isEchoAt(at, echo))) return at;
  return Infinity;
}

/** The first copy of what was sent is an echo, in which a line end may have become CR LF. A match must reach out of it. */
async function awaitBytes(run: Run, wanted: string, where: Where): Promise<void> {
  const { uart } = where;
  const sent = run.senderTo(uart).unanswered;
  const deadline = run.deadline(where);
  let echoes = [sent.replace(/\r\n?|\n/g, '\r\n'), sent];
  if (!echoes.some((echo) => echo.includes(wanted))) echoes = [];
  let [window, from, advice] = ['', 0, ''];
  let last: HeardOutput | undefined;
  const isFound = (mayGoOn: boolean): boolean => {
    const start = startOfEcho(window, echoes, mayGoOn);
    if (window.indexOf(wanted, from) >= start || !window.includes(wanted, from)) {
      const echo = echoes.find((each) => window.startsWith(each, start));
      if (!echo) return false;
      [echoes, advice] = [[], '; an echo does not count'];
      from = Math.max(start, start + echo.length - wanted.length + 1);
    }
    const at = window.indexOf(wanted, from);
    if (at >= 0 && last) run.putBack(last, Math.min(last.raw.length, window.length - at - wanted.length));
    return at >= 0;
  };
  const hears = (heard: HeardOutput): boolean => {
    const dropped = Math.max(0, window.length - wanted.length - 2 * sent.length - SEEN_BYTES);
    [window, from, last] = [window.slice(dropped) + heard.raw, Math.max(0, from - dropped), heard];
    return isFound(true);
  };
  while (run.now < deadline) {
    const [before, limit] = [last, echoes.length > 0 ? Math.min(deadline, run.now + QUIET_MS) : deadline];
    if (await run.until((heard) => isOutputOf(uart, heard) && hears(heard), limit)) return;
    // An answer may be just the start of what was sent. An echo would have gone on by now.
    if (last === before && isFound(false)) return;
  }
  const problem = `The bytes ${toHex(wanted)} did not come ${run.inTime(where)}${advice}.`;
  throw run.miss({ verdict: 'timeout', problem, seen: toHex(window.slice(-SEEN_BYTES)) });
}

export const sendHex: StepKind = {
  key: 'send_hex',
  options: ['uart'],
  read(value, step) {
    const [raw, uart] = [readHex(value), readUart(step)];
    return onUart(uart, {
      words: `send_hex ${toHex(raw)}`,
      when: `before the bytes ${toHex(raw)} were sent`,
      acts: true,
      perform: (run) => type(run, { raw, after: run.followsLook ? 'pause' : 'prompt' }, uart),
    });
  },
};

export const expectHex: StepKind = {
  key: 'expect_hex',
  options: WHERE_KEYS,
  read(value, step) {
    const [wanted, where] = [readHex(value), readWhere(step)];
    return onUart(where.uart, {
      words: `expect_hex ${toHex(wanted)}`,
      when: `before it sent the bytes ${toHex(wanted)}`,
      looks: true,
      async perform(run) {
        await awaitBytes(run, wanted, where);
        run.checkNotEarly(where, `The bytes ${toHex(wanted)} came`);
      },
    });
  },
};
