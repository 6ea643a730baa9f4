import { isAbsolute, join, normalize } from 'node:path';
import { hexWord } from '../../formats/firmware';
import { isFile, readText } from '../../system/files';
import { foldersUpward } from '../../system/paths';
import { captureOutput, findProgram, isExecutable, pathFolders } from '../../system/programs';
import type { Symbols } from './symbols';

/** A place in the firmware. What cannot be known is null. */
export interface Frame {
  address: string | null;
  function: string | null;
  file: string | null;
  line: number | null;
}

const TOOL_PREFIXES: Record<string, string[]> = {
  arm: ['arm-zephyr-eabi-', 'arm-none-eabi-'],
  aarch64: ['aarch64-zephyr-elf-', 'aarch64-none-elf-'],
  riscv: ['riscv64-zephyr-elf-', 'riscv64-unknown-elf-', 'riscv32-esp-elf-'],
};

function cacheValue({ buildDir }: Symbols, name: string): string | undefined {
  const cache = buildDir && readText(join(buildDir, 'CMakeCache.txt'));
  return new RegExp(`^${name}:\\w+=(.+?)\r?$`, 'm').exec(cache ?? '')?.[1];
}

/** The build's own first. */
function addr2linePrograms(symbols: Symbols, env: NodeJS.ProcessEnv): string[] {
  const prefixes = [...(TOOL_PREFIXES[symbols.elf.machine] ?? []), 'llvm-', ''];
  const onPath = prefixes.map((prefix) => findProgram(`${prefix}addr2line`, pathFolders(env)));
  const all = [cacheValue(symbols, 'CMAKE_ADDR2LINE'), ...onPath];
  return all.filter(
    (path): path is string => path !== undefined && /addr2line/.test(path) && isExecutable(path),
  );
}

/** For each address, its frames: more than one where functions were inlined. */
function parseAddr2line(output: string): Omit<Frame, 'address'>[][] {
  const answers = output.split(/^0x[0-9a-f]+\r?\n/m).slice(1);
  return answers.map((answer) =>
    [...answer.matchAll(/^(.*?)\r?\n(.*):(\d+|\?).*\r?\n/gm)].map(([, name, file = '??', line]) => ({
      function: name === '??' ? null : (name ?? null),
      file: file.startsWith('??') || !Number(line) ? null : normalize(file),
      line: Number(line) || null,
    })),
  );
}

async function askAddr2line(symbols: Symbols, addresses: number[], env: NodeJS.ProcessEnv): Promise<string> {
  const args = ['-a', '-f', '-i', '-C', '-e', symbols.path, ...addresses.map(hexWord)];
  for (const program of addr2linePrograms(symbols, env)) {
    const { ok, stdout } = await captureOutput(program, args, { env, timeoutMs: 20_000 });
    if (ok) return stdout;
  }
  return '';
}

/** `within` lies in the instruction to blame: before `address`, where that is a return address. */
export interface Place {
  address: number;
  within: number;
}

export async function framesAt(
  places: Place[],
  symbols: Symbols | undefined,
  env: NodeJS.ProcessEnv,
): Promise<Frame[]> {
  const addresses = places.map(({ within }) => within);
  const lines =
    symbols && places.length > 0 ? parseAddr2line(await askAddr2line(symbols, addresses, env)) : [];
  return places.flatMap((place, index): Frame[] => {
    const address = hexWord(place.address);
    const names = symbols?.functionNames(place.within) ?? [];
    const found = lines[index] ?? [];
    // Discarded functions leave their lines at address 0, so only a real function's lines count.
    if (names.length === 0 || !found[0]?.file)
      return [{ address, function: names[0] ?? null, file: null, line: null }];
    return found.map((frame) => ({ address, ...frame, function: frame.function ?? names[0] ?? null }));
  });
}

/** Zephyr shortens `__FILE__` to start with the name of a CMake variable. */
export function sourcePath(printed: string, symbols: Symbols | undefined): string {
  if (isAbsolute(printed) || !symbols) return printed;
  const rest = printed.replace(/^(WEST_TOPDIR|ZEPHYR_BASE|CMAKE_SOURCE_DIR)\//, '');
  const roots = ['APPLICATION_SOURCE_DIR', 'ZEPHYR_BASE'].flatMap((name) => cacheValue(symbols, name) ?? []);
  if (printed.startsWith('ZEPHYR_BASE')) roots.reverse();
  const candidates = roots.flatMap(foldersUpward).map((root) => join(root, rest));
  return candidates.find(isFile) ?? printed;
}
