// RISC-V in machine mode, 32 and 64 bit. The core stacks nothing by itself, and no register says that it is in a handler.

import type { FaultCause } from '../../../formats/console/fault-cause';
import { type Core, type Registers, readIfMapped } from '../../parts/core';
import type { Symbols } from '../symbols';
import { type Activation, type Handler, instructionOf, type Unwinder } from '../unwind';
import type { Architecture, FaultRules, StackRules } from './architecture';

const NAMES =
  'zero ra sp gp tp t0 t1 t2 s0 s1 a0 a1 a2 a3 a4 a5 a6 a7 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6'.split(
    ' ',
  );
const [RA, SP, T0, S0, A0] = [1, 2, 5, 8, 10];
const TRAP_REGISTERS = ['MSTATUS', 'MTVEC', 'MEPC', 'MCAUSE', 'MTVAL'];
/** MIE, MPIE and MPP in mstatus. */
const [INTERRUPTS_ENABLED, WERE_ENABLED, PREVIOUS_MODE] = [0x8, 0x80, 0x1800];
/** `j` and `c.j`. `offsetBits` says which bit of the offset each bit of the instruction is, from `firstBit` up. */
const JUMPS = [
  {
    mask: 0xfff,
    opcode: 0x06f,
    firstBit: 12,
    offsetBits: [12, 13, 14, 15, 16, 17, 18, 19, 11, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20],
  },
  { mask: 0xe003, opcode: 0xa001, firstBit: 2, offsetBits: [5, 1, 2, 3, 7, 6, 10, 8, 9, 4, 11] },
];
/** Some cores keep more than the cause in mcause. */
const CAUSE_BITS = 0xfffn;
const ECALL = 0x0073;
const ECALLS = [8, 9, 11];
const EXCEPTIONS: Record<number, string> = {
  0: 'Instruction address misaligned',
  1: 'Instruction access fault',
  2: 'Illegal instruction',
  3: 'Breakpoint',
  4: 'Load address misaligned',
  5: 'Load access fault',
  6: 'Store/AMO address misaligned',
  7: 'Store/AMO access fault',
  12: 'Instruction page fault',
  13: 'Load page fault',
  15: 'Store/AMO page fault',
};
/** Those for which mtval is the address of the data. */
const DATA_EXCEPTIONS = [4, 5, 6, 7, 13, 15];
/** How far from mtvec its assembly code may reach, where that has no size. */
const VECTOR_BYTES = 1024;
const SEARCH_BYTES = 1024;
/** The fault's own trap has replaced its number. */
const EARLIER_INTERRUPT: Handler = { kind: 'interrupt', name: 'interrupt' };
const ZEPHYR_FAULT = /^(_Fault|z_riscv_fault|z_riscv_fatal_error(_csf)?)$/;

const causeNumber = ({ MCAUSE = 0n }: Registers): number => Number(MCAUSE & CAUSE_BITS);

/** Of the last trap, which may be long over. */
function handlerOf(named: Registers): Handler {
  const number = causeNumber(named);
  const isInterrupt = (named.MCAUSE ?? 0n) >= 2n ** 31n;
  if (isInterrupt) return { kind: 'interrupt', name: `interrupt ${number}` };
  if (ECALLS.includes(number)) return { kind: 'system_call', name: 'ecall' };
  return { kind: 'fault', name: EXCEPTIONS[number] ?? `Exception ${number}` };
}

/** What Zephyr's trap entry interrupted, from the registers that it saved at `frame`. */
async function interrupted(unwinder: Unwinder, inner: number[], frame: number): Promise<Activation> {
  const { rtos } = unwinder;
  const registers = [...inner];
  for (const [number, name] of NAMES.entries()) {
    const offset = rtos?.savedAt(`${name}_OFFSET`);
    if (offset !== undefined) registers[number] = (await unwinder.word(frame + offset)) ?? 0;
  }
  // The saved stack pointer counts only for a thread in user mode, which has a stack of its own.
  const status = (await unwinder.word(frame + (rtos?.savedAt('mstatus_OFFSET') ?? 0))) ?? 0;
  if (status & PREVIOUS_MODE) registers[SP] = frame + (rtos?.savedAt('SIZEOF') ?? 0);
  return unwinder.activation(
    registers,
    (await unwinder.word(frame + (rtos?.savedAt('mepc_OFFSET') ?? 0))) ?? 0,
  );
}

