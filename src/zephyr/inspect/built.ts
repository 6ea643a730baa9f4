import { clip } from '../../formats/text/text';
import { type BuiltImage, imagesOf } from '../../jobs/built/layout';
import { Failure } from '../../system/failure';
import type { Asker } from '../../tool/context';
import { resolveUserPath } from '../../tool/user-path';
import { type App, resolveApp } from '../apps';
import { boardFolderOf, builtFolders, folderName } from '../folders/folder';
import { readStamp, type Stamp } from '../folders/stamp';
import { findWorkspace, type Workspace } from '../workspace';

export interface BuildName {
  app: string;
  board: string;
  workspace_path?: string;
}

export interface Built {
  workspace: Workspace;
  app: App;
  dir: string;
  /** Absent for a build that the user made. */
  stamp: Stamp | undefined;
}

/** The existing build of an app for a board, for the tools that look into one. */
export function findBuilt(asker: Asker, { app: wanted, board, workspace_path }: BuildName): Built {
  const workspace = findWorkspace(asker, workspace_path);
  const app = resolveApp(asker, workspace, wanted);
  const ownDir = boardFolderOf(app.path, board);
  const all = builtFolders(app.path);
  const found =
    all.find(({ dir }) => dir === ownDir) ??
    all.find((built) => folderName(built.board) === folderName(board));
  if (found) return { workspace, app, dir: resolveUserPath(asker, found.dir), stamp: readStamp(found.dir) };
  const others = all.length > 0 ? ` It has builds for ${all.map((built) => built.board).join(', ')}.` : '';
  throw new Failure(
    'BUILD_NOT_FOUND',
    `${app.name} has no build for ${board} in ${ownDir}. Call build first.${others}`,
  );
}

/** An image by its name, else the default one, and the names of all. `otherNames` are offered too. */
export function findImage(
  dir: string,
  wanted: string | undefined,
  otherNames: string[] = [],
): { image: BuiltImage; names: string[] } {
  const images = imagesOf(dir);
  const names = images.flatMap(({ name }) => name ?? []);
  const image = wanted === undefined ? images[0] : images.find(({ name }) => name === wanted);
  if (image) return { image, names };
  const advice =
    names.length > 0
      ? `It has ${[...names, ...otherNames].join(', ')}.`
      : 'It was made without sysbuild; leave image out.';
  throw new Failure(
    'IMAGE_NOT_FOUND',
    `The build in ${dir} has no image "${clip(wanted ?? '', 60)}". ${advice}`,
  );
}
