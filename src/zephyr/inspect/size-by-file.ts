import { normalize } from 'node:path';
import { parseElf } from '../../formats/images/elf';
import { type SymbolSize, symbolSizes } from '../../formats/images/memory-use';
import type { BuiltImage } from '../../jobs/built/layout';
import { readCMakeCache } from '../../system/cmake-cache';
import { Failure } from '../../system/failure';
import { captureOutput } from '../../system/programs';
import { readElfBytes, regionsOf } from './size-history';

const NO_FILE = '(no debug data)';
const NM_TIMEOUT_MS = 300_000;

/** A Thumb function's address is given with or without its lowest bit. */
const placeOf = (address: number, size: number): string => `${address - (address % 2)} ${size}`;

/** The sum of the symbols that each source file defines, largest first, as the toolchain's nm assigns them. */
export async function sizesByFile(
  elfFile: string,
  image: BuiltImage,
  signal: AbortSignal,
): Promise<SymbolSize[]> {
  const nm = readCMakeCache(image.dir).get('CMAKE_NM') ?? 'nm';
  const args = ['--defined-only', '--print-size', '--line-numbers', elfFile];
  const { ok, stdout, stderr } = await captureOutput(nm, args, { signal, timeoutMs: NM_TIMEOUT_MS });
  if (!ok) throw new Failure('BUILD_TOOL_ERROR', `Sizes by file need ${nm}, which failed: ${stderr.trim()}`);
  const files = new Map(
    [...stdout.matchAll(/^([\da-f]+) ([\da-f]+) .*\t(.+):\d+/gm)].map(([, address, size, file = '']) => [
      placeOf(Number(`0x${address}`), Number(`0x${size}`)),
      normalize(file),
    ]),
  );
  const symbols = symbolSizes(
    parseElf(readElfBytes(elfFile)),
    regionsOf(image),
    ({ address, size }) => files.get(placeOf(address, size)) ?? NO_FILE,
  );
  const sums = new Map<string, SymbolSize>();
  for (const { name, region, size } of symbols)
    sums.set(`${region} ${name}`, { name, region, size: size + (sums.get(`${region} ${name}`)?.size ?? 0) });
  return [...sums.values()].sort((a, b) => b.size - a.size);
}

function sharedEnding(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((path) => path.split(/[\\/]/).reverse());
  const differs = first.findIndex((part, index) => part !== second[index]);
  return differs < 0 ? first.length : differs;
}

/** A baseline may have been built in another place. Each of its files becomes the new one whose path ends most like it. */
export function withPresentPaths(earlier: SymbolSize[], present: SymbolSize[]): SymbolSize[] {
  const [then, now] = [new Set(earlier.map(({ name }) => name)), new Set(present.map(({ name }) => name))];
  const added = [...now].filter((file) => !then.has(file));
  const pairs = [...then]
    .filter((file) => !now.has(file))
    .flatMap((from) => added.map((to) => ({ from, to, shared: sharedEnding(from, to) })))
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared);
  const moved = new Map<string, string>();
  for (const { from, to } of pairs) if (!moved.has(from) && now.delete(to)) moved.set(from, to);
  return earlier.map((entry) => ({ ...entry, name: moved.get(entry.name) ?? entry.name }));
}
