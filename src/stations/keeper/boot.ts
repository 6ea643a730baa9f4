// Starting firmware on a target that is stopped.

import type { Segment } from '../../formats/images/segments';
import { inspectStacks, lookAt } from '../diagnosis/core-state';
import { programCounter, unlessUnmapped } from '../parts/core';
import type { Image } from '../parts/firmware';
import type { Call } from '../parts/parts';
import type { Entry } from '../target/arch/architecture';
import { codeOf, contains, entryOf } from '../target/entry';
import { isInRam } from '../target/ram';
import type { Target } from '../target/target';
import type { HeldStation } from './held-station';

/** An image in a target's memory. */
export interface Placed {
  image: Image;
  stored: Segment[];
  /** Whether plain writes through the core can put it there again. */
  isLoadable: boolean;
}

/** How a core that has just been reset gets to an image. */
export type Route =
  | { by: 'reset'; entry: Entry | undefined }
  | { by: 'debugger'; entry: Entry }
  | { by: 'other_code'; entry: Entry | undefined; resetPc: number };

/** No reset leads to an image in RAM, nor does an emulated core without a vector table have a ROM that would find one. */
async function needsDebugger(target: Target, { pc }: Entry, isLoadable: boolean): Promise<boolean> {
  const { core, arch } = target;
  if (!core.control) return false;
  if (await isInRam(target, pc)) return true;
  if (!isLoadable || core.isEmulated) return isLoadable && !arch.boot;
  const flash = ((await core.memoryMap?.()) ?? []).filter(({ type }) => type === 'flash');
  return flash.length > 0 && !flash.some(({ start, length }) => pc >= start && pc < start + length);
}

export async function routeTo(target: Target, { image, stored, isLoadable }: Placed): Promise<Route> {
  const resetPc = await programCounter(target.core);
  const entry = entryOf(image, stored, target.arch);
  if (contains(codeOf(image, stored), resetPc)) return { by: 'reset', entry };
  if (entry && (await needsDebugger(target, entry, isLoadable))) return { by: 'debugger', entry };
  return { by: 'other_code', entry, resetPc };
}

export async function enterByDebugger({ core, arch }: Target, { pc, table }: Entry): Promise<void> {
  if (table) await arch.boot?.useTable(core, table);
  await core.control?.setRegister('PC', BigInt(pc));
}

/** Call it with the core halted before its first instruction. */
export async function prepareConsole(held: HeldStation, { core }: Target, call: Call): Promise<void> {
  await held.parts.console?.beforeBoot?.(core);
  await held.consoleTrouble(call);
  await held.markBoot();
}

/** A lockup ends QEMU and takes the memory with it, so an emulated core is looked at as it enters its first fault. */
export async function trapFirstFault({ boot }: HeldStation, target: Target): Promise<void> {
  const { core, arch } = target;
  const look = async (): Promise<void> => {
    if (boot.firstFault) return;
    const state = await lookAt(target);
    if (state.fault) boot.firstFault = { state, overflow: await inspectStacks(target, state) };
  };
  const handlers = core.isEmulated
    ? await arch.faults?.handlerAddresses?.(core).catch(unlessUnmapped)
    : undefined;
  for (const address of handlers ?? [])
    await core.control?.addBreakpoint({ kind: 'code', address, length: arch.breakpointBytes }, look);
}
