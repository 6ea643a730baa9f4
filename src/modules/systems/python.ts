import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../system/failure';
import { isFile, listFolder, statOf } from '../../system/files';
import { glob } from '../../system/glob';
import { captureOutput, pythonsIn } from '../../system/programs';
import type { BuildSystem, ToolRunner } from './system';

/** The first Python that has the `build` package, which the first on PATH often lacks. */
async function findPython(dir: string, { scratch, signal }: ToolRunner): Promise<string> {
  const pythons = new Set(pythonsIn([join(dir, '.venv/bin'), join(dir, '.venv/Scripts')]));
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

  async build({ dir, target, clean }, tools) {
    const [format, pattern] = target === 'sdist' ? ['--sdist', 'dist/*.tar.gz'] : ['--wheel', 'dist/*.whl'];
    const command = [await findPython(dir, tools), '-m', 'build', format, dir];
    for (const path of [...stagingFolders(dir, clean), ...(clean ? glob(dir, pattern) : [])])
      rmSync(path, { recursive: true, force: true });

    const changeTimeOf = (file: string): number | undefined => statOf(file)?.ctimeMs;
    const earlier = new Map(glob(dir, pattern).map((file) => [file, changeTimeOf(file)]));
    // In the module's folder, a build.py of its own would be taken for the package.
    const options = { cwd: tools.scratch };
    await tools.run(command, options).catch((failure) => {
      // Isolation downloads the backend, so without a network only one that is installed can build.
      tools.forgetFindings();
      return tools.run([...command, '--no-isolation'], options).catch(() => Promise.reject(failure));
    });
    return { made: glob(dir, pattern).filter((file) => earlier.get(file) !== changeTimeOf(file)) };
  },
};
