import { rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, extname, join, relative, sep } from 'node:path';
import { suggest } from '../../formats/text/nearest';
import { lookedUpByCMake } from '../../jobs/building/cmake-lookups';
import { askNinja, readByNinja, readDepfile } from '../../jobs/building/listed-inputs';
import { isIntermediate } from '../../jobs/building/outputs';
import { readCMakeCache } from '../../system/cmake-cache';
import {
  isFile,
  isFolder,
  makeFolder,
  readOrEmpty,
  readText,
  removeIfEmpty,
  statOf,
} from '../../system/files';
import { glob } from '../../system/glob';
import { isInside, realPath } from '../../system/paths';
import { CACHE, dropOutdatedCache, forgetCache, markCache } from './cmake-cache';
import { type CMakeTarget, placeQueries, queryFolder, readScripts, readTargets } from './cmake-file-api';
import { hasOverlookedChange, markChecked } from './cmake-overlooked';
import { choosePreset, type Preset } from './cmake-presets';
import { type BuildSystem, invalidBuild, type ToolRunner } from './system';

const TARGET =
  /^[ \t]*add_(?:executable|library|custom_target)\s*\(\s*([\w.+-]+)(?=[\s)])(?!\s+(?:INTERFACE|ALIAS)\b)/gim;
/** What a step after the link commonly makes of an executable. */
const CONVERSIONS = ['.hex', '.bin', '.uf2', '.map'];

function withConversions(file: string): string[] {
  const stem = file.slice(0, file.length - extname(file).length);
  return [file, ...CONVERSIONS.map((extension) => stem + extension)];
}

const presetMark = (buildDir: string): string => join(buildDir, '.bringup-preset');
const markOf = (preset: Preset | undefined): string => (preset ? `${preset.name}\n${preset.settings}` : '');

/** CMake refuses a cache that was made in another place, or with another preset's generator. */
function forgetUnfitCaches(dir: string, folders: string[], preset: Preset | undefined): void {
  const usual = join(dir, 'build');
  for (const buildDir of folders) {
    const madeIn = readCMakeCache(buildDir).get('CMAKE_CACHEFILE_DIR');
    const isMoved = madeIn !== undefined && realPath(madeIn) !== realPath(buildDir);
    const isOurs = buildDir === usual && isFolder(queryFolder(usual));
    if (isMoved || (isOurs && readOrEmpty(presetMark(usual)) !== markOf(preset))) forgetCache(buildDir);
  }
}

/** Gives the build folder: the preset's own, else `build`. */
async function configure(dir: string, preset: Preset | undefined, tools: ToolRunner): Promise<string> {
  const usual = join(dir, 'build');
  if (!preset) {
    placeQueries(usual);
    rmSync(presetMark(usual), { force: true });
    await tools.run(['cmake', '-S', dir, '-B', usual]);
    return usual;
  }
  let buildDir = usual;
  const onLine = (line: string): void => {
    buildDir = /^-- Build files have been written to: (.+)$/.exec(line)?.[1] ?? buildDir;
  };
  // A preset that names no folder builds in the one where CMake runs.
  const run = (): Promise<void> =>
    tools.run(['cmake', '-S', dir, `--preset=${preset.name}`], { cwd: usual, onLine });
  makeFolder(usual);
  await run();
  if (readOrEmpty(presetMark(buildDir)) !== markOf(preset) || !isFolder(queryFolder(buildDir))) {
    // A cache silently keeps the toolchain that it was made with, and the file API had not been asked yet.
    forgetCache(buildDir);
    placeQueries(buildDir);
    await run();
    writeFileSync(presetMark(buildDir), markOf(preset));
  }
  removeIfEmpty(usual);
  return buildDir;
}

function isOnlyProgram(targets: Map<string, CMakeTarget>, name: string): boolean {
  const programs = [...targets.keys()].filter((each) => targets.get(each)?.isProgram);
  return programs.length === 1 && programs[0] === name;
}

/** Without its file, the target is linked again. */
function removeOutdatedLink({ artifacts, linked }: CMakeTarget): void {
  const changedMs = Math.max(...linked.map((file) => statOf(file)?.ctimeMs ?? 0));
  for (const file of artifacts) if ((statOf(file)?.mtimeMs ?? Infinity) <= changedMs) rmSync(file);
}

