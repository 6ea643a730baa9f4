import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, readRange, statOf } from '../system/files';
import { MiB } from '../system/limits';
import { forEachPaced } from '../system/pace';
import { foldersUpward, realPath } from '../system/paths';
import { captureOutput } from '../system/programs';

/** Folders that belong to tools. */
export const NEVER_SOURCE = new Set([
  '.git',
  '.bringup',
  '.blueprint',
  '.west',
  '.venv',
  'node_modules',
  '__pycache__',
]);

/** Editors' swap and backup files, and the audit log, which every run adds to. */
export const BY_PRODUCT = /^\..*\.sw[a-p]$|~$|^\.?#|^\.DS_Store$|^audit-\d{4}-\d\d-\d\d\.jsonl$/;
const UNREADABLE = 'unreadable';
const COMPILED_TEXT = /\.(d|map|lst|lss|su|hex|ihex|srec|s19|tsbuildinfo)$/;

export const isCompiled = (file: string): boolean =>
  COMPILED_TEXT.test(file) || readRange(file, 0, 1024).includes(0);

function isOutputFolder(root: string, folder: string): boolean {
  if (/^(build|twister-out(\.\d+)?)$|\.egg-info$/.test(folder)) return true;
  const has = (name: string): boolean => existsSync(join(root, folder, name));
  return has('CACHEDIR.TAG') || (has('CMakeCache.txt') && !has('CMakeLists.txt'));
}

/** None outside a repository. */
async function listedByGit(root: string, ...args: string[]): Promise<string[]> {
  if (!foldersUpward(root).some((folder) => existsSync(join(folder, '.git')))) return [];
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

async function hashOf(path: string, size: number): Promise<string> {
  const hash = createHash('sha256');
  if (size < MiB) hash.update(readFileSync(path));
  else for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('base64url').slice(0, 16);
}

/** A hash of each source file under `root`, by relative path. Follows links, each folder once. */
export async function hashSources(root: string, signal?: AbortSignal): Promise<Map<string, string>> {
  const [ignored, tracked] = await Promise.all([ignoredPaths(root), trackedInBuild(root)]);
  const hashes = new Map<string, string>();
  const visited = new Set(foldersUpward(realPath(root)));
  const visit = async (folder: string): Promise<void> => {
    await forEachPaced(listFolder(join(root, folder)), async ({ name }) => {
      signal?.throwIfAborted();
      const path = folder ? `${folder}/${name}` : name;
      if (NEVER_SOURCE.has(name) || BY_PRODUCT.test(name) || ignored.has(path)) return;
      const stats = statOf(join(root, path));
      if (stats?.isFile())
        hashes.set(path, await hashOf(join(root, path), stats.size).catch(() => UNREADABLE));
      if (!stats?.isDirectory() || isOutputFolder(root, path)) return;
      const real = realPath(join(root, path));
      if (visited.has(real)) return;
      visited.add(real);
      await visit(path).catch(() => hashes.set(path, UNREADABLE));
    });
  };
  await visit('');
  for (const path of tracked) hashes.set(path, await hashOf(join(root, path), MiB).catch(() => UNREADABLE));
  signal?.throwIfAborted();
  return hashes;
}
