import { basename, dirname, join } from 'node:path';
import { isFile } from '../../system/files';
import { readYamlIfSound, type Setting } from '../../system/yaml-file';
import { boardEntries } from '../boards/files';
import type { NotingReader } from './reading';
import type { IndexEntry, NameKind } from './reference';

/** A board, a shield or a sample. */
export interface Described {
  dir: string;
  file: string;
  line: number;
  summary: string;
}

/** Hardware model v1 has no board.yml. */
export const boardFolders = (root: string, reading: NotingReader): string[] =>
  reading.find(join(root, 'boards'), /^(board\.yml|Kconfig\.board)$/, { outermost: true }).map(dirname);

const textOf = (setting: Setting, key: string): string => setting.get(key).text('');

function boardsIn(dir: string, reading: NotingReader): IndexEntry<Described>[] {
  const isOldModel = !isFile(join(dir, 'board.yml'));
  const files = isOldModel ? reading.glob(join(dir, '*.yaml')) : [join(dir, 'board.yml')];
  const describe = (board: Setting): IndexEntry<Described> | [] => {
    const name = textOf(board, isOldModel ? 'identifier' : 'name');
    if (name === '' || name.includes('@')) return [];
    const socs = board.get('socs').items();
    const facts = [textOf(board, 'vendor'), textOf(board, 'arch'), ...socs.map((soc) => textOf(soc, 'name'))];
    const summary = [textOf(board, isOldModel ? 'name' : 'full_name'), ...facts].filter(Boolean).join(', ');
    return { name, summary, source: { dir, file: board.file, line: board.line, summary } };
  };
  return files.flatMap(
    (file) =>
      readYamlIfSound(reading.watch(file), (content) =>
        (isOldModel ? [content] : boardEntries(content)).flatMap(describe),
      ) ?? [],
  );
}

export const BOARDS: NameKind<Described> = {
  kind: 'board',
  entriesIn: (roots, reading) =>
    roots
      .flatMap(({ boardRoot }) => (boardRoot ? boardFolders(boardRoot, reading) : []))
      .flatMap((dir) => boardsIn(dir, reading)),
};

/** The heading of a page in reStructuredText. */
export const headingOf = (page: string): string | undefined => /^(\S.*)\r?\n[#=*]{3,}\s*$/m.exec(page)?.[1];

/** A shield is an overlay beside a Kconfig.shield. Newer ones have a shield.yml that names them. */
function shieldsIn(dir: string, reading: NotingReader): IndexEntry<Described>[] {
  const described =
    readYamlIfSound(reading.watch(join(dir, 'shield.yml')), (content) =>
      [content.get('shield'), ...content.get('shields').items()].map((shield) => ({
        name: textOf(shield, 'name'),
        title: textOf(shield, 'full_name'),
        features: shield.get('supported_features').texts(),
      })),
    ) ?? [];
  return reading.glob(join(dir, '*.overlay')).map((file) => {
    const name = basename(file, '.overlay');
    const { title, features = [] } = described.find((shield) => shield.name === name) ?? {};
    const summary = title || (headingOf(reading.text(join(dir, 'doc/index.rst'))) ?? '');
    const keywords = [...features, ...(reading.text(file).match(/(?<=compatible = ).*/g) ?? [])].join(' ');
    return { name, summary, keywords, source: { dir, file, line: 1, summary } };
  });
}

export const SHIELDS: NameKind<Described> = {
  kind: 'shield',
  entriesIn: (roots, reading) =>
    roots
      .flatMap(({ boardRoot }) =>
        boardRoot ? reading.glob(join(boardRoot, 'boards/shields/*/Kconfig.shield')) : [],
      )
      .flatMap((file) => shieldsIn(dirname(file), reading)),
};
