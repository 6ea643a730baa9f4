// What a core is doing, and whether that is dealing with a crash.

import { setTimeout as sleep } from 'node:timers/promises';
import type { FaultCause } from '../../formats/console/fault-cause';
import { kernelCause } from '../../formats/console/zephyr-report';
import { programCounter, readIfMapped } from '../parts/core';
import { type CodeAddress, codeAddressOf, returningTo } from '../target/frames';
import { type Overflow, overflowBelowRam } from '../target/overflow';
import type { CoreThreads, Naming } from '../target/rtos';
import { holds } from '../target/symbols';
import type { Target } from '../target/target';
import { type Activation, type Handler, instructionOf, unwinderOf } from '../target/unwind';

/** Being anywhere inside one of the C library's functions here means that the firmware has given up. */
const LAST_WORDS = new Map<string, FaultCause>([
  ['abort', { kind: 'abort' }],
  ['__assert_func', { kind: 'assertion' }],
  ['__stack_chk_fail', { kind: 'stack_corrupted' }],
]);
const RUNAWAY_BYTES = 32;
const MAX_LOOKS = 12;
const MAX_INTERRUPT_LOOKS = 4;
const BETWEEN_LOOKS_MS = 20;

export interface CoreFault {
  cause: FaultCause;
  /** The calls that led to it, innermost first. Empty when the stack no longer tells. */
  origin: Activation[];
  addresses: CodeAddress[];
  /** The handler in which it happened. */
  handler?: Handler;
}

export interface CoreState {
  /** Innermost first. */
  frames: Activation[];
  fault?: CoreFault;
  /** The address of the kernel's current thread. */
  thread?: number;
  interruptedSp?: number;
}

const namesOf = ({ symbols }: Target, frame: Activation | undefined): string[] =>
  (frame && symbols?.functionNames(instructionOf(frame))) ?? [];

const lastWordsOf = (target: Target, frame: Activation): FaultCause | undefined =>
  namesOf(target, frame).flatMap((name) => LAST_WORDS.get(name) ?? target.rtos?.lastWords.get(name) ?? [])[0];

const isInHalt = (target: Target, frame: Activation | undefined): boolean =>
  namesOf(target, frame).some((name) => name === target.rtos?.halt);

/** The index of the outermost frame that only deals with a crash; -1 on a healthy core. */
function lastOfHandling(target: Target, frames: Activation[]): number {
  const givenUp = frames.findLastIndex((frame) => lastWordsOf(target, frame));
  const unhandled = namesOf(target, frames[0]).includes('Default_Handler') ? frames[0]?.handler : undefined;
  const isHandling = ({ handler }: Activation): boolean =>
    handler?.kind === 'fault' ||
    (givenUp >= 0 && handler?.kind === 'system_call') ||
    (handler !== undefined && handler.name === unhandled?.name);
  return Math.max(givenUp, frames.findLastIndex(isHandling));
}

/** Zephyr clears a Cortex-M's fault registers, but its reason is still the halt function's argument. */
function haltCause(target: Target, [innermost]: Activation[]): FaultCause | undefined {
  const { faults } = target.arch;
  const reason =
    faults && isInHalt(target, innermost) ? innermost?.registers[faults.firstArgument] : undefined;
  // A multiple of 16 says little, and may be an interrupt priority that replaced the argument.
  return reason === undefined || reason % 16 === 0
    ? undefined
    : (kernelCause(reason) ?? faults?.zephyrCause?.(reason));
}

async function recordedCause(
  target: Target,
  frames: Activation[],
  { handler }: Activation,
): Promise<FaultCause> {
  if (handler?.kind === 'fault')
    return (
      (await target.arch.faults?.recordedCause(target.core)) ?? { kind: 'exception', names: [handler.name] }
    );
  return (
    frames.flatMap((frame) => lastWordsOf(target, frame) ?? []).at(-1) ?? {
      kind: 'unhandled_interrupt',
      name: handler?.name,
    }
  );
}

/** Zeros are a valid ARM instruction, and QEMU gives them where there is no memory, so no fault stops the core. */
async function runaway(target: Target, frames: Activation[]): Promise<CoreFault | undefined> {
  const [innermost] = frames;
  if (!innermost || !target.symbols || namesOf(target, innermost).length > 0) return undefined;
  const code = await readIfMapped(target.core, innermost.pc, RUNAWAY_BYTES);
  if (!(code ? code.every((byte) => byte === 0) : target.core.isEmulated && target.arch.stacks))
    return undefined;
  return { cause: { kind: 'runaway' }, origin: frames, addresses: frames.map(codeAddressOf) };
}

