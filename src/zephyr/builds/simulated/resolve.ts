// Has Zephyr resolve the real board's devicetree for an app, which needs no compiler for that board.
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { RealBoard } from '../../../formats/simulation/real-board';
import { runCommand } from '../../../jobs/command';
import type { JobControl } from '../../../jobs/control';
import { digest } from '../../../system/digest';
import { listFolder, readOrEmpty } from '../../../system/files';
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

/** Of all that resolving depends on. Of a Kconfig fragment, only that it exists matters. */
function keyOf(request: BuildRequest, { files }: Resolved): string {
  const appFiles = filesUnder(request.app.path);
  const isFragment = (file: string): boolean => file.endsWith('.conf');
  const others = appFiles.filter((file) => !isFragment(file));
  return digest(
    JSON.stringify([
      optionsDigest(request),
      configurationDigest(request.workspace, others, namesScenario(request.args)),
      appFiles.filter(isFragment),
      files.defconfigs.map((file) => listFolder(dirname(file)).map(({ name }) => name)),
      [...SCRIPTS, ...files.sources].map(readOrEmpty),
    ]),
  );
}

/** `request` is for the real board, in a folder that is only for this. A mistake in the devicetree gives a failed build. */
export async function resolveBoard(job: JobControl, request: BuildRequest): Promise<Resolved | AppOutcome> {
  const { west, workspace, app, board, dir, args } = request;
  const keptFile = join(dir, 'resolved.json');
  const kept = readCache<Resolved & { key: string }>(keptFile, ({ files }) => Array.isArray(files?.sources));
  if (kept && !args.pristine && kept.key === keyOf(request, kept)) return kept;

  job.progress({ phase: 'configuring' });
  job.log(`Resolving the devicetree of ${board}\n`);
  rmSync(dir, { recursive: true, force: true });
  const stopEarly = ['-DSUB_COMPONENTS=dts', `-DCMAKE_PROJECT_INCLUDE_BEFORE=${SCRIPTS[0]}`];
  const command = {
    program: west,
    args: [
      'build',
      '-b',
      board,
      '-d',
      dir,
      '--cmake-only',
      '--no-sysbuild',
      ...args.configure,
      app.path,
      '--',
      ...args.cmake,
      ...stopEarly,
    ],
    cwd: workspace.dir,
    env: { ...westEnvironment(west, workspace), ZEPHYR_TOOLCHAIN_VARIANT: 'host' },
  };
  // CMake is stopped with an error even when all is well, so its output is logged only if it is not.
  const chunks: Buffer[] = [];
  const exit = await runCommand(command, job.signal, { onOutput: (_stream, chunk) => chunks.push(chunk) });
  job.signal.throwIfAborted();
  const described = readOrEmpty(join(dir, 'real-board.json'));
  if (described) {
    const resolved: Resolved = JSON.parse(described);
    writeRecord(keptFile, { ...resolved, key: keyOf(request, resolved) }, { durable: false });
    return resolved;
  }

  const log = Buffer.concat(chunks).toString();
  job.log(log);
  const output = new WestOutput(() => {});
  for (const line of log.split(/\r?\n/)) output.read(line);
  const causes = output.causes(output.log.tellingLines() || `west ${exit.description}.`);
  return ofFailure({ ...request, appFiles: filesUnder(app.path), fragments: [], mapFile: undefined }, causes);
}
