// Puts together what the core, the console and the end of a process say of one crash.

import { basename } from 'node:path';
import { describeCause, type FaultCause } from '../../formats/console/fault-cause';
import type { PrintedCrash } from '../../formats/console/report';
import type { Frame, Values } from '../parts/debuggee';
import { codeAddressOf } from '../target/frames';
import { describeOverflow, type Overflow, overflowBelowRam } from '../target/overflow';
import { rtosOf } from '../target/rtos';
import type { Symbols } from '../target/symbols';
import type { Sources } from '../target/target';
import { type CoreFault, inspectStacks } from './core-state';
import { type Evidence, stoppedProgramOf } from './evidence';
import { printedAddresses } from './printed-stack';
import { raceOf, withBlock } from './two-sided';

export const MAX_FRAMES = 12;
/** The machinery between a failed check and the crash that it raises. */
const PLUMBING =
  /^(assert_post_action|z_except_reason|(xtensa_)?arch_except|arch_syscall_invoke\d|abort|panic_abort|esp_system_abort|__assert_func)$/;

export interface Fault {
  kind: FaultCause['kind'];
  reason: string;
  /** Innermost first. */
  frames: Frame[];
  own_frame: Frame | null;
  /** The handler's side of a race, or where a heap's block was allocated or freed. */
  other_frames?: Frame[];
  /** Absent in an interrupt, which is no thread's doing. */
  thread?: string;
  in_interrupt?: true;
  /** Those of `own_frame`, where there is a gdb. */
  locals?: Values;
  /** The variable that a call through a bad pointer was given. */
  object?: string;
}

/** A crash, before it is put into words. */
export interface Crash {
  cause: FaultCause;
  frames: Frame[];
  /** A PC that is in no function. */
  stray?: { address: string | null; hasCaller: boolean };
  /** The crash to which a stack overflow led. */
  sequel?: Crash;
  /** An overflow that may have nothing to do with it. */
  doubt?: Overflow;
}

/** A sleeping emulated core hides its thread's stack, which it showed on entering the handler. */
export function coreFaultOf(evidence: Evidence): CoreFault | undefined {
  if (evidence.source !== 'core') return undefined;
  const { look, firstFault } = evidence;
  const early = firstFault?.state.fault;
  const isSame = early && look.fault?.origin.length === 0 && early.cause.kind === look.fault.cause.kind;
  return isSame ? early : look.fault;
}

function seenCrash(
  evidence: Evidence,
  symbols: Symbols | undefined,
): Pick<CoreFault, 'cause' | 'addresses'> | undefined {
  if (evidence.fatalError) return { cause: evidence.fatalError.cause, addresses: [] };
  if (evidence.source !== 'exit' || evidence.state !== 'crashed') return coreFaultOf(evidence);
  const { exit } = evidence;
  if (exit.lockup) return { cause: { kind: 'lockup' }, addresses: printedAddresses(exit.lockup, symbols) };
  return { cause: { kind: 'ended', what: exit.what, code: exit.code, signal: exit.signal }, addresses: [] };
}

/** The printed line is exact, even where the compiler has merged several assertions into one call. */
function withPrintedLine(
  frames: Frame[],
  { file, line }: { file: string; line: number },
  { reader }: Sources,
): Frame[] {
  const at = frames.findIndex(
    (frame) => frame.address === frames[0]?.address && basename(frame.file ?? '') === basename(file),
  );
  const frame = frames[at] ?? { address: null, function: null, file: reader.sourcePath(file) };
  // What is inlined at the merged call belongs to another assertion.
  return frames.toSpliced(0, at + 1, { ...frame, line });
}

/** The console usually says more than the core. */
function betterCause(report: PrintedCrash | undefined, seen: FaultCause | undefined): FaultCause | undefined {
  if (!report) return seen;
  // Without logging, Zephyr prints the exception of a stack guard, and not what it made of it.
  if (seen?.kind === 'stack_overflow') return seen;
  const isUnnamed = report.isVague && ['exception', 'fatal_error'].includes(report.cause.kind);
  const isNamed = seen && ['exception', 'kernel_oops', 'kernel_panic'].includes(seen.kind);
  return isUnnamed && isNamed ? seen : report.cause;
}

async function symptomOf(evidence: Evidence, sources: Sources): Promise<Crash | undefined> {
  const { report } = evidence;
  const { symbols, reader } = sources;
  if (report?.frames?.length) return { cause: report.cause, frames: await reader.completed(report.frames) };
  const seen = seenCrash(evidence, symbols);
  let cause = betterCause(report, seen?.cause);
  if (!cause) return undefined;
  const addresses = seen?.addresses.length ? seen.addresses : printedAddresses(report ?? {}, symbols);
  let frames = stoppedProgramOf(evidence)?.frames ?? (await reader.framesAt(addresses.slice(0, MAX_FRAMES)));
  const [first, caller] = frames;
  const stray =
    symbols && first && !first.function
      ? { address: first.address, hasCaller: caller !== undefined }
      : undefined;
  if (stray?.hasCaller) frames = frames.slice(1);
  if (cause.kind === 'unhandled_interrupt')
    cause = { ...cause, name: cause.name ?? coreFaultOf(evidence)?.handler?.name };
  for (; frames[0] && PLUMBING.test(frames[0].function ?? ''); frames = frames.slice(1)) {
    if (cause.kind !== 'assertion' && frames[0].function === 'assert_post_action')
      cause = { kind: 'assertion' };
    if (frames.length === 1) break;
  }
  return { cause, stray, frames: report?.source ? withPrintedLine(frames, report.source, sources) : frames };
}

