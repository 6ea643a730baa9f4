import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../system/failure';
import { isFile, listFolder } from '../../system/files';
import { captureOutput, findProgram, pathFolders } from '../../system/programs';
import { glob } from '../glob';
import type { BuildSystem, Workbench } from './system';

const LACKS_BACKEND = /^ERROR (Missing dependencies|Backend '.*' is not available)/;

/** The first Python that has the `build` package, which the first on PATH often lacks. */
async function findPython(dir: string, { scratch, signal }: Workbench): Promise<string> {
  const folders = [join(dir, '.venv/bin'), join(dir, '.venv/Scripts'), ...pathFolders()];
  const pythons = new Set(
    folders.flatMap((folder) => findProgram('python3', [folder]) ?? findProgram('python', [folder]) ?? []),
  );
  for (const program of pythons) {
    if ((await captureOutput(program, ['-m', 'build', '--version'], { cwd: scratch, signal })).ok)
      return program;
  }
  const tried = pythons.size > 0 ? ` Tried ${[...pythons].join(', ')}.` : '';
  throw new Failure(
    'BUILD_TOOL_ERROR',
    `No Python with the "build" package was found.${tried} Install python3-build, or run: pip install build`,
  );
}

/** setuptools packs whatever an earlier build left in these, also a file that has been deleted since. */
function stagingFolders(dir: string, clean: boolean): string[] {
  const names = listFolder(join(dir, 'build')).map(({ name }) => name);
  const isSetuptools = clean || names.some((name) => name.startsWith('bdist.'));
  return names
    .filter((name) => isSetuptools && /^lib(\.|$)/.test(name))
    .map((name) => join(dir, 'build', name));
}

export const python: BuildSystem = {
  targets: (dir) =>
    isFile(join(dir, 'pyproject.toml')) ? { names: ['default', 'wheel', 'sdist'] } : undefined,

  async build({ dir, target, clean }, bench) {
    const [format, pattern] = target === 'sdist' ? ['--sdist', 'dist/*.tar.gz'] : ['--wheel', 'dist/*.whl'];
    const command = [await findPython(dir, bench), '-m', 'build', format, dir];
    for (const path of [...stagingFolders(dir, clean), ...(clean ? glob(dir, pattern) : [])])
      rmSync(path, { recursive: true, force: true });

    let built: string[] = [];
    let lacksBackend = false;
    const onLine = (line: string): void => {
      lacksBackend ||= LACKS_BACKEND.test(line);
      built = /^Successfully built (\S+)$/.exec(line)?.slice(1) ?? built;
    };
    // In the module's folder, a build.py of its own would be taken for the package.
    const options = { cwd: bench.scratch, onLine };
    // What is installed is tried first, as that needs no network.
    await bench.run([...command, '--no-isolation'], options).catch((error) => {
      if (!lacksBackend) throw error;
      bench.forgetFindings();
      return bench.run(command, options);
    });
    return built.map((name) => join(dir, 'dist', name)).filter(isFile);
  },
};
