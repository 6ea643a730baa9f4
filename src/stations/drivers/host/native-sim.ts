// What is particular to Zephyr's native_sim among host programs.
import type { Duplex, Readable, Writable } from 'node:stream';
import { wordBytesOf } from '../../../formats/images/elf';
import { openSerial } from '../../../system/serial';
import type { Image } from '../../parts/firmware';
import type { ConsoleSink } from '../../parts/parts';
import { rtosOf } from '../../target/rtos';
import type { Symbols } from '../../target/symbols';

/** Only the first UART, which is the console's. */
const ANNOUNCEMENT = /^uart(?:_?0)? connected to pseudotty: (\/dev\/pts\/\d+)\r?\n/im;
const REBOOT_REQUEST = /sys_arch_reboot called with type \d+\. Exiting/;
const TAIL_LENGTH = 400;
const EARLY_INPUT_KEPT = 4000;
const ANY_BAUD = 115200;

/** A pseudo-terminal loses its last output when the program ends, so the UART is put on stdio where that can be asked for. */
export const consoleOptions = ({ bytes }: Image): string[] =>
  bytes.includes('\0uart_stdinout\0') ? ['--uart_stdinout'] : [];

/** The option comes with the driver for entropy. Without that, nothing in the program is random. */
export const takesSeed = ({ bytes }: Image): boolean => bytes.includes('\0r_seed\0');

export const seedOptions = (image: Image, seed: number | undefined): string[] =>
  seed !== undefined && takesSeed(image) ? [`--seed=${seed}`] : [];

/** A program's input and output. An older native_sim talks on a pseudo-terminal instead, which it names at each boot. */
export class ProgramConsole {
  private tail = '';
  private terminal: Duplex | undefined;
  /** Kept, in case the program turns out to listen on a pseudo-terminal. */
  private earlyInput = Buffer.alloc(0);

  constructor(
    private readonly input: Writable,
    output: Readable,
    private readonly sink: ConsoleSink,
  ) {
    sink.capture(output);
    output.on('data', (chunk: Buffer) => {
      const text = this.tail + chunk.toString('latin1');
      const found = ANNOUNCEMENT.exec(text);
      this.tail = text.slice(found ? found.index + found[0].length : 0).slice(-TAIL_LENGTH);
      if (found?.[1]) void this.switchTo(found[1]);
    });
  }

  get hasAskedToReboot(): boolean {
    return REBOOT_REQUEST.test(this.tail);
  }

  send(bytes: Buffer): void {
    if (!this.terminal && this.earlyInput.length < EARLY_INPUT_KEPT)
      this.earlyInput = Buffer.concat([this.earlyInput, bytes]);
    (this.terminal ?? this.input).write(bytes);
  }

  private async switchTo(device: string): Promise<void> {
    // The program may have ended by now.
    this.terminal = await openSerial(device, ANY_BAUD).catch(() => undefined);
    if (!this.terminal) return;
    this.sink.capture(this.terminal.on('error', () => {}));
    this.terminal.write(this.earlyInput);
    this.earlyInput = Buffer.alloc(0);
  }
}

/** Reads the kernel's current thread without stopping the program. */
export async function isKernelIdle(
  symbols: Symbols,
  bytes: (address: number, length: number) => Promise<Buffer>,
): Promise<boolean> {
  const wordBytes = wordBytesOf(symbols.elf);
  const word = async (address: number): Promise<number> => (await bytes(address, wordBytes)).readUInt32LE();
  const isIdle = rtosOf(symbols)?.isIdle({ wordBytes, bytes, word });
  return (await isIdle?.catch(() => false)) === true;
}
