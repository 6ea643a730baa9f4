import type { FaultCause } from '../../../formats/console/fault-cause';
import { mcubootHeaderOf } from '../../../formats/images/mcuboot';
import { endOf, wordsOf } from '../../../formats/images/segments';
import { type Core, type Registers, readIfMapped, unlessUnmapped } from '../../parts/core';
import type { Symbols } from '../symbols';
import type { Activation, Handler, Unwinder } from '../unwind';
import type { Architecture, BootRules, FaultRules, StackRules } from './architecture';

const [SP, LR, PC] = [13, 14, 15];
/** Addresses in the System Control Block. */
const [CPUID, ICSR, VTOR, CFSR] = [0xe000ed00, 0xe000ed04, 0xe000ed08, 0xe000ed28];

const CORES: Record<number, string> = {
  3104: 'M0',
  3105: 'M1',
  3107: 'M3',
  3108: 'M4',
  3111: 'M7',
  3168: 'M0+',
  3360: 'M23',
  3361: 'M33',
  3362: 'M55',
  3363: 'M85',
};

const wordsAt = async (core: Core, address: number, count: number): Promise<number[]> =>
  wordsOf((await readIfMapped(core, address, count * 4)) ?? Buffer.of(), 4);

// Faults

const FAULTS: Record<number, string> = {
  3: 'Hard fault',
  4: 'MPU fault',
  5: 'Bus fault',
  6: 'Usage fault',
  7: 'Secure fault',
};
const SVCALL = 11;
const SYSTEM_EXCEPTIONS: Record<number, string> = {
  2: 'NMI',
  [SVCALL]: 'SVCall',
  14: 'PendSV',
  15: 'SysTick',
};
const FIRST_INTERRUPT = 16;

/** Each with its bit in CFSR, and the number that Zephyr gives it, which it prints as "Unknown error". */
const CAUSES: [bit: number, zephyr: number, name: string][] = [
  [0, 20, 'MPU fault: instruction access violation'],
  [1, 19, 'MPU fault: data access violation'],
  [3, 18, 'MPU fault: unstacking error'],
  [4, 17, 'MPU fault: stacking error'],
  [5, 21, 'MPU fault: floating-point state error'],
  [8, 27, 'Bus fault: instruction bus error'],
  [9, 25, 'Bus fault: precise data bus error'],
  [10, 26, 'Bus fault: imprecise data bus error'],
  [11, 24, 'Bus fault: unstacking error'],
  [12, 23, 'Bus fault: stacking error'],
  [13, 28, 'Bus fault: floating-point state error'],
  [16, 36, 'Usage fault: undefined instruction'],
  [17, 35, 'Usage fault: illegal use of the EPSR'],
  [18, 34, 'Usage fault: illegal EXC_RETURN'],
  [19, 33, 'Usage fault: no coprocessor'],
  [20, 32, 'Usage fault: stack overflow'],
  [24, 31, 'Usage fault: unaligned access'],
  [25, 30, 'Usage fault: division by zero'],
];
const STACKING_BITS = [4, 12];
const ZEPHYR_GENERIC: Record<number, string> = { 22: 'Bus fault', 29: 'Usage fault' };
const [MMARVALID, BFARVALID, VECTTBL] = [1 << 7, 1 << 15, 1 << 1];
/** svc 2, with which Zephyr raises a fatal error. */
const SVC_RUNTIME_EXCEPTION = 0xdf02;

/** From xPSR or ICSR. */
function handlerOf(status: number): Handler | undefined {
  const number = status & 0x1ff;
  if (number === 0) return undefined;
  if (FAULTS[number]) return { kind: 'fault', name: FAULTS[number] };
  const name =
    number < FIRST_INTERRUPT
      ? `exception ${SYSTEM_EXCEPTIONS[number] ?? number}`
      : `interrupt ${number - FIRST_INTERRUPT}`;
  return { kind: number === SVCALL ? 'system_call' : 'interrupt', name };
}

