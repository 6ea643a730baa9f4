// Finds the outputs of a build that does not name them, by what it writes.
import { join } from 'node:path';
import { isBinary, isIntermediate, looksMade, looksWrittenByHand } from '../jobs/building/outputs';
import { belongsToTool } from '../jobs/building/source-files';
import { statFile, type WalkedEntry, walkFiles } from '../jobs/building/walk';
import { digest } from '../system/digest';
import { isFile, readOrEmpty } from '../system/files';
import type { Project } from '../system/project';
import { readCache, writeRecord } from '../system/records';
import type { BuildPlan } from './systems/system';

const TOOL_FILES =
  /^(\..*|CMakeFiles|CMakeCache\.txt|cmake_install\.cmake|CTestTestfile\.cmake|compile_commands\.json|Makefile|.*\.ninja|package-lock\.json|Cargo\.lock|.*\.egg-info)$/;
const BUILD_FILES = ['GNUmakefile', 'makefile', 'Makefile', 'CMakeLists.txt', 'package.json'];

const isNoOutput = ({ name, isLink, isFolder }: WalkedEntry): boolean =>
  isLink || belongsToTool(name) || TOOL_FILES.test(name) || (!isFolder && isIntermediate(name));

const changeTimes = (dir: string): Map<string, number | undefined> =>
  new Map(walkFiles(dir, isNoOutput).map(({ path, file }) => [path, statFile(file)?.ctimeMs]));

interface Memory {
  /** A digest of the build's definition. Under another, the old outputs may be leftovers. */
  definition: string;
  paths: string[];
}

/** Remembers each target's outputs, since a later build may have no need to write them again. */
export class OutputWatch {
  private readonly before: Map<string, number | undefined>;

  /** `isSource` takes a path from the module's folder. */
  constructor(
    private readonly project: Project,
    private readonly plan: BuildPlan,
    private readonly isSource: (path: string) => boolean,
  ) {
    this.before = changeTimes(plan.dir);
  }

  written(): string[] {
    const { dir, target, declared } = this.plan;
    const memory = join(this.project.stateDir, 'artifacts', `${digest(`${dir}\0${target}`)}.json`);
    const definition = digest(
      JSON.stringify([declared?.command, BUILD_FILES.map((name) => readOrEmpty(join(dir, name)))]),
    );
    const earlier = readCache<Memory>(memory, ({ paths }) => Array.isArray(paths));
    const paths = new Set(earlier?.definition === definition ? earlier.paths.filter(isFile) : []);
    for (const [path, time] of changeTimes(dir)) {
      // A person may have saved a source while the build ran.
      if (this.before.get(path) === time || looksWrittenByHand(dir, path)) continue;
      if (!this.isSource(path) || looksMade(dir, path) || isBinary(join(dir, path)))
        paths.add(join(dir, path));
    }
    writeRecord(memory, { definition, paths: [...paths] } satisfies Memory, { durable: false });
    return [...paths];
  }
}
