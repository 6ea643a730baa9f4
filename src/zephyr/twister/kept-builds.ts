import { rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isObject } from '../../formats/json/value';
import { BuildInputs } from '../../jobs/building/inputs';
import type { JobControl } from '../../jobs/control';
import { readCMakeCache } from '../../system/cmake-cache';
import { digest } from '../../system/digest';
import { isFile, isFolder, listFolder, readOrEmpty } from '../../system/files';
import { foldersUpward, isInside, realPath } from '../../system/paths';
import { readCache, writeRecord } from '../../system/records';
import { withSharedCcache } from '../builds/ccache';
import { configurationDigest, inputsDigest, outputsDigest, requestDigest } from '../builds/digests';
import {
  compiledFiles,
  hasChangedIncbin,
  hasChangedSettings,
  hasHidingHeader,
  isAmong,
  readByKconfig,
  readFilesOf,
  recentFiles,
} from '../builds/read-files';
import { isSource } from '../builds/settings';
import { dropOldAppVersions } from '../builds/surroundings';
import { hasToolchainChanged, identifyToolchain } from '../builds/toolchain';
import { treeInputs } from '../builds/tree';
import { filesUnder } from '../folders/app-files';
import { isBuildFolder } from '../folders/folder';
import type { Toolchain } from '../folders/stamp';
import { westEnvironment } from '../west';
import type { TestRequest } from './request';
import { scenarioOf } from './scenarios';

/** What a run leaves beside its files: logs, which twister would add to, and a native board's flash and EEPROM. */
const LEFT_BY_A_RUN = /\.(log|bin|xml|json|csv)$/;
const TEST_DECLARATION = /\b(ZTEST\w*|ztest_\w*(suite|unit_test)\w*)\s*\([^)]*/g;

interface Memory {
  request: string;
  started_ms: number;
  /** A digest of how each build folder was configured. */
  builds: Record<string, string>;
  /** Release 1 stored neither of these. */
  toolchain?: Toolchain;
  looked_up?: string[];
}

/** Searched for, since each version of twister nests them differently. */
export function buildFoldersUnder(dir: string): string[] {
  // A scenario that was filtered out may have a log, and no cache.
  if (isBuildFolder(dir) || isFile(join(dir, 'build.log'))) return [dir];
  return listFolder(dir).flatMap((entry) =>
    entry.isDirectory() ? buildFoldersUnder(join(dir, entry.name)) : [],
  );
}

/** Twister searches the text for these, so one in code that is not compiled counts too. */
function declaredTests(dir: string, files: string[]): string[] {
  const shared = isFolder(join(dir, 'src')) ? [] : filesUnder(join(dir, '../src'));
  const sources = [...files, ...shared].filter(isSource);
  return sources.flatMap((file) => readOrEmpty(file).match(TEST_DECLARATION) ?? []);
}

function removeLeftovers(dir: string): void {
  for (const entry of listFolder(dir))
    if (entry.isFile() && LEFT_BY_A_RUN.test(entry.name) && entry.name !== 'compile_commands.json')
      rmSync(join(dir, entry.name));
}

/** Tests inside an app test that app, so an edit to it outdates them as evidence. */
function testedFolder({ path, workspace }: TestRequest): string {
  const above = foldersUpward(dirname(path)).filter((folder) => !isInside(folder, workspace.dir));
  return (
    above.find((folder) => isFile(join(folder, 'prj.conf')) && isFile(join(folder, 'CMakeLists.txt'))) ?? path
  );
}

/** The start of the paths of what one run notes for the next. */
export const memoryOf = ({ outDir }: TestRequest): string => `${outDir}-`;

export const inputsOfTests = (job: JobControl, request: TestRequest): Promise<BuildInputs> =>
  BuildInputs.take(job, {
    dir: testedFolder(request),
    workspace: request.workspace,
    memory: memoryOf(request),
  });

/** Keeps a scenario's build for the next run, by the rules under which an app's folder is reused. */
export class KeptBuilds {
  /** The build folders that may be kept. */
  readonly fresh: string[];
  /** Of what configures the scenarios, also those that were not built, and of the cases that their sources name. */
  readonly scenariosDigest: string;
  /** Whether objects may be wrong though ninja and ccache take them for fresh. */
  private distrustsObjects: boolean;
  private readonly memoryFile: string;
  private readonly memory: Memory | undefined;
  private readonly asked: string;
  /** By folder, as they are before the run. */
  private readonly apps: Map<string, { files: string[]; digest: string }>;

