import type { Readable, Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { describeEnding } from '../../../formats/console/fault-cause';
import { boardInImage } from '../../../formats/simulation/board';
import { errorMessage, Failure } from '../../../system/failure';
import { withOneStream } from '../../../system/one-stream';
import { readProcessMemory } from '../../../system/process-table';
import { findProgram, pathFolders } from '../../../system/programs';
import { Child } from '../../child';
import { copyPath, symbolsOf } from '../../images/copies';
import type { Debuggee } from '../../parts/debuggee';
import type { Image } from '../../parts/firmware';
import type {
  Call,
  Console,
  ConsoleSink,
  Exit,
  FatalErrorTrap,
  FlashOptions,
  Simulator,
} from '../../parts/parts';
import type { Station } from '../../station';
import { heapLedgerPath, probesPath } from '../../trace';
import { consoleOptions, isKernelIdle, ProgramConsole, seedOptions } from './native-sim';
import type { ProgramBoard } from './program-board';
import { prepareStorage } from './storage';
import { type Launch, ProgramUnderGdb } from './under-gdb';

const MACHINES_BY_HOST: Record<string, string[]> = {
  x64: ['x86_64', 'x86'],
  ia32: ['x86'],
  arm64: ['aarch64', 'arm'],
  arm: ['arm'],
  riscv64: ['riscv'],
};
/** The ELF machines that this host runs, its own first. */
export const MACHINES = MACHINES_BY_HOST[process.arch] ?? [];

interface Running {
  readonly ending: Exit | undefined;
  readonly ended: Promise<unknown>;
  readonly pid: number | undefined;
  readonly wasLost?: boolean;
  stop(): Promise<void>;
}

const hasSanitizer = ({ bytes }: Image): boolean =>
  ['__asan_init', '__lsan_init'].some((name) => bytes.includes(name));

/** The builds of `sanitize` do not. */
const checksLeaks = (image: Image): boolean =>
  hasSanitizer(image) && !image.bytes.includes('CONFIG_BRINGUP_MEMORY_CHECKS\0');

const withoutLeakCheck = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
  ...env,
  LSAN_OPTIONS: `${env.LSAN_OPTIONS ?? ''}:detect_leaks=0`,
});

/**
 * The C library holds back what is printed to a pipe, and a crash loses it. stdbuf turns that off by
 * preloading a library, which suits only this machine's own kind of program, and no sanitizer.
 */
function unbuffer(image: Image, env: NodeJS.ProcessEnv): string[] {
  if (!image.elf || image.elf.machine !== MACHINES[0] || hasSanitizer(image)) return [];
  const stdbuf = findProgram('stdbuf', pathFolders(env));
  return stdbuf ? [stdbuf, '-o0'] : [];
}

/** A program on this machine, whose input and output are the console. */
export class HostProgram implements Simulator {
  readonly kind = 'program';
  readonly machine = MACHINES[0] ?? process.arch;
  readonly console: Console = {
    open: async (sink) => {
      this.sink = sink;
    },
    send: async (bytes) => this.talk?.send(bytes),
  };
  private sink: ConsoleSink | undefined;
  runningBoard: ProgramBoard | undefined;
  private talk: { send(bytes: Buffer): void; hasAskedToReboot?: boolean } | undefined;
  /** The program's working folder, where it keeps its files. */
  private folder: string | undefined;
  private rebooting: Promise<void> | undefined;
  private image: Image | undefined;
  private seed: number | undefined;
  private running: Running | undefined;
  /** The running program, or why gdb did not start it. */
  private debugged: ProgramUnderGdb | Failure | undefined;
  /** A gdb that was started during the build, and has no program yet. */
  private spare: ProgramUnderGdb | undefined;

  constructor(
    private readonly station: Station,
    private readonly args: string[],
  ) {}

  get inUse(): boolean {
    return this.running !== undefined;
  }

  async getReady(last: Image, { env }: Call): Promise<void> {
    if (symbolsOf(this.station, last)?.hasDebugInfo)
      this.spare = ProgramUnderGdb.prepare(this.station, this.withLedger(env));
  }

  async replaceWith(image: Image, { storage, seed, simulation, isRestart }: FlashOptions): Promise<void> {
    await this.stop();
    [this.image, this.seed] = [image, seed];
    this.folder = prepareStorage(this.station, storage);
    if (isRestart && this.runningBoard) return;
    this.runningBoard?.close();
    const board = boardInImage(image.bytes);
    this.runningBoard =
      board && new (await import('./program-board')).ProgramBoard(board, this.folder, { seed, simulation });
  }

  async launch(call: Call, staysHalted = false, trap?: FatalErrorTrap): Promise<void> {
    const { image, sink } = this;
    if (!image || !sink) return;
    const probes = probesPath(this.station, image);
    const env = { ...this.withLedger(call.env), ...(probes && { BRINGUP_PROBES: probes }) };
    const debugged = await this.launchUnderGdb(image, env, { staysHalted, trap }, sink);
    if (debugged instanceof Failure && staysHalted) throw debugged;
    const running = debugged instanceof Failure ? await this.launchPlainly(image, env, sink) : debugged;
    [this.debugged, this.running] = [debugged, running];
    void running.ended.then(() => {
      if (this.running !== running || running.ending?.code !== 1 || !this.talk?.hasAskedToReboot) return;
      // native_sim ends where it was not built to restart itself.
      this.rebooting = this.launch(call, false, trap)
        .catch(() => {})
        .finally(() => {
          this.rebooting = undefined;
        });
    });
  }

