import { type Page, pageOf } from '../tool/budget';
import type { Asker } from '../tool/context';
import { type App, findApps } from './apps';
import { builtBoards } from './folders/folder';
import { findWorkspace } from './workspace';

const PAGE_APPS = 150;

export interface AppList extends Omit<Page<App>, 'page'> {
  apps: (App & { has_build: boolean; last_board: string | null; built_boards: string[] })[];
  message?: string;
}

export function listApps(
  { offset, workspace_path }: { offset: number; workspace_path?: string },
  asker: Asker,
): AppList {
  const workspace = findWorkspace(asker, workspace_path);
  const all = findApps(asker, workspace);
  const described = all.slice(offset, offset + PAGE_APPS).map((app) => {
    const boards = builtBoards(app.path);
    return {
      ...app,
      has_build: boards.length > 0,
      last_board: boards[0] ?? null,
      built_boards: boards.toSorted(),
    };
  });
  const { page, ...position } = pageOf(described, offset, all.length);
  const message =
    all.length === 0
      ? `No app under ${workspace.dir}/apps. create_app makes one, and build also takes the path of any app.`
      : undefined;
  return { apps: page, ...position, message };
}
