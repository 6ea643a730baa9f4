// Finds the line of a testcase.yaml that twister complains of.
import { join } from 'node:path';
import { ANY_SCENARIO, type ScenarioKeys, type SourceLocation } from '../../formats/diagnostics/finding';
import { isFile } from '../../system/files';
import { readYamlFile, type Setting } from '../../system/yaml-file';
import { SCENARIO_FILES } from './scenarios';

function childrenOf(setting: Setting): [key: string, value: Setting][] {
  if (setting.kind === 'list') return setting.items().map((item, index) => [String(index), item]);
  return setting.kind === 'map' ? setting.entries() : [];
}

function settingsAt(setting: Setting, [key, ...rest]: string[]): Setting[] {
  if (key === undefined) return [setting];
  return childrenOf(setting).flatMap(([name, child]) =>
    key === name || key === ANY_SCENARIO ? settingsAt(child, rest) : [],
  );
}

/** Twister takes a list, or words in one text. */
const partsHolding = (setting: Setting, word: string): Setting[] =>
  (setting.kind === 'list' ? setting.items() : [setting]).filter(
    (part) => part.kind === 'scalar' && part.text().split(/\s+/).includes(word),
  );

/** Without a line where several fit. */
export function placeInScenarioFile(folder: string, { keys, holding }: ScenarioKeys): SourceLocation {
  const file = SCENARIO_FILES.map((name) => join(folder, name)).find(isFile);
  if (!file) return { file: folder };
  const root = readYamlFile(file);
  const at = (path: string[]): Setting[] =>
    settingsAt(root, path).flatMap((found) => (holding ? partsHolding(found, holding) : found));
  const own = at(keys);
  const [found, another] = own.length > 0 || keys.length < 3 ? own : at(['common', ...keys.slice(2)]);
  return { file, line: another ? undefined : found?.line };
}
