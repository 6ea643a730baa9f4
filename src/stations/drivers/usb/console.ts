import { type ConsoleKind, DEFAULT_BAUD } from '../../../jobs/built/description';
import { checkSerialDevice, openSerial } from '../../../system/serial';
import type { Core } from '../../parts/core';
import type { Call, Console, ConsoleSink, Probe } from '../../parts/parts';
import type { Station } from '../../station';
import { RttConsole } from '../console/rtt';
import { StreamConsole } from '../console/stream';
import { readWiring } from '../runners/wiring';
import { type Attached, attachedDevices, describeUnit, type UsbUnit } from './unit';

interface Chosen {
  kind: ConsoleKind;
  isShared: boolean;
  console: Console;
  /** Equal for two images that are read alike. */
  wiring: string;
}

/** The console of the image last flashed: a UART behind the probe, the firmware's own USB device, or RTT. */
export class UsbConsole implements Console {
  private current: Chosen | undefined;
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
    const [device] = this.unit.matches();
    return device && this.uartOf(device);
  }

  /** Where the console would be read. Opens nothing, and throws the reason if it cannot be read. */
  locate(): string {
    const { kind } = this.chosen();
    if (kind.kind === 'usb') return "the firmware's own USB port";
    if (kind.kind === 'rtt' && this.unit.find().adapter?.isProbe) return 'RTT';
    const port = this.portFor(kind);
    if (port === this.fixedPort) checkSerialDevice(port);
    return port;
  }

  silenceAdvice(): string | undefined {
    const { device } = this;
    const others = this.unit.matches()[0]?.ports.filter((port) => port !== device) ?? [];
    if (this.chosen().kind.kind !== 'uart' || others.length === 0) return undefined;
    return `The console was read from ${device}, and the board also has ${others.join(', ')}. To read another, give the station console: { device: … }.`;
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
    if (this.chosen().wiring === before?.wiring) this.current = before;
    else await before?.console.close?.();
    this.bystanders = new Set(attachedDevices(this.unit.settings.west).flatMap(({ node }) => node ?? []));
  }

  private chosen(): Chosen {
    if (this.current) return this.current;
    const {
      console: kind = { kind: 'uart', baud: DEFAULT_BAUD },
      isShared = false,
      consolePort,
    } = readWiring(this.station) ?? {};
    const { settings } = this.unit;
    const baud = settings.baud ?? (kind.kind === 'uart' ? kind.baud : DEFAULT_BAUD);
    const console =
      kind.kind === 'rtt' && this.probe
        ? new RttConsole(this.station, this.probe)
        : new StreamConsole(`the USB device ${describeUnit(settings)}`, async () =>
            openSerial(this.portFor(kind), baud, settings.west.folders),
          );
    this.current = {
      kind,
      isShared: isShared || kind.kind === 'usb' || settings.flashesFirst === true,
      console,
      wiring: JSON.stringify([kind, isShared, consolePort]),
    };
    return this.current;
  }

  private portFor(kind: ConsoleKind): string {
    if (kind.kind === 'rtt') throw new Error('the image prints by RTT, which needs a debug probe');
    const port =
      kind.kind === 'usb'
        ? (this.fixedPort ?? this.firmwareDevice(kind.vendor).ports[0])
        : this.uartCarrying(kind.compatible);
    if (port) return port;
    throw new Error(
      'it has no serial port. Build with the snippet cdc-acm-console, or with rtt-console and CONFIG_UART_CONSOLE=n, or give the station a console:',
    );
  }

  /** The hardware map's port, if its name stays with one device. */
  private get fixedPort(): string | undefined {
    return this.unit.settings.port?.match(/^\/dev\/serial\/.*/)?.[0];
  }

  /** A name such as ttyACM1 may have gone to another board since the hardware map was written. */
  private mappedPort({ ports }: Attached): string | undefined {
    return this.fixedPort ?? ports.find((port) => port === this.unit.settings.port);
  }

  private uartOf(device: Attached): string | undefined {
    const { ports, adapter } = device;
    const index = readWiring(this.station)?.consolePort ?? adapter?.consolePort;
    return this.mappedPort(device) ?? ports.at(typeof index === 'number' ? index : 0) ?? ports[0];
  }

  private uartCarrying(compatible: string[] | undefined): string | undefined {
    const device = this.unit.find();
    const { carries, name } = device.adapter ?? {};
    if (carries && compatible && !compatible.includes(carries.compatible) && !this.fixedPort)
      throw new Error(`the image prints to a UART, which the ${name} does not carry. ${carries.advice}`);
    if (readWiring(this.station)?.consolePort === 'unknown' && !this.mappedPort(device))
      throw new Error(
        "its serial port may carry another core's output than the image's. Name the right port by console: { device: … }",
      );
    return this.uartOf(device);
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
