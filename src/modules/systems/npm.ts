import { rmSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { isObject, type JsonObject, tryParseJson } from '../../formats/json/value';
import { readList } from '../../jobs/building/listed-inputs';
import { hashSources } from '../../jobs/building/source-files';
import { isFile, isFolder, readText } from '../../system/files';
import { glob } from '../../system/glob';
import { foldersUpward, isInside, realPath } from '../../system/paths';
import { type BuildSystem, invalidBuild } from './system';

const SCRIPT = /\.([cm]?[jt]sx?|json|vue|svelte|s?css)$/;
const RELATIVE_PATH = /(?<=["'\s])\.\.?\/[\w./@-]+/g;
const ENDINGS = ['', '.ts', '.tsx', '.js', '.jsx', '.json', '/index.ts', '/index.js'];

/** TypeScript imports `x.ts` as `x.js`. */
const filesMeantBy = (path: string): string[] =>
  [path.replace(/\.([cm]?)js$/, '.$1ts'), ...ENDINGS.map((ending) => path + ending)].filter(isFile);

const sourcesIn = async (dir: string): Promise<string[]> =>
  [...(await hashSources(dir)).keys()].map((path) => join(dir, path));

/** A workspace's sibling or a `file:` dependency, which npm installs as a link. */
function linkedPackage(dir: string, name: string): string | undefined {
  const found = foldersUpward(dir)
    .map((folder) => join(folder, 'node_modules', name))
    .find(isFolder);
  const real = found && realPath(found);
  return real?.split(sep).includes('node_modules') ? undefined : real;
}

/** npm lists no inputs. These are the sources of linked dependencies, and the files that a source names by a relative path. */
async function inputsOutside(dir: string, dependencies: string[]): Promise<string[]> {
  const linked = dependencies.flatMap((name) => linkedPackage(dir, name) ?? []);
  const reached = new Set((await Promise.all([dir, ...linked].map(sourcesIn))).flat());
  for (const file of reached) {
    const paths = SCRIPT.test(file) ? readList(file).toString().match(RELATIVE_PATH) : undefined;
    for (const path of paths ?? [])
      for (const next of filesMeantBy(resolve(dirname(file), path))) reached.add(next);
  }
  return [...reached].filter((file) => !isInside(dir, file));
}

function readManifest(dir: string): JsonObject | undefined {
  const file = join(dir, 'package.json');
  const text = readText(file);
  if (text === undefined) return undefined;
  const manifest = tryParseJson(text);
  if (!isObject(manifest)) throw invalidBuild(`${file} is not a JSON object. Repair it.`);
  return manifest;
}

function scriptsOf(dir: string): string[] | undefined {
  const manifest = readManifest(dir);
  return manifest && Object.keys(isObject(manifest.scripts) ? manifest.scripts : {});
}

/** For a build that rewrote only files which could be sources, or that someone had run by hand. */
function likelyOutputs(dir: string): string[] {
  const built = glob(dir, 'dist/**');
  const main = resolve(dir, String(readManifest(dir)?.main));
  return built.length === 0 && isInside(dir, main) && isFile(main) ? [main] : built;
}

export const npm: BuildSystem = {
  targets(dir) {
    const scripts = scriptsOf(dir);
    return scripts && { names: scripts.includes('build') ? ['default', ...scripts] : scripts };
  },

  async build({ dir, target, clean }, tools) {
    const runScript = (script: string): Promise<void> =>
      tools.run(['npm', 'run', script], { env: { npm_config_update_notifier: 'false' } });
    const scripts = scriptsOf(dir) ?? [];
    const script = scripts.includes(target) ? target : 'build';
    if (clean && scripts.includes('clean')) await runScript('clean');
    else if (clean) {
      // With its build info left, tsc would not write the removed files again.
      const built = tools.written().filter((file) => isInside(join(dir, 'dist'), file));
      for (const file of [...built, ...glob(dir, '*.tsbuildinfo'), ...glob(dir, 'dist/*.tsbuildinfo')])
        rmSync(file, { force: true });
    }
    await runScript(script);
    const seen = tools.written();
    const { dependencies, devDependencies } = readManifest(dir) ?? {};
    const read = await inputsOutside(
      dir,
      [dependencies, devDependencies].filter(isObject).flatMap(Object.keys),
    );
    return {
      made: seen.length === 0 && script === 'build' ? likelyOutputs(dir) : [],
      seen,
      read,
      isPart: script !== 'build',
    };
  },
};
