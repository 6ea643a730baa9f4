// What a keeper can be asked to do. Each is written once, above the drivers; arguments and results are plain data.
import { setTimeout as sleep } from 'node:timers/promises';
import { toFailure } from '../../system/failure';
import { PLACEHOLDER } from '../config';
import { markBootDuring } from '../console/boot';
import { diagnose } from '../crash/diagnosis';
import { poll } from '../crash/poll';
import { runStationCommand } from '../drivers/commands';
import { unsupported } from '../station';
import { readTargetRecord, updateTargetRecord } from '../target-record';
import { flash } from './flash';
import { read, write } from './memory';
import type { Rig } from './rig';

/** How long a board and its GDB server may take to return after a power cycle. */
const POWER_UP_TRIES = 10;
const POWER_UP_MS = 500;

async function connect(rig: Rig): Promise<object> {
  const { driver, station, link } = rig;
  if (station.target.driver === 'commands') {
    await link?.open();
    const message = `Station ${station.name} has no debug connection${link ? '; its console is open' : ''}.`;
    return { message, core: await driver.connect() };
  }
  const core = await driver.connect();
  const message = `Connected to ${core}. ${driver.process?.off()?.message ?? ''}`.trim();
  return { message, core, warning: await rig.consoleTrouble() };
}

async function awaitReturn({ driver, signal }: Rig): Promise<void> {
  for (let tries = 1; ; tries++) {
    await sleep(POWER_UP_MS, undefined, { signal });
    try {
      await driver.connect();
      return;
    } catch (error) {
      if (tries === POWER_UP_TRIES || toFailure(error).code === 'STATION_TIMEOUT') throw error;
    }
  }
}

/** Completes "The target …". */
async function revive(rig: Rig): Promise<string> {
  const { driver, station } = rig;
  const command = station.commands.power_cycle?.map((word) =>
    word.replace(PLACEHOLDER, () => station.board ?? ''),
  );
  await driver.disconnect?.();
  if (command) {
    await markBootDuring(rig, () => runStationCommand(rig, command));
    await awaitReturn(rig);
  } else if (driver.powerCycle) await driver.powerCycle();
  else if (driver.reset) {
    await driver.reset();
    return 'was reset over a new connection; a power cycle needs commands.power_cycle';
  } else throw unsupported(station, 'power');
  return 'was power-cycled';
}

async function recover(rig: Rig): Promise<object> {
  const message = `The target ${await revive(rig)}.`;
  return { message, core: await rig.driver.connect() };
}

async function halt(rig: Rig): Promise<object> {
  const cpu = await rig.cpu();
  await cpu.halt();
  updateTargetRecord(rig.station, { halted: true });
  // So that a cursor taken now parts the output before the halt from the output after it.
  await rig.drain();
  return { message: 'The core is halted.', cursor: rig.log.end };
}

async function reset(rig: Rig): Promise<object> {
  const { driver, station } = rig;
  if (!driver.reset) throw unsupported(station, 'reset');
  await driver.reset();
  const { image, boot_cursor } = readTargetRecord(station);
  if (driver.process && !image) return { message: 'There is no firmware to start. Use station_flash.' };
  return { message: 'The firmware has restarted.', cursor: boot_cursor, warning: await rig.consoleTrouble() };
}

async function go(rig: Rig): Promise<object> {
  if (rig.driver.process?.off()) return reset(rig);
  const cpu = await rig.cpu();
  updateTargetRecord(rig.station, { halted: false });
  await cpu.go();
  return { message: 'The core is running.' };
}

async function registers(rig: Rig): Promise<object> {
  return { registers: await (await rig.cpu()).registers() };
}

/** Makes sure that the console is being captured, and gives its end from before `send`. */
async function listen(
  { driver, link, log }: Rig,
  { send }: { send?: string },
): Promise<{ cursor: number; off?: string }> {
  const stream = await link?.open();
  log.check();
  const cursor = log.end;
  const off = driver.process?.off();
  if (send === undefined) return { cursor, off: off?.message };
  if (off) throw off;
  if (stream) stream.write(send);
  else driver.process?.send(send);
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
};

export type Operations = typeof OPERATIONS;
