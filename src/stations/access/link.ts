// The engine's way to a station: one line to its keeper, behind the same checks and audit as any operation.
import { clip } from '../../formats/text/text';
import { describeSignals } from '../../steps/signals';
import type { WatchLink, WatchRequest } from '../control/watch';
import type { WatchCall } from '../keeper/wire';
import { confirmBooking } from './booking';
import { audited, callKeeper, type StationCall } from './door';

/** Does `work` with a watch of the station. `check` throws once the station is no longer the caller's. */
export async function withLink<T>(
  call: StationCall,
  check: () => void,
  request: WatchRequest,
  work: (link: WatchLink) => Promise<T>,
): Promise<T> {
  const { line } = await callKeeper(call, check, { operation: 'watch', args: request });
  const ask = async <Result>(method: WatchCall['method'], ...args: unknown[]): Promise<Result> => {
    check();
    // Losing the lease may end the keeper, and is then the cause to name.
    return (await line.ask({ method, args }).catch((error) => {
      check();
      throw error;
    })) as Result;
  };
  const evaluated = new Set<string>();
  const link: WatchLink = {
    // JSON has no Infinity.
    next: (until, isPassive = false) => ask('next', Math.min(until, Number.MAX_VALUE), isPassive),
    async send(raw) {
      await audited(call, 'console', async (details) => {
        // The text itself stays out of the log: it may be a password.
        details.sent_bytes = raw.length;
        return { sent: await ask('send', raw) };
      });
    },
    async apply(stimulus) {
      await audited(call, 'inputs' in stimulus ? 'set' : 'console', async (details) => {
        if ('inputs' in stimulus) details.inputs = describeSignals(stimulus.inputs);
        else details.sent_bytes = stimulus.raw.length;
        return { applied: await ask('apply', stimulus) };
      });
    },
    screenshot: () => ask('screenshot'),
    report: () => ask('report'),
    reset: async () => void (await audited(call, 'reset', async () => ({ reset: await ask('reset') }))),
    evaluate(expressions) {
      const text = clip(expressions.join(', '), 300);
      // A step asks again and again, and one entry says it all.
      if (evaluated.has(text)) return ask('evaluate', expressions);
      evaluated.add(text);
      return audited(call, 'eval', (details) => {
        details.expressions = text;
        return ask<Awaited<ReturnType<WatchLink['evaluate']>>>('evaluate', expressions);
      });
    },
    isIdle: () => ask('isIdle'),
    logDelayMs: () => ask('logDelayMs'),
    isIdleForGood: () => ask('isIdleForGood'),
    async finish() {
      await ask('finish');
      if (request.sha256) await confirmBooking(call.station).then(check);
    },
  };
  return work(link).finally(line.close);
}
