import { join, resolve } from 'node:path';
import { Failure } from '../system/failure';
import { isFolder, readText } from '../system/files';
import { defaultWorkspace } from '../system/project';
import type { Asker } from '../tool/context';
import { resolveUserPath } from '../tool/user-path';

export interface Workspace {
  dir: string;
  /** Absent until `west update` has fetched Zephyr. */
  zephyrBase?: string;
  manifestDir?: string;
  manifestFile?: string;
  /** west's `manifest.project-filter`, which turns projects of the manifest on and off. */
  projectFilter?: string;
  /** The files that decide which modules and defaults west uses. */
  settingsFiles: string[];
}

/** `.west/config` as `section.key` to value. */
function readWestConfig(file: string): Map<string, string> {
  const settings = new Map<string, string>();
  let section = '';
  for (const line of (readText(file) ?? '').split('\n')) {
    section = /^\[(.+)\]/.exec(line)?.[1] ?? section;
    const [, key, value = ''] = /^\s*([\w.-]+)\s*[=:](.*)/.exec(line) ?? [];
    if (key) settings.set(`${section}.${key}`, value.trim());
  }
  return settings;
}

function describeWorkspace(dir: string): Workspace {
  const configFile = join(dir, '.west', 'config');
  const config = readWestConfig(configFile);
  const zephyrBase = resolve(dir, config.get('zephyr.base') ?? 'zephyr');
  const manifestPath = config.get('manifest.path');
  const manifestDir = manifestPath === undefined ? undefined : resolve(dir, manifestPath);
  const manifestFile = manifestDir && join(manifestDir, config.get('manifest.file') ?? 'west.yml');
  const manifestFiles = manifestFile ? [manifestFile, join(manifestDir, 'zephyr/module.yml')] : [];
  return {
    dir,
    zephyrBase: isFolder(zephyrBase) ? zephyrBase : undefined,
    manifestDir,
    manifestFile,
    projectFilter: config.get('manifest.project-filter'),
    settingsFiles: [configFile, ...manifestFiles],
  };
}

export function findWorkspace(asker: Asker, workspacePath?: string): Workspace {
  const dir = workspacePath ? resolveUserPath(asker, workspacePath) : defaultWorkspace(asker.project);
  if (dir && isFolder(dir)) return describeWorkspace(dir);
  const source = workspacePath ? 'workspace_path' : '--workspace or ZEPHYR_WORKSPACE';
  throw new Failure(
    'WORKSPACE_NOT_FOUND',
    dir
      ? `The workspace ${dir}, named by ${source}, is no folder. Correct it.`
      : `No Zephyr workspace. Looked at workspace_path, --workspace, ZEPHYR_WORKSPACE, and for .west/ in ${asker.project.dir} and above. Set one of them, or make a workspace in a terminal: bringup setup DIR --board BOARD.`,
  );
}
