import { Failure } from '../../system/failure';
import { findProgram, isExecutable, pathFolders } from '../../system/programs';
import { GdbProcess } from '../gdb/mi/process';
import type { Station } from '../station';
import { architectureOf } from '../target/arch/all';
import type { Symbols } from '../target/symbols';

/** How gdb's names for an architecture begin, where that is not as the ELF machine's. */
const GDB_NAMES: Record<string, string> = { x86: 'i386', x86_64: 'i386:x86-64' };

/** The build's own come first. Its gdb without Python starts faster, and needs no library that may be missing. */
function candidatesFor(symbols: Symbols, env: NodeJS.ProcessEnv): string[] {
  const ofBuild = (['CMAKE_GDB_NO_PY', 'CMAKE_GDB'] as const).map((name) => symbols.buildSetting(name));
  const prefixed = architectureOf(symbols.elf.machine).toolPrefixes.map((prefix) => `${prefix}gdb`);
  const onPath = [...prefixed, 'gdb-multiarch', 'gdb'].map((name) => findProgram(name, pathFolders(env)));
  return [
    ...new Set(
      [...ofBuild, ...onPath].flatMap((path) =>
        path && /gdb[^\\/]*$/.test(path) && isExecutable(path) ? path : [],
      ),
    ),
  ];
}

async function knows(gdb: GdbProcess, machine: string): Promise<boolean> {
  return (await gdb.console(`complete set architecture ${GDB_NAMES[machine] ?? machine}`)) !== '';
}

/** Starts the first gdb that knows the image's architecture. It has loaded nothing yet. */
export async function startGdb(
  station: Station,
  symbols: Symbols,
  env: NodeJS.ProcessEnv,
): Promise<{ gdb: GdbProcess; program: string }> {
  const { machine } = symbols.elf;
  const candidates = candidatesFor(symbols, env);
  for (const program of candidates) {
    const gdb = new GdbProcess(station, program, env);
    if (await knows(gdb, machine).catch(() => false)) return { gdb, program };
    await gdb.close();
  }
  const tried = candidates.length > 0 ? ` Tried: ${candidates.join(', ')}.` : '';
  throw new Failure(
    'GDB_NOT_FOUND',
    `No gdb for ${machine} was found. Install gdb-multiarch (apt), gdb (Homebrew, dnf) or the Zephyr SDK's toolchain.${tried}`,
  );
}
