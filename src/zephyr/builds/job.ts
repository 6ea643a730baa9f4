import { basename, join, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BuildInputs } from '../../jobs/building/inputs';
import { isListing } from '../../jobs/building/listings';
import { deliver } from '../../jobs/building/outcome';
import { readTablesAhead } from '../../jobs/building/tables';
import type { BuildDescription } from '../../jobs/built/description';
import { findArtifacts } from '../../jobs/built/layout';
import type { Command, CommandExit } from '../../jobs/command';
import type { JobControl, Runner, WarmUp } from '../../jobs/control';
import { readCMakeCache } from '../../system/cmake-cache';
import { editedImages } from '../folders/dot-config';
import { lockOf } from '../folders/folder';
import { OWN_PREFIX } from '../folders/stamp';
import { Attempt } from './attempt';
import { blankResult } from './blank-result';
import { configureCommand, rebuildCommand, wholeCommand } from './command';
import { optionsDigest } from './digests';
import type { AppOutcome } from './outcome';
import type { BuildRequest } from './request';
import { switchFolder } from './shelf';
import { WestOutput } from './west-output';

/** At first the compiler and a station's start take the cores. Linking leaves one free. */
const BUSIEST_MS = 200;

/** west is content with any CMake project. Unit tests are Zephyr's, but have no image. */
const isZephyrBuild = (dir: string): boolean =>
  findArtifacts(dir).all.length > 0 || readCMakeCache(dir).has('ZEPHYR_BASE');

/** Where objects are kept, configuring is a step of its own, so that most of them can be spared before ninja starts. */
async function runTools(
  job: JobControl,
  request: BuildRequest,
  attempt: Attempt,
  output: WestOutput,
): Promise<CommandExit> {
  const run = async (command: Command): Promise<CommandExit> => {
    const exit = await job.run(command, (line) => output.read(line));
    return { ...exit, description: `${basename(command.program)} ${exit.description}.` };
  };
  if (attempt.preparation === 'reuse') return run(rebuildCommand(request, attempt));
  const configure = attempt.preparation === 'reconfigure' && configureCommand(request, attempt);
  if (!configure) return run(wholeCommand(request, attempt));
  const { macroHeadersIn, spareUnaffectedObjects } = await import('./macro-headers');
  const headers = macroHeadersIn(request.dir);
  const configured = await run(configure);
  if (!configured.ok) return configured;
  spareUnaffectedObjects(headers, (text) => job.log(text));
  return run(rebuildCommand(request, attempt));
}

async function buildInFolder(job: JobControl, request: BuildRequest): Promise<AppOutcome> {
  const { workspace, app, dir } = request;
  const inputs = await BuildInputs.take(job, {
    dir: app.path,
    workspace,
    memory: join(dir, OWN_PREFIX),
    // Zephyr has thousands of folders, bindings and Kconfig files.
    isReadOnce: (file) =>
      isListing(file) ||
      (file.startsWith(workspace.zephyrBase + sep) && /^Kconfig|\.ya?ml$/.test(basename(file))),
  });
  // A build that stops after CMake, or runs another target, shows nothing about the code.
  if (request.args.partial) inputs.withholdAsEvidence();
  const attempt = new Attempt(request, inputs);
  job.progress({ phase: attempt.preparation === 'reuse' ? 'building' : 'configuring' });
  await attempt.begin();
  const output = new WestOutput((progress) => job.progress(progress));
  const tools = runTools(job, request, attempt, output);
  // With nothing changed, nothing will be compiled.
  const busyMs = inputs.changed.length > 0 ? BUSIEST_MS : 0;
  const lull = Promise.race([tools, sleep(busyMs, undefined, { ref: false })]);
  const treeChecked = lull.catch(() => {}).then(() => attempt.checkTree());
  const running = tools
    .finally(() => treeChecked)
    .catch(async (error) => {
      await attempt.end('stopped', output);
      throw error;
    });
  // This loads while the tools work, so that a quick build does not wait for it.
  const [exit, outcome] = await Promise.all([running, import('./outcome')]);
  const ok = exit.ok && (request.args.partial || isZephyrBuild(dir));
  const { warnings, fragments } = await attempt.end(ok ? 'succeeded' : 'failed', output);
  if (attempt.wasWrongToReuse(output)) return buildInFolder(job, request);

  const facts = {
    ...request,
    project: job.project,
    appFiles: attempt.appFiles,
    fragments,
    mapFile: output.log.mapFile,
  };
  if (ok) return outcome.ofSuccess(job.project, facts, warnings);
  const unexplained = exit.ok ? 'The build made no image.' : output.log.tellingLines() || exit.description;
  return outcome.ofFailure(facts, output.causes(unexplained, warnings));
}

/** An edit to `.config` counts as a change, so the folder is configured anew. It is saved and reported first. */
async function switchAndBuild(job: JobControl, request: BuildRequest): Promise<AppOutcome> {
  const edited = editedImages(request.dir);
  const rescued =
    edited.length > 0 ? (await import('./menuconfig')).rescueEdits(job.project, request, edited) : [];
  for (const { message, file } of rescued) job.log(`${message} They are in ${file}.\n`);
  job.report({ diagnostics: rescued });
  switchFolder(request.dir, optionsDigest(request));
  const { fields, ...outcome } = await buildInFolder(job, request);
  // The cause of a failure stays first.
  const diagnostics = outcome.failure
    ? [...fields.diagnostics, ...rescued]
    : [...rescued, ...fields.diagnostics];
  return { ...outcome, fields: { ...fields, diagnostics } };
}

/** Builds an app with a job's log and turn, and leaves the job's result to the caller. */
export function tryBuild(job: JobControl, request: BuildRequest): Promise<AppOutcome> {
  job.report({ ...blankResult(request) });
  return job.exclusively(lockOf(request.dir), async () =>
    request.simulate
      ? (await import('./simulated/build')).buildSimulated(job, request, switchAndBuild)
      : switchAndBuild(job, request),
  );
}

/** Builds an app as part of a job, and gives its image. Throws BUILD_FAILED, having reported the diagnostics. */
export const buildApp = async (
  job: JobControl,
  request: BuildRequest,
): Promise<BuildDescription | undefined> => deliver(job, await tryBuild(job, request));

export const run: Runner<BuildRequest> = async (job, request) => {
  await buildApp(job, request);
};

export const warmUp: WarmUp<BuildRequest> = async ({ dir }) => {
  readTablesAhead(join(dir, OWN_PREFIX));
  await import('./outcome');
};
