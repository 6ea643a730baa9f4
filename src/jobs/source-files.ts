import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, readRange, statOf } from '../system/files';
import { MiB } from '../system/limits';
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

const UNREADABLE = 'unreadable';
const COMPILED_TEXT = /\.(d|map|lst|lss|su|hex|ihex|srec|s19|tsbuildinfo)$/;
const HAND_WRITTEN =
  /\.([ch](pp|xx|c|h)?|s|asm|inc|ino|lds?|rs|py|go|[cm]?[jt]sx?|sh|mk|cmake|conf|overlay|dtsi?|json|toml|ya?ml|lock)$|(makefile|cmakelists\.txt|dockerfile|kconfig)$/i;

export const isCompiled = (file: string): boolean =>
  COMPILED_TEXT.test(file) || readRange(file, 0, 1024).includes(0);
export const looksHandWritten = (file: string): boolean => HAND_WRITTEN.test(file);

function isBuildFolder(root: string, folder: string): boolean {
  if (/^(build|twister-out(\.\d+)?)$|\.egg-info$/.test(folder)) return true;
  const has = (name: string): boolean => existsSync(join(root, folder, name));
  return has('CACHEDIR.TAG') || (has('CMakeCache.txt') && !has('CMakeLists.txt'));
}

/** The paths that git ignores; none outside a repository, or where the root itself is ignored. */
async function ignoredPaths(root: string): Promise<Set<string>> {
  if (!foldersUpward(root).some((folder) => existsSync(join(folder, '.git')))) return new Set();
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const { stdout } = await captureOutput('git', args, { cwd: root });
  const paths = stdout.split('\0').map((path) => path.replace(/\/$/, ''));
  return new Set(paths.includes('.') ? [] : paths);
}

async function hashOf(path: string, size: number): Promise<string> {
  const hash = createHash('sha256');
  if (size < MiB) hash.update(readFileSync(path));
  else for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('base64url').slice(0, 16);
}

/** A hash of each source file under `root`, by relative path. Follows links, each folder once. */
export async function hashSources(root: string): Promise<Map<string, string>> {
  const ignored = await ignoredPaths(root);
  const hashes = new Map<string, string>();
  const visited = new Set(foldersUpward(realPath(root)));
  const visit = async (folder: string): Promise<void> => {
    for (const { name } of listFolder(join(root, folder))) {
      const path = folder ? `${folder}/${name}` : name;
      const stats = NEVER_SOURCE.has(name) || ignored.has(path) ? undefined : statOf(join(root, path));
      if (stats?.isFile())
        hashes.set(path, await hashOf(join(root, path), stats.size).catch(() => UNREADABLE));
      if (!stats?.isDirectory() || isBuildFolder(root, path)) continue;
      const real = realPath(join(root, path));
      if (visited.has(real)) continue;
      visited.add(real);
      await visit(path).catch(() => hashes.set(path, UNREADABLE));
    }
  };
  await visit('');
  return hashes;
}
