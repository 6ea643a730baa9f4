// How much of its stacks and heaps the firmware has used since it booted.

import { wordBytesOf } from '../../formats/images/elf';
import { wordsOf } from '../../formats/images/segments';
import { readBytes } from '../../system/files';
import { LIMITS } from '../../system/limits';
import type { DebuggedStation } from '../debugger/debugger';
import { type Core, readIfMapped } from '../parts/core';
import type { Call } from '../parts/parts';
import { type HeapUse, type Memory, mayHaltToWatch, rtosOf, type StackPeak } from '../target/rtos';
import { unwinderOf } from '../target/unwind';
import { heapLedgerPath } from '../trace';

const INSTRUMENTS = ['CONFIG_BRINGUP_STACKS', 'CONFIG_BRINGUP_HEAP'];

/** Each is absent unless the image was built for it, and it could be read. */
export interface MemoryUse {
  stacks?: StackPeak[];
  heaps?: HeapUse[];
}

const memoryOf = (core: Core, wordBytes: 4 | 8): Memory => ({
  wordBytes,
  bytes: (address, length) => readIfMapped(core, address, length),
  word: async (address) =>
    wordsOf((await readIfMapped(core, address, wordBytes)) ?? Buffer.of(), wordBytes)[0],
});

export async function memoryUse(held: DebuggedStation, _args: object, call: Call): Promise<MemoryUse> {
  const symbols = held.symbols();
  const rtos = rtosOf(symbols);
  const { probe, simulator } = held.parts;
  if (!symbols || !rtos || !INSTRUMENTS.some((option) => symbols.find(option))) return {};
  const heapsIn = async (ledger: Buffer | undefined) =>
    ledger && rtos.heapsIn(ledger, held.sources(call).reader);
  if (!probe) return { heaps: await heapsIn(readBytes(heapLedgerPath(held.station), LIMITS.firmwareBytes)) };
  if (simulator?.off()) return {};
  const { core } = await held.target(call);
  const memory = memoryOf(core, wordBytesOf(symbols.elf));
  const { stacks, ledger } = await core.paused(async () => ({
    stacks: await rtos.readStackPeaks(core, memory),
    ledger: await rtos.readHeapLedger(memory),
  }));
  return { stacks, heaps: await heapsIn(ledger) };
}

/** The stacks that show without a build for it. It connects no debugger, and halts no core that may not be. */
export async function glanceAtStacks(
  held: DebuggedStation,
  _args: object,
  call: Call,
): Promise<{ stacks: StackPeak[] }> {
  const { probe, simulator } = held.parts;
  const mayLook = simulator
    ? !simulator.off()
    : probe?.inUse && mayHaltToWatch(held.station.haltToWatch, held.symbols());
  const target = probe && mayLook ? await held.target(call) : undefined;
  const unwinder = target && unwinderOf(target);
  return { stacks: (unwinder && (await target.rtos?.glanceAtStacks(unwinder))) ?? [] };
}
