import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Ending, FaultCause } from '../../../formats/console/fault-cause';
import { kernelCause } from '../../../formats/console/zephyr-report';
import { type MiTuple, miText, quoteMi, tupleOf, tuplesOf } from '../../../formats/gdb/mi';
import { quoteWord } from '../../../formats/text/words';
import { Failure } from '../../../system/failure';
import { signalProcess } from '../../../system/process-tree';
import { findProgram, pathFolders } from '../../../system/programs';
import { listBreakpoints } from '../../gdb/mi/breakpoints';
import { GdbProcess, unlessRefused } from '../../gdb/mi/process';
import { listFrames, selectFrame } from '../../gdb/mi/stack';
import { localsOfCrash } from '../../gdb/mi/values';
import type { Control, Debuggee, Gdb } from '../../parts/debuggee';
import type { Exit, FatalError, FatalErrorTrap } from '../../parts/parts';
import type { Station } from '../../station';
import { FrameReader } from '../../target/frames';
import { rtosOf } from '../../target/rtos';
import type { Symbols } from '../../target/symbols';

const FATAL_SIGNALS = 'SIGSEGV SIGBUS SIGILL SIGFPE SIGABRT SIGSYS';
/** gdb's own input and output carry its commands, so the program gets two more pipes. */
const REDIRECTION = '<&3 >&4 2>&4 3<&- 4>&-';
/** How long a program may take from a fatal signal to its end. */
const DYING_MS = 1000;
const UNNAMED: FaultCause = { kind: 'fatal_error' };
const SETTINGS = [
  'disable-randomization off',
  // Reading the libraries' symbols would slow every start, and only a stop needs them.
  'auto-solib-add off',
  'print thread-events off',
];

export interface Launch {
  symbols: Symbols;
  /** A command that ends by running the program. */
  wrapper: string[];
  args: string[];
  folder: string | undefined;
  staysHalted: boolean;
  trap: FatalErrorTrap | undefined;
}

function endingOf(stop: MiTuple): Ending | undefined {
  if (!miText(stop.reason).startsWith('exited')) return undefined;
  const signal = miText(stop['signal-name']);
  return signal
    ? { code: null, signal }
    : { code: Number.parseInt(miText(stop['exit-code']) || '0', 8), signal: null };
}

/** A host program that gdb has started. Most systems let gdb debug only its own children, and a crash cannot wait for it. */
export class ProgramUnderGdb implements Debuggee {
  /** Set once all its output has been read. */
  ending: Exit | undefined;
  readonly ended: Promise<void>;
  pid: number | undefined;
  readonly input: Writable;
  readonly output: Readable;
  private readonly gdb: GdbProcess;
  private handling: Promise<unknown> = Promise.resolve();
  private signalledAt = 0;
  private exit: Ending | undefined;
  private lastSignal: (Pick<Exit, 'frames' | 'locals'> & { name: string }) | undefined;
  private trap: { handler: string; breakpoint: string; onHit: FatalErrorTrap } | undefined;

  private constructor(
    station: Station,
    program: string,
    readonly env: NodeJS.ProcessEnv,
  ) {
    // gdb starts the program through this shell, and the quoting here is for sh.
    this.gdb = new GdbProcess(station, program, { ...env, SHELL: '/bin/sh' }, 2);
    const { child } = this.gdb;
    this.input = child.process.stdio[3] as Writable;
    this.output = child.process.stdio[4] as Readable;
    this.ended = child.ended.then(() => {
      const { exit = { code: null, signal: 'SIGKILL' }, lastSignal } = this;
      const { frames, locals } = (lastSignal?.name === exit.signal && lastSignal) || {};
      this.ending = { ...exit, frames, locals };
    });
  }

  /** Undefined without a gdb. Nothing runs until `launch`. */
  static prepare(station: Station, env: NodeJS.ProcessEnv): ProgramUnderGdb | undefined {
    const program = findProgram('gdb', pathFolders(env)) ?? findProgram('gdb-multiarch', pathFolders(env));
    return program ? new ProgramUnderGdb(station, program, env) : undefined;
  }

  /** Whether it ended only because its gdb did, which says nothing about the program. */
  get wasLost(): boolean {
    return this.ending !== undefined && !this.exit;
  }

  get isHalted(): boolean {
    return !this.gdb.isRunning && this.gdb.isOpen && !this.exit;
  }

  async launch({ symbols, wrapper, args, folder, staysHalted, trap }: Launch): Promise<void> {
    const { gdb, env } = this;
    await gdb.load(symbols.path, SETTINGS);
    for (const name of ['SHELL', 'LINES', 'COLUMNS'])
      await gdb.console(env[name] ? `set environment ${name}=${env[name]}` : `unset environment ${name}`);
    if (wrapper.length > 0) await gdb.console(`set exec-wrapper ${wrapper.map(quoteWord).join(' ')}`);
    if (folder) await gdb.console(`set cwd ${folder}`);
    await gdb.console(`set args ${args.map(quoteWord).join(' ')} ${REDIRECTION}`);
    await gdb.console('handle all nostop noprint pass');
    await gdb.console(`handle ${FATAL_SIGNALS} stop print pass`);
    await gdb.console('handle SIGINT nostop noprint pass');
    await gdb.console('handle SIGSTOP stop print nopass');
    await gdb.console('starti');
    await gdb.stopped();
    if (trap) await this.setTrap(symbols, trap).catch(unlessRefused);
    // gdb's own interrupt is a SIGINT, which a program may block, or wait for and then shut down.
    const [group] = tuplesOf((await gdb.send('-list-thread-groups')).groups);
    this.pid = Number(group?.pid);
    gdb.askToStop = () => signalProcess(Number(group?.pid), 'SIGSTOP');
    gdb.passesOver = (stop) => {
      const handled = this.onStop(stop, new FrameReader(symbols, env));
      this.handling = handled.catch(() => {});
      return handled;
    };
    if (!staysHalted) await this.resume();
  }

