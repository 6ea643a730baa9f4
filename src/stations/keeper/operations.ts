// What a keeper can be asked to do. Each is written once, above the parts; arguments and results are plain data.
import { hexWord } from '../../formats/images/segments';
import { INSPECTION_OPERATIONS } from '../inspection/operations';
import type { Call } from '../parts/parts';
import { targetOf } from '../target/target';
import { readTargetRecord, updateTargetRecord } from '../target-record';
import { DEBUGGER_OPERATIONS } from './debugging';
import { flash } from './flash';
import type { HeldStation } from './held-station';
import { read, write } from './memory';
import { diagnose } from './observe';
import { crashDuringWait, poll, watchForRestart } from './poll';
import { restart, revive } from './restart';

/** The answer to an order that changes what the target does. */
export interface Acknowledged {
  message: string;
  core?: string;
  /** Parts the console's output before the order from that after it. */
  cursor?: number;
  /** Why the console is not being captured. */
  warning?: string;
}

async function identify({ parts: { probe, simulator } }: HeldStation, call: Call): Promise<string> {
  if (!probe) return simulator?.machine ?? 'unknown';
  if (probe.identify) return probe.identify(call);
  const { core, arch } = targetOf(await probe.attach(call), undefined);
  return (await arch.nameCore?.(core)) ?? arch.machine;
}

async function connect(held: HeldStation, _args: object, call: Call): Promise<Acknowledged> {
  const { console, probe, simulator } = held.parts;
  if (!probe && !simulator) {
    await held.openConsole(call);
    const message = `Station ${held.station.name} has no debug connection${console ? '; its console is open' : ''}.`;
    return { message, core: await identify(held, call) };
  }
  const warning = await held.consoleTrouble(call);
  const core = await identify(held, call);
  return { message: `Connected to ${core}. ${simulator?.off()?.message ?? ''}`.trim(), core, warning };
}

async function recover(held: HeldStation, _args: object, call: Call): Promise<Acknowledged> {
  const how = await revive(held, () => identify(held, call), call);
  const message =
    how === 'reset'
      ? 'The target was reset over a new connection; a power cycle needs commands.power_cycle.'
      : 'The target was power-cycled.';
  return { message, core: await identify(held, call) };
}

async function halt(held: HeldStation, _args: object, call: Call): Promise<Acknowledged> {
  await (await held.target(call)).core.halt();
  updateTargetRecord(held.station, { halted: true });
  await held.drain();
  return { message: 'The core is halted.', cursor: held.log.end };
}

async function reset(held: HeldStation, _args: object, call: Call): Promise<Acknowledged> {
  if (!(await restart(held, {}, call)))
    return { message: 'There is no firmware to start. Use station_flash.' };
  const cursor = readTargetRecord(held.station).boot_cursor;
  return { message: 'The firmware has restarted.', cursor, warning: await held.consoleTrouble(call) };
}

async function go(held: HeldStation, args: object, call: Call): Promise<Acknowledged> {
  if (held.parts.probe && held.parts.simulator?.off()) return reset(held, args, call);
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
  const { console, simulator } = held.parts;
  const off = simulator?.off();
  if (!off) await held.openConsole(call);
  held.log.check();
  const cursor = held.log.end;
  if (send === undefined) return { cursor, off: off?.message };
  if (off) throw off;
  await console?.send(send);
  return { cursor };
}

export const OPERATIONS = {
  connect,
  recover,
  halt,
  go,
  reset,
  registers,
  read,
  write,
  flash,
  listen,
  diagnose,
  poll,
  crashDuringWait,
  watchForRestart,
  ...DEBUGGER_OPERATIONS,
  ...INSPECTION_OPERATIONS,
};

export type Operations = typeof OPERATIONS;
export type ArgumentsOf<Name extends keyof Operations> = Parameters<Operations[Name]>[1];
export type ResultOf<Name extends keyof Operations> = Awaited<ReturnType<Operations[Name]>>;
