import { resolve } from 'node:path';
import { Failure } from '../system/failure';
import { isInside, realPath } from '../system/paths';
import { defaultWorkspace } from '../system/project';
import type { ToolContext } from './context';

type PathContext = Pick<ToolContext, 'project' | 'caller'>;

export function mayReach({ project, caller }: PathContext, path: string): boolean {
  if (!caller.remote) return true;
  const real = realPath(path);
  return [project.dir, defaultWorkspace(project)].some((root) => root && isInside(realPath(root), real));
}

/** Makes a path argument absolute. Every one passes here, which keeps a remote caller inside the roots. */
export function resolveUserPath(context: PathContext, path: string, base = context.project.dir): string {
  const absolute = resolve(base, path);
  if (mayReach(context, absolute)) return absolute;
  throw new Failure(
    'PATH_NOT_ALLOWED',
    `${path} lies outside the project and the workspace, where a remote caller cannot go. Use a path inside them.`,
  );
}
