// Which machine QEMU is to emulate for an image.
import { isSameBoard } from '../../board-name';
import type { Image } from '../../parts/firmware';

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
function machineOfBuild(image: Image, copy: string): Machine | undefined {
  const { board, emulator } = image.facts ?? {};
  if (!board || !emulator) return undefined;
  const { program = programFor(image), options } = emulator;
  if (isSameBoard(board, CORTEX_M3.board)) return { program, options: CORTEX_M3_OPTIONS };
  return {
    program,
    // Sleeps must take real time, and semihosting must not print past the console.
    options: withoutReplaced(options).map((word) =>
      word
        .replace(image.path, () => copy)
        .replace('sleep=off', 'sleep=on')
        .replace('chardev=con', 'chardev=console'),
    ),
    loadsImage: true,
    mayReadFiles: true,
  };
}

/** Zephyr's timer drivers keep time on QEMU only while it counts instructions. */
export function withClockOf(image: Image | undefined, machine: Machine, skipsSleeps = false): Machine {
  const shift = image?.elf?.symbols().find(({ name }) => name === 'CONFIG_QEMU_ICOUNT_SHIFT')?.address;
  const isSet = shift === undefined || machine.options.includes('-icount');
  const options = [...machine.options, ...(isSet ? [] : ['-icount', `shift=${shift},align=off,sleep=on`])];
  return {
    ...machine,
    options: skipsSleeps ? options.map((word) => word.replace('sleep=on', 'sleep=off')) : options,
  };
}

/** For a station that names no machine: the one that the image's build names, else a common one for its architecture. */
export function machineFor(image: Image | undefined, copy: string): Machine {
  const ofBuild = image && machineOfBuild(image, copy);
  if (ofBuild) return ofBuild;
  if (image?.elf?.machine === 'riscv')
    return { program: programFor(image), options: ['-machine', 'virt', '-bios', 'none'] };
  return { program: CORTEX_M3.program, options: CORTEX_M3_OPTIONS };
}
