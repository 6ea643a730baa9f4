// Says where a header is that the compiler did not find: in the app, in Zephyr under another name, or in a module.
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import type { SourceLocation } from '../../formats/diagnostics/finding';
import { nearest } from '../../formats/text/nearest';
import { parseDefinitions } from '../../formats/zephyr/kconfig';
import { absolute } from '../../jobs/diagnosis/layout';
import { isFile, listFolder, readOrEmpty } from '../../system/files';
import { filesUnder } from '../folders/app-files';
import { adviseChanges } from './advice';
import type { Explanation, ImageBuild } from './image-build';
import { ChangeFinder } from './kconfig-changes';
import { type WestProject, zephyrProjects } from './manifest';
import { explainMissingModule, missingProjects, projectNamedIn } from './modules';
import { adviseRename } from './renames';

/** The C library's headers, and names that any project may have. A module that has one too is no evidence. */
const COMMON_NAMES =
  /^(sys\/\w+|std\w+|math|complex|fenv|locale|setjmp|signal|threads|malloc|alloca|[uw]char|wctype|app\w*|board|common|config|debug|log|main|platform|types|utils?|version)\.h$/;
const USERS_OF_MODULES = ['samples/modules', 'include', 'soc', 'drivers', 'subsys'];

const isHeader = (header: string) => (file: string) => file.endsWith(sep + join(header));

const includes = (header: string) => (file: string) => {
  const text = /\.(c|h|cpp)$/.test(file) ? readOrEmpty(file) : '';
  return text.includes(`#include <${header}>`) || text.includes(`#include "${header}"`);
};

/** Zephyr keeps the code that joins a module to it in `modules/NAME`, also when the module is absent. */
const glueOf = (module: string, image: ImageBuild): string => join(image.zephyrBase, 'modules', module);

function adviseOwnInclude(header: string, image: ImageBuild): string | undefined {
  const { app, appFiles } = image.build;
  const conf = image.userFile('conf');
  const include = join(image.zephyrBase, 'include');
  const exists = (name: string): boolean => isFile(join(include, name));
  if (/^[a-z_]+$/.test(header))
    return `For the C++ standard library, set CONFIG_CPP=y and CONFIG_REQUIRES_FULL_LIBCPP=y in ${conf}.`;
  const own = header.endsWith('.h') && appFiles.find(isHeader(header));
  if (own) {
    const folder = relative(app.path, own.slice(0, -header.length)).replaceAll(sep, '/');
    return `Add target_include_directories(app PRIVATE ${folder || '.'}) to CMakeLists.txt.`;
  }
  if (exists(`zephyr/${header}`)) return `Zephyr's headers start with zephyr/. Write <zephyr/${header}>.`;
  if (exists(`zephyr/posix/${header}`)) return `That is a POSIX header. Set CONFIG_POSIX_API=y in ${conf}.`;
  const neighbours = header.startsWith('zephyr/') ? listFolder(join(include, dirname(header))) : [];
  const names = neighbours.map(({ name }) => name);
  const close = nearest(basename(header), names).find(
    (name) => Math.abs(name.length - basename(header).length) < 2,
  );
  return (
    adviseRename(header.replace(/^(?!zephyr\/)/, 'zephyr/'), exists, image.zephyrBase) ??
    (close && `Did you mean ${posix.join(dirname(header), close)}?`)
  );
}

/** A module that is there keeps its headers off the include path until its first option is on. */
function optionOfHeader(header: string, image: ImageBuild): string | undefined {
  for (const [name, folder] of image.modules()) {
    const kconfig = join(glueOf(name, image), 'Kconfig');
    if (name.startsWith('hal_') || !isFile(kconfig) || !filesUnder(folder).some(isHeader(header))) continue;
    return parseDefinitions(readOrEmpty(kconfig)).find(({ prompt, type }) => prompt && type === 'bool')?.name;
  }
  return undefined;
}

