// A place's debug probe. labgrid exports no GDB server, so one is started on the exporter, and its ports are forwarded.
import { randomInt } from 'node:crypto';
import { Failure } from '../../../system/failure';
import { Child } from '../../child';
import type { Firmware } from '../../parts/firmware';
import type { Call } from '../../parts/parts';
import type { Station } from '../../station';
import { adapterOf } from '../runners/adapters';
import { describeSources } from '../runners/flashers';
import type { ServerCommand } from '../runners/owned-server';
import { PORT_NAMES, type Ports, serverPlans, withPorts } from '../runners/servers';
import { readWiring, saveWiring } from '../runners/wiring';
import { serverScript } from './far-server';
import { DEBUG_PROBE, resourceOfPlace } from './hold';
import { quote, shellWords, sshAdvice } from './ssh';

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

/** labgrid tells neither the probe's serial number, nor what the exporter has installed. */
async function askExporter(
  station: Station,
  programs: string[],
  { env, signal }: Call,
): Promise<{ serial: string | undefined; installed: string[] }> {
  const { host, location } = probeOf(station);
  const ssh = new Child(station, shellWords(host), env);
  const stop = (): void => void ssh.stop();
  ssh.keepMessages(ssh.process.stdout, ssh.process.stderr).process.stdin?.end(
    `echo; echo "serial=$(cat "$BRINGUP_USB_ROOT/sys/bus/usb/devices/"${quote(location)}/serial 2>/dev/null)"
for name in ${programs.map(quote).join(' ')}; do command -v "$name" >/dev/null && echo "has=$name"; done; exit 0\n`,
  );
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
  const lines = ssh.messages.split('\n');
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
  const runners = { ...facts.runners, openocd: undefined, openocdSearch: [] };
  const { location, vendor, product } = probeOf(station);
  const adapter = adapterOf({ vendor, product, name: '' });
  const names = runner
    ? [runner]
    : [...new Set([runners.debugDefault ?? [], Object.keys(runners.args)].flat())].filter(
        (name) => !adapter?.isProbe || adapter.runners.includes(name),
      );
  const known = serverPlans(names, runners, undefined);
  const { serial, installed } = await askExporter(
    station,
    known.flatMap(({ programs }) => programs),
    call,
  );
  // Only OpenOCD can pick a probe by its socket. The others would take whichever board they found first.
  const exact = names.filter((name) => serial !== undefined || name === 'openocd');
  const servers = serverPlans(exact, runners, serial, location)
    .map((plan) => ({ ...plan, programs: plan.programs.filter((name) => installed.includes(name)) }))
    .filter(({ programs }) => programs.length > 0);
  saveWiring(station, { console: facts.console, isShared: false, servers });
  if (servers.length > 0) return;
  const advice =
    known.length > 0
      ? `Install one of these there: ${describeSources(known.map(({ server }) => server))}. A probe with no serial number needs openocd`
      : 'The board names none for this probe; check runner: in the config';
  throw new Failure('FLASHER_NOT_FOUND', `The exporter has no debug server for this board. ${advice}.`);
}

export function serverCommand(station: Station, near: Ports, { env }: Call): ServerCommand {
  const { host } = probeOf(station);
  const [plan] = readWiring(station)?.servers ?? [];
  if (!plan?.programs[0])
    throw new Failure(
      'STATION_UNREACHABLE',
      `Only a Zephyr build tells which chip station ${station.name} has. Flash one first in each lease.`,
    );
  const first = randomInt(...FAR_PORTS);
  const far = Object.fromEntries(PORT_NAMES.map((name, index) => [name, first + index])) as Ports;
  const forwards = (['gdb', 'rtt'] as const).flatMap((name) => [
    '-L',
    `127.0.0.1:${near[name]}:127.0.0.1:${far[name]}`,
  ]);
  return {
    server: plan.server,
    words: shellWords(host, forwards),
    env,
    remoteScript: serverScript(plan.programs[0], withPorts(plan.args, far)),
  };
}
