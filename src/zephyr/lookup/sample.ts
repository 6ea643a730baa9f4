import { basename, join } from 'node:path';
import { clip, firstOf } from '../../formats/text/text';
import { parseAssignments } from '../../formats/zephyr/kconfig';
import { readOrEmpty } from '../../system/files';
import { filesUnder } from '../folders/app-files';
import type { Described } from '../reference/boards';
import { proseOf, SAMPLES } from '../reference/samples';
import { headingOfDescribed } from './board';
import type { Kind } from './kind';

/** A sample is known by its path, or by the end of that. */
export function sampleNames(wanted: string, names: string[]): string[] {
  const path = wanted.replace(/^(zephyr\/)?samples\/|\/$/g, '');
  return names.includes(path) ? [path] : names.filter((name) => name.endsWith(`/${path}`));
}

export const sample: Kind<Described> = {
  subject: SAMPLES,
  noun: 'sample',

  spellings: (query, names) => sampleNames(query, names()),

  heading: headingOfDescribed,

  details(name, [first]) {
    const { dir = '', file = '' } = first ?? {};
    const files = filesUnder(dir).map((each) => each.slice(dir.length + 1).replaceAll('\\', '/'));
    const options = parseAssignments(readOrEmpty(join(dir, 'prj.conf')));
    const forBoards = files
      .filter((each) => each.startsWith('boards/'))
      .map((each) => basename(each).replace(/\.\w+$/, ''));
    return {
      path: dir,
      about: clip(proseOf(readOrEmpty(file)).join('\n'), 900),
      sources: firstOf(
        files.filter((each) => /\.(c|cpp|overlay)$/.test(each) && !each.startsWith('boards/')),
        12,
      ),
      options: firstOf(
        options.map((option) => `CONFIG_${option.name}=${option.value}`),
        20,
      ),
      has_files_for: firstOf([...new Set(forBoards)], 12),
      note: `create_app copies it: from ${name}.`,
    };
  },
};