/** Reads a stack for signs of a crash. */
export async function faultIn(target: Target, frames: Activation[]): Promise<CoreFault | undefined> {
  const { arch, symbols } = target;
  const at = lastOfHandling(target, frames);
  const [handling, first] = [frames[at], frames[at + 1]];
  if (!handling) return runaway(target, frames);
  const origin = frames.slice(at + 1);
  const found = { origin, addresses: origin.map(codeAddressOf), handler: first?.handler };
  const raised = first && !first.hasCalled && symbols ? arch.faults?.raisedReason(first, symbols) : undefined;
  if (first && raised !== undefined) {
    const cause = lastWordsOf(target, first) ?? kernelCause(raised) ?? { kind: 'fatal_error', code: raised };
    return {
      ...found,
      cause,
      addresses: found.addresses.with(0, { address: first.pc, within: first.pc - 1 }),
    };
  }
  const caller = symbols ? undefined : arch.stacks?.returnAddress(first?.registers[arch.stacks.link] ?? 0);
  if (caller !== undefined) found.addresses.push(returningTo(caller));
  return { ...found, cause: haltCause(target, frames) ?? (await recordedCause(target, frames, handling)) };
}

/** One look. Unless it `isThorough`, only a crash justifies running an instruction to read the whole stack. */
export function lookAt(target: Target, isThorough = false): Promise<CoreState> {
  return target.core.paused(async () => {
    const unwinder = unwinderOf(target);
    if (!unwinder) {
      const pc = await programCounter(target.core);
      const frames = Number.isNaN(pc) ? [] : [{ registers: [], pc, sp: 0, hasCalled: false }];
      return { frames, fault: await faultIn(target, frames) };
    }
    const frames = await unwinder.rules.read(
      unwinder,
      (soFar) => isThorough || lastOfHandling(target, soFar) >= 0,
    );
    const [fault, thread] = [await faultIn(target, frames), await target.rtos?.currentThread(unwinder)];
    return { frames, fault, thread, interruptedSp: unwinder.interruptedSp };
  });
}

/**
 * Leaves the core running if it was. One caught in an interrupt is looked at again, and so is one
 * whose fault handler is still at work: that may print the cause, or recover.
 */
export async function inspectCore(target: Target): Promise<CoreState> {
  for (let looks = 1, previous: number | undefined; ; looks++) {
    const state = await lookAt(target);
    const [innermost] = state.frames;
    const isParked = innermost?.pc === previous || isInHalt(target, innermost);
    const patience = state.fault ? MAX_LOOKS : innermost?.handler ? MAX_INTERRUPT_LOOKS : 0;
    if ((state.fault && isParked) || looks >= patience || (await target.core.stopped())) return state;
    previous = innermost?.pc;
    await sleep(state.fault ? BETWEEN_LOOKS_MS : looks);
  }
}

/** A kernel runs on its idle thread's stack only when no other thread is ready. */
export function isIdle(target: Target, { frames }: CoreState): boolean {
  const { rtos } = target;
  // The outermost frame tells, since the inner frames of a neighbour that overflowed lie in that stack too.
  const outermost = frames.at(-1);
  if (!rtos?.idleStack || !outermost || frames[0]?.handler) return false;
  return namesOf(target, outermost).includes(rtos.threadEntry) && holds(rtos.idleStack, outermost.sp);
}

/** Undefined for firmware whose threads cannot be read. `running` is the core's own stack, if that has been read. */
export async function threadsOf(
  target: Target,
  naming: Naming,
  running?: Activation[],
): Promise<CoreThreads | undefined> {
  const unwinder = unwinderOf(target);
  return unwinder && target.rtos?.readThreads(unwinder, naming, running);
}

/** Reads much memory, so it is not part of each look. An overflow that `isCaught` by a guard stayed in its stack. */
export async function inspectStacks(
  target: Target,
  state: CoreState,
  isCaught = false,
): Promise<Overflow | undefined> {
  const { core, symbols, rtos } = target;
  const { frames, fault, interruptedSp } = state;
  const unwinder = unwinderOf(target);
  if (!unwinder || !symbols) return undefined;
  const origin = fault?.origin ?? frames;
  const found = rtos && (await core.paused(() => rtos.findOverflow(unwinder, origin)));
  if (found && !found.mayBeOld) return found;
  if (isCaught) return rtos?.overflowAt(origin.findLast(({ handler }) => !handler)?.sp ?? interruptedSp);
  if (fault?.cause.kind !== 'exception' || !fault.cause.whileStacking) return found;
  return overflowBelowRam(frames[0]?.sp, symbols) ?? overflowBelowRam(interruptedSp, symbols) ?? found;
}
