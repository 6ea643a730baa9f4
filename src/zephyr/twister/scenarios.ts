import { join, posix, relative, sep } from 'node:path';
import { listFolder } from '../../system/files';
import { isInside } from '../../system/paths';
import { readYamlFile } from '../../system/yaml-file';

export interface Scenario {
  id: string;
  dir: string;
  /** What twister up to 3.4 calls it: the id behind its folder. */
  longName: string;
  /** Whether twister has to configure it, to learn whether it suits a board. */
  hasFilter: boolean;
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
    if (!SCENARIO_FILES.includes(entry.name)) return [];
    const file = readYamlFile(path);
    return file
      .get('tests')
      .entries()
      .map(([id, own]) => {
        const hasFilter = [own, file.get('common')].some((each) => each.get('filter').isWritten);
        return { id, dir, longName: posix.join(folder, id), hasFilter };
      });
  });
}

/** The one that an entry of twister's report is about. */
export const scenarioOf = ({ name }: { name: string }, scenarios: Scenario[]): Scenario | undefined =>
  scenarios.find(({ longName }) => name === longName) ??
  scenarios.find(({ id }) => name === id || name.endsWith(`/${id}`));
