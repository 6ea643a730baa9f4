import { once } from 'node:events';
import { Duplex } from 'node:stream';
import { escapeTelnet, TelnetReader } from '../../../formats/network/telnet';
import { Child } from '../../child';
import type { Call, Console, ConsoleSink } from '../../parts/parts';
import type { Station } from '../../station';
import { StreamConsole } from '../console/stream';
import { describeEndpoint, dial, type Endpoint } from '../dial';
import { resourceOfPlace, SERIAL_PORT } from './hold';
import { hostName, sshAdvice, sshWords } from './ssh';

const DIAL_S = 5;
const GREETING_S = 15;

function withoutTelnet(wire: Duplex): Duplex {
  const reader = new TelnetReader();
  const plain = new Duplex({
    read: () => wire.resume(),
    write: (chunk, _encoding, done) => wire.write(escapeTelnet(chunk), done),
    destroy(error, done) {
      wire.destroy();
      done(error);
    },
  });
  wire.on('data', (chunk: Buffer) => {
    const { data, reply } = reader.read(chunk);
    if (reply.length > 0) wire.write(reply);
    if (data.length > 0 && !plain.push(data)) wire.pause();
  });
  wire.on('error', () => {}).on('close', () => plain.destroy());
  return plain;
}

/** ssh tells of success only by passing data on, so this waits for the first bytes where some are due. */
async function dialThrough(
  station: Station,
  proxy: string,
  endpoint: Endpoint,
  { env, isGreeted }: { env: NodeJS.ProcessEnv; isGreeted: boolean },
): Promise<Duplex> {
  const ssh = new Child(station, sshWords(proxy, ['-W', describeEndpoint(endpoint)]), env);
  const { stdin, stdout, stderr } = ssh.process;
  ssh.keepMessages(stderr);
  await ssh.started;
  const wire = Duplex.from({ readable: stdout, writable: stdin } as never).on('error', () => {});
  wire.on('close', () => ssh.stop());
  void ssh.ended.then(() => wire.destroy());
  if (!isGreeted) return wire;
  await once(wire, 'readable', { signal: AbortSignal.timeout(GREETING_S * 1000) }).catch(() => {});
  if (wire.readableLength > 0) return wire;
  await ssh.stop();
  throw new Error(`${ssh.messages.trim().slice(-200) || 'ssh gave no answer'}. ${sshAdvice(proxy)}`);
}

async function connect(station: Station, env: NodeJS.ProcessEnv): Promise<Duplex> {
  const { params, proxy } = resourceOfPlace(station, SERIAL_PORT, 'serial port', 'Is its exporter running?');
  const endpoint = { host: hostName(params.host), port: Number(params.port) };
  const isTelnet = params.protocol !== 'raw';
  const wire = proxy
    ? await dialThrough(station, proxy, endpoint, { env, isGreeted: isTelnet })
    : await dial(endpoint, DIAL_S);
  return isTelnet ? withoutTelnet(wire) : wire;
}

/** The serial port of the place that the station holds. */
export function placeConsole(station: Station): Console {
  let callersEnv = process.env;
  const stream = new StreamConsole(`the place of station ${station.name}`, () =>
    connect(station, callersEnv),
  );
  const openStream = stream.open.bind(stream);
  return Object.assign(stream, {
    open(sink: ConsoleSink, { env }: Call): Promise<void> {
      callersEnv = env;
      return openStream(sink);
    },
  });
}
