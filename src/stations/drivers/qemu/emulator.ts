import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { basename, isAbsolute } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { clip } from '../../../formats/text/text';
import { Failure } from '../../../system/failure';
import { listenForProgram } from '../../../system/local-socket';
import { findProgram, isExecutable, pathFolders } from '../../../system/programs';
import { findInSdk } from '../../../system/zephyr-sdk';
import { Child } from '../../child';
import type { GdbCore } from '../../gdb/core';
import { attachTo } from '../../gdb/probe';
import { quirksOf } from '../../gdb/quirks';
import type { Call, Exit } from '../../parts/parts';
import type { Station } from '../../station';
import type { Machine } from './machine';

export const START_S = 20;
/** From the close of the GDB connection to the news of the exit. */
const DYING_MS = 2000;
const HEADLESS = ['-nodefaults', '-no-user-config', '-display', 'none', '-net', 'none'];
const CONSOLE_ON_STDIO = ['-chardev', 'stdio,id=console,signal=off', '-serial', 'chardev:console'];

export function findEmulator(program: string, env: NodeJS.ProcessEnv): string {
  const path = isAbsolute(program)
    ? program
    : (findProgram(program, pathFolders(env)) ?? findInSdk(program, env));
  if (path && isExecutable(path)) return path;
  const debian = /arm|aarch64/.test(basename(program))
    ? 'arm'
    : /i386|x86/.test(basename(program))
      ? 'x86'
      : 'misc';
  throw new Failure(
    'QEMU_NOT_FOUND',
    `${program} was not found. Install QEMU (apt install qemu-system-${debian}, brew install qemu), or set qemu.program.`,
  );
}

/** One process of QEMU, with its core. */
export class Emulator {
  private constructor(
    readonly child: Child,
    readonly core: GdbCore,
    readonly machine: Machine,
  ) {}

  /** Its core is halted at the reset. QEMU connects to us, so there is no port to race for, to poll or to leave open. */
  static async start(station: Station, machine: Machine, { env }: Call): Promise<Emulator> {
    const program = findEmulator(machine.program, env);
    const listener = createServer({ noDelay: true });
    const address = await listenForProgram(listener);
    const where =
      'path' in address
        ? `path=${address.path.replaceAll(',', ',,')}`
        : `host=127.0.0.1,port=${address.port},nodelay=on`;
    const gdb = ['-chardev', `socket,id=gdb,${where}`, '-gdb', 'chardev:gdb', '-S'];
    const child = new Child(
      station,
      [program, ...HEADLESS, ...CONSOLE_ON_STDIO, ...gdb, ...machine.options],
      env,
    );
    child.keepMessages(child.process.stderr);
    try {
      const called = once(listener, 'connection', { signal: AbortSignal.timeout(START_S * 1000) });
      const [socket]: (Socket | undefined)[] = await Promise.race([
        called,
        child.started.then(() => child.ended).then(() => []),
      ]);
      if (!socket) throw new Error('it ended');
      const core = await attachTo(
        { socket, name: 'The emulator', quirks: quirksOf('qemu'), timeoutS: START_S },
        true,
      );
      return new Emulator(child, core, machine);
    } catch (error) {
      // Whatever goes wrong while QEMU starts, its own words explain best.
      await Promise.race([child.ended, sleep(DYING_MS)]);
      await child.stop();
      const said = clip(child.messages.trim() || String(error), 400);
      throw new Failure(
        'STATION_UNREACHABLE',
        `${machine.program} did not start (${said}). Check qemu: in the config.`,
      );
    } finally {
      listener.close();
    }
  }

  get isAlive(): boolean {
    return this.core.connection.link.isOpen;
  }

  /** Logs each instruction as it is first reached. In a block of several, a fault could skip the rest. */
  async logInstructions(path: string): Promise<void> {
    const complaintAt = async (command: string): Promise<string> =>
      (await this.core.connection.link.tryMonitor(command)).text;
    // QEMU 8.1 has renamed `singlestep`.
    const complaint =
      ((await complaintAt('one-insn-per-tb on')) && (await complaintAt('singlestep on'))) ||
      (await complaintAt(`logfile ${JSON.stringify(path)}`)) ||
      (await complaintAt('log in_asm'));
    if (complaint) throw new Failure('UNSUPPORTED', `QEMU cannot record coverage: ${clip(complaint, 200)}`);
  }

  /** QEMU ends with a register dump when a fault cannot be handled. */
  async exit(): Promise<Exit | undefined> {
    const ending = this.isAlive
      ? undefined
      : await Promise.race([this.child.ended, sleep(DYING_MS, undefined)]);
    const { messages } = this.child;
    if (!ending || !messages.includes('Lockup')) return ending;
    const dumped = (name: string): number | undefined =>
      Number(`0x${new RegExp(`${name}=([0-9a-f]{8})`).exec(messages)?.[1]}`) || undefined;
    return { ...ending, lockup: { pc: dumped('R15'), link: dumped('R14'), sp: dumped('R13') } };
  }

  async stop(): Promise<void> {
    await this.child.stop();
    await this.core.connection.link.close();
  }
}
