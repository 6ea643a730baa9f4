import type { BuildDescription } from '../jobs/built/description';
import { readFacts } from '../jobs/built/facts';
import { readCache, writeRecord } from '../system/records';
import { type Station, stationPath } from './station';

/** `path` is where it came from. The copies in the station's `image` folder are what is read later. */
export type FlashedImage = Pick<BuildDescription, 'path' | 'sha256' | 'address' | 'build_dir' | 'facts'>;

/** The stored record, `target.json`: what the target cannot be asked. Only the keeper writes it. */
export interface TargetRecord {
  image?: FlashedImage;
  /** With `image`, in the order of flashing, where there were several. */
  images?: FlashedImage[];
  /** The console cursor at the last flash, reset or power cycle. */
  boot_cursor: number;
  /** Whether station_halt, or a flash that failed, has left the core halted. */
  halted: boolean;
}

const isWhole = (image: FlashedImage): boolean =>
  typeof image?.path === 'string' && /^[0-9a-f]{64}$/.test(image.sha256);

/** Release 0.1 stored only the build's folder. */
function withFacts(image: FlashedImage): FlashedImage {
  try {
    return image.facts || !image.build_dir ? image : { ...image, facts: readFacts(image.build_dir) };
  } catch {
    return image;
  }
}

export function readTargetRecord(station: Station): TargetRecord {
  const stored = readCache<TargetRecord>(
    stationPath(station, 'target.json'),
    ({ boot_cursor, image, images = [] }) =>
      Number.isSafeInteger(boot_cursor) && (image === undefined || isWhole(image)) && images.every(isWhole),
  );
  if (!stored) return { boot_cursor: 0, halted: false };
  return stored.image ? { ...stored, image: withFacts(stored.image) } : stored;
}

export function updateTargetRecord(station: Station, change: Partial<TargetRecord>): void {
  const record = { ...readTargetRecord(station), ...change };
  writeRecord(stationPath(station, 'target.json'), record, { durable: false });
}
