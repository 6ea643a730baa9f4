// Shows gdb a stack that the core is not on: that of a waiting thread, or the one that a fault interrupted.
import type { Evidence } from '../diagnosis/evidence';
import { coreFaultOf, type Fault } from '../diagnosis/fault';
import { unlessRefused } from '../gdb/mi/process';
import { levelOf, listFrames, selectFrame } from '../gdb/mi/stack';
import type { Debuggee, Frame, Gdb } from '../parts/debuggee';
import type { Activation } from '../target/unwind';

export interface KnownStack {
  activations: Activation[];
  /** As the user was shown them. */
  frames: Frame[];
}

export const stackOfCrash = (evidence: Evidence, { frames }: Fault): KnownStack => ({
  activations: coreFaultOf(evidence)?.origin ?? [],
  frames,
});

/** Runs `work` with that frame selected. Undefined if gdb cannot find it. */
export async function inFrameOf<T>(
  debuggee: Debuggee,
  { activations, frames }: KnownStack,
  index: number,
  work: (gdb: Gdb) => Promise<T>,
): Promise<T | undefined> {
  const own = activations.find(({ pc }) => pc === Number(frames[index]?.address));
  // From the innermost, gdb recovers the most. It cannot always pass a wild call or an exception, though.
  for (const from of own ? new Set([activations[0], own]) : []) {
    const result = await debuggee.look(async (gdb) => {
      const level = levelOf((await listFrames(gdb).catch(unlessRefused)) ?? [], frames, index);
      if (level < 0) return undefined;
      await selectFrame(gdb, level);
      return work(gdb);
    }, from);
    if (result) return result;
  }
  return undefined;
}
