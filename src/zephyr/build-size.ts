import { FormatError } from '../formats/format-error';
import { takeWithin } from '../formats/json';
import type { SymbolSize } from '../formats/memory-use';
import { clip } from '../formats/text';
import { Failure } from '../system/failure';
import { KiB } from '../system/limits';
import { findArtifacts } from './artifacts';
import { type BuildName, findBuilt } from './built';
import { readSizes, type SizeHistory } from './sizes';
import type { Asker } from './workspace';

const LARGEST_CHANGES = 8;

const keyOf = ({ region, name }: SymbolSize): string => `${region} ${name}`;

/** `change` is null until there is an earlier image to compare with. */
function compare({ current, previous }: SizeHistory, top: number): object {
  const before = new Map(previous?.symbols.map((symbol) => [keyOf(symbol), symbol.size]));
  const now = new Set(current.symbols.map(keyOf));
  const gone = (previous?.symbols ?? [])
    .filter((symbol) => !now.has(keyOf(symbol)))
    .map((symbol) => ({ ...symbol, size: 0 }));
  const all = [...current.symbols, ...gone].map((symbol) => ({
    ...symbol,
    name: clip(symbol.name, 120),
    change: previous ? symbol.size - (before.get(keyOf(symbol)) ?? 0) : null,
  }));
  const memory = current.memory.map((use) => ({
    ...use,
    change: previous
      ? use.used - (previous.memory.find(({ region }) => region === use.region)?.used ?? 0)
      : null,
  }));
  const largest = all.slice(0, Math.min(top, current.symbols.length));
  const symbols = takeWithin(largest, 12 * KiB);
  const changed = all
    .filter(({ change }) => change)
    .sort((a, b) => Math.abs(b.change ?? 0) - Math.abs(a.change ?? 0));
  const message =
    symbols.length < largest.length
      ? `Only ${symbols.length} symbols fit; the .map file has the rest.`
      : undefined;
  return { memory, symbols, largest_changes: changed.slice(0, LARGEST_CHANGES), message };
}

export function buildSize(args: BuildName & { top: number }, asker: Asker): object {
  const { dir, stamp } = findBuilt(asker, args);
  const { main, map } = findArtifacts(dir);
  if (!main || stamp?.succeeded === false) {
    throw new Failure(
      'IMAGE_NOT_FOUND',
      `The last build in ${dir} failed or has not ended, so there is no current image. Build again.`,
    );
  }
  try {
    return { artifact_path: main, ...compare(readSizes(asker.project, dir, main, map), args.top) };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new Failure('IMAGE_INVALID', `${main}: ${error.message}. Build again with pristine.`);
  }
}
