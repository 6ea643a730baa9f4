import type { Duplex } from 'node:stream';
import { errorMessage, Failure } from '../../system/failure';
import { openSerial } from '../../system/serial';
import { describeEndpoint, dial } from '../drivers/dial';
import type { ConsoleSettings } from '../station';
import type { ConsoleLog } from './log';

const RETRY_MS = 100;
const DIAL_S = 5;

/** A serial or TCP console. It is opened again when it goes away, as a USB one does at each reset. */
export class ConsoleLink {
  private stream: Promise<Duplex> | undefined;
  private retry: NodeJS.Timeout | undefined;
  /** Whether it has ever been open. */
  inUse = false;

  constructor(
    private readonly settings: ConsoleSettings,
    private readonly log: ConsoleLog,
  ) {}

  open(): Promise<Duplex> {
    this.stream ??= this.connect();
    return this.stream;
  }

  private async connect(): Promise<Duplex> {
    const { settings } = this;
    try {
      const stream = await ('device' in settings
        ? openSerial(settings.device, settings.baud)
        : dial(settings, DIAL_S));
      this.log.capture(stream.on('error', () => {}).on('close', () => this.openLater()));
      this.inUse = true;
      return stream;
    } catch (error) {
      this.openLater();
      const place = 'device' in settings ? settings.device : describeEndpoint(settings);
      throw new Failure(
        'STATION_UNREACHABLE',
        `The console at ${place} cannot be opened (${errorMessage(error)}). Check the connection and the config.`,
      );
    }
  }

  private openLater(): void {
    this.stream = undefined;
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.open().catch(() => {}), RETRY_MS);
  }
}
