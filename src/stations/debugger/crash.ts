// What a crash gains from the debugger.

import { type Evidence, stoppedProgramOf } from '../diagnosis/evidence';
import type { Fault } from '../diagnosis/fault';
import { localsOfCrash } from '../gdb/mi/values';
import type { Call } from '../parts/parts';
import type { Target } from '../target/target';
import { objectName } from '../target/types';
import type { Activation } from '../target/unwind';
import type { DebuggedStation } from './debugger';
import { inFrameOf, stackOfCrash } from './known-stack';

/** A callback gets its object as the first argument, which is still in its register when the call goes astray. */
async function objectBehind(
  held: DebuggedStation,
  { arch, symbols }: Target,
  call: Activation | undefined,
  on: Call,
): Promise<string | undefined> {
  if (!call || !arch.faults || !symbols || symbols.functionNames(call.pc).length > 0) return undefined;
  const address = call.registers[arch.faults.firstArgument] ?? 0;
  // Without a gdb to name the member, only the start of a variable is more than a chance value.
  const types = symbols.variableAt(address) && (await held.debugger.types(on));
  const name = await objectName(address, symbols, types);
  return name?.includes('+') || symbols.stackAt(address) ? undefined : name;
}

/** Without a gdb, or with one that fails, the crash is told without its locals. */
export async function withValues(
  held: DebuggedStation,
  evidence: Evidence,
  fault: Fault,
  call: Call,
): Promise<Fault> {
  if (evidence.source !== 'core') return { ...fault, locals: stoppedProgramOf(evidence)?.locals };
  if (evidence.isPast) return fault;
  const { target } = evidence;
  const stack = stackOfCrash(evidence, fault);
  const isBadCall = fault.kind !== 'stack_overflow' && stack.activations.length > 1;
  const object = isBadCall
    ? await objectBehind(held, target, stack.activations[0], call).catch(() => undefined)
    : undefined;
  const index = fault.own_frame ? fault.frames.indexOf(fault.own_frame) : -1;
  const locals =
    index < 0 || stack.activations.length === 0
      ? undefined
      : await held.debugger
          .debuggee(call)
          .then((debuggee) => inFrameOf(debuggee, stack, index, localsOfCrash))
          .catch(() => undefined);
  const reason = object
    ? `${fault.reason}. The call's first argument is ${object}; check that it was initialised`
    : fault.reason;
  return { ...fault, reason, object, locals };
}