function causeOf(found: typeof CAUSES, address?: number): FaultCause | undefined {
  const whileStacking = found.some(([bit]) => STACKING_BITS.includes(bit));
  return found.length > 0
    ? { kind: 'exception', names: found.map(([, , name]) => name), address, whileStacking }
    : undefined;
}

const activeHandler = async (core: Core): Promise<Handler | undefined> =>
  handlerOf((await wordsAt(core, ICSR, 1))[0] ?? 0);

const faults: FaultRules = {
  activeHandler,
  async recordedCause(core) {
    const [cfsr = 0, hfsr = 0, , mmfar, bfar] = await wordsAt(core, CFSR, 5);
    if (hfsr & VECTTBL)
      return { kind: 'exception', names: ['Hard fault: the vector table could not be read'] };
    const address = cfsr & MMARVALID ? mmfar : cfsr & BFARVALID ? bfar : undefined;
    return causeOf(
      CAUSES.filter(([bit]) => cfsr & (1 << bit)),
      address,
    );
  },
  raisedReason: ({ pc, registers }, symbols) =>
    symbols.halfwordAt(pc - 2) === SVC_RUNTIME_EXCEPTION ? registers[0] : undefined,
  zephyrCause(reason) {
    const generic = ZEPHYR_GENERIC[reason];
    return generic
      ? { kind: 'exception', names: [generic] }
      : causeOf(CAUSES.filter(([, zephyr]) => zephyr === reason));
  },
  firstArgument: 0,
  async handlerAddresses(core) {
    const [table = 0] = await wordsAt(core, VTOR, 1);
    const handlers = await wordsAt(core, table + 3 * 4, 4);
    return [...new Set(handlers.filter((address) => address % 2 === 1).map((address) => address - 1))];
  },
};

// Stacks

/** What the core stacks on entering a handler, before xPSR. */
const STACKED = [0, 1, 2, 3, 12, LR, PC];
const THUMB = 1 << 24;
/** Bit 20 is not among them: ARMv8-M sets it where secure code has used the FPU. */
const RESERVED_XPSR_BITS = 0xe00000;
const IT_BITS = 0x0600fc00n;
const SEARCH_BYTES = 1024;
const FRAME_SEARCH_BYTES = 256;
/** mrs r0, psp */
const READ_PSP = Buffer.from('eff30980', 'hex');
const SLEEPS = [0xbf20, 0xbf30];
/** To a thread, without and with floating-point registers on its stack. */
const THREAD_RETURNS = [0xfffffffd, 0xffffffed];

const SWITCH_FRAME_BYTES = 16 * 4;
/** S0 to S31, and FPSCR. */
const FPU_STATE_BYTES = 33 * 4;

/** The value that the core puts in LR when it enters a handler. */
const isExceptionReturn = (value: number): boolean =>
  value >>> 7 === 0x1ffffff && (value & 2) === 0 && (value & 0xc) !== 4;

/** Older QEMU does not offer PSP, so the core executes one borrowed instruction and all is put back. */
async function borrowPsp(core: Core, saved: Registers): Promise<number | undefined> {
  const { control } = core;
  const pc = Number(saved.PC);
  if (!control || !core.write || !core.isEmulated) return undefined;
  const code = await core.read(pc - 2, 2 + READ_PSP.length);
  if (SLEEPS.includes(code.readUInt16LE())) return undefined;
  try {
    await core.write(pc, READ_PSP);
    await control.setRegister('XPSR', (saved.XPSR ?? 0n) & ~IT_BITS);
    await control.step();
    const after = await core.registers();
    return Number(after.PC) === pc + READ_PSP.length ? Number(after.R0) : undefined;
  } finally {
    await core.write(pc, code.subarray(2));
    for (const name of ['R0', 'PC', 'XPSR']) await control.setRegister(name, saved[name] ?? 0n);
  }
}

