// The part of a run that follows its build.
import type { BuildDescription } from '../../jobs/built/description';
import type { JobControl } from '../../jobs/control';
import { type FirmwareRun, stationsForImage } from '../../stations/api';
import { isImageLost, takeStation } from './claim';
import { fittingStations } from './fit';
import type { RunRequest, Stopwatch } from './job';
import { runScript } from './judge';

export interface Built {
  image: BuildDescription;
  /** While a run waits for its station, another job may build something else in its folder. */
  rebuild(): Promise<BuildDescription>;
}

async function flashOwnImage(taken: FirmwareRun, request: RunRequest, built: Built): Promise<boolean> {
  const { firmware, address, script, storage } = request;
  const options = { isTrapping: true, staysHalted: script.stops !== undefined, storage };
  const flash = async (image: BuildDescription): Promise<boolean> =>
    (await taken.flash({ ...image, address }, options)).image_checked;
  try {
    return await flash(built.image);
  } catch (error) {
    if (!isImageLost(error) || 'image' in firmware) throw error;
    return flash(await built.rebuild());
  }
}

export async function runOnStation(
  job: JobControl,
  request: RunRequest,
  built: Built,
  timed: Stopwatch,
): Promise<void> {
  const { caller, board } = request;
  const stations =
    request.stations ??
    fittingStations(stationsForImage({ project: job.project, caller }, built.image, board), request);
  const taken = await timed('wait_ms', () => takeStation(job, request, stations));
  try {
    job.report({ station: taken.station.name });
    job.progress({ phase: 'flashing' });
    job.report({ image_checked: await timed('flash_ms', () => flashOwnImage(taken, request, built)) });
    job.progress({ phase: 'running' });
    job.log(`Console of station ${taken.station.name}:\n`);
    await timed('run_ms', () => runScript(job, taken, request.script));
  } finally {
    // A caller who holds the lease may want to look at the target afterwards.
    await taken.release({ stop: !taken.wasHeld });
  }
}