function readBy(dir: string, buildDir: string, targets: Map<string, CMakeTarget>): string[] {
  return [
    ...readScripts(dir, buildDir),
    ...[...targets.values()].flatMap(({ sources, linked }) => [...sources, ...linked]),
    ...readByNinja(buildDir),
    ...glob(buildDir, '**/*.d').flatMap((file) => readDepfile(file, buildDir)),
  ];
}

/** The targets that belong to `all`. make has printed them as `built`, and ninja can be asked. */
function partsOfAll(buildDir: string, targets: Map<string, CMakeTarget>, built: string[]): string[] {
  if (!isFile(join(buildDir, 'build.ninja')))
    return isFile(join(buildDir, 'Makefile')) ? built : [...targets.keys()];
  const graph = askNinja(buildDir, 'graph', 'all');
  const isInGraph = (file: string): boolean =>
    [file, relative(buildDir, file)].some((path) => graph.includes(`"${path.replaceAll(sep, '/')}"`));
  return [...targets.keys()].filter((name) => targets.get(name)?.artifacts.some(isInGraph));
}

async function configureAfresh(dir: string, preset: Preset | undefined, tools: ToolRunner): Promise<string> {
  const folders = (): string[] => (preset ? glob(dir, `**/${CACHE}`).map(dirname) : [join(dir, 'build')]);
  forgetUnfitCaches(dir, folders(), preset);
  const foreign = folders().filter((folder) => !dropOutdatedCache(folder));
  const buildDir = await configure(dir, preset, tools).catch((error) => {
    for (const folder of folders()) if (!foreign.includes(folder)) markCache(dir, folder, false);
    throw error;
  });
  if (!foreign.includes(buildDir)) markCache(dir, buildDir, true);
  return buildDir;
}

export const cmake: BuildSystem = {
  targets(dir) {
    const text = readText(join(dir, 'CMakeLists.txt'));
    if (text === undefined) return undefined;
    return { names: ['default', ...[...text.matchAll(TARGET)].map(([, name = '']) => name)], isOpen: true };
  },

  async build({ name, dir, target, clean }, tools) {
    const preset = await choosePreset(dir, target, tools);
    const buildDir = await configureAfresh(dir, preset, tools);
    const targets = readTargets(dir, buildDir);
    const isAll = ['default', 'all', preset?.name].includes(target);
    if (!isAll && !targets.has(target))
      throw invalidBuild(
        `${name} has no target "${target}". ${suggest(target, ['default', ...targets.keys()])}`,
      );
    for (const each of targets.values()) removeOutdatedLink(each);
    const built: string[] = [];
    const onLine = (line: string): void => {
      const made = /Built target (\S+)$/.exec(line)?.[1];
      if (made) built.push(made);
    };
    const where = preset?.build ? `--preset=${preset.build}` : buildDir;
    const build = (...options: string[]): Promise<void> =>
      tools.run(['cmake', '--build', where, '--parallel', String(availableParallelism()), ...options], {
        onLine,
        // A build preset brings the variables by itself, and would add to a PATH twice.
        env: preset?.build ? undefined : preset?.env,
      });
    if (clean || hasOverlookedChange(buildDir, tools.sources, readBy(dir, buildDir, targets)))
      await build('--target', 'clean');
    markChecked(buildDir);
    await build(...(isAll ? [] : ['--target', target]));

    const names = isAll ? partsOfAll(buildDir, targets, built) : [target];
    const filesOf = (some: string[]): string[] => some.flatMap((each) => targets.get(each)?.artifacts ?? []);
    const files = filesOf(names);
    // A program that has left the build may still lie there. make can be told to print no target.
    const leftOver =
      names.length > 0 ? filesOf([...targets.keys()].filter((each) => !names.includes(each))) : [];
    const read = readBy(dir, buildDir, targets);
    return {
      made: files
        .filter((file) => !isIntermediate(file))
        .flatMap(withConversions)
        .filter(isFile),
      seen: tools.written().filter((file) => !isAll || !leftOver.includes(file)),
      isPart: !isAll && !isOnlyProgram(targets, target),
      read: [...read, ...lookedUpByCMake(buildDir, read)].filter((file) => !isInside(buildDir, file)),
    };
  },
};
