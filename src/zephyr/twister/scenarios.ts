import { join, posix, relative, sep } from 'node:path';
import { listFolder } from '../../system/files';
import { isInside } from '../../system/paths';
import { readYamlFile } from '../../system/yaml-file';

export interface Scenario {
  id: string;
  dir: string;
  /** What twister up to 3.4 calls it: the id behind its folder. */
  longName: string;
}

export const SCENARIO_FILES = ['testcase.yaml', 'sample.yaml', 'tests.yaml'];

export function findScenarios(root: string, zephyrBase: string | undefined, dir = root): Scenario[] {
  const folder = relative(zephyrBase && isInside(zephyrBase, root) ? zephyrBase : root, dir).replaceAll(
    sep,
    '/',
  );
  return listFolder(dir).flatMap((entry) => {
    const path = join(dir, entry.name);
    if (entry.isDirectory())
      return /^(\.|build$|twister-out)/.test(entry.name) ? [] : findScenarios(root, zephyrBase, path);
    const ids = SCENARIO_FILES.includes(entry.name) ? readYamlFile(path).get('tests').entries() : [];
    return ids.map(([id]) => ({ id, dir, longName: posix.join(folder, id) }));
  });
}
