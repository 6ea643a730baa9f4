// npm lists no inputs, so what a package takes from outside its folder is found from its own files.
import { dirname, join, resolve, sep } from 'node:path';
import { readList } from '../../jobs/building/listed-inputs';
import { hashSources } from '../../jobs/building/source-files';
import { isFile, isFolder } from '../../system/files';
import { foldersUpward, isInside, realPath } from '../../system/paths';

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

/** The sources of its linked dependencies, and the files that its own name by a relative path. */
export async function inputsOutside(dir: string, dependencies: string[]): Promise<string[]> {
  const linked = dependencies.flatMap((name) => linkedPackage(dir, name) ?? []);
  const reached = new Set((await Promise.all([dir, ...linked].map(sourcesIn))).flat());
  for (const file of reached) {
    const paths = SCRIPT.test(file) ? readList(file).toString().match(RELATIVE_PATH) : undefined;
    for (const path of paths ?? [])
      for (const next of filesMeantBy(resolve(dirname(file), path))) reached.add(next);
  }
  return [...reached].filter((file) => !isInside(dir, file));
}
