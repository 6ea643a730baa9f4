// The folders in which Zephyr looks for Kconfig files, bindings, boards and headers.
import { basename, join, resolve } from 'node:path';
import { digest } from '../../system/digest';
import { isFile } from '../../system/files';
import { captureOutput } from '../../system/programs';
import type { Project } from '../../system/project';
import { readYamlIfSound } from '../../system/yaml-file';
import { findWest, westEnvironment } from '../west';
import type { Workspace } from '../workspace';
import { NotingReader } from './reading';
import { recall, remember } from './store';

/** Zephyr, a module or an app. */
export interface Root {
  dir: string;
  /** A module's name. */
  module?: string;
  kconfig?: string;
  /** The folders that hold its `dts/`, `boards/` and `soc/`. */
  dtsRoot?: string;
  boardRoot?: string;
  socRoot?: string;
}

export const appRoot = (dir: string): Root => ({
  dir,
  kconfig: join(dir, 'Kconfig'),
  dtsRoot: dir,
  boardRoot: dir,
});

export const zephyrRoot = (dir: string): Root => ({ ...appRoot(dir), socRoot: dir });

const moduleFiles = (dir: string): string[] =>
  ['yml', 'yaml'].map((end) => join(dir, `zephyr/module.${end}`));

/** Undefined for a project that is no module. */
export function moduleRoot(dir: string): Root | undefined {
  const file = moduleFiles(dir).find(isFile);
  const kconfig = join(dir, 'zephyr/Kconfig');
  if (!file)
    return isFile(kconfig) && isFile(join(dir, 'zephyr/CMakeLists.txt'))
      ? { dir, module: basename(dir), kconfig }
      : undefined;
  return readYamlIfSound(file, (content) => {
    const build = content.get('build');
    const [dtsRoot, boardRoot, socRoot] = ['dts', 'board', 'soc'].map((kind) => {
      const path = build.get('settings').get(`${kind}_root`).optional?.text();
      return path && resolve(dir, path);
    });
    const module = content.get('name').text(basename(dir));
    return {
      dir,
      module,
      kconfig: resolve(dir, build.get('kconfig').text(kconfig)),
      dtsRoot,
      boardRoot,
      socRoot,
    };
  });
}

/** The modules among the projects that west lists. Undefined if west cannot list them. */
export async function modulesOf(
  workspace: Workspace,
  project: Project,
  signal?: AbortSignal,
): Promise<Root[] | undefined> {
  const name = `modules-${digest(workspace.dir)}`;
  const known = recall<Root[]>(project, name, workspace.dir);
  if (known) return known;
  const reading = new NotingReader();
  for (const file of workspace.settingsFiles) reading.watch(file);
  const west = findWest(project, workspace);
  const options = { cwd: workspace.dir, env: westEnvironment(west, workspace), signal };
  const { ok, stdout } = await captureOutput(west, ['list', '-f', '{abspath}'], options);
  if (!ok) return undefined;
  const modules = stdout
    .split(/\r?\n/)
    .filter((dir) => dir !== '')
    .flatMap((dir) => {
      for (const path of [dir, join(dir, 'west.yml'), join(dir, 'submanifests'), ...moduleFiles(dir)])
        reading.watch(path);
      return moduleRoot(dir) ?? [];
    });
  return remember(project, name, workspace.dir, reading, modules);
}
