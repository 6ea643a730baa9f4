import { basename, dirname } from 'node:path';
import { readByNinja, readDepfile } from '../../jobs/building/listed-inputs';
import { belongsToTool } from '../../jobs/building/source-files';
import { walkFiles } from '../../jobs/building/walk';
import { glob } from '../../system/glob';
import type { MakeFiles } from '../make-watch';
import type { BuildSystem } from './system';

const MAKE = /\bg?make\b/;
/** make cannot be asked through a command, but its rules name at least these. */
const COMPILED = /\.(c|cc|cpp|cxx|s)$/i;

/** Any tool may stand behind a command, so the lists that it left in the folder are searched for. */
function listedUnder(dir: string): string[] {
  return walkFiles(dir, ({ name, isLink }) => isLink || belongsToTool(name)).flatMap(({ file }) => {
    if (basename(file) === 'build.ninja') return readByNinja(dirname(file));
    return file.endsWith('.d') ? readDepfile(file, dir) : [];
  });
}

/** A target that the config spells out. */
export const declared: BuildSystem = {
  targets: () => undefined,
  async build({ dir, clean, declared: target }, tools) {
    if (!target) return { made: [] };
    if (clean && target.clean) await tools.run(target.clean);
    const named = (): string[] | undefined => target.artifacts?.flatMap((pattern) => glob(dir, pattern));
    const present = async (): Promise<MakeFiles> => ({ made: named() ?? [], watched: listedUnder(dir) });
    const runsMake = target.command.some((word) => MAKE.test(word));
    const isForced = runsMake && !clean && (await tools.makeWatch.mustRemakeAll(present, COMPILED));
    await tools.run(target.command, isForced ? { env: { MAKEFLAGS: 'B' } } : {});
    const [made, read] = [named(), listedUnder(dir)];
    if (runsMake) tools.makeWatch.remember(read);
    return { made: made ?? [], seen: made ? [] : tools.written(), read };
  },
};
