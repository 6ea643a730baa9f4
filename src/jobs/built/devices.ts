import { join } from 'node:path';
import { parseDevicetree, pathOfOrdinal } from '../../formats/zephyr/devicetree';
import { readOrEmpty } from '../../system/files';
import { imageFolders } from './layout';

/** The second is where Zephyr had it before 3.7. */
const HEADERS = ['zephyr/devicetree_generated.h', 'devicetree_generated.h'];

export interface DeviceNode {
  path: string;
  /** The last place that names the node, which is the user's overlay if that does. */
  file?: string;
  line?: number;
}

/** Only a failed run needs this, so it is not part of every build's description. */
export function nodeOfDevice(buildDir: string, ordinal: number): DeviceNode | undefined {
  const folder = join(imageFolders(buildDir)[0], 'zephyr');
  const header = HEADERS.map((name) => readOrEmpty(join(folder, 'include/generated', name))).join('');
  const path = pathOfOrdinal(header, String(ordinal));
  if (!path) return undefined;
  const source = join(folder, 'zephyr.dts.pre');
  const place = parseDevicetree(readOrEmpty(source), source)
    .find((node) => node.path === path)
    ?.places.at(-1);
  return { path, file: place?.file, line: place?.line };
}
