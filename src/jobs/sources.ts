import { join, relative, sep } from 'node:path';
import { isObject } from '../formats/json';
import { digest } from '../system/digest';
import { readRange } from '../system/files';
import type { Project } from '../system/project';
import { readCache, writeRecord } from '../system/records';
import type { JobControl } from './control';
import { hashSources } from './source-files';
import { jobFile } from './store';

/** `sources.json`: what a job built from. */
interface Sources {
  dir: string;
  files: Record<string, string>;
}

/** Files that jobs have written among a folder's sources, kept for the folder, since a later job may leave them be. */
interface Outputs {
  paths: string[];
}

const outputsFile = (project: Project, dir: string): string =>
  join(project.stateDir, 'outputs', `${digest(dir)}.json`);

function knownOutputs(project: Project, dir: string): Set<string> {
  return new Set(readCache<Outputs>(outputsFile(project, dir), ({ paths }) => Array.isArray(paths))?.paths);
}

const isCompiled = (path: string): boolean => path.endsWith('.d') || readRange(path, 0, 1024).includes(0);

/** Records the content of `dir` as what this job builds from. For a build that writes only to a build folder. */
export async function recordSources(job: JobControl, dir: string): Promise<Map<string, string>> {
  const files = await hashSources(dir);
  writeRecord(job.file('sources.json'), { dir, files: Object.fromEntries(files) } satisfies Sources);
  return files;
}

/**
 * For a build that writes among its sources: notes, after it, which files are its own. Those are the
 * `artifacts`, what it created, and the compiled files it rewrote. A rewritten text may be an edit.
 */
export async function recordOutputs(
  job: JobControl,
  dir: string,
  before: Map<string, string>,
  artifacts: string[],
): Promise<void> {
  const outputs = knownOutputs(job.project, dir);
  const known = outputs.size;
  for (const path of artifacts) outputs.add(relative(dir, path).replaceAll(sep, '/'));
  for (const [path, hash] of await hashSources(dir)) {
    if (!before.has(path) || (before.get(path) !== hash && isCompiled(join(dir, path)))) outputs.add(path);
  }
  if (outputs.size > known)
    writeRecord(outputsFile(job.project, dir), { paths: [...outputs] } satisfies Outputs);
}

/** The source files added, edited or removed since the job read them. Undefined if it recorded none. */
export async function sourcesChangedSince(project: Project, id: string): Promise<string[] | undefined> {
  const isWhole = ({ dir, files }: Partial<Sources>): boolean => typeof dir === 'string' && isObject(files);
  const sources = readCache(jobFile(project, id, 'sources.json'), isWhole);
  if (!sources) return undefined;
  const then = new Map(Object.entries(sources.files));
  const now = await hashSources(sources.dir);
  const outputs = knownOutputs(project, sources.dir);
  return [...new Set([...then.keys(), ...now.keys()])]
    .filter((path) => then.get(path) !== now.get(path) && !outputs.has(path))
    .map((path) => join(sources.dir, path));
}
