// What a job built from, which is its evidence for a gate.
import { copyFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { digest } from '../system/digest';
import { unlessMissing } from '../system/files';
import { forEachPaced } from '../system/pace';
import { isInside, realPath } from '../system/paths';
import type { Project } from '../system/project';
import { writeRecord } from '../system/records';
import { type Hashed, hashFile, readFileRecord } from './building/hashes';
import { isListing } from './building/listings';
import { readOutputs } from './building/outputs';
import { hashSources, repositoryOf } from './building/source-files';
import type { JobControl } from './control';
import { jobFile } from './store';

export const SOURCES = 'sources.json';
/** Two lists: what is looked at before each build, and what only configuring reads. */
export const INPUTS = 'inputs.json';
export const READ_ONCE = 'read-once.json';

/** Stands in for the hash of a file that changed under the build, which may have read either content. */
export const UNSETTLED = 'unsettled';
/** Likewise, for a file in the build's folder that was no source at the start. The build is its likely writer. */
export const WRITTEN = 'written';

const INSTALLED =
  /^\/(usr|bin|lib\w*|opt|nix|Library|Applications)\/|[\\/](Program Files[^\\/]*|\.cargo|\.rustup)[\\/]/;

/** `sources.json`. Its paths count from the folder of `.bringup`; release 1 wrote `dir` as an absolute path. */
interface Sources {
  dir: string;
  manifest?: string;
  workspace?: string;
  /** A hash of each source in `dir`. */
  files: Record<string, string>;
  /** The names of the lists that the job has once it has ended. */
  lists?: string[];
  /** The jobs that built for this one. */
  parts?: string[];
  /** Of `dir`, only `files` count. The parts have recorded the folders that were built. */
  onlyFiles?: boolean;
}

/** A list of the other files that the build tools read, by their paths from `dir`. */
export interface ListedInputs {
  files: Record<string, Hashed>;
}

export interface SourceFolder {
  /** The app's, module's or tests' folder. */
  dir: string;
  workspace?: { dir: string; manifestDir?: string };
}

const homeOf = ({ stateDir }: Project): string => dirname(stateDir);

/** The folder whose files move or are copied together with the project's state. */
export function movableRoot(project: Project, { workspace }: SourceFolder): string {
  return workspace && isInside(workspace.dir, homeOf(project)) ? workspace.dir : homeOf(project);
}

export function recordSources(
  job: Pick<JobControl, 'project' | 'file'>,
  folder: SourceFolder,
  hashes: Map<string, Hashed>,
  more: Pick<Sources, 'lists' | 'parts' | 'onlyFiles'> = {},
): void {
  const portable = (path: string): string =>
    isInside(movableRoot(job.project, folder), path)
      ? relative(homeOf(job.project), path).replaceAll(sep, '/') || '.'
      : path;
  const manifest = folder.workspace?.manifestDir;
  const sources: Sources = {
    dir: portable(folder.dir),
    manifest: manifest && portable(manifest),
    workspace: folder.workspace && portable(folder.workspace.dir),
    files: Object.fromEntries([...hashes].map(([path, [hash]]) => [path, hash])),
    ...more,
  };
  // Were this lost with the power, the job would only be no evidence.
  writeRecord(job.file(SOURCES), sources, { durable: false });
}

/** For a job that uses what another has built. */
export function shareSources(builder: JobControl, user: JobControl): void {
  for (const name of [SOURCES, INPUTS, READ_ONCE])
    unlessMissing(() => copyFileSync(builder.file(name), user.file(name)));
}

/** With absolute paths. */
function readSources(project: Project, id: string): Sources | undefined {
  const sources = readFileRecord<Sources>(jobFile(project, id, SOURCES));
  if (typeof sources?.dir !== 'string') return undefined;
  const absolute = (path: string): string => resolve(homeOf(project), path);
  const [manifest, workspace] = [sources.manifest, sources.workspace].map((path) => path && absolute(path));
  return { ...sources, dir: absolute(sources.dir), manifest, workspace };
}

export const partJobsOf = (project: Project, id: string): string[] => readSources(project, id)?.parts ?? [];

/** The same for jobs that found the same content in the same folder. */
export function sourcesDigest(project: Project, id: string): string {
  const { dir, files = {}, parts = [] } = readSources(project, id) ?? {};
  const ofParts = new Set(parts.map((part) => sourcesDigest(project, part)));
  return digest(JSON.stringify([dir, Object.entries(files).sort(), [...ofParts].sort()]));
}

export const hasSources = (project: Project, id: string): boolean => readSources(project, id) !== undefined;

/** Whether the build tools of a job listed a file in `folder`. */
export function hasReadFrom(project: Project, id: string, folder: string): boolean {
  const { dir = '', lists = [] } = readSources(project, id) ?? {};
  const spellings = [folder, realPath(folder)];
  return lists
    .flatMap((name) => Object.keys(readFileRecord<ListedInputs>(jobFile(project, id, name))?.files ?? {}))
    .some((path) => !isListing(path) && spellings.some((root) => isInside(root, resolve(dir, path))));
}

export const sourceFolderOf = (project: Project, id: string): string | undefined =>
  readSources(project, id)?.dir;

export async function hashFilesIn(dir: string, paths: string[]): Promise<Map<string, Hashed>> {
  const hashes = new Map<string, Hashed>();
  for (const path of paths) hashes.set(path, await hashFile(join(dir, path)));
  return hashes;
}

async function changedInFolder(project: Project, { dir, files, onlyFiles }: Sources): Promise<string[]> {
  const then = new Map(Object.entries(files));
  const now = await (onlyFiles ? hashFilesIn(dir, [...then.keys()]) : hashSources(dir));
  const outputs = readOutputs(project, dir);
  return [...new Set([...then.keys(), ...now.keys()])]
    .filter((path) => {
      const hash = now.get(path)?.[0];
      return then.get(path) !== hash && !outputs.explains(path, hash);
    })
    .map((path) => join(dir, path));
}

/** Installed files, such as the compiler's own headers, do not count. A project may lie among those, as in /opt. */
async function changedInList(project: Project, sources: Sources, list: ListedInputs): Promise<string[]> {
  const roots = [homeOf(project), project.dir, sources.dir, sources.manifest, sources.workspace]
    .flatMap((root) => (root ? [root, repositoryOf(root) ?? root] : []))
    .flatMap((root) => [root, realPath(root)]);
  const changed: string[] = [];
  await forEachPaced(Object.entries(list.files), async ([path, known]) => {
    const [hash] = known;
    const file = resolve(sources.dir, path);
    const isOwn = !INSTALLED.test(file) || roots.some((root) => isInside(root, file));
    const counts = hash !== WRITTEN && isOwn;
    if (counts && (await hashFile(file, known))[0] !== hash) changed.push(file);
  });
  return changed;
}

/** For a job that may still run: the sources in its folder that were added, edited or removed since it began. */
export async function sourcesChangedSince(project: Project, id: string): Promise<string[] | undefined> {
  const sources = readSources(project, id);
  return sources && changedInFolder(project, sources);
}

export interface SourceCheck {
  /** The folder that the job built. */
  dir: string;
  /** The files that are not as the job read them. */
  changed: string[];
}

/** Compares all that a finished job read with what is there now. Undefined if there is no whole record of that. */
export async function checkSources(project: Project, id: string): Promise<SourceCheck | undefined> {
  const sources = readSources(project, id);
  if (!sources) return undefined;
  let changed = await changedInFolder(project, sources);
  for (const name of sources.lists ?? []) {
    const list = readFileRecord<ListedInputs>(jobFile(project, id, name));
    if (!list) return undefined;
    changed = changed.concat(await changedInList(project, sources, list));
  }
  for (const part of sources.parts ?? []) {
    const check = await checkSources(project, part);
    if (!check) return undefined;
    changed = changed.concat(check.changed);
  }
  return { dir: sources.dir, changed: [...new Set(changed)] };
}
