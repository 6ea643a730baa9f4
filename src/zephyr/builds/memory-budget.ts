import { clip } from '../../formats/text/text';
import { Failure } from '../../system/failure';
import { KiB, MiB } from '../../system/limits';
import { invalidArgument } from '../../tool/validate';
import type { ImageUse } from './blank-result';

/** The most that a region may hold, in bytes or as a percentage of its size. */
export interface MemoryLimit {
  /** As the caller wrote it. */
  text: string;
  /** Without it, the default image. In a run's limit it names one stack or heap. */
  image?: string;
  region: string;
  amount: number;
  isPercentage: boolean;
}

const LIMIT = /^(?:([\w.[\]-]+):)?(\w+)\s*=\s*(0x[\da-f]+|\d+(?:\.\d+)?)\s*(?:(%)|([KM])(?:i?B)?|B)?$/i;
const UNITS: Record<string, number> = { K: KiB, M: MiB };

function parseLimit(text: string): MemoryLimit {
  const [, image, region, digits, percent, unit = ''] = LIMIT.exec(text) ?? [];
  const amount = Number(digits) * (UNITS[unit.toUpperCase()] ?? 1);
  if (region === undefined || (percent && amount > 100))
    throw invalidArgument(
      'budget',
      `cannot hold "${clip(text, 60)}". Write FLASH=200K, RAM=80% or mcuboot:FLASH=49152.`,
    );
  return { text, image, region, amount, isPercentage: percent !== undefined };
}

export const parseBudget = (items: string[]): MemoryLimit[] =>
  items.flatMap((item) => item.split(',')).map((text) => parseLimit(text.trim()));

export const allowedBy = ({ amount, isPercentage }: MemoryLimit, size: number | null): number =>
  Math.floor(isPercentage ? ((size ?? 0) * amount) / 100 : amount);

const nameOf = ({ image, region }: ImageUse): string => (image ? `${image}:${region}` : region);

/** A limit that cannot be checked fails the build too, since passing would say that the image fits. */
export function judgeBudget(limits: MemoryLimit[], memory: ImageUse[]): Failure | undefined {
  const excesses: string[] = [];
  for (const limit of limits) {
    const { text, image = memory[0]?.image, region, isPercentage } = limit;
    const use = memory.find(
      (each) => each.image === image && each.region.toLowerCase() === region.toLowerCase(),
    );
    if (!use)
      return invalidArgument(
        'budget',
        `has ${text}, but the image has no such region. It has ${memory.map(nameOf).join(', ') || 'none'}.`,
      );
    if (isPercentage && use.size === null)
      return invalidArgument('budget', `has ${text}, but a host program has no fixed memory. Give a size.`);
    const allowed = allowedBy(limit, use.size);
    if (use.used > allowed)
      excesses.push(`${nameOf(use)} uses ${use.used} B, ${use.used - allowed} B over ${text}`);
  }
  if (excesses.length === 0) return undefined;
  return new Failure('BUDGET_EXCEEDED', `${excesses.join('; ')}. build_size shows what takes the room.`);
}
