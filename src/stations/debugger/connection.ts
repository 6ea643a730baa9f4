import type { GdbProcess } from '../gdb/mi/process';
import { unlessRefused } from '../gdb/mi/process';
import type { Registers } from '../parts/core';
import type { Target } from '../target/target';
import { Stub } from './stub';

/** gdb's connection to a core. It stays open between looks, since connecting costs more than most of them. */
export class DebuggerConnection {
  private stub: Stub | undefined;

  constructor(readonly gdb: GdbProcess) {}

  /** gdb then remembers nothing of an earlier stop. */
  async openAnew(target: Target, registers?: Registers): Promise<Stub> {
    await this.close();
    const stub = new Stub(target);
    stub.show(registers);
    this.stub = stub;
    await this.gdb.send(`-target-select remote ${await stub.listen()}`).catch(async (error) => {
      await this.close();
      throw error;
    });
    return stub;
  }

  /** Call it during a pause of the core. gdb sees the core as it is now, or with these registers. */
  async refresh(target: Target, registers: Registers | undefined): Promise<void> {
    if (this.stub?.target.core === target.core) {
      this.stub.show(registers);
      // A gdb older than 11 does not know this command.
      if ((await this.gdb.console('maintenance flush register-cache').catch(unlessRefused)) !== undefined)
        return;
    }
    await this.openAnew(target, registers);
  }

  async close(): Promise<void> {
    const { stub, gdb } = this;
    if (!stub) return;
    this.stub = undefined;
    // A gdb that cannot even do this is in no state for another call.
    await gdb.send('-target-disconnect').catch(() => gdb.close());
    await stub.close();
  }
}
