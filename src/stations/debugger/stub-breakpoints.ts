import { type Breakpoint, readIfMapped } from '../parts/core';
import type { Shortage } from '../parts/debuggee';
import { isInRam } from '../target/ram';
import type { Target } from '../target/target';

interface Placed extends Breakpoint {
  remove(): Promise<void>;
  /** What a watchpoint's memory held when it was set. */
  before?: Buffer;
}

const classOf = ({ kind }: Breakpoint): Shortage['of'] =>
  kind === 'code' || kind === 'patch' ? 'breakpoint' : 'watchpoint';

/** The breakpoints that one gdb has on a core. */
export class StubBreakpoints {
  shortage: Shortage | undefined;
  private placed: Placed[] = [];
  private isWriteFinished = false;

  constructor(private readonly target: Target) {}

  /** Code may be in flash, so it gets a comparator. Only in RAM is an instruction replaced, if none can be had. */
  async add(wanted: Breakpoint): Promise<boolean> {
    const { core, arch } = this.target;
    const of = classOf(wanted);
    const inCode = (kind: Breakpoint['kind']): Breakpoint => ({
      ...wanted,
      kind,
      length: arch.breakpointBytes,
    });
    let remove = await core.control?.addBreakpoint(of === 'breakpoint' ? inCode('code') : wanted);
    if (!remove && of === 'breakpoint' && (await isInRam(this.target, wanted.address)))
      remove = await core.control?.addBreakpoint(inCode('patch'));
    if (!remove) {
      this.shortage = { of, taken: this.placed.filter((other) => classOf(other) === of).length };
      return false;
    }
    const before =
      wanted.kind === 'write' ? await readIfMapped(core, wanted.address, wanted.length) : undefined;
    this.placed.push({ ...wanted, remove, before });
    return true;
  }

  async remove({ kind, address }: Breakpoint): Promise<void> {
    const found = this.placed.find((other) => other.kind === kind && other.address === address);
    this.placed = this.placed.filter((other) => other !== found);
    await found?.remove();
  }

  /** A lost connection has taken them with it. */
  async removeAll(): Promise<void> {
    for (const { remove } of this.placed.splice(0)) await remove().catch(() => {});
  }

  /** Call it at a watchpoint. Some cores stop before the write, and some after it. */
  async noteWrite(): Promise<void> {
    for (const { address, length, before } of this.placed)
      if (before && !before.equals(await this.target.core.read(address, length))) this.isWriteFinished = true;
  }

  /** Whether the core last stopped after a watched write, once. */
  takeFinishedWrite(): boolean {
    const { isWriteFinished } = this;
    this.isWriteFinished = false;
    return isWriteFinished;
  }
}
