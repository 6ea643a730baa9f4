import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanConsole } from '../../../formats/console/text';
import { lastLines } from '../../../formats/text/text';
import { waitUntil } from '../../../system/clock';
import { Failure } from '../../../system/failure';
import { Child } from '../../child';
import type { GdbCore } from '../../gdb/core';
import { GdbProbe, type ServerSocket } from '../../gdb/probe';
import { quirksOf, type ServerName } from '../../gdb/quirks';
import type { Call } from '../../parts/parts';
import type { Station } from '../../station';
import { dial, type Endpoint } from '../dial';
import { knownTrouble } from './flashers';
import { checkNotErased } from './protection';
import { canConnectUnderReset, LISTENING, PORT_NAMES, type Ports, type ServerStart } from './servers';

const LOOPBACK = '127.0.0.1';
const START_S = 30;
const REQUEST_S = 20;
/** Time for the server to let go of the probe in good order. */
const STOP_MS = 1000;
const REMOTE_STOP_MS = 2500;
const HEARTBEAT_MS = 5000;
const OUTPUT_KEPT = 1000;

/** How to start a debug server that listens on loopback at these ports. */
export interface ServerCommand {
  server: ServerName;
  words: string[];
  env: NodeJS.ProcessEnv;
  /** The probe's USB vendor, for advice on permissions. */
  vendor?: string;
  /** The input of `words`, where those reach another machine. The server runs there while this input goes on getting lines. */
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

  private lastServer: ServerName | undefined;
  private connects: 'quietly' | 'quietly first' | 'under reset' = 'quietly';

  constructor(station: Station, commandFor: (start: ServerStart, call: Call) => Promise<ServerCommand>) {
    super(station, async (call) => {
      await this.stopServer();
      const ports = await freePorts();
      const command = await commandFor({ ports, mayReset: this.connects === 'under reset' }, call);
      this.lastServer = command.server;
      return this.startServer(station, command, ports, call);
    });
  }

  /** Lets the next attach reset a target that it cannot reach otherwise, such as one that sleeps. For a flasher to call. */
  allowReset(): void {
    this.connects = 'quietly first';
  }

  override async attach(call: Call): Promise<GdbCore> {
    this.lastServer = undefined;
    try {
      return await super.attach(call);
    } catch (error) {
      const mayHelp = this.lastServer && canConnectUnderReset(this.lastServer) && !call.signal.aborted;
      if (this.connects !== 'quietly first' || !mayHelp) throw error;
      this.connects = 'under reset';
      return await super.attach(call);
    } finally {
      this.connects = 'quietly';
    }
  }

  rttEndpoint(): Endpoint | undefined {
    return this.running?.rtt;
  }

  override async close(): Promise<void> {
    await super.close(() => this.stopServer());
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
    if (isRemote) {
      child.process.stdin?.write(command.remoteScript);
      const heartbeat = setInterval(() => child.process.stdin?.write('\n'), HEARTBEAT_MS).unref();
      void child.ended.then(() => clearInterval(heartbeat));
    }
    this.running = { child, isRemote, rtt: quirks.rttPort ? { host: LOOPBACK, port: ports.rtt } : undefined };
    let socket: Socket | undefined;
    try {
      await child.started;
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
      checkNotErased(child.messages);
      return { socket, name: `The debug server ${command.server}`, quirks, timeoutS: REQUEST_S };
    } catch (error) {
      socket?.destroy();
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
