// Finds the outputs of a build that does not name them, by what it writes.
import { lstatSync } from 'node:fs';
import { join, relative } from 'node:path';
import { BY_PRODUCT, isCompiled, NEVER_SOURCE } from '../jobs/source-files';
import { digest } from '../system/digest';
import { isFile, listFolder, readOrEmpty } from '../system/files';
import type { Project } from '../system/project';
import { readCache, writeRecord } from '../system/records';
import type { BuildPlan } from './systems/system';

const INTERMEDIATE = /\.(o|obj|lo|d|dep|su|lst|gch|gcno|pyc|stamp|tsbuildinfo)$/;
const TOOL_FILES =
  /^(\..*|CMakeFiles|CMakeCache\.txt|cmake_install\.cmake|CTestTestfile\.cmake|compile_commands\.json|Makefile|.*\.ninja|package-lock\.json|Cargo\.lock|.*\.egg-info)$/;
const BUILD_FILES = ['GNUmakefile', 'makefile', 'Makefile', 'CMakeLists.txt', 'package.json'];
const OUTPUT_FOLDER = /^(build|dist|out)[\\/]/;

export const isIntermediate = (file: string): boolean => INTERMEDIATE.test(file);

function collectStamps(folder: string, stamps: Map<string, string>): Map<string, string> {
  try {
    for (const entry of listFolder(folder)) {
      const path = join(folder, entry.name);
      if (NEVER_SOURCE.has(entry.name) || TOOL_FILES.test(entry.name) || BY_PRODUCT.test(entry.name))
        continue;
      if (entry.isDirectory()) collectStamps(path, stamps);
      else if (entry.isFile() && !isIntermediate(path)) stamps.set(path, String(lstatSync(path).ctimeMs));
    }
  } catch {
    // A folder that cannot be read holds no output worth naming.
  }
  return stamps;
}

/** Where something is remembered from one build of a target to the next. */
export const memoryFile = (project: Project, kind: string, { dir, target }: BuildPlan): string =>
  join(project.stateDir, kind, `${digest(`${dir}\0${target}`)}.json`);

interface Memory {
  /** A digest of the build's definition. Under another, the old outputs may be leftovers. */
  definition: string;
  paths: string[];
}

/** Remembers each target's outputs, since a later build may have no need to write them again. */
export class OutputWatch {
  private readonly before: Map<string, string>;
  private readonly memory: string;

  constructor(
    project: Project,
    private readonly plan: BuildPlan,
    private readonly sourceFiles: Set<string>,
  ) {
    this.before = collectStamps(plan.dir, new Map());
    this.memory = memoryFile(project, 'artifacts', plan);
  }

  written(): string[] {
    const { dir, declared } = this.plan;
    const definition = digest(
      JSON.stringify([declared?.command, BUILD_FILES.map((name) => readOrEmpty(join(dir, name)))]),
    );
    const earlier = readCache<Memory>(this.memory, ({ paths }) => Array.isArray(paths));
    const paths = new Set(earlier?.definition === definition ? earlier.paths.filter(isFile) : []);
    for (const [file, stamp] of collectStamps(dir, new Map())) {
      if (this.before.get(file) === stamp) continue;
      // A source text may have been edited while the build ran.
      if (!this.sourceFiles.has(file) || OUTPUT_FOLDER.test(relative(dir, file)) || isCompiled(file))
        paths.add(file);
    }
    writeRecord(this.memory, { definition, paths: [...paths] } satisfies Memory, { durable: false });
    return [...paths];
  }
}
