import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure } from './failure';
import { isFile, isFolder, writeAtomically } from './files';
import { absolutePath, foldersUpward } from './paths';

const CONFIG_NAMES = ['bringup.yaml', 'bringup.yml', 'bringup.json'];
const STATE_MARKERS = ['.bringup', '.west', '.git'];
/** Sticky, and writable by all. */
const SHARED = 0o1002;

export interface ProjectOptions {
  project?: string;
  workspace?: string;
  config?: string;
  west?: string;
}

/** Where this process works. Plain data, so that it can be handed to a job's supervisor. */
export interface Project {
  dir: string;
  stateDir: string;
  /** These three hold only what an option or the environment named. */
  workspace?: string;
  configFile?: string;
  west?: string;
  /** The HTTP server's token file and TLS key, which no caller may name as a path. */
  secrets?: string[];
}

export function locateProject(options: ProjectOptions, env = process.env): Project {
  const absolute = (path: string | undefined): string | undefined => (path ? absolutePath(path) : undefined);
  const dir = absolutePath(options.project || options.workspace || env.CLAUDE_PROJECT_DIR || '.');
  const named = {
    dir,
    workspace: absolute(options.workspace || env.ZEPHYR_WORKSPACE),
    configFile: absolute(options.config),
    west: options.west && /[\\/]/.test(options.west) ? absolutePath(options.west) : options.west,
  };
  const configFile = findConfigFile(named);
  const isRoot = (folder: string): boolean => STATE_MARKERS.some((name) => isThere(join(folder, name)));
  const home = configFile ? dirname(configFile) : (foldersUpward(dir).find(isRoot) ?? dir);
  return { ...named, stateDir: join(home, '.bringup') };
}

/** Anyone may leave a config or a workspace in a folder such as /tmp, and its commands would run as this user. */
export function isPlanted(path: string): boolean {
  const { uid = 0 } = lstatSync(path, { throwIfNoEntry: false }) ?? {};
  return uid !== 0 && uid !== process.getuid?.() && (statSync(dirname(path)).mode & SHARED) === SHARED;
}

const isThere = (path: string): boolean => existsSync(path) && !isPlanted(path);

/** In any letter case, so that a project works on Linux as it does on Windows and macOS. */
function configIn(folder: string): string | undefined {
  const exact = CONFIG_NAMES.map((name) => join(folder, name)).find(isThere);
  try {
    const name = exact
      ? undefined
      : readdirSync(folder).find(
          (each) => CONFIG_NAMES.includes(each.toLowerCase()) && isThere(join(folder, each)),
        );
    return name ? join(folder, name) : exact;
  } catch {
    // A folder above the project need not be readable.
    return undefined;
  }
}

/** Searched on each call, so a config written after start-up is found. */
export function findConfigFile(project: Pick<Project, 'dir' | 'configFile'>): string | undefined {
  return (
    project.configFile ??
    foldersUpward(project.dir).reduce<string | undefined>(
      (found, folder) => found ?? configIn(folder),
      undefined,
    )
  );
}

/** The Zephyr workspace that applies when a call names none. */
export function defaultWorkspace(project: Project): string | undefined {
  return (
    project.workspace ??
    foldersUpward(project.dir).find(
      (folder) => isFolder(join(folder, '.west')) && !isPlanted(join(folder, '.west')),
    )
  );
}

export const venvPrograms = (workspace: string): string =>
  join(workspace, '.venv', process.platform === 'win32' ? 'Scripts' : 'bin');

/** A path in the state folder, to write to: this creates the folder, which ignores itself in git. */
export function statePathForWriting(project: Project, ...names: string[]): string {
  const ignoreFile = join(project.stateDir, '.gitignore');
  if (!isFile(ignoreFile)) {
    if (!isFolder(dirname(project.stateDir))) {
      throw new Failure('PROJECT_NOT_FOUND', `${dirname(project.stateDir)} is no folder. Check --project.`);
    }
    writeAtomically(ignoreFile, '*\n');
  }
  return join(project.stateDir, ...names);
}

/** Where helper processes keep the stacks of unexpected errors. */
export const errorLog = ({ stateDir }: Pick<Project, 'stateDir'>): string => join(stateDir, 'errors.log');
