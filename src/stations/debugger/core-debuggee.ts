import type { Registers } from '../parts/core';
import type { Control, Debuggee, FrameRegisters, Gdb } from '../parts/debuggee';
import type { Station } from '../station';
import type { Target } from '../target/target';
import { updateTargetRecord } from '../target-record';
import type { DebuggerConnection } from './connection';

/** A call may change these registers, so a frame that has made one no longer has them. */
const CLOBBERED = /^(R[0-3]|R12|[AT]\d)$/;
/** gdb reads from xPSR that the code is Thumb. */
const THUMB_STATE = { XPSR: 1n << 24n };

function registersOf({ arch }: Target, { registers, pc, hasCalled }: FrameRegisters): Registers {
  const named = (arch.stacks?.registers ?? []).flatMap((names, number) =>
    hasCalled && CLOBBERED.test(names[0] ?? '')
      ? []
      : names.map((name) => [name, BigInt(registers[number] ?? 0)]),
  );
  return { ...Object.fromEntries(named), ...THUMB_STATE, PC: BigInt(pc) };
}

export class CoreDebuggee implements Debuggee {
  constructor(
    private readonly station: Station,
    private readonly connection: DebuggerConnection,
    private readonly target: Target,
  ) {}

  look<T>(work: (gdb: Gdb) => Promise<T>, from?: FrameRegisters): Promise<T> {
    const { connection, target } = this;
    return target.core.paused(async () => {
      await connection.refresh(target, from && registersOf(target, from));
      return work(connection.gdb);
    });
  }

  async control(): Promise<Control> {
    const { connection, target, station } = this;
    const { core } = target;
    const wasRunning = !(await core.stopped());
    await core.halt();
    const release: Control['release'] = async (leave) => {
      await connection.close();
      await (leave === 'halted' ? core.halt() : core.resume())
        .then(() => updateTargetRecord(station, { halted: leave === 'halted' }))
        .catch(() => {});
    };
    const { breakpoints } = await connection.openAnew(target).catch(async (error) => {
      await release(wasRunning ? 'running' : 'halted');
      throw error;
    });
    return { gdb: connection.gdb, wasRunning, release, shortage: () => breakpoints.shortage };
  }
}
