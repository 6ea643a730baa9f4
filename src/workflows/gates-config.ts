import { dirname, join } from 'node:path';
import { phaseKey } from '../blueprint/fields';
import { blueprintFolder } from '../blueprint/files';
import { DEMANDS, type Demand } from '../blueprint/gatekeeper';
import { RecordFolder } from '../blueprint/record-folder';
import { RUNS } from '../blueprint/run';
import { PIPELINE_PHASES, readRun } from '../blueprint/run-phases';
import { CYCLE_PHASES } from '../blueprint/tools';
import { nearest } from '../formats/text/nearest';
import { CONFIG_SECTIONS, configSection, isAnchorHome, readConfig } from '../system/config';
import { Failure } from '../system/failure';
import { isFile, listFolder } from '../system/files';
import { foldersUpward, isInside, realPath } from '../system/paths';
import { findConfigFile, isPlanted, type Project } from '../system/project';
import { readYamlFile, type Setting } from '../system/yaml-file';

const LIKE_A_CONFIG = /^\.?bring-?up\.(ya?ml|json)(\.txt|\.ya?ml)?$/i;
const KNOWN_PHASES = [...PIPELINE_PHASES, ...CYCLE_PHASES];

function someRunHas(project: Project, phase: string): boolean {
  const folder = new RecordFolder(blueprintFolder(project), RUNS);
  return folder.files().some((file) => {
    try {
      const stored = folder.read(file);
      return stored && readRun(stored.document.value).phases.some(({ name }) => phaseKey(name) === phase);
    } catch {
      // A listing names the damaged file.
      return false;
    }
  });
}

const itemsOf = (setting: Setting): Setting[] => (setting.kind === 'list' ? setting.items() : [setting]);
const entriesOf = (setting: Setting): [string, Setting][] =>
  setting.kind === 'map' ? setting.entries() : [];

const namesDemand = (setting: Setting): boolean =>
  itemsOf(setting).some(
    (item) => item.kind === 'scalar' && DEMANDS.some((demand) => demand === item.text().toLowerCase()),
  );

/** A station or a module may be named `gates`, but then has settings that no gate has. */
function refuseNestedGates(parent: Setting): void {
  for (const [key, setting] of entriesOf(parent)) {
    const isGate = ([name, value]: [string, Setting]): boolean =>
      KNOWN_PHASES.includes(phaseKey(name)) ? value.kind !== 'map' : name !== 'path' && namesDemand(value);
    if (/^gates?$/i.test(key) && (setting.kind !== 'map' || entriesOf(setting).some(isGate)))
      setting.refuse('is indented, so it sets no gate. Move gates: to the start of its line');
    if (KNOWN_PHASES.includes(phaseKey(key)) && namesDemand(setting))
      setting.refuse('looks like a gate, but is not under gates:. Move it there');
    refuseNestedGates(setting);
  }
}

/** One wrong indent puts a gate elsewhere in the file, where it would silently hold nothing back. */
function refuseStrayGates(project: Project): void {
  const root = readConfig(project);
  const gates = root.get('gates');
  const sections: readonly string[] = CONFIG_SECTIONS;
  for (const [key, setting] of root.entries()) {
    // An anchor's home may hold gates that the real section refers to.
    if (key === 'gates' || (isAnchorHome(key) && gates.kind)) continue;
    const isStray = !sections.includes(key) && !isAnchorHome(key);
    const mayBeGate =
      namesDemand(setting) || KNOWN_PHASES.includes(phaseKey(key)) || (gates.isWritten && !gates.kind);
    if (isStray && mayBeGate) setting.refuse('looks like a gate, but is not under gates:. Indent it there');
    refuseNestedGates(setting);
  }
}

/** The files in a folder whose name is a config's, or nearly, as an editor may save it. */
function configLookalikes(folder: string): string[] {
  try {
    return listFolder(folder).flatMap(({ name }) => (LIKE_A_CONFIG.test(name) ? join(folder, name) : []));
  } catch {
    return [];
  }
}

/** A file with gates that is not read as the config would silently hold nothing back. */
function refuseUnreadGates(project: Project): void {
  if (project.configFile) return;
  const config = findConfigFile(project);
  const folders = foldersUpward(project.dir).filter((folder) => !config || isInside(dirname(config), folder));
  const unread = folders
    .flatMap(configLookalikes)
    .find(
      (file) =>
        isFile(file) && !isPlanted(file) && realPath(file) !== realPath(config ?? '') && hasGates(file),
    );
  if (!unread) return;
  const cure = config ? `${config} is read instead. Move them there` : 'it is not read. Name it bringup.yaml';
  throw new Failure('CONFIG_INVALID', `${unread} has gates, but ${cure}.`, { file: unread });
}

function hasGates(file: string): boolean {
  return entriesOf(readYamlFile(file, 'CONFIG_INVALID').get('gates')).length > 0;
}

/** What each gated phase demands. Throws CONFIG_INVALID for a mistake in the `gates` section. */
export function readGates(project: Project): Map<string, Demand[]> {
  const gates = new Map<string, Demand[]>();
  const section = configSection(project, 'gates');
  refuseStrayGates(project);
  refuseUnreadGates(project);
  for (const [name, setting] of section.entries()) {
    const phase = phaseKey(name);
    // A run may have phases of its own, but a misspelt name must not leave a gate open.
    const [meant] = KNOWN_PHASES.includes(phase) ? [] : nearest(phase, KNOWN_PHASES, 1);
    if (meant && !someRunHas(project, phase))
      setting.refuse(`is no phase of any run. Did you mean ${meant}?`);
    const demands = itemsOf(setting).map((item) => item.choice(DEMANDS));
    gates.set(phase, [...new Set([...(gates.get(phase) ?? []), ...demands])]);
  }
  return gates;
}
