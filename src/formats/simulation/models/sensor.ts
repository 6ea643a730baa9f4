import { FormatError } from '../../format-error';
import { axesOf, inputChannelsOf, type PartOf } from '../board';
import { type Answer, EIO, ENOTSUP } from '../wire';
import { asNumber, type Model, Usage, type World } from './model';

/** A board that lies flat in a room. Every other channel starts at 0. */
const AT_REST = { ambient_temp: 25, die_temp: 25, press: 101.325, humidity: 50, accel_z: 9.80665 };
const MICRO = 1e6;

/** `struct sensor_value`: the whole part and the millionths, with the same sign. */
function sensorValue(value: number): number[] {
  const micro = Math.round(value * MICRO);
  return [Math.trunc(micro / MICRO), micro % MICRO];
}

export function sensorModel(part: PartOf<'sensor'>, world: World): Model {
  const { names, channels } = part;
  let present: Record<string, number> = AT_REST;
  /** What the last fetch saw. Firmware that forgets to fetch reads old values, as on the board. */
  let fetched: Record<string, number> = {};
  const usage = new Usage(names[0]);

  function get(channel: number): Answer {
    const name = Object.keys(channels).find((each) => channels[each] === channel);
    if (!name) {
      world.warn(
        `${names[0]} was asked for channel ${channel} of enum sensor_channel, which its stand-in does not have.`,
      );
      return { number: ENOTSUP, holds: true };
    }
    const axes = axesOf(name);
    for (const axis of axes) usage.read.set(axis, fetched[axis] ?? 0);
    const values = Int32Array.from(axes.flatMap((axis) => sensorValue(fetched[axis] ?? 0)));
    return { number: axes.length, bytes: Buffer.from(values.buffer), holds: true };
  }

  return {
    hear({ verb, args: [channel] }) {
      if (verb === 'get') return get(channel);
      if (world.isSilent(names[0])) return { number: EIO, holds: true };
      if (verb !== 'fetch' || fetched === present) return { holds: true };
      fetched = present;
      return undefined;
    },
    unread: usage.unread,
    unset: usage.unset,
    restart() {
      fetched = {};
    },
    signals: [
      {
        names,
        find(channel) {
          if (!inputChannelsOf(part).includes(channel)) return undefined;
          return {
            isAnalog: true,
            write(value) {
              if (Math.abs(asNumber(value)) >= 2 ** 31) throw new FormatError(`cannot hold ${value}`);
              present = { ...present, [channel]: asNumber(value) };
              usage.set.add(channel);
            },
          };
        },
      },
    ],
  };
}
