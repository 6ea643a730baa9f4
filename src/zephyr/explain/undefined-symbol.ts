import { basename, dirname, join } from 'node:path';
import { isCSource } from '../../formats/build-tools/source-kinds';
import type { FindingOf, SourceLocation } from '../../formats/diagnostics/finding';
import { chosenNode, phandleOf, statusOf } from '../../formats/zephyr/devicetree';
import { listFolder, readOrEmpty } from '../../system/files';
import { adviseChanges } from './advice';
import { compiledFile, optionsGuarding, optionsRequiredBy, optionThatBuilds } from './build-rules';
import { callSites } from './call-sites';
import { explainMissingDevice } from './device';
import { adviseRenamedSymbol } from './headers';
import type { Explanation, ImageBuild } from './image-build';
import { ChangeFinder } from './kconfig-changes';

type UndefinedSymbol = FindingOf<{ kind: 'link_undefined' }>;

/** Symbols whose cure is no single option on their source file. */
const CURES: [RegExp, (conf: string) => string][] = [
  [
    /^(k_(m|c|re|aligned_)alloc|k_free)$/,
    (conf) => `The kernel heap is off. Set CONFIG_HEAP_MEM_POOL_SIZE=4096, or another size, in ${conf}.`,
  ],
  [/^log_(const|dynamic)_/, () => 'LOG_MODULE_DECLARE needs a LOG_MODULE_REGISTER of that name in one file.'],
  [
    /^(a?(sin|cos|tan)h?|atan2|exp|log(2|10)?|pow|floor|ceil|l?round|fmod|fabs)f?$/,
    (conf) =>
      `The minimal C library has no mathematics. Set CONFIG_PICOLIBC=y or CONFIG_NEWLIB_LIBC=y in ${conf}.`,
  ],
];

function sourcesUnder(dir: string): string[] {
  return listFolder(dir).flatMap((entry) => {
    if (entry.isDirectory()) return sourcesUnder(join(dir, entry.name));
    return entry.name.endsWith('.c') ? [join(dir, entry.name)] : [];
  });
}

interface Definer {
  file: string;
  /** The options in the `#if`s around the function. */
  options: string[];
}

function optionsOfOpenBlocks(text: string): string[] {
  const open: string[][] = [];
  for (const [, directive = '', condition = ''] of text.matchAll(
    /^#\s*(if|ifdef|ifndef|elif|else|endif)\b(.*)/gm,
  )) {
    if (directive.startsWith('e')) open.pop();
    if (directive !== 'endif')
      open.push(/^(if|ifdef|elif)$/.test(directive) ? optionsRequiredBy(condition) : []);
  }
  return open.flat();
}

function definersOf(name: string, sources: string[]): Definer[] {
  const definition = new RegExp(`^(?!static)\\w[^;()\\n]*[ *](z_impl_)?${name}\\([^;{]*\\{`, 'm');
  return sources.flatMap((file) => {
    const text = readOrEmpty(file);
    const offset = text.includes(`${name}(`) ? text.search(definition) : -1;
    return offset < 0 ? [] : { file, options: optionsOfOpenBlocks(text.slice(0, offset)) };
  });
}

/** For a function that many drivers define, each for its own hardware. The board needs a device, not one of their options. */
function explainMissingDriver(driver: string, places: SourceLocation[], image: ImageBuild): Explanation {
  const hint = `Only a driver in ${dirname(driver)} defines it, and ${image.build.board} has none enabled. Enable such a device in ${image.userFile('overlay')}, or use a board that has one.`;
  const asking = !image.ownPlace(places) && optionThatBuilds(places, image);
  return asking
    ? { hint, message: `CONFIG_${asking.name} needs a driver that this build lacks`, places: [asking.place] }
    : { hint };
}

