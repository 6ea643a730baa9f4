// The part of a run that follows its build.
import type { BuildDescription } from '../../jobs/built/description';
import type { JobControl } from '../../jobs/control';
import type { Reported } from '../../jobs/result-types';
import { type FirmwareRun, stationsForImage } from '../../stations/api';
import { runMeasured } from '../measure/readings';
import { isImageLost, takeStation } from './claim';
import { checkReadable, fittingStations } from './fit';
import { type RunRequest, type Stopwatch, sourceDirOf } from './job';
import { runScript } from './judge';

export interface BuiltFirmware {
  image: BuildDescription;
  /** While a run waits for its station, another job may build something else in its folder. */
  rebuild(): Promise<BuildDescription>;
}

async function flashOwnImage(
  taken: FirmwareRun,
  request: RunRequest,
  built: BuiltFirmware,
  seed: number | undefined,
): Promise<Reported> {
  const { firmware, address, script, storage, simulation } = request;
  const options = { isTrapping: true, staysHalted: script.stops !== undefined, storage, seed, simulation };
  const flash = async (image: BuildDescription): Promise<Reported> => {
    const flashed = await taken.flash({ ...image, address }, options);
    const { image_checked, debugger_error, debugger_output, simulated, seed: used = null } = flashed;
    return {
      image_checked,
      debugger_error,
      debugger_output,
      seed: seed === undefined ? undefined : used,
      ...(simulated && { simulated }),
    };
  };
  try {
    return await flash(built.image);
  } catch (error) {
    if (!isImageLost(error) || 'image' in firmware) throw error;
    built.image = await built.rebuild();
    return flash(built.image);
  }
}

export async function runOnStation(
  job: JobControl,
  request: RunRequest,
  built: BuiltFirmware,
  timed: Stopwatch,
): Promise<void> {
  const { caller, board, firmware, measuring } = request;
  checkReadable(built.image);
  const stations =
    request.stations ??
    fittingStations(stationsForImage({ project: job.project, caller }, built.image, board), request);
  const taken = await timed('wait_ms', () => takeStation(job, request, stations));
  try {
    job.report({ station: taken.station.name });
    await runMeasured({ job, run: taken, measuring, sourceDir: sourceDirOf(firmware) }, async (seed) => {
      job.progress({ phase: 'flashing' });
      job.report(await timed('flash_ms', () => flashOwnImage(taken, request, built, seed)));
      job.progress({ phase: 'running' });
      job.log(`Console of station ${taken.station.name}:\n`);
      await timed('run_ms', () => runScript(job, taken, request.script));
    });
  } finally {
    // A caller who holds the lease may want to look at the target afterwards.
    await taken.release({ stop: !taken.wasHeld });
  }
}
