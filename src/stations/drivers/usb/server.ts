// The debug server of a board on this machine.
import { isAbsolute } from 'node:path';
import { Failure } from '../../../system/failure';
import { captureOutput, findProgram, isExecutable } from '../../../system/programs';
import type { Call } from '../../parts/parts';
import type { Station } from '../../station';
import { withWest } from '../run-command';
import { describeSources, foldersOf, isInstalled } from '../runners/flashers';
import type { ServerCommand } from '../runners/owned-server';
import { checkUnprotected, jlinkObjection } from '../runners/protection';
import { jlinkDeviceOf, type ServerStart, serverArguments } from '../runners/servers';
import { readWiring } from '../runners/wiring';
import type { UsbUnit } from './unit';

/** Gives the reason if J-Link may not connect to this device, and throws if the chip turns out to be protected. */
export async function vetJlink(
  device: string | undefined,
  unit: UsbUnit,
  { env, signal }: Call,
): Promise<string | undefined> {
  const hasNrfutil = isInstalled('nrfutil', {}, env);
  if (hasNrfutil) {
    await checkUnprotected(device, unit.find().serial, async ([program = '', ...args]) => {
      const { stdout, stderr } = await captureOutput(program, args, { env, signal });
      return stdout + stderr;
    });
  }
  return jlinkObjection(device, { isChosen: unit.settings.runner === 'jlink', hasNrfutil });
}

export async function serverCommand(
  station: Station,
  unit: UsbUnit,
  start: ServerStart,
  call: Call,
): Promise<ServerCommand> {
  const { vendor } = unit.findProbe();
  const env = withWest(call.env, unit.settings.west);
  const plans = readWiring(station)?.servers;
  if (!plans)
    throw new Failure(
      'STATION_UNREACHABLE',
      `Only a build tells which chip station ${station.name} has. Flash it once.`,
    );
  let objection: string | undefined;
  for (const plan of plans) {
    const { server, programs } = plan;
    const [program] = programs.flatMap((name) =>
      isAbsolute(name) ? [name].filter(isExecutable) : (findProgram(name, foldersOf(server, env)) ?? []),
    );
    if (!program) continue;
    objection = await vetJlink(jlinkDeviceOf(plan), unit, { ...call, env });
    if (!objection) return { server, words: [program, ...serverArguments(plan, start)], env, vendor };
  }
  const advice =
    plans.length > 0
      ? `Install one of these: ${describeSources(plans.map(({ server }) => server))}`
      : "Its board names none that reaches the image's core through this probe";
  throw new Failure(
    'STATION_UNREACHABLE',
    `Station ${station.name} has no debug server. ${objection ?? advice}.`,
  );
}
