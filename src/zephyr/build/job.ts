import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../../formats/diagnostics/finding';
import { rootCauseFirst } from '../../formats/diagnostics/root-cause';
import type { Command } from '../../jobs/command';
import type { JobControl, Runner } from '../../jobs/control';
import { describeFailure } from '../../jobs/diagnosis/report';
import type { JobImage } from '../../jobs/job';
import { recordSources } from '../../jobs/sources';
import { readCMakeCache } from '../../system/cmake-cache';
import { Failure } from '../../system/failure';
import { readOrEmpty } from '../../system/files';
import { rememberSizes } from '../inspect/size-history';
import { westEnvironment } from '../west';
import { filesUnder } from './app-files';
import { findArtifacts } from './artifacts';
import { withSharedCcache } from './ccache';
import { configurationDigest, inputsDigest, outputsDigest, requestDigest } from './digests';
import { lockOf } from './folder';
import { choosePreparation, freshConfiguration, type Preparation, prepareFolder } from './freshness';
import { findMissed, type Missed } from './missed-sources';
import { BuildOutput } from './output';
import { type BuildRequest, blankResult } from './request';
import { readStamp, type Stamp, stampTime, UNCONFIGURED, writeStamp } from './stamp';

/** Any CMake argument makes west reconfigure, so a folder that already has them is not given them again. */
function westBuild(
  { west, workspace, app, board, dir, args }: BuildRequest,
  preparation: Preparation,
  missed: Missed,
): Command {
  const reuse = preparation === 'reuse';
  const configure = reuse ? [] : args.configure;
  const cmake = reuse || args.cmake.length === 0 ? [] : ['--', ...args.cmake];
  // Were west set to `build.pristine always`, it would now build without the arguments left out.
  const leftOut = reuse && args.configure.length + args.cmake.length > 0;
  const pristine = args.pristine ? ['--pristine=always'] : leftOut ? ['--pristine=never'] : [];
  return {
    program: west,
    args: ['build', '-b', board, '-d', dir, ...pristine, ...args.west, ...configure, app.path, ...cmake],
    cwd: workspace.dir,
    env: {
      ...withSharedCcache(westEnvironment(west, workspace, board), dir),
      // ccache, too, checks only the headers that were found the last time.
      ...(missed === 'hiding header' && { CCACHE_RECACHE: '1' }),
    },
  };
}

/** After reconfiguring, only the warnings of objects that are still part of the build can stand. */
function earlierWarnings(stamp: Stamp | undefined, preparation: Preparation, dir: string): Finding[] {
  if (!stamp || preparation === 'wipe') return [];
  if (preparation === 'reuse' || stamp.warnings.length === 0) return stamp.warnings;
  const plan = readOrEmpty(join(dir, 'build.ninja'));
  return stamp.warnings.filter(({ step }) => step && plan.includes(step.slice(step.lastIndexOf(' ') + 1)));
}

/** west is content with any CMake project. Unit tests are Zephyr's, but have no image. */
const isZephyrBuild = (dir: string): boolean =>
  findArtifacts(dir).all.length > 0 || readCMakeCache(dir).has('ZEPHYR_BASE');

function reportImage(job: JobControl, { dir, args }: BuildRequest): JobImage | undefined {
  if (args.partial) return undefined;
  const artifacts = findArtifacts(dir);
  const memory = rememberSizes(job.project, dir, artifacts);
  job.report({ artifact_path: artifacts.main ?? null, artifacts: artifacts.all, memory });
  return artifacts.image && job.offerImage(artifacts.image);
}

/** `forced` is for a second pass. */
async function buildInFolder(
  job: JobControl,
  request: BuildRequest,
  forced?: Preparation,
): Promise<JobImage | undefined> {
  const { app, board, dir } = request;
  await recordSources(job, app.path);
  const appFiles = filesUnder(app.path);
  const appDigest = configurationDigest(appFiles, request);
  const earlier = readStamp(dir);
  const missed = findMissed(dir, appFiles, earlier);
  const preparation = missed ? 'wipe' : (forced ?? choosePreparation(request, earlier, appDigest));
  job.progress({ phase: preparation === 'reuse' ? 'building' : 'configuring' });
  prepareFolder(dir, preparation);
  // Without `inputs` the next build starts from scratch, as it should if this process is killed.
  const stamp: Stamp = {
    board,
    request: requestDigest(request),
    succeeded: false,
    warnings: [],
    fragments: [],
  };
  writeStamp(dir, stamp);
  const startedAt = stampTime(dir);
  if (preparation === 'wipe') writeFileSync(join(dir, '.gitignore'), '*\n');

  const output = new BuildOutput((progress) => job.progress(progress));
  const running = Promise.allSettled([job.run(westBuild(request, preparation, missed), output.read)]);
  // Loaded while west runs, so that a quick build does not wait for it.
  const [[outcome], { explainBuild }] = await Promise.all([running, import('../explain/build')]);
  const isDone = outcome.status === 'fulfilled' && outcome.value.ok;
  const ok = isDone && (request.args.partial || isZephyrBuild(dir));
  const findings = output.log.finish();
  const warnings = output.standingWarnings(earlierWarnings(earlier, preparation, dir), findings);
  const fragments =
    output.fragments.length > 0 || preparation !== 'reuse' ? output.fragments : (earlier?.fragments ?? []);
  const isMixed = preparation === 'reuse' && output.reranCMake;
  // Only ninja's progress proves the configuration: on a full disk, CMake claims files that it did not write.
  const configured =
    !isMixed &&
    (ok || output.log.ninja !== undefined || (preparation === 'reuse' && outcome.status === 'rejected'));
  const digests = configured
    ? { inputs: inputsDigest(request, appDigest, startedAt), outputs: outputsDigest(dir) }
    : { inputs: UNCONFIGURED };
  writeStamp(dir, {
    ...stamp,
    ...digests,
    started_ms: startedAt,
    succeeded: ok && configured && !request.args.partial,
    warnings,
    fragments,
  });
  if (outcome.status === 'rejected') throw outcome.reason;
  if (isMixed) return buildInFolder(job, request, freshConfiguration(dir));

  const errors = findings.filter(({ severity }) => severity === 'error');
  const unexplained = isDone
    ? 'The build made no image.'
    : output.log.tellingLines() || `west ${outcome.value.description}.`;
  const toExplain = ok ? warnings : rootCauseFirst([...errors, ...warnings], unexplained);
  const explained = await explainBuild(toExplain, {
    ...request,
    appFiles,
    fragments,
    mapFile: output.log.mapFile,
  });
  job.report(explained);
  if (ok) return reportImage(job, request);
  throw new Failure('BUILD_FAILED', describeFailure('The build failed', explained.diagnostics));
}

/** Builds an app as part of a job, and gives its image. Throws BUILD_FAILED, having reported the diagnostics. */
export function buildApp(job: JobControl, request: BuildRequest): Promise<JobImage | undefined> {
  job.report(blankResult(request));
  return job.exclusively(lockOf(request.dir), () => buildInFolder(job, request));
}

export const run: Runner<BuildRequest> = async (job, request) => {
  await buildApp(job, request);
};