/** The frame that an exception stacked at `sp`. Where that is not exact, it is the first likely one above. */
async function interrupted(
  unwinder: Unwinder,
  registers: number[],
  excReturn: number,
  sp: number,
  isExact: boolean,
): Promise<Activation | undefined> {
  // ARMv8-M stacks the other registers first when it leaves the secure state.
  const first = sp + (excReturn & 0x20 ? 0 : 0x28);
  for (let at = first; at <= first + (isExact ? 0 : FRAME_SEARCH_BYTES); at += 4) {
    const [pc, xpsr] = [await unwinder.word(at + 24), await unwinder.word(at + 28)];
    if (pc === undefined || xpsr === undefined) break;
    const handler = handlerOf(xpsr);
    const fits = (xpsr & RESERVED_XPSR_BITS) === 0 && !handler === ((excReturn & 8) !== 0);
    if (!fits || !(isExact || (xpsr & THUMB && pc % 2 === 0))) continue;
    const outer = [...registers];
    for (const [index, register] of STACKED.entries())
      outer[register] = (await unwinder.word(at + index * 4)) ?? 0;
    outer[SP] = at + (excReturn & 0x10 ? 0x20 : 0x68) + (xpsr & 0x200 ? 4 : 0);
    return unwinder.activation(outer, pc, { handler });
  }
  return undefined;
}

async function readStack(
  unwinder: Unwinder,
  mayProbe: (soFar: Activation[]) => boolean,
): Promise<Activation[]> {
  const { core } = unwinder;
  const named = await core.registers(['XPSR', 'PSP']);
  const handler = named.XPSR === undefined ? await activeHandler(core) : handlerOf(Number(named.XPSR));
  const frames: Activation[] = [];
  const processStack = async (): Promise<number | undefined> => {
    if (named.PSP !== undefined) return Number(named.PSP);
    return mayProbe(frames) ? borrowPsp(core, named).catch(unlessUnmapped) : undefined;
  };
  const returnThrough = async (
    registers: number[],
    excReturn: number,
    isExact: boolean,
  ): Promise<Activation | undefined> => {
    const usesPsp = (excReturn & 4) !== 0;
    const sp = usesPsp ? await processStack() : registers[SP];
    if (usesPsp) unwinder.interruptedSp = sp;
    return sp === undefined ? undefined : interrupted(unwinder, registers, excReturn, sp, isExact || usesPsp);
  };
  /** A handler in assembly has no rule, but has pushed its EXC_RETURN. */
  const searchForReturn = async ({ registers, sp }: Activation): Promise<Activation | undefined> => {
    for (let at = sp; at < sp + SEARCH_BYTES; at += 4) {
      const word = await unwinder.word(at);
      if (word === undefined) break;
      const found = isExceptionReturn(word) && (await returnThrough(registers.with(SP, at + 4), word, false));
      if (found) return found;
    }
    return undefined;
  };
  return unwinder.walk(
    unwinder.innermost(named, handler),
    frames,
    async (frame, { registers, link, isExact }) => {
      if (!frame.handler) return undefined;
      return isExceptionReturn(link) ? returnThrough(registers, link, isExact) : searchForReturn(frame);
    },
  );
}

/** With CONFIG_USE_SWITCH, a thread keeps only its stack pointer. This is its index among the saved words. */
function switchHandleIndex(symbols: Symbols | undefined): number | undefined {
  const [handle, saved = 0] = ['switch_handle', 'callee_saved'].map((name) =>
    symbols?.constant(`___thread_t_${name}_OFFSET`),
  );
  return handle && (handle - saved) / 4;
}

/** What CONFIG_USE_SWITCH pushes: the FPU's state and the stack's limit if there are any, APSR, R0 to R12, LR and PC. */
async function fromSwitchFrame(unwinder: Unwinder, handle: number): Promise<Activation> {
  const { symbols } = unwinder;
  let at = handle;
  if (symbols?.find('CONFIG_FPU')) at += (await unwinder.word(at)) ? 4 + FPU_STATE_BYTES : 4;
  if (symbols?.find('CONFIG_BUILTIN_STACK_GUARD')) at += 4;
  const words = wordsOf((await unwinder.bytes(at, SWITCH_FRAME_BYTES)) ?? Buffer.of(), 4);
  const [link = 0, pc = 0] = words.slice(14);
  return unwinder.activation([...words.slice(1, 14), at + SWITCH_FRAME_BYTES, link, pc], pc - (pc % 2));
}

