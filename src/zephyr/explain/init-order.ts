// Finds a device's init level and priority in the linker map, and the Kconfig option that sets the priority.
import { join } from 'node:path';
import type { FindingOf, InitializedDevice, SourceLocation } from '../../formats/diagnostics/finding';
import { pathOfOrdinal } from '../../formats/zephyr/devicetree';
import { devicetreeHeader } from '../../jobs/built/generated';
import { placeOfOffset, readCode } from '../../jobs/diagnosis/search';
import { readOrEmpty } from '../../system/files';
import { compiledFile } from './build-rules';
import { ownPlaceOfNode } from './devicetree';
import { type Explanation, fileAndLine, type ImageBuild } from './image-build';

const LAST_PRIORITY = 99;
/** Zephyr 3.4 writes the section without `_P_` and `_SUB_`. */
const ENTRY = /^ \.z_init_(PRE_KERNEL_[12]|[A-Z_]+?)(?:_P_)?(\d+)_(?:SUB_)?(\d+)_\s+0x\w+ +0x\w+ (.+?)\r?$/gm;

interface Turn {
  level: string;
  priority: number;
  /** The option that gives the priority, unless the source has a number. */
  option?: string;
  place?: SourceLocation;
}

function turnOf({ path }: InitializedDevice, image: ImageBuild): Turn | undefined {
  const header = devicetreeHeader(image.dir);
  const entries = [...readOrEmpty(join(image.dir, 'zephyr/zephyr.map')).matchAll(ENTRY)];
  const [, level, priority, , object = ''] =
    entries.find(([, , , ordinal = '']) => pathOfOrdinal(header, ordinal) === path) ?? [];
  if (!level) return undefined;
  const source = compiledFile(object, image)?.source;
  const code = source ? readCode(source) : '';
  const written = new RegExp(`\\b${level},[\\s\\\\]*(\\w+)`).exec(code);
  const options = [written?.[1] ?? '', ...(code.match(/\bCONFIG_\w+_PRIO(?:RITY)?\b/g) ?? [])].map((name) =>
    name.replace(/^CONFIG_/, ''),
  );
  return {
    level,
    priority: Number(priority),
    option: /^\d/.test(options[0] ?? '')
      ? undefined
      : options.find((name) => image.values().get(name) === priority),
    place: source && written ? placeOfOffset(source, code, written.index) : undefined,
  };
}

function advise(device: Turn, dependency: Turn, image: ImageBuild): { hint: string; place?: SourceLocation } {
  const later = Math.min(dependency.priority + 1, LAST_PRIORITY);
  const set = (option: string, priority: number): { hint: string; place?: SourceLocation } => {
    const own = image.ownAssignment([option]);
    return {
      hint: `Set CONFIG_${option}=${priority} in ${image.userFile('conf')}.`,
      place: own && fileAndLine(own),
    };
  };
  if (device.level === dependency.level) {
    const earlier = dependency.option ? set(dependency.option, Math.max(device.priority - 1, 0)) : undefined;
    const own = device.option ? set(device.option, later) : undefined;
    const chosen =
      [own, earlier].find((way) => way?.place) ?? own ?? (image.isOwn(device.place) ? undefined : earlier);
    if (chosen) return chosen;
  }
  return {
    hint: `Define the device at ${dependency.level}, with priority ${later} or more.`,
    place: device.place,
  };
}

export function explainInitOrder(finding: FindingOf<{ kind: 'init_order' }>, image: ImageBuild): Explanation {
  const [device, dependency] = [finding.device, finding.dependency].map((each) => turnOf(each, image));
  const inOverlay = ownPlaceOfNode(finding.device.path, [], image);
  if (!device || !dependency)
    return {
      hint: "Raise the CONFIG_…_INIT_PRIORITY of the device's driver.",
      places: inOverlay ? [inOverlay] : [],
    };
  const describe = ({ path, initFunction }: InitializedDevice, { level, priority, option }: Turn): string =>
    `${path} (${[initFunction, `${level} ${priority}${option ? ` from CONFIG_${option}` : ''}`].filter(Boolean).join(', ')})`;
  const { hint, place } = advise(device, dependency, image);
  return {
    message: `${describe(finding.device, device)} is initialized before its dependency ${describe(finding.dependency, dependency)}`,
    hint,
    places: [place, inOverlay].filter((each) => each !== undefined),
  };
}
