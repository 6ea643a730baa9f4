// The simulated copy of a board. It is plain data, which the firmware's image carries.

/** A GPIO pin or a PWM channel that has a name in the devicetree. */
export interface Line {
  names: string[];
  number: number;
  isInverted: boolean;
  role?: 'key' | 'led';
}

export interface BusDevice {
  names: string[];
  /** On SPI, its chip select. */
  address: number;
}

export type PartFacts =
  | { kind: 'gpio'; pins: number; lines: Line[] }
  | { kind: 'pwm'; lines: Line[] }
  /** `channelMv` has the references that the devicetree gives for single channels. */
  | { kind: 'adc'; internalMv: number; channelMv: Record<number, number>; namesInputs: boolean }
  /** `channels` has the value of each in `enum sensor_channel`. */
  | { kind: 'sensor'; channels: Record<string, number> }
  | { kind: 'i2c' | 'spi'; devices: BusDevice[] }
  | { kind: 'uart'; baud: number; isConsole: boolean }
  | { kind: 'flash'; size: number; pageSize: number; writeSize: number }
  | { kind: 'eeprom'; size: number }
  /** `format` is one of `enum display_pixel_format`. */
  | { kind: 'display'; width: number; height: number; format: number }
  | { kind: 'counter' | 'rtc'; hertz: number; top: number }
  | { kind: 'watchdog' | 'bluetooth' | 'entropy' };

export type PartKind = PartFacts['kind'];
export type BoardPart = PartFacts & { names: string[]; path: string };
export type PartOf<Kind extends PartKind> = BoardPart & { kind: Kind };

export interface LeftOut {
  name: string;
  reason: string;
}

export interface SimulatedBoard {
  target: string;
  /** On the wire, the first is number 1. */
  parts: BoardPart[];
  leftOut: LeftOut[];
}

/** The channels behind one such as `accel_xyz`. Any other stands for itself. */
export const axesOf = (channel: string): string[] =>
  channel.endsWith('_xyz') ? ['x', 'y', 'z'].map((axis) => channel.replace(/xyz$/, axis)) : [channel];

/** The channels that a step can set. */
export const inputChannelsOf = ({ channels }: PartOf<'sensor'>): string[] =>
  Object.keys(channels).filter((channel) => axesOf(channel).length === 1);

export const MAX_PARTS = 255;
const MARK = 'bringup simulated board:{';

/** Undefined for any other program. */
export function boardInImage(image: Buffer): SimulatedBoard | undefined {
  const start = image.indexOf(MARK);
  if (start < 0) return undefined;
  return JSON.parse(image.toString('utf8', start + MARK.length - 1, image.indexOf(0, start)));
}

/** A result's `simulated`. */
export interface SimulatedSummary {
  inputs: string[];
  outputs: string[];
  left_out: LeftOut[];
}

const LISTED_CHANNELS = 8;

function signalsOf(part: BoardPart, all: BoardPart[]): { inputs?: string[]; outputs?: string[] } {
  const [name] = part.names;
  switch (part.kind) {
    case 'gpio': {
      const allBut = (role: Line['role']): string[] => [
        ...part.lines.flatMap((line) => (line.role === role ? [] : line.names.slice(0, 1))),
        `${name}.PIN`,
      ];
      return { inputs: allBut('led'), outputs: allBut('key') };
    }
    case 'pwm': {
      const channels = part.lines.length > 0 ? part.lines.map(({ names }) => names[0]) : [`${name}.CHANNEL`];
      return { outputs: channels.flatMap((channel) => [`${channel}.duty`, `${channel}.period`]) };
    }
    case 'adc':
      return { inputs: [`${name}.CHANNEL`] };
    case 'sensor': {
      const channels = inputChannelsOf(part);
      const listed = channels.length > LISTED_CHANNELS ? ['CHANNEL'] : channels;
      return { inputs: [...listed, 'answers'].map((channel) => `${name}.${channel}`) };
    }
    case 'i2c':
    case 'spi': {
      const maps = part.devices.flatMap(({ names: [device] }) =>
        all.some(({ names }) => names[0] === device) ? [] : [device],
      );
      const registers = maps.map((device) => `${device}.0xREGISTER`);
      return { inputs: [...registers, ...maps.map((device) => `${device}.answers`)], outputs: registers };
    }
    case 'eeprom':
      return { inputs: [`${name}.0xOFFSET`, `${name}.answers`], outputs: [`${name}.0xOFFSET`] };
    case 'bluetooth':
      return { outputs: ['bluetooth.advertising'] };
    default:
      return {};
  }
}

export function summaryOf({ parts, leftOut }: SimulatedBoard): SimulatedSummary {
  const signals = parts.map((part) => signalsOf(part, parts));
  return {
    inputs: signals.flatMap(({ inputs = [] }) => inputs),
    outputs: signals.flatMap(({ outputs = [] }) => outputs),
    left_out: leftOut,
  };
}
