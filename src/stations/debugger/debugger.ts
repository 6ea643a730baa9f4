import { Failure } from '../../system/failure';
import type { GdbProcess } from '../gdb/mi/process';
import type { Debuggee } from '../parts/debuggee';
import type { Call, Part, Parts } from '../parts/parts';
import type { Station } from '../station';
import type { Symbols } from '../target/symbols';
import type { Sources, Target } from '../target/target';
import type { Types } from '../target/types';
import { DebuggerConnection } from './connection';
import { CoreDebuggee } from './core-debuggee';
import { startGdb } from './find-gdb';
import { GdbTypes } from './gdb-types';
import type { StopTrace } from './trace';

const SETTINGS = [
  // Otherwise a gdb for Linux steps by breakpoints, and looks for a dynamic linker.
  'osabi none',
  'remotetimeout 30',
  // gdb reads ahead around the stack and the code, which may reach memory that is not there.
  'stack-cache off',
  'code-cache off',
  'trust-readonly-sections on',
];

/** What debugging and inspecting need of a station. */
export interface DebuggedStation {
  readonly station: Station;
  readonly parts: Parts;
  readonly debugger: Debugger;
  /** Those of the image that was last flashed. */
  symbols(): Symbols | undefined;
  target(call: Call): Promise<Target>;
  sources(call: Call, target?: Target): Sources;
}

interface Started {
  gdb: GdbProcess;
  connection: DebuggerConnection;
  program: string;
  elf: string;
}

/** A station's gdb. It starts on first use, and lasts as long as the image. */
export class Debugger implements Part {
  /** That of a run, which goes on between the keeper's operations. */
  trace: StopTrace | undefined;
  private started: Started | undefined;

  constructor(private readonly held: DebuggedStation) {}

  get inUse(): boolean {
    return this.started?.gdb.isOpen === true;
  }

  /** Throws unless there is an ELF with lines and types. */
  symbols(): Symbols {
    const symbols = this.held.symbols();
    if (symbols?.hasDebugInfo) return symbols;
    throw new Failure(
      'NO_DEBUG_INFO',
      symbols
        ? `${symbols.origin.path} has no debugging information. Build it with -g, and do not strip it.`
        : `No ELF describes what station ${this.held.station.name} runs. Flash one with station_flash, or a .hex with its ELF beside it.`,
    );
  }

  async debuggee(call: Call): Promise<Debuggee> {
    const { held } = this;
    const { simulator } = held.parts;
    this.checkFree();
    if (simulator?.debuggee) return simulator.debuggee();
    const target = await held.target(call);
    return new CoreDebuggee(held.station, (await this.start(call)).connection, target);
  }

  /** Undefined where there is no gdb to ask. */
  async types(call: Call): Promise<Types | undefined> {
    if (this.trace?.isActive) return undefined;
    const started = await this.start(call).catch(() => undefined);
    await started?.connection.close();
    return started && new GdbTypes(started.gdb);
  }

  /** The path of the gdb that suits the image. */
  async program(call: Call): Promise<string> {
    this.checkFree();
    return (await this.start(call)).program;
  }

  async close(): Promise<void> {
    await this.trace?.end();
    await this.started?.gdb.close();
    await this.started?.connection.close();
  }

  private checkFree(): void {
    if (this.trace?.isActive)
      throw new Failure(
        'STATION_LOCKED',
        'A run is recording its stops on this station. Try again when it has ended.',
      );
  }

  private async start({ env }: Call): Promise<Started> {
    const symbols = this.symbols();
    if (this.started?.gdb.isOpen && this.started.elf === symbols.path) return this.started;
    await this.close();
    const started = await startGdb(this.held.station, symbols, env);
    await started.gdb.load(symbols.path, SETTINGS).catch(async (error) => {
      await started.gdb.close();
      throw error;
    });
    this.started = { ...started, connection: new DebuggerConnection(started.gdb), elf: symbols.path };
    return this.started;
  }
}
