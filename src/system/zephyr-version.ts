import { join } from 'node:path';
import { readOrEmpty } from './files';

/** Such as `4.3.0`, with `?` for a part that is not known. */
export function versionOf(zephyrBase: string): string {
  const text = readOrEmpty(join(zephyrBase, 'VERSION'));
  return ['VERSION_MAJOR', 'VERSION_MINOR', 'PATCHLEVEL']
    .map((name) => new RegExp(`${name} *= *(\\d+)`).exec(text)?.[1] ?? '?')
    .join('.');
}

export function releaseOf(zephyrBase: string): [major: number, minor: number] | undefined {
  const [major = NaN, minor = NaN] = versionOf(zephyrBase).split('.').map(Number);
  return Number.isNaN(major + minor) ? undefined : [major, minor];
}