function explainFromZephyr(name: string, places: SourceLocation[], image: ImageBuild): Explanation {
  const base = image.zephyrBase;
  const sources = ['kernel', 'lib', 'subsys', 'drivers'].flatMap((part) => sourcesUnder(join(base, part)));
  const definers = definersOf(name, sources);
  const [first] = definers;
  if (!first) return { ...(image.ownPlace(places) && { hint: adviseRenamedSymbol(name, image) }) };
  if (definers.length > 2 && first.file.startsWith(join(base, 'drivers')))
    return explainMissingDriver(first.file, places, image);
  const finder = new ChangeFinder(image.kconfig());
  for (const { file, options } of definers) {
    const changes = finder.toMeet([...optionsGuarding(file, base), ...options]);
    if (!changes || changes.length === 0) continue;
    const advice = adviseChanges(changes, places, image);
    return { ...advice, hint: `Zephyr defines it in ${file}. ${advice.hint}` };
  }
  return {};
}

/** A generator needs a source of entropy, which not every board has. */
function adviseRandom(symbol: string, image: ImageBuild): string {
  const conf = image.userFile('conf');
  const source = chosenNode(image.nodes(), 'zephyr,entropy');
  const needsSecond =
    symbol.includes('csrand') && image.kconfig().definitionsOf('TEST_CSPRNG_GENERATOR').length > 0;
  const standIn = `CONFIG_TEST_RANDOM_GENERATOR=y${needsSecond ? ' and CONFIG_TEST_CSPRNG_GENERATOR=y' : ''}`;
  if (!source)
    return `This board has no source of entropy for CONFIG_ENTROPY_GENERATOR. Set ${standIn} in ${conf}, whose numbers are not fit for keys.`;
  const enabling =
    statusOf(source) === 'okay'
      ? ''
      : ` Add to ${image.userFile('overlay')}: ${phandleOf(source)} { status = "okay"; };`;
  return `Set CONFIG_ENTROPY_GENERATOR=y in ${conf}.${enabling}`;
}

function findCure(symbol: string, places: SourceLocation[], image: ImageBuild): Explanation {
  const ownSources = image.build.appFiles.filter(isCSource);
  const [own] = definersOf(symbol, ownSources);
  if (own && !readOrEmpty(join(image.dir, 'build.ninja')).includes(`${basename(own.file)}.obj`))
    return { hint: `${own.file} defines it, but is not built. Add it to target_sources in CMakeLists.txt.` };
  if (own && !own.file.endsWith('.c'))
    return { hint: `${own.file} defines it as C++. Declare it extern "C" there.` };
  if (/^(z_impl_)?sys_(cs)?rand(32)?_get$/.test(symbol)) return { hint: adviseRandom(symbol, image) };
  const cure = CURES.find(([pattern]) => pattern.test(symbol))?.[1];
  if (cure) return { hint: cure(image.userFile('conf')) };
  return symbol.includes('_') ? explainFromZephyr(symbol, places, image) : {};
}

/** C++ adds the argument types to the name of a function that it was not told is C's. */
function explainCxxName(symbol: string, image: ImageBuild): Explanation {
  const name = /^(\w+)\(/.exec(symbol)?.[1];
  const [inC] = name
    ? definersOf(
        name,
        image.build.appFiles.filter((file) => file.endsWith('.c')),
      )
    : [];
  return inC ? { hint: `${inC.file} defines it as C. Put its declaration inside extern "C" { }.` } : {};
}

/** A function that is declared but not linked lies in a source that is not built. */
export async function explainUndefinedSymbol(
  finding: UndefinedSymbol,
  image: ImageBuild,
): Promise<Explanation> {
  const { subject, object } = finding;
  if (!/^\w+$/.test(subject)) return explainCxxName(subject, image);
  const compiled = object && !image.isOwn(finding.places[0]) ? compiledFile(object, image) : undefined;
  const calls = compiled ? await callSites(compiled.object, subject, image) : [];
  const unit = compiled && !image.isOwn({ file: compiled.source }) ? [{ file: compiled.source }] : [];
  const places = image.ownPlace(calls) ? calls : [...finding.places, ...unit];
  const ordinal = /^__device_dts_ord_(\d+)$/.exec(subject)?.[1];
  const cure = ordinal
    ? explainMissingDevice(ordinal, true, places, image)
    : findCure(subject, places, image);
  return { places, ...cure, hint: cure.hint ?? finding.hint };
}
