// Has Zephyr resolve the real board's devicetree for an app, which needs no compiler for that board.
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { RealBoard } from '../../../formats/simulation/real-board';
import { changeTimeOf } from '../../../jobs/building/walk';
import { type Command, runCommand } from '../../../jobs/command';
import type { JobControl } from '../../../jobs/control';
import { digest } from '../../../system/digest';
import { listFolder, makeFolder, readOrEmpty } from '../../../system/files';
import { isInside } from '../../../system/paths';
import { readCache, writeRecord } from '../../../system/records';
import { filesUnder } from '../../folders/app-files';
import { westEnvironment } from '../../west';
import { configurationDigest, optionsDigest } from '../digests';
import { namesScenario } from '../extra-args';
import { type AppOutcome, ofFailure } from '../outcome';
import type { BuildRequest } from '../request';
import { WestOutput } from '../west-output';

/** The Zephyr module that is shipped in the package. */
export const SIMULATION_MODULE = join(__dirname, '../../../../simulation');
const SCRIPTS = ['describe.cmake', 'describe.py'].map((name) => join(SIMULATION_MODULE, 'resolve', name));

/** What a build for the real board would read. */
export interface Resolved {
  board: RealBoard;
  files: Record<
    | 'defconfigs'
    | 'fragments'
    | 'extraFragments'
    | 'devicetreeRoots'
    | 'dtcFlags'
    | 'extraModules'
    | 'sources',
    string[]
  >;
}

/** Of what is known before resolving. Of a Kconfig fragment, only that it exists matters. */
function keyOfApp(request: BuildRequest): string {
  const appFiles = filesUnder(request.app.path);
  const isConf = (file: string): boolean => file.endsWith('.conf');
  const others = appFiles.filter((file) => !isConf(file));
  const configuration = configurationDigest(request.workspace, others, namesScenario(request.args));
  return JSON.stringify([optionsDigest(request), configuration, appFiles.filter(isConf)]);
}

/** Of all that resolving depends on. */
function keyOf(request: BuildRequest, { files }: Resolved): string {
  const besideBoard = files.defconfigs.map((file) => listFolder(dirname(file)).map(({ name }) => name));
  const contents = [...SCRIPTS, ...files.sources].map(readOrEmpty);
  return digest(JSON.stringify([keyOfApp(request), besideBoard, contents]));
}

function describeCommand({ west, workspace, app, board, dir, args }: BuildRequest): Command {
  const options = ['-b', board, '-d', dir, '--cmake-only', '--no-sysbuild', ...args.configure];
  const stopEarly = ['-DSUB_COMPONENTS=dts', `-DCMAKE_PROJECT_INCLUDE_BEFORE=${SCRIPTS[0]}`];
  return {
    program: west,
    args: ['build', ...options, app.path, '--', ...args.cmake, ...stopEarly],
    cwd: workspace.dir,
    env: { ...westEnvironment(west, workspace), ZEPHYR_TOOLCHAIN_VARIANT: 'host' },
  };
}

async function describeBoard(job: JobControl, request: BuildRequest): Promise<Resolved | AppOutcome> {
  job.progress({ phase: 'configuring' });
  job.log(`Resolving the devicetree of ${request.board}\n`);
  // CMake is stopped with an error even when all is well, so its output is logged only if it is not.
  const chunks: Buffer[] = [];
  const exit = await runCommand(describeCommand(request), job.signal, {
    onOutput: (_stream, chunk) => chunks.push(chunk),
  });
  job.signal.throwIfAborted();
  const described = readOrEmpty(join(request.dir, 'real-board.json'));
  if (described) return JSON.parse(described);

  const log = Buffer.concat(chunks).toString();
  job.log(log);
  const output = new WestOutput(() => {});
  for (const line of log.split(/\r?\n/)) output.read(line);
  const causes = output.causes(output.log.tellingLines() || `west ${exit.description}.`);
  return ofFailure(
    { ...request, appFiles: filesUnder(request.app.path), fragments: [], mapFile: undefined },
    causes,
  );
}

/** `request` is for the real board, in a folder that is only for this. A mistake in the devicetree gives a failed build. */
export async function resolveBoard(
  job: JobControl,
  request: BuildRequest,
  mayRetry = true,
): Promise<Resolved | AppOutcome> {
  const { dir, args } = request;
  const keptFile = join(dir, 'resolved.json');
  const kept = readCache<Resolved & { key: string }>(keptFile, ({ files }) => Array.isArray(files?.sources));
  if (kept && !args.pristine && kept.key === keyOf(request, kept)) return kept;

  rmSync(dir, { recursive: true, force: true });
  makeFolder(dir);
  const [startedMs, appKey] = [changeTimeOf(dir), keyOfApp(request)];
  const resolved = await describeBoard(job, request);
  if ('fields' in resolved) return resolved;

  // After an edit meanwhile, the old devicetree would pass for that of the new files.
  const key = keyOf(request, resolved);
  const isEdited = (file: string): boolean => !isInside(dir, file) && changeTimeOf(file) > startedMs;
  if (appKey !== keyOfApp(request) || resolved.files.sources.some(isEdited))
    return mayRetry ? resolveBoard(job, request, false) : resolved;
  writeRecord(keptFile, { ...resolved, key }, { durable: false });
  return resolved;
}
