import { type JobReport, jobResult } from '../../jobs/result';
import { type JobArguments, type JobRequest, runJob } from '../../jobs/start';
import type { ToolContext } from '../../tool/context';
import { invalidArgument } from '../../tool/validate';
import { filesUnder } from '../folders/app-files';
import { checkBoard } from '../folders/folder';
import { runsOnHost } from '../west';
import { blankResult } from './blank-result';
import type { MatrixRequest } from './matrix-job';
import { parseBudget } from './memory-budget';
import { type BuildArguments, type BuildRequest, resolveBuild } from './request';

type Arguments = BuildArguments & JobArguments & { budget: string[] };

function resolveWithBudget(context: ToolContext, args: Arguments): BuildRequest {
  const request = { ...resolveBuild(context, args), budget: parseBudget(args.budget) };
  if (request.args.partial && request.budget.length > 0)
    throw invalidArgument('budget', 'needs an image, and with these extra_args none may be built.');
  return request;
}

async function filesRead(builds: [BuildRequest, ...BuildRequest[]]): Promise<string[]> {
  const { compiledFiles } = await import('./read-files');
  return [...filesUnder(builds[0].app.path), ...builds.flatMap(({ dir }) => compiledFiles(dir))];
}

export async function build(args: Arguments, context: ToolContext): Promise<JobReport> {
  const input = resolveWithBudget(context, args);
  const request: JobRequest<BuildRequest> = {
    kind: 'build',
    subject: { app: input.app.name, board: input.board },
    runner: require.resolve('./job'),
    input,
    shareable: true,
    alsoReads: () => filesRead([input]),
    blank: { ...blankResult(input) },
  };
  return jobResult(await runJob(context, request, args));
}

export async function buildMatrix(
  args: Omit<Arguments, 'board'> & { boards: string[] },
  context: ToolContext,
): Promise<JobReport> {
  const boards = [...new Set(args.boards.flatMap((item) => item.match(/[^\s,]+/g) ?? []))];
  for (const board of boards) checkBoard(board, 'boards');
  // A host program has no flash or RAM, and must not keep the real boards beside it from having a budget.
  const unbudgeted = args.budget.length === 0 || boards.every(runsOnHost) ? [] : boards.filter(runsOnHost);
  const [first, ...others] = boards.map((board) =>
    resolveWithBudget(context, { ...args, board, budget: unbudgeted.includes(board) ? [] : args.budget }),
  );
  if (!first) throw invalidArgument('boards', 'needs at least one board. list_boards has the names.');
  const input: MatrixRequest = { builds: [first, ...others], unbudgeted };
  const request: JobRequest<MatrixRequest> = {
    kind: 'build',
    subject: { app: first.app.name },
    runner: require.resolve('./matrix-job'),
    input,
    shareable: true,
    alsoReads: () => filesRead(input.builds),
    blank: { builds: [] },
  };
  return jobResult(await runJob(context, request, args));
}
