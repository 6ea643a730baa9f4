import type { PartOf } from '../board';
import { EINVAL, EIO } from '../wire';
import { byteSignals, type Model, type World } from './model';

const fits = (offset: number, length: number, size: number, unit = 1): boolean =>
  offset >= 0 && offset + length <= size && offset % unit === 0 && length % unit === 0;

export function flashModel({ names, size, pageSize, writeSize }: PartOf<'flash'>, world: World): Model {
  return {
    hear({ verb, args: [offset, count], bytes }) {
      if (world.isSilent(names[0])) return { number: EIO };
      const [length, unit] =
        verb === 'write' ? [bytes.length, writeSize] : [count, verb === 'erase' ? pageSize : 1];
      if (!fits(offset, length, size, unit)) return { number: EINVAL };
      const area = world.storage(size).subarray(offset, offset + length);
      if (verb === 'read') return { bytes: area, holds: true };
      // A write can only clear bits.
      area.set(
        verb === 'erase' ? Buffer.alloc(length, 0xff) : bytes.map((byte, index) => byte & (area[index] ?? 0)),
      );
      return undefined;
    },
  };
}

export function eepromModel({ names, size }: PartOf<'eeprom'>, world: World): Model {
  const memory = world.storage(size);
  return {
    hear({ verb, args: [offset, count], bytes }) {
      if (world.isSilent(names[0])) return { number: EIO };
      if (!fits(offset, verb === 'write' ? bytes.length : count, size)) return { number: EINVAL };
      if (verb === 'read') return { bytes: memory.subarray(offset, offset + count) };
      bytes.copy(memory, offset);
      return undefined;
    },
    signals: [byteSignals(names, memory)],
  };
}
