import { join, relative, sep } from 'node:path';
import { isObject } from '../formats/json';
import { digest } from '../system/digest';
import type { Project } from '../system/project';
import { readCache, writeRecord } from '../system/records';
import type { JobControl } from './control';
import { hashSources, isCompiled, looksHandWritten } from './source-files';
import { jobFile } from './store';

/** `sources.json`: what a job built from. */
interface Sources {
  dir: string;
  files: Record<string, string>;
}

/**
 * Files that jobs have written among a folder's sources, kept for the folder, since a later job may
 * leave them be. One that a person could have saved during the build is an output only with this hash.
 */
interface Outputs {
  files: Record<string, string>;
}

const ANY_CONTENT = '*';

const outputsFile = (project: Project, dir: string): string =>
  join(project.stateDir, 'outputs', `${digest(dir)}.json`);

function knownOutputs(project: Project, dir: string): Map<string, string> {
  const outputs = readCache<Outputs>(outputsFile(project, dir), ({ files }) => isObject(files));
  return new Map(Object.entries(outputs?.files ?? {}));
}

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
  const named = new Set(artifacts.map((path) => relative(dir, path).replaceAll(sep, '/')));
  for (const [path, hash] of await hashSources(dir)) {
    const isRewritten = before.get(path) !== hash && (outputs.has(path) || isCompiled(join(dir, path)));
    if (named.has(path) || !before.has(path) || isRewritten)
      outputs.set(path, looksHandWritten(path) ? hash : ANY_CONTENT);
    else if (![ANY_CONTENT, hash].includes(outputs.get(path) ?? '')) outputs.delete(path);
  }
  writeRecord(outputsFile(job.project, dir), { files: Object.fromEntries(outputs) } satisfies Outputs);
}

/** The source files added, edited or removed since the job read them. Undefined if it recorded none. */
export async function sourcesChangedSince(project: Project, id: string): Promise<string[] | undefined> {
  const isWhole = ({ dir, files }: Partial<Sources>): boolean => typeof dir === 'string' && isObject(files);
  const sources = readCache(jobFile(project, id, 'sources.json'), isWhole);
  if (!sources) return undefined;
  const then = new Map(Object.entries(sources.files));
  const now = await hashSources(sources.dir);
  const outputs = knownOutputs(project, sources.dir);
  const isOutput = (path: string): boolean =>
    outputs.has(path) && (!now.has(path) || [ANY_CONTENT, now.get(path)].includes(outputs.get(path)));
  return [...new Set([...then.keys(), ...now.keys()])]
    .filter((path) => then.get(path) !== now.get(path) && !isOutput(path))
    .map((path) => join(sources.dir, path));
}
