import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanConsole } from '../../../formats/console/text';
import { lastLines } from '../../../formats/text/text';
import { waitUntil } from '../../../system/clock';
import { Failure } from '../../../system/failure';
import { Child } from '../../child';
import { GdbProbe, type ServerSocket } from '../../gdb/probe';
import { quirksOf, type ServerName } from '../../gdb/quirks';
import type { Call } from '../../parts/parts';
import type { Station } from '../../station';
import { dial, type Endpoint } from '../dial';
import { knownTrouble } from './flashers';
import { LISTENING, PORT_NAMES, type Ports } from './servers';

const LOOPBACK = '127.0.0.1';
const START_S = 30;
const REQUEST_S = 20;
/** Time for the server to let go of the probe in good order. */
const STOP_MS = 1000;
const REMOTE_STOP_MS = 2500;
const OUTPUT_KEPT = 1000;

/** How to start a debug server that listens on loopback at these ports. */
export interface ServerCommand {
  server: ServerName;
  words: string[];
  env: NodeJS.ProcessEnv;
  /** The probe's USB vendor, for advice on permissions. */
  vendor?: string;
  /** The input of `words`, where those reach another machine. The server runs there until this input is closed. */
  remoteScript?: string;
}

async function freePorts(): Promise<Ports> {
  const listeners = PORT_NAMES.map(() => createServer().listen(0, LOOPBACK));
  await Promise.all(listeners.map((listener) => once(listener, 'listening')));
  const ports = listeners.map((listener, index) => [
    PORT_NAMES[index],
    (listener.address() as AddressInfo).port,
  ]);
  await Promise.all(listeners.map((listener) => once(listener.close(), 'close')));
  return Object.fromEntries(ports);
}

function notStarted({ server, vendor }: ServerCommand, { messages, ending }: Child): Failure {
  const output = lastLines(cleanConsole(Buffer.from(messages)), OUTPUT_KEPT);
  const trouble = knownTrouble(messages, vendor);
  const fate = ending ? 'ended as it started' : `did not listen in ${START_S} s`;
  return new Failure(
    trouble?.isLocked ? 'TARGET_LOCKED' : 'STATION_UNREACHABLE',
    `The debug server ${server} ${fate}. ${trouble?.advice ?? 'See its output, and check that no other program has the probe'}.`,
    { output },
  );
}

/** A probe whose debug server the keeper runs. Closing it ends the server, which frees the probe for a flasher. */
export class OwnedProbe extends GdbProbe {
  readonly isOwned = true;
  private running: { child: Child; rtt: Endpoint | undefined; isRemote: boolean } | undefined;

  constructor(
    station: Station,
    commandFor: (ports: Ports, call: Call) => ServerCommand | Promise<ServerCommand>,
  ) {
    super(station, async (call) => {
      await this.stopServer();
      const ports = await freePorts();
      return this.startServer(station, await commandFor(ports, call), ports, call);
    });
  }

  rttEndpoint(): Endpoint | undefined {
    return this.running?.rtt;
  }

  override async close(): Promise<void> {
    await super.close();
    await this.stopServer();
  }

  private async startServer(
    station: Station,
    command: ServerCommand,
    ports: Ports,
    { signal }: Call,
  ): Promise<ServerSocket> {
    const quirks = quirksOf(command.server);
    const child = new Child(station, command.words, command.env);
    child.keepMessages(child.process.stdout, child.process.stderr);
    const isRemote = command.remoteScript !== undefined;
    if (isRemote) child.process.stdin?.write(command.remoteScript);
    this.running = { child, isRemote, rtt: quirks.rttPort ? { host: LOOPBACK, port: ports.rtt } : undefined };
    try {
      await child.started;
      let socket: Socket | undefined;
      for (
        const deadline = performance.now() + START_S * 1000;
        !socket;
        await sleep(socket ? 0 : 20, undefined, { signal })
      ) {
        if (child.ending || performance.now() > deadline) throw notStarted(command, child);
        // A forwarded port is open at once, and may lead to someone else's server until ours has taken it.
        if (isRemote && !LISTENING.test(child.messages)) continue;
        socket = await dial({ host: LOOPBACK, port: ports.gdb }, REQUEST_S).catch(() => undefined);
      }
      return { socket, name: `The debug server ${command.server}`, quirks, timeoutS: REQUEST_S };
    } catch (error) {
      await this.stopServer();
      throw error;
    }
  }

  private async stopServer(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    if (running?.isRemote) {
      // Only its own end shows that the probe is free.
      running.child.process.stdin?.end();
      await waitUntil(() => running.child.ending !== undefined, REMOTE_STOP_MS);
    }
    await running?.child.stop(STOP_MS);
  }
}
