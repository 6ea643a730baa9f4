import type { PartOf } from '../board';
import { EIO } from '../wire';
import { asNumber, indexBelow, type Model, Usage, type World } from './model';

const CHANNELS = 32;
const SUPPLY_MV = 3300;
const MAX_SUPPLY_MV = 5500;
/** `enum adc_reference` begins with the supply divided by 1, 2, 3 and 4. This follows them. */
const INTERNAL = 4;
/** As in simulation/src/adc.c. */
const GAIN_UNIT = 1e6;

export function adcModel({ names, internalMv, channelMv }: PartOf<'adc'>, world: World): Model {
  const millivolts = new Map<number, number>();

  const usage = new Usage(names[0]);

  function referenceMv(channel: number, reference: number): number {
    if (reference === INTERNAL) return internalMv;
    const stated = channelMv[channel];
    if (reference > INTERNAL) return stated ?? SUPPLY_MV;
    const divisor = reference + 1;
    if (stated === undefined) return SUPPLY_MV / divisor;
    if (stated * divisor <= MAX_SUPPLY_MV) return stated;
    // The firmware converts by the same number, so believing it would hide the mistake.
    world.warn(
      `${names[0]}.${channel}: zephyr,vref-mv must be the supply divided by ${divisor}, not ${stated}. The simulated supply is ${SUPPLY_MV} mV.`,
    );
    return SUPPLY_MV / divisor;
  }

  return {
    hear({ args: [channel, inverseGain, reference, resolution, isDifferential] }) {
      if (world.isSilent(names[0])) return { number: EIO, holds: true };
      usage.read.set(String(channel), millivolts.get(channel) ?? 0);
      const steps = 2 ** (resolution - isDifferential);
      const fullScaleMv = (referenceMv(channel, reference) * inverseGain) / GAIN_UNIT;
      const reading = Math.round(((millivolts.get(channel) ?? 0) / fullScaleMv) * steps);
      const clipped = Math.max(isDifferential ? -steps : 0, Math.min(steps - 1, reading));
      return { bytes: Buffer.from(Int32Array.of(clipped).buffer), holds: true };
    },
    unread: usage.unread,
    unset: usage.unset,
    signals: [
      {
        names,
        find(rest) {
          const channel = indexBelow(rest, CHANNELS);
          if (channel === undefined) return undefined;
          return {
            isAnalog: true,
            write(value) {
              millivolts.set(channel, asNumber(value));
              usage.set.add(String(channel));
            },
          };
        },
      },
    ],
  };
}
