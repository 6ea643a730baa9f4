import { basename, dirname, join, relative, sep } from 'node:path';
import type { SourceLocation } from '../../formats/diagnostics/finding';
import { SYSBUILD } from '../../formats/diagnostics/sysbuild-images';
import { type DevicetreeNode, parseDevicetree, preprocessedLines } from '../../formats/zephyr/devicetree';
import type { Assignment } from '../../formats/zephyr/kconfig';
import { finalValues, moduleFolders, readDevicetree } from '../../jobs/built/generated';
import { absolute, isUserFile, type SourceFolders, userPlace } from '../../jobs/diagnosis/layout';
import type { Explained } from '../../jobs/diagnosis/report';
import { readCMakeCache } from '../../system/cmake-cache';
import { isFile, readOrEmpty } from '../../system/files';
import { isInside } from '../../system/paths';
import { assignmentsIn, type Located } from '../inspect/kconfig-tree';
import { Reference } from '../reference/reference';
import { appRoot, moduleRoot } from '../reference/roots';
import type { FinishedBuild } from './build-facts';
import { KconfigModel } from './kconfig-model';
import { readKconfigSources } from './kconfig-sources';

/** What an explainer changes of a finding. */
export type Explanation = Partial<Pick<Explained, 'kind' | 'message' | 'hint' | 'places'>>;

/** Drops the other fields of an assignment or a definition. */
export const fileAndLine = ({ file, line }: SourceLocation): SourceLocation => ({ file, line });

const VENDORED = ['modules', 'bootloader', 'nrf', 'nrfxlib'];

function once<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** The part of a build that makes one image. Its files are read when they are first asked for. */
export class ImageBuild {
  /** Undefined for the app's own image. */
  readonly otherImage: string | undefined;
  readonly dir: string;
  readonly sourceDir: string;
  readonly zephyrBase: string;
  readonly cache: Map<string, string>;
  readonly folders: SourceFolders;

  constructor(
    readonly build: FinishedBuild,
    image: string | undefined,
  ) {
    const { workspace, app, dir, appFiles } = build;
    this.otherImage = image === basename(app.path) ? undefined : image;
    // Not from domains.yaml, which a sysbuild that failed to configure has not written.
    const nested = join(dir, image ?? basename(app.path));
    this.dir = image !== SYSBUILD && isFile(join(nested, 'CMakeCache.txt')) ? nested : dir;
    this.cache = readCMakeCache(this.dir);
    this.sourceDir = (this.otherImage && this.cache.get('CMAKE_HOME_DIRECTORY')) || app.path;
    this.zephyrBase = workspace.zephyrBase ?? join(workspace.dir, 'zephyr');
    // A manifest may import Zephyr and its modules into a folder of their own, such as deps/.
    const vendored = [workspace.dir, dirname(this.zephyrBase)].flatMap((top) =>
      VENDORED.map((name) => join(top, name)),
    );
    this.folders = {
      sourceDir: app.path,
      sourceFiles: appFiles,
      workDirs: [this.sourceDir, this.dir, dir, this.zephyrBase, join(this.zephyrBase, 'share/sysbuild')],
      foreignDirs: [dir, this.zephyrBase, ...vendored.filter((folder) => folder !== workspace.manifestDir)],
    };
  }

  get isSysbuild(): boolean {
    return this.otherImage === SYSBUILD;
  }

  /** The file in which the user gives this image an option or a node, from the app's folder. */
  userFile(extension: 'conf' | 'overlay'): string {
    if (this.isSysbuild) return 'sysbuild.conf';
    const name = extension === 'conf' ? 'prj.conf' : 'app.overlay';
    const { app, appFiles } = this.build;
    if (isInside(app.path, this.sourceDir)) {
      // Zephyr takes app.overlay only where the board has no overlay of its own.
      const used = extension === 'overlay' ? this.devicetreeFiles() : [];
      const file =
        used.find((each) => isInside(this.sourceDir, each) && each.endsWith('.overlay')) ??
        join(this.sourceDir, name);
      return relative(app.path, file).replaceAll(sep, '/');
    }
    const folder = `sysbuild/${this.otherImage}`;
    const hasFolder = appFiles.some((file) => isInside(join(app.path, folder), file));
    return hasFolder ? `${folder}/${name}` : `${folder}.${extension}`;
  }

