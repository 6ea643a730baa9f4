// Zephyr's threads in native_sim, which runs each of them on a thread of the host.
import { textOf, tuplesOf } from '../../formats/gdb/mi';
import type { Sources } from '../diagnosis/evidence';
import { numberOf } from '../gdb/mi/expression';
import { unlessRefused } from '../gdb/mi/process';
import { listFrames } from '../gdb/mi/stack';
import type { Gdb } from '../parts/debuggee';
import type { Symbols } from '../target/symbols';
import { THREAD_ENTRY } from '../target/zephyr/names';
import { threadLayout } from '../target/zephyr/thread-list';
import { hasEnded, type SeenThread, summarise, type ThreadSummary } from '../target/zephyr/threads';
import { GdbTypes } from './gdb-types';

/** The outermost function of such a host thread. */
const STARTER = 'nct_thread_starter';
/** An interrupt runs under this function, on the thread that it interrupts. */
export const SIMULATED_INTERRUPT = 'posix_irq_handler';
const STATUS_MEMBER = 'callee_saved.thread_status';

export const currentSimulatedThread = (gdb: Gdb): Promise<number | undefined> =>
  numberOf(gdb, '_kernel.cpus[0].current').catch(unlessRefused);

/** The places that point to the status which the simulator keeps for the selected thread. */
async function statusPointers(gdb: Gdb, { elf }: Symbols): Promise<number[]> {
  await gdb.console(`frame function ${STARTER}`);
  const status = await numberOf(gdb, 'tt_el->payload');
  const pointers: number[] = [];
  for (const { address, size } of elf.sections.filter(({ writable, size }) => writable && size > 8)) {
    const found = await gdb.console(`find /${elf.bits === 64 ? 'g' : 'w'} ${address}, +${size}, ${status}`);
    pointers.push(...(found.match(/^0x\w+/gm) ?? []).map(Number));
  }
  return pointers;
}

async function bytesAt(gdb: Gdb, address: number, size: number): Promise<Buffer> {
  const [block] = tuplesOf((await gdb.send(`-data-read-memory-bytes ${address} ${size}`)).memory);
  return Buffer.from(textOf(block?.contents), 'hex');
}

/** Of the host threads that gdb numbers `ids`. Empty for any other program. */
export async function simulatedThreads(
  gdb: Gdb,
  ids: string[],
  { symbols, reader }: Sources,
): Promise<(ThreadSummary & { id: string })[]> {
  if (!symbols?.find(STARTER)) return [];
  const types = new GdbTypes(gdb);
  const layout = await threadLayout(symbols, types);
  const statusAt = await types.offsetOf('struct k_thread', STATUS_MEMBER);
  if (!layout || statusAt === undefined) return [];
  const current = await currentSimulatedThread(gdb);
  const seen: (SeenThread & { id: string })[] = [];
  for (const id of ids) {
    await gdb.send(`-thread-select ${id}`);
    const candidates: { address: number; bytes: Buffer }[] = [];
    for (const pointer of (await statusPointers(gdb, symbols).catch(unlessRefused)) ?? [])
      candidates.push({
        address: pointer - statusAt,
        bytes: await bytesAt(gdb, pointer - statusAt, layout.size),
      });
    // A thread that has ended still points into its stack, which another may have now.
    const { address, bytes } = candidates.find((candidate) => !hasEnded(candidate.bytes, layout)) ?? {};
    if (address === undefined || !bytes) continue;
    const frames = await listFrames(gdb);
    const hasStarted = frames.some((frame) => frame.function === THREAD_ENTRY);
    seen.push({
      id,
      address,
      bytes,
      isCurrent: address === current,
      hasStarted,
      frames: hasStarted ? frames : [],
    });
  }
  const memory = {
    wordBytes: symbols.elf.bits === 64 ? 8 : 4,
    word: (address: number) => numberOf(gdb, `*(void **)${address}`).catch(unlessRefused),
  } as const;
  return summarise(seen, { symbols, reader, types, layout, memory });
}
