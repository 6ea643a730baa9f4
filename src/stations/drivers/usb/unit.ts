// One device on USB, found anew for each use, since its ports change their names when it is plugged in again.
import { accessSync, constants } from 'node:fs';
import { errorCode, Failure } from '../../../system/failure';
import { type UsbDevice, usbDevices } from '../../../system/usb';
import type { WestSettings } from '../run-command';
import { type Adapter, adapterOf, jlinkSerial } from '../runners/adapters';
import { udevAdvice } from '../runners/flashers';

/** A board that resets leaves the bus for a moment. */
const ABSENCE_MS = 2000;
const LOOK_MS = 200;

export interface UsbSettings {
  /** One of the two names the device. */
  serial?: string;
  location?: string;
  runner?: string;
  /** These come from twister's hardware map. */
  board?: string;
  runnerArgs?: string[];
  port?: string;
  baud?: number;
  flashesFirst?: boolean;
  west: WestSettings;
}

export interface Attached extends UsbDevice {
  adapter: Adapter | undefined;
}

export const attachedDevices = ({ folders }: WestSettings): Attached[] =>
  usbDevices(folders).map((device) => ({ ...device, adapter: adapterOf(device) }));

/** The start of a serial number will do. */
export function isNamedBy(
  { serial, location }: Pick<UsbSettings, 'serial' | 'location'>,
  device: UsbDevice,
): boolean {
  if (serial === undefined) return device.location === location;
  return jlinkSerial(device.serial ?? '')
    .toLowerCase()
    .startsWith(jlinkSerial(serial).toLowerCase());
}

export const describeUnit = ({ serial, location }: UsbSettings): string =>
  serial === undefined ? `in socket ${location}` : `with the serial number ${serial}`;

export function isForbidden(path: string | undefined): boolean {
  try {
    if (path) accessSync(path, constants.R_OK | constants.W_OK);
    return false;
  } catch (error) {
    return errorCode(error) === 'EACCES';
  }
}

export class UsbUnit {
  private seenAt = performance.now();
  private lookedAt = 0;

  constructor(readonly settings: UsbSettings) {}

  matches(): Attached[] {
    return attachedDevices(this.settings.west).filter((device) => isNamedBy(this.settings, device));
  }

  find(): Attached {
    const [device, other] = this.matches();
    if (!device) throw this.unplugged();
    if (other) {
      throw new Failure(
        'STATION_UNREACHABLE',
        `Several USB devices are ${describeUnit(this.settings)}. Name one by usb: { location: "${device.location}" } in the config.`,
      );
    }
    this.seenAt = performance.now();
    return device;
  }

  /** For a flasher or a debug server, which take the first probe that they find unless they are given a serial number. */
  findProbe(): Attached {
    const device = this.find();
    if (!device.adapter?.isProbe) return device;
    if (isForbidden(device.node))
      throw new Failure(
        'STATION_UNREACHABLE',
        `You may not use the ${device.adapter.name} at ${device.node}. ${udevAdvice(device.vendor)}.`,
      );
    const isAlike = (other: Attached): boolean =>
      other.location !== device.location &&
      other.adapter === device.adapter &&
      (!device.serial || other.serial === device.serial);
    if (!attachedDevices(this.settings.west).some(isAlike)) return device;
    throw new Failure(
      'STATION_UNREACHABLE',
      `The ${device.adapter.name} in socket ${device.location} has no serial number of its own, so no tool can tell it from the other one. Unplug that.`,
    );
  }

  /** Cheap enough to be called many times a second. */
  checkPresent(): void {
    const now = performance.now();
    if (now - this.lookedAt < LOOK_MS) return;
    // Nothing is known of the time in which nobody looked.
    if (this.matches().length > 0 || now - this.lookedAt > ABSENCE_MS) this.seenAt = now;
    this.lookedAt = now;
    if (now - this.seenAt > ABSENCE_MS) throw this.unplugged();
  }

  /** Ends `work` if the device is unplugged meanwhile, and blames its failure on that. */
  async whilePresent(work: (signal: AbortSignal) => Promise<void>, signal: AbortSignal): Promise<void> {
    const gone = new AbortController();
    const timer = setInterval(() => {
      try {
        this.checkPresent();
      } catch (error) {
        gone.abort(error);
      }
    }, LOOK_MS);
    try {
      await work(AbortSignal.any([signal, gone.signal]));
    } catch (error) {
      throw this.matches().length === 0 && !signal.aborted ? this.unplugged() : error;
    } finally {
      clearInterval(timer);
    }
  }

  private unplugged(): Failure {
    return new Failure(
      'STATION_UNREACHABLE',
      `The USB device ${describeUnit(this.settings)} is not plugged in. Plug it in, and run or flash again.`,
    );
  }
}
