import type { DebuggedStation } from '../debugger/debugger';
import { hostThreads } from '../debugger/host-threads';
import { unlessUnmapped } from '../parts/core';
import type { Call } from '../parts/parts';
import { glanceAtStacks, memoryUse } from './memory-use';
import { describeHostThreads, describeThreads, type ThreadList } from './threads';

async function threads(held: DebuggedStation, _args: object, call: Call): Promise<ThreadList> {
  if (held.parts.simulator?.debuggee) {
    const [program, sources] = [await held.debugger.debuggee(call), held.sources(call)];
    return describeHostThreads(await program.look((gdb) => hostThreads(gdb, sources)), sources.symbols);
  }
  const target = await held.target(call);
  const { reader, types } = held.sources(call, target);
  return describeThreads(target, { reader, types: await types?.() });
}

/** Gives each access's bytes as hex, or null where the bus refused it. */
async function readEachOnce(
  held: DebuggedStation,
  { accesses }: { accesses: { address: number; bytes: number }[] },
  call: Call,
): Promise<{ data: (string | null)[] }> {
  const { core } = await held.target(call);
  return core.together(async () => {
    const data: (string | null)[] = [];
    for (const { address, bytes } of accesses) {
      call.signal.throwIfAborted();
      const reading = core.readOnce?.(address, bytes) ?? core.read(address, bytes);
      data.push((await reading.catch(unlessUnmapped))?.toString('hex') ?? null);
    }
    return { data };
  });
}

export const INSPECTION_OPERATIONS = { threads, readEachOnce, memoryUse, glanceAtStacks };
