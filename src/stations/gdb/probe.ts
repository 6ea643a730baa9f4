import type { Socket } from 'node:net';
import { Turns } from '../../system/turns';
import { programCounter, readIfMapped } from '../parts/core';
import type { Call, Probe } from '../parts/parts';
import type { Station } from '../station';
import { readTargetRecord } from '../target-record';
import { GdbCore } from './core';
import { greet } from './handshake';
import { GdbLink } from './link';
import type { Quirks } from './quirks';

/** An open socket to a GDB server. */
export interface ServerSocket {
  socket: Socket;
  /** Such as "The GDB server at localhost:3333". */
  name: string;
  quirks: Quirks;
  timeoutS: number;
}

/** A Cortex-M's register that says why it is halted, and its bits for a request and for a breakpoint or watchpoint. */
const [DFSR, BY_REQUEST, BY_TRAP] = [0xe000ed30, 0b001, 0b110];

/** Our own request to halt leaves its mark only on a core that was running. */
async function hadStoppedItself(core: GdbCore): Promise<boolean> {
  if (!core.description.registers.some(({ name }) => name === 'XPSR')) return false;
  const reasons = (await readIfMapped(core, DFSR, 4))?.readUInt32LE() ?? 0;
  return (reasons & BY_TRAP) !== 0 && (reasons & BY_REQUEST) === 0;
}

/** Connecting halts the target, so one that ran is resumed. `wasLeftHalted` is what bringup itself remembers. */
export async function attachTo(
  { socket, name, quirks, timeoutS }: ServerSocket,
  wasLeftHalted: boolean,
): Promise<GdbCore> {
  const link = new GdbLink(socket, name, timeoutS);
  try {
    const connection = await greet(link, quirks, timeoutS);
    const core = new GdbCore(connection);
    // An unready server gives no registers yet, and must still be reachable for the reset that cures it.
    if (!quirks.isEmulator) core.foundAt = await programCounter(core).catch(() => link.checkOpen());
    const wasHalted =
      connection.wasHalted ?? (wasLeftHalted || (await hadStoppedItself(core).catch(() => link.checkOpen())));
    if (!wasHalted) await core.resume();
    return core;
  } catch (error) {
    await link.close();
    throw error;
  }
}

/** A GDB server, over one connection that stays open. */
export class GdbProbe implements Probe {
  readonly canWrite = true;
  private current: GdbCore | undefined;
  private readonly turns = new Turns();

  constructor(
    private readonly station: Station,
    private readonly open: (call: Call) => Promise<ServerSocket>,
  ) {}

  get inUse(): boolean {
    return this.current?.connection.link.isOpen ?? false;
  }

  attach(call: Call): Promise<GdbCore> {
    return this.turns.take(async () => {
      if (!this.current || !this.inUse)
        this.current = await attachTo(await this.open(call), readTargetRecord(this.station).halted);
      return this.current;
    });
  }

  close(endServer?: () => Promise<void>): Promise<void> {
    return this.turns.take(async () => {
      await this.current?.close(endServer);
      this.current = undefined;
    });
  }
}
