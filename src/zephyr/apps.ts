import { basename, dirname, join, relative, sep } from 'node:path';
import { suggest } from '../formats/text/nearest';
import { Failure } from '../system/failure';
import { isFile, isFolder, listFolder, readOrEmpty } from '../system/files';
import { foldersUpward, leadsBackUp, realPath } from '../system/paths';
import { defaultWorkspace } from '../system/project';
import type { Asker } from '../tool/context';
import { mayReach, resolveUserPath } from '../tool/user-path';
import type { Workspace } from './workspace';

export interface App {
  name: string;
  path: string;
}

const MAX_DEPTH = 6;

const hasCMakeLists = (dir: string): boolean => isFile(join(dir, 'CMakeLists.txt'));
export const callsZephyr = (dir: string): boolean =>
  /^\s*find_package\s*\(\s*Zephyr\b/im.test(readOrEmpty(join(dir, 'CMakeLists.txt')));
const nameFrom = (root: string, path: string): string =>
  relative(root, path).replaceAll(sep, '/') || basename(path);

/** Inside an app, a CMakeLists.txt is usually a part of it, so only one that calls for Zephyr counts. */
function appsUnder(dir: string, insideApp = false, depth = 0): string[] {
  if (depth === MAX_DEPTH) return [];
  return listFolder(dir).flatMap((entry) => {
    const path = join(dir, entry.name);
    if (entry.isFile() || /^(\.|node_modules$|twister-out)/.test(entry.name) || !isFolder(path)) return [];
    if ((insideApp && entry.name === 'build') || isFile(join(path, 'CMakeCache.txt'))) return [];
    if (entry.isSymbolicLink() && leadsBackUp(path)) return [];
    const isApp = insideApp ? callsZephyr(path) : hasCMakeLists(path);
    return [...(isApp ? [path] : []), ...appsUnder(path, insideApp || isApp, depth + 1)];
  });
}

/** The folders that hold `apps/`, or are an app or hold `app/` themselves. */
function appHomes({ project }: Asker, { dir, manifestDir, zephyrBase }: Workspace): string[] {
  // A project's freestanding apps go with its own workspace, not with any that a call or variable names.
  const around = foldersUpward(project.dir).find((folder) => isFolder(join(folder, '.west'))) ?? dir;
  const isOwn = around === dir && defaultWorkspace(project) === dir;
  return [
    ...new Set([dir, manifestDir ?? dir, ...(isOwn ? [project.dir, dirname(project.stateDir)] : [])]),
  ].filter((home) => home !== zephyrBase);
}

export function findApps(asker: Asker, workspace: Workspace): App[] {
  const apps = new Map<string, App>();
  const names = new Set<string>();
  const add = (name: string, path: string): void => {
    const real = realPath(path);
    if (apps.has(real) || !mayReach(asker, path)) return;
    apps.set(real, { name: names.has(name) ? nameFrom(workspace.dir, path) : name, path });
    names.add(name);
  };
  const homes = appHomes(asker, workspace);
  for (const folder of homes.map((home) => join(home, 'apps'))) {
    for (const path of appsUnder(folder)) add(nameFrom(folder, path), path);
  }
  for (const home of homes) {
    const isManifest = home === workspace.manifestDir;
    // A module has a CMakeLists.txt too, but is no app.
    const isPlainRepository = isManifest && !isFile(join(home, 'zephyr/module.yml'));
    if (isPlainRepository ? hasCMakeLists(home) : callsZephyr(home)) add(basename(home), home);
    const app = join(home, 'app');
    if (isManifest ? hasCMakeLists(app) : callsZephyr(app)) add('app', app);
  }
  return [...apps.values()];
}

/** Finds an app by its listed name, by the last part of that, or by a path. */
export function resolveApp(asker: Asker, workspace: Workspace, wanted: string): App {
  const apps = findApps(asker, workspace);
  const named = apps.find(({ name }) => name === wanted);
  if (named) return named;

  const paths = [
    ...new Set([asker.project.dir, workspace.dir].map((base) => resolveUserPath(asker, wanted, base))),
  ];
  const path = paths.find(hasCMakeLists);
  if (path)
    return apps.find((app) => realPath(app.path) === realPath(path)) ?? { name: basename(path), path };

  const alike = apps.filter((app) => basename(app.path) === wanted);
  if (alike[0] && alike.length === 1) return alike[0];
  const looked = [...appHomes(asker, workspace).map((home) => join(home, 'apps')), ...paths].join(', ');
  const advice = suggest(
    wanted,
    (alike.length > 1 ? alike : apps).map(({ name }) => name),
  );
  throw new Failure(
    'APP_NOT_FOUND',
    `No app "${wanted}". ${advice} Looked for a CMakeLists.txt in ${looked}. create_app makes a new one.`,
  );
}
