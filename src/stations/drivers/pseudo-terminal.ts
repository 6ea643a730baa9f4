import type { Duplex, Readable } from 'node:stream';
import { openSerial } from '../../system/serial';
import type { ConsoleLog } from '../console/log';

/** Only the first UART, which is the console's. */
const ANNOUNCEMENT = /^uart(?:_?0)? connected to pseudotty: (\/dev\/pts\/\d+)\r?\n/im;
const START_BYTES = 4096;
const ANY_BAUD = 115200;

/** With a shell or a UART console, native_sim talks on a pseudo-terminal that it names as it starts. */
export function followPseudoTerminal(output: Readable, log: ConsoleLog): Promise<Duplex | undefined> {
  return new Promise((resolve) => {
    let start = '';
    const read = (chunk: Buffer): void => {
      start += chunk;
      const device = ANNOUNCEMENT.exec(start)?.[1];
      if (!device && start.length < START_BYTES) return;
      output.off('data', read);
      resolve(device ? capture(device, log) : undefined);
    };
    output.on('data', read);
  });
}

async function capture(device: string, log: ConsoleLog): Promise<Duplex | undefined> {
  // The program may have ended by now.
  const terminal = await openSerial(device, ANY_BAUD).catch(() => undefined);
  if (terminal) log.capture(terminal.on('error', () => {}));
  return terminal;
}
