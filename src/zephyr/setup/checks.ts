import { join } from 'node:path';
import { attempt, type Check, checkProgram, failed, passed } from '../../system/check';
import { readOrEmpty } from '../../system/files';
import { versionOf } from '../../system/zephyr-version';
import type { Asker } from '../../tool/context';
import { findWest, westEnvironment } from '../west';
import { findWorkspace, type Workspace } from '../workspace';
import { BUILD_MODULES, installAdvice, missingPackages, pythonOf, TWISTER_MODULES } from './python';
import { checkToolchain } from './toolchain';

const NEWEST_KNOWN = '4.5';

function checkWorkspace({ dir, zephyrBase }: Workspace): Check {
  if (!zephyrBase) return failed('workspace', `${dir} holds no Zephyr.`, 'Run `west update` there.');
  const version = versionOf(zephyrBase);
  // A patch level of 99 is the work towards the next release.
  const isNewer = version.localeCompare(`${NEWEST_KNOWN}.98`, 'en', { numeric: true }) > 0;
  const doubt = `. That is newer than ${NEWEST_KNOWN}, the last that this bringup knows; update bringup if flashing or a diagnosis fails.`;
  return passed('workspace', `Zephyr ${version}, ${dir}${isNewer ? doubt : ''}`);
}

/** What one of Zephyr's own files says, since its needs grow with each version. */
const statedIn = (workspace: Workspace | undefined, file: string, pattern: RegExp): string | undefined =>
  workspace?.zephyrBase && pattern.exec(readOrEmpty(join(workspace.zephyrBase, file)))?.[1];

async function checkPackages(west: string | undefined, workspace: Workspace | undefined): Promise<Check> {
  const name = 'python_packages';
  const python = west && pythonOf(west);
  const minimum = statedIn(workspace, 'cmake/modules/python.cmake', /PYTHON_MINIMUM_REQUIRED ([\d.]+)/);
  if (python && minimum) {
    const fix = `Install west with Python ${minimum} or later.`;
    const version = await checkProgram({ name, program: python, minimum, fix });
    if (!version.ok) return version;
  }
  const newer = statedIn(workspace, 'scripts/requirements-base.txt', /^(jsonschema)\b/m);
  const modules = [BUILD_MODULES, newer ?? [], TWISTER_MODULES].flat();
  const missing = python ? await missingPackages(python, modules) : undefined;
  if (!missing)
    return failed(name, "west's Python was not found, or does not run.", 'Install Python 3 and west.');
  if (missing.length === 0) return passed(name, `All that builds and twister need, in ${python}`);
  return failed(name, `${python} lacks ${missing.join(', ')}.`, installAdvice(python, missing));
}

/** Checks what a Zephyr build needs, as a build would find it. */
export async function checkZephyrSetup(asker: Asker, workspacePath: string | undefined): Promise<Check[]> {
  let workspace: Workspace | undefined;
  let west: string | undefined;
  const workspaceCheck = await attempt(
    'workspace',
    'Make one with `bringup setup DIR --board BOARD`, or pass --workspace.',
    () => {
      workspace = findWorkspace(asker, workspacePath);
      return checkWorkspace(workspace);
    },
  );
  const westFix =
    "`bringup setup` installs it in the workspace's .venv. Or run `pip install west`, or pass --west.";
  const westCheck = await attempt('west', westFix, () => {
    west = findWest(asker.project, workspace);
    return checkProgram({ name: 'west', program: west, fix: westFix });
  });
  const env = west ? westEnvironment(west, workspace) : process.env;
  const cmake =
    statedIn(
      workspace,
      'cmake/modules/zephyr_default.cmake',
      /^cmake_minimum_required\(VERSION (\d+\.\d+)/m,
    ) ?? '3.20';
  const others = await Promise.all([
    checkPackages(west, workspace),
    checkProgram({
      name: 'cmake',
      program: 'cmake',
      minimum: cmake,
      fix: `Install CMake ${cmake} or later.`,
      env,
    }),
    checkProgram({ name: 'ninja', program: 'ninja', fix: 'Install ninja (Debian: ninja-build).', env }),
    attempt('toolchain', 'Check the permissions of the folder named.', () =>
      checkToolchain(env, workspace?.zephyrBase),
    ),
    checkProgram({
      name: 'dtc',
      program: 'dtc',
      fix: 'Install dtc (Debian: device-tree-compiler). Builds work without it, with fewer checks.',
      env,
    }),
  ]);
  return [workspaceCheck, westCheck, ...others];
}
