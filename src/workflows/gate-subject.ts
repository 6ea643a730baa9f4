// Which folders' jobs count for a cycle or run.
import { dirname } from 'node:path';
import type { Demand, Subject } from '../blueprint/gatekeeper';
import { repositoryOf } from '../jobs/building/source-files';
import type { Job } from '../jobs/job';
import { hasReadFrom } from '../jobs/sources';
import { findModules } from '../modules/find';
import { Failure } from '../system/failure';
import { isFolder } from '../system/files';
import { isInside, realPath } from '../system/paths';
import { defaultWorkspace, type Project } from '../system/project';
import { type Asker, localCaller } from '../tool/context';
import { resolveApp } from '../zephyr/apps';
import { findWorkspace, type Workspace } from '../zephyr/workspace';
import { projectOfRecord } from './gate-origin';
import { findBuildables } from './module-request';

/** Says why a job that built in `dir` is beside the point, if it is. */
type SubjectTest = (job: Job, dir: string, demand: Demand) => string | undefined;

export interface Scope {
  /** Of the app or module, if the record names one. */
  folder?: string;
  misfit: SubjectTest;
}

const holds = (folder: string | undefined, path: string): boolean =>
  folder !== undefined && isInside(realPath(folder), realPath(path));

function workspaceOf(asker: Asker): Workspace {
  const dir = defaultWorkspace(asker.project);
  return dir && isFolder(dir) ? findWorkspace(asker) : { dir: asker.project.dir, settingsFiles: [] };
}

/** Zephyr's own samples and tests may lie inside a project, and still are not its work. */
const isZephyrs = ({ project }: Asker, { zephyrBase }: Workspace, dir: string): boolean =>
  holds(zephyrBase, dir) && !holds(zephyrBase, project.dir);

function ofProject(asker: Asker, workspace: Workspace): SubjectTest {
  const { project } = asker;
  const roots = [project.dir, dirname(project.stateDir), workspace.manifestDir];
  return (_job, dir) => {
    const isWithin = roots.some((root) => root && (isInside(root, dir) || holds(root, dir)));
    const isDeclared = (): boolean =>
      findModules(asker).some((module) => 'path' in module && module.path === dir);
    if ((isWithin && !isZephyrs(asker, workspace, dir)) || isDeclared()) return undefined;
    return `is of ${dir}, which is no part of this project (blueprint_start can name an app elsewhere)`;
  };
}

function folderOf(asker: Asker, workspace: Workspace, { app, module_name }: Subject): string {
  if (app !== undefined) return resolveApp(asker, workspace, app).path;
  const module = findBuildables(asker).find(({ name }) => name === module_name);
  if (!module)
    throw new Failure('MODULE_NOT_FOUND', `there is no module "${module_name}", which this record names`);
  if ('failure' in module) throw module.failure;
  return module.path;
}

function scopeIn(project: Project, subject: Subject): Scope {
  const asker = { project, caller: localCaller() };
  const workspace = workspaceOf(asker);
  const name = subject.app ?? subject.module_name;
  if (name === undefined) return { misfit: ofProject(asker, workspace) };

  const own = folderOf(asker, workspace, subject);
  const homeOf = (dir: string): string | undefined =>
    [repositoryOf(realPath(dir)), holds(workspace.manifestDir, dir) ? workspace.manifestDir : undefined]
      .flatMap((home) => (home ? realPath(home) : []))
      .sort((a, b) => b.length - a.length)[0];
  const misfit: SubjectTest = ({ id, kind }, dir, demand) => {
    // A scenario may run a test program that is built from the subject's sources.
    if (kind === 'run' && demand === 'tests')
      return holds(own, dir) || hasReadFrom(project, id, own)
        ? undefined
        : `ran the scenarios of ${dir}, which is built from no file of ${name}`;
    if (kind !== 'tests') return realPath(dir) === realPath(own) ? undefined : `is of ${dir}, not of ${name}`;
    const sharesRepository = homeOf(own) !== undefined && homeOf(dir) === homeOf(own);
    if (holds(own, dir) || (sharesRepository && !isZephyrs(asker, workspace, dir))) return undefined;
    return `tested ${dir}, which is outside the folder and the repository of ${name}`;
  };
  return { folder: own, misfit };
}

/** Throws if the subject cannot be found. */
export function scopeOf(caller: Project, subject: Subject): Scope {
  try {
    return scopeIn(projectOfRecord(caller, subject), subject);
  } catch (error) {
    if (subject.project_dir !== undefined) throw error;
    // Earlier releases did not store where a record was started.
    return scopeIn(caller, subject);
  }
}
