import { join, resolve } from 'node:path';
import { BuildInputs } from '../jobs/building/inputs';
import { type BuildOutcome, deliver } from '../jobs/building/outcome';
import { looksWrittenByHand, memoryOf, readOutputs, recordOutputs } from '../jobs/building/outputs';
import { describeFile } from '../jobs/built/describe';
import type { BuildDescription } from '../jobs/built/description';
import type { JobControl } from '../jobs/control';
import { type Diagnostics, describeFailure } from '../jobs/diagnosis/report';
import { digest } from '../system/digest';
import { Failure } from '../system/failure';
import { realPath } from '../system/paths';
import { fitInAnswer } from '../tool/budget';
import { explainModuleFindings, keepWarnings, layoutOf } from './diagnosis';
import { soleImage } from './image';
import { MakeWatch } from './make-watch';
import { OutputWatch } from './outputs';
import { recipeOf } from './plan';
import { isProduct, refuseHiddenErrors, withoutSources } from './product';
import { JobToolRunner, ToolFailure } from './runner';
import { SYSTEMS } from './systems/all';
import type { BuildPlan, Products } from './systems/system';

const ARTIFACTS_SHARE = 0.25;

interface ModuleFields extends Diagnostics {
  artifact_path?: string;
  artifacts: string[];
  more_artifacts?: string;
}

function describeArtifacts(
  job: JobControl,
  { made, seen = [] }: Products,
): Omit<ModuleFields, keyof Diagnostics> {
  const all = [...new Set([...made, ...seen])];
  const artifacts = fitInAnswer(all, ARTIFACTS_SHARE);
  const omitted = all.length - artifacts.length;
  if (omitted > 0) job.log(all.map((artifact) => `artifact: ${artifact}\n`).join(''));
  const more = omitted > 0 ? `${omitted} more: see build_log with contains "artifact: ".` : undefined;
  return { artifact_path: soleImage(all), artifacts, more_artifacts: more };
}

async function buildInFolder(job: JobControl, plan: BuildPlan): Promise<BuildOutcome<ModuleFields>> {
  const { project } = job;
  const { dir, system, target } = plan;
  const memory = `${memoryOf(project, 'modules', dir, target)}-`;
  const outputs = readOutputs(project, dir);
  const inputs = await BuildInputs.take(job, { dir, memory, isOutput: (path) => outputs.has(path) });
  // Cleaning builds nothing, so it must not count as evidence of a build.
  if (/^(dist|real)?clean$/.test(target)) inputs.withholdAsEvidence();
  const isSource = (path: string): boolean => inputs.sources.has(path) && !outputs.has(path);
  const makeWatch = new MakeWatch(job, `${memory}make.json`, dir, inputs);
  const sources = [...inputs.sources.keys()].filter(isSource).map((path) => join(dir, path));
  const tools = new JobToolRunner(job, plan, new OutputWatch(project, plan, isSource), makeWatch, sources);
  const handWritten = (): string[] =>
    [...inputs.sources.keys(), ...inputs.changed]
      .filter((path) => looksWrittenByHand(dir, path))
      .map((path) => resolve(dir, path));
  job.progress({ phase: 'building' });
  const ending = await SYSTEMS[system]
    .build(plan, tools)
    .then((products) => refuseHiddenErrors(products, tools.output, handWritten()))
    .catch((error: unknown) => ({ error }));

  // Also a build that failed or was stopped leaves files, which the next one would take for sources.
  const { made = [], alsoMade = [], read = [], watched } = 'error' in ending ? {} : ending;
  await recordOutputs(project, dir, inputs.sources, {
    made: await withoutSources([...made, ...alsoMade], dir, inputs),
    read,
  });
  const alsoRead = await makeWatch.finish(watched, read);
  await inputs.finish([...read, ...alsoRead], { andEarlier: 'error' in ending });
  const failed = 'error' in ending && ending.error instanceof ToolFailure ? ending.error : undefined;
  const { output } = failed ?? tools;
  const layout = layoutOf(plan, inputs, output);
  const warnings = keepWarnings(`${memory}warnings.json`, plan, inputs, output, layout);

  if (!('error' in ending)) {
    const facts = {
      sources: [...inputs.sources.keys()],
      hasBuilt: (file: string) => makeWatch.hasBuilt(file),
    };
    job.describeModule({ recipe: recipeOf(plan), is_product: isProduct(plan, ending, facts) });
    const fields = { ...explainModuleFindings(warnings, layout, output), ...describeArtifacts(job, ending) };
    return { fields, image: fields.artifact_path ? describeFile(fields.artifact_path) : undefined };
  }
  if (!failed) throw ending.error;
  const found = explainModuleFindings(
    output.causes(output.log.tellingLines() || `${failed.message}.`),
    layout,
    output,
  );
  return {
    fields: { ...found, artifacts: [] },
    failure: new Failure('BUILD_TOOL_ERROR', describeFailure(failed.message, found.diagnostics)),
  };
}

/** Builds as part of a job, and gives the image if there is just one. Reports the diagnostics before it throws. */
export async function buildPlanned(job: JobControl, plan: BuildPlan): Promise<BuildDescription | undefined> {
  job.report({ artifacts: [], diagnostics: [] });
  const lock = join(job.project.stateDir, 'locks', `module-${digest(realPath(plan.dir))}`);
  return deliver(job, await job.exclusively(lock, () => buildInFolder(job, plan)));
}
