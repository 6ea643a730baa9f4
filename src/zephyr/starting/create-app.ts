import { lstatSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { suggest } from '../../formats/text/nearest';
import { firstOf } from '../../formats/text/text';
import { joinWords } from '../../formats/text/words';
import { aliasesOf, type DevicetreeNode, referredNode } from '../../formats/zephyr/devicetree';
import { walkFiles } from '../../jobs/building/walk';
import { Failure } from '../../system/failure';
import { isFolder, makeFolder, readOrEmpty, unlessMissing } from '../../system/files';
import { foldersUpward } from '../../system/paths';
import type { ToolContext } from '../../tool/context';
import { resolveUserPath } from '../../tool/user-path';
import { invalidArgument } from '../../tool/validate';
import { isBuildFolder } from '../folders/folder';
import { findTarget } from '../lookup/board';
import { openReference } from '../lookup/handler';
import { sampleNames } from '../lookup/sample';
import { devicetreeOf } from '../reference/board-devicetree';
import type { Reference } from '../reference/reference';
import { SAMPLES } from '../reference/samples';
import { runsOnHost } from '../west';
import { firstAppFiles, firstAppSteps } from './first-app';
import { sampleSteps } from './sample-steps';

const SCENARIO = 'scenarios/starts.yaml';
const DEFAULT_BOARD = 'native_sim';

interface CreateArguments {
  path: string;
  from?: string;
  board?: string;
  workspace_path?: string;
}

interface NewFile {
  content: string | Buffer;
  mode?: number;
}

interface Draft {
  files: Map<string, NewFile>;
  steps: string[];
  remark?: string;
}

function draftOfNewApp(dir: string, nodes: DevicetreeNode[] | string): Draft {
  const name = basename(dir)
    .replace(/[^\w.-]+/g, '_')
    .replace(/^(?![a-z])/i, 'app');
  const known = typeof nodes === 'string' ? [] : nodes;
  const isPin = (alias: string): boolean =>
    aliasesOf(known).some(
      ([each, target]) => each === alias && referredNode(known, target)?.properties.has('gpios'),
    );
  const parts = { hasLed: isPin('led0'), hasButton: isPin('sw0') };
  return {
    files: new Map(Object.entries(firstAppFiles(name, parts)).map(([path, content]) => [path, { content }])),
    steps: firstAppSteps(name, parts),
    remark:
      typeof nodes === 'string'
        ? `The app uses no LED or button, since the board's are not known. ${nodes}`
        : undefined,
  };
}

function findSample(wanted: string, reference: Reference): string {
  const samples = reference.of(SAMPLES);
  const names = sampleNames(wanted, samples.names);
  // Of `basic/blinky` and `boards/st/power_mgmt/blinky`, the first is meant.
  const depth = (name: string): number => name.split('/').length;
  const meant = names.filter((name) => names.every((other) => depth(name) <= depth(other)));
  const dir = meant.length === 1 ? samples.sourcesOf(meant[0] ?? '')[0]?.dir : undefined;
  if (dir) return dir;
  const advice = meant.length > 1 ? `Choose from: ${meant.join(', ')}.` : suggest(wanted, samples.names);
  throw invalidArgument('from', `must name one sample. ${advice} lookup finds samples by what they do.`);
}

function draftOfSample(dir: string): Draft {
  // sample.yaml would make run_tests hand the app to twister, for every board that it names.
  const copied = walkFiles(dir, ({ path, file, isFolder }) =>
    isFolder ? path === 'build' || isBuildFolder(file) : path === 'sample.yaml',
  );
  const steps = sampleSteps(dir);
  const remarks = [
    steps.length === 0 &&
      'The sample states no output, so the scenario checks only that it starts. Add steps.',
    /(^|[\s("}/])\.\.\//m.test(readOrEmpty(join(dir, 'CMakeLists.txt'))) &&
      `Its CMakeLists.txt has paths that lead out of ${dir}. Correct them.`,
  ];
  return {
    files: new Map(
      copied.map(({ path, file }) => [
        path,
        { content: readFileSync(file), mode: statSync(file).mode | 0o200 },
      ]),
    ),
    steps: steps.length > 0 ? steps : ['expect: "*** Booting"', 'wait: 2s'],
    remark: remarks.filter(Boolean).join(' '),
  };
}

function scenarioText(board: string, steps: string[]): string {
  const head = [`board: ${board}`, ...(runsOnHost(board) ? [] : ['simulate: true']), 'steps:'];
  return `${[...head, ...steps.map((step) => `  - ${step}`)].join('\n')}\n`;
}

/** Writes nothing if any of the files, or a file in the place of a folder, is in the way. */
function writeNew(dir: string, files: Map<string, NewFile>, context: ToolContext): void {
  const exists = (path: string): boolean => unlessMissing(() => lstatSync(path)) !== undefined;
  const paths = [...files.keys()].map((path) => resolveUserPath(context, path, dir));
  const inTheWay = paths.flatMap((path) =>
    foldersUpward(path).filter((each) => exists(each) && (each === path || !isFolder(each))),
  );
  if (inTheWay.length > 0)
    throw new Failure(
      'APP_EXISTS',
      `Nothing was written, since ${inTheWay[0]} is there already. Name a new folder.`,
    );
  for (const [path, { content, mode }] of files) {
    makeFolder(dirname(join(dir, path)));
    writeFileSync(join(dir, path), content, { flag: 'wx', mode });
  }
}

export async function createApp(
  args: CreateArguments,
  context: ToolContext,
): Promise<{ path: string; files: string[]; message: string }> {
  const dir = resolveUserPath(context, args.path);
  const { reference } = await openReference(context, args.workspace_path);
  const asking = { reference, context, workspacePath: args.workspace_path };
  const target = args.board === undefined ? undefined : await findTarget(args.board, asking);
  const board = args.board ?? DEFAULT_BOARD;
  const nodes =
    target && !args.from && !runsOnHost(board) ? await devicetreeOf(target, reference, context.signal) : [];
  const { files, steps, remark } = args.from
    ? draftOfSample(findSample(args.from, reference))
    : draftOfNewApp(dir, nodes);
  files.set(SCENARIO, { content: scenarioText(board, steps) });
  if (!files.has('.gitignore')) files.set('.gitignore', { content: 'build/\n' });
  writeNew(dir, files, context);
  const next = `Run its scenario with: run_tests ${joinWords([relative(context.project.dir, dir) || '.'])}`;
  return {
    path: dir,
    files: firstOf([...files.keys()], 60),
    message: [remark, next].filter(Boolean).join(' '),
  };
}
