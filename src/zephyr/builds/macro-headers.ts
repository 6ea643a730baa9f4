/*
 * Nearly every object includes the headers that hold Kconfig and the devicetree, so ninja would
 * compile them all after any change to either. Few can be using the macros that changed. So those
 * few objects are removed, with whatever else was made from the header, and the header gets its
 * old time back. The folder is then as right for a user's own ninja as for ours.
 */
import { readdirSync, rmSync, utimesSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { canSpell, macrosOf, wordsIn, wordsInMacros } from '../../formats/build-tools/c-macros';
import { decodeNames, encodeName } from '../../formats/build-tools/file-names';
import {
  type NinjaDependencies,
  type NinjaStep,
  parseNinjaDeps,
  stepsInNinjaFile,
} from '../../formats/build-tools/ninja';
import { askNinja, readList } from '../../jobs/building/listed-inputs';
import { statFile } from '../../jobs/building/walk';
import { generatedHeaderPaths } from '../../jobs/built/generated';
import { isInside } from '../../system/paths';
import { possibleImageFolders } from '../folders/folder';

const HEADERS = ['autoconf.h', 'devicetree_generated.h'];
/** With more changes than this, hardly an object would be spared. */
const MAX_CHANGED_MACROS = 500;
/** The debug data would have every macro, or some of the options are in a file. */
const DEFIES_ANALYSIS = / (-g(gdb)?3|-fdebug-macro|"?@)/;

/** A generated header as it was before configuring. */
export interface MacroHeader {
  imageDir: string;
  file: string;
  text: string;
  mtimeMs: number;
}

const headersOf = (imageDir: string): string[] =>
  HEADERS.flatMap((name) => generatedHeaderPaths(imageDir, name));

const readSource = (file: string): string => readList(file).toString('latin1');

export function macroHeadersIn(dir: string): MacroHeader[] {
  return possibleImageFolders(dir).flatMap((imageDir) =>
    headersOf(imageDir).flatMap((file) => {
      const stats = statFile(file);
      return stats ? { imageDir, file, text: readSource(file), mtimeMs: stats.mtimeMs } : [];
    }),
  );
}

/** Undefined where that cannot be told, or is not worth it. */
function changedMacros({ file, text }: MacroHeader): string[] | undefined {
  const [before, after] = [macrosOf(text), macrosOf(readSource(file))];
  if (!before || !after) return undefined;
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => before.get(name) !== after.get(name),
  );
  return changed.length > MAX_CHANGED_MACROS ? undefined : changed;
}

/** What ninja knows of one image, once it has been configured anew. */
class Plan {
  private readonly steps: NinjaStep[];
  private readonly commands: Map<string, string>;
  private readonly words = new Map<string, Set<string>>();

  constructor(
    private readonly dir: string,
    private readonly log: NinjaDependencies,
  ) {
    this.steps = stepsInNinjaFile(decodeNames(readList(join(dir, 'build.ninja'))));
    const listed: { output: string; command: string }[] = JSON.parse(askNinja(dir, 'compdb'));
    this.commands = new Map(listed.map(({ output, command }) => [resolve(dir, output), command]));
  }

  /** Whether a build inside this one, such as TF-M's or cargo's, may go by the header's time too. */
  hasOtherWatcher(header: string): boolean {
    if (this.steps.some(({ outputs }) => outputs.some((output) => /-stamp[\\/]/.test(output)))) return true;
    const own = new Set(this.steps.flatMap(({ depfile }) => (depfile ? resolve(this.dir, depfile) : [])));
    return readdirSync(this.dir, { recursive: true, encoding: 'utf8' })
      .filter((path) => /(?<!\.dts)\.d$|[\\/]\.ninja_deps$/.test(path))
      .map((path) => join(this.dir, path))
      .some((file) => !own.has(file) && readList(file).includes(basename(header)));
  }

  /** The outputs that the `changed` macros of a header may bear on. Undefined if removing them would not do. */
  outputsToRemove(header: string, changed: string[]): string[] | undefined {
    const isThatHeader = (path: string): boolean => path.endsWith(basename(header));
    const steps = this.steps.filter(
      ({ rule, inputs, depfile }) =>
        rule !== 'RERUN_CMAKE' &&
        (inputs.some(isThatHeader) ||
          (depfile && readList(resolve(this.dir, depfile)).includes(basename(header)))),
    );
    const mayUse = this.useTestFor(changed);
    const { paths, inputs } = this.log;
    const compiled = [...inputs].flatMap(([id, ids]) => {
      const [output = '', ...read] = [id, ...Array.from(ids)].map((each) => paths[each] ?? '');
      return read.some(isThatHeader) && mayUse(resolve(this.dir, output), read) ? output : [];
    });
    const outputs = [...steps.flatMap((step) => step.outputs), ...compiled].map((path) =>
      resolve(this.dir, path),
    );
    const canRemove = (file: string): boolean => isInside(this.dir, file) && !statFile(file)?.isDirectory();
    return steps.every(({ rule }) => rule !== 'phony') && outputs.every(canRemove) ? outputs : undefined;
  }

  /** Gives a function that says whether an output, made from the files in `read`, may be using one of `macros`. */
  private useTestFor(macros: string[]): (output: string, read: string[]) => boolean {
    const names = macros.join(' ');
    const piecesAmong = (words: Set<string>): string[] => [...words].filter((word) => names.includes(word));
    const piecesOfFile = new Map<string, string[]>();
    return (output, read) => {
      const command = this.commands.get(output);
      if (!/\.o(bj)?$/.test(output) || !command?.includes(' -MD ') || DEFIES_ANALYSIS.test(command))
        return true;
      const pieces = new Set(piecesAmong(new Set(command.replace(/ -I\S+/g, ' ').match(/\w+/g))));
      for (const path of read) {
        if (!piecesOfFile.has(path)) piecesOfFile.set(path, piecesAmong(this.wordsOf(path)));
        for (const piece of piecesOfFile.get(path) ?? []) pieces.add(piece);
      }
      return macros.some((name) => canSpell(name, pieces));
    };
  }

  private wordsOf(path: string): Set<string> {
    const file = resolve(this.dir, path);
    const read = headersOf(this.dir).includes(file) ? wordsInMacros : wordsIn;
    const words = this.words.get(file) ?? read(readSource(file));
    this.words.set(file, words);
    return words;
  }
}

function spareInImage(imageDir: string, headers: MacroHeader[], log: (text: string) => void): void {
  const dependencies = parseNinjaDeps(readList(join(imageDir, '.ninja_deps')));
  // A name that is not UTF-8 does not lead back to its file.
  if (!dependencies?.paths.length || dependencies.paths.some((path) => path.includes('\ufffd'))) return;
  const plan = new Plan(imageDir, dependencies);
  for (const header of headers) {
    const { file, mtimeMs } = header;
    const changed = plan.hasOtherWatcher(file) ? undefined : changedMacros(header);
    const outputs = changed && plan.outputsToRemove(file, changed);
    if (!changed || !outputs) continue;
    // In this order, so that a build that is killed in between leaves nothing stale.
    for (const output of outputs) rmSync(encodeName(output), { force: true });
    utimesSync(file, new Date(), mtimeMs / 1000);
    log(
      `${changed.length} of the macros in ${basename(file)} changed, and ${outputs.length} outputs may depend on them.\n`,
    );
  }
}

/** To be called between configuring and building, with the headers as they were before. */
export function spareUnaffectedObjects(before: MacroHeader[], log: (text: string) => void): void {
  const rewritten = before.filter(({ file, mtimeMs }) => (statFile(file)?.mtimeMs ?? 0) > mtimeMs);
  for (const imageDir of new Set(rewritten.map((header) => header.imageDir)))
    spareInImage(
      imageDir,
      rewritten.filter((header) => header.imageDir === imageDir),
      log,
    );
}
