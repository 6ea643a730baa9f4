import { spawnSync } from 'node:child_process';
import { MiB } from './limits';
import { findProgram, isExecutable } from './programs';

/** Any of them reads the names of every architecture. */
const PROGRAMS = ['c++filt', 'llvm-cxxfilt', 'arm-none-eabi-c++filt'];

const isMangled = (symbol: string): boolean => /^_Z[\w.$]+$/.test(symbol);

/**
 * Gives the name in the source of each C++ symbol among `symbols`; none without a c++filt.
 * `addr2line` is asked for the build's own, since a toolchain need not be on PATH.
 */
export function demangle(symbols: string[], addr2line?: () => string | undefined): Map<string, string> {
  const mangled = symbols.filter(isMangled);
  if (mangled.length === 0) return new Map();
  const own = addr2line?.()?.replace(/addr2line(?=(\.exe)?$)/, 'c++filt');
  const program = [own, ...PROGRAMS.map((name) => findProgram(name))].find(
    (path) => path && /filt(\.exe)?$/.test(path) && isExecutable(path),
  );
  if (!program) return new Map();
  const { status, stdout } = spawnSync(program, ['--no-strip-underscore'], {
    input: `${mangled.join('\n')}\n`,
    encoding: 'utf8',
    maxBuffer: 256 * MiB,
    timeout: 20_000,
    windowsHide: true,
  });
  const names = status === 0 ? stdout.replaceAll('(anonymous namespace)::', '').split(/\r?\n/) : [];
  return new Map(mangled.map((symbol, index) => [symbol, names[index] || symbol]));
}
