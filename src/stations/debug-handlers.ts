// The handlers of the tools that debug and inspect a target.

import { clip } from '../formats/text/text';
import { Failure } from '../system/failure';
import { readBytes } from '../system/files';
import { LIMITS } from '../system/limits';
import type { ToolContext } from '../tool/context';
import { resolveUserPath } from '../tool/user-path';
import { invalidArgument } from '../tool/validate';
import { operate } from './access/door';
import { type StationArguments, stationCallOf } from './access/station-call';
import type { EvalRequest, Evaluated } from './debugger/evaluate';
import { checkExpressionList, planOf, type StopArguments } from './debugger/plan';
import type { Stops } from './debugger/trace';
import { chooseFirmware } from './handlers';
import type { DecodedCrash } from './inspection/decode-crash';
import {
  listPeripherals,
  type PeripheralList,
  type RegisterList,
  readPeripheralRegisters,
} from './inspection/peripheral';
import { withDevice } from './inspection/svd-file';
import type { ThreadList } from './inspection/threads';

export function stationEval(args: StationArguments & EvalRequest, context: ToolContext): Promise<Evaluated> {
  const { expressions, thread, frame } = args;
  return operate(stationCallOf(args, context), 'eval', undefined, ({ ask, details }) => {
    details.expressions = clip(expressions.join('; '), 300);
    if (expressions.length === 0) throw invalidArgument('expressions', 'needs at least one.');
    checkExpressionList(expressions);
    return ask('evaluate', { expressions, thread, frame });
  });
}

export function stationRunTo(
  args: StationArguments & StopArguments & { restart: boolean; timeout_s: number },
  context: ToolContext,
): Promise<Stops> {
  const { break_at, watch, step, restart, timeout_s } = args;
  return operate(stationCallOf(args, context), 'run_to', undefined, ({ ask, details }) => {
    Object.assign(details, {
      break_at: break_at && clip(break_at, 300),
      watch: watch && clip(watch, 300),
      step,
      restart,
    });
    const plan = planOf(args);
    if (!plan) throw new Failure('INVALID_ARGUMENTS', 'Pass one of "break_at", "watch" and "step".');
    return ask('runTo', { ...plan, restart, timeoutS: timeout_s });
  });
}

export function listThreads(args: StationArguments, context: ToolContext): Promise<ThreadList> {
  return operate(stationCallOf(args, context), 'threads', undefined, ({ ask }) => ask('threads', {}));
}

export function showPeripheral(
  args: StationArguments & { name: string | undefined; offset: number },
  context: ToolContext,
): Promise<PeripheralList | RegisterList> {
  const { name, offset } = args;
  const call = stationCallOf(args, context);
  return operate(call, 'peripheral', 'memory', ({ ask, details }) => {
    details.name = name && clip(name, 100);
    return withDevice<PeripheralList | RegisterList>(call.station, async (device) =>
      name === undefined
        ? listPeripherals(device, offset)
        : readPeripheralRegisters(
            device,
            name,
            offset,
            async (accesses) => (await ask('readEachOnce', { accesses })).data,
          ),
    );
  });
}

interface DecodeArguments {
  text: string | undefined;
  log_path: string | undefined;
  firmware_path: string | undefined;
  build_id: string | undefined;
}

function readLog({ text, log_path }: DecodeArguments, context: ToolContext): Buffer {
  if (text !== undefined && log_path) throw invalidArgument('log_path', 'cannot go with text. Pass one.');
  if (text !== undefined) return Buffer.from(text);
  if (!log_path) throw invalidArgument('text', 'or log_path is required.');
  const path = resolveUserPath(context, log_path);
  const bytes = readBytes(path, LIMITS.jobLogBytes);
  if (!bytes) throw invalidArgument('log_path', `names ${path}, which does not exist.`);
  return bytes;
}

export async function decodeCrash(args: DecodeArguments, context: ToolContext): Promise<DecodedCrash> {
  const log = readLog(args, context);
  const firmware = await chooseFirmware({ ...args, address: undefined }, context);
  return (await import('./inspection/decode-crash')).decodeLog(log, firmware);
}
