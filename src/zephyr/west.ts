import { delimiter, dirname, isAbsolute } from 'node:path';
import { Failure } from '../system/failure';
import { findProgram, isExecutable, pathFolders, withFoldersFirst } from '../system/programs';
import { type Project, venvPrograms } from '../system/project';
import type { Workspace } from './workspace';

export function findWest({ west }: Project, workspace: Workspace | undefined): string {
  if (west && isAbsolute(west)) {
    if (isExecutable(west)) return west;
    throw new Failure('WEST_NOT_FOUND', `--west names ${west}, which is no program. Correct it.`);
  }
  const venv = workspace && !west ? [venvPrograms(workspace.dir)] : [];
  const found = findProgram(west ?? 'west', [...venv, ...pathFolders()]);
  if (found) return found;
  const places = [...venv, `PATH (${pathFolders().join(delimiter)})`].join(' and ');
  throw new Failure(
    'WEST_NOT_FOUND',
    `${west ?? 'west'} was not found. Looked in ${places}. Run \`pip install west\`, or pass --west.`,
  );
}

export function westEnvironment(
  west: string,
  workspace: Workspace | undefined,
  board = '',
): NodeJS.ProcessEnv {
  return {
    // Zephyr demands its SDK before it sees that a board needs none.
    ...(/^(native_|unit_testing)|_bsim/.test(board) && { ZEPHYR_TOOLCHAIN_VARIANT: 'host' }),
    ...withFoldersFirst(process.env, [dirname(west)]),
    // For an app outside the workspace, this is how west finds it.
    ZEPHYR_BASE: workspace?.zephyrBase ?? process.env.ZEPHYR_BASE,
    NINJA_STATUS: '[%f/%t] ',
    PYTHONUNBUFFERED: '1',
    // Diagnostics are read in English.
    LANGUAGE: 'en',
  };
}