/** Zephyr jumps to its fault code with no call, so the saved registers are found by the PC among them. */
async function findSavedFrame(unwinder: Unwinder, from: number, trapPc: number): Promise<number | undefined> {
  const { rtos, wordBytes } = unwinder;
  const [pcAt, statusAt] = [rtos?.savedAt('mepc_OFFSET'), rtos?.savedAt('mstatus_OFFSET')];
  if (pcAt === undefined || statusAt === undefined) return undefined;
  for (let frame = from; frame < from + SEARCH_BYTES; frame += wordBytes) {
    const [pc, status = INTERRUPTS_ENABLED] = [
      await unwinder.word(frame + pcAt),
      await unwinder.word(frame + statusAt),
    ];
    // After an ecall, Zephyr has moved the saved PC on.
    if ((pc === trapPc || pc === trapPc + 4) && !(status & INTERRUPTS_ENABLED)) return frame;
  }
  return undefined;
}

/** Where the instruction at `address` leads, if it is a plain jump. */
async function jumpTarget(core: Core, address: number): Promise<number | undefined> {
  const code = (await readIfMapped(core, address, 4))?.readUInt32LE() ?? 0;
  const jump = JUMPS.find(({ mask, opcode }) => (code & mask) === opcode);
  if (!jump) return undefined;
  const offset = jump.offsetBits.reduce(
    (sum, bit, index) => sum + ((code >>> (jump.firstBit + index)) & 1) * 2 ** bit,
    0,
  );
  const signBit = Math.max(...jump.offsetBits);
  return address + (offset >= 2 ** signBit ? offset - 2 ** (signBit + 1) : offset);
}

/** `starts` are the addresses at which a trap's code begins. */
function isInVector(frame: Activation, starts: number[], symbols: Symbols | undefined): boolean {
  const pc = instructionOf(frame);
  const [own] = symbols?.functionNames(pc) ?? [];
  return starts.some((start) =>
    own ? symbols?.functionNames(start).includes(own) : pc >= start && pc < start + VECTOR_BYTES,
  );
}

/** Code that merely lies near the vector must not be blamed for a trap that is over, or never happened. */
function mayBeInTrap({ MSTATUS = 0n, MTVEC, MEPC, MCAUSE }: Registers, hasNames: boolean): boolean {
  const status = Number(BigInt.asUintN(32, MSTATUS));
  if (MTVEC === undefined || status & INTERRUPTS_ENABLED || (!MEPC && !MCAUSE)) return false;
  // A return from a trap sets MPIE, and clears MPP where the core has a user mode.
  return hasNames || (status & (PREVIOUS_MODE | WERE_ENABLED)) !== WERE_ENABLED;
}

const vectorOf = ({ MTVEC = 0n }: Registers): number => Number(MTVEC & ~3n);

