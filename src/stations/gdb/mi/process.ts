import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { type MiRecord, type MiTuple, miText, parseMiLine, quoteMi } from '../../../formats/gdb/mi';
import { clip } from '../../../formats/text/text';
import { Failure } from '../../../system/failure';
import { Turns } from '../../../system/turns';
import { Child } from '../../child';
import type { Gdb } from '../../parts/debuggee';
import type { Station } from '../../station';

const ANSWER_S = Number(process.env.BRINGUP_GDB_TIMEOUT_S) || 30;
const INTERRUPT_AGAIN_MS = 250;
/** They are set before gdb reads the ELF. It passes over one that it is too old to know. */
const SETTINGS = [
  'auto-load off',
  'debuginfod enabled off',
  'mi-async on',
  'confirm off',
  'width 0',
  'print elements 80',
  'print repeats unlimited',
  'print frame-arguments none',
  'breakpoint pending off',
];

/** gdb has understood a command, and could not do it. It is fit for the next. */
export class GdbRefusal extends Failure {
  constructor(readonly said: string) {
    super('DEBUGGER_ERROR', `gdb says: ${clip(said, 300)}`);
  }
}

export function unlessRefused(error: unknown): undefined {
  if (error instanceof GdbRefusal) return undefined;
  throw error;
}

/** A gdb process, driven over its machine interface. After any trouble it is closed for good. */
export class GdbProcess implements Gdb {
  readonly child: Child;
  /** Sees each stop first, and says whether it has let the target go on. */
  passesOver: ((stop: MiTuple) => Promise<boolean>) | undefined;
  /** Asks a running target to stop. */
  askToStop = (): unknown => this.send('-exec-interrupt').catch(() => {});
  isInterrupting = false;
  /** Undefined while the target runs. */
  private stop: MiTuple | undefined = {};
  private failure: Failure | undefined;
  private printed = '';
  private readonly events = new EventEmitter();
  private readonly turns = new Turns();

  /** `morePipes` follow the three standard ones, for a program that gdb starts. */
  constructor(station: Station, program: string, env: NodeJS.ProcessEnv, morePipes = 0) {
    const settings = SETTINGS.flatMap((setting) => ['-iex', `set ${setting}`]);
    const command = [program, '--nx', '--quiet', '--interpreter=mi2', ...settings];
    this.child = new Child(station, command, env, Array(3 + morePipes).fill('pipe'));
    const { stdout, stderr } = this.child.process;
    this.child.keepMessages(stderr);
    if (stdout)
      createInterface({ input: stdout.setEncoding('latin1') })
        .on('line', (line) => this.receive(parseMiLine(line)))
        .on('error', () => {});
    void this.child.ended.then(() =>
      this.fail(`ended unexpectedly. ${clip(this.child.messages.trim(), 200)}`.trim()),
    );
  }

  get isOpen(): boolean {
    return !this.failure;
  }

  get isRunning(): boolean {
    return !this.stop;
  }

  async load(elf: string, settings: string[]): Promise<void> {
    for (const setting of ['may-call-functions off', ...settings]) await this.console(`set ${setting}`);
    // A breakpoint's locations then come as a list.
    await this.send('-fix-multi-location-breakpoint-output');
    await this.send(`-file-exec-and-symbols ${quoteMi(elf)}`);
  }

  send(command: string): Promise<MiTuple> {
    return this.turns.take(async () => {
      this.checkOpen();
      this.printed = '';
      const answered = once(this.events, 'result');
      this.child.process.stdin?.write(`${command}\n`);
      const [record]: (MiRecord | undefined)[] = await this.inTime(answered);
      if (record?.kind !== 'result') throw this.failure;
      if (record.name === 'error') throw new GdbRefusal(miText(record.fields.msg).trim());
      return record.fields;
    });
  }

  console(command: string): Promise<string> {
    return this.turns.take(async () => {
      await this.send(`-interpreter-exec console ${quoteMi(command)}`);
      return this.printed;
    });
  }

  async stopped(signal?: AbortSignal): Promise<MiTuple> {
    while (!this.stop) {
      this.checkOpen();
      await once(this.events, 'stop', { signal });
    }
    return this.stop;
  }

  async interrupt(): Promise<MiTuple> {
    const ask = (): void => void (this.stop || this.askToStop());
    const timer = setInterval(ask, INTERRUPT_AGAIN_MS);
    this.isInterrupting = true;
    try {
      ask();
      return await this.inTime(this.stopped());
    } finally {
      this.isInterrupting = false;
      clearInterval(timer);
    }
  }

  async close(): Promise<void> {
    this.fail('was closed.');
    await this.child.stop();
  }

  private checkOpen(): void {
    if (this.failure) throw this.failure;
  }

  private inTime<T>(answer: Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.fail(`gave no answer in ${ANSWER_S} s.`), ANSWER_S * 1000);
    return answer.finally(() => clearTimeout(timer));
  }

  private receive(record: MiRecord | undefined): void {
    if (record?.kind === 'text') this.printed = (this.printed + record.text).slice(-10_000);
    else if (record?.kind === 'result') {
      if (record.name === 'running') this.stop = undefined;
      // gdb may say that the target runs, and then find that it cannot set a breakpoint.
      if (record.name === 'error' && !this.events.listenerCount('result'))
        this.setStop({ error: record.fields.msg });
      this.events.emit('result', record);
    } else if (record?.name === 'stopped') void this.consider(record.fields);
  }

  private async consider(stop: MiTuple): Promise<void> {
    if (!this.passesOver || !(await this.passesOver(stop).catch(() => false))) this.setStop(stop);
  }

  private setStop(stop: MiTuple): void {
    this.stop = stop;
    this.events.emit('stop');
  }

  private fail(what: string): void {
    this.failure ??= new Failure('DEBUGGER_ERROR', `gdb ${what} The next call starts another.`);
    this.events.emit('result');
    this.events.emit('stop');
    void this.child.stop();
  }
}
