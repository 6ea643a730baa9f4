import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { clip } from '../../formats/text/text';
import { digest } from '../../system/digest';
import { Failure } from '../../system/failure';
import { listFolder } from '../../system/files';
import { foldersUpward, isInside } from '../../system/paths';
import { captureOutput } from '../../system/programs';
import { statePathForWriting } from '../../system/project';
import { readCache, writeRecord } from '../../system/records';
import type { ToolContext } from '../../tool/context';
import { mayReach } from '../../tool/user-path';
import { findApps } from '../apps';
import { findWest, westEnvironment } from '../west';
import { findWorkspace, type Workspace } from '../workspace';
import { type Board, BoardFiles } from './files';
import { boardsUnder, isKnownToWest, rootsAround } from './own-roots';

interface BoardCache {
  boards: Board[];
  /** The folders and files that the list rests on, and a digest of their times. */
  watched: string[];
  times: string;
}

const inMemory = new Map<string, BoardCache>();

/** Hardware model v1 has no qualifiers, and says so with a traceback. Some 4.x versions crash on {arch}. */
const FORMATS = ['{name}|{dir}|{qualifiers}', '{name}|{dir}'];

interface ListedBoard {
  name: string;
  dir: string;
  qualifiers: string[];
}

/** `roots` are searched besides those that west knows. */
export async function askWest(
  west: string,
  workspace: Workspace,
  { roots = [], signal }: { roots?: string[]; signal?: AbortSignal } = {},
): Promise<ListedBoard[]> {
  const rootOptions = roots.flatMap((root) => [
    `--board-root=${root}`,
    ...(socFilesOf(root).length > 0 ? [`--soc-root=${root}`] : []),
  ]);
  let complaint = '';
  for (const format of FORMATS) {
    const options = { cwd: workspace.dir, env: westEnvironment(west, workspace), signal, timeoutMs: 120_000 };
    const { ok, stdout, stderr } = await captureOutput(
      west,
      ['boards', '-f', format, ...rootOptions],
      options,
    );
    if (ok) {
      return stdout.split(/\r?\n/).flatMap((line) => {
        const [name = '', dir, qualifiers = ''] = line.split('|');
        return dir && /^[\w.@+-]+$/.test(name)
          ? { name, dir, qualifiers: qualifiers.split(',').filter(Boolean) }
          : [];
      });
    }
    // After a missing Python package, west's last line is about an error of its own.
    complaint =
      /^ModuleNotFoundError.*/m.exec(stderr)?.[0] ??
      (stderr.trim() || stdout.trim()).split('\n').at(-1) ??
      '';
  }
  throw new Failure(
    'WEST_FAILED',
    `west boards failed in ${workspace.dir}: ${clip(complaint, 300)}. doctor checks the setup.`,
  );
}

/** The folders under `dir` as far as a board's own, and the files that define SoCs. */
function walk(dir: string, boardDirs = new Set<string>()): string[] {
  if (boardDirs.has(dir) || dir.endsWith('shields')) return [dir];
  const entries = listFolder(dir).filter((entry) => entry.isDirectory() || entry.name === 'soc.yml');
  return [dir, ...entries.flatMap(({ name }) => walk(join(dir, name), boardDirs))];
}

const socFilesOf = (root: string): string[] =>
  walk(join(root, 'soc')).filter((path) => path.endsWith('soc.yml'));

/** Every folder where a board could appear, and the files that define SoCs. */
function boardHomes(workspace: Workspace, boardDirs: Set<string>): string[] {
  const found = [...boardDirs].flatMap(
    (dir) => foldersUpward(dir).find((folder) => folder.endsWith('boards')) ?? dirname(dir),
  );
  const expected = [workspace.zephyrBase, workspace.manifestDir].flatMap((root) =>
    root ? join(root, 'boards') : [],
  );
  return [...new Set([...found, ...expected])].flatMap((home) => [
    ...walk(home, boardDirs),
    ...socFilesOf(dirname(home)),
  ]);
}

/** The folders beside the user's apps whose boards west must be told of. */
function ownRoots(context: ToolContext, workspace: Workspace): string[] {
  const apps = findApps(context, workspace).map(({ path }) => path);
  return rootsAround(apps, workspace).filter(
    (root) => mayReach(context, root) && boardsUnder(root).length > 0 && !isKnownToWest(root, workspace),
  );
}

function timesOf(paths: string[]): string {
  const changeTime = (path: string): number | undefined => {
    try {
      return statSync(path, { throwIfNoEntry: false })?.ctimeMs;
    } catch {
      return undefined;
    }
  };
  return digest(paths.map(changeTime).join());
}

/** Every target that west knows, from a cache for as long as no board changes. */
export async function allBoards(context: ToolContext, workspacePath: string | undefined): Promise<Board[]> {
  const { project } = context;
  const workspace = findWorkspace(context, workspacePath);
  const west = findWest(project, workspace);
  const roots = ownRoots(context, workspace);
  const name = `${digest(workspace.dir + west + roots.join())}.json`;
  const isWhole = ({ boards, watched }: Partial<BoardCache>): boolean =>
    Array.isArray(boards) && Array.isArray(watched);
  let cache = inMemory.get(name) ?? readCache(join(project.stateDir, 'boards', name), isWhole);

  if (!cache || cache.times !== timesOf(cache.watched)) {
    const { signal } = context;
    // One broken board of the user's makes west list none, and must not hide Zephyr's.
    const listed = await askWest(west, workspace, { roots, signal }).catch((error) => {
      if (roots.length === 0 || !(error instanceof Failure)) throw error;
      return askWest(west, workspace, { signal });
    });
    const files = new BoardFiles();
    const boards = listed.flatMap(({ name: board, dir, qualifiers }) => {
      const board_root = roots.find((root) => isInside(join(root, 'boards'), dir));
      return files.targetsOf(board, dir, qualifiers).map((target) => ({ ...target, board_root }));
    });
    const ownDirs = roots.flatMap(boardsUnder).map(({ dir }) => dir);
    const boardDirs = new Set([...listed.map(({ dir }) => dir), ...ownDirs]);
    const watched = [
      ...new Set([
        ...workspace.settingsFiles,
        ...boardHomes(workspace, boardDirs),
        ...files.read,
        ...ownDirs.map((dir) => join(dir, 'board.yml')),
      ]),
    ];
    cache = { boards: boards.sort((a, b) => (a.name < b.name ? -1 : 1)), watched, times: timesOf(watched) };
    try {
      writeRecord(statePathForWriting(project, 'boards', name), cache, { durable: false });
    } catch {
      // The list is right without a cache on disk.
    }
  }
  inMemory.set(name, cache);
  return cache.boards;
}
