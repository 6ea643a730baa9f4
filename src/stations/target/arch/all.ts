import type { Architecture } from './architecture';
import { cortexM } from './cortex-m/core';
import { riscv } from './riscv';
import { xtensa } from './xtensa';

/** Of these only the PC is read. */
const plain = (machine: string, ...toolPrefixes: string[]): Architecture => ({
  machine,
  toolPrefixes,
  breakpointBytes: 4,
});

const ARCHITECTURES: Architecture[] = [
  cortexM,
  riscv,
  xtensa,
  plain('arm', ...cortexM.toolPrefixes),
  plain('aarch64', 'aarch64-zephyr-elf-', 'aarch64-none-elf-'),
];

export function architectureOf(machine: string | undefined, registerNames: string[] = []): Architecture {
  const fitting = ARCHITECTURES.find(
    (arch) => arch.machine === machine && (arch.fits?.(registerNames) ?? true),
  );
  return fitting ?? plain(machine ?? 'unknown');
}
