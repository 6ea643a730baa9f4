// What a gate asks alike of a job and of the jobs that ran inside it.
import type { Job } from '../jobs/job';
import { partJobsOf } from '../jobs/sources';
import { readJob } from '../jobs/store';
import { recipeOf } from '../modules/plan';
import type { Project } from '../system/project';
import { localCaller } from '../tool/context';
import { resolveModuleBuild } from './module-request';

/** The runs of a test job's scenarios, and twister's job beside them. */
export const readPartJobs = (project: Project, { id, kind }: Job): Promise<Job[]> =>
  Promise.all((kind === 'tests' ? partJobsOf(project, id) : []).map((part) => readJob(project, part)));

/** Whether one of the jobs built a module with a command that the config no longer has. */
export const hasOtherCommand = (project: Project, jobs: Job[]): boolean =>
  jobs.some(({ module, subject: { module_name, build_target } }) => {
    if (!module || module_name === undefined) return false;
    const request = resolveModuleBuild({ project, caller: localCaller() }, { module_name, build_target });
    return !('plan' in request) || recipeOf(request.plan) !== module.recipe;
  });
