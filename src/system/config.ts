import { join } from 'node:path';
import { nearest } from '../formats/text/nearest';
import { Failure } from './failure';
import { statOf } from './files';
import { findConfigFile, type Project } from './project';
import { readYamlFile, Setting } from './yaml-file';

export const CONFIG_SECTIONS = [
  'stations',
  'builtin_stations',
  'hardware_map',
  'locking',
  'audit',
  'server',
  'modules',
  'gates',
  'jobs',
] as const;
export type ConfigSection = (typeof CONFIG_SECTIONS)[number];

const CODE = 'CONFIG_INVALID';

let cached: { stamp: string; root: Setting } | undefined;

/** The config as it is on disk now. Without a file, every setting is absent. */
export function readConfig(project: Project): Setting {
  const file = findConfigFile(project);
  if (!file) return new Setting({ file: join(project.dir, 'bringup.yaml'), code: CODE });
  const stats = statOf(file);
  if (!stats) throw new Failure('CONFIG_NOT_FOUND', `${file} does not exist. Check --config.`);
  const stamp = [file, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
  if (cached?.stamp !== stamp) cached = { stamp, root: readYamlFile(file, CODE) };
  return cached.root;
}

/** One section, so that a mistake fails only the tools that need it. */
export function configSection(project: Project, name: ConfigSection): Setting {
  const root = readConfig(project);
  const section = root.get(name);
  if (section.isWritten) return section;
  // A misspelt `gates:` must not read as "no gates".
  const misspelt = root
    .entries()
    .find(([key]) => nearest(key, CONFIG_SECTIONS, 1)[0] === name && !isAnchorHome(key));
  return misspelt ? misspelt[1].refuse(`is no known section. Did you mean ${name}?`) : section;
}

/** Top-level keys that start with `x-` or `.` are ignored, so that users can keep YAML anchors there. */
export const isAnchorHome = (key: string): boolean => /^(x-|\.)/.test(key);
