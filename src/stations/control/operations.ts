// What a station can be asked to do. Each is written once, above the parts; arguments and results are plain data.
import { hexWord } from '../../formats/images/segments';
import { INSPECTION_OPERATIONS } from '../inspection/operations';
import type { Call } from '../parts/parts';
import { readTargetRecord, updateTargetRecord } from '../target-record';
import { DEBUGGER_OPERATIONS } from './debugging';
import { examine } from './examine';
import { flash } from './flash';
import type { HeldStation } from './held-station';
import { read, write } from './memory';
import { diagnose } from './observe';
import { revive } from './revive';
import { controlOf } from './target-control';
import { Watch, type WatchRequest } from './watch';

/** The answer to an order that changes what the target does. */
export interface Acknowledged {
  message: string;
  core?: string;
  /** Parts the console's output before the order from that after it. */
  cursor?: number;
  /** Why the console is not being captured. */
  warning?: string;
}

async function connect(held: HeldStation, _args: object, call: Call): Promise<Acknowledged> {
  const { console, probe, simulator } = held.parts;
  if (!probe && !simulator) {
    await held.openConsole(call);
    const message = `Station ${held.station.name} has no debug connection${console ? '; its console is open' : ''}.`;
    return { message, core: await controlOf(held).identify(call) };
  }
  const warning = await held.consoleTrouble(call);
  const core = await controlOf(held).identify(call);
  return { message: `Connected to ${core}. ${held.off()?.message ?? ''}`.trim(), core, warning };
}

async function recover(held: HeldStation, _args: object, call: Call): Promise<Acknowledged> {
  const how = await revive(held, call);
  const message =
    how === 'reset'
      ? 'The target was reset over a new connection; a power cycle needs commands.power_cycle.'
      : 'The target was power-cycled.';
  return { message, core: await controlOf(held).identify(call) };
}

async function halt(held: HeldStation, _args: object, call: Call): Promise<Acknowledged> {
  await (await held.target(call)).core.halt();
  updateTargetRecord(held.station, { halted: true });
  await held.drain();
  return { message: 'The core is halted.', cursor: held.log.end };
}

async function reset(held: HeldStation, _args: object, call: Call): Promise<Acknowledged> {
  if (!(await controlOf(held).restart({}, call)))
    return { message: 'There is no firmware to start. Use station_flash.' };
  const cursor = readTargetRecord(held.station).boot_cursor;
  return { message: 'The firmware has restarted.', cursor, warning: await held.consoleTrouble(call) };
}

async function go(held: HeldStation, args: object, call: Call): Promise<Acknowledged> {
  if (held.parts.probe && held.off()) return reset(held, args, call);
  if (held.parts.simulator?.isHalted) {
    await (await (await held.debugger.debuggee(call)).control()).release('running');
    return { message: 'The program is running.' };
  }
  const { core } = await held.target(call);
  updateTargetRecord(held.station, { halted: false });
  await core.resume();
  return { message: 'The core is running.' };
}

async function registers(
  held: HeldStation,
  _args: object,
  call: Call,
): Promise<{ registers: Record<string, string> }> {
  const { core, arch } = await held.target(call);
  const values = Object.entries(await core.registers(arch.specialRegisters));
  return { registers: Object.fromEntries(values.map(([name, value]) => [name, hexWord(value)])) };
}

/** Makes sure that the console is being captured, and gives its end from before `send`. */
async function listen(
  held: HeldStation,
  { send }: { send?: string },
  call: Call,
): Promise<{ cursor: number; off?: string }> {
  await held.checkConsole(call);
  const cursor = held.log.end;
  if (send !== undefined) await held.type(Buffer.from(send));
  return { cursor, off: held.off()?.message };
}

async function explainSilence(held: HeldStation, { since }: { since: number }): Promise<{ advice?: string }> {
  return { advice: held.log.end === since ? held.parts.console?.silenceAdvice?.() : undefined };
}

/** It lasts as long as the call. */
async function watch(held: HeldStation, request: WatchRequest, call: Call): Promise<Watch> {
  const { simulator, inputs, outputs } = held.parts;
  const runningBoard = request.sha256 === undefined ? undefined : simulator?.runningBoard;
  if (runningBoard)
    return new (await import('./simulated-watch')).SimulatedWatch(held, runningBoard, request, call);
  if (inputs ?? outputs) return new (await import('./wired-watch')).WiredWatch(held, request, call);
  return new Watch(held, request, call);
}

export const OPERATIONS = {
  connect,
  examine,
  recover,
  halt,
  go,
  reset,
  registers,
  read,
  write,
  flash,
  listen,
  watch,
  explainSilence,
  diagnose,
  ...DEBUGGER_OPERATIONS,
  ...INSPECTION_OPERATIONS,
};

export type Operations = typeof OPERATIONS;
export type OperationArguments<Name extends keyof Operations> = Parameters<Operations[Name]>[1];
export type OperationResult<Name extends keyof Operations> = Awaited<ReturnType<Operations[Name]>>;
