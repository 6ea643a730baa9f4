// Which files in an app's or module's folder are its sources.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { forEachPaced } from '../../system/pace';
import { foldersUpward } from '../../system/paths';
import { captureOutput } from '../../system/programs';
import { type Hashed, hashFile } from './hashes';
import { type WalkedEntry, walkFiles } from './walk';

const TOOL_FOLDER = /^(\.git|\.bringup|\.blueprint|\.west|\.venv|node_modules|__pycache__)$/;
/** Editors' swap and backup files, and the audit log, which every run adds to. */
const BY_PRODUCT = /^\..*\.sw[a-p]$|~$|^\.?#|^\.DS_Store$|^audit-\d{4}-\d\d-\d\d\.jsonl$/;

/** Whether a file or folder of this name belongs to a tool, and is neither a source nor an output. */
export const belongsToTool = (name: string): boolean => TOOL_FOLDER.test(name) || BY_PRODUCT.test(name);

function isOutputFolder({ path, file }: WalkedEntry): boolean {
  if (/^(build|twister-out(\.\d+)?)$|\.egg-info$/.test(path)) return true;
  const has = (name: string): boolean => existsSync(join(file, name));
  return has('CACHEDIR.TAG') || (has('CMakeCache.txt') && !has('CMakeLists.txt'));
}

/** The top of the git repository that holds a folder. */
export const repositoryOf = (dir: string): string | undefined =>
  foldersUpward(dir).find((folder) => existsSync(join(folder, '.git')));

/** None outside a repository. */
async function listedByGit(root: string, ...args: string[]): Promise<string[]> {
  if (!repositoryOf(root)) return [];
  const { stdout } = await captureOutput('git', ['ls-files', '-z', ...args], { cwd: root });
  return stdout.split('\0').flatMap((path) => path.replace(/\/$/, '') || []);
}

/** None where the root itself is ignored. */
async function ignoredPaths(root: string): Promise<Set<string>> {
  const paths = await listedByGit(root, '--others', '--ignored', '--exclude-standard', '--directory');
  return new Set(paths.includes('.') ? [] : paths);
}

/** Some projects keep their rules and linker scripts in `build`. */
async function trackedInBuild(root: string): Promise<string[]> {
  const paths = await listedByGit(root, 'build');
  return paths.some((path) => path.endsWith('CMakeCache.txt')) ? [] : paths;
}

/** Each source file under `root`, by relative path. Those in `known` are read only if they were touched since. */
export async function hashSources(
  root: string,
  known = new Map<string, Hashed>(),
  signal?: AbortSignal,
): Promise<Map<string, Hashed>> {
  const [ignored, tracked] = await Promise.all([ignoredPaths(root), trackedInBuild(root)]);
  const found = walkFiles(
    root,
    (entry) =>
      belongsToTool(entry.name) || ignored.has(entry.path) || (entry.isFolder && isOutputFolder(entry)),
  );
  const hashes = new Map<string, Hashed>();
  await forEachPaced([...found.map(({ path }) => path), ...tracked], async (path) => {
    signal?.throwIfAborted();
    hashes.set(path, await hashFile(join(root, path), known.get(path)));
  });
  return hashes;
}