  async isIdle(): Promise<boolean> {
    const symbols = this.image && symbolsOf(this.station, this.image);
    return symbols !== undefined && isKernelIdle(symbols, async (...range) => this.peek(...range));
  }

  peek(address: number, length: number): Buffer {
    const pid = this.running?.pid;
    return pid === undefined ? Buffer.of() : readProcessMemory(pid, address, length);
  }

  debuggee(): Debuggee {
    const { debugged } = this;
    if (debugged instanceof ProgramUnderGdb && !debugged.ending) return debugged;
    throw this.off() ?? debugged;
  }

  get isHalted(): boolean {
    return this.debugged instanceof ProgramUnderGdb && this.debugged.isHalted;
  }

  off(): Failure | undefined {
    const ending = this.running?.ending;
    if ((this.running && !ending) || this.rebooting) return undefined;
    const how = this.running?.wasLost ? 'ended with its gdb' : ending && describeEnding(ending);
    const fate = how ? `The program ${how}` : 'No program is running';
    return new Failure('TARGET_OFF', `${fate}. station_flash starts one, and station_reset the last one.`);
  }

  async exit(): Promise<Exit | undefined> {
    if (this.debugged instanceof ProgramUnderGdb) await this.debugged.settle();
    // A reboot begins a moment after the end.
    await nextTurn().then(() => this.rebooting);
    return this.running?.wasLost ? undefined : this.running?.ending;
  }

  async close(): Promise<void> {
    await this.spare?.stop();
    this.spare = undefined;
    await this.stop();
    this.runningBoard?.close();
  }

  private async stop(): Promise<void> {
    await this.rebooting;
    const { running } = this;
    [this.running, this.talk] = [undefined, undefined];
    await running?.stop();
    this.runningBoard?.detach();
  }

  private withLedger(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return { ...env, BRINGUP_HEAPS: heapLedgerPath(this.station) };
  }

  private connect(input: Writable, output: Readable, sink: ConsoleSink): void {
    this.talk = this.runningBoard?.attach(input, output, sink) ?? new ProgramConsole(input, output, sink);
  }

  /** Gives the reason where that cannot be done. */
  private async launchUnderGdb(
    image: Image,
    env: NodeJS.ProcessEnv,
    { staysHalted, trap }: Pick<Launch, 'staysHalted' | 'trap'>,
    sink: ConsoleSink,
  ): Promise<ProgramUnderGdb | Failure> {
    const symbols = symbolsOf(this.station, image);
    if (!symbols?.hasDebugInfo)
      return new Failure(
        'NO_DEBUG_INFO',
        `${image.path} has no debugging information. Build it with -g, and do not strip it.`,
      );
    // A sanitizer reports a crash by itself, and its check for leaks fails under a debugger.
    if (!staysHalted && checksLeaks(image))
      return new Failure(
        'UNSUPPORTED',
        'A program with a sanitizer is not started under gdb. Use station_run_to with restart: true.',
      );
    const program = await this.takeGdb(checksLeaks(image) ? withoutLeakCheck(env) : env);
    if (!program)
      return new Failure(
        'GDB_NOT_FOUND',
        'No gdb was found when the program started. Install gdb, then use station_reset.',
      );
    this.connect(program.input, program.output, sink);
    try {
      await program.launch({
        symbols,
        wrapper: unbuffer(image, env),
        args: this.argsFor(image),
        folder: this.folder,
        staysHalted,
        trap,
      });
      return program;
    } catch (error) {
      await program.stop();
      return new Failure(
        'DEBUGGER_ERROR',
        `gdb could not start the program; this machine may forbid ptrace. ${errorMessage(error)}`,
      );
    }
  }

  private argsFor(image: Image): string[] {
    return [...consoleOptions(image), ...this.args, ...seedOptions(image, this.seed)];
  }

  /** The program inherits gdb's environment. */
  private async takeGdb(env: NodeJS.ProcessEnv): Promise<ProgramUnderGdb | undefined> {
    const { spare } = this;
    this.spare = undefined;
    if (spare && !spare.ending && isDeepStrictEqual({ ...spare.env }, env)) return spare;
    await spare?.stop();
    return ProgramUnderGdb.prepare(this.station, env);
  }

  private async launchPlainly(image: Image, env: NodeJS.ProcessEnv, sink: ConsoleSink): Promise<Running> {
    const { station } = this;
    try {
      const child = new Child(
        station,
        withOneStream([...unbuffer(image, env), copyPath(station, image), ...this.argsFor(image)]),
        env,
        undefined,
        this.folder,
      );
      const { stdin, stdout, stderr } = child.process;
      if (stdin && stdout) this.connect(stdin, stdout, sink);
      if (stderr) sink.capture(stderr);
      await child.started;
      return Object.assign(child, { pid: child.process.pid });
    } catch (error) {
      throw new Failure(
        'STATION_ERROR',
        `${image.path} could not be started (${errorMessage(error)}). Check that this machine can run it.`,
      );
    }
  }
}
