import { join } from 'node:path';
import type { BoardCause, FindingOf } from '../../formats/diagnostics/finding';
import { Failure } from '../../system/failure';
import { isFile, isFolder } from '../../system/files';
import { respeltTarget, revisionsOf, splitTarget } from '../boards/files';
import { askWest } from '../boards/from-west';
import { boardsUnder, rootsAround } from '../boards/own-roots';
import type { Explanation, ImageBuild } from './image-build';
import { adviseRename } from './renames';

const adviseRoot = (what: string, root: string): string =>
  `The ${what} is in ${join(root, 'boards')}, where Zephyr does not look. Pass -DBOARD_ROOT=${root}${isFolder(join(root, 'soc')) ? ` -DSOC_ROOT=${root}` : ''} in extra_args.`;

const rootsOf = ({ build }: ImageBuild): string[] => rootsAround([build.app.path], build.workspace);

function adviseOwnBoard(name: string, image: ImageBuild): string | undefined {
  for (const root of rootsOf(image)) {
    const board = boardsUnder(root).find((each) => each.name === name);
    if (!board) continue;
    const [hasOld, hasNew] = ['v1', 'v2'].map((model) =>
      isFile(join(image.zephyrBase, `boards/Kconfig.${model}`)),
    );
    if (board.isOldModel && hasNew && !hasOld)
      return `${board.dir} has no board.yml, which this Zephyr needs. Convert it with scripts/utils/board_v1_to_v2.py, and pass -DBOARD_ROOT=${root} in extra_args.`;
    return adviseRoot('board', root);
  }
  return undefined;
}

async function adviseNewName(wanted: string, { build, zephyrBase }: ImageBuild): Promise<string | undefined> {
  const listed = await askWest(build.west, build.workspace).catch((error) => {
    if (error instanceof Failure) return [];
    throw error;
  });
  const targets = listed.flatMap((board) => [
    board.name,
    ...board.qualifiers.map((each) => `${board.name}/${each}`),
  ]);
  const respelt = respeltTarget(wanted, targets);
  if (respelt) return `Use ${respelt}, as west boards lists it in this version of Zephyr.`;
  const exists = (other: string): boolean => targets.includes(other);
  const { name, qualifiers } = splitTarget(wanted);
  return adviseRename(name, exists, zephyrBase, (other) =>
    exists(other + qualifiers) ? other + qualifiers : other,
  );
}

function adviseRevision({ cache, build }: ImageBuild): string | undefined {
  const { name, qualifiers } = splitTarget(build.board);
  const file = join(cache.get('BOARD_DIR') ?? build.dir, 'board.yml');
  const revisions = revisionsOf(name, file)?.map((revision) => `${name}@${revision}${qualifiers}`);
  return revisions && `Use ${revisions.length > 0 ? `one of: ${revisions.join(', ')}` : name + qualifiers}.`;
}

export async function explainBoard(finding: FindingOf<BoardCause>, image: ImageBuild): Promise<Explanation> {
  if (finding.problem === 'revision') return { hint: adviseRevision(image) ?? finding.hint };
  if (finding.problem === 'target')
    return { hint: (await adviseNewName(finding.subject, image)) ?? finding.hint };
  if (finding.problem !== 'name') return {};
  return {
    hint:
      adviseOwnBoard(finding.subject, image) ??
      (await adviseNewName(image.build.board, image)) ??
      finding.hint,
  };
}

export function explainShield(name: string, image: ImageBuild): Explanation {
  const root = rootsOf(image).find((each) => isFolder(join(each, 'boards/shields', name)));
  return root ? { hint: adviseRoot('shield', root) } : {};
}
