import type { Line, PartOf } from '../board';
import { asBit, indexBelow, type Model, type Signal, type SignalValue, type World } from './model';

type Level = 0 | 1;
/** Bit 0: the chip can pull the line low. Bit 1: it can pull it high. */
type Drives = number;

interface Pin {
  number: number;
  line: Line | undefined;
  setup?: { isInput: boolean; drives: Drives; pull: Level | undefined };
  /** What a step drives it to. */
  applied?: Level;
  wasApplied?: boolean;
  wasSensed?: boolean;
}

const isConnected = ({ setup }: Pin): boolean => Boolean(setup?.isInput || setup?.drives);
const levelFor = ({ isInverted }: Line, isActive: boolean): Level => (isActive === isInverted ? 0 : 1);

export function gpioModel({ names, pins: count, lines }: PartOf<'gpio'>, world: World): Model {
  const pins = Array.from({ length: count }, (_, number): Pin => {
    const named = lines.filter((line) => line.number === number);
    return { number, line: named.find(({ role }) => role === 'key') ?? named[0] };
  });
  let written = 0;

  const writtenLevel = ({ number }: Pin): Level => ((written >>> number) & 1 ? 1 : 0);
  const drivenLevel = (pin: Pin): Level | undefined =>
    (pin.setup?.drives ?? 0) & (1 << writtenLevel(pin)) ? writtenLevel(pin) : pin.applied;
  const restingLevel = ({ line, setup }: Pin): Level | undefined =>
    line?.role === 'key' ? levelFor(line, false) : setup?.pull;
  const levelOf = (pin: Pin): Level | undefined => drivenLevel(pin) ?? restingLevel(pin);

  /** An open drain that has let go is taken to have its resistor. An LED that nothing drives is off. */
  function stateOf(line: Line, pin: Pin): SignalValue {
    const level = levelOf(pin) ?? (pin.setup?.drives ? writtenLevel(pin) : undefined);
    return level === undefined && line.role !== 'led' ? 'open' : Number(level === levelFor(line, true));
  }

  const nameOf = ({ line, number }: Pin): string =>
    line ? `${line.names[0]} (${names[0]}.${number})` : `${names[0]}.${number}`;

  function warnIfOpen(pin: Pin): void {
    const { setup } = pin;
    if (!setup?.isInput || drivenLevel(pin) !== undefined) return;
    if (setup.pull !== undefined && setup.pull === restingLevel(pin)) return;
    const name = nameOf(pin);
    world.warn(
      setup.pull === undefined
        ? `${name} was read while nothing drove or pulled it. Unless the board has a resistor, add GPIO_PULL_UP or GPIO_PULL_DOWN.`
        : `${name} is pulled to the level of a pressed key. Check its GPIO_PULL_ and GPIO_ACTIVE_ flags.`,
    );
  }

  /** Gives the levels of the pins that are `seen`. The others are 0. */
  function sense(mask: number, seen: Pin[]): number {
    for (const pin of pins.filter((pin) => isConnected(pin) && (mask >>> pin.number) & 1)) {
      pin.wasSensed = true;
      warnIfOpen(pin);
    }
    return seen.reduce((levels, pin) => levels + (levelOf(pin) ?? 0) * 2 ** pin.number, 0);
  }

  function apply(pin: Pin, level: Level | undefined): void {
    [pin.applied, pin.wasApplied] = [level, true];
    world.interrupt();
  }

  const pinSignal = (pin: Pin): Signal => ({
    read: () => levelOf(pin) ?? 'open',
    write: (value) => apply(pin, value === 'open' ? undefined : asBit(value, '0, 1 or open')),
  });

  function lineSignal(line: Line, pin: Pin): Signal {
    const read: Signal['read'] = () => stateOf(line, pin);
    const write: Signal['write'] = (value) => {
      const isLetGo = value === 'open' || (line.role === 'key' && value === 0);
      apply(pin, isLetGo ? undefined : levelFor(line, asBit(value) === 1));
    };
    if (line.role === 'led') return { read };
    return { read: line.role === 'key' ? undefined : read, write, canBePressed: true };
  }

  return {
    hear({ verb, args }) {
      if (verb === 'configure') {
        const [number, isInput, drives, pull, levels] = args;
        const pin = pins[number];
        if (pin) pin.setup = { isInput: isInput === 1, drives, pull: pull < 0 ? undefined : asBit(pull) };
        written = levels;
        return undefined;
      }
      written = args[0];
      if (verb === 'write') return undefined;
      const levels = verb === 'watch' ? sense(args[1], pins) : sense(-1, pins.filter(isConnected));
      return { number: levels, holds: true };
    },
    traced: () =>
      pins
        .filter(({ line, setup, applied }) => line?.role || setup || applied !== undefined)
        .map((pin) =>
          pin.line
            ? [pin.line.names[0] ?? '', stateOf(pin.line, pin)]
            : [`${names[0]}.${pin.number}`, levelOf(pin) ?? 'open'],
        ),
    unread: () =>
      pins
        .filter(({ wasApplied, wasSensed }) => wasApplied && !wasSensed)
        .map((pin) => nameOf(pin) + (isConnected(pin) ? '' : ', which is not configured as an input,')),
    restart() {
      written = 0;
      for (const pin of pins) pin.setup = undefined;
    },
    signals: [
      ...lines.map((line) => ({
        names: line.names,
        find(rest: string) {
          const pin = pins[line.number];
          return pin && rest === '' ? lineSignal(line, pin) : undefined;
        },
      })),
      {
        names,
        find(rest) {
          const pin = pins[indexBelow(rest, count) ?? -1];
          return pin && pinSignal(pin);
        },
      },
    ],
  };
}
