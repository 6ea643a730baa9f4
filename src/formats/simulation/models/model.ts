// What the models of all parts have in common. A model answers its stand-in driver, and offers signals to steps.
import { FormatError } from '../../format-error';
import type { Answer, BoardMessage } from '../wire';

/** A number, where true is 1; `open` for a pin; or bytes in hex. */
export type SignalValue = number | string;

export interface Signal {
  /** An output has this. */
  read?(): SignalValue;
  /** An input has this. It throws a FormatError for a value that does not suit it. */
  write?(value: SignalValue): void;
  isAnalog?: boolean;
  /** Whether 1 makes it active and 0 lets it go. */
  canBePressed?: boolean;
}

/** The signals called `NAME.REST`, or plain `NAME` where `rest` is empty. */
export interface SignalGroup {
  names: string[];
  find(rest: string): Signal | undefined;
}

export interface Model {
  hear(message: BoardMessage): Answer | undefined;
  signals?: SignalGroup[];
  /** The present values of the signals that a timeline shows. */
  traced?(): [string, SignalValue][];
  /** The inputs that were set and never read. */
  unread?(): string[];
  /** Those that were read and never set, with their values. */
  unset?(): string[];
  /** The chip has restarted. What is outside it stays as it is. */
  restart?(): void;
}

/** The rest of the board, as one part sees it. */
export interface World {
  /** In microseconds since the run began. */
  now(): number;
  /** Has the part's driver look at its inputs, when the board next runs. */
  interrupt(): void;
  warn(text: string): void;
  /** Whether a step has made the device fail. */
  isSilent(name: string | undefined): boolean;
  /** The part's bytes that outlast the run. They are 0xff at first. */
  storage(size: number): Buffer;
}

/** Which of a part's quantities the steps have set, and which the firmware has read. */
export class Usage {
  readonly set = new Set<string>();
  /** With the value that each had. */
  readonly read = new Map<string, number>();

  constructor(private readonly owner: string | undefined) {}

  readonly unread = (): string[] =>
    [...this.set].flatMap((name) => (this.read.has(name) ? [] : `${this.owner}.${name}`));

  readonly unset = (): string[] =>
    [...this.read].flatMap(([name, value]) => (this.set.has(name) ? [] : `${this.owner}.${name}=${value}`));
}

export function asNumber(value: SignalValue): number {
  if (typeof value === 'number') return value;
  throw new FormatError(`takes a number, not "${value}"`);
}

export function asBit(value: SignalValue, choices = 'true or false'): 0 | 1 {
  if (value === 0 || value === 1) return value;
  throw new FormatError(`takes ${choices}, not ${value}`);
}

function asBytes(value: SignalValue): Buffer {
  const isByte = Number.isInteger(value) && Number(value) >= 0 && Number(value) <= 0xff;
  if (isByte) return Buffer.of(Number(value));
  if (typeof value === 'string' && /^([0-9a-f]{2} ?)+$/i.test(value))
    return Buffer.from(value.replaceAll(' ', ''), 'hex');
  throw new FormatError(`takes one byte, or bytes in hex such as "a5 01", not ${value}`);
}

export const indexBelow = (text: string, count: number): number | undefined =>
  /^\d+$/.test(text) && Number(text) < count ? Number(text) : undefined;

const READ_BYTES = 64;

/** `NAME.0x10` is the bytes from there on. */
export function byteSignals(names: string[], memory: Buffer): SignalGroup {
  return {
    names,
    find(rest) {
      const start = Number(rest);
      if (!/^0x[0-9a-f]+$/i.test(rest) || start >= memory.length) return undefined;
      return {
        read: () => memory.toString('hex', start, start + READ_BYTES),
        write(value) {
          const bytes = asBytes(value);
          if (start + bytes.length > memory.length)
            throw new FormatError(`has room for ${memory.length - start} bytes`);
          bytes.copy(memory, start);
        },
      };
    },
  };
}
