import { dirname, join } from 'node:path';
import { configSection } from '../system/config';
import { Failure } from '../system/failure';
import { isFolder, listFolder } from '../system/files';
import { isInside, realPath } from '../system/paths';
import type { Asker } from '../tool/context';
import { mayReach } from '../tool/user-path';
import { type DeclaredTarget, readDeclaration } from './config';

const PARENTS = ['modules', 'packages'];

export interface Module {
  name: string;
  path: string;
  isDeclared: boolean;
  declaredTargets: Map<string, DeclaredTarget>;
}

/** A declared module that has a mistake. It fails no other. */
export interface BrokenModule {
  name: string;
  failure: Failure;
}

function declaredModules({ project }: Asker): (Module | BrokenModule)[] {
  return configSection(project, 'modules')
    .entries()
    .map(([name, setting]) => {
      try {
        const { path, targets } = readDeclaration(name, setting);
        if (isFolder(path)) return { name, path, isDeclared: true, declaredTargets: targets };
        const error = `${path}, the folder of ${name}, does not exist. Correct ${setting.file}:${setting.get('path').line}.`;
        return { name, failure: new Failure('MODULE_NOT_FOUND', error) };
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        return { name, failure: new Failure('BUILD_CONFIG_INVALID', error.message, error.details) };
      }
    });
}

/** The project folder, or else its top, where a server was started further down. */
export function modulesHome({ project }: Asker): string {
  const hasModules = (folder: string): boolean => PARENTS.some((parent) => isFolder(join(folder, parent)));
  return [project.dir, dirname(project.stateDir)].find(hasModules) ?? project.dir;
}

/** Every declared module, and every folder that may be one. A caller's name only ever picks from these. */
export function findModules(asker: Asker): (Module | BrokenModule)[] {
  const modules = new Map(declaredModules(asker).map((module) => [module.name, module]));
  const declaredPaths = new Set([...modules.values()].map((module) => 'path' in module && module.path));
  const home = modulesHome(asker);
  for (const parent of PARENTS) {
    for (const { name: folder } of listFolder(join(home, parent))) {
      const path = join(home, parent, folder);
      if (/^(\.|node_modules$)/.test(folder) || declaredPaths.has(path) || !isFolder(path)) continue;
      if (!isInside(realPath(home), realPath(path)) || !mayReach(asker, path)) continue;
      const name = modules.has(folder) ? `${parent}/${folder}` : folder;
      modules.set(name, { name, path, isDeclared: false, declaredTargets: new Map() });
    }
  }
  return [...modules.values()];
}
