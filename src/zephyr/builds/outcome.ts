// What a finished build comes to: its image, or why there is none.

import type { Finding } from '../../formats/diagnostics/finding';
import type { BuildOutcome } from '../../jobs/building/outcome';
import { describeBuild } from '../../jobs/built/describe';
import { findArtifacts } from '../../jobs/built/layout';
import { describeFailure } from '../../jobs/diagnosis/report';
import { Failure } from '../../system/failure';
import type { Project } from '../../system/project';
import { explainBuild } from '../explain/build';
import type { FinishedBuild } from '../explain/build-facts';
import { rememberSizes } from '../inspect/size-history';
import { type BuildFields, blankResult } from './blank-result';
import { judgeBudget } from './memory-budget';
import type { BuildRequest } from './request';

export type AppOutcome = BuildOutcome<BuildFields>;

type Facts = FinishedBuild & BuildRequest;

const failed = (fields: BuildFields): AppOutcome => ({
  fields,
  failure: new Failure('BUILD_FAILED', describeFailure('The build failed', fields.diagnostics)),
});

export async function ofSuccess(project: Project, facts: Facts, warnings: Finding[]): Promise<AppOutcome> {
  const explained = { ...blankResult(facts), ...(await explainBuild(warnings, facts)) };
  if (facts.args.partial) return { fields: explained };
  const { all, main, images } = findArtifacts(facts.dir);
  const misplaced =
    images.length > 1 ? (await import('./placement')).misplacedImages(facts.app.path, facts.dir, images) : [];
  if (misplaced.length > 0)
    return failed({ ...explained, diagnostics: [...misplaced, ...explained.diagnostics] });
  const memory = images.flatMap((image) =>
    rememberSizes(project, facts.dir, image).map((use) => ({ image: image.name, ...use })),
  );
  return {
    fields: { ...explained, artifact_path: main ?? null, artifacts: all, memory },
    image: describeBuild(facts.dir),
    failure: judgeBudget(facts.budget ?? [], memory),
  };
}

export async function ofFailure(facts: Facts, causes: Finding[]): Promise<AppOutcome> {
  return failed({ ...blankResult(facts), ...(await explainBuild(causes, facts)) });
}
