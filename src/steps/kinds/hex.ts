// Bytes in place of text.
import { clip } from '../../formats/text/text';
import type { Setting } from '../../system/yaml-file';
import { type HeardOutput, isOutputOf } from '../listener';
import type { Run } from '../run';
import { LIMIT_KEYS, onUart, readLimits, readUart, type StepKind, type Where } from '../step';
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

export function readBytes(value: Setting): string {
  const groups = value
    .text()
    .trim()
    .split(/[\s,:]+/);
  const digits = groups.map((group) => group.replace(/^0x(?=..$)/i, ''));
  if (!digits.every((group) => /^(?:[0-9a-f]{2})+$/i.test(group)))
    value.refuse(`must be pairs of hex digits, such as "a5 01 02", not "${clip(value.text(), 40)}"`);
  return Buffer.from(digits.join(''), 'hex').toString('latin1');
}

/** If the output begins with the bytes that were sent, those are an echo, and a match must reach past them. */
async function awaitBytes(run: Run, wanted: string, limits: Where): Promise<void> {
  const { uart } = limits;
  const sent = (uart === undefined ? run.typist : run.listener.uart(uart)).unanswered;
  const deadline = run.deadline(limits);
  let [window, from] = ['', 0];
  let mayBeEcho = sent !== '';
  let last: HeardOutput | undefined;
  const isFound = (): boolean => {
    const at = mayBeEcho ? -1 : window.indexOf(wanted, from);
    if (at >= 0 && last) run.putBack(last, Math.min(last.raw.length, window.length - at - wanted.length));
    return at >= 0;
  };
  const hears = (heard: HeardOutput): boolean => {
    const dropped = mayBeEcho ? 0 : Math.max(0, window.length - wanted.length - SEEN_BYTES);
    [window, from, last] = [window.slice(dropped) + heard.raw, Math.max(0, from - dropped), heard];
    if (mayBeEcho && window.startsWith(sent)) from = Math.max(0, sent.length - wanted.length + 1);
    mayBeEcho &&= window.length < sent.length && sent.startsWith(window);
    return isFound();
  };
  while (run.now < deadline) {
    const [before, limit] = [window, mayBeEcho ? Math.min(deadline, run.now + QUIET_MS) : deadline];
    if (await run.until((heard) => isOutputOf(uart, heard) && hears(heard), limit)) return;
    // An answer may be just the start of what was sent. An echo would have gone on by now.
    if (window !== '' && window === before) mayBeEcho = false;
    if (isFound()) return;
  }
  const echo = sent && window.startsWith(sent) ? '; an echo does not count' : '';
  const problem = `The bytes ${toHex(wanted)} did not come ${run.inTime(limits)}${echo}.`;
  throw run.miss({ verdict: 'timeout', problem, seen: toHex(window.slice(-SEEN_BYTES)) });
}

export const sendHex: StepKind = {
  key: 'send_hex',
  options: ['uart'],
  read(value, step) {
    const [raw, uart] = [readBytes(value), readUart(step)];
    return onUart(uart, {
      words: `send_hex ${toHex(raw)}`,
      when: `before the bytes ${toHex(raw)} were sent`,
      perform: (run) => type(run, { raw, after: run.followsLook ? 'nothing' : 'prompt' }, uart),
    });
  },
};

export const expectHex: StepKind = {
  key: 'expect_hex',
  options: ['uart', ...LIMIT_KEYS],
  read(value, step) {
    const [wanted, limits] = [readBytes(value), { ...readLimits(step), uart: readUart(step) }];
    return onUart(limits.uart, {
      words: `expect_hex ${toHex(wanted)}`,
      when: `before it sent the bytes ${toHex(wanted)}`,
      looks: true,
      async perform(run) {
        await awaitBytes(run, wanted, limits);
        run.checkNotEarly(limits, `The bytes ${toHex(wanted)} came`);
      },
    });
  },
};
