import { join } from 'node:path';
import { finalValues } from '../../jobs/built/generated';
import { imagesOf } from '../../jobs/built/layout';
import { readCMakeCache } from '../../system/cmake-cache';
import { Failure } from '../../system/failure';
import { isFile, statOf } from '../../system/files';
import { realPath } from '../../system/paths';
import type { Asker } from '../../tool/context';
import { isSysbuild } from '../folders/folder';
import { stampTime } from '../folders/stamp';
import { type BuildName, type Built, findBuilt, findImage } from './built';
import { queryNodes } from './devicetree';
import { querySymbols } from './kconfig';

/** The name for sysbuild's own settings, which start with SB_CONFIG_. */
const SYSBUILD = 'sysbuild';

interface ConfigArguments extends BuildName {
  symbol?: string;
  node?: string;
  image?: string;
}

export interface ConfigResult {
  /** Under sysbuild: the image that answers. */
  image?: string;
  symbols: ReturnType<typeof querySymbols>['found'];
  nodes: ReturnType<typeof queryNodes>['found'];
  message?: string;
}

/** A folder with a configuration of its own. */
interface Configuration {
  name: string | undefined;
  dir: string;
}

const bareName = (symbol = ''): string => symbol.toUpperCase().replace(/^(SB_)?CONFIG_/, '');

/** The default image first. */
const configurationsOf = (dir: string): Configuration[] => [
  ...imagesOf(dir),
  ...(isSysbuild(dir) ? [{ name: SYSBUILD, dir }] : []),
];

/** Unless an image is named, a symbol is looked up in the first one that has it. */
function choose(dir: string, { image, symbol, node }: ConfigArguments): Configuration {
  const isOfSysbuild = image === undefined ? /^SB_CONFIG_/i.test(symbol ?? '') : image === SYSBUILD;
  if (isOfSysbuild && isSysbuild(dir)) return { name: SYSBUILD, dir };
  const hasSymbol = (each: Configuration): boolean => finalValues(each.dir).has(bareName(symbol));
  const isOpen = image === undefined && node === undefined && isSysbuild(dir);
  return (isOpen && configurationsOf(dir).find(hasSymbol)) || findImage(dir, image, [SYSBUILD]).image;
}

/** The build as if it had only this configuration: what was merged into another image says nothing about it. */
function narrowed(built: Built, { name, dir }: Configuration): Built {
  if (name === undefined || !built.stamp) return built;
  const merged = Object.entries(built.stamp.fragments_of_image ?? {});
  const fragments = merged.find(([folder]) => realPath(folder) === realPath(dir))?.[1] ?? [];
  return { ...built, stamp: { ...built.stamp, fragments } };
}

function symbolsOf(built: Built, chosen: Configuration, symbol?: string): ReturnType<typeof querySymbols> {
  const own = narrowed(built, chosen);
  // A build of the user's has no stamp, and its fragments are then looked for in the image's own source folder.
  const source = readCMakeCache(chosen.dir).get('APPLICATION_SOURCE_DIR');
  const isUnrecorded = chosen.name !== undefined && !own.stamp?.fragments.length && source;
  const app = isUnrecorded ? { ...own.app, path: source } : own.app;
  const { found, total } = querySymbols({ ...own, app }, chosen.dir, symbol?.replace(/^SB_(?=CONFIG_)/i, ''));
  if (chosen.name !== SYSBUILD) return { found, total };
  const prefixed = found.map((each) => ({
    ...each,
    name: `SB_${each.name}`,
    selected_by: each.selected_by && `SB_${each.selected_by}`,
  }));
  return { found: prefixed, total };
}

/** A security option that is off in the app may be on in the bootloader. */
function otherValues(dir: string, chosen: Configuration, symbol: string): string | undefined {
  const valueIn = (each: Configuration): string | undefined => finalValues(each.dir).get(bareName(symbol));
  const others = imagesOf(dir).flatMap((image) => {
    const value = valueIn(image);
    return value !== undefined && value !== valueIn(chosen) ? `${value} in ${image.name}` : [];
  });
  return others.length > 0 ? `It is ${others.join(' and ')}; pass image to see why.` : undefined;
}

export function buildConfig(args: ConfigArguments, asker: Asker): ConfigResult {
  const built = findBuilt(asker, args);
  const chosen = choose(built.dir, args);
  const need = (name: string): string => {
    const file = join(chosen.dir, 'zephyr', name);
    if (isFile(file)) return file;
    const cause =
      chosen.name === SYSBUILD && name !== '.config'
        ? 'sysbuild itself has no devicetree. Name an image.'
        : 'the last build did not get that far. Fix it and build again.';
    throw new Failure('BUILD_NOT_FOUND', `${file} does not exist: ${cause}`);
  };
  const wantsSymbols = args.symbol !== undefined || args.node === undefined;
  if (wantsSymbols) need('.config');
  const symbols = wantsSymbols ? symbolsOf(built, chosen, args.symbol) : { found: [], total: 0 };
  const nodes = args.node === undefined ? { found: [], total: 0 } : queryNodes(need('zephyr.dts'), args.node);
  const omitted = symbols.total + nodes.total - symbols.found.length - nodes.found.length;
  const builtAt = stampTime(built.dir);
  const edited = built.stamp?.fragments.find((file) => (statOf(file)?.mtimeMs ?? 0) > builtAt);
  const remarks = [
    edited && `${edited} has changed since this build; build again first.`,
    omitted > 0 && `${omitted} more match. Ask for a longer name to see them.`,
    args.symbol && chosen.name && !args.image && otherValues(built.dir, chosen, args.symbol),
  ];
  return {
    image: chosen.name,
    symbols: symbols.found,
    nodes: nodes.found,
    message: remarks.filter(Boolean).join(' ') || undefined,
  };
}
