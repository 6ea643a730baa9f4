import type { StdioOptions } from 'node:child_process';
import type { Readable } from 'node:stream';
import type { Ending } from '../formats/console/fault-cause';
import { makeFolder } from '../system/files';
import { type Program, startProgram } from '../system/start-program';
import { type Station, stationPath } from './station';

/** How long something that the program started may hold its output open. */
const DRAIN_MS = 500;
const MESSAGES_KEPT = 4000;

/** An emulator, a debug server or a host program. It works in the station's folder, and cannot outlive the keeper. */
export class Child {
  /** Set once all its output has been read. */
  ending: Ending | undefined;
  readonly ended: Promise<Ending>;
  /** Rejects with the cause if the program cannot be run. */
  readonly started: Promise<unknown>;
  /** The end of what `keepMessages` has read. */
  messages = '';
  private readonly program: Program;

  constructor(
    station: Station,
    [name = '', ...args]: string[],
    env: NodeJS.ProcessEnv,
    stdio?: StdioOptions,
    cwd = stationPath(station, 'work'),
  ) {
    makeFolder(cwd);
    this.program = startProgram(name, args, { cwd, env, stdio });
    const { child } = this.program;
    for (const stream of child.stdio) stream?.on('error', () => {});
    child.on('exit', () => {
      void this.program.end(0);
      setTimeout(() => {
        for (const stream of child.stdio) stream?.destroy();
      }, DRAIN_MS);
    });
    this.started = new Promise((resolve, reject) => {
      child.on('spawn', resolve).on('error', reject);
    });
    this.started.catch(() => {});
    this.ended = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        this.ending = { code, signal };
        resolve(this.ending);
      });
    });
  }

  get process(): Program['child'] {
    return this.program.child;
  }

  keepMessages(...streams: (Readable | null)[]): this {
    for (const stream of streams) {
      stream?.on('data', (chunk: Buffer) => {
        this.messages = (this.messages + chunk).slice(-MESSAGES_KEPT);
      });
    }
    return this;
  }

  async stop(graceMs = 0): Promise<void> {
    await this.program.end(graceMs);
    await this.ended;
  }
}
