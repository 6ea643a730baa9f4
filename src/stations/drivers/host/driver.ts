import { loaderOf } from '../../../formats/images/elf';
import { boardInImage } from '../../../formats/simulation/board';
import { isFile } from '../../../system/files';
import { refuseImage } from '../../images/image';
import type { Image } from '../../parts/firmware';
import type { Driver } from '../driver';
import { takesSeed } from './native-sim';
import { HostProgram, MACHINES } from './program';

/** Scripts, Windows programs and Mach-O programs. */
const OTHER_PROGRAMS = /^(#!|MZ|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe)/;

const runsHere = (machine: string): boolean => process.platform === 'linux' && MACHINES.includes(machine);

function checkRunnable({ path, bytes, elf }: Image): void {
  if (!elf) {
    if (OTHER_PROGRAMS.test(bytes.toString('latin1', 0, 4))) return;
    throw refuseImage(path, 'is no program for this machine', 'Build for native_sim, or use another station');
  }
  if (!runsHere(elf.machine))
    throw refuseImage(
      path,
      `is built for ${elf.machine}, and this machine is ${process.platform} on ${process.arch}`,
    );
  if (elf.type === 'other') throw refuseImage(path, 'is not linked', 'For native_sim, flash zephyr.exe');
  const loader = loaderOf(elf);
  if (loader && !isFile(loader))
    throw refuseImage(path, `needs ${loader}`, 'Install it; native_sim needs the 32-bit C library');
}

/** Runs a native_sim build, or any other program for this machine. */
export const host: Driver<{ args: string[] }> = {
  key: 'host',
  isTarget: true,
  read: (setting) => ({ args: setting.withKeys('args').get('args').texts() }),
  board: () => 'native_sim',
  offers: () => [
    {
      name: 'host',
      description: 'Runs programs on this machine',
      source: 'built_in',
      settings: { args: [] },
    },
  ],
  // Firmware is no program even on a host of its own architecture, and only Zephyr builds programs for a board.
  accepts: (_settings, { path, elf, facts, board }) =>
    board
      ? path.endsWith(facts ? '.exe' : 'zephyr.exe')
      : elf
        ? runsHere(elf.machine) && elf.machine !== 'arm'
        : !/\.(hex|bin)$/i.test(path),
  takesAnyBoard: () => true,
  parts({ args }, station) {
    const program = new HostProgram(station, args);
    return {
      simulator: program,
      console: program.console,
      flasher: {
        takesPrograms: true,
        check: async ({ main }) => checkRunnable(main),
        takesSeed: ({ main }) => takesSeed(main) || boardInImage(main.bytes) !== undefined,
        async flash({ main }, options) {
          await program.replaceWith(main, options);
          return { verified: true };
        },
      },
    };
  },
};
