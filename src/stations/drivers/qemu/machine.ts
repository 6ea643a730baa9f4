// Which machine QEMU is to emulate for an image.
import { isSameBoard } from '../../board-name';
import { copyPath } from '../../images/copies';
import type { Image } from '../../parts/firmware';
import type { Station } from '../../station';

export interface Machine {
  program: string;
  options: string[];
  /** Whether the options have QEMU load the image, as Zephyr's own command line does. */
  loadsImage?: boolean;
  /** QEMU reads such files as it starts, so it must not start before the build has ended. */
  mayReadFiles?: boolean;
}

export const CORTEX_M3 = {
  board: 'qemu_cortex_m3',
  program: 'qemu-system-arm',
  machine: 'lm3s6965evb',
  cpu: 'cortex-m3',
};

const CORTEX_M3_OPTIONS = ['-machine', CORTEX_M3.machine, '-cpu', CORTEX_M3.cpu];

/** For a build that found no QEMU, and so names none. */
const PROGRAMS: Record<string, string> = { x86: 'i386', riscv32: 'riscv32', riscv64: 'riscv64' };

/** Options of Zephyr's command line that open a terminal, a port or a file of its own, with how many values each has. */
const REPLACED: Record<string, number> = {
  // With this one, our own reset would end QEMU.
  '-no-reboot': 0,
  '-nographic': 0,
  '-s': 0,
  '-S': 0,
  '-chardev': 1,
  '-serial': 1,
  '-mon': 1,
  '-monitor': 1,
  '-qmp': 1,
  '-gdb': 1,
  '-pidfile': 1,
  '-net': 1,
  '-netdev': 1,
  '-nic': 1,
  '-display': 1,
  '-vnc': 1,
};

function programFor({ elf }: Image): string {
  const machine = elf?.machine === 'riscv' ? `riscv${elf.bits}` : (elf?.machine ?? 'arm');
  return `qemu-system-${PROGRAMS[machine] ?? machine}`;
}

function withoutReplaced(options: string[]): string[] {
  const kept: string[] = [];
  for (let at = 0; at < options.length; at++) {
    const option = options[at] ?? '';
    const usesReplaced = option === '-device' && /\b(chardev|netdev)=/.test(options[at + 1] ?? '');
    const values = usesReplaced ? 1 : REPLACED[option];
    if (values === undefined) kept.push(option);
    else at += values;
  }
  return kept;
}

/** `copy` stands in for the build's own ELF, which the next build replaces. */
function machineOfBuild(image: Image, copy: string, sleep: string): Machine | undefined {
  const { board, emulator } = image.facts ?? {};
  if (!board || !emulator) return undefined;
  const { program = programFor(image), options } = emulator;
  if (isSameBoard(board, CORTEX_M3.board)) return { program, options: CORTEX_M3_OPTIONS };
  return {
    program,
    // The station says whether sleeps take real time, and semihosting must not print past the console.
    options: withoutReplaced(options).map((word) =>
      word
        .replace(image.path, () => copy)
        .replace(/sleep=o(n|ff)/, sleep)
        .replace('chardev=con', 'chardev=console'),
    ),
    loadsImage: true,
    mayReadFiles: true,
  };
}

/** For an image whose build names no machine. */
function commonMachine(image: Image | undefined): Machine {
  return image?.elf?.machine === 'riscv'
    ? { program: programFor(image), options: ['-machine', 'virt', '-bios', 'none'] }
    : { program: CORTEX_M3.program, options: CORTEX_M3_OPTIONS };
}

/** `named` is the one in the station's config, if that has one. */
export function machineFor(station: Station, named: Machine | undefined, image: Image | undefined): Machine {
  const sleep = station.skipsSleeps ? 'sleep=off' : 'sleep=on';
  const machine =
    named ?? (image && machineOfBuild(image, copyPath(station, image), sleep)) ?? commonMachine(image);
  // Zephyr's timer drivers keep time on QEMU only while it counts instructions.
  const shift = image?.elf?.symbols().find(({ name }) => name === 'CONFIG_QEMU_ICOUNT_SHIFT')?.address;
  if (shift === undefined || machine.options.includes('-icount')) return machine;
  return { ...machine, options: [...machine.options, '-icount', `shift=${shift},align=off,${sleep}`] };
}