  /** gdb holds a dying program up for a while, in which it must not pass for a healthy one. */
  async settle(): Promise<void> {
    const { gdb } = this;
    // With its answer, gdb has reported what happened before the question.
    await gdb.send('-list-features').catch(() => {});
    await this.handling;
    const dyingMs = this.signalledAt + DYING_MS - Date.now();
    if (this.exit || !gdb.isOpen) await gdb.child.ended;
    else if (dyingMs > 0) await Promise.race([gdb.child.ended, sleep(dyingMs)]);
  }

  private async resume(): Promise<void> {
    if (this.isHalted) await this.gdb.send('-exec-continue');
  }

  async look<T>(work: (gdb: Gdb) => Promise<T>): Promise<T> {
    const { gdb, wasRunning, release } = await this.control();
    try {
      return await work(gdb);
    } finally {
      await release(wasRunning ? 'running' : 'halted');
    }
  }

  async control(): Promise<Control> {
    const { gdb } = this;
    const wasRunning = gdb.isRunning;
    const thread = miText((await gdb.interrupt())['thread-id']);
    if (this.exit) throw new Failure('TARGET_OFF', 'The program has just ended. station_diagnose says how.');
    // An earlier look may have chosen another thread or frame.
    if (thread) await gdb.send(`-thread-select ${thread}`);
    await selectFrame(gdb, 0);
    const release: Control['release'] = async (leave) => {
      if (this.exit || !gdb.isOpen) await gdb.child.ended;
      else if (leave === 'running') await this.resume().catch(() => {});
    };
    return { gdb, wasRunning, release, trap: this.trap?.breakpoint };
  }

  stop(): Promise<void> {
    return this.gdb.close();
  }

  private async onStop(stop: MiTuple, reader: FrameReader): Promise<boolean> {
    const { gdb } = this;
    this.exit = endingOf(stop);
    if (this.exit) {
      // Whoever waits for a stop hears of the end first.
      setImmediate(() => void gdb.close());
      return false;
    }
    await gdb.console('sharedlibrary');
    if (this.trap && stop.bkptno === this.trap.breakpoint) {
      const error = await this.readFatalError(this.trap.handler, reader).catch(unlessRefused);
      await this.trap.onHit(error ?? { cause: UNNAMED });
      // gdb names only the first of the breakpoints at one place, and the other would be a user's.
      const { addr } = tupleOf(stop.frame);
      if ((await listBreakpoints(gdb)).filter((each) => each.addr === addr).length > 1) return false;
      await gdb.send('-exec-continue');
      return true;
    }
    const name = miText(stop['signal-name']);
    if (stop.reason !== 'signal-received' || (name === 'SIGSTOP' && gdb.isInterrupting)) return false;
    if (name !== 'SIGSTOP') {
      this.lastSignal = { name, ...(await this.readCrash(reader).catch(unlessRefused)) };
      this.signalledAt = Date.now();
    }
    // The program may handle the signal. Otherwise it ends now, as it would have without gdb.
    await (name === 'SIGTRAP' ? gdb.console('signal SIGTRAP') : gdb.send('-exec-continue'));
    return true;
  }

  private async setTrap(symbols: Symbols, onHit: FatalErrorTrap): Promise<void> {
    const address = rtosOf(symbols)?.fatalError;
    const [handler] = address === undefined ? [] : symbols.functionNames(address);
    if (!handler) return;
    const { bkpt } = await this.gdb.send(`-break-insert --function ${quoteMi(handler)}`);
    this.trap = { handler, breakpoint: miText(tupleOf(bkpt).number), onHit };
  }

  /** The first argument of the `handler` is the reason. A function that is inlined there may lie inside it. */
  private async readFatalError(handler: string, reader: FrameReader): Promise<FatalError> {
    const { frames = [], locals } = await this.readCrash(reader);
    const level = Math.max(
      0,
      frames.findIndex((frame) => frame.function === handler),
    );
    const [frame] = tuplesOf(
      (await this.gdb.send(`-stack-list-arguments 1 ${level} ${level}`))['stack-args'],
    );
    const cause = kernelCause(Number(tuplesOf(frame?.args)[0]?.value)) ?? UNNAMED;
    return { cause, frames: frames.slice(level + 1), locals };
  }

  private async readCrash(reader: FrameReader): Promise<Pick<Exit, 'frames' | 'locals'>> {
    const frames = await listFrames(this.gdb);
    const own = reader.ownFrame(frames);
    if (!own) return { frames };
    await selectFrame(this.gdb, frames.indexOf(own));
    return { frames, locals: await localsOfCrash(this.gdb) };
  }
}