async function overflowOf(
  seen: Evidence,
  { symbols }: Sources,
  isCaught: boolean,
): Promise<Overflow | undefined> {
  if (seen.source === 'exit')
    return seen.firstFault?.overflow ?? overflowBelowRam(seen.exit.lockup?.sp, symbols);
  if (seen.source === 'core' && seen.isPast) return seen.firstFault?.overflow;
  return seen.source === 'core' && seen.look.fault
    ? inspectStacks(seen.target, seen.look, isCaught)
    : undefined;
}

async function framesOf(overflow: Overflow, { reader }: Sources): Promise<Frame[]> {
  const addresses = overflow.frames.slice(0, MAX_FRAMES).map(codeAddressOf);
  await reader.prepare(addresses);
  // The frame that did not fit belongs to a real function, not to one inlined into it.
  return [
    ...(await reader.framesAt(addresses.slice(0, 1))).slice(-1),
    ...(await reader.framesAt(addresses.slice(1))),
  ];
}

/** An overflow tramples other memory, so the crash itself is only its symptom. */
async function blameOverflow(symptom: Crash, evidence: Evidence, sources: Sources): Promise<Crash> {
  const isCaught = symptom.cause.kind === 'stack_overflow';
  const overflow = await overflowOf(evidence, sources, isCaught);
  if (!overflow) return isCaught ? { ...symptom, stray: undefined } : symptom;
  if (overflow.mayBeOld) return { ...symptom, doubt: overflow };
  const frames = await framesOf(overflow, sources);
  return {
    cause: { kind: 'stack_overflow', stack: overflow.stack },
    frames: frames.length > 0 ? frames : symptom.frames,
    sequel: isCaught ? undefined : symptom,
  };
}

function describeStray({ address, hasCaller }: NonNullable<Crash['stray']>): string {
  if (!hasCaller)
    return ` (PC ${address} is in no function, and has no caller; a stack may have been overwritten)`;
  return Number(address) === 0 ? ' (a call through a null pointer)' : ` (PC ${address} is in no function)`;
}

function describeCrash({ cause, stray, sequel, doubt }: Crash): string {
  // A core that locks up at address 0 got there through an unset vector, and not through a call.
  const isVector = cause.kind === 'lockup' && Number(stray?.address) === 0;
  const own = describeCause(cause) + (stray && !isVector ? describeStray(stray) : '');
  if (!sequel) return doubt ? `${own}. ${describeOverflow(doubt)}` : own;
  const [place] = sequel.frames;
  const where = place?.file ? ` at ${basename(place.file)}:${place.line}` : '';
  return `${own}. The crash that followed${where}: ${describeCrash(sequel)}`;
}

async function contextOf(
  evidence: Evidence,
  { symbols }: Sources,
): Promise<Pick<Fault, 'thread' | 'in_interrupt'>> {
  const { report } = evidence;
  const look = evidence.source === 'core' ? evidence.look : undefined;
  if (report?.inInterrupt || coreFaultOf(evidence)?.handler) return { in_interrupt: true };
  const address = report?.threadAddress ?? (look?.fault && look.thread);
  return { thread: report?.thread ?? (address ? await rtosOf(symbols)?.threadName(address) : undefined) };
}

const toFault = (crash: Crash, { reader }: Sources): Fault => ({
  kind: crash.cause.kind,
  reason: describeCrash(crash),
  frames: crash.frames.slice(0, MAX_FRAMES),
  own_frame: reader.ownFrame(crash.frames),
});

export async function faultOf(evidence: Evidence, sources: Sources): Promise<Fault | null> {
  const race = evidence.report && (await raceOf(evidence.report, sources));
  if (race) return race;
  const symptom = await symptomOf(evidence, sources);
  if (!symptom) return null;
  const crash = await blameOverflow(symptom, evidence, sources);
  const fault = { ...toFault(crash, sources), ...(await contextOf(evidence, sources)) };
  return withBlock(fault, evidence.report ?? {}, sources);
}

/** An overflow that has raised no fault. It may end in a hang instead. */
export async function silentOverflow(seen: Evidence, sources: Sources): Promise<Fault | null> {
  const overflow = seen.source === 'core' ? await inspectStacks(seen.target, seen.look) : undefined;
  if (!overflow || overflow.mayBeOld) return null;
  const frames = await framesOf(overflow, sources);
  return toFault({ cause: { kind: 'stack_overflow', stack: overflow.stack }, frames }, sources);
}