  constructor(
    private readonly request: TestRequest,
    private readonly inputs: BuildInputs,
  ) {
    const { workspace, west, options, outDir, scenarios, pristine } = request;
    this.memoryFile = `${memoryOf(request)}builds.json`;
    this.asked = requestDigest([workspace.dir, west, options.words]);
    this.apps = new Map(
      [...new Set(scenarios.map(({ dir }) => dir))].map((dir) => {
        const files = filesUnder(dir);
        return [realPath(dir), { files, digest: configurationDigest(workspace, files, true) }];
      }),
    );
    const apps = [...this.apps].map(([dir, app]) => [dir, app.digest, declaredTests(dir, app.files)]);
    this.scenariosDigest = digest(JSON.stringify([this.asked, apps]));
    const memory = readCache<Memory>(this.memoryFile, ({ builds }) => isObject(builds));
    this.memory = memory;
    this.distrustsObjects = hasToolchainChanged(memory?.toolchain ?? {});
    const isKnown = inputs.isTracked && memory?.toolchain && !this.distrustsObjects;
    const mayKeep = !pristine && isKnown && memory.request === this.asked;
    this.fresh = mayKeep ? buildFoldersUnder(outDir).filter((dir) => this.isFresh(dir, memory)) : [];
  }

  get environment(): NodeJS.ProcessEnv {
    const { west, workspace, board, outDir } = this.request;
    return withSharedCcache(westEnvironment(west, workspace, board), outDir, this.distrustsObjects);
  }

  /** Leaves only the fresh builds, and no report, which could pass for the new one. */
  prepare(): void {
    const { outDir } = this.request;
    // A run that is cut short leaves no memory, so that the next one starts from scratch.
    rmSync(this.memoryFile, { force: true });
    for (const dir of this.fresh.length > 0 ? buildFoldersUnder(outDir) : [outDir])
      if (!this.fresh.includes(dir)) rmSync(dir, { recursive: true, force: true });
    for (const dir of [outDir, ...this.fresh]) removeLeftovers(dir);
    for (const dir of this.fresh) dropOldAppVersions(dir);
  }

  /** In place of `remember`, after a run that has configured nothing. Gives what was compiled. */
  rememberAsBefore(): string[] {
    writeRecord(this.memoryFile, { ...this.memory, started_ms: this.inputs.startedMs }, { durable: false });
    return this.fresh.flatMap(compiledFiles);
  }

  /** To be called after the run. Gives all that the builds read. */
  async remember(): Promise<string[]> {
    const folders = buildFoldersUnder(this.request.outDir);
    const { startedMs } = this.inputs;
    // A scenario that was filtered out after configuring has compiled nothing. Were it kept, twister would run it.
    const built = folders.filter((dir) => compiledFiles(dir).length > 0);
    const builds = Object.fromEntries(built.map((dir) => [dir, this.digestOf(dir)]));
    const read = folders.map((dir) => readFilesOf(this.appOf(dir), dir));
    const filteredBy = folders.filter((dir) => !built.includes(dir)).flatMap(readByKconfig);
    const toolchain: Toolchain = {};
    for (const dir of built) Object.assign(toolchain, await identifyToolchain(dir, startedMs));
    const looked_up = [...new Set(read.flatMap(({ lookedUp }) => lookedUp))];
    const memory: Memory = { request: this.asked, started_ms: startedMs, builds, toolchain, looked_up };
    writeRecord(this.memoryFile, memory, { durable: false });
    return [...read.flatMap(({ all }) => all), ...filteredBy, ...treeInputs([...this.apps.keys()], folders)];
  }

  /** Without a cache, the folder's name still tells the scenario. */
  private appOf(dir: string): string {
    const cache = readCMakeCache(dir);
    const named = scenarioOf({ name: basename(dir) }, this.request.scenarios)?.dir;
    return realPath(cache.get('APP_DIR') ?? cache.get('APPLICATION_SOURCE_DIR') ?? named ?? dir);
  }

  private digestOf(dir: string): string {
    const app = this.appOf(dir);
    return inputsDigest(app, dir, this.apps.get(app)?.digest ?? '') + outputsDigest(dir);
  }

  private isFresh(dir: string, { builds, started_ms, looked_up = [] }: Memory): boolean {
    const app = this.appOf(dir);
    const files = this.apps.get(app)?.files;
    if (!files || !builds[dir]) return false;
    const { changed } = this.inputs;
    const isHidden =
      hasHidingHeader(dir, recentFiles(files, changed, started_ms)) ||
      hasChangedIncbin(files, changed, started_ms);
    this.distrustsObjects ||= isHidden;
    // After a change to any other file that it reads, ninja might configure on top of the old values.
    const data = changed.filter((file) => !isSource(file));
    const mayConfigure =
      hasChangedSettings(app, dir, changed, looked_up) ||
      (data.length > 0 && isAmong(data, readFilesOf(app, dir).all));
    return !isHidden && !mayConfigure && builds[dir] === this.digestOf(dir);
  }
}
