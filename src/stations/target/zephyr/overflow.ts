import type { OverflowedStack } from '../../../formats/console/fault-cause';
import type { ElfSymbol } from '../../../formats/images/elf';
import { KiB } from '../../../system/limits';
import type { Overflow } from '../overflow';
import { holds, type Symbols } from '../symbols';
import type { Activation, Unwinder } from '../unwind';
import { FATAL_HANDLER, IDLE_STACK, INTERRUPT_STACK, UNCLEARED } from './names';
import { findThreads, threadLayout } from './thread-list';

const SIZE_OPTIONS = new Map([
  ['z_main_stack', 'CONFIG_MAIN_STACK_SIZE'],
  [INTERRUPT_STACK, 'CONFIG_ISR_STACK_SIZE'],
  [IDLE_STACK, 'CONFIG_IDLE_STACK_SIZE'],
  ['sys_work_q_stack', 'CONFIG_SYSTEM_WORKQUEUE_STACK_SIZE'],
  ['logging_stack', 'CONFIG_LOG_PROCESS_THREAD_STACK_SIZE'],
  ['shell_uart_stack', 'CONFIG_SHELL_STACK_SIZE'],
]);
/** How far below a stack its frames are looked for. */
const TRAIL_BYTES = KiB;
/** A stray copy of a return address, as in a thread's saved registers, is never off by this much. */
const LARGE_FRAME_BYTES = 128;

function namedStack({ name, size }: ElfSymbol): OverflowedStack {
  const thread = /^_k_thread_stack_(.+)/.exec(name)?.[1];
  const sizedBy = SIZE_OPTIONS.get(name) ?? (thread ? `the size in K_THREAD_DEFINE(${thread})` : 'its size');
  return { name, bytes: size, sizedBy };
}

/** An overflow, if a call chain that began in `stack` has a frame below it. */
function crossing(chain: Activation[], stack: ElfSymbol | undefined): Overflow | undefined {
  if (!stack || !holds(stack, chain.at(-1)?.sp ?? Number.NaN)) return undefined;
  const at = chain.findLastIndex(({ sp }) => sp < stack.address);
  return at < 0 ? undefined : { stack: namedStack(stack), frames: chain.slice(at) };
}

const inOwnStack = (chain: Activation[], symbols: Symbols): Overflow | undefined =>
  crossing(chain, symbols.stackAt(chain.at(-1)?.sp ?? Number.NaN));

export function overflowAt(sp: number | undefined, symbols: Symbols): Overflow | undefined {
  const stack = symbols.stackAt(sp ?? Number.NaN);
  return stack && { stack: namedStack(stack), frames: [] };
}

/** The calls that the words just below a stack would return to, if they are return addresses. */
async function* callsBelow(
  unwinder: Unwinder,
  symbols: Symbols,
  stack: ElfSymbol,
): AsyncGenerator<Activation> {
  const { rules, wordBytes } = unwinder;
  for (let sp = stack.address - wordBytes; sp > stack.address - TRAIL_BYTES; sp -= wordBytes) {
    const link = await unwinder.word(sp - wordBytes);
    if (link === undefined) break;
    const pc = rules.returnAddress(link);
    if (pc === undefined || !rules.followsCall(symbols, pc)) continue;
    // A frame pointer is pushed just below the return address.
    const framePointer = (await unwinder.word(sp - 2 * wordBytes)) ?? 0;
    const registers = rules.registers
      .map(() => 0)
      .with(rules.framePointer, framePointer)
      .with(rules.sp, sp);
    yield unwinder.activation(registers, pc, { hasCalled: true });
  }
}

/** Frames left below a stack still lead back into it, also when another thread crashed or SP left RAM. */
async function trailBelow(
  unwinder: Unwinder,
  symbols: Symbols,
  stack: ElfSymbol,
): Promise<Overflow | undefined> {
  for await (const call of callsBelow(unwinder, symbols, stack)) {
    const found = crossing(await unwinder.chainToEntry(call, stack.address + stack.size), stack);
    // The handling of a crash is not its cause. Its frames lie near, and may hold the crashed thread's frame pointer.
    if (found && !found.frames.some(({ pc }) => symbols.functionNames(pc).includes(FATAL_HANDLER)))
      return found;
  }
  return undefined;
}

/** A function that has returned leads nowhere, but a large frame of its still reaches from below a stack into it. */
async function largeFrameAcross(unwinder: Unwinder, symbols: Symbols): Promise<Overflow | undefined> {
  for (const stack of symbols.stacks)
    for await (const call of callsBelow(unwinder, symbols, stack)) {
      const top = (await unwinder.outerOf(call)).registers[unwinder.rules.sp] ?? 0;
      if (holds(stack, top - LARGE_FRAME_BYTES) && holds(stack, top))
        return { stack: namedStack(stack), frames: [call] };
    }
  return undefined;
}

/** Whether frames just below this stack must have been pushed since the last boot. */
function isClearedAtBoot({ address }: ElfSymbol, symbols: Symbols): boolean {
  const below = symbols.elf.sections.find((section) => section.allocated && holds(section, address - 1));
  return (
    symbols.find('CONFIG_INIT_STACKS') !== undefined || (below !== undefined && !UNCLEARED.test(below.name))
  );
}

/** Whether the code that crashed had lost its way back to the start of its thread, as after an overflow. */
function hasLostItsStack(unwinder: Unwinder, frames: Activation[]): boolean {
  const outermost = frames.at(-1);
  if (!outermost) return true;
  const isStart = (name: string): boolean =>
    name === 'main' || unwinder.rtos?.outermost.includes(name) === true;
  return !frames[0]?.handler && !unwinder.namesOf(outermost).some(isStart);
}

/** An overflow that a thread which is switched out is still in. */
async function inOtherThread(unwinder: Unwinder, symbols: Symbols): Promise<Overflow | undefined> {
  const layout = await threadLayout(symbols, undefined);
  const threads = layout ? await findThreads(unwinder, symbols, layout, []) : [];
  return threads.flatMap(({ chain }) => inOwnStack(chain, symbols) ?? [])[0];
}

export async function findOverflow(
  unwinder: Unwinder,
  symbols: Symbols,
  frames: Activation[],
): Promise<Overflow | undefined> {
  const interruptStack = symbols.stacks.find(({ name }) => name === INTERRUPT_STACK);
  if (!interruptStack) return undefined;
  const inThread = await unwinder.chainToEntry(frames.find(({ handler }) => !handler));
  const live =
    inOwnStack(inThread, symbols) ??
    crossing(
      frames.filter(({ handler }) => handler),
      interruptStack,
    );
  if (live) return live;
  let doubtful: Overflow | undefined;
  for (const stack of symbols.stacks) {
    const trail = await trailBelow(unwinder, symbols, stack);
    if (trail && isClearedAtBoot(stack, symbols)) return trail;
    doubtful ??= trail;
  }
  if (inThread.length === 0 && hasLostItsStack(unwinder, frames))
    return doubtful ?? largeFrameAcross(unwinder, symbols);
  if (!doubtful) return undefined;
  return (await inOtherThread(unwinder, symbols)) ?? { ...doubtful, mayBeOld: true };
}