const stacks: StackRules = {
  registers: [...Array.from({ length: 13 }, (_, number) => `R${number}`), 'SP', 'LR', 'PC'].map((name) => [
    name,
  ]),
  sp: SP,
  link: LR,
  framePointer: 7,
  returnAddress: (link) => (link % 2 === 1 && !isExceptionReturn(link) ? link - 1 : undefined),
  followsCall(symbols, address) {
    const [first = 0, last = 0] = [symbols.halfwordAt(address - 4), symbols.halfwordAt(address - 2)];
    return (last & 0xff87) === 0x4780 || ((first & 0xf800) === 0xf000 && (last & 0xd000) === 0xd000);
  },
  // The first halfword of a pop or a bx.
  isEpilogue: (symbols, address) =>
    /^(b[cd]..|47..|e8bd|f85d)$/.test(symbols.halfwordAt(address)?.toString(16) ?? ''),
  read: readStack,
  // A `struct k_thread` keeps R4 to R11, and then PSP.
  savedStackPointer: (symbols) => switchHandleIndex(symbols) ?? 8,
  async switchedOut(unwinder, saved) {
    const handleAt = switchHandleIndex(unwinder.symbols);
    if (handleAt !== undefined) return [await fromSwitchFrame(unwinder, saved[handleAt] ?? 0)];
    const registers = Array<number>(16)
      .fill(0)
      .toSpliced(4, 8, ...saved.slice(0, 8));
    const found: (Activation | undefined)[] = [];
    // One after the other: within a pause, reads do not wait for each other's turn.
    for (const excReturn of THREAD_RETURNS)
      found.push(await interrupted(unwinder, registers, excReturn, saved[8] ?? 0, true));
    return found.flatMap((frame) => frame ?? []);
  },
};

// Booting

const boot: BootRules = {
  entryOf(image) {
    const offset = mcubootHeaderOf(image.data)?.bytes ?? 0;
    const [sp = 0, reset = 0] = wordsOf(image.data.subarray(offset, offset + 8), 4);
    const address = image.address + offset;
    const isInImage = reset % 2 === 1 && reset > address && reset < endOf(image);
    return isInImage ? { pc: reset - 1, table: { address, sp } } : undefined;
  },
  isRamRegion: (address) => address >= 0x20000000 && address < 0x40000000,
  async useTable(core, { address, sp }) {
    await core.control?.setRegister('SP', BigInt(sp));
    // A reset from an empty vector table leaves the Thumb bit clear.
    await core.control?.setRegister('XPSR', BigInt(THUMB));
    // Some cores have no such register, and QEMU lets no debugger write it. Most firmware sets it itself.
    await core.write?.(VTOR, Buffer.from(Uint32Array.of(address).buffer)).catch(unlessUnmapped);
  },
  async resetAddress(core) {
    const [table = 0] = await wordsAt(core, VTOR, 1);
    const [, reset] = await wordsAt(core, table, 2);
    return reset && reset - (reset % 2);
  },
};

export const cortexM: Architecture = {
  machine: 'arm',
  fits: (registerNames) => !registerNames.includes('CPSR'),
  toolPrefixes: ['arm-zephyr-eabi-', 'arm-none-eabi-'],
  breakpointBytes: 2,
  specialRegisters: ['XPSR', 'MSP', 'PSP', 'PRIMASK', 'BASEPRI', 'FAULTMASK', 'CONTROL'],
  nameCore: async (core) =>
    `Cortex-${CORES[((await core.read(CPUID, 4)).readUInt32LE() >> 4) & 0xfff] ?? 'M'}`,
  followsSleep: (symbols, address) => symbols.halfwordAt(address - 2) === 0xbf30,
  stacks,
  faults,
  boot,
};