/** Two modules may hold a header of one name, each for the processors that its CMakeLists.txt names. */
function suitsBuild({ name }: WestProject, image: ImageBuild): boolean {
  const condition =
    /^if\s*\((.*)\)/m.exec(readOrEmpty(join(glueOf(name, image), 'CMakeLists.txt')))?.[1] ?? '';
  return [...condition.matchAll(/CONFIG_(\w+)/g)].some(
    ([, option = '']) => image.values().get(option) === 'y',
  );
}

/** The project that most of Zephyr's own users of a header are named after, as `fs/littlefs.h` is for `lfs.h`. */
function projectOfUsers(
  header: string,
  projects: WestProject[],
  { zephyrBase }: ImageBuild,
): WestProject | undefined {
  const users = USERS_OF_MODULES.flatMap((part) =>
    filesUnder(join(zephyrBase, part)).filter(includes(header)),
  );
  const named = users.map((file) => projectNamedIn(relative(zephyrBase, file), projects));
  return named.find(
    (project) => named.filter((other) => other === project).length > named.length / 3 && project,
  );
}

/** The project that `header` is best named after, if that is present and still lacks it. */
function outdatedProject(header: string, image: ImageBuild): WestProject | undefined {
  const project = projectNamedIn(header, zephyrProjects(image.zephyrBase));
  if (!project || missingProjects(image).some(({ name }) => name === project.name)) return undefined;
  return filesUnder(join(image.build.workspace.dir, project.path)).some(isHeader(header))
    ? undefined
    : project;
}

/** The missing project that would bring `header`, by the surest evidence that there is. */
function projectOfHeader(
  header: string,
  includer: SourceLocation | undefined,
  image: ImageBuild,
): WestProject | undefined {
  const missing = missingProjects(image);
  const isOwn = image.isOwn(includer);
  const path = includer && !isOwn ? relative(image.zephyrBase, absolute(includer.file, image.folders)) : '';
  if (header.startsWith('zephyr/'))
    return projectNamedIn(
      path,
      missing.filter(({ name }) => name.startsWith('hal_')),
    );
  const having = (
    folderOf: (project: WestProject) => string,
    test: (file: string) => boolean,
  ): WestProject | undefined => {
    const found = missing.filter((project) => filesUnder(folderOf(project)).some(test));
    if (found.length < 2) return found[0];
    return found.find((project) => suitsBuild(project, image)) ?? projectNamedIn(header, found);
  };
  const glue = ({ name }: WestProject): string => glueOf(name, image);
  // The user's own header may well start with a vendor's two letters, as `ti_sensor.h` does.
  const telling =
    isOwn && !header.includes('/') ? missing.filter(({ name }) => !/^hal_.{2,3}$/.test(name)) : missing;
  const holder =
    having(glue, isHeader(header)) ??
    having((project) => join(image.build.workspace.dir, project.path), isHeader(header));
  if (holder || (!isOwn && outdatedProject(header, image))) return holder;
  return (
    projectNamedIn(header, telling) ??
    projectNamedIn(path, missing) ??
    having(glue, includes(header)) ??
    projectOfUsers(header, missing, image)
  );
}

export function explainMissingHeader(
  header: string,
  places: SourceLocation[],
  image: ImageBuild,
): Explanation {
  const [includer] = places;
  const hint = image.isOwn(includer) ? adviseOwnInclude(header, image) : undefined;
  if (hint) return { hint };
  if (COMMON_NAMES.test(header)) return {};
  const option = optionOfHeader(header, image);
  const changes = option && new ChangeFinder(image.kconfig()).toEnable(option);
  if (changes && changes.length > 0) return adviseChanges(changes, places, image);
  const project = projectOfHeader(header, includer, image);
  const outdated = project || image.isOwn(includer) ? undefined : outdatedProject(header, image);
  if (outdated)
    return {
      hint: `The module ${outdated.name} lacks this file, so it may not be at the revision that this Zephyr needs. Run west update.`,
    };
  if (!project) return {};
  // Where Zephyr's own header needs the module, the user's include that leads there is not to blame.
  const blamed = image.isOwn(includer) ? places : places.slice(0, 1);
  const message = `The workspace has no ${project.name} module, so ${header} is missing.`;
  return { ...explainMissingModule(project, blamed, image), message };
}
