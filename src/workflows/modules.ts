import { runJob } from '../jobs/start';
import { targetsOf } from '../modules/plan';
import { type ModuleReport, moduleResult } from '../modules/status';
import type { ListedModule, ModuleList, StartArguments } from '../modules/tools';
import { toFailure } from '../system/failure';
import { pageOf } from '../tool/budget';
import type { ToolContext } from '../tool/context';
import { builtBoards } from '../zephyr/folders/folder';
import { type Buildable, findBuildables, resolveModuleBuild } from './module-request';

const TARGETS_SHOWN = 40;

/** Undefined for a folder that is no module after all. */
function describeModule(module: Buildable): ListedModule | undefined {
  if ('failure' in module)
    return { name: module.name, path: null, targets: [], error: module.failure.message };
  const { name, path, isApp, isDeclared } = module;
  try {
    const targets = isApp ? builtBoards(path) : targetsOf(module);
    if (!targets)
      return isDeclared
        ? { name, path, targets: [], error: 'It has no build file and no targets.' }
        : undefined;
    return {
      name,
      path,
      targets: targets.slice(0, TARGETS_SHOWN),
      more_targets: Math.max(0, targets.length - TARGETS_SHOWN) || undefined,
      zephyr_app: isApp || undefined,
    };
  } catch (error) {
    return { name, path, targets: [], error: toFailure(error).message };
  }
}

export function listModules({ offset }: { offset: number }, context: ToolContext): ModuleList {
  const all = findBuildables(context).flatMap((module) => describeModule(module) ?? []);
  const { page, ...position } = pageOf(all.slice(offset), offset, all.length);
  return { modules: page, ...position };
}

export async function startModuleBuild(args: StartArguments, context: ToolContext): Promise<ModuleReport> {
  const input = resolveModuleBuild(context, args);
  const subject = { module_name: input.name, build_target: input.target };
  const request = {
    kind: 'module',
    subject,
    runner: require.resolve('./module-job'),
    input,
    shareable: true,
  } as const;
  return moduleResult(await runJob(context, request, { ...args, background: args.async_execution }));
}
