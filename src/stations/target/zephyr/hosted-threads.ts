// Zephyr's threads in native_sim, which runs each of them on a thread of the host.
import type { HostedProgram, Naming } from '../rtos';
import type { Symbols } from '../symbols';
import type { ThreadSummary } from '../threads';
import { THREAD_ENTRY } from './names';
import { currentThread, threadLayout } from './thread-list';
import { hasEnded, type SeenThread, summarise } from './threads';

/** The outermost function of such a host thread. */
const STARTER = 'nct_thread_starter';

/** Empty for any other program. */
export async function readHostedThreads(
  program: HostedProgram,
  symbols: Symbols,
  naming: Naming,
): Promise<(ThreadSummary & { id: string })[]> {
  if (!symbols.find(STARTER)) return [];
  const layout = await threadLayout(symbols, naming.types);
  const statusAt = await naming.types?.offsetOf('struct k_thread', 'callee_saved.thread_status');
  if (layout?.state === undefined || statusAt === undefined) return [];
  const current = await currentThread(program, symbols);
  const seen: (SeenThread & { id: string })[] = [];
  for (const id of program.threadIds) {
    // The host's thread and Zephyr's both point to one status, which is all that ties them together.
    const status = await program.numberIn(id, STARTER, 'tt_el->payload');
    for (const pointer of status ? await program.pointersTo(status) : []) {
      const address = pointer - statusAt;
      const bytes = await program.bytes(address, layout.size);
      // A thread that has ended still points into its stack, which another may have now.
      if (!bytes || hasEnded(bytes, layout.state)) continue;
      const frames = await program.framesOf(id);
      const hasStarted = frames.some((frame) => frame.function === THREAD_ENTRY);
      seen.push({
        id,
        address,
        bytes,
        isCurrent: address === current,
        hasStarted,
        frames: hasStarted ? frames : [],
      });
      break;
    }
  }
  return summarise(seen, { ...naming, symbols, layout, memory: program });
}
