// The simulated board around a program. It outlives the program's resets, as a board's surroundings do.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { SimulatedBoard } from '../../../formats/simulation/board';
import { Simulation, type SimulationEvent } from '../../../formats/simulation/simulation';
import { digest } from '../../../system/digest';
import { readBytes } from '../../../system/files';
import { LIMITS } from '../../../system/limits';
import type { BoardLeader, ConsoleSink, FlashOptions, RunningBoard } from '../../parts/parts';

/** With nobody to lead it, the board keeps to the host's clock in steps of this. */
const PACE_MS = 10;

export class ProgramBoard implements RunningBoard {
  readonly simulation: Simulation;
  readonly uptimeMs: number;
  private leader: BoardLeader | undefined;
  private pacer: NodeJS.Timeout | undefined;
  private program: { input: Writable; output: Readable; sink: ConsoleSink } | undefined;
  private readonly storage = new Map<string, Buffer>();
  /** Typed while the firmware was running. */
  private typed: Buffer[] = [];

  /** `folder` has the flash of the last run. Without a `simulation`, no run is coming, and the board starts at once. */
  constructor(
    board: SimulatedBoard,
    private readonly folder: string | undefined,
    { seed = 0, simulation: setup }: Pick<FlashOptions, 'seed' | 'simulation'>,
  ) {
    for (const { path } of folder ? board.parts : []) {
      const bytes = readBytes(this.fileOf(path), LIMITS.firmwareBytes);
      if (bytes) this.storage.set(path, bytes);
    }
    this.uptimeMs = setup?.uptimeMs ?? 0;
    this.simulation = new Simulation(board, {
      seed,
      uptime: Math.round(this.uptimeMs * 1000),
      storage: this.storage,
      write: (text) => this.program?.input.write(text),
      onEvent: (event) => this.hear(event),
      onNotice: (notice) => this.leader?.notice(notice),
    });
    if (!setup) this.lead(undefined);
  }

  attach(input: Writable, output: Readable, sink: ConsoleSink): this {
    this.program = { input: input.on('error', () => {}), output, sink };
    output.on('data', (chunk: Buffer) => {
      if (this.program?.output === output) this.simulation.hear(chunk.toString('latin1'));
    });
    return this;
  }

  /** For when the program has been ended. */
  detach(): void {
    if (!this.program) return;
    [this.program, this.typed] = [undefined, []];
    this.simulation.reset();
    this.save();
  }

  send(bytes: Buffer): void {
    if (this.simulation.isStill) this.simulation.send(bytes);
    else this.typed.push(bytes);
  }

  lead(leader: BoardLeader | undefined): void {
    this.leader = leader;
    this.throttle(false);
    clearInterval(this.pacer);
    if (leader) return;
    const { simulation } = this;
    let last = performance.now();
    this.pacer = setInterval(() => {
      // Time that was spent at a breakpoint is not made up for.
      const elapsed = Math.min(performance.now() - last, 10 * PACE_MS);
      last = performance.now();
      if (simulation.isStill) simulation.run(simulation.now + Math.round(elapsed * 1000), true);
    }, PACE_MS).unref();
  }

  throttle(isOn: boolean): void {
    this.program?.output[isOn ? 'pause' : 'resume']();
  }

  close(): void {
    clearInterval(this.pacer);
  }

  private fileOf(path: string): string {
    return join(this.folder ?? '', `${digest(path)}.bin`);
  }

  private save(): void {
    for (const [path, bytes] of this.folder ? this.storage : []) writeFileSync(this.fileOf(path), bytes);
  }

  private hear(event: SimulationEvent): boolean {
    if (event.kind === 'still') for (const bytes of this.typed.splice(0)) this.simulation.send(bytes);
    const isNews = this.leader?.hear(event) === true;
    if (event.kind === 'bytes' && event.uart === undefined) this.program?.sink.write(event.bytes);
    return isNews;
  }
}
