// The part of a run that follows its build.
import type { BuildDescription } from '../jobs/built/description';
import type { JobControl } from '../jobs/control';
import { type FirmwareRun, stationsForImage } from '../stations/api';
import type { RunRequest, Stopwatch } from './run-job';
import { isImageLost, takeStation } from './run-station';
import { judge } from './run-verdict';

/** While a run waits for its station, another job may build something else in its folder. */
async function flashOwnImage(
  job: JobControl,
  taken: FirmwareRun,
  request: RunRequest,
  image: BuildDescription,
  rebuild: () => Promise<BuildDescription>,
): Promise<void> {
  const { firmware, address, plan } = request;
  const flash = async (file: BuildDescription): Promise<void> => {
    job.report({
      image_checked: (await taken.flash({ ...file, address }, plan !== undefined)).image_checked,
    });
  };
  try {
    await flash(image);
  } catch (error) {
    if (!isImageLost(error) || 'image' in firmware) throw error;
    await flash(await rebuild());
  }
}

export async function runOnStation(
  job: JobControl,
  request: RunRequest,
  image: BuildDescription,
  { timed, rebuild }: { timed: Stopwatch; rebuild(): Promise<BuildDescription> },
): Promise<void> {
  const { caller, board } = request;
  const stations = request.stations ?? stationsForImage({ project: job.project, caller }, image, board);
  const taken = await timed('wait_ms', () => takeStation(job, request, stations));
  try {
    job.report({ station: taken.station.name });
    job.progress({ phase: 'flashing' });
    await timed('flash_ms', () => flashOwnImage(job, taken, request, image, rebuild));
    job.progress({ phase: 'running' });
    job.log(`Console of station ${taken.station.name}:\n`);
    await timed('run_ms', () => judge(job, taken, request));
  } finally {
    // A caller who holds the lease may want to look at the target afterwards.
    await taken.release({ stop: !taken.wasHeld });
  }
}
