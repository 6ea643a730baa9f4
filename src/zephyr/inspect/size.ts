import { FormatError } from '../../formats/format-error';
import { parseElf } from '../../formats/images/elf';
import type { RegionUse, SymbolSize } from '../../formats/images/memory-use';
import { clip } from '../../formats/text/text';
import type { BuiltImage } from '../../jobs/built/layout';
import { readCMakeCache } from '../../system/cmake-cache';
import { demangle } from '../../system/demangle';
import { Failure } from '../../system/failure';
import { isFile } from '../../system/files';
import { fitInAnswer } from '../../tool/budget';
import type { ToolContext } from '../../tool/context';
import { resolveUserPath } from '../../tool/user-path';
import { type BuildName, findBuilt, findImage } from './built';
import { sizesByFile, withPresentPaths } from './size-by-file';
import { ImageSizes, measure, readElfBytes, regionsOf, type Sizes } from './size-history';

const LARGEST_CHANGES = 8;

interface SizeArguments extends BuildName {
  top: number;
  by: 'symbol' | 'file';
  image?: string;
  baseline?: string;
}

/** `change` is null until there is an earlier image to compare with. */
type Compared<T> = T & { change: number | null };
type FileSize = Omit<SymbolSize, 'name'> & { file: string };

export interface SizeResult {
  artifact_path: string;
  /** Under sysbuild: this image, and all that there are. */
  image?: string;
  images?: string[];
  memory: Compared<RegionUse>[];
  symbols?: Compared<SymbolSize>[];
  files?: Compared<FileSize>[];
  largest_changes: Compared<SymbolSize | FileSize>[];
  message?: string;
}

/** Static symbols may share a name. They are paired with their earlier selves in order of size. */
function byIdentity(symbols: SymbolSize[] = []): Map<string, SymbolSize> {
  const namesakes = new Map<string, number>();
  return new Map(
    symbols.map((symbol) => {
      const name = `${symbol.region} ${symbol.name}`;
      namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
      return [`${name} ${namesakes.get(name)}`, symbol];
    }),
  );
}

/** In the order of `current`, followed by those that are gone. */
function compare(current: SymbolSize[], earlier: SymbolSize[] | undefined): Compared<SymbolSize>[] {
  const [before, now] = [byIdentity(earlier), byIdentity(current)];
  return [...new Map([...now, ...before])].map(([key, { name, region }]) => {
    const size = now.get(key)?.size ?? 0;
    return { name, region, size, change: earlier ? size - (before.get(key)?.size ?? 0) : null };
  });
}

function pickLargest<T extends Compared<{ size: number }>>(
  all: T[],
  top: number,
): { shown: T[]; largest_changes: T[]; message?: string } {
  const largest = all.filter(({ size }) => size > 0).slice(0, top);
  const shown = fitInAnswer(largest, 0.8);
  const changed = all
    .filter(({ change }) => change)
    .sort((a, b) => Math.abs(b.change ?? 0) - Math.abs(a.change ?? 0));
  const message =
    shown.length < largest.length ? `Only ${shown.length} fit; the .map file has the rest.` : undefined;
  return { shown, largest_changes: changed.slice(0, LARGEST_CHANGES), message };
}

function unlessDamaged<T>(file: string, advice: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    throw new Failure('IMAGE_INVALID', `${file}: ${error.message}. ${advice}`);
  }
}

function measureBaseline(file: string, main: string, image: BuiltImage): Sizes {
  const advice = 'Name the zephyr.elf of an earlier build for this board as baseline.';
  if (!isFile(file)) throw new Failure('IMAGE_NOT_FOUND', `${file} is no file. ${advice}`);
  return unlessDamaged(file, advice, () => {
    const [elf, own] = [parseElf(readElfBytes(file)), parseElf(readElfBytes(main))];
    if (elf.machine !== own.machine) throw new FormatError(`it is for ${elf.machine}, not ${own.machine}`);
    return measure(elf, regionsOf(image));
  });
}

export async function buildSize(args: SizeArguments, context: ToolContext): Promise<SizeResult> {
  const { dir, stamp } = findBuilt(context, args);
  const { image, names } = findImage(dir, args.image);
  const { main } = image;
  if (!main || stamp?.succeeded === false) {
    throw new Failure(
      'IMAGE_NOT_FOUND',
      `The last build in ${dir} failed or has not ended, so there is no current image. Build again.`,
    );
  }
  const sizes = unlessDamaged(
    main,
    'Build again with pristine.',
    () => new ImageSizes(context.project, dir, image),
  );
  const baseline = args.baseline && resolveUserPath(context, args.baseline);
  const earlier = baseline ? measureBaseline(baseline, main, image) : sizes.previous;
  const memory = sizes.current.memory.map((use) => ({
    ...use,
    change: earlier
      ? use.used - (earlier.memory.find(({ region }) => region === use.region)?.used ?? 0)
      : null,
  }));
  const totals = { artifact_path: main, image: image.name, images: image.name ? names : undefined, memory };

  if (args.by === 'symbol') {
    const all = compare(sizes.current.symbols, earlier?.symbols);
    const inSource = demangle(
      all.map(({ name }) => name),
      () => readCMakeCache(image.dir).get('CMAKE_ADDR2LINE'),
    );
    const { shown, ...rest } = pickLargest(
      all.map((symbol) => ({ ...symbol, name: clip(inSource.get(symbol.name) ?? symbol.name, 120) })),
      args.top,
    );
    return { ...totals, symbols: shown, ...rest };
  }
  const earlierElf = [baseline || (earlier && sizes.copyOf(earlier))].find((file) => file && isFile(file));
  const [now, then] = await Promise.all([
    sizesByFile(main, image, context.signal),
    earlierElf ? sizesByFile(earlierElf, image, context.signal) : undefined,
  ]);
  const all = compare(now, then && withPresentPaths(then, now));
  const { shown, ...rest } = pickLargest(
    all.map(({ name, ...entry }) => ({ file: name, ...entry })),
    args.top,
  );
  return { ...totals, files: shown, ...rest };
}
