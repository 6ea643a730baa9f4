import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { filesFor, type MakefileOutline, outlineMakefile } from '../../formats/build-tools/makefile';
import { isCompiledSource } from '../../formats/build-tools/source-kinds';
import { SubMakes } from '../../formats/build-tools/sub-makes';
import { suggest } from '../../formats/text/nearest';
import { isIntermediate, type NamedFiles } from '../../jobs/building/outputs';
import { isFile, readText } from '../../system/files';
import { isInside } from '../../system/paths';
import { captureOutput } from '../../system/programs';
import type { MakeOptions } from '../make-watch';
import { type BuildSystem, invalidBuild, type ToolRunner } from './system';

const makefileIn = (dir: string): string | undefined =>
  ['GNUmakefile', 'makefile', 'Makefile'].find((name) => isFile(join(dir, name)));

function outline(dir: string): MakefileOutline | undefined {
  const name = makefileIn(dir);
  return name === undefined ? undefined : outlineMakefile(readText(join(dir, name)) ?? '');
}

/**
 * Read after the Makefile. Even under -q, make runs recipes to bring its makefiles up to date, and a
 * catch-all rule fits those as it fits any goal. With `true` as the shell, a recipe does nothing.
 */
const ONLY_ASKING = 'override SHELL := true\n.bringup-query: ;\n';

interface GoalFiles extends NamedFiles {
  /** Those for which make rebuilds. */
  watched: string[];
  hasCode: boolean;
}

/** Asks make for its rules. */
async function filesOfGoal(dir: string, goal: string | undefined, tools: ToolRunner): Promise<GoalFiles> {
  const last = join(tools.scratch, 'query.mk');
  writeFileSync(last, ONLY_ASKING);
  const { stdout } = await captureOutput(
    'make',
    ['-pq', '-f', makefileIn(dir) ?? 'Makefile', '-f', last, '.bringup-query'],
    { cwd: dir, env: { ...process.env, LC_ALL: 'C' }, signal: tools.signal },
  );
  const exists = (file: string): boolean => isFile(resolve(dir, file));
  const { made, read, makefiles, named } = filesFor(stdout, goal, exists);
  const absolute = (files: string[]): string[] => files.map((file) => resolve(dir, file));
  const all = absolute([...makefiles, ...read]).filter((file) => file !== last);
  const hasCode = named.filter(isCompiledSource).some(exists);
  return { made: absolute(made), read: all, watched: absolute([...read, ...made]), hasCode };
}

export const make: BuildSystem = {
  targets(dir) {
    const found = outline(dir);
    return found && { names: ['default', ...found.targets], isOpen: found.isOpen };
  },

  async build({ name, dir, target, clean }, tools) {
    const { targets = [], isOpen = false } = outline(dir) ?? {};
    const goal = target === 'default' ? undefined : target;
    const subMakes = new SubMakes();
    /** False if make has no rule for what is wanted. */
    const attempt = async (
      words: string[],
      wanted: string | undefined,
      watch?: MakeOptions,
    ): Promise<boolean> => {
      let isUnknown = false;
      const onLine = (line: string): void => {
        if (wanted === goal) subMakes.read(line);
        watch?.onLine(line);
        // make is content with any file that exists.
        const isPlainFile = wanted !== undefined && !targets.includes(wanted) && isFile(join(dir, wanted));
        isUnknown ||=
          line === `make: *** No rule to make target '${wanted}'.  Stop.` ||
          line === 'make: *** No targets.  Stop.' ||
          (isPlainFile && line === `make: Nothing to be done for '${wanted}'.`);
      };
      await tools
        .run(['make', ...words], { onLine, env: { ...watch?.env, MAKELEVEL: undefined } })
        .catch((error) => {
          if (!isUnknown) throw error;
          tools.forgetFindings();
        });
      return !isUnknown;
    };

    const isCleaned = clean && (isOpen || targets.includes('clean')) && (await attempt(['clean'], 'clean'));
    const watch = await tools.makeWatch.prepare(['make']);
    const flags = watch.mustRemakeAll || (clean && !isCleaned) ? ['--always-make'] : [];
    if (!(await attempt(goal ? [...flags, goal] : flags, goal, watch)))
      throw invalidBuild(`The Makefile of ${name} has no rule for "${target}". ${suggest(target, targets)}`);
    const all = [await filesOfGoal(dir, goal, tools)];
    for (const [folder, subGoal] of subMakes.idleGoals)
      if (isInside(dir, folder)) all.push(await filesOfGoal(folder, subGoal, tools));
    const made = all.flatMap((files) => files.made).filter((file) => !isIntermediate(file));
    // A sub-make's goal is known only when it had nothing to do. Its default goal stands in for finding its inputs.
    const asked = [
      dir,
      ...subMakes.idleGoals.map(([folder]) => folder).filter((folder) => isInside(dir, folder)),
    ];
    for (const folder of subMakes.entered)
      if (!asked.includes(folder)) all.push(await filesOfGoal(folder, undefined, tools));
    const alsoMade = new Set(all.flatMap((files) => files.made));
    const read = all
      .flatMap((files) => files.read)
      .filter((file) => !alsoMade.has(file) && !isIntermediate(file));
    const watched = all.flatMap((files) => files.watched);
    const ofDefault = goal === undefined ? [] : (await filesOfGoal(dir, undefined, tools)).read;
    const isPart = ofDefault.some((file) => isCompiledSource(file) && !read.includes(file));
    const hasCode = all.some((files) => files.hasCode);
    return { made, seen: tools.written(), alsoMade: [...alsoMade], read, watched, isPart, hasCode };
  },
};
