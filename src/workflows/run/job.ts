import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildDescription } from '../../jobs/built/description';
import type { JobControl, Runner, WarmUp } from '../../jobs/control';
import type { Diagnostic } from '../../jobs/diagnosis/report';
import type { SimulationSetup, Station, Storage } from '../../stations/api';
import { startKeeperAhead } from '../../stations/keeper/spawn';
import { Failure } from '../../system/failure';
import { isInside } from '../../system/paths';
import type { BuildRequest } from '../../zephyr/builds/request';
import type { Measuring } from '../measure/request';
import type { ModuleRequest } from '../module-request';
import type { Claim } from './claim';
import type { Script } from './script';

export type Firmware = { app: BuildRequest } | { module: ModuleRequest } | { image: BuildDescription };

export interface RunRequest extends Claim {
  firmware: Firmware;
  script: Script;
  measuring: Measuring;
  /** Another build of the same sources, which must pass as well. */
  second?: Pick<RunRequest, 'firmware' | 'measuring'>;
  /** A build that must keep its budget before anything runs. */
  sized?: BuildRequest;
  storage: Storage;
  /** Only if the caller has named one. */
  wishedStorage: 'erased' | 'kept' | undefined;
  /** Present if the firmware is for a simulated board. */
  simulation: SimulationSetup | undefined;
  address: number | undefined;
  board: string | undefined;
  /** Absent when the image must tell. */
  stations: Station[] | undefined;
}

export type Stopwatch = <T>(name: string, work: () => Promise<T>) => Promise<T>;

/** The rest of a run is loaded after this, so that the two starts do not both slow the compiler. */
const KEEPER_START_MS = 200;
const BUILD_FAILURES = ['BUILD_FAILED', 'BUILD_TOOL_ERROR', 'BUILD_CONFIG_INVALID'];

export function sourceDirOf(firmware: Firmware): string | undefined {
  if ('image' in firmware) return undefined;
  if ('app' in firmware) return firmware.app.app.path;
  return 'plan' in firmware.module ? firmware.module.plan.dir : firmware.module.zephyr.app.path;
}

async function obtainImage(job: JobControl, firmware: Firmware): Promise<BuildDescription> {
  if ('image' in firmware) return firmware.image;
  try {
    const image =
      'app' in firmware
        ? await (await import('../../zephyr/builds/job')).buildApp(job, firmware.app)
        : await (await import('../module-job')).buildModule(job, firmware.module);
    if (image) return image;
  } catch (error) {
    if (error instanceof Failure && error.code === 'BUDGET_EXCEEDED')
      throw new Failure('RUN_FAILED', error.message, { ...error.details, verdict: 'failed' });
    if (!(error instanceof Failure && BUILD_FAILURES.includes(error.code))) throw error;
    throw new Failure('RUN_FAILED', error.message, { ...error.details, verdict: 'build_failed' });
  }
  throw new Failure(
    'IMAGE_NOT_FOUND',
    'The build made no single image. Pass one of its artifacts as firmware_path.',
  );
}

export async function prepareImage(job: JobControl, firmware: Firmware): Promise<BuildDescription> {
  const image = await obtainImage(job, firmware);
  const sourceDir = sourceDirOf(firmware);
  // From here on, the build's last lines and the warnings in other people's code would only distract.
  const isOwn = ({ file }: Diagnostic): boolean => !file || !sourceDir || isInside(sourceDir, file);
  job.report({
    output: '',
    artifacts: undefined,
    diagnostics: job.reported.diagnostics?.filter(isOwn),
  });
  return image;
}

/** `build` may give an image that another job has built. */
export async function runOn(
  job: JobControl,
  request: RunRequest,
  build?: () => Promise<BuildDescription>,
): Promise<void> {
  const { second, sized } = request;
  const timings: Record<string, number> = {};
  const timed: Stopwatch = async (name, work) => {
    const since = Date.now();
    return work().finally(() =>
      Object.assign(timings, { [name]: (timings[name] ?? 0) + Date.now() - since }),
    );
  };
  job.report({ timings });
  if (sized) await timed('build_ms', () => prepareImage(job, { app: sized }));
  const rebuild = (): Promise<BuildDescription> => prepareImage(job, request.firmware);
  const building = timed('build_ms', build ?? rebuild);
  // The build starts first, and the station gets ready while its tools work.
  await Promise.race([building, job.firstProgram]);
  startKeeperAhead(request.stations?.[0]);
  await Promise.race([building, sleep(KEEPER_START_MS)]);
  const [image, { runOnStation }] = await Promise.all([building, import('./on-station')]);
  await runOnStation(job, request, { image, rebuild }, timed);
  if (!second) return;
  const { instrumented: earlier = [] } = job.reported;
  job.report({ verdict: null, watched_s: undefined });
  const again = (): Promise<BuildDescription> => prepareImage(job, second.firmware);
  const built = { image: await timed('build_ms', again), rebuild: again };
  job.report({ instrumented: [...earlier, ...(job.reported.instrumented ?? [])].sort() });
  await runOnStation(job, { ...request, ...second }, built, timed);
}

export const run: Runner<RunRequest> = runOn;

export const warmUp: WarmUp<RunRequest> = async ({ firmware }) => {
  startKeeperAhead();
  if ('app' in firmware) await (await import('../../zephyr/builds/job')).warmUp(firmware.app);
  await import('./on-station');
};
