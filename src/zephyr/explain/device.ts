// Says why a devicetree node has no device.
import type { SourceLocation } from '../../formats/diagnostics/finding';
import {
  aliasesOf,
  type DevicetreeNode,
  pathOfOrdinal,
  phandleOf,
  referredNode,
  statusOf,
  stringsOf,
} from '../../formats/zephyr/devicetree';
import { compatibleFlag } from '../../formats/zephyr/kconfig';
import { devicetreeHeader } from '../../jobs/built/generated';
import { showPlace, userPlace } from '../../jobs/diagnosis/layout';
import { findCode, hasWord } from '../../jobs/diagnosis/search';
import { asToken } from '../inspect/devicetree';
import { adviseChanges } from './advice';
import { knownCompatibles } from './bindings';
import type { Explanation, ImageBuild } from './image-build';
import { ChangeFinder, easiestFirst, type KconfigChanges } from './kconfig-changes';
import { adviseUnknownName } from './renames';

/** A driver's option is the first that depends on an enabled node with its compatible. */
function changesForDriver(compatibles: string[], image: ImageBuild): KconfigChanges {
  const model = image.kconfig();
  const finder = new ChangeFinder(model);
  const drivers = compatibles.flatMap((compatible) => {
    const flag = compatibleFlag(compatible);
    const needing = model.all.filter(
      ({ type, dependencies }) => type && dependencies.some((each) => each.includes(flag)),
    );
    return needing.find(({ file }) => /[\\/]drivers[\\/]/.test(file)) ?? needing[0] ?? [];
  });
  return easiestFirst(drivers.map(({ name }) => finder.toEnable(name)))[0];
}

function adviseCompatible(compatible: string, image: ImageBuild): string | undefined {
  const known = knownCompatibles(image);
  if (known.includes(compatible)) return undefined;
  const advice = adviseUnknownName(compatible, known, image.zephyrBase);
  return advice && `no binding is named "${compatible}". ${advice}`;
}

function explainNoDriver(
  path: string,
  node: DevicetreeNode | undefined,
  places: SourceLocation[],
  image: ImageBuild,
): Explanation {
  const compatibles = node ? stringsOf(node, 'compatible') : [];
  const [compatible] = compatibles;
  if (node && !compatible)
    return {
      hint: `${path} has no compatible, so no driver makes a device of it. Use its controller's node.`,
    };
  const lack = `${path} is enabled, but no driver${compatible ? ` for "${compatible}"` : ''} is built.`;
  const changes = changesForDriver(compatibles, image);
  if (changes && changes.length > 0) return { hint: `${lack} ${adviseChanges(changes, places, image).hint}` };
  const misnamed = compatible && adviseCompatible(compatible, image);
  return {
    hint: misnamed
      ? `${path}: ${misnamed}`
      : `${lack} Enable the driver's Kconfig option in ${image.userFile('conf')}.`,
  };
}

/** The user's own devicetree may have disabled the node, or chosen a disabled one for Zephyr's use. */
function explainDisabled(
  path: string,
  node: DevicetreeNode | undefined,
  places: SourceLocation[],
  image: ImageBuild,
): Explanation {
  const enabling = `${node ? phandleOf(node) : `&{${path}}`} { status = "okay"; };`;
  const sources = image.sourceNodes();
  const disabling = sources.find((source) => source.path === path)?.properties.get('status')?.place;
  const chosen = [...(sources.find((source) => source.path === '/chosen')?.properties ?? [])].filter(
    ([, { value }]) => node && referredNode([node], value),
  );
  const use = chosen[0] ? `, but /chosen has it as ${chosen[0][0]}` : '';
  const hint =
    disabling && image.isOwn(disabling)
      ? `${path} is disabled at ${showPlace(disabling)}${use}. Write ${enabling} there, or turn off what uses it.`
      : `${path} is disabled. Add to ${image.userFile('overlay')}: ${enabling}`;
  const child = sources.find((source) => source.path.startsWith(`${path}/`) && image.isOwn(source.places[0]));
  const own = [disabling, ...chosen.map(([, { place }]) => place), child?.places[0]].find(image.isOwn);
  return { hint, ...(own && !image.ownPlace(places) && { places: [own] }) };
}

/** The line whose `DT_` macro names the node. It helps more than the linker's line, which only uses the device. */
function askingLine(
  node: DevicetreeNode,
  places: SourceLocation[],
  image: ImageBuild,
): SourceLocation | undefined {
  const file = userPlace(places, image.folders)?.file;
  const aliases = aliasesOf(image.nodes()).flatMap(([name, target]) =>
    referredNode([node], target) ? name : [],
  );
  const names = [...node.labels, ...aliases].map(asToken);
  return findCode(
    file ? [file] : [],
    (line) => line.includes('DT_') && names.some((name) => hasWord(line, name)),
  );
}

/** Turns `__device_dts_ord_19` back into its node. The compiler misses a disabled one, and the linker one without a driver. */
export function explainMissingDevice(
  ordinal: string,
  atLink: boolean,
  found: SourceLocation[],
  image: ImageBuild,
): Explanation {
  const path = pathOfOrdinal(devicetreeHeader(image.dir), ordinal);
  const node = image.nodes().find((candidate) => candidate.path === path);
  const asking = atLink && node ? askingLine(node, found, image) : undefined;
  const places = asking ? [asking] : found;
  const what = `${path ?? 'a devicetree node'}${node?.labels[0] ? ` (${phandleOf(node)})` : ''}`;
  const named = {
    kind: atLink ? 'device_ordinal_link' : 'device_ordinal',
    message: `No device exists for ${what}: __device_dts_ord_${ordinal} is ${atLink ? 'undefined' : 'undeclared'}`,
    places,
  } as const;
  if (!path)
    return { ...named, hint: `The node is ${atLink ? 'enabled, but its driver is not' : 'disabled'}.` };
  const isDisabled = node ? statusOf(node) !== 'okay' : !atLink;
  return { ...named, ...(isDisabled ? explainDisabled : explainNoDriver)(path, node, places, image) };
}
