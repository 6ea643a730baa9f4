import { join } from 'node:path';
import { pathOfOrdinal } from '../../formats/zephyr/devicetree';
import { devicetreeHeader, readDevicetree } from './generated';
import { imageFolders } from './layout';

export interface DeviceNode {
  path: string;
  /** The last place that names the node, which is the user's overlay if that does. */
  file?: string;
  line?: number;
}

/** Only a failed run needs this, so it is not part of every build's description. */
export function nodeOfDevice(buildDir: string, ordinal: number): DeviceNode | undefined {
  const [imageDir] = imageFolders(buildDir);
  const path = pathOfOrdinal(devicetreeHeader(imageDir), String(ordinal));
  if (!path) return undefined;
  const place = readDevicetree(join(imageDir, 'zephyr/zephyr.dts.pre'))
    .find((node) => node.path === path)
    ?.places.at(-1);
  return { path, file: place?.file, line: place?.line };
}
