import { basename, dirname, join } from 'node:path';
import { isFile, listFolder, readOrEmpty } from '../../system/files';
import { readYamlIfSound, type Setting } from '../../system/yaml-file';

export interface Board {
  name: string;
  /** Null where the board's files do not say. */
  arch: string | null;
  vendor: string | null;
  /** Only for a board that west does not find by itself: the folder to pass as `-DBOARD_ROOT`. */
  board_root?: string;
}

/** Reads `NAME@REVISION/QUALIFIERS`. The qualifiers keep their first slash. */
export function splitTarget(target: string): { name: string; qualifiers: string } {
  const [, name = '', qualifiers = ''] = /^([^@/]*)[^/]*(.*)$/.exec(target) ?? [];
  return { name, qualifiers };
}

/** A board.yml describes one board or several. */
export const boardEntries = (file: Setting): Setting[] => [file.get('board'), ...file.get('boards').items()];

/** The revisions that a board.yml lists for a board. Undefined if there is no such file to read. */
export function revisionsOf(board: string, file: string): string[] | undefined {
  if (basename(file) !== 'board.yml' || !isFile(file)) return undefined;
  return readYamlIfSound(file, (content) =>
    boardEntries(content)
      .filter((entry) => entry.get('name').text('') === board)
      .flatMap((entry) => entry.get('revision').get('revisions').items())
      .map((revision) => revision.get('name').text()),
  );
}

/** Zephyr 3.7 turned `nrf52840dk_nrf52840` into `nrf52840dk/nrf52840`. */
export function respeltTarget(wanted: string, targets: string[]): string | undefined {
  const flat = (target: string): string => target.toLowerCase().replace(/[^a-z\d]/g, '_');
  const withoutSoc = (target: string): string => target.replace(/\/[^/]*(?=\/)/, '');
  return targets.find((target) => [target, withoutSoc(target)].some((each) => flat(each) === flat(wanted)));
}

/** Reads what west does not list, and notes which files it rests on. */
export class BoardFiles {
  readonly read: string[] = [];

  /** `qualifiers` is empty on hardware model v1. */
  targetsOf(board: string, dir: string, qualifiers: string[]): Board[] {
    if (!isFile(join(dir, 'board.yml'))) return [this.olderModel(board, dir)];
    const vendor = this.consult(join(dir, 'board.yml'), (file) =>
      boardEntries(file)
        .find((entry) => entry.get('name').text('') === board)
        ?.get('vendor')
        .optional?.text(),
    );
    const archs = this.archsIn(dir);
    const socs = new Set(qualifiers.map((qualifier) => qualifier.split('/')[0]));
    return (qualifiers.length > 0 ? qualifiers : ['']).map((qualifier) => {
      const name = qualifier ? `${board}/${qualifier}` : board;
      // With one SoC, a file may leave it out: `name` or `name//variant`.
      const shorthand =
        socs.size === 1 ? `${board}${qualifier.replace(/^[^/]*/, '').replace(/^\//, '//')}` : name;
      return {
        name,
        arch: archs.get(name) ?? archs.get(shorthand) ?? archs.get('*') ?? null,
        vendor: vendor ?? null,
      };
    });
  }

  /** Model v1 keeps a board under its architecture, and names the vendor only in its devicetree. */
  private olderModel(name: string, dir: string): Board {
    const dts = join(dir, `${name}.dts`);
    const vendor = /compatible\s*=\s*"([\w-]+),/.exec(readOrEmpty(dts))?.[1];
    if (vendor) this.read.push(dts);
    const described =
      vendor ?? this.consult(join(dir, `${name}.yaml`), (file) => file.get('vendor').optional?.text());
    return { name, arch: basename(dirname(dir)), vendor: described ?? null };
  }

  /** Architecture by target, without revisions, from twister's files. `*` is the default in a twister.yaml. */
  private archsIn(dir: string): Map<string, string> {
    const archs = new Map<string, string>();
    const add = (target: string, setting: Setting): void => {
      const arch = setting.get('arch').optional?.text();
      if (arch) archs.set(target.replace(/@[^/]*/, ''), arch);
    };
    for (const { name } of listFolder(dir).filter((entry) => entry.name.endsWith('.yaml'))) {
      this.consult(join(dir, name), (file) => {
        add(file.get('identifier').text(name === 'twister.yaml' ? '*' : ''), file);
        for (const [target, variant] of file.get('variants').entries()) add(target, variant);
      });
    }
    return archs;
  }

  private consult<T>(file: string, read: (content: Setting) => T): T | undefined {
    this.read.push(file);
    return readYamlIfSound(file, read);
  }
}
