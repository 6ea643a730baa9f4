// Undoes the token pasting of the DT_ macros, to say which lookup failed.
import { basename, join } from 'node:path';
import type { FindingOf } from '../../formats/diagnostics/finding';
import { nearest } from '../../formats/text/nearest';
import { aliasesOf } from '../../formats/zephyr/devicetree';
import { findLine } from '../../jobs/diagnosis/search';
import { readOrEmpty } from '../../system/files';
import { asToken } from '../inspect/devicetree';
import { explainMissingDevice } from './device';
import type { Explanation, ImageBuild } from './image-build';
import { advisePartition } from './partitions';

function didYouMean(name: string, candidates: string[]): string {
  const close = nearest(name, candidates.map(asToken));
  return close.length > 0 ? ` Did you mean ${close.join(', ')}?` : '';
}

function adviseLookup(way: string, name: string, image: ImageBuild): string {
  const overlay = image.userFile('overlay');
  const aliases = aliasesOf(image.nodes()).map(([alias]) => alias);
  if (way === 'ALIAS')
    return `This board has no alias ${name}.${didYouMean(name, aliases)} Define it in ${overlay}: / { aliases { ${name.replaceAll('_', '-')} = &label; }; };`;
  if (way === 'CHOSEN')
    return `/chosen has no entry ${name}.${didYouMean(name, aliases)} Add it in ${overlay}.`;
  if (way === 'INST')
    return `No enabled node has the compatible ${name.replace(/^\d+_/, '')}. Add or enable one in ${overlay}.`;
  const labels = image.nodes().flatMap((node) => node.labels);
  return (
    advisePartition(name, image) ?? `This board has no node labelled ${name}.${didYouMean(name, labels)}`
  );
}

function advisePath(macro: string, image: ImageBuild): string | undefined {
  const [, steps, property] =
    /^DT_N((?:_S_[a-z\d_]+?)+)(?:_P_([a-z\d_]+?))?(?:_[A-OQRT-Z]|$)/.exec(macro) ?? [];
  if (!steps) return undefined;
  const path = steps.replaceAll('_S_', '/');
  const node = image.nodes().find((candidate) => asToken(candidate.path) === path);
  if (!node) return `This board has no node ${path}. Add it in ${image.userFile('overlay')}.`;
  const names = [...node.properties.keys()];
  if (property && names.map(asToken).includes(property))
    return `No binding declares ${property} for ${node.path}. Give the node a compatible, put it under a parent such as gpio-leds, or use /zephyr,user.`;
  return property && `${node.path} has no property ${property}.${didYouMean(property, names)}`;
}

/** Zephyr takes one overlay by its name, and says nothing of the others. */
function adviseUnusedOverlay(name: string, image: ImageBuild): string | undefined {
  const included = readOrEmpty(join(image.dir, 'zephyr/zephyr.dts.d'));
  const unused = image.build.appFiles.filter(
    (file) => file.endsWith('.overlay') && !included.includes(basename(file)),
  );
  const at = findLine(unused, (line) => new RegExp(`\\b${name}\\s*[:=]`).test(asToken(line)));
  if (!at) return undefined;
  return image.otherImage
    ? `${name} is in ${at.file}, which this image does not use. It takes ${image.userFile('overlay')}.`
    : `${name} is in ${at.file}, which this build did not use. It takes boards/BOARD.overlay, and app.overlay only where there is none.`;
}

/** Turns a name such as `DT_N_ALIAS_led0_P_gpios` back into the node that it stands for. */
export function explainDevicetreeMacro(
  { subject, message, places }: FindingOf<{ subject: string }>,
  image: ImageBuild,
): Explanation {
  const macro = subject.replace(/^__device_dts_ord_/, '');
  if (/^\d+$/.test(macro)) return explainMissingDevice(macro, false, places, image);
  const [, way, name = ''] =
    /^DT_(?:N_)?(ALIAS|NODELABEL|CHOSEN|INST)_([a-z\d_]+?)(?:_[A-Z]|$)/.exec(macro) ?? [];
  const hint = way
    ? (adviseUnusedOverlay(name, image) ?? adviseLookup(way, name, image))
    : advisePath(macro, image);
  return {
    kind: macro === subject ? 'devicetree' : 'device_ordinal',
    message: message.replace(/; did you mean .*/, ''),
    hint: hint ?? 'A devicetree macro names a node that does not exist. build_config shows the nodes.',
  };
}
