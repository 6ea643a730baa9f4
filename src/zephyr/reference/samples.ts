import { dirname, join, relative } from 'node:path';
import { readOrEmpty } from '../../system/files';
import { glob } from '../../system/glob';
import { type Described, headingOf } from './boards';
import type { IndexEntry, NameKind, Reference } from './reference';

const plain = (markup: string): string =>
  markup
    .replace(/:[\w:-]+:`([^`<]*?)\s*(<[^`]*>)?`|`([^`<]*?)\s*<[^`]*>`_+/g, '$1$3')
    .replace(/``|`_?/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The paragraphs of a README that are prose. */
export const proseOf = (readme: string): string[] =>
  readme
    .split(/\r?\n\s*\n/)
    .filter((paragraph) => /^[A-Z]/.test(paragraph) && !/^[#=*^~-]{3,}\s*$/m.test(paragraph))
    .map(plain);

/** Newer samples open with a directive that holds one sentence. */
function summaryOf(readme: string, yaml: string): string {
  const sentence = /^\.\. zephyr:code-sample::.*(?:\r?\n +(?::| {2,}).*)*\s*\n((?: +\S.*\r?\n)+)/m.exec(
    readme,
  )?.[1];
  return plain(sentence ?? headingOf(readme) ?? /^ +name: *(.*)/m.exec(yaml)?.[1] ?? '');
}

/** A sample is named by its path under `samples/`, such as `basic/blinky`. A module's has the module's name first. */
export const SAMPLES: NameKind<Described> = {
  kind: 'sample',
  entriesIn: (roots, reading) =>
    roots.flatMap(({ dir: root, module }) =>
      reading.find(join(root, 'samples'), /^sample\.yaml$/).map((yaml): IndexEntry<Described> => {
        const dir = dirname(yaml);
        const path = relative(join(root, 'samples'), dir).replaceAll('\\', '/');
        const readme = reading.text(join(dir, 'README.rst'));
        const summary = summaryOf(readme, reading.text(yaml));
        return {
          name: [module, path].filter(Boolean).join('/'),
          summary,
          keywords: proseOf(readme).join(' '),
          source: { dir, file: readme ? join(dir, 'README.rst') : yaml, line: 1, summary },
        };
      }),
    ),
};

/** How many samples use each name. It only orders matches, so it need not follow every edit. */
export function usesInSamples(reference: Reference): Record<string, number> {
  return reference.kept('uses', '', (reading) => {
    reading.watch(join(reference.zephyrBase, 'VERSION'));
    const samples = reference.of(SAMPLES);
    const uses = new Map<string, number>();
    for (const { dir } of samples.names.flatMap((name) => samples.sourcesOf(name))) {
      const files = ['prj.conf', 'src/*.c', '*.overlay'].flatMap((pattern) => glob(dir, pattern));
      const names = files
        .map(readOrEmpty)
        .join()
        .match(/\b[a-z\d]+_\w+|(?<=compatible = ")[^"]+/gi);
      for (const name of new Set(names)) uses.set(name, (uses.get(name) ?? 0) + 1);
    }
    return Object.fromEntries(uses);
  });
}
