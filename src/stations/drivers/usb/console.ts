import { type ConsoleKind, DEFAULT_BAUD } from '../../../jobs/built/description';
import { openSerial } from '../../../system/serial';
import type { Core } from '../../parts/core';
import type { Call, Console, ConsoleSink, Probe } from '../../parts/parts';
import type { Station } from '../../station';
import { RttConsole } from '../console/rtt';
import { StreamConsole } from '../console/stream';
import { readWiring } from '../runners/wiring';
import { type Attached, attachedDevices, describeUnit, type UsbUnit } from './unit';

/** The console of the image last flashed: a UART behind the probe, the firmware's own USB device, or RTT. */
export class UsbConsole implements Console {
  private current: { kind: ConsoleKind; isShared: boolean; console: Console } | undefined;
  /** The USB devices that were there before the flash. Ours has left the bus since, so these are other boards. */
  private bystanders = new Set<string | undefined>();

  constructor(
    private readonly station: Station,
    private readonly unit: UsbUnit,
    private readonly probe: Probe | undefined,
  ) {}

  get inUse(): boolean | undefined {
    return this.current?.console.inUse;
  }

  get device(): string | undefined {
    return this.unit.settings.port ?? this.unit.matches()[0]?.ports[0];
  }

  get isShared(): boolean {
    return this.chosen().isShared;
  }

  get needsProbe(): boolean | undefined {
    return this.chosen().console.needsProbe;
  }

  get inFlightMs(): number | undefined {
    return this.chosen().console.inFlightMs;
  }

  open(sink: ConsoleSink, call: Call): Promise<void> {
    return this.chosen().console.open(sink, call);
  }

  send(bytes: Buffer): Promise<void> {
    return this.chosen().console.send(bytes);
  }

  async beforeBoot(core: Core): Promise<void> {
    await this.chosen().console.beforeBoot?.(core);
  }

  async close(): Promise<void> {
    await this.current?.console.close?.();
  }

  /** Call it when the wiring has been stored for a new image. */
  async follow(): Promise<void> {
    const before = this.current;
    this.current = undefined;
    const { kind, isShared } = this.chosen();
    if (JSON.stringify([kind, isShared]) === JSON.stringify([before?.kind, before?.isShared]))
      this.current = before;
    else await before?.console.close?.();
    this.bystanders = new Set(attachedDevices(this.unit.settings.west).flatMap(({ node }) => node ?? []));
  }

  private chosen(): NonNullable<UsbConsole['current']> {
    if (this.current) return this.current;
    const { console: kind = { kind: 'uart', baud: DEFAULT_BAUD }, isShared = false } =
      readWiring(this.station) ?? {};
    const { settings } = this.unit;
    const baud = settings.baud ?? (kind.kind === 'uart' ? kind.baud : DEFAULT_BAUD);
    const console =
      kind.kind === 'rtt' && this.probe
        ? new RttConsole(this.station, this.probe)
        : new StreamConsole(`the USB device ${describeUnit(settings)}`, async () =>
            openSerial(settings.port ?? this.portFor(kind), baud, settings.west.folders),
          );
    this.current = {
      kind,
      isShared: isShared || kind.kind === 'usb' || settings.flashesFirst === true,
      console,
    };
    return this.current;
  }

  private portFor(kind: ConsoleKind): string {
    if (kind.kind === 'rtt') throw new Error('the image prints by RTT, which needs a debug probe');
    const { ports } = kind.kind === 'usb' ? this.firmwareDevice(kind.vendor) : this.unit.find();
    if (ports[0]) return ports[0];
    throw new Error(
      'it has no serial port. Build with the snippet cdc-acm-console, or with rtt-console and CONFIG_UART_CONSOLE=n, or give the station a console:',
    );
  }

  private firmwareDevice(vendor: string): Attached {
    const all = attachedDevices(this.unit.settings.west).filter(
      (device) => device.vendor === vendor && !this.bystanders.has(device.node),
    );
    const [device, other] = this.probe
      ? all
      : all.filter(({ location }) => this.unit.matches().some((own) => own.location === location));
    if (!device) throw new Error("the firmware's own USB port has not appeared; is its cable in?");
    if (other)
      throw new Error(
        "several boards could be the firmware's own USB port; name it by console: { device: … }",
      );
    return device;
  }
}
