import { join } from 'node:path';
import {
  type Assignment,
  type Definition,
  parseAssignments,
  parseDefinitions,
} from '../../formats/zephyr/kconfig';
import { listedKconfigFiles } from '../../jobs/built/generated';
import { listFolder, readOrEmpty } from '../../system/files';

export type Located<T> = T & { file: string };

const NO_KCONFIG = /^(\.|(doc|tests|samples|include|scripts|cmake|dts|build)$)/;

function kconfigFilesUnder(dir: string): string[] {
  return listFolder(dir).flatMap((entry) => {
    if (entry.isDirectory())
      return NO_KCONFIG.test(entry.name) ? [] : kconfigFilesUnder(join(dir, entry.name));
    return entry.name.startsWith('Kconfig') ? [join(dir, entry.name)] : [];
  });
}

/** The Kconfig files that a build read. One that failed to configure left no list, so the app and Zephyr are searched. */
export function kconfigFiles(imageDir: string, app: string, zephyrBase: string | undefined): string[] {
  const roots = zephyrBase ? [app, zephyrBase] : [app];
  const listed = listedKconfigFiles(imageDir);
  return listed.length > 0 ? listed : roots.flatMap(kconfigFilesUnder);
}

/** The definitions in those files whose text passes `isRelevant`; parsing all of them would be slow. */
export function definitionsIn(
  files: string[],
  isRelevant: (text: string) => boolean = () => true,
): Located<Definition>[] {
  return files.flatMap((file) => {
    const text = readOrEmpty(file);
    return isRelevant(text)
      ? parseDefinitions(text, file).map((definition) => ({ ...definition, file }))
      : [];
  });
}

/** In the order of merging, so that the last one of a symbol wins. */
export function assignmentsIn(fragments: string[]): Located<Assignment>[] {
  return fragments.flatMap((file) =>
    parseAssignments(readOrEmpty(file)).map((assignment) => ({ ...assignment, file })),
  );
}

/** Zephyr turns each -DCONFIG_… into a line of this generated fragment. */
export const isCommandLineFragment = (file: string): boolean => file.endsWith('extra_kconfig_options.conf');
