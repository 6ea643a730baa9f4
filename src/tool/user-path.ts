import { Failure } from '../system/failure';
import { absolutePath, isInside, isNetworkPath, realPath } from '../system/paths';
import { defaultWorkspace } from '../system/project';
import type { ToolContext } from './context';

type PathContext = Pick<ToolContext, 'project' | 'caller'>;

export function mayReach({ project, caller }: PathContext, path: string): boolean {
  if (!caller.remote) return true;
  const roots = [project.dir, defaultWorkspace(project)].filter((root) => root !== undefined);
  // Merely looking at a share would send the user's credentials to its host.
  if (isNetworkPath(path) && !roots.some((root) => isInside(root, path))) return false;
  const real = realPath(path);
  if (project.secrets?.some((secret) => isInside(realPath(secret), real))) return false;
  return roots.some((root) => isInside(realPath(root), real));
}

/** Makes a path argument absolute. Every one passes here, which keeps a remote caller inside the roots. */
export function resolveUserPath(context: PathContext, path: string, base = context.project.dir): string {
  const absolute = absolutePath(base, path);
  if (mayReach(context, absolute)) return absolute;
  throw new Failure(
    'PATH_NOT_ALLOWED',
    `${path} lies outside the project and the workspace, or holds the server's secrets, so a remote caller cannot use it. Use a path inside them.`,
  );
}
