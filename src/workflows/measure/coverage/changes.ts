// What has changed since git's HEAD.
import { basename, dirname, join } from 'node:path';
import { addedLines } from '../../../formats/coverage/diff';
import { repositoryOf } from '../../../jobs/building/source-files';
import { realPath } from '../../../system/paths';
import { captureOutput } from '../../../system/programs';

/** Undefined where git cannot tell. */
export type Change = ((line: number) => boolean) | undefined;

async function git(cwd: string, ...args: string[]): Promise<string | undefined> {
  const { ok, stdout } = await captureOutput('git', ['--literal-pathspecs', '--no-optional-locks', ...args], {
    cwd,
  });
  return ok ? stdout : undefined;
}

const PLAIN_DIFF = ['--no-color', '--no-ext-diff', '--no-textconv', '--no-renames', '--text'];

const pathsIn = (root: string, listing: string): string[] =>
  listing.split('\0').flatMap((path) => (path ? join(root, path) : []));

interface Repository {
  /** The files in HEAD. */
  known: Set<string>;
  edited: Set<string>;
}

async function readRepository(root: string): Promise<Repository | undefined> {
  const [known, edited] = await Promise.all([
    git(root, 'ls-tree', '-r', '-z', '--name-only', 'HEAD'),
    git(root, 'diff', ...PLAIN_DIFF, '-z', '--name-only', 'HEAD'),
  ]);
  if (known === undefined || edited === undefined) return undefined;
  return { known: new Set(pathsIn(root, known)), edited: new Set(pathsIn(root, edited)) };
}

/** Asks each repository once, and then only about the files that differ. */
export class Changes {
  private readonly repositories = new Map<string, Promise<Repository | undefined>>();

  /** Every line of a file that HEAD lacks has changed. */
  async of(path: string): Promise<Change> {
    const file = realPath(path);
    const repository = await this.repositoryAt(dirname(file));
    if (!repository) return undefined;
    if (!repository.known.has(file)) return () => true;
    if (!repository.edited.has(file)) return () => false;
    const options = [...PLAIN_DIFF, '--unified=0', '--inter-hunk-context=0'];
    const diff = await git(dirname(file), 'diff', ...options, 'HEAD', '--', basename(file));
    const lines = diff === undefined ? undefined : addedLines(diff);
    return lines && ((line) => lines.has(line));
  }

  /** The files under a folder that are new or edited, and not ignored. */
  async filesUnder(folder: string): Promise<string[]> {
    const listings = await Promise.all([
      git(folder, 'ls-files', '-z', '--others', '--exclude-standard'),
      git(folder, 'diff', ...PLAIN_DIFF, '-z', '--name-only', '--relative', '--diff-filter=d', 'HEAD'),
    ]);
    return pathsIn(folder, listings.join(''));
  }

  private repositoryAt(folder: string): Promise<Repository | undefined> | undefined {
    const root = repositoryOf(folder);
    if (root && !this.repositories.has(root)) this.repositories.set(root, readRepository(root));
    return root ? this.repositories.get(root) : undefined;
  }
}
