// Zephyr searches its own tree and its modules while it configures, so a new file there can change a build.
import { join, sep } from 'node:path';
import { listedIn, listingOf } from '../../jobs/building/listings';
import { moduleFolders } from '../../jobs/built/generated';
import { configuredFolders } from '../../jobs/built/layout';
import { readCMakeCache } from '../../system/cmake-cache';

/** Zephyr's scripts read these, and CMake tells ninja of only a few. */
const DESCRIPTION = /^(archs|board|module|shield|soc)\.ya?ml$/;

/** The Zephyr and the modules that configured a build folder. */
function rootsOf(dir: string): string[] {
  return configuredFolders(dir).flatMap((image) => [
    ...[readCMakeCache(image).get('ZEPHYR_BASE') ?? []].flat(),
    ...moduleFolders(image).values(),
  ]);
}

/** A listing of each folder of the Zephyr and the modules that configured `builds`, their bindings and their descriptions. */
export function treeInputs(apps: string[], builds: string[]): string[] {
  const inputs: string[] = [];
  const visit = (folder: string, root: string): void => {
    const { folders, files } = listedIn(folder);
    // An app's own files are watched more closely, and another app is no part of this build.
    if (apps.includes(folder) || (folder !== root && files.includes('prj.conf'))) return;
    inputs.push(listingOf(folder));
    const holdsBindings = folder.startsWith(`${root}${sep}dts${sep}bindings`);
    for (const name of files) if (holdsBindings || DESCRIPTION.test(name)) inputs.push(folder + sep + name);
    for (const name of folders) visit(folder + sep + name, root);
  };
  for (const root of new Set(builds.flatMap(rootsOf))) visit(join(root), join(root));
  return inputs;
}
