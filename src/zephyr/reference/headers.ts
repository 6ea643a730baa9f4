import { join } from 'node:path';
import { readDocComment } from '../../formats/zephyr/doc-comment';
import { parseHeader } from '../../formats/zephyr/header';
import type { IndexEntry, NameKind } from './reference';

/** The folders of a root that a build has on its include path. A vendor's HAL keeps its headers elsewhere. */
const INCLUDE_FOLDERS = [
  'include',
  'zephyr/include',
  'subsys/testsuite/include',
  'subsys/testsuite/ztest/include',
];

export interface Header {
  file: string;
  /** As `#include` spells it. */
  name: string;
}

/** The header of each function, macro, type and constant. A header is also listed under its own name. */
export const HEADERS: NameKind<Header> = {
  kind: 'api',
  entriesIn: (roots, reading) =>
    roots
      .flatMap(({ dir }) => INCLUDE_FOLDERS.map((folder) => join(dir, folder)))
      .flatMap((folder) =>
        reading.find(folder, /\.h$/).flatMap((file) => {
          const source = { file, name: file.slice(folder.length + 1).replaceAll('\\', '/') };
          const topic = source.name.replace(/^zephyr|\.h$/g, '');
          const declared = parseHeader(reading.text(file)).map(
            ({ name, comment, isInternal }): IndexEntry<Header> => {
              if (!comment || isInternal) return { name, source };
              const { summary, text } = readDocComment(comment);
              return { name, summary, keywords: `${topic} ${text.slice(summary.length)}`, source };
            },
          );
          return [{ name: source.name, summary: 'header', source }, ...declared];
        }),
      ),
};
