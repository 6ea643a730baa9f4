// A record's gates and its app or module are those of its own project, whichever folder the call comes from.
import { dirname, relative, resolve, sep } from 'node:path';
import { phaseKey } from '../blueprint/fields';
import { blueprintFolder } from '../blueprint/files';
import type { Demand, Gates, WorkflowOrigin } from '../blueprint/gatekeeper';
import { Failure } from '../system/failure';
import { isFile } from '../system/files';
import { locateProject, type Project } from '../system/project';
import { readGates } from './gates-config';

const homeOf = (project: Project): string => dirname(blueprintFolder(project));

function setsGates(project: Project): boolean {
  try {
    return readGates(project).size > 0;
  } catch {
    // A config with a mistake may have meant to.
    return true;
  }
}

export function originOf(project: Project): WorkflowOrigin {
  const fromHome = (path: string): string => relative(homeOf(project), path).replaceAll(sep, '/');
  const { dir, configFile } = project;
  return {
    project_dir: fromHome(dir) || undefined,
    config_file: configFile && setsGates(project) ? fromHome(configFile) : undefined,
  };
}

/** The project that a record was started in. */
export function projectOfRecord(
  caller: Project,
  { project_dir = '.', config_file }: WorkflowOrigin,
): Project {
  const home = homeOf(caller);
  const config = config_file && resolve(home, config_file);
  if (config && !isFile(config))
    throw new Failure(
      'CONFIG_NOT_FOUND',
      `${config}, which has this record's gates, does not exist. Restore it, or correct config_file in the record.`,
    );
  const { workspace, configFile } = caller;
  return locateProject({ project: resolve(home, project_dir), config: config ?? configFile, workspace });
}

/** The gates of the folder that holds the record, and of where it was started. The caller's config can only add to them. */
export function gatesOf(caller: Project): Gates {
  const known = new Map<string, Map<string, Demand[]>[]>();
  const read = (origin: WorkflowOrigin): Map<string, Demand[]>[] => {
    const own = projectOfRecord(caller, origin);
    const found = [homeOf(caller), own.dir].map((dir) => ({ ...caller, dir, configFile: undefined }));
    return [...found, own, caller].map(readGates);
  };
  return (phase, origin) => {
    const key = `${origin.project_dir}\0${origin.config_file}`;
    const configs = known.get(key) ?? read(origin);
    known.set(key, configs);
    return [...new Set(configs.flatMap((gates) => gates.get(phaseKey(phase)) ?? []))];
  };
}
