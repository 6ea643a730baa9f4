import type { Core } from '../parts/core';
import { architectureOf } from './arch/all';
import type { Architecture } from './arch/architecture';
import type { FrameReader } from './frames';
import { type Rtos, rtosOf } from './rtos';
import type { Symbols } from './symbols';
import type { Types } from './types';

/** A core, with what is known of its kind and of its firmware. */
export interface Target {
  core: Core;
  arch: Architecture;
  /** The size of an address. */
  wordBytes: 4 | 8;
  symbols: Symbols | undefined;
  rtos: Rtos | undefined;
}

/** What turns a firmware's addresses into names, lines and types. */
export interface Sources {
  symbols: Symbols | undefined;
  reader: FrameReader;
  /** Absent where there is no core, or no longer one. */
  target?: Target;
  /** Starts gdb, so it is asked only when needed. It gives nothing without one. */
  types?(): Promise<Types | undefined>;
}

export function targetOf(core: Core, symbols: Symbols | undefined): Target {
  const { architecture, registers } = core.description;
  const names = registers.map(({ name }) => name);
  const pcBytes = registers.find(({ name }) => name === 'PC')?.bytes;
  return {
    core,
    arch: architectureOf(architecture ?? symbols?.elf.machine, names),
    wordBytes: (symbols ? symbols.elf.bits / 8 : pcBytes) === 8 ? 8 : 4,
    symbols,
    rtos: rtosOf(symbols),
  };
}
