/*
 * The lines between bringup and the module in simulation/, on the program's stdin and stdout.
 *
 *     <RS>! TIME PART VERB A B C D E HEX     the firmware tells something
 *     <RS>? TIME PART VERB A B C D E HEX     it asks, and waits
 *     =NUMBER HEX                            an answer that it may remember
 *     !NUMBER HEX                            an answer after which it forgets all others
 *
 * TIME is in microseconds since this boot. Part 0 is the board itself.
 */

export interface BoardMessage {
  isQuestion: boolean;
  time: number;
  part: number;
  verb: string;
  args: [number, number, number, number, number];
  bytes: Buffer;
}

export interface Answer {
  number?: number;
  bytes?: Uint8Array;
  /** Whether the same question has this answer until the next one that does not hold. */
  holds?: boolean;
}

/** In the order of the table in simulation/src/parts.c. */
export const EIO = -1;
export const ENOTSUP = -2;
export const EINVAL = -3;
export const ENODATA = -4;

const START = '\x1e';
const MESSAGE = /^.([?!]) (\d+) (\d+) (\w+) ((?:-?\d+ ){5})([0-9a-f]*)$/;

function parseMessage(line: string): BoardMessage | undefined {
  const [, kind, time, part, verb, args = '', hex = ''] = MESSAGE.exec(line) ?? [];
  if (!verb) return undefined;
  const [a = 0, b = 0, c = 0, d = 0, e = 0] = args.split(' ').map(Number);
  return {
    isQuestion: kind === '?',
    time: Number(time),
    part: Number(part),
    verb,
    args: [a, b, c, d, e],
    bytes: Buffer.from(hex, 'hex'),
  };
}

/** Whatever else the program writes, such as a sanitizer's report, comes out as text. */
export class WireReader {
  private rest = '';

  read(chunk: string): (BoardMessage | string)[] {
    if (!chunk.includes('\n')) {
      this.rest += chunk;
      return [];
    }
    const lines = (this.rest + chunk).split('\n');
    this.rest = lines.pop() ?? '';
    return lines.flatMap((line) => {
      const start = line.lastIndexOf(START);
      const message = start < 0 ? undefined : parseMessage(line.slice(start));
      if (!message) return `${line}\n`;
      return start > 0 ? [line.slice(0, start), message] : message;
    });
  }
}

export const formatAnswer = ({ number = 0, bytes = new Uint8Array(), holds }: Answer): string =>
  `${holds ? '=' : '!'}${number} ${Buffer.from(bytes).toString('hex')}\n`;
