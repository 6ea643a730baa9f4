// Builds an app for native_sim, against the real board's devicetree and with stand-ins for its drivers.
import { join } from 'node:path';
import { MAX_PARTS, summaryOf } from '../../../formats/simulation/board';
import { fragmentFor, headerFor, kconfigFor } from '../../../formats/simulation/build-files';
import { type Derived, deriveBoard } from '../../../formats/simulation/derive';
import type { JobControl } from '../../../jobs/control';
import { Failure } from '../../../system/failure';
import { isFile, readOrEmpty, writeAtomically } from '../../../system/files';
import { releaseOf } from '../../../system/zephyr-version';
import { usesOfChipOptions } from '../../explain/simulated';
import { filesUnder } from '../../folders/app-files';
import { isSysbuildChoice } from '../extra-args';
import type { AppOutcome } from '../outcome';
import type { BuildRequest } from '../request';
import { sideFolderOf } from '../shelf';
import { type Resolved, resolveBoard, SIMULATION_MODULE } from './resolve';

function checkCanSimulate({ workspace }: BuildRequest): void {
  const [major = 4, minor = 2] = releaseOf(workspace.zephyrBase ?? '') ?? [];
  if (process.platform !== 'linux')
    throw new Failure(
      'UNSUPPORTED',
      "Simulation needs Linux, as Zephyr's native_sim does. Use WSL or a virtual machine.",
    );
  if (major * 100 + minor < 402)
    throw new Failure(
      'UNSUPPORTED',
      `Simulation needs Zephyr 4.2 or later, and this is ${major}.${minor}. Update it, or use QEMU or a board.`,
    );
}

/** Gives the arguments for CMake. A file that has not changed keeps its time, so that nothing is built again. */
function writeBuildFiles(dir: string, real: BuildRequest, { files }: Resolved, derived: Derived): string[] {
  const appRoot = join(real.app.path, 'Kconfig');
  const contents = {
    '../.gitignore': '*\n',
    'simulated_board.h': headerFor(derived.board),
    Kconfig: kconfigFor(derived, isFile(appRoot) ? appRoot : 'Kconfig'),
    'absent.txt': derived.absent.join('\n'),
    'board.conf': fragmentFor(files.defconfigs.map(readOrEmpty)),
    'zephyr.dts.pre': readOrEmpty(join(real.dir, 'zephyr/zephyr.dts.pre')),
    'zephyr.dts.d': readOrEmpty(join(real.dir, 'zephyr/zephyr.dts.d')),
  };
  for (const [name, text] of Object.entries(contents))
    if (readOrEmpty(join(dir, name)) !== text) writeAtomically(join(dir, name), text, { durable: false });
  const preprocessor = [
    'cmake',
    `-DFROM=${dir}`,
    '-P',
    join(SIMULATION_MODULE, 'resolve/reuse-devicetree.cmake'),
    '--',
  ];
  const settings = {
    SIMULATED_BOARD_DIR: [dir],
    SIMULATED_DEFCONFIGS: files.defconfigs,
    CMAKE_DTS_PREPROCESSOR: preprocessor,
    DTS_ROOT: files.devicetreeRoots,
    EXTRA_DTC_FLAGS: files.dtcFlags,
    KCONFIG_ROOT: [join(dir, 'Kconfig')],
    CONF_FILE: [join(dir, 'board.conf'), ...files.fragments],
    EXTRA_CONF_FILE: files.extraFragments,
    EXTRA_ZEPHYR_MODULES: [...files.extraModules, SIMULATION_MODULE],
  };
  return Object.entries(settings).map(
    ([name, list]) => `-D${name}${name.startsWith('CMAKE') ? ':STRING' : ''}=${list.join(';')}`,
  );
}

/** The caller holds the folder's lock. `build` does an ordinary build. */
export async function buildSimulated(
  job: JobControl,
  request: BuildRequest,
  build: (job: JobControl, request: BuildRequest) => Promise<AppOutcome>,
): Promise<AppOutcome> {
  checkCanSimulate(request);
  const side = sideFolderOf(request.dir);
  const real = { ...request, dir: join(side, 'real-board') };
  const resolved = await resolveBoard(job, real);
  if ('fields' in resolved) return { ...resolved, fields: { ...resolved.fields, build_dir: request.dir } };

  const derived = deriveBoard(resolved.board);
  if (derived.board.parts.length > MAX_PARTS)
    throw new Failure(
      'UNSUPPORTED',
      `A simulated board has at most ${MAX_PARTS} devices. Disable some in an overlay.`,
    );
  const simulated = summaryOf(derived.board);
  job.report({ simulated: { ...simulated } });
  const { args } = request;
  const cmake = [...args.cmake, ...writeBuildFiles(join(side, 'simulated'), real, resolved, derived)];
  const west = [...args.west.filter((word) => !isSysbuildChoice(word)), '--no-sysbuild'];
  const outcome = await build(job, { ...request, board: 'native_sim', args: { ...args, west, cmake } });
  const diagnostics = [...outcome.fields.diagnostics, ...usesOfChipOptions(filesUnder(request.app.path))];
  return { ...outcome, fields: { ...outcome.fields, diagnostics, simulated } };
}
