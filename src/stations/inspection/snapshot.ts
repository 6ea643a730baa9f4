// A core dump as a halted core, so that it is diagnosed by the same code as a live one.

import type { FaultCause } from '../../formats/console/fault-cause';
import { kernelCause } from '../../formats/console/zephyr-report';
import { wordBytesOf } from '../../formats/images/elf';
import { endOf, hexWord, type Segment, wordsOf } from '../../formats/images/segments';
import type { CoreDump } from '../../formats/zephyr/core-dump';
import { Failure } from '../../system/failure';
import type { CoreState } from '../diagnosis/core-state';
import type { Core } from '../parts/core';
import { codeAddressOf } from '../target/frames';
import { rtosOf } from '../target/rtos';
import { holds, type Symbols } from '../target/symbols';
import { type Target, targetOf } from '../target/target';
import { type Handler, unwinderOf } from '../target/unwind';

/** In a Cortex-M's stacked xPSR: the core left a word free to align the frame. */
const WAS_ALIGNED = 1 << 9;
const STACKED = ['R0', 'R1', 'R2', 'R3', 'R12', 'LR', 'PC', 'XPSR'];
const INTERRUPT: Handler = { kind: 'interrupt', name: 'interrupt' };

function isOnInterruptStack(address: number, symbols: Symbols): boolean {
  const stack = rtosOf(symbols)?.interruptStack;
  return stack !== undefined && holds(stack, address);
}

/** Stacks are read in whole blocks, so what a dump lacks of one reads as zeros. */
export function readFrom(memory: Segment[], address: number, length: number): Buffer {
  const parts = memory.filter((part) => part.address < address + length && address < endOf(part));
  if (parts.length === 0) throw new Failure('MEMORY_ERROR', `The core dump lacks ${hexWord(address)}.`);
  const bytes = Buffer.alloc(length);
  for (const part of parts)
    part.data.copy(bytes, Math.max(0, part.address - address), Math.max(0, address - part.address));
  return bytes;
}

/** An older RISC-V dump has no stack pointer. That lies just above the registers that the trap saved on the stack. */
function fromTrapFrame({ registers, memory }: CoreDump, symbols: Symbols): CoreDump['registers'] {
  const wordBytes = wordBytesOf(symbols.elf);
  const [pcAt = Number.NaN, linkAt = Number.NaN, frameAt = Number.NaN, size = 0] = [
    'mepc_OFFSET',
    'ra_OFFSET',
    's0_OFFSET',
    'SIZEOF',
  ].map((member) => rtosOf(symbols)?.savedAt(member));
  for (const { address, data } of memory) {
    const words = wordsOf(data, wordBytes);
    const saved = (index: number, offset: number): number | undefined => words[index + offset / wordBytes];
    const at = words.findIndex(
      (_, index) =>
        saved(index, pcAt) === registers.PC &&
        saved(index, linkAt) === registers.RA &&
        symbols.stackAt(address + index * wordBytes),
    );
    if (at >= 0) return { SP: address + at * wordBytes + size, S0: saved(at, frameAt) ?? 0 };
  }
  return {};
}

/** The places on a stack that hold the registers which a Cortex-M saves for an exception. */
function exceptionFrames({ registers, memory }: CoreDump, symbols: Symbols): number[] {
  return memory.flatMap(({ address, data }) => {
    const words = wordsOf(data, 4);
    return words.flatMap((_, index) => {
      const isFrame = STACKED.every((name, offset) => words[index + offset] === registers[name]);
      return isFrame && symbols.stackAt(address + 4 * index) ? address + 4 * index : [];
    });
  });
}

/** Zephyr 3.4 gives the exception's frame for a stack pointer, and 0 after a panic or an assertion. */
function cortexMStackPointer(dump: CoreDump, symbols: Symbols): number | undefined {
  const { SP = 0, XPSR = 0 } = dump.registers;
  const frames = exceptionFrames(dump, symbols);
  if (SP !== 0 && !frames.includes(SP)) {
    // Zephyr allows for that word on some cores only.
    return XPSR & WAS_ALIGNED && SP % 8 === 0 ? SP + 4 : SP;
  }
  // The handler's own stack has a copy, and the dump does not say whether the FPU's registers follow the frame.
  const frame = frames.find((at) => !isOnInterruptStack(at, symbols));
  if (frame === undefined || symbols.constant('CONFIG_FPU_SHARING')) return undefined;
  return frame + 4 * STACKED.length + (XPSR & WAS_ALIGNED ? 4 : 0);
}

/** Undefined where the stack cannot be found. */
function registersAtFault(dump: CoreDump, symbols: Symbols): CoreDump['registers'] | undefined {
  const { machine, registers } = dump;
  if (machine === 'riscv') return { ...fromTrapFrame(dump, symbols), ...registers };
  const SP = cortexMStackPointer(dump, symbols);
  return SP === undefined ? undefined : { ...registers, SP };
}

function coreOf(dump: CoreDump, atFault: CoreDump['registers'], symbols: Symbols): Core {
  const registers = Object.entries(atFault);
  const code = symbols.elf.sections.filter(({ allocated, writable }) => allocated && !writable);
  const memory = [...code, ...dump.memory];
  const refuse = (): Promise<never> => Promise.reject(new Failure('UNSUPPORTED', 'A core dump cannot run.'));
  return {
    description: {
      architecture: dump.machine,
      registers: registers.map(([name], number) => ({ name, number, bytes: wordBytesOf(symbols.elf) })),
      xml: '',
    },
    readsLive: true,
    isEmulated: false,
    stopped: async () => ({ reason: 'request' }),
    halt: async () => {},
    resume: refuse,
    resetAndHalt: refuse,
    paused: (work) => work(),
    together: (work) => work(),
    registers: async () => Object.fromEntries(registers.map(([name, value]) => [name, BigInt(value)])),
    read: async (address, length) => readFrom(memory, address, length),
  };
}

/** Undefined for a dump without registers that we can follow. */
export async function examineDump(
  dump: CoreDump,
  symbols: Symbols,
): Promise<{ target: Target; look: CoreState } | undefined> {
  const atFault = registersAtFault(dump, symbols);
  if (!atFault) return undefined;
  const target = targetOf(coreOf(dump, atFault, symbols), symbols);
  const unwinder = unwinderOf(target);
  if (!unwinder || dump.registers.PC === undefined) return undefined;
  // A dump's registers are those of the code that failed, and not those of the fault's handler.
  const chain = await unwinder.rules.read(unwinder, () => false);
  // No register of a RISC-V says that it is in an interrupt, but the stack on which its calls began does.
  const isInInterrupt = dump.machine === 'riscv' && isOnInterruptStack(chain.at(-1)?.sp ?? 0, symbols);
  const frames = isInInterrupt ? chain.map((frame) => ({ ...frame, handler: INTERRUPT })) : chain;
  const [first] = frames;
  if (!first) return undefined;
  const { faults } = target.arch;
  const addresses = frames.map(codeAddressOf);
  if (faults?.raisedReason(first, symbols) !== undefined)
    addresses[0] = { address: first.pc, within: first.pc - 1 };
  const cause: FaultCause = kernelCause(dump.reason) ??
    faults?.zephyrCause?.(dump.reason) ?? { kind: 'fatal_error', code: dump.reason };
  const fault = { cause, origin: frames, addresses, handler: first.handler };
  return {
    target,
    look: { frames, fault, thread: (await target.rtos?.currentThread(unwinder)) || undefined },
  };
}
