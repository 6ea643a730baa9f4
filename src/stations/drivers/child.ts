import { type ChildProcess, spawn } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { makeFolder } from '../../system/files';
import { killGroup, tether } from '../../system/tether';
import { stationPath } from '../station';
import type { Bench, Exit } from './driver';
import { followPseudoTerminal } from './pseudo-terminal';

/** How long something that the program started may hold its output open. */
const DRAIN_MS = 500;
const MESSAGES_KEPT = 4000;
const EARLY_INPUT_KEPT = 4000;

export const describeExit = ({ code, signal }: Exit): string =>
  signal ? `was ended by ${signal}` : `exited with code ${code}`;

/** An emulator or a host program, whose input and output are the console. It cannot outlive the keeper. */
export class Child {
  /** Set once all its output is in the log. */
  exit: Exit | undefined;
  readonly ended: Promise<Exit>;
  /** Rejects with the cause if the program cannot be run. */
  readonly started: Promise<unknown>;
  private readonly process: ChildProcess;
  private terminal: Duplex | undefined;
  /** Kept, in case the program turns out to listen on a pseudo-terminal. */
  private earlyInput = '';

  constructor(
    { station, log, env }: Bench,
    [program = '', ...args]: string[],
    stderr: 'console' | 'messages',
  ) {
    const cwd = stationPath(station, 'work');
    makeFolder(cwd);
    const child = spawn(program, args, { cwd, env, detached: true, windowsHide: true });
    const untether = child.pid === undefined ? undefined : tether(child.pid);
    let messages = '';
    child.stdin.on('error', () => {});
    log.capture(child.stdout);
    if (stderr === 'console') {
      log.capture(child.stderr);
      void followPseudoTerminal(child.stdout, log).then((terminal) => {
        this.terminal = terminal;
        if (this.earlyInput) terminal?.write(this.earlyInput);
      });
    } else {
      child.stderr.on('data', (chunk: Buffer) => {
        messages = (messages + chunk).slice(-MESSAGES_KEPT);
      });
    }
    child.on('exit', () => {
      killGroup(child);
      untether?.();
      setTimeout(() => {
        child.stdout.destroy();
        child.stderr.destroy();
      }, DRAIN_MS);
    });
    this.process = child;
    this.started = new Promise((resolve, reject) => {
      child.on('spawn', resolve).on('error', reject);
    });
    this.ended = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        this.exit = { code, signal, messages };
        resolve(this.exit);
      });
    });
  }

  send(text: string): void {
    if (!this.terminal && this.earlyInput.length < EARLY_INPUT_KEPT) this.earlyInput += text;
    (this.terminal ?? this.process.stdin)?.write(text);
  }

  async stop(): Promise<void> {
    if (this.process.exitCode === null && this.process.signalCode === null) killGroup(this.process);
    await this.ended;
  }
}
