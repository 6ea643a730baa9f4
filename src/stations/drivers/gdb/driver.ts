import type { Socket } from 'node:net';
import { errorMessage, Failure } from '../../../system/failure';
import type { Image } from '../../keeper/image';
import type { GdbSettings } from '../../station';
import { readTargetRecord, updateTargetRecord } from '../../target-record';
import { describeEndpoint, dial } from '../dial';
import type { Bench, Cpu, Driver } from '../driver';
import { greet } from './handshake';
import { GdbLink } from './link';
import { load, planLoad } from './load';
import { GdbTarget } from './target';

type Protocol = Pick<GdbSettings, 'server' | 'timeoutS' | 'flashTimeoutS'>;

/** A target behind a GDB server, over one connection that stays open. */
export abstract class GdbDriver implements Driver {
  private current: GdbTarget | undefined;
  private entry: number | undefined;

  constructor(
    protected readonly bench: Bench,
    private readonly protocol: Protocol,
  ) {}

  protected abstract open(): Promise<{ socket: Socket; name: string }>;

  protected beforeStart?(target: GdbTarget): Promise<void>;

  get inUse(): boolean {
    return this.isAttached;
  }

  protected get isAttached(): boolean {
    return this.current?.link.isOpen ?? false;
  }

  protected async attach(): Promise<GdbTarget> {
    if (this.current?.link.isOpen) return this.current;
    const { server, timeoutS } = this.protocol;
    const { socket, name } = await this.open();
    const link = new GdbLink(socket, name, timeoutS);
    try {
      const facts = await greet(link, server, timeoutS);
      // Connecting has halted the target. Unless the server tells, it ran if we had not halted it.
      if (facts.wasRunning ?? !readTargetRecord(this.bench.station).halted) link.resume();
      this.current = new GdbTarget(link, facts, server);
      return this.current;
    } catch (error) {
      await link.close();
      throw error;
    }
  }

  protected attachForFlashing(): Promise<GdbTarget> {
    return this.attach();
  }

  async connect(): Promise<string> {
    return (await this.attach()).core();
  }

  async architecture(): Promise<string | undefined> {
    return (await this.attach()).facts.architecture;
  }

  cpu(): Promise<Cpu> {
    return this.attach();
  }

  async reset(): Promise<void> {
    await this.boot(await this.attach());
  }

  async flash(image: Image, verify: boolean): Promise<boolean> {
    const { signal } = this.bench;
    const parts = await planLoad(await this.attach(), image);
    signal.throwIfAborted();
    const target = await this.attachForFlashing();
    // Until the boot, so that no later connection starts half an image.
    updateTargetRecord(this.bench.station, { halted: true });
    await load(target, parts, { verify, signal, timeoutS: this.protocol.flashTimeoutS });
    // An emulated core without a vector table has no boot ROM that would find the image.
    this.entry = target.server === 'qemu' && !target.isCortexM ? image.elf?.entry : undefined;
    await this.boot(target);
    return verify;
  }

  async close(): Promise<void> {
    await this.current?.link.close();
    this.current = undefined;
  }

  private async boot(target: GdbTarget): Promise<void> {
    await target.resetAndHalt();
    if (this.entry !== undefined) await target.setRegister('PC', this.entry);
    await this.bench.markBoot();
    await this.beforeStart?.(target);
    await target.go();
  }
}

/** OpenOCD, J-Link GDB Server, pyOCD, or a QEMU that someone else runs. */
export class RemoteGdbDriver extends GdbDriver {
  constructor(
    bench: Bench,
    private readonly settings: GdbSettings,
  ) {
    super(bench, settings);
  }

  protected async open(): Promise<{ socket: Socket; name: string }> {
    const { settings } = this;
    const name = `The GDB server at ${describeEndpoint(settings)}`;
    try {
      return { socket: await dial(settings, settings.timeoutS), name };
    } catch (error) {
      throw new Failure(
        'STATION_UNREACHABLE',
        `${name} cannot be reached (${errorMessage(error)}). Start ${settings.server}, or check gdb: in the config.`,
      );
    }
  }

  disconnect(): Promise<void> {
    return this.close();
  }
}
