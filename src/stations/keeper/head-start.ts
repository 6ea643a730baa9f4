// What a keeper does before it is given a station. It holds none yet, so it touches no device, and no record of one.
import { isDeepStrictEqual } from 'node:util';
import { thisHolder } from '../../system/holder';
import { partsOf } from '../drivers/all';
import { lastFirmware } from '../images/copies';
import type { Parts } from '../parts/parts';
import { type Station, stateDirOf } from '../station';

export class HeadStart {
  private readonly parts: Promise<Parts | undefined>;

  constructor(private readonly likely: Station) {
    // Whatever fails here fails again in the operation that needs it, and is reported there.
    this.parts = this.getReady().catch(() => undefined);
  }

  /** The parts that are ready, if they are this station's. Otherwise they are closed. */
  async partsFor(station: Station | undefined): Promise<Parts | undefined> {
    const parts = await this.parts;
    if (isDeepStrictEqual(station, this.likely)) return parts;
    await parts?.simulator?.close?.();
    return undefined;
  }

  /** The next image is most likely a new build of the last. */
  private async getReady(): Promise<Parts | undefined> {
    const { likely } = this;
    thisHolder(stateDirOf(likely));
    const parts = partsOf(likely);
    const last = parts.simulator && lastFirmware(likely, parts.flasher?.takesPrograms === true)?.main;
    if (!last) return undefined;
    const call = { env: process.env, signal: new AbortController().signal };
    await parts.simulator?.getReady(last, call);
    return parts;
  }
}
