import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, Failure } from '../../../system/failure';
import { lastSymbols } from '../../images/copies';
import type { Core } from '../../parts/core';
import type { Call, Console, ConsoleSink, Probe } from '../../parts/parts';
import type { Station } from '../../station';
import { mayHaltToWatch } from '../../target/rtos';
import { RttChannel } from '../../target/rtt';
import { readTargetRecord } from '../../target-record';
import { describeEndpoint, dial } from '../dial';
import { StreamConsole } from './stream';

const POLL_MS = 10;
/** Where each look halts real hardware for a moment. */
const HALTING_POLL_MS = 100;
const DIAL_S = 5;

/** RTT channel 0 of the image last flashed. It is read through the core, unless the debug server offers it by itself. */
export class RttConsole implements Console {
  readonly needsProbe = true;
  readonly inFlightMs = 2 * POLL_MS;
  private output: PassThrough | undefined;
  private served: StreamConsole | undefined;
  private unsent = Buffer.alloc(0);
  private known:
    | { sha256: string | undefined; channel: RttChannel | undefined; mayHalt: boolean }
    | undefined;

  constructor(
    private readonly station: Station,
    private readonly probe: Probe,
  ) {}

  get inUse(): boolean {
    return this.output !== undefined || this.served !== undefined;
  }

  async open(sink: ConsoleSink, call: Call): Promise<void> {
    const { sha256, channel, mayHalt } = this.image();
    // An emulator with no firmware yet has nothing to say.
    if (!sha256 && !this.probe.inUse) return;
    const core = await this.probe.attach(call);
    const endpoint = this.probe.rttEndpoint?.();
    if (endpoint) {
      this.served ??= new StreamConsole(describeEndpoint(endpoint), () => dial(endpoint, DIAL_S));
      return this.served.open(sink);
    }
    if (!channel)
      throw this.unreachable(
        sha256
          ? 'the image has no _SEGGER_RTT. Build it with CONFIG_RTT_CONSOLE=y, and keep its ELF beside it'
          : 'no ELF says where it is. Flash the image first',
      );
    if (!core.readsLive && !core.isEmulated && !mayHalt)
      throw this.unreachable(
        'this debugger must halt the core for that. Set halt_to_watch: true, if the firmware can bear it',
      );
    if (this.output) return;
    this.output = new PassThrough();
    sink.capture(this.output);
    void this.follow(this.output, core, channel, sink);
  }

  async send(bytes: Buffer): Promise<void> {
    if (this.served) await this.served.send(bytes);
    else this.unsent = Buffer.concat([this.unsent, bytes]);
  }

  /** The block survives a reset, with its old text, and some firmware would go on using it. */
  async beforeBoot(core: Core): Promise<void> {
    await this.close();
    await this.image().channel?.invalidate(core);
  }

  async close(): Promise<void> {
    await this.served?.close();
    this.output?.end();
    [this.output, this.served, this.unsent] = [undefined, undefined, Buffer.alloc(0)];
  }

  private image(): NonNullable<RttConsole['known']> {
    const sha256 = readTargetRecord(this.station).image?.sha256;
    if (this.known && this.known.sha256 === sha256) return this.known;
    const symbols = lastSymbols(this.station);
    this.known = {
      sha256,
      channel: RttChannel.of(symbols),
      mayHalt: mayHaltToWatch(this.station.haltToWatch, symbols),
    };
    return this.known;
  }

  /** Ends with the connection. The next `open` then makes a new one, or says why it cannot. */
  private async follow(
    output: PassThrough,
    core: Core,
    channel: RttChannel,
    sink: ConsoleSink,
  ): Promise<void> {
    const exchange = async (): Promise<void> => {
      if (this.output !== output) return;
      output.write(await channel.read(core));
      if (this.unsent.length === 0) return;
      const taken = await channel.write(core, this.unsent);
      this.unsent = this.unsent.subarray(taken);
    };
    try {
      for (
        ;
        this.output === output;
        await sleep(core.readsLive || core.isEmulated ? POLL_MS : HALTING_POLL_MS)
      )
        await core.together(exchange);
    } catch (error) {
      if (this.output !== output) return;
      this.output = undefined;
      sink.interrupt(this.unreachable(errorMessage(error).replace(/\.$/, '')));
    }
  }

  private unreachable(why: string): Failure {
    return new Failure('STATION_UNREACHABLE', `The RTT console cannot be read: ${why}.`);
  }
}
