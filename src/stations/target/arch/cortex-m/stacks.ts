import { wordsOf } from '../../../../formats/images/segments';
import { type Core, type Registers, unlessUnmapped } from '../../../parts/core';
import type { Symbols } from '../../symbols';
import type { Activation, Unwinder } from '../../unwind';
import type { StackRules } from '../architecture';
import { activeHandler, handlerOf } from './faults';
import { THUMB } from './system';

const [SP, LR, PC] = [13, 14, 15];
/** What the core stacks on entering a handler, before xPSR. */
const STACKED = [0, 1, 2, 3, 12, LR, PC];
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

export const stacks: StackRules = {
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
