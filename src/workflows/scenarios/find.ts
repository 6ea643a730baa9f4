// Where scenario files are: in the `scenarios/` folder of an app or module.
import { basename, dirname, join, relative, sep } from 'node:path';
import { suggest } from '../../formats/text/nearest';
import { clip } from '../../formats/text/text';
import { findModules } from '../../modules/find';
import { Failure } from '../../system/failure';
import { isFile, listFolder } from '../../system/files';
import { foldersUpward, isInside, realPath } from '../../system/paths';
import type { Asker } from '../../tool/context';
import { resolveUserPath } from '../../tool/user-path';
import { callsZephyr, resolveApp } from '../../zephyr/apps';
import { findWorkspace } from '../../zephyr/workspace';
import { findBuildables } from '../module-request';

const FOLDER = 'scenarios';
const ENDING = /\.ya?ml$/i;
const NOT_SEARCHED = /^(\.|build$|twister-out|node_modules$)/;

/** The arguments that say what to run. */
export type Source = { app: string } | { module_name: string };

function sourceAt(asker: Asker, dir: string): Source | undefined {
  const module = findModules(asker).find((each) => 'path' in each && realPath(each.path) === realPath(dir));
  return module ? { module_name: module.name } : callsZephyr(dir) ? { app: dir } : undefined;
}

const scenarioFolderOf = (path: string): string | undefined =>
  foldersUpward(path).find((folder) => basename(folder) === FOLDER);

/** The app or module whose `scenarios/` holds this file or folder. */
export function ownerOf(asker: Asker, path: string): Source | undefined {
  const folder = scenarioFolderOf(path);
  return folder === undefined ? undefined : sourceAt(asker, dirname(folder));
}

/** Such as `low-battery`, or `power/low-battery` in a folder of its own. */
export const scenarioName = (file: string): string =>
  relative(scenarioFolderOf(file) ?? dirname(file), file)
    .replaceAll(sep, '/')
    .replace(ENDING, '');

function filesIn(dir: string): string[] {
  return listFolder(dir).flatMap((entry) => {
    const path = join(dir, entry.name);
    if (entry.name.startsWith('.')) return [];
    return entry.isDirectory() ? filesIn(path) : ENDING.test(entry.name) ? [path] : [];
  });
}

/** Zephyr's own tree is large, and has none. */
export function scenarioFilesUnder(asker: Asker, root: string): string[] {
  const search = (dir: string): string[] =>
    listFolder(dir).flatMap((entry) => {
      const path = join(dir, entry.name);
      if (entry.name === FOLDER && sourceAt(asker, dir)) return filesIn(path);
      const isSearched = entry.isDirectory() && !NOT_SEARCHED.test(entry.name);
      return isSearched && !isFile(join(path, 'Kconfig.zephyr')) ? search(path) : [];
    });
  const isAmongScenarios = ownerOf(asker, root) && !callsZephyr(root);
  return (isAmongScenarios ? filesIn(root) : search(root)).sort();
}

export interface ScenarioWish {
  scenario: string;
  app?: string;
  module_name?: string;
  workspace_path?: string;
}

function foldersToSearch(asker: Asker, { app, module_name, workspace_path }: ScenarioWish): string[] {
  if (app !== undefined) return [resolveApp(asker, findWorkspace(asker, workspace_path), app).path];
  const named = findBuildables(asker).filter(({ name }) => name === (module_name ?? name));
  return named.flatMap((each) => ('path' in each ? each.path : []));
}

/** By its path, or by its name. */
export function findScenarioFile(asker: Asker, wish: ScenarioWish): string {
  const { scenario } = wish;
  const path = resolveUserPath(asker, scenario);
  if (isFile(path)) return path;
  const files = foldersToSearch(asker, wish).flatMap((dir) => filesIn(join(dir, FOLDER)));
  const named = files.filter((file) => scenarioName(file) === scenario.replace(ENDING, ''));
  // In an app's own folder, a name means that app's scenario.
  const near = named.filter((file) => isInside(join(asker.project.dir, FOLDER), file));
  const [file, another] = near.length > 0 ? near : named;
  if (file && !another) return file;
  const advice = file
    ? `names both ${file} and ${another}. Pass its path, or app or module_name too.`
    : `is no file, and no name in a ${FOLDER}/ folder. ${suggest(scenario, files.map(scenarioName))}`;
  throw new Failure('INVALID_ARGUMENTS', `The scenario "${clip(scenario, 200)}" ${advice}`.trim());
}
