import { parseStopReply, SIGTRAP } from '../../formats/gdb/packets';
import {
  firstInclude,
  type MemoryRegion,
  parseMemoryMap,
  parseTargetDescription,
  type TargetDescription,
} from '../../formats/gdb/xml';
import { KiB, MiB } from '../../system/limits';
import type { GdbLink } from './link';
import type { Quirks } from './quirks';

/** An emulator that is serving someone else accepts the connection and says nothing. */
const GREETING_S = 3;
const MAX_INCLUDES = 32;
/** What a packet holds besides its data. */
const HEADER_BYTES = 48;
/** pyOCD takes a `qSupported` with no feature for an unknown packet, and then offers no memory map. */
const OWN_FEATURES = 'qSupported:xmlRegisters=i386';
/** What gdb assumes of an ARM server that does not describe its registers. */
const PLAIN_ARM = parseTargetDescription(
  Array.from(
    { length: 16 },
    (_, number) => `<reg name="${['sp', 'lr', 'pc'][number - 13] ?? `r${number}`}" bitsize="32"/>`,
  ).join(''),
);

/** A link to a server, with what that has told of itself and its target. */
export interface GdbConnection {
  link: GdbLink;
  quirks: Quirks;
  description: TargetDescription;
  /** The most bytes that one packet reads or writes. */
  chunkBytes: number;
  hasMemoryMap: boolean;
  readsLive: boolean;
  /** Whether the core stood still before this connection. Undefined where the server does not tell. */
  wasHalted: boolean | undefined;
}

async function readDocument(
  link: GdbLink,
  object: string,
  name: string,
  chunkBytes: number,
): Promise<string> {
  for (let text = ''; ; ) {
    const range = `${text.length.toString(16)},${chunkBytes.toString(16)}`;
    const reply = await link.request(`qXfer:${object}:read:${name}:${range}`);
    text += reply.slice(1);
    if (reply.startsWith('l')) return text;
    if (!/^m./s.test(reply) || text.length > MiB) throw link.refusal(`send its ${name || object}`, reply);
  }
}

async function readDescription(link: GdbLink, chunkBytes: number): Promise<TargetDescription> {
  let xml = await readDocument(link, 'features', 'target.xml', chunkBytes);
  for (let count = 0; count < MAX_INCLUDES; count++) {
    const include = firstInclude(xml);
    if (!include) break;
    xml = include.fill(await readDocument(link, 'features', include.name, chunkBytes));
  }
  const description = parseTargetDescription(xml);
  return description.registers.length > 0 ? description : PLAIN_ARM;
}

export async function readMemoryMap({
  link,
  hasMemoryMap,
  chunkBytes,
}: GdbConnection): Promise<MemoryRegion[]> {
  return hasMemoryMap ? parseMemoryMap(await readDocument(link, 'memory-map', '', chunkBytes)) : [];
}

async function wasFoundHalted(link: GdbLink, quirks: Quirks, stop: string): Promise<true | undefined> {
  if (quirks.trapMeansOwnStop && parseStopReply(stop).signal === SIGTRAP) return true;
  if (!quirks.stateBeforeWith) return undefined;
  return /^halted$/m.test((await link.tryMonitor(quirks.stateBeforeWith)).text) || undefined;
}

/** Leaves the target halted. */
export async function greet(link: GdbLink, quirks: Quirks, timeoutS: number): Promise<GdbConnection> {
  const offer = await link.request(
    OWN_FEATURES,
    quirks.isEmulator ? Math.min(timeoutS, GREETING_S) : timeoutS,
  );
  // An emulator sends a stop reply unasked if connecting has halted it.
  const wasStoppedByUs = link.takeStopReply() !== undefined;
  const offers = (feature: string): boolean => offer.split(';').includes(`${feature}+`);
  if (offers('QStartNoAckMode') && (await link.request('QStartNoAckMode')) === 'OK')
    link.acknowledges = false;
  for (const command of quirks.onConnect) await link.tryMonitor(command);
  const stop = await link.confirmHalted();
  const wasHalted = quirks.isEmulator ? !wasStoppedByUs : await wasFoundHalted(link, quirks, stop);
  if (quirks.needsNonStop && offers('QNonStop')) link.isNonStop = (await link.request('QNonStop:1')) === 'OK';

  const packetSize = Number.parseInt(/PacketSize=([0-9a-f]+)/i.exec(offer)?.[1] ?? '100', 16);
  const chunkBytes = Math.max(16, Math.min(8 * KiB, (packetSize - HEADER_BYTES) / 2) & ~15);
  const description = offers('qXfer:features:read') ? await readDescription(link, chunkBytes) : PLAIN_ARM;
  const isCortexM = description.registers.some(({ name }) => name === 'XPSR');
  const readsLive = quirks.readsLive === true && isCortexM && (!quirks.needsNonStop || link.isNonStop);
  const hasMemoryMap = offers('qXfer:memory-map:read');
  return { link, quirks, description, chunkBytes, hasMemoryMap, readsLive, wasHalted };
}