async function readStack(unwinder: Unwinder): Promise<Activation[]> {
  const { core, symbols } = unwinder;
  const named = await core.registers(TRAP_REGISTERS);
  const innermost = unwinder.innermost(named);
  const chain = await unwinder.walk(innermost);
  if (!mayBeInTrap(named, unwinder.namesOf(innermost).length > 0)) return chain;
  const [vector, trapPc] = [vectorOf(named), Number(named.MEPC)];
  const starts = [vector, (await jumpTarget(core, vector)) ?? vector];
  const isFaultCode = (frame: Activation): boolean =>
    unwinder.namesOf(frame).some((name) => ZEPHYR_FAULT.test(name));
  const returnsToVector = async (frame: Activation): Promise<boolean> => {
    const { link } = await unwinder.outerOf(frame);
    return link !== 0 && isInVector({ ...frame, pc: link, hasCalled: true }, starts, symbols);
  };
  let last = chain.findLastIndex(isFaultCode);
  if (last < 0) last = chain.findIndex((frame) => isInVector(frame, starts, symbols));
  const outermost = chain.at(-1);
  if (last < 0 && outermost && (await returnsToVector(outermost))) last = chain.length - 1;
  const entry = chain[last];
  if (!entry) return chain;

  const handler = handlerOf(named);
  // Zephyr's fault code runs for an unhandled interrupt too, and then the frames up to its vector are the handler's.
  const end = handler.kind === 'interrupt' ? chain.length : last + 1;
  const handling = chain.slice(0, end).map((frame) => ({ ...frame, handler }));
  const outer = await unwinder.outerOf(entry);
  const saved = await findSavedFrame(unwinder, outer.registers[SP] ?? 0, trapPc);
  if (saved !== undefined) {
    const origin = await unwinder.walk(await interrupted(unwinder, outer.registers, saved));
    // Only an interrupt's calls begin in the vector.
    const inInterrupt = origin.some((frame) => frame.hasCalled && isInVector(frame, starts, symbols));
    return [
      ...handling,
      ...origin.map((frame) => (inInterrupt ? { ...frame, handler: EARLIER_INTERRUPT } : frame)),
    ];
  }
  // A handler that was entered directly has left the interrupted registers as they were, or saved them by its rule.
  const isDirect = isInVector(entry, starts, symbols) && (outer.isExact || !entry.hasCalled);
  const origin = unwinder.activation(outer.registers, trapPc);
  return isDirect ? unwinder.walk(origin, handling) : [...handling, origin];
}

const switchOffset = (symbols: Symbols | undefined, name: string): number =>
  (symbols?.constant(`___callee_saved_t_${name}_OFFSET`) ?? Number.NaN) / ((symbols?.elf.bits ?? 32) / 8);

const stacks: StackRules = {
  registers: NAMES.map((name, number) => [
    name.toUpperCase(),
    `X${number}`,
    ...(number === S0 ? ['FP'] : []),
  ]),
  sp: SP,
  link: RA,
  framePointer: S0,
  returnAddress: (link) => (link !== 0 && link % 2 === 0 ? link : undefined),
  followsCall(symbols, address) {
    const [first = 0, last = 0] = [symbols.halfwordAt(address - 4), symbols.halfwordAt(address - 2)];
    // jal or jalr that links in ra; c.jalr; c.jal.
    return [0x0ef, 0x0e7].includes(first & 0xfff) || (last & 0xf07f) === 0x9002 || (last & 0xe003) === 0x2001;
  },
  isEpilogue: (symbols, address) => [0x8082, 0x8067].includes(symbols.halfwordAt(address) ?? 0),
  read: readStack,
  savedStackPointer: (symbols) => switchOffset(symbols, 'sp'),
  async switchedOut(unwinder, saved) {
    const registers = NAMES.map((name) => saved[switchOffset(unwinder.symbols, name)] ?? 0);
    // A thread that was preempted, or has never run, returns through the trap entry.
    return [
      unwinder.activation(registers, registers[RA] ?? 0, { hasCalled: true }),
      await interrupted(unwinder, registers, registers[SP] ?? 0),
    ];
  },
};

const faults: FaultRules = {
  async recordedCause(core): Promise<FaultCause | undefined> {
    const named = await core.registers(TRAP_REGISTERS);
    const { kind, name } = handlerOf(named);
    if (kind === 'fault' && Number(named.MEPC) === vectorOf(named)) return { kind: 'lockup' };
    const address = DATA_EXCEPTIONS.includes(causeNumber(named)) ? Number(named.MTVAL) : undefined;
    return kind === 'fault' ? { kind: 'exception', names: [name], address } : undefined;
  },
  raisedReason: ({ pc, registers }, symbols) =>
    symbols.halfwordAt(pc - 4) === ECALL && symbols.halfwordAt(pc - 2) === 0 && !registers[T0]
      ? registers[A0]
      : undefined,
  firstArgument: A0,
};

export const riscv: Architecture = {
  machine: 'riscv',
  toolPrefixes: ['riscv64-zephyr-elf-', 'riscv64-unknown-elf-', 'riscv32-esp-elf-', 'riscv-none-elf-'],
  breakpointBytes: 2,
  specialRegisters: TRAP_REGISTERS,
  followsSleep: (symbols, address) =>
    symbols.halfwordAt(address - 4) === 0x0073 && symbols.halfwordAt(address - 2) === 0x1050,
  stacks,
  faults,
};