  option(name: string): string {
    return `${this.isSysbuild ? 'SB_' : ''}CONFIG_${name}`;
  }

  readonly isOwn = (place: SourceLocation | undefined): boolean =>
    !!place && !place.file.startsWith('<') && isUserFile(absolute(place.file, this.folders), this.folders);

  /** The innermost of `places` that is in a file of the user's. */
  ownPlace(places: SourceLocation[]): SourceLocation | undefined {
    return [userPlace(places, this.folders)].find(this.isOwn);
  }

  /** In the order of merging, so that the last one of a symbol wins. */
  readonly assignments = once((): Located<Assignment>[] => assignmentsIn(this.fragments()));

  /** The last line of the user's that assigns one of the symbols. */
  ownAssignment(names: string[]): Located<Assignment> | undefined {
    return this.assignments().findLast(
      (assignment) => names.includes(assignment.name) && this.isOwn(assignment),
    );
  }

  /** Empty if Kconfig failed. */
  readonly values = once((): Map<string, string> => finalValues(this.dir));

  readonly kconfig = once((): KconfigModel => {
    const shields = this.cache.get('SHIELD')?.split(/[; ]/) ?? [];
    return new KconfigModel(
      readKconfigSources(this),
      this.assignments(),
      this.values(),
      this.nodes(),
      shields,
    );
  });

  readonly modules = once((): Map<string, string> => moduleFolders(this.dir));

  /** The names that Zephyr, the image's modules and its app define. */
  readonly reference = once((): Reference => {
    const modules = [...this.modules().values()].flatMap((folder) => moduleRoot(folder) ?? []);
    const named = ['BOARD_DIR', 'DTS_ROOT'].flatMap((name) => this.cache.get(name)?.split(';') ?? []);
    const dtsRoots = named
      .filter((dir) => dir && !isInside(this.zephyrBase, dir))
      .map((dir) => ({ dir, dtsRoot: dir }));
    return new Reference(
      this.zephyrBase,
      [...modules, appRoot(this.sourceDir), ...dtsRoots],
      this.build.project,
    );
  });

  /** The final devicetree. Empty if Zephyr refused it. */
  readonly nodes = once((): DevicetreeNode[] => readDevicetree(join(this.dir, 'zephyr/zephyr.dts')));

  readonly preprocessed = once((): string => readOrEmpty(join(this.dir, 'zephyr/zephyr.dts.pre')));

  /** The files that went into the devicetree, in that order. */
  readonly devicetreeFiles = once((): string[] => {
    const files = new Set(preprocessedLines(this.preprocessed()).map(({ file }) => file));
    return [...files].flatMap((file) =>
      file === '' || file.startsWith('<') ? [] : absolute(file, this.folders),
    );
  });

  /** The devicetree before Zephyr checked it, in which each line still knows its file. */
  readonly sourceNodes = once((): DevicetreeNode[] => {
    const preprocessed = parseDevicetree(this.preprocessed(), '');
    const overlays = this.build.appFiles.filter((file) => /\.(overlay|dtsi?)$/.test(file));
    return preprocessed.length > 0 ? preprocessed : overlays.flatMap(readDevicetree);
  });

  /** The log lists the fragments of all images in a row. Each image's list starts with its board's defconfig. */
  private fragments(): string[] {
    const { fragments, app } = this.build;
    const lists: string[][] = [[]];
    fragments.forEach((file, index) => {
      if (file.endsWith('_defconfig') && !fragments[index - 1]?.endsWith('_defconfig')) lists.push([]);
      lists.at(-1)?.push(file);
    });
    const ownFile = join(app.path, this.isSysbuild ? 'sysbuild.conf' : this.userFile('conf'));
    if (this.isSysbuild) return lists[0]?.includes(ownFile) ? lists[0] : [ownFile];
    const ofImage = lists.findLast((list) =>
      list.some((file) => file === ownFile || isInside(this.dir, file)),
    );
    return ofImage ?? (this.otherImage || fragments.length === 0 ? [ownFile] : (lists.at(-1) ?? []));
  }
}
