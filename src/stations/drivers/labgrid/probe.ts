// A place's debug probe. labgrid exports no GDB server, so one is started on the exporter, and its ports are forwarded.

import { randomInt } from 'node:crypto';
import { quoteWord } from '../../../formats/text/words';
import { Failure } from '../../../system/failure';
import { Child } from '../../child';
import type { Firmware } from '../../parts/firmware';
import type { Call } from '../../parts/parts';
import type { Station } from '../../station';
import { adapterOf } from '../runners/adapters';
import { describeSources } from '../runners/flashers';
import type { ServerCommand } from '../runners/owned-server';
import { checkUnprotected, jlinkObjection } from '../runners/protection';
import {
  jlinkDeviceOf,
  PORT_NAMES,
  type Ports,
  type ServerPlan,
  type ServerStart,
  serverArguments,
  serverPlans,
} from '../runners/servers';
import { readWiring, saveWiring } from '../runners/wiring';
import { serverScript } from './far-server';
import { DEBUG_PROBE, resourceOfPlace } from './hold';
import { shellWords, sshAdvice } from './ssh';

/** Below those that Linux hands out by itself. */
const FAR_PORTS = [20_500, 32_000] as const;
/** What may stand in a command of OpenOCD's. */
const PLAIN_WORD = /^[\w.:-]+$/;

function probeOf(station: Station): { host: unknown; location: string; vendor: string; product: string } {
  const advice = 'Check that its exporter runs, or give the station commands.flash';
  const { params, proxy } = resourceOfPlace(station, DEBUG_PROBE, 'debug probe', advice);
  const location = String(params.path);
  if (!PLAIN_WORD.test(location))
    throw new Failure(
      'STATION_ERROR',
      `The exporter gives ${JSON.stringify(location)} as a probe's USB path. Fix its config.`,
    );
  const id = (value: unknown): string => Number(value).toString(16).padStart(4, '0');
  return { host: proxy ?? params.host, location, vendor: id(params.vendor_id), product: id(params.model_id) };
}

/** Runs a script on the exporter, and gives what it prints. */
async function onExporter(station: Station, script: string, { env, signal }: Call): Promise<string> {
  const { host } = probeOf(station);
  const ssh = new Child(station, shellWords(host), env);
  const stop = (): void => void ssh.stop();
  ssh.keepMessages(ssh.process.stdout, ssh.process.stderr).process.stdin?.end(`${script}\nexit 0\n`);
  signal.addEventListener('abort', stop);
  const { code } = await ssh.ended.finally(() => signal.removeEventListener('abort', stop));
  signal.throwIfAborted();
  if (code !== 0)
    throw new Failure(
      'STATION_UNREACHABLE',
      `The exporter ${host} cannot be reached by ssh. ${sshAdvice(host)}.`,
      {
        output: await ssh.started.then(() => ssh.messages.trim().slice(-500), String),
      },
    );
  return ssh.messages;
}

/** labgrid tells neither the probe's serial number, nor what the exporter has installed. */
async function askExporter(
  station: Station,
  programs: string[],
  call: Call,
): Promise<{ serial: string | undefined; installed: string[] }> {
  const script = `echo; echo "serial=$(cat "$BRINGUP_USB_ROOT/sys/bus/usb/devices/"${quoteWord(probeOf(station).location)}/serial 2>/dev/null)"
for name in ${programs.map(quoteWord).join(' ')}; do command -v "$name" >/dev/null && echo "has=$name"; done`;
  const lines = (await onExporter(station, script, call)).split('\n');
  const serial = lines.find((line) => line.startsWith('serial='))?.slice('serial='.length) ?? '';
  return {
    serial: PLAIN_WORD.test(serial) ? serial : undefined,
    installed: programs.filter((name) => lines.includes(`has=${name}`)),
  };
}

/** Stores how the exporter can serve the board that this firmware was built for. */
export async function planServer(
  station: Station,
  runner: string | undefined,
  { main }: Firmware,
  call: Call,
): Promise<void> {
  const { facts } = main;
  if (!facts?.runners) return;
  // The exporter has its own OpenOCD, with the scripts that go with it.
  const there = { ...facts, runners: { ...facts.runners, openocd: undefined, openocdSearch: [] } };
  const { location, vendor, product } = probeOf(station);
  const adapter = [adapterOf({ vendor, product, name: '' })].find((known) => known?.isProbe);
  const plansFor = (serial: string | undefined): ServerPlan[] =>
    serverPlans(there, { adapter, serial, location }, runner).filter(
      ({ server }) => !runner || server === runner,
    );
  const known = plansFor(undefined);
  const { serial, installed } = await askExporter(
    station,
    ['nrfutil', ...known.flatMap(({ programs }) => programs)],
    call,
  );
  const objectionTo = (plan: ServerPlan): string | undefined =>
    jlinkObjection(jlinkDeviceOf(plan), {
      isChosen: runner !== undefined,
      hasNrfutil: installed.includes('nrfutil'),
    });
  const present = plansFor(serial)
    // Without a serial number, a server that is not told the socket would take whichever board it found first.
    .filter(({ args }) => serial !== undefined || args.includes(`adapter usb location ${location}`))
    .map((plan) => ({ ...plan, programs: plan.programs.filter((name) => installed.includes(name)) }))
    .filter(({ programs }) => programs.length > 0);
  const servers = present.filter((plan) => !objectionTo(plan));
  saveWiring(station, { console: facts.console, isShared: false, servers });
  if (servers.length > 0) return;
  const advice =
    known.length > 0
      ? `Install one of these there: ${describeSources(known.map(({ server }) => server))}. A probe with no serial number needs openocd`
      : 'The board names none for this probe; check runner: in the config';
  throw new Failure(
    'FLASHER_NOT_FOUND',
    `The exporter has no debug server for this board. ${present.map(objectionTo)[0] ?? advice}.`,
  );
}

export async function placeServerCommand(
  station: Station,
  start: ServerStart,
  call: Call,
): Promise<ServerCommand> {
  const { host } = probeOf(station);
  const [plan] = readWiring(station)?.servers ?? [];
  if (!plan?.programs[0])
    throw new Failure(
      'STATION_UNREACHABLE',
      `Only a Zephyr build tells which chip station ${station.name} has. Flash one first in each lease.`,
    );
  const device = jlinkDeviceOf(plan);
  const { serial, installed = [] } = device ? await askExporter(station, ['nrfutil'], call) : {};
  if (installed.length > 0)
    await checkUnprotected(device, serial, (words) =>
      onExporter(station, `${words.map(quoteWord).join(' ')} </dev/null`, call),
    );
  const first = randomInt(...FAR_PORTS);
  const far = Object.fromEntries(PORT_NAMES.map((name, index) => [name, first + index])) as Ports;
  const forwards = (['gdb', 'rtt'] as const).flatMap((name) => [
    '-L',
    `127.0.0.1:${start.ports[name]}:127.0.0.1:${far[name]}`,
  ]);
  return {
    server: plan.server,
    words: shellWords(host, forwards),
    env: call.env,
    remoteScript: serverScript(plan.programs[0], serverArguments(plan, { ...start, ports: far })),
  };
}
