import type { Run } from '../run';
import { onUart, quoted, readUart, type Step, type StepKind } from '../step';
import { type Keys, PATIENCE_MS } from '../typist';

export const rawLine = (line: string): string => Buffer.from(`${line}\n`).toString('latin1');

/** Returns at the place in the output where the keys went out, so that nothing before it meets a later step. */
export async function type(run: Run, keys: Keys, uart?: string): Promise<void> {
  if (uart !== undefined) return run.apply({ uart, raw: keys.raw });
  run.typist.enqueue(keys, run.now);
  if (await run.until((heard) => heard?.kind === 'sent', run.deadline({}) + PATIENCE_MS)) return;
  throw run.miss({ verdict: 'timeout', problem: `The firmware was not ready for input ${run.inTime({})}.` });
}

/** Watches until the keys that went out last have been answered, or until `limit`. */
export async function awaitAnswer(run: Run, limit = run.now + PATIENCE_MS): Promise<boolean> {
  const { typist, listener } = run;
  const { last } = typist;
  const isAnswered = (): boolean =>
    last?.prompt ? typist.isBackAtPrompt : !typist.unanswered || (typist.hasSpoken && listener.line === '');
  return !last || run.watch(() => run.isSpoilt || typist.last !== last || isAnswered(), limit);
}

export const sendLine = (line: string, uart?: string): Step => ({
  words: `send ${quoted(line)}`,
  when: `before ${quoted(line)} was typed`,
  acts: true,
  perform: (run) => type(run, { raw: rawLine(line), after: 'prompt' }, uart),
});

export const send: StepKind = {
  key: 'send',
  options: ['uart'],
  read(value, step) {
    if (/[\r\n]/.test(value.text()))
      value.refuse('takes one line, with no line break. Use a step for each line');
    const uart = readUart(step);
    return onUart(uart, sendLine(value.text(), uart));
  },
};
