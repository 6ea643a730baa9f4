import { pageOf } from '../tool/page';
import { findApps } from './apps';
import { builtFolders } from './build/folder';
import { type Asker, findWorkspace } from './workspace';

const PAGE_APPS = 150;

export function listApps(
  { offset, workspace_path }: { offset: number; workspace_path?: string },
  asker: Asker,
): object {
  const workspace = findWorkspace(asker, workspace_path);
  const all = findApps(asker, workspace);
  const described = all.slice(offset, offset + PAGE_APPS).map((app) => {
    const boards = builtFolders(app.path).map(({ board }) => board);
    return {
      ...app,
      has_build: boards.length > 0,
      last_board: boards[0] ?? null,
      built_boards: [...new Set(boards)].sort(),
    };
  });
  const { page, ...position } = pageOf(described, offset, all.length);
  const message =
    all.length === 0
      ? `No app under ${workspace.dir}/apps. build also takes the path of any app.`
      : undefined;
  return { apps: page, ...position, message };
}
